"""A schedule is a cron expression, "every" and a length, or one ISO 8601 time.

The first two may go on with what cron cannot say (see `Rule`), and then with "from" and "until", each with a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from cronsim import CronSim

from yanli.errors import YanliError
from yanli.store import calendars
from yanli.wording import tell

DAILY = "0 9 * * *"
EVERY = re.compile(r"(?:every )?(\d{1,6}) ?([smhd])")
_BOUNDED = re.compile(r"(?P<rule>.*?)(?: from (?P<start>\d{4}-\S+T\S+))?(?: until (?P<end>\d{4}-\S+T\S+))?")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_RULE = re.compile(
    r"(?P<beat>.*?)(?P<lunar> lunar)?"
    rf"(?: on (?P<on>workdays|days off|(?:work|week)day -?\d\d?|days [0-6](?:,[0-6])*"
    rf"|easter|{'|'.join(calendars.TERMS)}))?"
    r"(?: every (?P<stride>[1-9]\d{0,2} (?:weeks|months)))?(?: shifted (?P<shift>[+-]\d{1,5})d)?"
    r"(?: in (?P<zone>UTC|[A-Z]\w+/[\w/+-]+))?",
    re.DOTALL,
)
_LONGEST_GAP = timedelta(11 * 366)  # a rule that has no day in so long has none


@dataclass(frozen=True)
class Rule:
    """A schedule without its first and last day: "0 9 15 8 * lunar shifted -3d", "30 7 * * * on workdays"."""

    beat: str  # the cron expression, the interval or the one time
    lunar: bool = False  # the cron expression's day and month are the lunar calendar's
    # "workdays" and "days off" are China's. "workday 1" is the first of its month, and "weekday -1" the last from
    # Monday to Friday. "days 0,6" are days of the week, as cron counts them. Or "easter", or a solar term.
    on: str = ""
    stride: str = ""  # "2 weeks" or "3 months", counted from the first day
    shift: int = 0  # days, from each day that the rest gives
    zone: str = ""  # whose clock it keeps to, if not the owner's

    def __str__(self) -> str:
        more = {"on": self.on, "every": self.stride, "shifted": self.shift and f"{self.shift:+}d", "in": self.zone}
        return self.beat + " lunar" * self.lunar + "".join(f" {word} {value}" for word, value in more.items() if value)

    @property
    def needs_chinas_days(self) -> bool:
        return self.on.startswith(("workday", "days off"))


def rule_of(schedule: str) -> Rule:
    found = _RULE.fullmatch(parts(schedule)[0])
    assert found  # any text is a beat
    on, stride, zone = (found[name] or "" for name in ("on", "stride", "zone"))
    return Rule(found["beat"], bool(found["lunar"]), on, stride, int(found["shift"] or 0), zone)


def parts(schedule: str) -> tuple[str, datetime | None, datetime | None]:
    found = _BOUNDED.fullmatch(schedule)
    start, end = (once(found[name] or "") if found else None for name in ("start", "end"))
    start, end = (each if each and each.tzinfo else None for each in (start, end))
    return found["rule"] if found and (start or end) else schedule, start, end


def joined(rule: str, start: datetime | None, end: datetime | None) -> str:
    bounds = {"from": start, "until": end}
    return " ".join([rule, *(f"{word} {at.isoformat(timespec='seconds')}" for word, at in bounds.items() if at)])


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


class UnknownWorkdays(YanliError):
    """China's working days for that year are not in the installed calendar."""


def unknown_year(text: str, year: int) -> UnknownWorkdays:
    cause = tell("workdays_unknown", year=year, known=calendars.last_known_year())
    return UnknownWorkdays("bad_schedule", tell("bad_schedule", text=repr(text[:80]), cause=cause))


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
    rule, (_, start, end) = rule_of(schedule), parts(schedule)
    if start and start > after:
        after = start.astimezone(now.tzinfo) - timedelta(seconds=1)
    coming = _beats(rule.beat, start, after, now) if rule == Rule(rule.beat) else _kept(rule, start, after, now)
    return takewhile(lambda slot: not end or slot <= end, coming)


def _kept(rule: Rule, start: datetime | None, after: datetime, now: datetime) -> Iterator[datetime]:
    there, shift = now.astimezone(ZoneInfo(rule.zone)) if rule.zone else now, timedelta(rule.shift)
    beat = " ".join([*rule.beat.split()[:2], "* * *"]) if rule.lunar else rule.beat
    first = start.astimezone(there.tzinfo).date() - shift if start else date(2000, 1, 3)
    last = after = after.astimezone(there.tzinfo) - shift
    while (slot := next(_beats(beat, start, after, there), None)) and slot - last < _LONGEST_GAP:
        if _is_its_day(rule, slot.date()) and _is_in_stride(rule.stride, slot.date(), first):
            last = after = slot
            yield (slot + shift).astimezone(now.tzinfo)
        else:
            after = datetime.combine(slot, time(23, 59, 59), slot.tzinfo)


def _is_its_day(rule: Rule, day: date) -> bool:
    if rule.lunar:
        named, (numbers, months) = calendars.lunar(day), rule.beat.replace("L", "-1").split()[2:4]
        if months != "*" and str(named.month) not in months.split(","):
            return False
        if not any(named.is_day(int(each)) for each in numbers.split(",")):
            return False
    match rule.on.split():
        case []:
            return True
        case ["workdays"] | ["days", "off"]:
            return calendars.is_workday(day, in_china=True) == (rule.on == "workdays")
        case ["days", weekdays]:
            return str(day.isoweekday() % 7) in weekdays
        case [kind, nth]:
            return calendars.is_nth_workday(day, int(nth), in_china=kind == "workday")
    return day == (calendars.easter(day.year) if rule.on == "easter" else calendars.term(day.year, rule.on))


def _is_in_stride(stride: str, day: date, first: date) -> bool:
    if not stride:
        return True
    length, unit = stride.split()
    weeks = ((day - first).days + first.weekday()) // 7
    return (weeks if unit == "weeks" else 12 * (day.year - first.year) + day.month - first.month) % int(length) == 0


def _beats(beat: str, start: datetime | None, after: datetime, now: datetime) -> Iterator[datetime]:
    """An interval with a first time is counted from that, on the wall clock."""
    if not start or not (seconds := interval(beat)):
        return _slots(beat, after, now)
    step, start = timedelta(seconds=seconds), start.astimezone(now.tzinfo)
    passed = max(0, (after - start) // step)
    return (start + n * step for n in count(passed) if (start + n * step).timestamp() > after.timestamp())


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
