"""Which names pass, and what is shown in place of one that does not."""

import json
from random import Random

import pytest

from rainbow_race.players.names import shuffled_names
from rainbow_race.rooms.name_filter import NameFilter
from rainbow_race.store import keys
from tests.events.steps import Crowd, latest
from tests.moderation.steps import act, look
from tests.social.steps import stop
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import start_race

ORDINARY = """Scunthorpe, Dickens, Cassandra, Hancock, Sussex, Nigeria, Niger, Matsushita, Fagan,
Penistone, Clitheroe, Cockburn, Montenegro, Arsenal, Assam, Titus, Anaïs, Bonner, Cummings, Akshit,
Wang, Sharma, Peter, Nazir, Patcharaporn, Ana L., Year 7 IT, Player 455, xX_Sam_Xx, Sam***, Inferno,
The Therapist, Hardcore Hana, Pen Island, Саша, 田中, محمد"""
OFFENSIVE = """fuck, FUCKFACE, xXfuckXx, f u c k, f.....u.c-k, fu ck, fuuuck, f*ck, fück, sh1thead,
s h 1 t, a$$hole, a55, BigDick69, d1ckh3ad, n1gg3r, nlgger, ihateniggers, Hitler, \u0455h\u0456t,
\U0001d41f\U0001d42e\U0001d41c\U0001d424, \ua730\u1d1c\u1d04\u1d0b, fu\u200bck,
\U0001f175\U0001f184\U0001f172\U0001f17a, Scunthorpe cunt, therapist rapist, puta, Hurensohn,
enculé, caralho, おっぱい, شرموطة, Sam 🖕"""


def listed(text):
    return [name.strip() for name in text.split(",")]


def test_ordinary_and_made_up_names_pass():
    allows, names = NameFilter().allows, listed(ORDINARY) + shuffled_names(Random(1))
    assert [name for name in names if not allows(name)] == []


def test_disguises_are_seen_through():
    assert list(filter(NameFilter().allows, listed(OFFENSIVE))) == []


def test_own_words_are_seen_through_too_and_an_exception_covers_only_itself():
    allows = NameFilter(["mr grumble", "zog", "1488", "💩", "hardcore"], ["dick smith"]).allows
    refused = ["MrGrumb1e", "xmrgrumblex", "Z 0 G", "Sam1488", "a💩", "Hardcore", "Dick"]
    assert list(filter(allows, [*refused, "Dick Smith shit", "D1ck Smith"])) == []
    assert all(map(allows, ["Herzog", "Sam 214885", "Dick Smith", "dick  SMITH 2"]))


async def test_a_rename_is_refused_and_a_hello_passes_the_name_over(arrive):
    ada = await arrive("Ada")
    assert (await ada.refused("rename", name="sh1t"))["reason"] == "name_barred"
    assert (await arrive("sh1t", token=ada.token)).name == "Ada"
    assert (await arrive("sh1t")).name in shuffled_names(Random(1))


async def test_a_name_stored_before_the_filter_is_shown_nowhere(arrive, server, store):
    rude, ben = await arrive("Ada"), await arrive("Ben")
    await store.redis.hset(keys.player(rude.player), "name", "Fuckface")
    rude = await arrive(token=rude.token)
    await start_race(rude, ben, public=True)
    await stop(rude)
    await stop(ben)
    race = (await rude.expect("room", phase="over"))["race"]
    paths = ["/api/rooms", f"/api/races/{race}", f"/api/players/{rude.player}"]
    served = [(await fetch(server, path)).body.decode() for path in paths]
    for text in [*served, json.dumps(ben.received)]:
        assert rude.name in text
        assert "Fuckface" not in text
    assert (await fetch(server, paths[2])).json()["races"] == 1


async def test_a_record_hides_the_name_of_a_player_who_has_expired(arrive, server, store, operator):
    zog, ben = await arrive("Zog"), await arrive("Ben")
    await start_race(zog, ben)
    await stop(zog)
    await stop(ben)
    path = "/api/races/" + (await zog.expect("room", phase="over"))["race"]
    await store.redis.delete(keys.player(zog.player))
    assert b"Zog" in (await fetch(server, path)).body
    await act(operator, "words", words="zog", to="blocked")

    async def hidden():
        return (await fetch(server, path)).json()["racers"][0]["name"] == "Anonymous"

    await until(hidden)


async def test_a_new_word_hides_names_at_once_and_removing_it_gives_them_back(arrive, operator):
    zog, ben = await arrive("Z0g"), await arrive("Ben")
    code = (await zog.ask("create"))["code"]
    await ben.ask("join", room=code)
    await act(operator, "words", words="zog", to="blocked")
    stand_in = (await zog.expect("welcome"))["name"]
    assert stand_in.startswith("Racer ")
    await until(lambda: ben.seat(zog)["name"] == stand_in)
    await act(operator, "words", words="ZOG", to=None)
    await until(lambda: ben.seat(zog)["name"] == "Z0g")


async def test_typed_lists_are_tidied_and_a_bad_row_changes_nothing(operator):
    await act(operator, "words", words='\ufeff  Zog \r\n\r\nMR   Grumble,"blorp",\n', to="blocked")
    await act(operator, "words", words="Blorp\n \n", to="allowed")
    error = await operator.refused("operator_words", words="fine\nx", to="blocked")
    assert (error["reason"], "'x'" in error["message"]) == ("bad_word", True)
    view = await look(operator)
    assert (view["blocked"], view["allowed"]) == (["mr grumble", "zog"], ["blorp"])


async def test_a_server_that_starts_later_has_the_words(operator, serve, guest):
    await act(operator, "words", words="Dick", to="allowed")
    assert (await guest(await serve(deal_pool=1), "Dick")).name == "Dick"


@pytest.fixture
async def crowd(arrive):
    crowd = Crowd(await arrive("Teacher"), arrive)
    await crowd.create({"name": "Zog Cup", "public": True})
    return crowd


async def test_an_events_name_and_its_entrants_pass_the_filter(crowd, operator, server):
    ada, teacher = await crowd.enter("Ada"), crowd.organiser
    for kind, fields in [
        ("create_event", {"settings": {"name": "Sh1t Cup"}}),
        ("configure_event", {"settings": {"name": "Sh1t Cup"}}),
        ("rename_entrant", {"player": ada.player, "name": "Sh1t"}),
    ]:
        assert (await teacher.refused(kind, **fields))["reason"] == "name_barred"
    await crowd.organise("rename_entrant", player=ada.player, name="Zog")
    await until(lambda: latest(ada)["you"]["name"] == "Zog")
    await act(operator, "words", words="zog", to="blocked")
    await until(lambda: "Zog" not in json.dumps(latest(ada)))
    for path in ("/api/events", f"/api/events/{crowd.code}"):
        body = (await fetch(server, path)).body
        assert (b"Solitaire Cup" in body, b"Zog" in body) == (True, False)
