"""Whether an answer still holds all that a frozen one held. It may have more fields."""

import re

IDS = {"player", "host", "winner", "series_winner", "ghost_of", "token", "key"}
IDS |= {"race", "last_race", "replays", "room", "code"}
TIMES = {"now", "since", "at", "date", "starts_at", "started_at", "revealed_at"}
TIMES |= {"ends_at", "clock_ends_at", "ended_ms", "time_ms", "wait_ms"}
TIMED_PAIRS = {"moves", "scores"}


def without_the_wait(message):
    """A refusal's sentence says how long is left to wait, which depends on when it is asked."""
    if "wait_ms" in message and isinstance(message.get("message"), str):
        return message | {"message": re.sub(r"\d+", "N", message["message"])}
    return message


def differences(old, new, *, varies=(), ids=None, path="", field=""):
    """A line for each thing that `new` has lost or changed.

    Fields named in `varies` need only keep their type. With `ids`, a dict from old ids to new ones
    that this adds to, ids may differ so long as they keep in step.
    """

    def within(one, other, step, name):
        return differences(one, other, varies=varies, ids=ids, path=f"{path}/{step}", field=name)

    if isinstance(old, dict) and isinstance(new, dict):
        old, new = without_the_wait(old), without_the_wait(new)
    if type(old) is not type(new):
        yield f"{path}: was {old!r}, is {new!r}"
    elif field in varies:
        return
    elif field == "scores" and isinstance(old, dict):
        for player, pairs in old.items():
            yield from within(pairs, new.get((ids or {}).get(player, player)), player, field)
    elif isinstance(old, dict):
        for name, value in old.items():
            # An error's `code` is a fixed word, where a room's is an id.
            known_as = "error code" if name == "code" and old.get("type") == "error" else name
            if name in new:
                yield from within(value, new[name], name, known_as)
            else:
                yield f"{path}/{name}: is missing"
    elif isinstance(old, list):
        if len(old) != len(new):
            yield f"{path}: had {len(old)} items, has {len(new)}"
        timed = ids is not None and field in TIMED_PAIRS and old and isinstance(old[0], int)
        for index, (one, other) in enumerate(zip(old, new, strict=False)):
            yield from within(one, other, index, "time_ms" if timed and not index else field)
    elif ids is not None and field in IDS and old:
        if ids.setdefault(old, new) != new or list(ids.values()).count(new) > 1:
            yield f"{path}: {new!r} does not stand for {old!r}"
    elif old != new:
        yield f"{path}: was {old!r}, is {new!r}"


def assert_holds(old, new, **options):
    assert not (found := list(differences(old, new, **options))), "\n".join(found)


def spans(room):
    """How long a race has, which stays the same though its times differ."""
    if room["starts_at"] is None:
        return {}
    nobody_done = all(seat["status"] in ("waiting", "racing") for seat in room["seats"])
    names = ["clock_ends_at", "ends_at"] if nobody_done else ["clock_ends_at"]
    return {f"{name} - starts_at": room[name] - room["starts_at"] for name in names}
