"""An event's entrants and standings, worked out from what is stored."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from random import Random

import msgspec

from ...players.names import shuffled_names
from ...rooms.names import ANONYMOUS, told_apart
from . import scoring
from .event import Details, Event, Round, Score
from .protocol import EventRow

NOTHING_KEPT = Details()


class Table:
    def __init__(
        self,
        event: Event,
        numbers: Mapping[str, int],
        details: Mapping[str, Details],
        own_names: Mapping[str, str],
        plans: Sequence[Round],
        results: Sequence[Mapping[int, Sequence[Score]]],
    ) -> None:
        """`numbers` is in order of entry, and `results` are those of the rounds that are over."""
        self._event, self._details, self._plans = event, details, plans
        self.own_names = own_names
        """A player who has been deleted, or has expired, has none."""
        self.fields = [
            scoring.place_field(plan, scores, numbers)
            for plan, scores in zip(plans, results, strict=False)
        ]
        self.entrants = {
            player: number
            for player, number in numbers.items()
            if player in own_names or any(player in field for field in self.fields)
        }
        self._standings = self._after(len(self.fields), plans)

    def details(self, player: str) -> Details:
        return self._details.get(player, NOTHING_KEPT)

    def is_away(self, player: str) -> bool:
        return self.details(player).away or player not in self.own_names

    def is_exception(self, player: str) -> bool:
        """Whether a racer has gone, been removed or been renamed."""
        renamed = self.details(player).alias is not None
        return renamed or player not in self.entrants or self.is_away(player)

    def alias(self, player: str) -> str | None:
        """The name that stands in for the player's own, if any."""
        if self.details(player).alias or not self._event.settings.made_up_names:
            return self.details(player).alias or None
        turn, index = divmod(self.entrants[player] - 1, len(self._made_up))
        return f"{self._made_up[index]} {turn + 1}" if turn else self._made_up[index]

    @property
    def still_in(self) -> set[str]:
        return self._standings.still_in

    @cached_property
    def next_racers(self) -> list[str]:
        """Who would have a heat in the next round, best first."""
        return [p for p in self._standings.places if p in self.still_in and not self.is_away(p)]

    @cached_property
    def rows(self) -> dict[str, EventRow]:
        """By player, best first."""
        shown = told_apart((self._name(player), False) for player in self.entrants)
        names = dict(zip(self.entrants, shown, strict=True))
        earlier = max(len(self.fields) - 1, 0)
        before = self._after(earlier, self._plans[: earlier + 1]).places
        return {
            player: EventRow(
                place,
                player if player in self.own_names else f"anonymous{self.entrants[player]}",
                names[player],
                self._standings.points[player],
                [field.get(player) for field in self.fields],
                before[player] if any(player in field for field in self.fields[:-1]) else None,
                out=player not in self.still_in,
                away=self.is_away(player),
                bot=self.details(player).bot,
            )
            for player, place in self._standings.places.items()
        }

    @cached_property
    def revision(self) -> str:
        return sha256(msgspec.json.encode([self.rows, self.own_names])).hexdigest()[:12]

    @cached_property
    def _made_up(self) -> list[str]:
        return shuffled_names(Random(self._event.code))

    def _name(self, player: str) -> str:
        own = self.own_names.get(player)
        return self.alias(player) or own if own else ANONYMOUS

    def _after(self, rounds: int, plans: Sequence[Round]) -> scoring.Standings:
        if self._event.is_knockout:
            return scoring.knockout(plans, self.fields[:rounds], self.entrants)
        return scoring.league(self.fields[:rounds], self.entrants)
