"""How often something comes round, as the rule of a schedule: "every other Friday", "每年农历八月十五"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from yanli.acts.times import MORNING
from yanli.reading.cues import times as cues
from yanli.reading.times import clocks, which_day, words
from yanli.reading.times.words import WORKING_DAY, Day, Length, Words
from yanli.store import calendars
from yanli.store.schedules import Rule

WEEK, WORKWEEK, WEEKEND = frozenset(range(7)), frozenset(range(1, 6)), frozenset({0, 6})  # as cron counts them
_DAY = timedelta(1)
_NAMED = {"hour": timedelta(hours=1), "half_day": _DAY / 2, "fortnight": 14 * _DAY, "other_day": 2 * _DAY}


@dataclass(frozen=True)
class Reading:
    rule: Rule
    exact: bool = True  # it says all that the words do
    has_its_day: bool = True  # or else that is counted from today: "every three months"


def read(text: str, now: datetime | None) -> Reading | None:
    """`text` is in figures, and names no first or last day. With no `now`, the owner's place is not known."""
    but = cues.BUT_NOT.search(text)
    said = words.find(text.replace(but[0], " ") if but else text)
    every = _every(said)
    china = which_day.follows_china(text, now) if now else not text.isascii()
    named = [each for each in which_day.named(said) if not each.said.keys() & which_day.RELATIVE]
    if every and not every.in_days:
        found = _within_the_day(said, every.span, named, china)
    elif found := _on_days(said, every, named, china, now):
        found = _at_times(found, said, now)
    if not found:
        return None
    if but:
        narrower = without_days(found.rule, but[0], china)
        found = replace(found, rule=narrower or found.rule, exact=found.exact and bool(narrower))
    return replace(found, exact=found.exact and not said.unread and not cues.TOO_FINE.search(said.text))


def _every(said: Words) -> Length | None:
    named = cues.NAMED_INTERVAL.search(said.text)
    if named and named["half_year"]:
        return Length(0, 0, months=6, in_days=True)
    if named and not (named["half_day"] and (said.clocks or said.parts)):
        span = _NAMED[named.lastgroup or ""]
        return Length(0, 0, span, in_days=span >= _DAY)
    return min((each for each in said.lengths if each.way == "every"), key=lambda each: each.roughly, default=None)


def listed(numbers: Iterable[int]) -> str:
    return ",".join("L" if each < 0 else str(each) for each in sorted(set(numbers), key=lambda each: each % 99))


def weekdays_of(named: list[Day]) -> set[int]:
    """As cron counts them."""
    found = {(each.said["weekday"] + 1) % 7 for each in named if "weekday" in each.said}
    for one, other in pairwise(named):
        if other.ends_range and "weekday" in one.said and "weekday" in other.said:
            length = (other.said["weekday"] - one.said["weekday"]) % 7
            found |= {(one.said["weekday"] + 1 + each) % 7 for each in range(length)}
    found |= WEEKEND if any(each.said.keys() & {"weekend", "off"} for each in named) else set()
    return found | (WORKWEEK if any("working" in each.said for each in named) else set())


def _of_the_week(named: list[Day], china: bool) -> Rule:
    """Its beat is the last three fields of a cron expression."""
    if china and named and all(each.said.get("working") == WORKING_DAY for each in named):
        return Rule("* * *", on="workdays")
    if china and named and all("off" in each.said for each in named):
        return Rule("* * *", on="days off")
    return Rule(f"* * {_field(weekdays_of(named) or WEEK)}")


def _field(weekdays: Iterable[int]) -> str:
    return {WEEK: "*", WORKWEEK: "1-5"}.get(frozenset(weekdays)) or listed(weekdays)


def _within_the_day(said: Words, span: timedelta, named: list[Day], china: bool) -> Reading | None:
    """ "Every two hours", perhaps "from 9 to 5" and "on weekdays"."""
    minutes, times = span // timedelta(minutes=1), clocks.named(said)
    if not minutes or span % timedelta(minutes=1):
        return None
    week = _of_the_week(named, china)
    if len(times) == 2 and times[1].ends_range:
        (first, minute), last = divmod(times[0].likeliest, 60), min(times[1].likeliest, clocks.DAY - 1)
        if minutes % 60 == 0 and last > times[0].likeliest:
            hours = listed(each // 60 for each in range(times[0].likeliest, last + 1, minutes))
            return Reading(replace(week, beat=f"{minute} {hours} {week.beat}", zone=_zone(said)))
        if 60 % minutes == 0 and not minute and last % 60 in {0, 59} and last // 60 > first:
            hours = f"{first}-{(last - 1) // 60}"
            return Reading(replace(week, beat=f"*/{minutes} {hours} {week.beat}", zone=_zone(said)))
    on = week.on or (f"days {listed(weekdays_of(named))}" if weekdays_of(named) else "")
    beat = "every 1h" if cues.NAMED_INTERVAL.search(said.text) and minutes == 60 else f"every {minutes}m"
    return Reading(Rule(beat, on=on), exact=not times and not cues.PART_OF_THE_TIME.search(said.text))


def _on_days(said: Words, every: Length | None, named: list[Day], china: bool, now: datetime | None) -> Reading | None:
    """Its beat is the last three fields of a cron expression, or an interval."""
    months, span = (every.months, every.span.days) if every else (0, 0)
    each_named = {name for each in named if cues.EVERY.search(said.before(each.start)) for name in each.said}
    quarterly = any("month_of_quarter" in each.said for each in named) and cues.REPEATS.search(said.text)
    if (months and months % 12 == 0) or cues.YEARLY.search(said.text) or each_named & {"month", "term", "easter"}:
        return _yearly(named, months)
    if months or quarterly or cues.MONTHLY.search(said.text) or each_named & {"day", "nth"}:
        found = _monthly(named, months, china, now)
        return replace(found, exact=found.exact and not span)  # "every second Tuesday" may be either
    weekdays = weekdays_of(named)
    if span > 7 and span % 7 == 0 and len(weekdays) > 1:
        return Reading(Rule(f"* * {_field(weekdays)}", stride=f"{span // 7} weeks"))
    if span not in {0, 1, 7}:
        return Reading(Rule(f"every {span}d"), exact=span % 7 == 0 or not weekdays)
    is_weekly = span == 7 or cues.WEEKLY.search(said.text) or each_named & {"weekday", "weekend", "off", "working"}
    if span == 1 or cues.DAILY.search(said.text) or cues.WORKDAYS.search(said.text) or (is_weekly and weekdays):
        only_saturday = (
            weekdays == WEEKEND and not (said.clocks or span == 1) and all("weekend" in each.said for each in named)
        )
        return Reading(Rule("* * 6") if only_saturday else _of_the_week(named, china))
    return Reading(Rule("* * 1")) if is_weekly else None


def _yearly(named: list[Day], months: int) -> Reading | None:
    if not named:
        return None
    said = named[0].said
    rule = Rule("* * *", stride=f"{months} months" if months > 12 else "", shift=said.get("plus", 0))
    if "term" in said or "easter" in said:
        on = calendars.TERMS[said["term"]] if "term" in said else "easter"
        return Reading(replace(rule, on=on, stride="", shift=said.get("easter", 0)), len(named) == 1 and months <= 12)
    if "month" not in said:
        return None
    in_months, numbers = {each.said.get("month", 0) for each in named}, {each.said.get("day", 1) for each in named}
    beat = f"{listed(numbers)} {listed(in_months)} *"
    if "weekday" in said:
        beat = f"* {listed(in_months)} {_nth_weekday(named[0])}"
    exact = 1 in {len(in_months), len(numbers)} and not said.keys() & {"leap", "toward", "working"}
    exact &= all(0 < each <= 12 for each in in_months) and 0 not in numbers and not (said.get("lunar") and months > 12)
    lunar = bool(said.get("lunar"))
    if lunar and "weekday" in said:
        return None
    return Reading(replace(rule, beat=beat, lunar=lunar), exact)


def _nth_weekday(day: Day) -> str:
    nth = day.said.get("nth", 0)
    return f"{(day.said['weekday'] + 1) % 7}{'L' if nth < 0 else f'#{nth}' if nth else ''}"


def _monthly(named: list[Day], months: int, china: bool, now: datetime | None) -> Reading:
    said = named[0].said if named else {}
    rule = Rule("* * *", stride=f"{months} months" if months > 1 else "")
    if "working" in said:
        kind = "workday" if china and said["working"] == WORKING_DAY else "weekday"
        return Reading(replace(rule, on=f"{kind} {said.get('nth', 1)}"), "nth" in said and len(named) == 1)
    if "weekday" in said:
        each_nth = all({"nth", "weekday"} <= each.said.keys() and each.said["nth"] < 5 for each in named)
        return Reading(
            replace(rule, beat=f"* * {','.join(map(_nth_weekday, named if each_nth else named[:1]))}"), each_nth
        )
    numbers = {each.said["day"] for each in named if "day" in each.said}
    for one, other in pairwise(named):
        numbers |= set(range(one.said.get("day", 32), other.said.get("day", 0))) if other.ends_range else set()
    exact = all(each.said.keys() & {"day"} for each in named) and all(each < 32 and each != 0 for each in numbers)
    if "month_of_quarter" in said:
        return Reading(Rule(f"{listed(numbers)} {listed(range(said['month_of_quarter'] + 1, 13, 3))} *"), exact)
    has_its_day = bool(numbers)
    numbers = numbers or {now.day if now and months > 1 else 1}
    # Cron would leave out each month that lacks the day.
    numbers = {-1 if each == 31 or (each > 28 and not has_its_day) else each for each in numbers}
    lunar = any(each.said.get("lunar") for each in named)
    return Reading(replace(rule, beat=f"{listed(numbers)} * *", lunar=lunar), exact, has_its_day)


def on_day_of_month(found: Reading, day: int) -> Reading:
    minute, hour, _, rest = found.rule.beat.split(maxsplit=3)
    return replace(found, rule=replace(found.rule, beat=f"{minute} {hour} {day if day <= 28 else 'L'} {rest}"))


def _at_times(found: Reading, said: Words, now: datetime | None) -> Reading:
    """Times that differ in their minutes are more than one cron expression can hold."""
    rule = found.rule
    if rule.beat.startswith("every"):  # its first time sets the hour
        return replace(found, exact=found.exact and len(clocks.named(said)) < 2)
    every = [each for each in clocks.named(said) if not each.ends_range]
    times = [each.likeliest for place, each in enumerate(every) if not place or each.joined]
    usual = 60 * now.hour + now.minute if now and said.this_time else 60 * MORNING.hour
    lead = next((each for each in said.lengths if each.way.startswith(("before", "after"))), None)
    moved = (lead.roughly // timedelta(minutes=1) * (-1 if lead.way.startswith("before") else 1)) if lead else 0
    shifts, minutes = zip(*(divmod(each + moved, clocks.DAY) for each in times or [usual]), strict=True)
    is_daily = rule == Rule("* * *")
    exact = found.exact and len({each % 60 for each in minutes}) == 1 and (is_daily or len(set(shifts)) == 1)
    exact &= not lead or (not lead.months and not lead.working and (lead.in_days or bool(times)))
    exact &= (not said.zone or bool(_zone(said))) and not has_times_by_day(which_day.named(said), every)
    hours = listed(each // 60 for each in minutes if each % 60 == minutes[0] % 60)
    shift = 0 if is_daily else rule.shift + shifts[0]
    rule = replace(rule, beat=f"{minutes[0] % 60} {hours} {rule.beat}", shift=shift, zone=_zone(said))
    return replace(found, rule=rule, exact=exact)


def has_times_by_day(named: list[Day], times: list[clocks.Time]) -> bool:
    """ "Every Monday at 9 and Friday at 5" is two series."""
    weekly = [day for day in named if day.said.keys() <= {"weekday", "weekend", "working", "day"}]
    return len(weekly) > 1 and any(
        one.end <= day.start < other.start for one, other in pairwise(times) for day in weekly
    )


def _zone(said: Words) -> str:
    if not said.zone or hasattr(said.zone, "key"):
        return getattr(said.zone, "key", "")
    hours, odd = divmod(said.zone.utcoffset(None) or timedelta(), timedelta(hours=1))
    return "" if odd else f"Etc/GMT{-hours:+}"


def without_days(rule: Rule, text: str, china: bool) -> Rule | None:
    """Less the days of the week, or China's holidays, that the text names. None if no rule can say that."""
    named = which_day.named(words.find(text))
    if cues.HOLIDAYS.search(text) or (china and any("off" in each.said for each in named)):
        if not china or rule.on not in {"", "workdays"}:
            return None
        rule = replace(rule, on="workdays")
        named = [each for each in named if "off" not in each.said]
        return only_days(rule, WEEK - weekdays_of(named)) if named else rule
    return only_days(rule, WEEK - weekdays_of(named)) if weekdays_of(named) else None


def only_days(rule: Rule, weekdays: Iterable[int]) -> Rule | None:
    """None if no day would be left, or if the rule does not go by the week."""
    if rule.beat.startswith("every"):
        had = {int(each) for each in rule.on if each.isdigit()} or WEEK
        kept = listed(had & set(weekdays))
        return replace(rule, on=f"days {kept}") if kept and (not rule.on or had != WEEK) else None
    *time, day, month, field = rule.beat.split()
    spans = [each.split("-") for each in field.replace("*", "0-6").split(",")]
    if day != "*" or rule.shift or not all(each.isdigit() for span in spans for each in span):
        return None
    kept_days = {each % 7 for span in spans for each in range(int(span[0]), int(span[-1]) + 1)} & set(weekdays)
    return replace(rule, beat=" ".join([*time, day, month, _field(kept_days)])) if kept_days else None
