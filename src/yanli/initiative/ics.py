"""Entries from and to iCalendar. Its libraries are slow to load, so import this only where it is needed."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any

import icalendar
import recurring_ical_events

from yanli import durable
from yanli.store.agenda import Entry, Kind
from yanli.text import clean

AHEAD = timedelta(370)  # so that every birthday is in reach
_OURS = "@yanli"
_TOO_OFTEN = {"SECONDLY", "MINUTELY", "HOURLY"}
_MOST = 10_000


def read(raw: bytes, now: datetime) -> list[Entry]:
    """Each time that an event takes place, from yesterday on. Raises ValueError for what is no calendar."""
    if not raw.startswith((b"\xff\xfe", b"\xfe\xff")):  # a long line may be folded in the middle of a character
        raw = raw.replace(b"\r\n", b"\n").replace(b"\n ", b"").replace(b"\n\t", b"")
    text = clean(durable.decode(raw).text).strip()
    if not text.upper().startswith("BEGIN:VCALENDAR") or not text.upper().endswith("END:VCALENDAR"):
        raise ValueError("it is not a whole calendar")
    found = (entry for each in icalendar.Calendar.from_ical(text, multiple=True) for entry in _entries(each, now))
    return list(islice(found, _MOST))


def _entries(calendar: Any, now: datetime) -> Iterator[Entry]:
    calendar.subcomponents = list(filter(_is_wanted, calendar.subcomponents))
    rules = {str(each.get("UID")): _frequency(each) for each in calendar.walk("VEVENT") if "RRULE" in each}
    times = recurring_ical_events.of(calendar, skip_bad_series=True).between(now - timedelta(1), now + AHEAD)
    for event in times:
        if str(event.get("STATUS", "")).upper() != "CANCELLED" and str(calendar.get("METHOD", "")) != "CANCEL":
            yield _entry(event, rules.get(str(event.get("UID"))), now.tzinfo)


def _frequency(event: Any) -> str:
    rule = event.get("RRULE", {})
    return str((rule[0] if isinstance(rule, list) else rule).get("FREQ", [""])[0]).upper()


def _is_wanted(part: Any) -> bool:
    """What we wrote ourselves is on the agenda already. One event that is broken costs only itself."""
    if part.name != "VEVENT":
        return True
    is_broken = "DTSTART" not in part or any(name in {"DTSTART", "DTEND", "RRULE"} for name, _ in part.errors)
    return not is_broken and not str(part.get("UID", "")).endswith(_OURS) and _frequency(part) not in _TOO_OFTEN


def _entry(event: Any, frequency: str | None, zone: tzinfo | None) -> Entry:
    """A time without a zone is the owner's. A weekly meeting is listed, and counts as raised already."""
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    hour = end_hour = None
    if isinstance(start, datetime):
        start, end = (each.astimezone(zone) if each.tzinfo else each for each in (start, end))
        day, hour, last = start.date(), f"{start:%H:%M}", (end - timedelta(hours=6)).date()  # an evening may run late
        end_hour = f"{end:%H:%M}" if end.date() == day and end > start else None
    else:
        day, last = start, date(end.year, end.month, end.day) - timedelta(1)
    kind: Kind = "anniversary" if frequency == "YEARLY" and not hour else "appointment"
    raised = str(day) if frequency in {"DAILY", "WEEKLY"} else None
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
