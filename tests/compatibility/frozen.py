"""The fixtures of each frozen release, read as if they had been written just now."""

import asyncio
import json
import re
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent for path in FIXTURES.glob("*/names.json"))
DAY = 24 * 3_600_000
DAILY_TRY = 600_000

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def now():
    return time.time_ns() // 1_000_000


async def clear_of_midnight():
    """The daily deal changes at midnight UTC, so a test that is about to cross it waits."""
    while DAY - now() % DAY < 30_000:
        await asyncio.sleep(1)


def read(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def read_shifted(release, name, *, ms_ago=0, days_ago=0):
    """A fixture with every time in it moved, so that it was captured `ms_ago`.

    Times move by the millisecond. Day numbers, dates, and the times at which a day ends or its deal
    is revealed move by whole days, so that the day of the capture was `days_ago`.
    """
    text = (release / f"{name}.json").read_text(encoding="utf-8")
    captured = json.loads(text)["captured_at"]
    ms, days = now() - ms_ago - captured, now() // DAY - days_ago - captured // DAY

    def moved_time(found):
        moment = int(found[0])
        return str(moment + (days * DAY if moment % DAY in (0, DAILY_TRY) else ms))

    def moved_date(found):
        return str(date.fromisoformat(found[0]) + timedelta(days))

    text = re.sub(r"(?<![\w.])\d{13}\b", moved_time, text)
    text = re.sub(r"\b\d{4}-\d\d-\d\d\b", moved_date, text)
    text = re.sub(r'(?<=rr1:daily:)\d+|(?<="day\\":)\d+', lambda day: str(int(day[0]) + days), text)
    return json.loads(text)
