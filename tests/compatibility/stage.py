"""A server on a store of its own, whose secret deals are known."""

from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from rainbow_race.clock import Clock
from tests.compatibility.dumps import load
from tests.compatibility.frozen import clear_of_midnight, read_shifted
from tests.support.servers import fetch, running_server
from tests.support.stores import Store
from tests.support.wire import Guest

# Whole games are sent at once. A pool of one deal is full already, so no solver runs.
SETTINGS = {"move_burst": 5000, "deal_pool": 1}
COPIES = 30


class Stage:
    def __init__(self, store, server, clock, stack):
        self.store = store
        self.server = server
        self._clock, self._stack = clock, stack

    @contextmanager
    def after_the_delay(self):
        """Release 0.1 gave out a delayed race's record before its spectators had seen the end."""
        self._clock.advance(self.server.config.timings.delay)
        yield
        self._clock.advance(-self.server.config.timings.delay)

    async def connect(self):
        guest = await Guest.connect(self.server)
        self._stack.push_async_callback(guest.close)
        return guest

    async def guest(self, **hello):
        guest = await self.connect()
        await guest.hello(**hello)
        return guest

    async def json(self, path):
        answer = await fetch(self.server, path)
        assert answer.status == 200, path
        return answer.json()


async def plant(redis, deal):
    """Make every proven deal of Rainbow this one. A pool begins with the store's run."""
    info = await redis.info()
    run = f"{info['run_id']}{info['master_replid']}"
    for difficulty in ("easy", "medium", "tricky"):
        pool = f"rr1:deals:rainbow:{difficulty}"
        await redis.delete(pool)
        await redis.rpush(pool, run, *[" ".join([deal["seed"], *deal["line"]])] * COPIES)


@asynccontextmanager
async def staged(store, deal, **settings):
    await plant(store.redis, deal)
    async with AsyncExitStack() as stack:
        clock = Clock()
        running = running_server(redis_url=store.url, clock=clock, **SETTINGS | settings)
        yield Stage(store, await stack.enter_async_context(running), clock, stack)


@asynccontextmanager
async def restored(release, name, *, ms_ago=0, days_ago=0, **settings):
    """A server started on a frozen store, and the fixture that the store came from."""
    await clear_of_midnight()
    async with Store() as store:
        frozen = read_shifted(release, name, ms_ago=ms_ago, days_ago=days_ago)
        await load(store.redis, frozen["keys"])
        for key, expiry in frozen["expiries"].items():
            await store.redis.pexpireat(key, expiry)
        async with staged(store, frozen["deal"], **settings) as stage:
            yield stage, frozen


async def play(guest, moves, *, after=0):
    """Send moves without waiting, and return the ack of the last."""
    for n, move in enumerate(moves, after + 1):
        await guest.send("move", race=guest.room["race"], n=n, move=move)
    return await guest.expect("ack", n=after + len(moves))


async def finish(*racers):
    """These racers stop, which ends the race. Returns the room as the last of them is sent it."""
    for racer in racers:
        await racer.ask("stop", race=racer.room["race"])
    return await racers[-1].expect("room", phase="over")
