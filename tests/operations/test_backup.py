"""`backup` and `restore`: the file, and what it carries from one store to another."""

import asyncio
import gzip
import os
import signal
import sys
from pathlib import Path

import pytest
from redis.asyncio import Redis

from rainbow_race.backups import values
from rainbow_race.cli import main
from rainbow_race.errors import StartupError
from rainbow_race.store import keys
from scripts.needs import program
from tests.operations.chores import snippet
from tests.setup.processes import RAINBOW_RACE, plain_environment
from tests.support.store_proxy import StoreProxy
from tests.support.stores import Store
from tests.support.waiting import until

NOT_TEXT = bytes(range(256))
READERS = {
    b"string": ("GET",),
    b"list": ("LRANGE", 0, -1),
    b"set": ("SMEMBERS",),
    b"hash": ("HGETALL",),
    b"zset": ("ZRANGE", 0, -1, "WITHSCORES"),
    b"stream": ("XRANGE", "-", "+"),
}


async def operate(verb, file, url, *flags):
    return await asyncio.to_thread(main, [verb, str(file), "--redis-url", url, *flags])


async def contents(store):
    found = {}
    async with Redis.from_url(store.url) as redis:
        for key in await redis.keys():
            name, *more = READERS[await redis.type(key)]
            found[key] = await redis.execute_command(name, key, *more), await redis.pexpiretime(key)
    return found


async def fill(store):
    redis = store.redis
    await redis.set("rr1:string", NOT_TEXT, ex=600)
    await redis.set("rr1:blank", "")
    await redis.rpush("rr1:list", *range(1200), "", NOT_TEXT)
    await redis.sadd("rr1:set", "a", NOT_TEXT)
    await redis.hset("rr1:{tag}:hash", mapping={"é": "", NOT_TEXT: 1})
    await redis.zadd("rr1:zset", {"a": 1 / 3, "b": float("inf"), "c": -(2**53)})
    for entry_id in ("5-0", "5-1", "9-0"):
        await redis.xadd("rr1:{tag}:stream", {"entry": entry_id, "more": NOT_TEXT}, id=entry_id)
    await redis.expire("rr1:{tag}:stream", 900)


@pytest.fixture
def new_store(cleanup):
    return lambda *options, **more: cleanup.enter_async_context(Store(*options, **more))


@pytest.fixture
async def saved(new_store, tmp_path):
    await fill(source := await new_store())
    assert await operate("backup", tmp_path / "saved", source.url) == 0
    return source, tmp_path / "saved"


@pytest.mark.parametrize("names", [("redis", "valkey"), ("valkey", "redis")])
async def test_every_type_moves_between_redis_and_valkey_with_the_manuals_rights(
    new_store, tmp_path, names
):
    user = ("--user", *snippet("ACL SETUSER").split()[2:])
    old, new = [await new_store(*user, program=program(f"{name}-server")) for name in names]
    await fill(old)
    wanted, file, login = await contents(old), tmp_path / "b", "?username=rainbow&password=password"
    await old.redis.set("another:program", 1)
    await old.redis.rpush(keys.deals("rainbow", "easy"), "run", "a-waiting-seed")
    await old.redis.set("rr1:brief", 1, px=1500)
    assert await operate("backup", file, old.url + login) == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert b"a-waiting-seed" not in gzip.decompress(file.read_bytes())

    async def has_expired():
        return not await old.redis.exists("rr1:brief")

    await until(has_expired)
    assert await operate("restore", file, new.url + login) == 0
    assert await contents(new) == wanted


async def test_a_store_that_is_not_empty_is_refused(saved, new_store, capsys):
    await (target := await new_store()).redis.set("anything", 1)
    assert await operate("restore", saved[1], target.url) == 1
    assert "not empty" in capsys.readouterr().err
    assert await target.redis.keys() == ["anything"]


async def test_a_file_that_is_cut_short_damaged_or_foreign_changes_nothing(
    saved, new_store, tmp_path, capsys
):
    whole, target, bad = saved[1].read_bytes(), await new_store(), tmp_path / "bad"
    plain, spots = gzip.decompress(whole), (40, len(whole) // 2, len(whole) - 6, len(whole) - 1)
    cases = {
        "cut short or damaged": [
            *(whole[:at] for at in spots),
            *(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in spots[1:]),
            gzip.compress(plain[:-1]),
            gzip.compress(plain.replace(b"rr1:set", b"xx1:set")),
            whole + whole,
        ],
        "not a backup": [b"", b"REDIS0011", gzip.compress(b"something else\n"), plain],
        "newer release": [gzip.compress(plain.replace(b"backup 1\n", b"backup 2\n"))],
    }
    for words, files in cases.items():
        for data in files:
            bad.write_bytes(data)
            assert await operate("restore", bad, target.url) == 1
            assert words in capsys.readouterr().err
    assert await target.redis.keys() == []
    for file in (bad, tmp_path, tmp_path / "absent"):
        words = ["restore", str(file), "--data-dir", str(tmp_path / "new")]
        assert await asyncio.to_thread(main, words) == 1
    assert not (tmp_path / "new").exists()


async def test_a_backup_that_fails_leaves_the_one_before(saved, new_store, tmp_path):
    before = saved[1].read_bytes()
    for url in ((await new_store()).url, f"unix://{tmp_path}/nothing"):
        assert await operate("backup", saved[1], url) == 1
    os.mkfifo(tmp_path / "pipe")
    assert await operate("backup", tmp_path / "pipe", saved[0].url) == 2
    assert await operate("backup", tmp_path / "no/folder", saved[0].url) == 1
    assert saved[1].read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["pipe", "saved"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
async def test_an_interrupted_backup_leaves_nothing_that_looks_whole(
    saved, new_store, command, tmp_path, number
):
    (source, file), before = saved, saved[1].read_bytes()
    for page in range(10):
        await source.redis.mset({f"rr1:{{{page}-{n}}}": n for n in range(2000)})
    # A script's background job ignores Ctrl-C, and must still stop on SIGTERM.
    ignoring_ctrl_c = ("sh", "-c", 'trap "" INT; exec "$@"', "sh")
    words = (*ignoring_ctrl_c, *RAINBOW_RACE, "backup", file, "--redis-url", source.url)
    backup = await command(*words, env=plain_environment())
    await until(lambda: list(tmp_path.glob(".*.partial")))
    backup.process.send_signal(number)
    assert await backup.ended() != 0
    assert file.read_bytes() == before
    left = list(tmp_path.glob(".*.partial"))
    assert len(left) == (number == signal.SIGKILL)
    for partial in left:
        assert await operate("restore", partial, (await new_store()).url) == 1


async def test_no_server_starts_on_half_a_restore_and_another_completes_it(
    saved, new_store, cleanup, serve
):
    (source, file), target = saved, await new_store()
    proxy = await cleanup.enter_async_context(StoreProxy(target))
    proxy.refusing = "SCAN"
    assert await operate("restore", file, proxy.url) == 1
    assert await target.redis.exists("rr1:string")
    with pytest.raises(StartupError, match="restore"):
        await serve(redis_url=target.url)
    assert await operate("restore", file, target.url) == 0
    assert await contents(target) == await contents(source)


async def test_a_key_that_is_made_during_a_backup_is_saved_with_its_fellows(
    saved, new_store, monkeypatch
):
    (source, file), target, read = saved, await new_store(), values.read

    async def read_and_change(store, wanted):
        items = await read(store, wanted)
        if await store.call("SET", "rr1:{tag}:late", 1, "NX"):
            await store.call("HSET", "rr1:{tag}:hash", "late", 1)
        return items

    monkeypatch.setattr(values, "read", read_and_change)
    assert await operate("backup", file, source.url) == 0
    assert await operate("restore", file, target.url) == 0
    assert await contents(target) == await contents(source)


@pytest.mark.parametrize("folder", ["data", "too long for a socket " * 5], ids=["short", "long"])
async def test_the_manuals_commands_move_a_running_servers_folder(
    launch, command, guest, tmp_path, folder
):
    server = await (await launch("--data-dir", folder)).ready()
    ada = await guest(server, "Ada")
    await ada.ask("create", settings={"seats": 5})
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    settings = plain_environment(PATH=path, OLD=folder, NEW="new")
    shell = await command("sh", "-ec", snippet("$OLD"), cwd=tmp_path, env=settings)
    assert await shell.ended() == 0, shell.errors
    await ada.ask("configure", settings={"seats": 3})

    back = await guest(await (await launch("--data-dir", "new")).ready(), token=ada.token)
    assert (back.player, back.name) == (ada.player, "Ada")
    room = await back.ask("join", room=ada.room["code"], role="racer")
    assert room["settings"]["seats"] == 5
