"""A schedule is a cron expression, "every" and a length, or one ISO 8601 time.

The first two may go on with "from" and "until", each with such a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from itertools import count, takewhile

from cronsim import CronSim

from yanli.errors import YanliError
from yanli.wording import tell

DAILY = "0 9 * * *"
EVERY = re.compile(r"(?:every )?(\d{1,6}) ?([smhd])")
_BOUNDED = re.compile(r"(?P<rule>.*?)(?: from (?P<start>\d{4}-\S+T\S+))?(?: until (?P<end>\d{4}-\S+T\S+))?")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def parts(schedule: str) -> tuple[str, datetime | None, datetime | None]:
    found = _BOUNDED.fullmatch(schedule)
    start, end = (once(found[name] or "") if found else None for name in ("start", "end"))
    start, end = (each if each and each.tzinfo else None for each in (start, end))
    return found["rule"] if found and (start or end) else schedule, start, end


def joined(rule: str, start: datetime | None, end: datetime | None) -> str:
    bounds = {"from": start, "until": end}
    return " ".join([rule, *(f"{word} {at.isoformat(timespec='seconds')}" for word, at in bounds.items() if at)])


def is_bounded(schedule: str) -> bool:
    return any(parts(schedule)[1:])


def is_plain(schedule: str) -> bool:
    """Whether other schedulers take it to mean the same. They differ on "0/15", and on a weekday with a day."""
    if re.fullmatch(r"every \d+[smhd]", schedule) or once(schedule):
        return True
    fields = schedule.split()
    plain = r"\*|\d+|(?:\*|\d+-\d+)/\d+|\d+-\d+"
    in_figures = all(re.fullmatch(plain, each) for field in fields for each in field.split(","))
    return len(fields) == 5 and in_figures and "*" in (fields[2], fields[4])


def refusal(text: str, cause: str) -> YanliError:
    return YanliError("bad_schedule", tell("bad_schedule", text=repr(text[:80]), cause=cause))


def interval(schedule: str) -> int | None:
    """In seconds."""
    every = EVERY.fullmatch(schedule)
    return int(every[1]) * _UNITS[every[2]] if every else None


def once(schedule: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(schedule)
    return None


def slots(schedule: str, after: datetime, now: datetime) -> Iterator[datetime]:
    """Every slot later than `after`, on the clock of `now`'s zone. A skipped or repeated hour has one slot."""
    rule, start, end = parts(schedule)
    coming = _slots(rule, after, now)
    if start and (seconds := interval(rule)):
        step, start = timedelta(seconds=seconds), start.astimezone(now.tzinfo)
        passed = max(0, (after - start) // step)
        coming = (start + n * step for n in count(passed) if (start + n * step).timestamp() > after.timestamp())
    elif start and start > after:
        coming = _slots(rule, start.astimezone(now.tzinfo) - timedelta(seconds=1), now)
    return takewhile(lambda slot: not end or slot <= end, coming)


def _slots(schedule: str, after: datetime, now: datetime) -> Iterator[datetime]:
    if at := once(schedule):
        yield from [at] if at.timestamp() > after.timestamp() else []
    elif seconds := interval(schedule):
        while True:
            after = after.astimezone(UTC) + timedelta(seconds=seconds)
            yield after.astimezone(now.tzinfo)
    else:
        # Where only an offset is known, a change of clock shows as a new offset.
        wall = after.replace(tzinfo=now.tzinfo) if isinstance(now.tzinfo, timezone) else after
        start = max(after, wall, key=datetime.timestamp)
        coming = CronSim(schedule, start.astimezone(now.tzinfo))
        yield from (slot for slot in coming if slot.timestamp() > start.timestamp())


def next_after(schedule: str, now: datetime) -> datetime | None:
    return next(slots(schedule, now, now), None)
