"""What is coming: appointments, deadlines, trips, renewals and anniversaries, and when each is raised."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from yanli import thresholds
from yanli.desk import Desk
from yanli.initiative import manners
from yanli.store import agenda, calendars, items, notices
from yanli.store.agenda import Entry, Kind
from yanli.text import overlap

# Days ahead: time to pack, to finish, to buy a present or to fill in a form.
_RAISED_AHEAD: dict[Kind, int] = {"appointment": 1, "trip": 2, "deadline": 2, "anniversary": 3, "renewal": 3}
_JUST_SAID = timedelta(hours=4)
_EARLY, _EVENING = "10:00", "18:00"  # what begins early is raised on the evening before
_BEAT = timedelta(minutes=30)
_REMINDED_WITHIN = 7  # days before an entry in which a reminder of it is enough


def between(desk: Desk, first_day: date, last_day: date, *, guesses: bool = False) -> list[Entry]:
    """In order, with both days included. One that comes round each year has the `day` on which it falls then."""
    known = (each for each in agenda.not_over(desk.journal, first_day, last_day) if guesses or each.status == "open")
    found = (each for entry in known for each in _times_of(entry, first_day, last_day))
    within = [each for each in found if each.first <= last_day and each.last >= first_day]
    return sorted(within, key=lambda each: (each.day, each.time or "", each.at, each.id))


def coming(desk: Desk) -> list[Entry]:
    """Each once, at its next time, with the guesses."""
    found = between(desk, desk.now.date(), desk.now.date() + timedelta(5 * 365), guesses=True)
    return [*reversed({each.id: each for each in reversed(found)}.values())]


def _times_of(entry: Entry, since: date, until: date) -> Iterator[Entry]:
    yield entry
    # The last days of a lunar year fall in the next calendar year.
    years = range(max(1, since.year - entry.first.year - 1), until.year - entry.first.year + 2)
    for count in years if entry.repeat else ():
        yield replace(entry, day=_years_on(entry, count).isoformat(), last_day=None)


def _years_on(entry: Entry, years: int) -> date:
    """In a year that lacks the day, it is the one before. A leap month counts as the month that it doubles."""
    day = entry.first
    if entry.repeat == "yearly":
        return date(day.year + years, day.month, 28 if (day.month, day.day) == (2, 29) else day.day)
    return _lunar_years_on(day, years)


@lru_cache(maxsize=1000)  # every message that speaks of a day asks again
def _lunar_years_on(day: date, years: int) -> date:
    was = calendars.lunar(day)
    for each in (day + timedelta(round(years * 365.25) + shift) for shift in range(-60, 61)):
        if (lunar := calendars.lunar(each)).month == abs(was.month) and lunar.is_day(was.day):
            return each
    return day


def line(desk: Desk, entry: Entry) -> str:
    """It stands alone on any day: "Tue 9 Mar 14:00: driving test"."""
    return desk.say("agenda_line", when=when(desk, entry), text=entry.text)


def when(desk: Desk, entry: Entry) -> str:
    start = f"{day_in_words(desk, entry.first)} {entry.time or ''}".strip()
    if entry.last != entry.first:
        return f"{start} – {day_in_words(desk, entry.last)}"
    return f"{start}–{entry.end_time}" if entry.time and entry.end_time else start


def day_in_words(desk: Desk, day: date) -> str:
    weekdays, months = desk.say("agenda_weekdays").split(), desk.say("agenda_months").split()
    key = "agenda_day" if day.year == desk.now.year else "agenda_day_and_year"
    return desk.say(key, weekday=weekdays[day.weekday()], day=day.day, month=months[day.month - 1], year=day.year)


def change(desk: Desk, id: str, **values: object) -> None:
    """What was waiting to be said of it is no longer true, and is said anew in its time."""
    untold = any(each.state == "waiting" for each in notices.about(desk.journal, id))
    agenda.change(desk.journal, id, **({"raised": None} if untold else {}) | values)
    notices.close_about(desk.journal, id)


def take_due(desk: Desk) -> list[Entry]:
    """Those to raise now: each entry once, in time to act, and never after it has begun."""
    today, now = desk.now.date(), f"{desk.now:%Y-%m-%d %H:%M}"
    near = between(desk, today, today + timedelta(max(_RAISED_AHEAD.values())))
    ahead = [each for each in near if f"{each.day} {each.time or '24:00'}" > now]
    for note in notices.in_state(desk.journal, "waiting", "offered"):
        if note.kind == "agenda" and note.item not in {each.id for each in ahead}:
            notices.change(desk.journal, note.id, state="closed")
    due = [each for each in ahead if each.raised != each.day and _is_time_for(desk, each)]
    for entry in due:
        agenda.change(desk.journal, entry.id, raised=entry.day)
    return [each for each in due if not _has_a_reminder(desk, each)]


def will_be_told(desk: Desk, entry: Entry) -> bool:
    """Whether a heartbeat can still raise it before it begins, outside quiet hours or in the brief."""
    if (entry.first - desk.now.date()).days > 1 or _has_a_reminder(desk, entry):
        return True
    start = datetime.fromisoformat(f"{entry.day} {entry.time or _EVENING}").replace(tzinfo=desk.now.tzinfo)
    brief = datetime.fromisoformat(f"{entry.day} {desk.settings.brief_at}").replace(tzinfo=desk.now.tzinfo)
    beats = [replace(desk, now=desk.now + _BEAT * count) for count in range((start - desk.now) // _BEAT)]
    # The next beat may be half an hour off, so the time must stay open for that long.
    chances = [one for one, other in pairwise(beats) if not manners.is_quiet(one) and not manners.is_quiet(other)]
    if desk.now < brief < start:
        chances.append(replace(desk, now=brief))
    return entry.raised != entry.day and any(_is_time_for(each, entry) for each in chances)


def _is_time_for(desk: Desk, entry: Entry) -> bool:
    """What was said a short while before its day waits for half of that while, or it would be a mere echo."""
    left, said = (entry.first - desk.now.date()).days, datetime.fromisoformat(entry.at).astimezone(desk.now.tzinfo)
    if entry.calendar:
        return left <= _RAISED_AHEAD[entry.kind]
    is_eve = left == 1 and (entry.time or _EARLY) < _EARLY and f"{desk.now:%H:%M}" >= _EVENING
    is_near = left <= min(_RAISED_AHEAD[entry.kind], (entry.first - said.date()).days // 2)
    return (is_near or is_eve) and desk.now - said >= _JUST_SAID


def _has_a_reminder(desk: Desk, entry: Entry) -> bool:
    """One that came before the day was given, or was ticked off before its time, has told the owner nothing of it."""
    topic, said = desk.reader.commitments.topic, datetime.fromisoformat(entry.at).timestamp()
    for item in (*items.still_open(desk.journal), *items.closed(desk.journal, 50)):
        if item.kind == "reminder" and item.due and item.status != "dismissed" and not item.repeat:
            is_same = overlap(topic(item.text), topic(entry.text)) >= thresholds.NAMES_AN_ENTRY
            tells = item.due > said and (item.status == "open" or item.due <= desk.clock)
            if is_same and tells and 0 <= (entry.first - desk.local(item.due).date()).days <= _REMINDED_WITHIN:
                return True
    return False
