"""Until when a rule or a hold says that it lasts: "this week", "until the end of March", "接下来十天"."""

import re
from datetime import date, datetime, time, timedelta

from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.reading.times import dates, moments

_DAY_ENDS = time(4)  # a day ends when people sleep


def of_rule(text: str, now: datetime) -> datetime | None:
    """The latest end that it names. "Never before nine" comes round again, and names none."""
    named = (_end(found, now) for found in cues.FOR_A_WHILE.finditer(text))
    return max((each for each in named if each and each > now), default=None)


def may_date_something_else(text: str) -> bool:
    """In "I found out this week that I'm coeliac", the week ends nothing."""
    for clause in clauses(text):
        if found := cues.FOR_A_WHILE.search(clause):
            return not found["until"] and bool(common.FIRST_PERSON.match(clause))
    return False


def _end(found: re.Match[str], now: datetime) -> datetime | None:
    if found["length"]:
        words = re.sub("a couple of|couple of", "2", re.sub("a few|few|[几幾]", "3", found["length"]))
        length = moments.length(words.replace("fortnight", "2 weeks")) or moments.length(f"1 {words}")
        return now + length if length else None
    if span_named := found["span"]:
        beside = found.string[: found.start()], found.string[found.end() :]
        for_good = (
            common.FROM_NOW_ON.search(found.string) and found.start() and not common.ONLY_NOW.search(found.string)
        )
        if for_good or any(map(cues.BEGINS.search, beside)):
            return None
        return _last_day(span_named.replace("the ", "this "), now)
    words = found["until"] or found["before"]
    if found["before"] and len(moments.without(words).strip()) > 3:  # "周报要在周五之前发" is a deadline
        return None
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
    named = moments.moment(words, now) if moments.names_a_day(words) else None
    return _after(named.at.date(), now) if named else None


def _after(day: date, now: datetime) -> datetime:
    return datetime.combine(day + timedelta(1), _DAY_ENDS, now.tzinfo)
