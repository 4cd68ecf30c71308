"""The embedded store after a power cut, a change of program, a full file or a tidied folder."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from rainbow_race.embedded import embedded_store
from rainbow_race.errors import StartupError
from scripts.needs import program
from tests.setup.processes import RAINBOW_RACE, plain_environment
from tests.setup.test_embedded import ask
from tests.support.stores import Store
from tests.support.waiting import until

VALKEY, REDIS = "valkey-server", "redis-server"


@pytest.fixture
def only_on_path(monkeypatch):
    folders = {name: program(name).parent for name in (VALKEY, REDIS)}
    return lambda name: monkeypatch.setenv("PATH", str(folders[name]))


async def log_with_two_writes(folder):
    async with embedded_store(folder) as url:
        await ask(url, "SET", "first", "kept")
        await ask(url, "SET", "second", "kept")
    [log] = folder.glob("appendonlydir/*.incr.aof")
    return log


async def fill_the_log(url):
    async with Redis.from_url(url, retry=None) as redis:
        for _ in range(10_000):
            await redis.set("filler", "x" * 100)


async def restore_a_backup_of_valkey(folder):
    async with Store(program=program(VALKEY)) as store:
        await store.redis.set("room", "kept")
        await store.redis.save()
        shutil.copy(store.folder / "dump.rdb", folder / "appendonly.aof")


@pytest.mark.parametrize("name", [VALKEY, REDIS])
@pytest.mark.parametrize(("cut", "second"), [(0, "kept"), (9, None)])
async def test_nul_bytes_that_end_the_log_are_dropped_and_a_copy_is_kept(
    tmp_path, only_on_path, caplog, name, cut, second
):
    only_on_path(name)
    log = await log_with_two_writes(tmp_path)
    damaged = log.read_bytes()[: -cut or None] + bytes(100_000 if cut else 512)
    log.write_bytes(damaged)
    for run in (1, 2):
        async with embedded_store(tmp_path) as url:
            assert await ask(url, "MGET", "first", "second") == ["kept", second]
            assert await ask(url, "INCR", "runs") == run
    [copy] = tmp_path.glob("damaged-*")
    assert copy.read_bytes() == damaged
    assert [record.copy for record in caplog.records] == [str(copy)]


@pytest.mark.parametrize("name", [VALKEY, REDIS])
async def test_damage_further_in_gets_a_command_that_repairs_it(tmp_path, only_on_path, name):
    folder, usual = tmp_path / "Ada's data", dict(os.environ)
    only_on_path(name)
    log = await log_with_two_writes(folder)
    start, found, rest = log.read_bytes().rpartition(b"*3")
    log.write_bytes(damaged := start + bytes(512) + found + rest)
    with pytest.raises(StartupError, match="damaged") as refusal:
        async with embedded_store(folder):
            pass
    assert log.read_bytes() == damaged
    [repair] = re.findall("`(.*)`", str(refusal.value))
    subprocess.run(repair, shell=True, input=b"y\n", env=usual, check=True, capture_output=True)
    async with embedded_store(folder) as url:
        assert await ask(url, "GET", "first") == "kept"
    assert [copy.read_bytes() for copy in folder.glob("damaged-*")] == [damaged]


async def test_an_older_program_on_path_does_not_take_over(tmp_path, only_on_path, monkeypatch):
    await restore_a_backup_of_valkey(tmp_path)
    for name in (VALKEY, REDIS):
        only_on_path(name)
        # Nothing can be fetched, so the program must have been remembered.
        monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
        async with embedded_store(tmp_path) as url:
            assert await ask(url, "GET", "room") == "kept"


async def test_data_that_the_program_on_path_cannot_read_goes_to_one_that_can(
    tmp_path, only_on_path, monkeypatch
):
    await restore_a_backup_of_valkey(tmp_path)
    only_on_path(REDIS)
    with monkeypatch.context() as offline:
        offline.setenv("XDG_CACHE_HOME", os.devnull)
        with pytest.raises(StartupError, match=r"redis-server cannot read .* that wrote it"):
            async with embedded_store(tmp_path):
                pass
    async with embedded_store(tmp_path) as url:
        assert await ask(url, "GET", "room") == "kept"


async def test_a_store_at_the_limit_on_file_size_backs_off_and_names_it(command, tmp_path):
    limited = ("sh", "-c", 'ulimit -f 100 && exec "$@"', "sh", *RAINBOW_RACE, "serve")
    (tmp_path / "index.html").touch()
    settings = plain_environment(
        RAINBOW_PORT=0, RAINBOW_DATA_DIR=tmp_path, RAINBOW_CLIENT_DIR=tmp_path, RAINBOW_DEAL_POOL=1
    )
    server = await (await command(*limited, env=settings)).ready()
    with pytest.raises(RedisError):
        await fill_the_log(f"unix://{tmp_path}/store.sock")

    def deaths():
        return [json.loads(line) for line in server.errors.splitlines() if "store ended" in line]

    await until(lambda: len(deaths()) >= 5, 60)
    assert all("limit on file size" in death["cause"] for death in deaths())
    fourth, fifth = (datetime.fromisoformat(death["time"]) for death in deaths()[3:5])
    assert (fifth - fourth).total_seconds() >= 0.8

    await server.close()
    again = await command(*limited, env=settings)
    assert await again.ended() == 1
    assert "limit on file size" in again.errors


async def test_a_socket_that_a_cleaner_removes_comes_back(tmp_path, caplog):
    caplog.set_level("INFO", "rainbow_race.embedded")
    async with embedded_store(tmp_path / ("long" * 40)) as url:
        await ask(url, "SET", "room", "kept")
        folder = Path(unquote(url.removeprefix("unix://"))).parent
        assert folder.parent in (Path(tempfile.gettempdir()), Path("/tmp"))
        shutil.rmtree(folder)
        await until(lambda: "has started again" in caplog.text)
        assert await ask(url, "GET", "room") == "kept"
        assert folder.stat().st_mode & 0o077 == 0
    assert not folder.exists()
