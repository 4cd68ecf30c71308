import signal
import sys

from tests.operations.chores import SEED, WIN, logged
from tests.support.servers import until_ready
from tests.support.stores import Store
from tests.support.wire import start_race

STORE_PASSWORD, ROOM_PASSWORD = "hunter2", "open-sesame"

MISHAPS = """
import asyncio, logging, sys, threading, warnings
from rainbow_race.cli.logs import start_logging

secret, name = sys.argv[1:]
start_logging("debug")
own = logging.getLogger("rainbow_race.test")

def fail(*_):
    try:
        {}[secret]
    except KeyError:
        raise OSError(24, secret)

async def in_a_callback():
    asyncio.get_running_loop().call_soon(fail, secret)
    await asyncio.sleep(0)

own.info("Named.", extra={"player": name, "level": "forged"})
logging.getLogger("redis").debug("AUTH %s", secret)
logging.getLogger("redis").warning(f"AUTH {secret}", extra={"command": secret})
warnings.warn(secret)
asyncio.run(in_a_callback())
thread = threading.Thread(target=fail)
thread.start()
thread.join()
type("Doomed", (), {"__del__": fail})()
fail()
"""


async def test_no_secret_is_logged_through_a_race_and_an_outage(launch, guest, cleanup):
    store = await cleanup.enter_async_context(Store("--requirepass", STORE_PASSWORD, durable=True))
    server = await launch(
        *("--log-level", "DEBUG"),
        RAINBOW_REDIS_URL=f"{store.url}?password={STORE_PASSWORD}",
        RAINBOW_CREATE_PASSWORD=ROOM_PASSWORD,
    )
    ada = await guest(await server.ready())
    await ada.refused("create", password=ROOM_PASSWORD + "!")
    await ada.ask("create", password=ROOM_PASSWORD, settings={"seats": 1, "seed": SEED})
    await ada.send("caster")
    key = (await ada.expect("caster"))["key"]
    await ada.send("ready", ready=True)
    await ada.expect("board")
    await ada.play(*WIN[:5])
    await store.kill()
    await ada.refused("move", race=ada.room["race"], n=6, move=WIN[5])
    await store.start()
    await until_ready(server)
    await guest(server, token=ada.token)
    await ada.play(WIN[5])
    server.process.send_signal(signal.SIGTERM)
    assert await server.ended() == 0

    assert logged(server, "The store is away.")[0]["cause"] == "ConnectionError"
    assert logged(server, "The store is back.")
    assert [line["about"] for line in logged(server, "Refused.")] == ["create", "move"]
    for secret in (STORE_PASSWORD, ROOM_PASSWORD, ada.token, key, SEED):
        assert secret not in server.output + server.errors


async def test_by_default_each_result_is_logged_once_and_a_name_forges_no_line(
    launch, guest, cleanup
):
    store, name = await cleanup.enter_async_context(Store()), '"} {"level":"error'
    servers = [await launch(RAINBOW_REDIS_URL=store.url) for _ in range(2)]
    ada, ben = await guest(await servers[0].ready(), name), await guest(await servers[1].ready())
    await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN[:20])
    for racer in (ada, ben):
        await racer.send("stop", race=racer.room["race"])
    room = await ada.expect("room", phase="over")
    await ben.expect("room", phase="over")
    for server in servers:
        server.process.send_signal(signal.SIGTERM)
        await server.ended()
        assert len(logged(server, "Serving.")) == len(logged(server, "Stopping.")) == 1
        assert "error" not in [line["level"] for line in logged(server)]
        assert SEED not in server.errors

    [result] = [line for server in servers for line in logged(server, "A race ended.")]
    assert (result["race"], result["winner"]) == (room["race"], ada.player)
    assert [(r["name"], r["place"]) for r in result["racers"]] == [(name, 1), (ben.name, 2)]


async def test_tracebacks_and_libraries_are_logged_without_their_text(command):
    name = 'Eve"}\n{"level": "error"}\x1b[2J\u2028%s'
    script = await command(sys.executable, "-c", MISHAPS, STORE_PASSWORD, name)
    assert await script.ended() == 1
    assert STORE_PASSWORD not in script.errors
    assert script.errors.isascii()
    named, redis, warning, *faults = logged(script)
    assert (named["player"], named["level"]) == (name, "info")
    assert (redis["logger"], warning["logger"]) == ("redis", "py.warnings")
    assert len(faults) == 4
    for fault in faults:
        last, first = fault["exceptions"]
        assert (last["type"], last["errno"], first["type"]) == ("OSError", "EMFILE", "KeyError")
        assert last["stack"][-1].endswith(" in fail")
