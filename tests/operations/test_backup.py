"""Backup and restore, by the commands in the manual."""

import os
import signal

import pytest
from redis.asyncio import Redis

from rainbow_race.store import keys
from scripts.needs import program
from tests.operations.chores import SEED, WIN, rejoin, snippet
from tests.support.servers import until_ready
from tests.support.stores import Store, free_port
from tests.support.waiting import until
from tests.support.wire import start_race

POOL = keys.deals("rainbow", "easy")


@pytest.fixture
def shell(command, tmp_path):
    async def run(holding, store, **variables):
        path = f"{program(store).resolve().parent}:{os.environ['PATH']}"
        settings = os.environ | {"PATH": path} | {k: str(v) for k, v in variables.items()}
        commands = await command("sh", "-ec", snippet(holding), cwd=tmp_path, env=settings)
        assert await commands.ended() == 0, commands.errors

    return run


async def test_the_embedded_store_is_restored_into_a_new_folder(launch, shell, guest, tmp_path):
    server = await (await launch()).ready()
    ada = await guest(server, "Ada")
    await ada.ask("create", settings={"seats": 5})
    await shell("store.sock", "valkey-server", DATA=tmp_path / "data")
    await ada.ask("configure", settings={"seats": 3})
    server.process.send_signal(signal.SIGTERM)
    await server.ended()

    (tmp_path / "new").mkdir()
    await shell("cp backup.rdb", "valkey-server", DATA=tmp_path / "new")
    for seats in (5, 6):
        server = await (await launch("--data-dir", "new")).ready()
        back = await guest(server, token=ada.token)
        assert (back.player, back.name) == (ada.player, "Ada")
        room = await back.ask("join", room=ada.room["code"], role="racer")
        assert room["settings"]["seats"] == seats
        # What is written after a restore must last too.
        await back.ask("configure", settings={"seats": 6})
        await server.close()


async def test_your_own_redis_is_restored_with_its_race_and_without_its_deals(
    serve, shell, guest, cleanup
):
    port = free_port()
    options = ("--bind", "127.0.0.1", "--port", port, "--repl-diskless-sync-delay", 0)
    store = Store(
        *options, "--requirepass", "sesame", durable=True, program=program("redis-server")
    )
    store.redis = Redis.from_url(store.url, password="sesame", decode_responses=True)
    await cleanup.enter_async_context(store)
    server = await serve(redis_url=f"redis://:sesame@127.0.0.1:{port}", deal_pool=2)
    ada, ben = await guest(server), await guest(server)
    await start_race(ada, seed=SEED)
    await ada.play(*WIN[:5])
    waiting = await until(lambda: store.redis.lrange(POOL, 2, 2))
    waiting += await store.redis.lrange(POOL, 1, 1)
    await shell("$PORT", "redis-server", HOST="127.0.0.1", PORT=port, REDISCLI_AUTH="sesame")
    await ada.play(*WIN[5:9])
    await store.kill()
    await until_ready(server, 503)

    await shell("cp backup.rdb", "redis-server", DATA=store.folder)
    await store.start()
    await until_ready(server)
    await ada.expect("board", n=5)
    ada.n = 5
    await (await rejoin(guest, server, ada)).play(WIN[5])
    await start_race(ben)
    await ben.send("stop", race=ben.room["race"])
    dealt = (await ben.expect("room", phase="over"))["seed"]
    assert dealt not in [deal.split()[0] for deal in waiting]
