"""What is coming: appointments, deadlines, trips, renewals and anniversaries."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from yanli.desk import Desk
from yanli.store import agenda
from yanli.store.agenda import Entry


def between(desk: Desk, first_day: date, last_day: date) -> list[Entry]:
    """In order, with both days included. One that comes round each year has the `day` on which it falls then."""
    found = (each for entry in agenda.not_over(desk.journal, first_day) for each in _times_of(entry, last_day))
    within = [each for each in found if each.first <= last_day and each.last >= first_day]
    return sorted(within, key=lambda each: (each.day, each.time or "", each.at, each.id))


def _times_of(entry: Entry, until: date) -> Iterator[Entry]:
    yield entry
    for years in range(1, until.year - entry.first.year + 2) if entry.repeat else ():
        yield replace(entry, day=_years_on(entry, years).isoformat(), last_day=None)


def _years_on(entry: Entry, years: int) -> date:
    """In a year that lacks the day, it is the one before."""
    day = entry.first
    return date(day.year + years, day.month, 28 if (day.month, day.day) == (2, 29) else day.day)


def line(desk: Desk, entry: Entry) -> str:
    """It stands alone on any day: "Tue 9 Mar 14:00: driving test"."""
    return desk.say("agenda_line", when=when(desk, entry), text=entry.text)


def when(desk: Desk, entry: Entry) -> str:
    start = f"{_day(desk, entry.first)} {entry.time or ''}".strip()
    if entry.last != entry.first:
        return f"{start} – {_day(desk, entry.last)}"
    return f"{start}–{entry.end_time}" if entry.time and entry.end_time else start


def _day(desk: Desk, day: date) -> str:
    weekday, month = (
        desk.say("agenda_weekdays").split()[day.weekday()],
        desk.say("agenda_months").split()[day.month - 1],
    )
    key = "agenda_day" if day.year == desk.now.year else "agenda_day_and_year"
    return desk.say(key, weekday=weekday, day=day.day, month=month, year=day.year)
