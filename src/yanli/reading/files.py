"""What the owner's own checklists and trackers list."""

import re
from datetime import date, datetime, time, timedelta

from yanli.acts.profile import Listed, Tracked
from yanli.reading.cues import files as cues
from yanli.reading.times import dates, moments
from yanli.store.items import Kind

_FOLLOW_UP = timedelta(7)  # for what gives no day of its own to come back to it
_REPEATS = 3  # a request made this often is worth automating


def is_placeholder(text: str) -> bool:
    return bool(cues.PLACEHOLDER.fullmatch(text.strip()))


def is_chore(line: str) -> bool:
    """Whether a line of HEARTBEAT.md asks for work."""
    return not (is_placeholder(line) or cues.NO_CHORE.search(line))


def schedule_of(line: str) -> str | None:
    """A daily chore with no time runs whenever a day has passed."""
    found = moments.repetition(line)
    return "every 1d" if found and found.endswith("* * *") and not moments.names_a_time(line) else found


def tracked(listed: Listed, now: datetime) -> Tracked | None:
    """None for what is closed, or is only a record."""
    if is_placeholder(listed.text) or cues.CLOSED.search(listed.details):
        return None
    words = f"{listed.text} {listed.details}"
    days = tuple(period.last for period in dates.find(words, now.date()) if not period.relative)
    if not (found := _kind_and_day(listed, days, now.date())):
        return None
    kind, day = found
    if day and day >= now.date() and (moment := moments.moment(words, now)) and moment.timed:
        return Tracked(kind, moment.at, days)
    return Tracked(kind, datetime.combine(day, time(), now.tzinfo) if day else None, days)


def _kind_and_day(listed: Listed, days: tuple[date, ...], today: date) -> tuple[Kind, date | None] | None:
    section = {found.lastgroup for found in cues.SECTION.finditer(listed.heading)}
    if "pattern" in section:
        count = re.match(r"\W*(\d{1,9})", listed.details)
        return "pattern", today if count and int(count[1]) >= _REPEATS else None
    if "decision" in section:  # one day is when it was made, and a second is when to look back
        return "decision", max(days) if len(days) > 1 else max(days, default=today) + _FOLLOW_UP
    if "idea" in section:
        return "idea", None
    if "record" in section:
        return None
    if days:
        began = len(days) == 1 and cues.BEGAN_ON.search(f"{listed.text} {listed.details}")
        return "task", days[0] + _FOLLOW_UP if began else max(days)
    if "overdue" in section:
        return "task", today
    return ("task", today + _FOLLOW_UP) if listed.box else None
