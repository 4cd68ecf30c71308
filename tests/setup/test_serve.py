import signal
import socket

import pytest

from tests.operations.chores import logged
from tests.setup.processes import alive
from tests.setup.smoke import get
from tests.support.waiting import until

PASSWORD = "hunter2"


async def refusal(server):
    assert await server.ended() == 1
    assert server.output == ""
    [line] = server.errors.splitlines()
    return line


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_rooms_outlast_the_server_and_no_process_does(launch, guest, number):
    first = await (await launch()).ready()
    ada = await guest(first, "Ada")
    await ada.send("create", settings={"seats": 5})
    code = (await ada.expect("room"))["code"]
    children = first.descendants()
    assert children

    first.signal_group(number)
    status = await first.ended()
    if number == signal.SIGKILL:
        await until(lambda: not any(map(alive, children)))
    else:
        assert status == 0
        assert [line["message"] for line in logged(first)] == ["Serving.", "Stopping."]
        assert not any(map(alive, children))

    bo = await guest(await (await launch()).ready(), "Bo")
    await bo.send("join", room=code, role="racer")
    assert (await bo.expect("room", code=code))["settings"]["seats"] == 5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_start_that_is_waiting_for_the_store_can_be_interrupted(launch, tmp_path, number):
    never_ready = tmp_path / "valkey-server"
    never_ready.write_text('#!/bin/sh\n[ "$1" = --version ] && echo v=8.0.0 || exec sleep 170\n')
    never_ready.chmod(0o755)
    server = await launch(PATH=f"{tmp_path}:/usr/bin:/bin")
    await until(lambda: (tmp_path / "data/store.log").exists() and len(server.descendants()) == 2)
    children = server.descendants()
    server.signal_group(number)
    assert await server.ended() == 0
    assert "Traceback" not in server.errors
    assert not any(map(alive, children))


async def test_with_a_redis_url_it_runs_no_store_of_its_own(launch, redis_url, tmp_path):
    server = await (await launch(RAINBOW_REDIS_URL=redis_url)).ready()
    await get(server, "/readyz")
    assert not (tmp_path / "data").exists()


async def test_a_port_in_use_gets_one_line(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = await refusal(await launch("--port", port))
    assert port in line
    assert "in use" in line
    assert "--port" in line


@pytest.mark.parametrize("silent", [False, True])
async def test_an_unreachable_redis_gets_one_line_without_its_password(launch, silent):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        if silent:
            nobody.listen()
        address = f"127.0.0.1:{nobody.getsockname()[1]}"
        line = await refusal(await launch("--redis-url", f"redis://:{PASSWORD}@{address}"))
    assert address in line
    assert "--redis-url" in line
    assert PASSWORD not in line


@pytest.mark.parametrize("folder", ["file", "file/data"])
async def test_an_unwritable_data_folder_gets_one_line(launch, tmp_path, folder):
    (tmp_path / "file").touch()
    line = await refusal(await launch("--data-dir", folder))
    assert str(tmp_path / folder) in line
    assert "--data-dir" in line
