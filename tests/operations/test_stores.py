"""Other stores than the usual one, and other ways to reach them."""

import asyncio
from urllib.parse import quote

import pytest
from redis.asyncio import Redis

from rainbow_engine import Game
from rainbow_race.cli.settings import read_redis_url
from rainbow_race.errors import StartupError
from scripts.needs import program
from tests.operations.chores import SEED, UNHURRIED, WIN
from tests.support.servers import fetch, until_ready
from tests.support.stores import Store, free_port
from tests.support.waiting import until
from tests.support.wire import start_race

PASSWORD = "p@ss/w:rd?#%"
LOGIN = f":{quote(PASSWORD, safe='')}@"
ON_LOOPBACK = ("--bind", "127.0.0.1")


def tls_options(certificates, port):
    return (
        *("--tls-port", port, "--tls-auth-clients", "no", "--tls-replication", "yes"),
        *("--tls-cert-file", certificates / "site.crt"),
        *("--tls-key-file", certificates / "site.key"),
        *("--tls-ca-cert-file", certificates / "ca.crt"),
    )


@pytest.fixture
def store_with(cleanup):
    async def start(*options, **more):
        store = Store(*ON_LOOPBACK, "--requirepass", PASSWORD, *options, **more)
        store.redis = Redis.from_url(store.url, password=PASSWORD, decode_responses=True)
        return await cleanup.enter_async_context(store)

    return start


@pytest.fixture
def sentinel(command, tmp_path, cleanup):
    """A real Sentinel with a password of its own. It gives a client for asking it things."""

    async def start(primary_port, *options):
        # Sentinel may take a second to connect to a primary that it has just promoted. With only
        # that much patience, it would declare the new primary down and start another failover.
        (tmp_path / "sentinel.conf").write_text(
            f"sentinel monitor races 127.0.0.1 {primary_port} 1\n"
            f'sentinel auth-pass races "{PASSWORD}"\n'
            "sentinel down-after-milliseconds races 2000\n"
            "sentinel failover-timeout races 3000\n"
            "requirepass lookout\n"
            "unixsocket sentinel.sock\n"
        )
        words = (program("valkey-server"), tmp_path / "sentinel.conf", "--sentinel", *ON_LOOPBACK)
        await command(*words, *options, cwd=tmp_path)
        await until((tmp_path / "sentinel.sock").exists)
        client = Redis(unix_socket_path=str(tmp_path / "sentinel.sock"), password="lookout")
        return await cleanup.enter_async_context(client)

    return start


@pytest.mark.parametrize(
    ("name", "field", "version"),
    [("redis-server", "redis_version", "7.0."), ("valkey-server", "valkey_version", "")],
)
async def test_a_race_over_tls_with_a_password(
    store_with, certificates, serve, guest, name, field, version
):
    port = free_port()
    store = await store_with(*tls_options(certificates, port), program=program(name))
    assert (await store.redis.info())[field].startswith(version)
    url = read_redis_url(f"rediss://{LOGIN}127.0.0.1:{port}/2?ssl_ca_certs={certificates}/ca.crt")
    here, there = [await serve(redis_url=url, deal_pool=size, **UNHURRIED) for size in (1, 0)]
    ada, ben = await guest(here), await guest(there)
    await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN)
    await ben.send("stop", race=ben.room["race"])
    await ben.expect("room", phase="over", winner=ada.player)
    assert (await fetch(there, f"/api/races/{ben.room['race']}")).json()["seed"] == SEED
    await start_race(await guest(here))

    for bad, cure in [(url.partition("?")[0], "ssl_ca_certs"), (url.replace("p%", "q%"), "login")]:
        with pytest.raises(StartupError, match=cure) as refusal:
            await serve(redis_url=bad)
        assert "%40ss" not in str(refusal.value)


async def test_sentinels_are_reached_over_tls(store_with, sentinel, certificates, serve, guest):
    port, lookout = free_port(), free_port()
    await store_with(*tls_options(certificates, port))
    await sentinel(port, "--port", 0, *tls_options(certificates, lookout))
    query = f"sentinel_password=lookout&ssl_ca_certs={certificates}/ca.crt"
    url = read_redis_url(f"rediss+sentinel://{LOGIN}127.0.0.1:{lookout}/races?{query}")
    await start_race(await guest(await serve(redis_url=url, deal_pool=0)), seed=SEED)


async def test_a_promoted_replica_loses_what_it_missed_and_every_viewer_is_put_right(
    store_with, sentinel, serve, guest
):
    port, lookout = free_port(), free_port()
    primary = await store_with("--port", port, "--repl-diskless-sync-delay", 0)
    replica = await store_with(
        *("--port", free_port(), "--replicaof", "127.0.0.1", port, "--masterauth", PASSWORD)
    )

    async def caught_up():
        await primary.redis.set("mark", mark := str(asyncio.get_running_loop().time()))
        return await primary.redis.wait(1, 500) and await replica.redis.get("mark") == mark

    await until(caught_up)
    watcher = await sentinel(port, "--port", lookout)
    await until(lambda: watcher.execute_command("SENTINEL", "REPLICAS", "races"))
    # The first Sentinel that is named is down.
    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{lookout}"
    url = read_redis_url(f"redis+sentinel://{LOGIN}{hosts}/races/1?sentinel_password=lookout")
    here, there = [await serve(redis_url=url, deal_pool=0, **UNHURRIED) for _ in range(2)]
    ada, ben, cy = await guest(here), await guest(there), await guest(there)
    await cy.ask("join", room=await start_race(ada, ben, seed=SEED), role="spectator")
    await ada.play(*WIN[:10])
    await until(caught_up)

    await replica.redis.config_set("masterauth", "cut off")
    await primary.redis.execute_command("CLIENT", "KILL", "TYPE", "replica")
    await ada.play(*WIN[10:60])
    await cy.expect("board", n=60)
    kept = Game.deal("rainbow", SEED).play_all(WIN[:10])
    await ben.expect("progress", lambda progress: progress["best"] > kept.score)
    await primary.kill()

    await ada.expect("board", n=10, moves=WIN[:10])
    await cy.expect("board", player=ada.player, n=10, board=kept.view())
    await ben.expect("room", lambda room: room["seats"][0]["best"] == kept.score)
    assert (await replica.redis.info())["role"] == "master"
    await until_ready(here)
    ada.n = 10
    await ada.play(*WIN[10:])
    for viewer in (ben, cy):
        await viewer.expect("room", winner=ada.player)
