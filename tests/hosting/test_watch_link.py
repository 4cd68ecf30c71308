"""A watch-only code lets people watch, and leads to nothing more."""

from rainbow_race.protocol.messages import TAKEN_OVER
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room


async def watch(host, guest):
    link = (await host.ask("watch_link"))["watch_code"]
    await guest.ask("join", room=link, role="spectator")
    return link


async def test_it_shows_a_whole_race_and_never_the_rooms_code(server, ada, ben, cy):
    code = await gather_in_room(ada, seed="watch")
    link = await watch(ada, ben)
    await cy.ask("join", room=code, role="spectator")
    await begin(ada)
    await ada.play("d")
    await ben.expect("board", n=1)
    await ada.ask("stop", race=ada.room["race"])
    await ben.expect("room", phase="over")
    await ben.refused("rematch")
    await ben.ask("report", room=link, name="Ada")
    assert {(r["code"], r["watch_only"]) for r in ben.all("room")} == {(link, True)}
    assert {(r["code"], r["watch_only"]) for r in cy.all("room")} == {(code, False)}
    record = await fetch(server, f"/api/races/{ben.room['race']}")
    shown = await fetch(server, f"/api/rooms/{link}")
    assert shown.json()["code"] == link
    assert code not in str(ben.received) + record.body.decode() + shown.body.decode()


async def test_it_gives_no_seat_and_no_room(ada, ben):
    await gather_in_room(ada, seats=2)
    link = await watch(ada, ben)
    refusal = await ben.refused("join", room=link, role="racer")
    assert (refusal["code"], refusal["reason"]) == ("room_full", "watch_only")
    assert (await ada.refused("hand_over", player=ben.player))["reason"] == "only_watching"
    await ada.send("spectators")
    assert [s["watch_only"] for s in (await ada.expect("spectators"))["spectators"]] == [True]
    assert (await ben.refused("watch_link"))["reason"] == "not_host"


async def test_asking_twice_gives_one_link_and_ending_it_puts_out_only_its_users(ada, ben, cy):
    code = await gather_in_room(ada)
    link = await watch(ada, ben)
    assert (await ada.ask("watch_link"))["watch_code"] == link != code
    await cy.ask("join", room=code, role="spectator")
    assert (await ada.ask("watch_link", on=False))["watch_code"] is None
    await ben.expect("left", reason="links_changed")
    for who in (ben, ada):
        assert (await who.refused("join", room=link, role="spectator"))["reason"] == "unknown_code"
    await until(lambda: cy.room["watch_code"] is None)
    assert not cy.all("left")


async def test_new_links_end_it_without_showing_its_users_the_new_code(ada, ben):
    await gather_in_room(ada)
    link = await watch(ada, ben)
    room = await ada.ask("new_links")
    await ben.expect("left", reason="links_changed")
    assert room["watch_code"] is None
    assert room["code"] not in str(ben.received)
    assert (await ben.refused("join", room=link, role="spectator"))["reason"] == "unknown_code"


async def test_trying_it_costs_nobody_their_seat(server, guest, ada, ben):
    code = await gather_in_room(ada, seats=2)
    link = await watch(ada, ben)
    tab = await guest(server, token=ada.token)
    assert (await tab.refused("join", room=link, role="spectator"))["reason"] == "has_place"
    assert ada.seat()["connected"]
    await (await guest(server, token=ben.token)).ask("join", room=code)
    assert await ben.close_code() == TAKEN_OVER
