import resource
import shutil
import signal
import socket
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.operations.chores import (
    SEED,
    WIN,
    logged,
    metrics,
    rejoin,
    until_metrics,
    workers_of,
)
from tests.setup.processes import RAINBOW_RACE, alive, plain_environment
from tests.setup.test_serve import PASSWORD, refusal
from tests.support.servers import until_ready
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import start_race


@pytest.fixture
def two_workers(launch, tmp_path):
    async def start(*flags, **settings):
        (tmp_path / "tmp").mkdir(exist_ok=True)
        usual = {"RAINBOW_WORKERS": 2, "RAINBOW_LOG_LEVEL": "info", "TMPDIR": tmp_path / "tmp"}
        server = await (await launch(*flags, **usual | settings)).ready()
        await until(lambda: len(logged(server, "Serving.")) == 2)
        return server

    return start


@contextmanager
def frozen(worker):
    """So that the other worker takes the next connection."""
    worker.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            worker.resume()


async def test_a_race_and_its_metrics_span_workers_and_outlast_one(two_workers, guest):
    server = await two_workers()
    first, second = workers_of(server)
    with frozen(second):
        ada = await guest(server)
    with frozen(first):
        ben = await guest(server)
    await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN[:7])
    await ben.play(*WIN[:5])
    # A worker writes down its moves on a timer, which it cannot do once frozen.
    await until_metrics(server, moves_total=12, ack_seconds_count=12)
    for worker in (first, second):
        with frozen(worker):
            await until_metrics(server, connections=2, moves_total=12, ack_seconds_count=12)
    await until_metrics(server, rooms=1)

    first.kill()
    assert await ada.close_code() == 1006
    await until_metrics(server, connections=1, moves_total=12, rooms=1)
    await until(lambda: len(logged(server, "Serving.")) == 3)
    assert logged(server, "A worker ended; starting another.")[0]["worker"] == first.pid
    with frozen(second):
        ada = await rejoin(guest, server, ada)
    await ada.play(WIN[7])
    await ben.play(WIN[5])
    await until_metrics(server, connections=2, moves_total=14)


async def test_metrics_and_new_workers_go_on_once_a_cleaner_has_been(two_workers, guest, tmp_path):
    server = await two_workers()
    first, second = workers_of(server)
    with frozen(second):
        ada = await guest(server)
    await start_race(ada, seed=SEED)
    await ada.play(*WIN[:3])
    await until_metrics(server, connections=1, moves_total=3)
    [folder] = {file.parent for file in (tmp_path / "tmp").glob("*/*.db")}
    next(folder.glob(f"gauge_livesum_{first.pid}*")).unlink()
    await until_metrics(server, connections=1, moves_total=3)

    with frozen(first), frozen(second):
        shutil.rmtree(folder)
    await ada.play(WIN[3])
    await until_metrics(server, connections=1, moves_total=4, rooms=1)

    with frozen(first), frozen(second):
        shutil.rmtree(folder)
        first.kill()
        await until(lambda: len(logged(server, "Serving.")) == 3)
    await until_metrics(server, connections=0)
    assert folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
async def test_workers_close_their_sockets_and_go_with_their_parent(
    two_workers, guest, tmp_path, number
):
    server = await two_workers()
    ada = await guest(server)
    children = server.descendants()
    server.process.send_signal(number)
    assert await ada.close_code() == 1012
    assert await server.ended() == (0 if number == signal.SIGTERM else -number)
    await until(lambda: not any(map(alive, children)))
    assert not [line for line in logged(server) if line["level"] == "error"]
    assert not list((tmp_path / "tmp").glob("*/*.db"))
    socket.create_server(("127.0.0.1", server.port)).close()


async def test_a_worker_is_replaced_once_the_store_is_back_and_is_given_no_secret_to_show(
    two_workers, cleanup, guest
):
    store = await cleanup.enter_async_context(Store("--requirepass", PASSWORD))
    url = f"{store.url}?password={PASSWORD}"
    server = await two_workers("--redis-url", url, "--create-password", PASSWORD)
    workers = workers_of(server)
    assert not any(PASSWORD in " ".join(worker.cmdline()) for worker in workers)
    await store.kill()
    workers[0].kill()
    await until(lambda: logged(server, "A worker cannot start; still trying."))
    await store.start()
    await until(lambda: len(logged(server, "Serving.")) == 3)
    with frozen(workers[1]):
        ada = await guest(server)
    assert (await ada.refused("create"))["code"] == "not_allowed"
    assert await ada.ask("create", password=PASSWORD)
    assert PASSWORD not in server.errors


async def test_workers_that_cannot_start_get_one_line_between_them(launch, tmp_path):
    line = await refusal(await launch("--workers", "2", "--redis-url", f"unix://{tmp_path}/none"))
    assert "does not answer" in line


async def test_the_limit_on_open_files_is_raised(command, redis_url):
    settings = plain_environment(RAINBOW_PORT=0, RAINBOW_REDIS_URL=redis_url)
    lowered = ("sh", "-c", 'ulimit -S -n 40 && exec "$@"', "sh", *RAINBOW_RACE, "serve")
    server = await (await command(*lowered, env=settings)).ready()
    assert resource.getrlimit(resource.RLIMIT_NOFILE)[1] > 200
    idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(60)]
    await until_ready(server)
    for connection in idle:
        connection.setblocking(False)
        with connection, pytest.raises(BlockingIOError):
            connection.recv(1)


async def test_one_process_counts_what_happens_to_it(serve, guest, cleanup):
    store = await cleanup.enter_async_context(Store())
    server = await serve(redis_url=store.url, deal_pool=2)
    ada, ben = await guest(server), await guest(server)
    await start_race(ada, seed=SEED)
    await ada.play(*WIN[:3])
    await ada.send("move", race=ada.room["race"], n=3, move=WIN[2])
    await ada.expect("ack", n=3)
    await until_metrics(server, connections=2, rooms=1, deal_pool=2, store_errors_total=0)
    await ben.close()
    await until_metrics(server, connections=1, moves_total=3, ack_seconds_count=3)
    await store.kill()
    await until_ready(server, 503)
    found = await metrics(server)
    assert found["rainbow_store_errors_total"] > 0
    assert found["rainbow_loop_lag_seconds_count"] > 0
