"""A host keeps their room, and has the say over who is in it."""

from rainbow_race.rooms.lifecycle import MOST_CHANGES
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room, start_race

SEED, _ = winning_game()


async def host_without_a_seat(host, *racers, **settings):
    room = await host.ask("create", role="spectator", settings={"seed": SEED} | settings)
    for racer in racers:
        await racer.ask("join", room=room["code"])
    return room["code"]


async def caster_key(host, **fields):
    await host.send("caster", **fields)
    return (await host.expect("caster"))["key"]


async def test_closing_a_second_tab_leaves_the_host_the_host(server, other_server, guest, ada, ben):
    code = await host_without_a_seat(ada, ben)
    for where in (server, other_server):
        tab = await guest(where, token=ada.token)
        await tab.ask("join", room=code, role="spectator")
        await tab.ask("leave")
        assert (await ben.ask("ready", ready=False))["host"] == ada.player


async def test_a_host_who_goes_and_comes_back_has_the_room_again(ada, ben):
    code = await host_without_a_seat(ada, ben)
    key = await caster_key(ada)
    await ada.ask("leave")
    await ben.expect("room", host=ben.player)
    await ben.ask("hand_over", player=ben.player)
    assert (await ada.ask("join", room=code, role="spectator", key=key))["host"] == ada.player


async def test_so_does_one_who_was_cut_off_for_a_while(server, guest, clock, ada, cy):
    code = await gather_in_room(ada, cy)
    await ada.close()
    await until(lambda: not cy.seat(ada)["connected"])
    await cy.ask("ready")
    clock.advance(46_000)
    await cy.expect("room", host=cy.player)
    again = await guest(server, token=ada.token)
    assert (await again.ask("join", room=code))["host"] == ada.player


async def test_the_room_can_be_handed_over_and_back(server, guest, clock, ada, ben):
    await host_without_a_seat(ada, ben)
    absent = await guest(server)
    assert (await ada.refused("hand_over", player=absent.player))["reason"] == "no_such_person"
    assert (await ben.refused("hand_over", player=ben.player))["reason"] == "not_host"
    await ada.send("hand_over", player=ben.player)
    await ben.expect("room", host=ben.player)
    assert (await ben.ask("hand_over", player=ada.player))["host"] == ada.player
    assert (await ada.ask("configure", settings={"seats": 3}))["host"] == ada.player


async def test_the_host_can_list_and_remove_a_spectator_mid_race(ada, ben, cy):
    code = await start_race(ada, seed=SEED)
    await ben.ask("join", room=code, role="spectator")
    await cy.ask("join", room=code, role="spectator", key=await caster_key(ada))
    assert (await ben.refused("spectators"))["reason"] == "not_host"
    await ada.send("spectators")
    listed = (await ada.expect("spectators"))["spectators"]
    assert sorted((each["name"], each["caster"]) for each in listed) == [
        ("Ben", False),
        ("Cy", True),
    ]
    assert (await ada.ask("remove", player=ben.player))["phase"] == "racing"
    await ben.expect("left", reason="removed")
    assert (await ben.refused("join", room=code, role="spectator"))["reason"] == "removed"


async def test_new_links_shut_out_all_but_the_rooms_own_people(other_server, guest, ada, ben, cy):
    old = await start_race(ada, ben, seed=SEED, boards="delayed", public=True)
    await ada.play("d")
    key, stranger = await caster_key(ada), await guest(other_server)
    await stranger.ask("join", room=old, role="spectator")
    new = (await ada.ask("new_links"))["code"]
    assert new != old
    await stranger.expect("left", reason="links_changed")
    await ben.expect("room", code=new)
    assert (await stranger.refused("join", room=old, role="spectator"))["code"] == "no_such_room"
    assert (await cy.refused("join", room=new, role="spectator", key=key))["reason"] == "wrong_key"
    assert (await cy.ask("join", room=new.lower(), role="spectator"))["code"] == new
    assert [room["code"] for room in (await fetch(other_server, "/api/rooms")).json()["rooms"]] == [
        new
    ]
    reloaded = await guest(other_server, token=ben.token)
    assert (await reloaded.ask("join", room=old))["code"] == new
    await reloaded.play("d")


async def test_racers_see_a_live_view_open_and_a_new_key_ends_it(ada, ben, cy):
    code = await start_race(ada, cy, seed=SEED, boards="hidden")
    key = await caster_key(ada)
    await ben.ask("join", room=code, role="spectator", key=key)
    await cy.expect("room", casters=1)
    renewed = await caster_key(ada, renew=True)
    await ben.expect("left", reason="key_changed")
    await cy.expect("room", casters=0)
    assert (await ben.refused("join", room=code, role="spectator", key=key))[
        "reason"
    ] == "wrong_key"
    await ben.ask("join", room=code, role="spectator", key=renewed)
    await ben.expect("board")


async def test_a_hidden_code_is_hidden_for_every_viewer(ada, ben, cy):
    code = await host_without_a_seat(ada, cy, seats=1, boards="delayed")
    await begin(cy)
    await cy.play("d")
    assert (await cy.refused("hide_code"))["reason"] == "not_host"
    assert (await ada.ask("hide_code"))["code_hidden"]
    assert (await ben.ask("join", room=code, role="spectator"))["code_hidden"]


async def test_a_delayed_races_record_is_as_late_as_its_spectators(server, clock, ada):
    await start_race(ada, seed=SEED, boards="delayed", public=True)
    await ada.play(*winning_game()[1])
    room = await ada.expect("room", phase="over")
    path = f"/api/races/{room['race']}"
    for suffix in ("", "/analysis", "?seed=guess"):
        answer = await fetch(server, path + suffix)
        assert (answer.status, answer.json()["revealed_at"] >= room["ends_at"] + 30_000) == (
            404,
            True,
        )
    assert (await fetch(server, "/api/tv")).json()["replays"] == []
    assert (await fetch(server, f"{path}?seed={room['seed']}")).status == 200
    await ada.skip_past(clock, answer.json()["revealed_at"])
    assert (await fetch(server, path)).status == 200
    assert (await fetch(server, "/api/tv")).json()["replays"] == [room["race"]]


async def test_ones_role_is_the_present_one_in_a_delayed_room(ada, ben):
    code = await start_race(ada, ben, seed=SEED, boards="delayed")
    assert (await ben.ask("stop", race=ben.room["race"]))["role"] == "racer"
    room = await ben.ask("join", room=code, role="spectator")
    assert (room["role"], ben.seat()["status"]) == ("spectator", "racing")


async def test_a_racer_who_watches_by_the_old_link_stays_in_the_room(ada, ben):
    old = await gather_in_room(ada, ben)
    new = (await ada.ask("new_links"))["code"]
    room = await ben.ask("join", room=old, role="spectator")
    assert (room["code"], room["role"], len(room["seats"])) == (new, "spectator", 1)


async def test_a_racer_cannot_use_up_the_changes_that_the_host_needs(ada, ben, cy, guest, server):
    code = await start_race(ada, ben, seed=SEED)
    await cy.ask("join", room=code, role="spectator", key=await caster_key(ada))
    for _ in range(MOST_CHANGES // 70 + 1):
        tab = await guest(server, token=ben.token)  # Each connection has its own pace.
        await tab.ask("join", room=code)
        for _ in range(35):
            await tab.send("rematch")
            await tab.send("ready", ready=False)
        await tab.send("ping", sent="done")
        await until(lambda tab=tab: tab.all("pong"))
    assert tab.all("error", reason="too_many_changes")
    await caster_key(ada, renew=True)
    await cy.expect("left", reason="key_changed")


async def test_a_host_whose_server_was_cut_off_from_the_store_has_the_room_again(
    serve, proxy, guest, clock, cy
):
    ada = await guest(await serve(redis_url=proxy.url))
    await host_without_a_seat(ada, cy)
    await cy.expect("room", spectators=1)
    proxy.holding = "rr1:"
    await proxy.held.wait()
    clock.advance(16_000)
    await cy.expect("room", spectators=0)
    await cy.ask("ready", ready=False)
    clock.advance(46_000)
    await cy.expect("room", host=cy.player)
    proxy.release()
    await cy.expect("room", host=ada.player)
