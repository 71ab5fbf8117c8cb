"""A schedule is a cron expression, "every" and a length, or one ISO 8601 time.

The first two may go on with "from" and "until", each with such a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from itertools import count, takewhile

from cronsim import CronSim, CronSimError

from yanli.errors import YanliError
from yanli.reading.times import dates
from yanli.reading.times import moments as times
from yanli.text import fold
from yanli.wording import cue, tell

DAILY = "0 9 * * *"
_EVERY = re.compile(r"(?:every )?(\d{1,6}) ?([smhd])")
_CRON = re.compile(r"[\d*,/-]+(?: [\w*,/#-]+){3,5}")
_BOUNDED = re.compile(r"(?P<rule>.*?)(?: from (?P<start>\d{4}-\S+T\S+))?(?: until (?P<end>\d{4}-\S+T\S+))?")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def parse(text: str, now: datetime) -> str:
    """The stored form of what someone typed, in figures or in words."""
    text = " ".join(text.split())
    rule, start, end = _parts(text)
    if start or end:
        return _joined(_parts(parse(rule, now))[0], start, end)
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
    if found := repeating(text, now):
        return found
    if once := times.moment(text, now):
        return once.at.isoformat(timespec="seconds")
    raise _bad(text, tell("no_time_named"))


def repeating(words: str, now: datetime) -> str | None:
    """None if the words name no repetition. One that cannot be kept as it was said is an error."""
    bounds = {name: cue(name, "times").search(fold(words)) for name in ("starting", "ending", "lasting")}
    said = {name: found[0] for name, found in bounds.items() if found}
    rest = fold(words)
    for phrase in said.values():
        rest = rest.replace(phrase, " ")
    if times.names_a_time(rest):  # the times themselves say how many
        rest = cue("times_a_day", "times").sub(" every", rest)
    rule = times.repetition(rest)
    seconds = interval(rule or "")
    if (
        cue("too_fine", "times").search(cue("but_not", "times").sub(" ", rest))
        or (not rule and cue("repeats", "times").search(rest))
        or (seconds and seconds < 86_400 and cue("part_of_the_time", "times").search(fold(words)))
        or (rule and cue("several_clocks", "times").search(rest) and "," not in rule.split()[1])
    ):
        raise _bad(words, tell("cannot_repeat"))
    if not rule:
        return None
    begins = times.moment(said.get("starting", ""), now)
    start = begins.at if begins else None
    if begins and not begins.timed and not seconds:
        start = datetime.combine(begins.at, time(), now.tzinfo)
    if seconds and seconds >= 86_400:  # "every other Monday at 8" keeps to that day and hour
        first = times.moment(f"{said.get('starting', '')} {re.sub('every|other|每', ' ', rest)}", now)
        start = first.at if first else None
    first_slot = next_after(_joined(rule, start, None), now)
    schedule = _joined(rule, start, _end(said, first_slot or now, now))
    if not next_after(schedule, now):
        raise _bad(words, tell("cron_never"))
    return schedule


def _end(said: dict[str, str], first: datetime, now: datetime) -> datetime | None:
    if length := times.length(said.get("lasting", "").replace("next", "1")):
        return first + length - timedelta(seconds=1)
    periods, named = dates.find(said.get("ending", ""), now.date()), times.moment(said.get("ending", ""), now)
    if named and named.timed:
        return named.at
    days = [*(each.last for each in periods), *([named.at.date()] if named else [])]
    return datetime.combine(max(days), time(23, 59), now.tzinfo) if days else None


def _parts(schedule: str) -> tuple[str, datetime | None, datetime | None]:
    found = _BOUNDED.fullmatch(schedule)
    start, end = (once(found[name] or "") if found else None for name in ("start", "end"))
    start, end = (each if each and each.tzinfo else None for each in (start, end))
    return found["rule"] if found and (start or end) else schedule, start, end


def _joined(rule: str, start: datetime | None, end: datetime | None) -> str:
    bounds = {"from": start, "until": end}
    return " ".join([rule, *(f"{word} {at.isoformat(timespec='seconds')}" for word, at in bounds.items() if at)])


def is_bounded(schedule: str) -> bool:
    return any(_parts(schedule)[1:])


def changed(schedule: str, words: str, due: datetime, now: datetime) -> str:
    """With the days or the time of day that the words name, and otherwise as it was."""
    rule, start, end = _parts(schedule)
    clock = times.clock_near(words, due.time()) or due.time()
    if new := repeating(words if times.names_a_time(words) else f"{words} {clock:%I:%M%p}", now):
        return new if is_bounded(new) else _joined(new, None, end)
    if interval(rule):
        named = times.moment(words, now)
        day = named.at if named and times.names_a_day(words, now.date()) else due
        return _joined(rule, datetime.combine(day, clock, now.tzinfo), end)
    day_of_month, month, weekday = rule.split()[2:]
    if weekday != "*" and (named_days := times.weekdays(words)):
        weekday = ",".join(map(str, named_days)) + re.sub(r"^[\d,-]+", "", weekday)
    elif day_of_month != "*" and times.names_a_day(words, now.date()) and (named := times.moment(words, now)):
        day_of_month, month = str(named.at.day), month if month == "*" else str(named.at.month)
    return _joined(f"{clock.minute} {clock.hour} {day_of_month} {month} {weekday}", start, end)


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
    rule, start, end = _parts(schedule)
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
