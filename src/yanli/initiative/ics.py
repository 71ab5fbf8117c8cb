"""Entries from and to iCalendar. Its libraries are slow to load, so import this only where it is needed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import prod
from time import monotonic
from typing import Any

import icalendar
import recurring_ical_events
from dateutil.rrule import rrulestr

from yanli import durable
from yanli.store.agenda import Entry, Kind
from yanli.text import clean

AHEAD = timedelta(370)  # so that every birthday is in reach
_OURS = "@yanli"
_MOST, _SECONDS = 10_000, 20
_OFTEN = 14  # days between the times of a series that is only listed
_FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError)  # of the libraries
_OFFSET_ZONE = re.compile(r';TZID="?((?:GMT|UTC)([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?)"?(?=[:;])')
_ZONE = re.compile(r"^BEGIN:VTIMEZONE\n(?:(?!BEGIN:V).*\n)*?END:VTIMEZONE\n", re.MULTILINE | re.IGNORECASE)


def read(raw: bytes, now: datetime) -> tuple[list[Entry], list[str]]:
    """Each time that an event takes place, from yesterday on, and the first day of each that could not be read.

    Raises ValueError for what is no calendar.
    """
    if not raw.startswith((b"\xff\xfe", b"\xfe\xff")):  # a long line may be folded in the middle of a character
        raw = raw.replace(b"\r\n", b"\n").replace(b"\n ", b"").replace(b"\n\t", b"")
    text = re.sub(r"\n[ \t]", "", clean(durable.decode(raw).text).replace("\r\n", "\n")).strip()
    if not text.upper().startswith("BEGIN:VCALENDAR") or not text.upper().endswith("END:VCALENDAR"):
        raise ValueError("it is not a whole calendar")
    calendars = icalendar.Calendar.from_ical(_with_sound_zones(text), multiple=True)
    found, skipped, deadline = list[Entry](), list[str](), monotonic() + _SECONDS
    for calendar in (each for each in calendars if str(each.get("METHOD", "")) != "CANCEL"):
        for series in _by_uid(calendar):
            try:
                if len(found) >= _MOST or monotonic() > deadline:
                    raise ValueError("there is too much")
                found += _entries(calendar, series, now)
            except _FAULTS:
                skipped += _first_day(series, now)
    return found[:_MOST], skipped


def _with_sound_zones(text: str) -> str:
    """A zone's rules can be endless, as an event's can. Phones name a zone "GMT+08:00", and do not define it."""

    def if_sound(zone: re.Match[str]) -> str:
        rules = re.findall(r"^RRULE[^:\n]*:(.*)", zone[0].upper(), re.MULTILINE)
        with suppress(*_FAULTS):
            if all("FREQ=YEARLY" in each and _is_sound(icalendar.vRecur.from_ical(each), date.min) for each in rules):
                # One with no TZNAME would give way to the calendar's X-WR-TIMEZONE.
                return zone[0] if "TZNAME" in zone[0] else zone[0].replace("\nTZOFFSETTO", "\nTZNAME:local\nTZOFFSETTO")
        return ""

    for name, sign, hours, minutes in set(_OFFSET_ZONE.findall(text)):
        if f"\nTZID:{name}\n" not in text:
            offset = f"{sign}{hours:0>2}{minutes:0>2}"
            rule = f"BEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD"
            text = text.replace("\n", f"\nBEGIN:VTIMEZONE\nTZID:{name}\n{rule}\nEND:VTIMEZONE\n", 1)
    return _ZONE.sub(if_sound, _OFFSET_ZONE.sub(r';TZID="\1"', text))


def _by_uid(calendar: Any) -> Iterable[list[Any]]:
    """Each event with its exceptions. What we wrote ourselves is on the agenda already."""
    found: dict[str, list[Any]] = {}
    for place, event in enumerate(calendar.walk("VEVENT")):
        found.setdefault(str(event.get("UID", place)), []).append(event)
    return (series for uid, series in found.items() if not uid.endswith(_OURS))


def _first_day(series: list[Any], now: datetime) -> list[str]:
    """Nothing for an event that is plainly over."""
    starts, ends = (
        [each.dt for event in series for each in _all(event, name) if isinstance(each, icalendar.vDDDTypes)]
        for name in ("DTSTART", "DTEND")
    )
    days = [str(each)[:10] for each in (*starts, *ends)] if starts else ["?"]
    return days[:1] if max(days) >= str(now.date()) or any("RRULE" in each for each in series) else []


def _all(event: Any, name: str) -> list[Any]:
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def _entries(calendar: Any, series: list[Any], now: datetime) -> list[Entry]:
    """Of one series, by itself, so that one which is broken costs no other."""
    alone = calendar.copy()
    alone.subcomponents = [_checked(each) for each in series]
    rule: Any = next((rule for each in series for rule in _all(each, "RRULE")), {})
    times = recurring_ical_events.of(alone).between(now - timedelta(1), now + AHEAD)
    return [_entry(each, rule, now.tzinfo) for each in times if str(each.get("STATUS", "")).upper() != "CANCELLED"]


def _checked(event: Any) -> Any:
    """Without the slips that leave its meaning plain. Raises ValueError if expanding it might never end."""
    if not isinstance(event.get("SEQUENCE", 0), int):
        del event["SEQUENCE"]
    for name in ("DTSTART", "DTEND"):
        if len({each.dt for each in _all(event, name)}) == 1:
            event[name] = _all(event, name)[0]
    start = event["DTSTART"].dt
    is_far_moved = "RECURRENCE-ID" in event and abs(event["RECURRENCE-ID"].dt.year - start.year) > 10
    is_broken = is_far_moved or any(name == "RRULE" for name, _ in event.errors)
    if is_broken or not all(_is_sound(rule, start) for rule in _all(event, "RRULE")):
        raise ValueError("its repeats cannot be worked out")
    return event


def _is_sound(rule: Any, start: date) -> bool:
    """The library walks from the start to the next time after ours, and as far as the year 9999 if there is none."""
    frequency, a_day = _frequency(rule), prod(len(rule.get(each, [0])) for each in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    is_too_many = a_day >= 24 or (start.year < 1900 and (frequency != "YEARLY" or a_day > 1))
    if frequency not in {"DAILY", "WEEKLY", "MONTHLY", "YEARLY"} or min(rule.get("INTERVAL", [1])) < 1 or is_too_many:
        return False
    if not any(name.startswith("BY") for name in rule):
        return True
    # So it is tried in a year with the same calendar, shortly before that end.
    alike = (datetime(year, start.month, start.day) for year in range(9940 + start.year % 4, 9972, 4))
    late = next(each for each in alike if each.weekday() == start.weekday())
    endless: Any = icalendar.vRecur({name: value for name, value in rule.items() if name not in {"UNTIL", "COUNT"}})
    return next(iter(rrulestr(endless.to_ical().decode(), dtstart=late)), None) is not None


def _frequency(rule: Any) -> str:
    return str(rule.get("FREQ", [""])[0]).upper()


def _entry(event: Any, rule: Any, zone: tzinfo | None) -> Entry:
    """A time without a zone is the owner's. A weekly meeting is listed, and counts as raised already."""
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    hour = end_hour = None
    if isinstance(start, datetime):
        start, end = (each.astimezone(zone) if each.tzinfo else each for each in (start, end))
        day, hour, last = start.date(), f"{start:%H:%M}", (end - timedelta(hours=6)).date()  # an evening may run late
        end_hour = f"{end:%H:%M}" if end.date() == day and end > start else None
    else:
        day, last = start, date(end.year, end.month, end.day) - timedelta(1)
    kind: Kind = "anniversary" if _frequency(rule) == "YEARLY" and not hour else "appointment"
    gap = {"DAILY": 1, "WEEKLY": 7}.get(_frequency(rule), 0) * rule.get("INTERVAL", [1])[0]
    is_rare = rule.get("COUNT") == [1] or any(name in rule for name in ("BYMONTHDAY", "BYYEARDAY"))
    raised = str(day) if 0 < gap <= _OFTEN and not is_rare else None
    id, text, last_day = str(event.get("UID")), str(event.get("SUMMARY", "")), str(last) if last > day else None
    return Entry(id, kind, text, "", str(day), hour, last_day, end_hour, raised=raised)


def write(entries: Iterable[Entry], now: datetime) -> bytes:
    """Times are in UTC. Give a lunar anniversary once for each year, since the format has no rule for it."""
    calendar = icalendar.Calendar({"VERSION": "2.0", "PRODID": "-//Yanli//Agenda//EN", "X-WR-CALNAME": "Yanli"})
    for entry in entries:
        event = icalendar.Event()
        event.add("UID", f"{entry.id}{'-' + entry.day if entry.repeat == 'lunar' else ''}{_OURS}")
        event.add("DTSTAMP", now.astimezone(UTC))
        event.add("SUMMARY", entry.text)
        for name, value in zip(("DTSTART", "DTEND"), _span(entry, now.tzinfo), strict=True):
            event.add(name, value)
        if entry.repeat == "yearly":
            event.add("RRULE", {"FREQ": "YEARLY"})
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _span(entry: Entry, zone: tzinfo | None) -> tuple[date, date]:
    if not entry.time:
        return entry.first, entry.last + timedelta(1)
    start = datetime.combine(entry.first, time.fromisoformat(entry.time), zone)
    end = datetime.combine(entry.last, time.fromisoformat(entry.end_time or "23:59"), zone)
    is_given = (entry.end_time or entry.last_day) and end > start
    return start.astimezone(UTC), (end if is_given else start + timedelta(hours=1)).astimezone(UTC)
