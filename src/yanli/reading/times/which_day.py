"""Which days the words mean. Words that stand together describe one day, and the calendar is searched for it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count, islice, pairwise

from yanli.reading.cues import time_words as cues
from yanli.reading.times import dates
from yanli.reading.times.words import MONTH, QUARTER, WEEK, WORKING_DAY, YEAR, Day, Length, Words
from yanli.store import calendars, schedules
from yanli.text import HAN

Said = Mapping[str, int]
RELATIVE = frozenset({"days", "weeks", "months", "quarters", "years", "in_days", "in_months", "in_working"})
_ONE_DAY = frozenset({"day", "weekday", "term", "easter", "days", "in_days", "in_months", "in_working"})
_LENT = {"day": ("year", "years", "month", "months", "lunar"), "weekday": ("weeks",)}
_MOST = 40  # days in one text
_MAINLAND = {"Asia/Shanghai", "Asia/Urumqi", "Asia/Chongqing", "Asia/Harbin", "PRC"}
_DAY_FIRST_IN_THE_EAST = ("Australia/", "Asia/Singapore", "Asia/Hong_Kong", "Asia/Kuala_Lumpur")


def named(words: Words) -> list[Day]:
    """Each day that the text names, in its order."""
    every = sorted([*words.days, *filter(None, map(_counted, words.lengths))], key=lambda each: each.start)
    found: list[Day] = []
    for day in every[:_MOST]:
        if found and (both := _as_one(words, found[-1], day)):
            found[-1] = both
        elif found and (joins := cues.JOINS.fullmatch(words.between(found[-1], day))):
            is_range = joins["range"] or cues.BETWEEN.search(words.before(found[-1].start))
            found.append(replace(day, joined=True, ends_range=bool(is_range)))
        else:
            found.append(day)
    found = [replace(each, said=_without_edge(each.said)) for each in _shared(words, found)]
    return [each for each in found if each.said.keys() - {"lunar", "either_way"}]


def _counted(length: Length) -> Day | None:
    """ "In three weeks" names a day."""
    if not length.in_days or length.way not in {"in", "later", "timer", "ago"}:
        return None
    sign = -1 if length.way == "ago" else 1
    said = {"in_days": length.span.days, "in_months": length.months, "in_working": length.working}
    said = {name: sign * value for name, value in said.items() if value}
    return Day(length.start, length.end, said | ({"working": WORKING_DAY} if length.working else {}))


def _as_one(words: Words, one: Day, other: Day) -> Day | None:
    gap = words.between(one, other)
    if way := cues.BEFORE_OR_AFTER.fullmatch(gap):  # "the Friday before Christmas", "春节后的周一"
        weekday, anchor = (one.said, other.said) if gap.isascii() else (other.said, one.said)
        if weekday.keys() - {"nth"} == {"weekday"} and weekday.get("nth", 1) == 1:
            sign = -1 if way["before"] or way["before_zh"] else 1
            return replace(one, end=other.end, said={**anchor, "toward": sign * (weekday["weekday"] + 1)})
    clash = any(one.said[name] != other.said[name] for name in one.said.keys() & other.said.keys())
    if clash or not cues.SAME_DAY.fullmatch(gap):
        return None
    return replace(one, end=other.end, said={**one.said, **other.said})


def _shared(words: Words, days: list[Day]) -> list[Day]:
    """In "3月5号和6号" and "the 12th and 13th of May", both days are in that month."""

    def borrow(place: int, lender: Day, *, backwards: bool) -> None:
        own = days[place].said
        if len(own) != 1 or (name := next(iter(own))) not in _LENT or name not in lender.said:
            return
        comes_last = name == "day" or words.text[: lender.end].endswith("week")
        if (own[name] < lender.said[name]) == backwards and (not backwards or (words.text.isascii() and comes_last)):
            lent = {each: lender.said[each] for each in _LENT[name] if each in lender.said}
            days[place] = replace(days[place], said={**own, **lent})

    pairs = [(one, other) for one, other in pairwise(range(len(days))) if days[other].joined]
    for one, other in pairs:
        borrow(other, days[one], backwards=False)
    for one, other in reversed(pairs):
        borrow(one, days[other], backwards=True)
    return days


def _without_edge(said: Said) -> Said:
    """The end of a week is its Friday, and that of a year is 31 December."""
    rest = {name: value for name, value in said.items() if name not in {"edge", "of"}}
    if "edge" not in said or rest.keys() & {"day", "weekday", "days", "term", "easter"}:
        return rest
    periods = {WEEK: {"weeks"}, MONTH: {"month", "months", "in_months"}, QUARTER: {"quarter", "quarters"}}
    period = said.get("of") or next((each for each, names in periods.items() if names & rest.keys()), YEAR)
    edge = said["edge"]
    third = 0 if edge == 1 else 1 if 1 < edge < 21 else 2
    if period == WEEK:
        return rest | {"weekday": 2 * third}
    if period == MONTH:
        return rest | {"day": edge}
    if period == QUARTER:
        return rest | {"day": (1, 15, -1)[third], "month_of_quarter": third}
    has_year = "of" in said or rest.keys() & {"year", "years"}
    return rest | {"month": (1, 7, 12)[third], "day": (1, 1, -1)[third]} if has_year else rest


def is_one_day(said: Said) -> bool:
    return bool(said.keys() & _ONE_DAY or {"nth", "working"} <= said.keys())


def follows_china(text: str, now: datetime) -> bool:
    """Whether "working day" means China's. With no named zone, Chinese words on China's clock or a server's do."""
    key = getattr(now.tzinfo, "key", "UTC")
    unnamed = key.endswith("UTC") and now.utcoffset() in {timedelta(), timedelta(hours=8)}
    return key in _MAINLAND or (unnamed and bool(HAN.search(text)))


def coming(said: Said, text: str, now: datetime) -> list[date]:
    """The days from today on that fit, for about a year. Raises `YanliError` for working days that are not known."""
    today, china = now.date(), said.get("working", WORKING_DAY) == WORKING_DAY and follows_china(text, now)
    said = _in_order(said, text, now)
    try:
        first, last, said = _window(said, today, china)
        found = [day for day in _between(max(first, today - timedelta(7)), last) if _fits(said, day, china)]
    except (ValueError, OverflowError):  # a year that no calendar has
        return []
    found = [moved for day in found if (moved := _moved(day, said)) >= today]
    if "next" in said:  # "next March", said in March
        found = [day for day in found if (day.year, day.month) != (today.year, today.month)]
    if found and china and said.keys() & {"working", "off"} and found[0].year > calendars.last_known_year():
        raise schedules.unknown_year(text, found[0].year)
    return found


def _in_order(said: Said, text: str, now: datetime) -> Said:
    """5/6 is in May in America and East Asia, and in June elsewhere. On a server's clock it cannot be told."""
    if "either_way" not in said or said["day"] > 12 or said["day"] == said["month"] or HAN.search(text):
        return said
    key, hours = getattr(now.tzinfo, "key", ""), (now.utcoffset() or timedelta()) / timedelta(hours=1)
    if said["month"] <= 12 and (hours <= -4 or hours in {8, 9}) and not key.startswith(_DAY_FIRST_IN_THE_EAST):
        return said
    is_known = said["month"] > 12 or hours or "/" in key.removeprefix("Etc/")
    return {**said, "day": said["month"] if is_known else 0, "month": said["day"]}


def _window(said: Said, today: date, china: bool) -> tuple[date, date, Said]:
    """The first and last day to look at, and what is left to look for."""
    rest = {name: value for name, value in said.items() if name not in RELATIVE}
    if said.keys() & {"days", "in_days", "in_months", "in_working"}:  # "明年今天" and "Friday in two weeks" as well
        months = said.get("in_months", 0) + said.get("months", 0) + 12 * said.get("years", 0)
        ahead = timedelta(said.get("days", 0) + said.get("in_days", 0) + 7 * said.get("weeks", 0))
        day = added(today, Length(0, 0, ahead, months, said.get("in_working", 0)), china)
        units = {"month": "year", "nth": "month", "day": "month", "weekday": "week", "weekend": "week"}
        unit = "day" if "days" in said else next((unit for name, unit in units.items() if name in said), "day")
        return *dates.span(unit, day, 0), rest
    if "weeks" in said:
        return *dates.span("week", today, said["weeks"]), rest
    if "months" in said and "lunar" not in said:
        return *dates.span("month", today, said["months"]), rest
    if "quarters" in said:
        shift = 3 * said["quarters"] - (today.month - 1) % 3
        return dates.span("month", today, shift)[0], dates.span("month", today, shift + 2)[1], rest
    if year := said.get("year") or ("years" in said and today.year + said["years"]):
        # The last lunar months of a year fall in the next.
        return date(year, 1, 1), date(year, 12, 31) + timedelta(60 * said.get("lunar", 0)), {**rest, "year": year}
    if "months" in said:
        month = calendars.lunar(today).month
        rest["month"] = (abs(month) + said["months"] - 1) % 12 + 1
    is_yearly = rest.keys() & {"month", "term", "easter", "quarter", "month_of_quarter"}
    # "Saturday the 28th" is wrong somewhere if the next 28th or two are no Saturday.
    length = 62 if not is_yearly else 366 if {"day", "weekday"} <= rest.keys() else 1100 if "leap" in rest else 390
    return today - timedelta(7), today + timedelta(length), rest


def _between(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(each) for each in range((last - first).days + 1))


def _fits(said: Said, day: date, china: bool) -> bool:
    facts = {"weekday": day.weekday(), "weekend": day.weekday() > 4}
    facts |= {"quarter": (day.month + 2) // 3, "month_of_quarter": (day.month - 1) % 3}
    if any(said.get(name, value) != value for name, value in facts.items()) or not _is_the_date(said, day):
        return False
    if "term" in said and day != calendars.term(day.year, calendars.TERMS[said["term"]]):
        return False
    if "easter" in said and day != calendars.easter(day.year) + timedelta(said["easter"]):
        return False
    if "nth" in said and "working" in said:
        return calendars.is_nth_workday(day, said["nth"], in_china=china)
    if "nth" in said:
        # The first week begins on the 1st, and any other on its Monday.
        if not (said.keys() & {"weekday", "weekend"} or said["nth"] == 1 or day.weekday() == 0):
            return False
        return (day + timedelta(7)).month != day.month if said["nth"] < 0 else (day.day + 6) // 7 == said["nth"]
    return not said.keys() & {"working", "off"} or calendars.is_workday(day, in_china=china) == ("working" in said)


def _is_the_date(said: Said, day: date) -> bool:
    if not said.get("lunar"):
        number = said.get("day", day.day)
        is_the_day = (day + timedelta(1)).day == 1 if number < 0 else number == day.day
        return is_the_day and (said.get("year", day.year), said.get("month", day.month)) == (day.year, day.month)
    lunar = calendars.lunar(day)
    month = said.get("month", lunar.month) * (-1 if "leap" in said else 1)
    in_year = said.get("year", day.year) in {day.year, lunar.year}
    return in_year and month == lunar.month and lunar.is_day(said.get("day", lunar.day))


def _moved(day: date, said: Said) -> date:
    if toward := said.get("toward"):
        sign = 1 if toward > 0 else -1
        day += timedelta(sign * (sign * (abs(toward) - 1 - day.weekday()) % 7 or 7))
    return day + timedelta(said.get("plus", 0))


def added(day: date, length: Length, china: bool, sign: int = 1) -> date:
    """Its whole days. A month from 31 January is the last day of February."""
    first, last = dates.span("month", day, sign * length.months)
    day = min(first + timedelta(day.day - 1), last) + timedelta(sign * length.span.days)
    if not length.working:
        return day
    step = 1 if sign * length.working > 0 else -1
    later = (day + timedelta(step * each) for each in count(1))
    working = (each for each in later if calendars.is_workday(each, in_china=china))
    return next(islice(working, min(abs(length.working), 1000) - 1, None))
