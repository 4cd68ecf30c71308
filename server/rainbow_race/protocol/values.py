"""Values that requests, messages and the rules all speak of."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Role: TypeAlias = Literal["racer", "spectator"]
Phase: TypeAlias = Literal["lobby", "countdown", "racing", "over"]
Status: TypeAlias = Literal["racing", "finished", "stopped"]
Outcome: TypeAlias = Literal["finished", "cards", "draw", "none", "called_off"]
Ending: TypeAlias = Literal["clock", "all_done", "after_finish", "idle", "first_move"]
RatingNote: TypeAlias = Literal["too_fast", "new_opponent", "same_opponent"]
Milestone: TypeAlias = Literal["emptied_reserve", "last_pass", "restarted"]
BotLevel: TypeAlias = Literal["casual", "steady", "expert"]
Reaction: TypeAlias = Literal["hello", "good_luck", "wow", "oops", "well_played", "thanks"]
Variant: TypeAlias = Literal["rainbow", "rainbow-fan", "canfield"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "tricky", "random"]
Boards: TypeAlias = Literal["live", "delayed", "hidden"]
Seconds: TypeAlias = Annotated[int, Meta(ge=10, le=3600)]


class Download(Struct, frozen=True):
    """A file that a route gives, to be saved."""

    name: str
    kind: str
    body: bytes


class Settings(Struct, frozen=True):
    variant: Variant = "rainbow"
    seats: Annotated[int, Meta(ge=1, le=8)] = 2
    seconds: Seconds = 600
    undo: bool = True
    difficulty: Difficulty = "easy"
    boards: Boards = "live"
    public: bool = False
    series: Literal[1, 2, 3, 5] = 1
    """Wins needed to take the series; 1 for single races."""
