"""The keys in the store. Each carries the format version, and has an expiry or a bound.

A mode names its own keys, in its folder.
"""

PREFIX = "rr1:"

SERVERS = f"{PREFIX}servers"
"""Sorted set: each living process, by when its lease ends."""
ROOMS = f"{PREFIX}rooms"
"""Sorted set: every room's code, by when its keys expire."""
PUBLIC = f"{PREFIX}public"
"""Sorted set: public rooms that someone is in, by when that lease ends."""
RANKED = f"{PREFIX}ranked"
"""Sorted set: the rooms in PUBLIC, by how much they are worth listing."""
TIMERS = f"{PREFIX}timers"
"""Sorted set: rooms by when they next need a process to look at them."""
LEADERS = f"{PREFIX}leaders"
"""Sorted set: the 1,000 best established players, by rating."""
REPLAYS = f"{PREFIX}replays"
"""List: the latest public races that someone finished."""
BEST_RECORDS = f"{PREFIX}best-records"
"""Sorted set: records that are, or just were, best times, by when to look at their expiry."""
RETENTION = f"{PREFIX}retention"
"""Hash: how long records are `kept`, a mark of its latest `change`, and the one last `applied`."""
RETENTION_LEASE = f"{PREFIX}retention-lease"
"""The process that is applying that change to what is stored."""
RESTORING = f"{PREFIX}restoring"
"""There from the start of a restore until it is complete."""
WEBHOOK_RESULTS = f"{PREFIX}{{webhook}}:results"
"""Hash: each result that waits for the webhook, by its id."""
WEBHOOK_DUE = f"{PREFIX}{{webhook}}:due"
"""Sorted set: those ids, by when each is next to be sent."""
WEBHOOK_SENT = f"{PREFIX}{{webhook}}:sent:"
"""With one of those ids, there for a while after its result was taken."""
WEBHOOK_SECRET = f"{PREFIX}{{webhook}}:secret"
"""The signing key of servers that were given none. It never expires."""
NOTICES = f"{PREFIX}hints:"
"""With a process's id, the channel on which it hears of changes to its rooms."""

_ROOM_INDEXES = (SERVERS, ROOMS, PUBLIC, RANKED, TIMERS)


def index(name: str) -> str:
    """A sorted set of the codes of rooms or events. On a cluster, each group has its own copy."""
    return f"{PREFIX}index:{name}"


def is_index(key: str) -> bool:
    return key in _ROOM_INDEXES or key.startswith(index(""))


def head(code: str) -> str:
    """Hash: what the scripts guard with, who is connected, and a result that is owed."""
    return of_room(code)[0]


def log(code: str) -> str:
    """Stream: the room's entries."""
    return of_room(code)[1]


def of_room(code: str) -> tuple[str, str]:
    return f"{PREFIX}{{{code}}}:head", f"{PREFIX}{{{code}}}:log"


def link(code: str) -> str:
    """A code that a host has changed to. It holds the code that names the room's keys.

    For a code that is not a room's, it holds the path of its page.
    """
    return f"{PREFIX}link:{code}"


def record(race: str) -> str:
    return f"{PREFIX}race:{race}"


def player(player_id: str) -> str:
    return f"{PREFIX}player:{player_id}"


def analysis(race: str) -> str:
    return f"{PREFIX}analysis:{race}"


def asset(name: str) -> str:
    """One of the page's files, until a day after the last server that has it stops."""
    return f"{PREFIX}asset:{name}"


def deals(variant: str, difficulty: str) -> str:
    """List: the store's run that it was filled in, then proven deals, secret and unused."""
    return f"{PREFIX}deals:{variant}:{difficulty}"


def races_of(player_id: str) -> str:
    """Sorted set: the records that name a player, by when they expire."""
    return f"{PREFIX}races:{player_id}"


def reacted(code: str, player_id: str) -> str:
    return f"{PREFIX}{{{code}}}:reacted:{player_id}"
