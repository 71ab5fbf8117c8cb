"""What a change makes of one reminder, whether the owner asks for it or the agent says that it is made."""

import re
from datetime import date, datetime, time, timedelta

from yanli.acts import Act
from yanli.acts.initiative import MoveReminder, Remind, SkipReminder, StopReminder
from yanli.acts.times import Moment
from yanli.reading.cues import common
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import corrections, dates, moments
from yanli.store import schedules
from yanli.store.items import Item

_NEAR = timedelta(3)  # one time of a series is moved no further
_SECOND = timedelta(seconds=1)


def due_of(item: Item, now: datetime) -> datetime:
    return datetime.fromtimestamp(item.due, now.tzinfo) if item.due else now


def moment_of(item: Item, now: datetime) -> Moment:
    return Moment(due_of(item, now), bool(item.timed), item.repeat)


def is_for_once(text: str, now: datetime) -> bool:
    """Whether it is about one time of a series, as "no need today" is and "the Monday reminder" is not."""
    # "Only until tomorrow" gives the series an end, and leaves out no day.
    without_end = time_cues.ENDING.sub(" ", text) if time_cues.ONLY.search(text) else text
    days = (each for each in dates.find(without_end, now.date()) if each.relative)
    a_day = any(not moments.is_bare_weekday(each.phrase) for each in days) and not time_cues.WORKDAYS.search(text)
    for_good = common.FROM_NOW_ON.search(text) or time_cues.STARTING.search(text)
    return bool((a_day or common.ONLY_NOW.search(text)) and not for_good)


def may_narrow(text: str, now: datetime) -> bool:
    """Whether it could be about the days of a whole series, and not about one day or its hour."""
    return not (is_for_once(text, now) or cues.ONE_WEEKDAY.search(text) or moments.names_a_time(text))


def narrow(series: Item, words: str, now: datetime) -> MoveReminder | None:
    """The series on fewer days. None if the words leave out none."""
    fewer = corrections.narrowed(series.repeat or "", words, now)
    coming = schedules.next_after(fewer, now) if fewer else None
    return MoveReminder(words=words, item=series.id, when=Moment(coming, series.timed, fewer)) if coming else None


def skip(series: Item, words: str, now: datetime) -> Act:
    """The series without the days that are named, or else without its next time."""
    rule, due = series.repeat or "", due_of(series, now)
    first, last = _left_out(words, now) or (now, due)
    if resumes := schedules.next_after(rule, max(last, due - _SECOND)):
        return SkipReminder(words=words, item=series.id, resumes=resumes, pauses=first if first > due else None)
    # It has no time after those days, so it ends where they begin.
    if first <= due:
        return StopReminder(words=words, item=series.id)
    shorter = schedules.joined(*schedules.parts(rule)[:2], first)
    return MoveReminder(words=words, item=series.id, when=Moment(due, series.timed, shorter))


def _left_out(words: str, now: datetime) -> tuple[datetime, datetime] | None:
    """From when until when."""

    def whole_days(first: date, last: date) -> tuple[datetime, datetime]:
        return datetime.combine(first, time(), now.tzinfo), datetime.combine(last, time.max, now.tzinfo)

    days, length, named = dates.find(words, now.date()), moments.length(words), moments.moment(words, now)
    if length and not days:  # "for a week"
        return now, now + length
    if named and days and cues.FROM_DAY_TO_DAY.search(words):
        return whole_days(named.at.date(), days[-1].last)
    if named and re.search("(?i)until|till|到", words):
        return now, datetime.combine(named.at, time(), now.tzinfo) - _SECOND
    if days:
        return whole_days(min(each.first for each in days), max(each.last for each in days))
    return whole_days(named.at.date(), named.at.date()) if named else None


def move_once(series: Item, words: str, old: str, new: str, now: datetime) -> list[Act]:
    """The series leaves out one time, and a single reminder takes its place. `old` and `new` are the words for each.

    The time left out is that of the old day if one is named, or else that of the new day, or else the next.
    """
    due = due_of(series, now)
    day = moments.moment(old, now) if moments.names_a_day(old) else None
    named = _time_on(series, day.at.date(), now) if day else None
    if not (when := corrections.corrected(Moment(named or due, bool(series.timed)), new, now)):
        return []
    left_out = named or _time_on(series, when.at.date(), now) or due
    resumes = schedules.next_after(series.repeat or "", max(left_out, due))
    if not resumes or abs(left_out - when.at) > _NEAR:
        return []
    pauses = left_out - _SECOND if left_out > due else None
    return [
        SkipReminder(words=words, item=series.id, resumes=resumes, pauses=pauses),
        Remind(words=words, text=series.text, when=when),
    ]


def _time_on(series: Item, day: date, now: datetime) -> datetime | None:
    first = schedules.next_after(series.repeat or "", max(now, datetime.combine(day, time(), now.tzinfo)))
    return first if first and first.date() == day else None
