"""The operator's secret, and what it opens."""

import asyncio
import logging

import pytest

from rainbow_race.cli.logs import JsonLines
from rainbow_race.moderation.operator import GUESSES_SPAN, WRONG_GUESSES
from rainbow_race.protocol.requests import Request
from tests.events.steps import Crowd, latest
from tests.moderation.steps import SECRET, act, connect, look, report
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import gather_in_room, start_race


async def test_every_request_is_refused_without_the_secret(
    arrive, operator, server, serve, guest, cleanup
):
    ada, banned = await arrive("Ada"), await arrive("Zog", "198.51.100.1")
    code = (await ada.ask("create"))["code"]
    await report(ada, player=ada.player)
    await act(operator, "ban", player=banned.player, minutes=5)
    before = await look(operator)
    requests = {
        "operator_look": {},
        "operator_rename": {"player": ada.player, "name": "Eve"},
        "operator_ban": {"player": ada.player, "minutes": 5},
        "operator_lift_ban": {"player": banned.player},
        "operator_close": {"code": code},
        "operator_dismiss": {"report": before["reports"][0]["id"]},
        "operator_words": {"words": "ada", "to": "blocked"},
    }
    tags = {kind.__struct_config__.tag for kind in Request.__subclasses__() if not kind.needs_hello}
    assert tags == {"hello", "operator_sign_in", *requests}
    guesser, where_closed = await connect(server, cleanup), await guest(await serve(deal_pool=1))
    for secret in ("", SECRET[:-1], SECRET.upper(), "é"):
        for who, reason in ((guesser, "wrong_secret"), (where_closed, "operator_off")):
            assert (await who.refused("operator_sign_in", secret=secret))["reason"] == reason
    for who in (ada, guesser, where_closed):
        for kind, fields in requests.items():
            assert (await who.refused(kind, **fields))["reason"] == "not_operator"
    after = await look(operator)
    for part in ("reports", "rooms", "bans", "blocked", "log"):
        assert after[part] == before[part]


async def test_an_empty_secret_is_no_guess(server, cleanup):
    for _ in range(WRONG_GUESSES + 1):
        asker = await connect(server, cleanup)
        assert (await asker.refused("operator_sign_in", secret=""))["reason"] == "wrong_secret"
    await act(asker, "sign_in", secret=SECRET)


async def test_guesses_are_limited_over_all_processes(server, other_server, cleanup, clock):
    guessers = [await connect(each, cleanup) for each in [server, other_server] * WRONG_GUESSES]
    errors = await asyncio.gather(*(g.refused("operator_sign_in", secret="no") for g in guessers))
    assert [error["reason"] for error in errors].count("wrong_secret") == WRONG_GUESSES
    error = await guessers[0].refused("operator_sign_in", secret=SECRET)
    assert error["reason"] == "too_many_wrong_secrets"
    await act(await connect(server, cleanup, "198.51.100.1"), "sign_in", secret=f" {SECRET}\n")
    clock.advance(GUESSES_SPAN)
    await act(guessers[0], "sign_in", secret=SECRET)


async def test_the_view_has_every_processs_rooms_and_health(arrive, operator):
    ada, ben, gone = await arrive("Ada"), await arrive("Ben"), await arrive("Gone")
    code, empty = await start_race(ada, ben), (await gone.ask("create"))["code"]
    await gone.close()

    async def settled():
        view = await look(operator)
        connections = sorted(row["connections"] for row in view["health"]["processes"])
        return connections == [1, 2] and len(view["rooms"]) == 1 and view

    view = await until(settled)
    [room] = view["rooms"]
    assert (room["code"], room["phase"], view["health"]["rooms"]) == (code, "racing", 2)
    assert [person["name"] for person in room["people"]] == ["Ada", "Ben"]
    found = (await look(operator, find=f"https://example.org/r/{empty.lower()}"))["found"]
    assert found["room"]["code"] == empty
    found = (await look(operator, find=f"https://example.org/player/{ada.player}/"))["found"]
    assert (found["player"]["name"], found["room"]) == ("Ada", None)


async def test_a_renamed_player_cannot_take_the_name_back(arrive, operator):
    zog = await arrive("Zog")
    error = await operator.refused("operator_rename", player=zog.player, name="Sh1t")
    assert error["reason"] == "name_barred"
    await act(operator, "rename", player=zog.player, name=" Kind  Otter ")
    await zog.close_code()
    assert (await arrive("Zog", token=zog.token)).name == "Kind Otter"


@pytest.mark.parametrize("phase", ["lobby", "racing"])
async def test_closing_a_room_puts_everyone_out_for_good(arrive, operator, server, clock, phase):
    ada, ben, cy = await arrive("Ada"), await arrive("Ben"), await arrive("Cy")
    code = await gather_in_room(ada, ben, public=True, seats=3, boards="delayed")
    await ada.ask("add_bot", level="casual")
    await cy.ask("join", room=code, role="spectator")
    if phase == "racing":
        await ada.send("start")
        await ada.expect("board")
        await ada.play("d")
    for _ in range(2):
        await act(operator, "close", code=code.lower())
    for guest, role in ((ada, "racer"), (ben, "racer"), (cy, "spectator")):
        await guest.expect("left", reason="closed")
        assert (await guest.refused("join", room=code, role=role))["reason"] == "room_closed"
    assert (await fetch(server, "/api/rooms")).json()["rooms"] == []
    assert (await look(operator))["rooms"] == []
    clock.advance(server.app.store.timings.delay)
    races = (await fetch(server, f"/api/players/{ada.player}")).json()["races"]
    assert races == (phase == "racing")


async def test_closing_a_heat_ends_its_event(arrive, operator, server):
    crowd = Crowd(await arrive("Teacher"), arrive)
    await crowd.create({"public": True})
    ada, _ = await crowd.enter("Ada"), await crowd.enter("Ben")
    heat, _ = await crowd.start()
    await act(operator, "close", code=heat["code"])
    await until(lambda: latest(ada)["phase"] == "over")
    assert (await fetch(server, "/api/events")).json()["events"] == []


async def test_each_action_is_logged_and_no_secret_is(arrive, other_server, cleanup, caplog):
    caplog.set_level(logging.DEBUG, "rainbow_race")
    zog, operator = await arrive("Zog"), await connect(other_server, cleanup)
    await operator.refused("operator_sign_in", secret=SECRET + "x")
    await act(operator, "sign_in", secret=SECRET)
    code = (await zog.ask("create"))["code"]
    await act(operator, "close", code=code)
    await act(operator, "words", words="zog", to="blocked")
    await act(operator, "rename", player=zog.player, name="Otter")
    await act(operator, "ban", player=zog.player, minutes=1)
    await act(operator, "lift_ban", player=zog.player)
    view, actions = await look(operator), ["close", "block_words", "rename", "ban", "lift_ban"]
    assert [row["action"] for row in reversed(view["log"])] == actions
    assert view["names"] == {zog.player: "Otter"}
    logged = [r for r in caplog.records if hasattr(r, "action") and r.levelno >= logging.WARNING]
    assert [record.action for record in logged] == actions
    assert (logged[0].code, logged[3].player) == (code, zog.player)
    assert SECRET not in "".join(map(JsonLines().format, caplog.records)) + repr(
        other_server.config
    )
