"""A visitor's network: a relay of real sockets between them and a server, which a test can fail."""

import asyncio
from contextlib import closing, suppress


class Network:
    """Visit `url` in place of the server's own."""

    def __init__(self, server):
        self._port = server.port
        self._up = True
        self._links = {}
        """For each connection, the writer towards the server and that towards the visitor."""
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def cut(self):
        """Both ends lose their connections, and no new one is made until `restore`."""
        self._up = False
        for to_server, to_visitor in self._links.items():
            to_server.close()
            to_visitor.close()

    def restore(self):
        self._up = True

    def drop_silently(self):
        """The server loses its connections. The visitor is not told, and hears nothing more."""
        while self._links:
            self._links.popitem()[0].close()

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, from_visitor, to_visitor):
        with closing(to_visitor):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)

            async def copy(reader, writer):
                with suppress(OSError):
                    while data := await reader.read(65536):
                        if to_server in self._links:
                            writer.write(data)
                if to_server in self._links:
                    writer.close()

            with closing(to_server):
                if self._up:
                    self._links[to_server] = to_visitor
                    await asyncio.gather(
                        copy(from_visitor, to_server), copy(from_server, to_visitor)
                    )
                    self._links.pop(to_server, None)
