"""A ban holds against a new guest, and spares those who share the address."""

import pytest

from rainbow_race.moderation.rules import SHARED_FROM
from tests.moderation.steps import SECRET, act, connect, look
from tests.support.waiting import until
from tests.support.wire import start_race


@pytest.fixture
def ban(operator, clock):
    """Apart in time from the arrivals around it: two servers' clocks differ by a round trip."""

    async def impose(guest, **fields):
        clock.advance(1000)
        await act(operator, "ban", player=guest.player, **{"minutes": 60} | fields)
        assert await guest.close_code() == 1012
        clock.advance(1000)

    return impose


async def test_a_ban_stops_a_racer_and_holds_at_any_address_until_it_ends(
    arrive, operator, ban, clock
):
    zog, ada = await arrive("Zog"), await arrive("Ada")
    await start_race(zog, ada)
    await ban(zog)
    await until(lambda: ada.seat(zog)["status"] == "stopped")
    error = await arrive("Worse", "198.51.100.1", zog.token)
    assert (error["reason"], 3_500_000 < error["wait_ms"] <= 3_600_000) == ("banned", True)
    await ada.play("d")
    clock.advance(3_600_000)
    assert (await arrive(token=zog.token)).name == "Zog"
    assert (await look(operator))["bans"] == []


async def test_a_rename_straight_after_a_ban_still_stops_the_run(arrive, operator):
    zog, ada = await arrive("Zog"), await arrive("Ada")
    await start_race(zog, ada)
    await operator.send("operator_ban", player=zog.player, minutes=60)
    await act(operator, "rename", player=zog.player)
    await until(lambda: ada.seat(zog)["status"] == "stopped")


async def test_no_new_guest_is_let_in_at_the_address_until_it_is_lifted(arrive, operator, ban):
    zog, sister = await arrive("Zog"), await arrive("Ada")
    await ban(zog)
    assert (await arrive("Zog again"))["reason"] == "address_banned"
    made_elsewhere = await arrive("Zog", "198.51.100.1")
    assert (await arrive(token=made_elsewhere.token))["reason"] == "address_banned"
    assert (await arrive("Ada B", token=sister.token)).name == "Ada B"
    await act(operator, "lift_ban", player=zog.player)

    async def let_in():
        return not isinstance(await arrive(token=zog.token), dict)

    await until(let_in)
    assert (await arrive("Cy")).name == "Cy"


async def test_at_a_school_new_guests_play_but_choose_no_names(arrive, operator, ban):
    zog, pupil, *_ = [await arrive() for _ in range(SHARED_FROM)]
    await ban(zog)
    assert (await look(operator))["bans"][0]["newcomers"] == "unnamed"
    new = await arrive("Zog again")
    assert (await arrive("Zog again", token=new.token)).name == new.name != "Zog again"
    for kind, fields in [("rename", {"name": "Z"}), ("create_event", {"settings": {"name": "Z"}})]:
        assert (await new.refused(kind, **fields))["reason"] == "naming_paused"
    await pupil.send("rename", name="Ada")
    await pupil.expect("welcome", name="Ada")
    await start_race(new, pupil)


async def test_a_second_ban_changes_the_first_and_the_operator_can_still_get_in(
    arrive, operator, ban, server, cleanup
):
    zog = await arrive("Zog")
    await ban(zog, newcomers="allowed")
    again = await arrive("Zog again")
    await act(operator, "ban", player=zog.player, minutes=5, newcomers="refused")
    assert await again.close_code() == 1012
    view = await look(operator)
    assert [row["until"] - view["now"] <= 300_000 for row in view["bans"]] == [True]
    await act(await connect(server, cleanup), "sign_in", secret=SECRET)
