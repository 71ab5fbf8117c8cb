"""Changing a time that is already set: "不对，六点五十", "an hour later", "only on weekdays"."""

from datetime import datetime

from yanli.acts.times import Moment
from yanli.reading.cues import times as cues
from yanli.reading.times import moments, repeats
from yanli.store import schedules
from yanli.text import fold

_WEEK = frozenset(range(7))


def corrected(old: Moment, words: str, now: datetime) -> Moment | None:
    """What the words do not restate is kept: the day, the time of day, its half of the day, the repetition.

    None if they name no time to come. Raises `YanliError` for a repetition that cannot be kept.
    """
    due, named, shift = old.at, moments.moment(words, now), moments.length(words)
    timed = bool(old.timed or (named and named.timed))
    if shift and not named and not moments.repetition(words):  # "an hour later"
        at = due - shift if cues.EARLIER.search(words) else due + shift
        repeat = old.repeat and repeats.shifted(old.repeat, due, at)
    elif old.repeat or moments.repetition(words):
        at, repeat = due, repeats.changed(old.repeat or schedules.DAILY, words, due, now)
    elif not named or (named.timed and not moments.names_a_time(words)):  # "in ten minutes"
        return named
    else:
        clock = moments.clock_near(words, due.time()) if old.timed else named.at.time() if named.timed else None
        day = named.at if moments.names_a_day(words, now.date()) else due
        kept = datetime.combine(day, clock or due.time(), now.tzinfo)
        return Moment(kept if kept > now else named.at, timed)
    coming = schedules.next_after(repeat, now) if repeat else at
    return Moment(coming, timed, repeat) if coming and coming > now else None


def narrowed(schedule: str, words: str, now: datetime) -> str | None:
    """The series on fewer days, or with an end: "周末就不用了", "only on weekdays", "until Friday".

    None if the words narrow nothing, or would leave nothing. "Not this weekend" is a skip, and narrows nothing.
    """
    words = fold(words)
    rule, start, end = schedules.parts(schedule)
    if ending := cues.ENDING.search(words):
        if cues.LEAVES_OUT.search(words):
            return None
        end = repeats._end({"ending": ending[0]}, now, now) or end
    elif not schedules.interval(rule) and (only := cues.ONLY.search(words) or cues.LEAVES_OUT.search(words)):
        named = {*moments.weekdays(words), *((0, 6) if cues.WEEKEND.search(words) else ())}
        named |= set(range(1, 6)) if cues.WORKDAYS.search(words) else set()
        week = zip(range(60), schedules.slots(rule, now, now), strict=False)
        had = {slot.isoweekday() % 7 for _, slot in week}
        kept = had & (named if only.re is cues.ONLY.pattern else _WEEK - named)
        if not kept or kept == had:
            return None
        rule = f"{rule.rpartition(' ')[0]} {','.join(map(str, sorted(kept)))}"
    new = schedules.joined(rule, start, end)
    return new if new != schedule and schedules.next_after(new, now) else None
