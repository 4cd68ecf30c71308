"""A host can free a seat without putting anyone out."""

from tests.support.wire import begin, gather_in_room


async def test_whoever_is_unseated_is_told_watches_and_may_sit_again(ada, ben):
    code = await gather_in_room(ada, ben)
    assert len((await ada.ask("unseat", player=ben.player))["seats"]) == 1
    await ben.expect("unseated")
    await ben.expect("room", role="spectator")
    assert (await ada.refused("unseat", player=ben.player))["reason"] == "no_such_seat"
    assert (await ben.ask("join", room=code))["role"] == "racer"
    await ben.ask("join", room=code, role="spectator")
    assert len(ben.all("unseated")) == 1


async def test_only_the_host_unseats_and_never_in_a_race(ada, ben):
    await gather_in_room(ada, ben, seed="unseat")
    assert (await ben.refused("unseat", player=ada.player))["reason"] == "not_host"
    await begin(ada, ben)
    assert (await ada.refused("unseat", player=ben.player))["reason"] == "race_on"
