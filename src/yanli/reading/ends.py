"""Until when a rule or a hold says that it lasts: "this week", "until the end of March", "接下来十天"."""

import re
from datetime import date, datetime, time, timedelta

from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.reading.times import dates, moments

_DAY_ENDS = time(4)  # a day ends when people sleep


def of_rule(text: str, now: datetime) -> datetime | None:
    """The latest end that it names. "Never before nine" comes round again, and names none."""
    named = (_end(found, now) for found in cues.FOR_A_WHILE.finditer(text))
    return max((each for each in named if each and each > now), default=None)


def _end(found: re.Match[str], now: datetime) -> datetime | None:
    if length := found["length"]:
        span = moments.length(length.replace("fortnight", "2 weeks").replace("几", "三")) or moments.length(
            f"1 {length}"
        )
        return now + span if span else None
    if span_named := found["span"]:
        beside = found.string[: found.start()], found.string[found.end() :]
        if common.FROM_NOW_ON.search(found.string) or any(map(cues.BEGINS.search, beside)):
            return None
        return _last_day(span_named, now)
    words = found["until"] or found["before"]
    repeats = moments.repetition(found.string) or (found["before"] and common.FROM_NOW_ON.search(found.string))
    if repeats and not any(not each.relative for each in dates.find(words, now.date())):
        return None
    return _last_day(f"in {words.rpartition(' of ')[2]} {words}", now) or _named_day(words, now)


def _last_day(words: str, now: datetime) -> datetime | None:
    periods = dates.find(words, now.date())
    if not periods:
        return None
    last = min(each.last for each in periods)
    return _after(last if last >= now.date() else last + timedelta(365), now)


def _named_day(words: str, now: datetime) -> datetime | None:
    named = moments.moment(words, now) if moments.names_a_day(words, now.date()) else None
    return _after(named.at.date(), now) if named else None


def _after(day: date, now: datetime) -> datetime:
    return datetime.combine(day + timedelta(1), _DAY_ENDS, now.tzinfo)
