"""A reverse proxy on loopback, which puts servers under paths, and which a test can fail."""

import asyncio
from contextlib import closing, suppress

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
SILENCE = b""
HALF_A_PAGE = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 999\r\n\r\n<html>"


class ReverseProxy:
    """`sites` maps each path, such as `/race/` or `/`, to its server."""

    def __init__(self, sites):
        self.sites = sites
        self.answer = None
        """Bytes to give every request in the servers' place, and then to say no more."""
        self.carried = []
        """A [path, bytes] for each answer of a server's, headers included."""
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

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, from_visitor, to_visitor):
        with closing(to_visitor), suppress(OSError):
            if not (request := await from_visitor.readline()):
                return
            if self.answer is not None:
                to_visitor.write(self.answer)
                await from_visitor.read()
                return
            path = request.split()[1].decode()
            site = max(filter(path.startswith, self.sites), key=len, default=None)
            if site is None:
                return
            port = self.sites[site].port
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            to_server.write(request.replace(site.encode(), b"/", 1))
            self.carried.append(tally := [path, 0])
            await asyncio.gather(
                _copy(from_visitor, to_server, [path, 0]), _copy(from_server, to_visitor, tally)
            )


async def _copy(reader, writer, tally):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65_536):
            tally[1] += len(data)
            writer.write(data)
