"""What the transcript's people do. Each scene has a server and an empty store to itself."""

from rainbow_engine import Game
from rainbow_engine.stuck import is_stuck
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
DEAL = {"seed": SEED, "line": WIN}
BOT_PLAY = ("score", "best", "reserve", "moves", "order")
PAGES = "/ /r/ABCDEF /watch/ABCDEF /overlay/ABCDEF /review/abc /ghost/abc/0 /player/abc /me /daily"
PAGES += " /leaderboard /tv /assets/page.css /healthz /readyz /metrics /nowhere"


async def host_requests_are_refused(r, who, other):
    await r.refused(who, "configure", settings={"seconds": 60})
    await r.refused(who, "add_bot", level="casual")
    await r.refused(who, "remove", player=other)


async def lobby(r):
    await r.refused("ada", "create")
    await r.hello("ada", "ben", "cy")
    await r.refused("ada", "hello")
    await r.refused("ada", "shuffle")
    await r.refused("ada", "ready", ready=True)
    await r.refused("ada", "join", room="BCDFGH", role="racer")
    await r.refused("ada", "create", settings={"seats": 9})
    await r.ask("ada", "ping", "pong", sent=5)
    code = (await r.ask("ada", "create", settings={"public": True}))["code"]
    await r.ask("ben", "join", room=f"http://cards.test/r/{code}", role="racer")
    await r.refused("cy", "join", room=code, role="racer")
    await r.refused("cy", "join", room=code, role="spectator", key="wrong")
    await r.ask("cy", "join", room=code, role="spectator")
    await r.ask("ben", "rename", "welcome", name="Bén 🦊")
    await r.hear("ada", "room")
    await r.refused("ben", "rename", name="n" * 33)
    await host_requests_are_refused(r, "ben", r.id_of("ada"))
    await r.refused("ben", "start")
    await r.refused("ben", "caster")
    await r.refused("cy", "ready", ready=True)
    await r.refused("ada", "add_bot", level="casual")
    await r.refused("ada", "configure", settings={"seats": 1})
    await r.refused("ada", "remove", player=r.id_of("ada"))
    for ready in (True, True, False, True):
        await r.ask("ben", "ready", ready=ready)
    changes = {"variant": "canfield", "seats": 4, "seconds": 90, "undo": False, "series": 3}
    await r.ask("ada", "configure", settings=changes | {"difficulty": "random", "boards": "hidden"})
    await r.ask("ada", "add_bot", level="steady")
    bot = (await r.ask("ada", "add_bot", level="expert"))["seats"][-1]["player"]
    await r.fetch("/api/rooms", "/api/tv")
    await r.ask("ada", "remove", player=bot)
    await r.ask("ben", "react", "reaction", reaction="good_luck")
    await r.hear("cy", "reaction")
    await r.refused("ben", "react", reaction="wow")
    await r.refused("ada", "react", reaction="boo")
    await r.refused("cy", "react", reaction="wow")
    await r.ask("ada", "remove", player=r.id_of("ben"))
    await r.hear("ben", "left")
    await r.refused("ben", "join", room=code, role="spectator")
    await r.ask("cy", "join", room=code, role="racer")
    await r.ask("ada", "leave", "left")
    await r.hear("cy", "room")
    await r.ask("cy's phone", "hello", "welcome", token=r.players["cy"]["token"])
    await r.ask("cy's phone", "join", room=code, role="racer")
    await r.do(who="cy", closed_with=4001)
    await r.ask("program", "hello", "welcome", name="Program", bot=True)
    await r.ask("program", "join", room=code, role="racer")


async def series(r):
    await r.hello("ada", "ben", "cy", "host")
    settings = {"series": 2, "boards": "hidden", "public": True}
    code = (await r.ask("host", "create", settings=settings, role="spectator"))["code"]
    await r.refused("host", "start")
    key = (await r.ask("host", "caster", "caster"))["key"]
    await r.ask("host", "join", room=code, role="spectator", key=key)
    for who in ("ada", "ben"):
        await r.ask(who, "join", room=code, role="racer")
    await r.say("host", "start")
    race = await r.dealt("ada", "ben")
    await host_requests_are_refused(r, "host", r.id_of("ada"))
    await r.refused("ada", "hint", race=race)
    await r.refused("ada", "ready", ready=True)
    await r.refused("ada", "join", room=code, role="spectator")
    await r.refused("cy", "join", room=code, role="racer")
    await r.refused("host", "move", race=race, n=1, move="d")
    for n, move in ((1, "t1>t1"), (1, "undo"), (1, "jump"), (2, "d")):
        await r.refused("ada", "move", race=race, n=n, move=move)
        await r.hear("ada", "board")
    await r.refused("ada", "move", race="other", n=1, move="d")
    for n, move in ((1, "d"), (1, "d"), (2, "undo"), (3, "d"), (4, "restart")):
        await r.ask("ben", "move", "ack", race=race, n=n, move=move)
    await r.play("ada", WIN[:40])
    await r.hear("host", "board", player=r.id_of("ada"), n=40)
    await r.say("cy", "join", room=code, role="spectator")
    await r.hear("cy", "room", phase="racing")
    await r.hear("cy", "history")
    await r.say("ada", "join", room=code, role="racer")
    await r.hear("ada", "room", phase="racing")
    await r.hear("ada", "board")
    await r.fetch(f"/api/races/{race}", "/api/rooms", "/api/tv")
    await r.play("ada", WIN[40:], after=40)
    await r.hear("ben", "progress", score=52)
    await r.end("ben")
    await r.results(race, "ada", "ben")
    await r.hear("cy", "room", phase="over")
    await r.hear("cy", "board", player=r.id_of("ada"))
    await r.ask("ada", "move", "ack", race=race, n=len(WIN), move=WIN[-1])
    await r.refused("ben", "move", race=race, n=5, move="d")
    await r.ask("ada", "rematch")
    await r.say("ben", "rematch")
    race = await r.dealt("ada", "ben")
    await r.play("ada", WIN[:40])
    await r.ask("ada", "stop", race=race)
    await r.end("ben")
    await r.results(race, "ada", "ben")
    await r.ask("ben", "forget", "forgotten")
    await r.do(who="ben", closed_with=1012)
    await r.fetch(f"/api/players/{r.id_of('ben')}")


def line_to_stuck():
    for number in range(100):
        game, moves = Game.deal("rainbow", f"stuck-{number}"), []
        while greedy := [m for m in game.legal_moves() if m[0] != "t" or m[-1] == "f"]:
            moves.append(greedy[-1])
            game = game.play(greedy[-1])
        if is_stuck(game):
            return f"stuck-{number}", moves
    raise AssertionError("No such deal.")


async def practice(r):
    seed, moves = line_to_stuck()
    await r.hello("ada")
    await r.ask("ada", "create", settings={"seats": 1, "seed": seed})
    await r.refused("ada", "hint", race="none")
    await r.say("ada", "ready", ready=True)
    race = await r.dealt("ada")
    await r.ask("ada", "hint", "hint", race=race)
    await r.play("ada", moves)
    await r.hear("ada", "stuck", n=len(moves))
    await r.end("ada")
    await r.results(race, "ada")


async def bots(r):
    await r.hello("ada")
    await r.ask("ada", "create")
    await r.ask("ada", "add_bot", level="casual")
    await r.say("ada", "start")
    race = await r.dealt("ada")
    await r.play("ada", WIN)
    await r.say("ada", "rematch")
    await r.hear("ada", "room", phase="over", varies=BOT_PLAY)
    await r.results(race, "ada", varies=BOT_PLAY)


async def pair(r):
    await r.ask("ada", "seek", "seeking")
    # Whoever has waited longer sits first, so the two must not begin in the same millisecond.
    await r.fetch("/api/rooms", "/api/leaderboard")
    await r.ask("ben", "seek", "seeking")
    return await r.dealt("ada", "ben")


async def quick_match(r):
    await r.hello("ada", "ben", "cy")
    # One more rated race puts her on the leaderboard.
    await r.do(stores=["HSET", f"rr1:player:{r.id_of('ada')}", "profile", '{"rated_races":9}'])
    await r.ask("cy", "seek", "seeking")
    await r.ask("cy's phone", "hello", "welcome", token=r.players["cy"]["token"])
    await r.ask("cy's phone", "seek", "seeking")
    await r.hear("cy", "left")
    await r.ask("cy's phone", "leave", "left")
    race = await pair(r)
    await host_requests_are_refused(r, "ada", r.id_of("ben"))
    for kind in ("start", "caster"):
        await r.refused("ada", kind)
    await r.refused("ada", "hint", race=race)
    await r.ask("ada", "seek")
    await r.ask("cy", "join", room=r.room("ada")["code"], role="spectator")
    await r.fetch("/api/rooms", "/api/tv")
    await r.ask("ben", "react", "reaction", reaction="hello")
    await r.play("ben", WIN[:30])
    await r.play("ada", WIN)
    await r.end("ben")
    await r.results(race, "ada", "ben")
    await r.ask("ben", "rename", "welcome", name="Benedict")
    await r.ask("ben", "rematch")
    await r.ask("ada", "configure", settings={"seconds": 300})


async def called_off(r):
    await r.hello("ada", "ben")
    race = await pair(r)
    await r.hear("ada", "room", phase="over")
    await r.results(race, "ada", "ben")
    await r.refused("ada", "seek")


async def daily(r):
    await r.hello("ada", "ben", "cy")
    await r.ask("ada", "daily")
    await host_requests_are_refused(r, "ada", r.id_of("ben"))
    await r.ask("ada", "caster", "caster")
    await r.refused("ben", "join", room=r.room("ada")["code"], role="racer")
    await r.say("ada", "ready", ready=True)
    race = await r.dealt("ada")
    await r.refused("ada", "hint", race=race)
    await r.ask("cy", "join", room=r.room("ada")["code"], role="spectator")
    await r.play("ada", WIN[:40])
    await r.end("ada")
    await r.results(race, "ada")
    await r.refused("ben", "challenge", race=race, racer=0)
    await r.ask("ben", "daily")
    await r.say("ben", "start")
    race = await r.dealt("ben")
    await r.do(who="ben", plays=" ".join(WIN), race=race, after=0)
    await r.hear("ben", "room", phase="over")
    await r.results(race, "ben")
    await r.say("ada", "rematch")
    race = await r.dealt("ada")
    await r.play("ada", WIN[:80])
    await r.end("ada")
    await r.results(race, "ada")


async def ghost(r):
    await r.hello("ada", "ben")
    await r.ask("ada", "create", settings={"seats": 1})
    await r.say("ada", "start")
    first = await r.dealt("ada")
    await r.do(who="ada", plays=" ".join(WIN), race=first, after=0)
    await r.hear("ada", "room", phase="over")
    await r.results(first, "ada")
    await r.refused("ben", "challenge", race="unknown", racer=0)
    await r.refused("ben", "challenge", race=first, racer=1)
    seats = (await r.ask("ben", "challenge", race=first, racer=0))["seats"]
    await host_requests_are_refused(r, "ben", seats[1]["player"])
    await r.ask("ben", "caster", "caster")
    await r.say("ben", "ready", ready=True)
    race = await r.dealt("ben")
    await r.hear("ben", "room", outcome="finished")
    await r.refused("ben", "hint", race=race)
    await r.play("ben", WIN[:30])
    await r.end("ben")
    await r.results(race, "ben", "ada")
    await r.fetch(f"/api/races/{first}/analysis", varies=["solution"])
    await r.say("ben", "rematch")
    await r.dealt("ben")


async def password(r):
    await r.hello("ada")
    for kind in ("create", "seek", "daily"):
        await r.refused("ada", kind)
    await r.refused("ada", "challenge", race="unknown", racer=0, password="wrong")
    await r.ask("ada", "create", password="sesame")
    await r.ask("ada", "daily", password="sesame")
    await r.ask("ada", "seek", "seeking", password="sesame")


async def routes(r):
    api = ["rooms", "tv", "leaderboard", "daily", "players/abc", "races/abc", "races/abc/analysis"]
    await r.fetch(*PAGES.split(), *(f"/api/{path}" for path in api))
    await r.fetch("/", "/healthz", "/api/rooms", method="HEAD")


# Nothing in a scene may depend on how fast it is played, so these waits outlast any scene.
PATIENT = {"reaction": 600_000, "delay": 600_000, "first_move": 300_000}
# Each pulse sets the server's clock, perhaps back, which could swap two seekers' seats.
STEADY = PATIENT | {"pulse": 60_000}
SCENES = {
    **dict.fromkeys((lobby, series, practice, bots, daily, ghost, routes), PATIENT),
    quick_match: STEADY,
    called_off: STEADY | {"first_move": 300},
    password: PATIENT | {"create_password": "sesame"},
}
