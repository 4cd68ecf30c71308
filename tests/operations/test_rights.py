"""A Redis that someone else has set up: its user's rights, its settings and its memory."""

import re

import pytest

from rainbow_race.errors import StartupError
from rainbow_race.store import keys
from rainbow_race.store.rights import COMMANDS, ON_A_CLUSTER
from scripts.needs import program
from tests.operations.chores import ROOT, SEED, UNHURRIED, WIN, logged, snippet
from tests.support.servers import fetch, until_ready
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import start_race

HOSTED = "~* &* +@all -@dangerous"
BOTH_STORES = pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
POOL = keys.deals("rainbow", "easy")


@pytest.fixture
def store_for(cleanup):
    """A store whose `user_url` logs in as a user with these rules."""

    async def start(rules, *options, name="valkey-server", durable=False):
        user = ("--user", "rainbow", "on", ">sesame", *rules.split())
        store = Store(*options, *user, program=program(name), durable=durable)
        store.user_url = f"{store.url}?username=rainbow&password=sesame"
        return await cleanup.enter_async_context(store)

    return start


@BOTH_STORES
async def test_a_race_is_dealt_and_played_with_the_rights_in_the_manual(
    store_for, serve, guest, name
):
    store = await store_for(snippet("ACL SETUSER").partition(">password")[2], name=name)
    here = await serve(redis_url=store.user_url, deal_pool=1, **UNHURRIED)
    there = await serve(redis_url=store.user_url, deal_pool=0, **UNHURRIED)
    await start_race(await guest(here))
    ada, ben = await guest(here), await guest(there)
    await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN)
    await ben.send("stop", race=ben.room["race"])
    await ben.expect("room", phase="over", winner=ada.player)


@BOTH_STORES
async def test_without_info_deals_outlast_a_server_but_not_a_restart_of_the_store(
    store_for, serve, guest, name
):
    store = await store_for(HOSTED, name=name, durable=True)
    server = await serve(redis_url=store.user_url, deal_pool=1)

    async def waiting_seed():
        return (await until(lambda: store.redis.lindex(POOL, 1))).split()[0]

    async def dealt_seed(server):
        await start_race(ada := await guest(server))
        await ada.send("stop", race=ada.room["race"])
        return (await ada.expect("room", phase="over"))["seed"]

    seed = await waiting_seed()
    assert await dealt_seed(await serve(redis_url=store.user_url, deal_pool=1)) == seed
    seed = await waiting_seed()
    await store.kill()
    await until_ready(server, 503)
    await store.start()
    await until_ready(server)
    assert await dealt_seed(await serve(redis_url=store.user_url, deal_pool=1)) != seed


@BOTH_STORES
@pytest.mark.parametrize(
    ("rules", "right"),
    [
        ("~* resetchannels +@all", "&rr1:*"),
        ("~other:* &* +@all", "~rr1:*"),
        ("%R~* &* +@all", "~rr1:*"),
        ("~* &* +@all -@stream", "+xadd"),
        ("~* &* +@all -subscribe", "+subscribe"),
        ("~* &* +@all -@scripting", "+eval"),
        ("~* &* +@all -time", "+time"),
        ("~* &* +@all -info -script", "+script|load"),
    ],
)
async def test_a_missing_right_is_named_and_granting_it_is_enough(
    store_for, serve, name, rules, right
):
    store = await store_for(rules, name=name)
    with pytest.raises(StartupError, match=re.escape(right)) as refusal:
        await serve(redis_url=store.user_url)
    assert "sesame" not in str(refusal.value)
    [wanted] = re.findall("`(.*)`", str(refusal.value))
    await store.redis.execute_command("ACL", "SETUSER", "rainbow", *wanted.split())
    await until_ready(await serve(redis_url=store.user_url, deal_pool=0))


async def test_a_server_is_not_ready_while_a_right_is_withdrawn(store_for, serve, caplog):
    store = await store_for(HOSTED)
    server = await serve(redis_url=store.user_url, deal_pool=0)
    await store.redis.execute_command("ACL", "SETUSER", "rainbow", "resetchannels")
    assert [(await fetch(server, "/readyz")).status for _ in range(2)] == [503, 503]
    assert ["&rr1:*" in r.rights for r in caplog.records if hasattr(r, "rights")] == [True]
    await store.redis.execute_command("ACL", "SETUSER", "rainbow", "&rr1:*")
    await until_ready(server)


async def test_every_command_in_the_source_is_checked_at_the_start(store):
    known = {name.upper() for name in await store.redis.command()}
    files = [*ROOT.glob("server/**/*.py"), *ROOT.glob("server/**/*.lua")]
    # No server runs these.
    files = [file for file in files if file.parent.name != "backups"]
    quoted = {
        word for file in files for word in re.findall(r"[\"']([A-Z]+)[\"']", file.read_text())
    }
    # The server does without INFO, only `restore` sends DBSIZE, and WAIT follows the check itself.
    checked = {name.split()[0] for name in COMMANDS | ON_A_CLUSTER}
    checked |= {"INFO", "SCRIPT", "DBSIZE", "WAIT"}
    assert quoted & known <= checked, "Add the command to store/rights.py."


@pytest.mark.parametrize(
    ("rules", "options", "warnings"),
    [
        ("~* &* +@all", "--appendonly yes", []),
        ("~* &* +@all", "--maxmemory-policy volatile-lru", ["appendonly yes", "noeviction"]),
        ("~* &* +@all", "--appendonly yes --appendfsync everysec", ["appendfsync always"]),
        (f"{HOSTED} +info", "--maxmemory-policy allkeys-lru", ["appendonly yes", "noeviction"]),
        (HOSTED, "", ["cannot be read"]),
    ],
)
async def test_settings_that_can_lose_data_get_one_warning_each(
    store_for, launch, rules, options, warnings
):
    store = await store_for(rules, *options.split())
    server = await (await launch(RAINBOW_REDIS_URL=store.user_url)).ready()
    await server.close()
    lines = [line for line in logged(server) if line["level"] != "info"]
    assert len(lines) == len(warnings)
    for line, words in zip(lines, warnings, strict=True):
        assert (line["level"], words in line["message"]) == ("warning", True)


async def test_a_store_at_maxmemory_gets_one_line_in_the_log(store_for, serve, guest, caplog):
    store = await store_for(HOSTED)
    ada = await guest(await serve(redis_url=store.user_url, deal_pool=0))
    await store.redis.config_set("maxmemory", 1)
    for _ in range(3):
        assert (await ada.refused("create"))["reason"] == "server_full"
    assert caplog.text.count("maxmemory") == 1


async def test_a_store_with_its_most_rooms_gets_one_line_in_the_log(serve, guest, caplog):
    ada = await guest(await serve(rooms=0))
    for _ in range(3):
        assert (await ada.refused("create"))["reason"] == "server_full"
    assert caplog.text.count("as many rooms") == 1


async def test_a_store_that_takes_no_writes_is_not_ready_and_the_log_says_why(
    store_for, serve, caplog
):
    store = await store_for(HOSTED)
    server = await serve(redis_url=store.user_url, deal_pool=0)
    await store.redis.config_set("min-replicas-to-write", 1)
    await until_ready(server, 503)
    assert "NOREPLICAS" in [getattr(record, "cause", None) for record in caplog.records]
