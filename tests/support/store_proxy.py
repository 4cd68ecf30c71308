"""A proxy between a server and its Redis, for tests that need two events in a certain order."""

import asyncio
from contextlib import closing, suppress

import hiredis

OUT_OF_MEMORY = b"-OOM command not allowed when used memory > 'maxmemory'.\r\n"


class StoreProxy:
    """Commands are told apart by what they would store, such as `"phase":"over"`."""

    def __init__(self, store, name="proxy"):
        self._target, self._path = store.folder / "socket", store.folder / name
        self.url = f"unix://{self._path}"
        self.refusing = None
        """Commands that hold this text are answered as by a full store."""
        self.holding = None
        """Commands that hold this text wait for `release`."""
        self.held = asyncio.Event()
        self.before_reply = None
        """Awaited after Redis has run a command, and before the server is told so."""
        self.dropping_notices = False
        self.cut_after = None
        """Given each command. Once it says so, no later one gets through, as if the server died."""
        self.is_cut = False
        self._released = asyncio.Event()
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_unix_server(self._accept, self._path)
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def release(self):
        self._released.set()

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, from_server, to_server):
        from_redis, to_redis = await asyncio.open_unix_connection(self._target)
        subscribed = False

        async def carry_commands():
            nonlocal subscribed
            parser = hiredis.Reader()
            with closing(to_redis), suppress(OSError):
                while data := await from_server.read(65536):
                    parser.feed(data)
                    while command := parser.gets():
                        subscribed |= command[0].upper() == b"SUBSCRIBE"
                        packed = hiredis.pack_command(tuple(command))
                        if self.refusing and self.refusing.encode() in packed:
                            to_server.write(OUT_OF_MEMORY)
                            continue
                        if self.holding and self.holding.encode() in packed:
                            self.held.set()
                            await self._released.wait()
                        if self.is_cut:
                            return
                        to_redis.write(packed)
                        self.is_cut = bool(self.cut_after and self.cut_after(packed))

        async def carry_replies():
            with closing(to_server), suppress(OSError):
                while data := await from_redis.read(65536):
                    if self.before_reply and not subscribed:
                        await self.before_reply()
                    if not (subscribed and self.dropping_notices):
                        to_server.write(data)

        await asyncio.gather(carry_commands(), carry_replies())
