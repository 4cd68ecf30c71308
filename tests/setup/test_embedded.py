import os
import signal
import socket
from pathlib import Path

import psutil
import pytest
from redis.asyncio import Redis

from rainbow_race.embedded import embedded_store, store_program
from rainbow_race.errors import StartupError
from tests.setup.processes import alive
from tests.support.waiting import until


async def ask(url, *words):
    async with Redis.from_url(url, decode_responses=True) as redis:
        return await redis.execute_command(*words)


async def process_of(url):
    return psutil.Process((await ask(url, "INFO"))["process_id"])


def put_on_path(monkeypatch, folder, name, script):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


async def test_it_syncs_every_write_evicts_nothing_and_opens_no_port(tmp_path):
    async with embedded_store(tmp_path / "data") as url, Redis.from_url(url) as redis:
        settings = await redis.config_get("*")
        assert (await process_of(url)).net_connections("inet") == []
        assert Path(settings["unixsocket"]).stat().st_mode & 0o077 == 0
    assert (settings["appendonly"], settings["appendfsync"]) == ("yes", "always")
    assert settings["maxmemory-policy"] == "noeviction"
    assert (tmp_path / "data").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["plain", "long" * 40, "a b?c#d%20'é\""])
async def test_data_outlasts_the_store_whatever_its_folder_is_called(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("d") / name
    for run in (1, 2):
        async with embedded_store(folder) as url:
            assert await ask(url, "INCR", "runs") == run
            store = await process_of(url)
        assert not alive(store)


async def test_a_killed_store_comes_back_with_its_data_at_the_same_address(tmp_path, caplog):
    caplog.set_level("INFO", "rainbow_race.embedded")
    async with embedded_store(tmp_path) as url:
        for deaths in (1, 2):
            await ask(url, "INCR", "deaths")
            store = await process_of(url)
            store.kill()
            await until(lambda n=deaths: caplog.text.count("has started again") == n)
            assert await ask(url, "GET", "deaths") == str(deaths)


async def test_a_hung_store_does_not_hold_up_the_exit(tmp_path):
    async with embedded_store(tmp_path) as url:
        store = await process_of(url)
        store.send_signal(signal.SIGSTOP)
    assert not alive(store)


async def test_a_folder_in_use_is_refused_and_its_store_is_unharmed(tmp_path):
    async with embedded_store(tmp_path) as url:
        with pytest.raises(StartupError, match=rf"in use .*process {os.getpid()}.*--data-dir"):
            async with embedded_store(tmp_path):
                pass
        assert await ask(url, "PING")


async def test_the_url_is_given_only_once_a_long_log_has_loaded(tmp_path, monkeypatch):
    async with embedded_store(tmp_path / "data") as url, Redis.from_url(url) as redis:
        batch = redis.pipeline(transaction=False)
        # While it loads, the store turns to its clients once in 1,024 commands.
        for _ in range(12_000):
            batch.incr("count")
        await batch.execute()
    slowly = f'exec "{store_program()}" "$@" --key-load-delay 30'
    put_on_path(monkeypatch, tmp_path / "bin", "valkey-server", slowly)
    assert store_program().parent == tmp_path / "bin"
    async with embedded_store(tmp_path / "data") as url:
        assert await ask(url, "GET", "count") == "12000"


@pytest.mark.parametrize(("version", "used"), [("6.2.14", False), ("7.0.15", True)])
def test_redis_on_path_is_used_only_if_it_is_new_enough(tmp_path, monkeypatch, version, used):
    put_on_path(monkeypatch, tmp_path, "redis-server", f"echo Redis server v={version} bits=64")
    assert (store_program() == tmp_path / "redis-server") == used


def test_with_no_store_and_no_place_to_keep_one_the_cure_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with pytest.raises(StartupError, match=r"XDG_CACHE_HOME.*install Valkey or Redis"):
        store_program()


def test_a_failed_download_gets_one_line_and_is_not_taken_for_a_store(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{dead_proxy.getsockname()[1]}")
        with pytest.raises(
            StartupError, match=r"^Cannot fetch .*check the network.*--redis-url\.$"
        ):
            store_program()
    assert list(tmp_path.glob("rainbow-race/*/complete")) == []
