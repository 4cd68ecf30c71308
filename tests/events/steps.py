"""An organiser and their entrants, on bare sockets."""

import asyncio

from rainbow_engine import Game
from tests.support.servers import fetch
from tests.support.vectors import winning_game

SEED, WIN = winning_game()


def line_to(score):
    """The shortest start of the winning line that reaches this score. For 1, a draw alone."""
    game = Game.deal("rainbow", SEED)
    scores = [(game := game.play(move)).score for move in WIN]
    return ["d"] if score == 1 else WIN[: scores.index(score) + 1]


async def run_to(racer, score):
    """Reach a score and stop. With None, stop without a move."""
    await racer.play(*(line_to(score) if score else ()))
    if score != 52:
        await racer.ask("stop", race=racer.room["race"])


async def dealt(racer):
    """Wait for cards that this racer has not had before, and return the heat."""
    had = getattr(racer, "races", ())
    board = await racer.expect("board", player=racer.player, where=lambda b: b["race"] not in had)
    racer.races = (*had, board["race"])
    return racer.room


def latest(guest):
    return guest.all("event")[-1]


class Crowd:
    def __init__(self, organiser, connect):
        self.organiser, self.connect, self.entrants = organiser, connect, []

    async def create(self, settings):
        await self.organiser.send("create_event", settings=settings)
        created = await self.organiser.expect("event")
        self.code, self.keys = created["code"], created["keys"]

    async def join(self, name=None, role="spectator", key=None, **hello):
        guest = await self.connect(name, **hello)
        await guest.send("join_event", event=self.code, role=role, key=key)
        await guest.expect("event")
        return guest

    async def enter(self, name=None, **hello):
        self.entrants.append(await self.join(name, "racer", **hello))
        return self.entrants[-1]

    async def organise(self, kind, **fields):
        """Returns the event as it is once the request has been answered."""
        await self.organiser.ask(kind, **fields)
        return latest(self.organiser)

    async def start(self, racers=None):
        await self.organise("start_event")
        return await asyncio.gather(*map(dealt, racers or self.entrants))

    async def round_over(self):
        number = latest(self.organiser)["round"]
        return await self.organiser.expect(
            "event", round=number, where=lambda event: event["phase"] != "round"
        )

    async def race(self, *scores, racers=None):
        """A whole round, in which they reach these scores one after another."""
        await self.start(racers)
        for racer, score in zip(racers or self.entrants, scores, strict=True):
            await run_to(racer, score)
        return await self.round_over()

    async def standings(self, server, *columns):
        rows = (await fetch(server, f"/api/events/{self.code}")).json()["standings"]
        return [tuple(row[column] for column in columns) for row in rows] if columns else rows
