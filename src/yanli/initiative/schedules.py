"""A schedule is a cron expression, "every" and a length, or one ISO 8601 time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from cronsim import CronSim, CronSimError

from yanli.errors import YanliError
from yanli.language import times
from yanli.wording import tell

DAILY = "0 9 * * *"
_EVERY = re.compile(r"(?:every )?(\d{1,6}) ?([smhd])")
_CRON = re.compile(r"[\d*,/-]+(?: [\w*,/#-]+){3,5}")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def parse(text: str, now: datetime) -> str:
    """The stored form of what someone typed, in figures or in words."""
    text = " ".join(text.split())
    if every := _EVERY.fullmatch(text.lower()):
        schedule = f"every {int(every[1])}{every[2]}"
        if (interval(schedule) or 0) < 60:
            raise _bad(text, tell("interval_too_short"))
        return schedule
    if _CRON.fullmatch(text):
        try:
            if len(text.split()) != 5:
                raise CronSimError(tell("cron_fields"))
            next(CronSim(text, now))
        except (CronSimError, StopIteration) as error:
            raise _bad(text, str(error).lower() or tell("cron_never")) from None
        return text
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return _one_time(text, now)
    if found := times.repetition(text):
        return found
    if once := times.moment(text, now):
        return once.at.isoformat(timespec="seconds")
    raise _bad(text, tell("no_time_named"))


def _one_time(text: str, now: datetime) -> str:
    try:
        at = datetime.fromisoformat(text if len(text) > 10 else f"{text}T{times.MORNING}")
    except ValueError as error:
        raise _bad(text, str(error)) from None
    at = at.replace(tzinfo=at.tzinfo or now.tzinfo)
    if not now < at < now + timedelta(36_500):
        raise _bad(text, tell("time_passed") if at <= now else tell("time_too_far"))
    return at.isoformat(timespec="seconds")


def _bad(text: str, cause: str) -> YanliError:
    return YanliError("bad_schedule", tell("bad_schedule", text=repr(text[:80]), cause=cause))


def interval(schedule: str) -> int | None:
    """In seconds."""
    every = _EVERY.fullmatch(schedule)
    return int(every[1]) * _UNITS[every[2]] if every else None


def once(schedule: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(schedule)
    return None


def slots(schedule: str, after: datetime, now: datetime) -> Iterator[datetime]:
    """Every slot later than `after`, on the clock of `now`'s zone. A skipped or repeated hour has one slot."""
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
