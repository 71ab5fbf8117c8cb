"""A stored schedule in words, such as "on the first Monday of every month at 09:00"."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby, pairwise

from cronsim import CronSim

from yanli.desk import Desk
from yanli.store import schedules
from yanli.store.schedules import Rule

_MOST_TIMES = 6  # of a day, that are named one by one


def in_words(desk: Desk, schedule: str) -> str:
    """A first time that has passed is left out."""
    if at := schedules.once(schedule):
        return desk.say("schedule_once", at=f"{desk.local(at.timestamp()):%Y-%m-%d %H:%M}")
    rule, (_, start, end) = schedules.rule_of(schedule), schedules.parts(schedule)
    terms = [_interval(desk, rule) if schedules.interval(rule.beat) else _cron(desk, rule)]
    if rule.shift:
        days = desk.say("schedule_d" if abs(rule.shift) > 1 else "schedule_one_day", count=abs(rule.shift))
        terms.append(desk.say("schedule_later" if rule.shift > 0 else "schedule_earlier", days=days))
    if rule.zone:
        terms.append(desk.say("schedule_in_zone", zone=rule.zone))
    for key, at in (("schedule_from", start if start and start > desk.now else None), ("schedule_until", end)):
        if at:
            terms.append(desk.say(key, at=f"{desk.local(at.timestamp()):%Y-%m-%d %H:%M}"))
    return desk.say("schedule_comma").join(terms)


def _interval(desk: Desk, rule: Rule) -> str:
    length = rule.beat.removeprefix("every ")
    every = _every(desk, int(length[:-1]), length[-1])
    return _only(desk, [every, _kind_of_day(desk, rule), _stride(desk, rule)])


def _cron(desk: Desk, rule: Rule) -> str:
    fields = rule.beat.split()
    months: Sequence[int]
    if rule.lunar:  # the second lunar month may have a 30th, which cron would refuse
        cron = CronSim(" ".join([*fields[:3], "* *"]), desk.now)
        months = range(1, 13) if fields[3] == "*" else [int(each) for each in fields[3].split(",")]
    else:
        cron = CronSim(rule.beat, desk.now)
        months = sorted(cron.months)
    days = _days(desk, rule, cron, months)
    minutes, hours = sorted(cron.minutes), sorted(cron.hours)
    if len(minutes) * len(hours) <= _MOST_TIMES:
        times = _and(desk, [f"{hour:02}:{minute:02}" for hour in hours for minute in minutes])
        return desk.say("schedule_at", days=days or desk.say("schedule_every_d"), times=times)
    times = _many_times(desk, minutes, hours)
    return desk.say("schedule_all_day", days=days, times=times) if days else times


def _days(desk: Desk, rule: Rule, cron: CronSim, months: Sequence[int]) -> str:
    """Empty for every day."""
    of_months, dates = _months(desk, rule, months), _dates(desk, cron.days)
    weekly = _weekly(desk, rule, [day for day in cron.weekdays if isinstance(day, int)])
    nths = sorted({(each[1], each[0] % 7) for each in cron.weekdays if isinstance(each, tuple)})
    nth_days = [_nth(desk, nth, _weekday(desk, day)) for nth, day in nths]
    by_date = desk.say("schedule_of", days=dates, months=of_months) if dates else ""
    by_nth = desk.say("schedule_of", days=_and(desk, nth_days), months=of_months) if nths else ""
    by_weekday = _and(desk, [each for each in (weekly, by_nth) if each])
    if cron.day_and:
        terms = [by_date, by_weekday]
    else:  # cron takes a day that fits either field
        terms = [_and(desk, [by_date, by_weekday])] if by_date and by_weekday else []
    terms.append(_kind_of_day(desk, rule))
    if len(months) < 12 and (weekly or not (by_date or by_nth)):
        terms.append(desk.say("schedule_in", months=of_months))
    days, stride = _only(desk, terms), _stride(desk, rule)
    return desk.say("schedule_stride", days=days or desk.say("schedule_every_d"), every=stride) if stride else days


def _dates(desk: Desk, days: Collection[int]) -> str:
    numbers = sorted(day for day in days if day > 0)
    if len(numbers) == 31:
        return ""
    listed = _runs(desk, numbers, lambda day: desk.say("schedule_date", day=_ordinal(desk, day)))
    listed += [desk.say("schedule_last_day")] * (CronSim.LAST in days)
    listed += [_nth(desk, -1, desk.say("schedule_weekday"))] * (CronSim.LAST_WEEKDAY in days)
    return _and(desk, listed)


def _weekly(desk: Desk, rule: Rule, days: Collection[int]) -> str:
    """Cron counts Sunday as 0 and as 7."""
    numbers = sorted({day % 7 or 7 for day in days})
    if len(numbers) in {0, 7}:
        return ""
    if numbers == [1, 2, 3, 4, 5]:
        return desk.say("schedule_weekdays")
    names = _and(desk, [_weekday(desk, day) for day in numbers])
    return desk.say("schedule_on" if rule.stride else "schedule_weekly", days=names)


def _months(desk: Desk, rule: Rule, months: Sequence[int]) -> str:
    calendar, names = "lunar" if rule.lunar else "solar", desk.say("schedule_month_names").split(",")
    if len(months) == 12:
        return desk.say("schedule_that_month" if rule.stride else f"schedule_any_{calendar}_month")
    listed = _runs(desk, months, lambda month: str(month) if rule.lunar else names[month - 1])
    return desk.say(f"schedule_{calendar}_months", months=_and(desk, listed))


def _kind_of_day(desk: Desk, rule: Rule) -> str:
    match rule.on.split():
        case []:
            return ""
        case ["workdays"] | ["days", "off"] | ["easter"]:
            return desk.say(f"schedule_{rule.on.replace(' ', '_')}")
        case ["days", weekdays]:
            return _weekly(desk, rule, [int(day) for day in weekdays.split(",")])
        case [kind, nth]:
            day = _nth(desk, int(nth), desk.say(f"schedule_{kind}"))
            return desk.say("schedule_of", days=day, months=_months(desk, rule, range(1, 13)))
    return desk.say("schedule_term", term=rule.on)


def _stride(desk: Desk, rule: Rule) -> str:
    count, _, unit = rule.stride.partition(" ")
    return _every(desk, int(count), unit) if rule.stride else ""


def _many_times(desk: Desk, minutes: list[int], hours: list[int]) -> str:
    first, last = f"{hours[0]:02}:{minutes[0]:02}", f"{hours[-1]:02}:{minutes[-1]:02}"
    gaps = {later - hour for hour, later in pairwise(hours)}
    if len(minutes) == 1 and len(gaps) == 1 and len(hours) < 24:
        return desk.say("schedule_between", times=_every(desk, min(gaps), "h"), first=first, last=last)
    step = 60 // len(minutes)
    if minutes == [*range(0, 60, step)]:
        times = _every(desk, 1, "h") if step == 60 else _every(desk, step, "m")
    else:
        times = desk.say("schedule_past_the_hour", minutes=_and(desk, _runs(desk, minutes, str)))
    if len(hours) == 24:
        return times
    if gaps <= {1}:
        return desk.say("schedule_between", times=times, first=first, last=last)
    return desk.say("schedule_in_hours", times=times, hours=_and(desk, _runs(desk, hours, str)))


def _every(desk: Desk, count: int, unit: str) -> str:
    if count == 1:
        return desk.say(f"schedule_every_{unit}")
    return desk.say("schedule_every", length=desk.say(f"schedule_{unit}", count=count))


def _weekday(desk: Desk, day: int) -> str:
    return desk.say("schedule_weekday_names").split()[day - 1]


def _nth(desk: Desk, nth: int, day: str) -> str:
    """A negative number counts from the month's end."""
    if nth in {-1, CronSim.LAST}:
        return desk.say("schedule_last", day=day)
    return desk.say("schedule_nth" if nth > 0 else "schedule_nth_last", nth=_ordinal(desk, abs(nth)), day=day)


def _ordinal(desk: Desk, number: int) -> str:
    kind = number % 10 if number % 10 <= 3 and not 11 <= number <= 13 else 0
    return f"{number}{desk.say('schedule_ordinal_endings').split(',')[kind]}"


def _runs(desk: Desk, numbers: Sequence[int], name: Callable[[int], str]) -> list[str]:
    """Three or more numbers in a row are named by the first and the last."""
    named = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [name(number) for _, number in pairs]
        named += [desk.say("schedule_range", first=run[0], last=run[-1])] if len(run) > 2 else run
    return named


def _and(desk: Desk, names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return desk.say("schedule_and", some=desk.say("schedule_list").join(names[:-1]), last=names[-1])


def _only(desk: Desk, terms: Sequence[str]) -> str:
    """A day must fit them all."""
    first, *others = [each for each in terms if each] or [""]
    return first + "".join(desk.say("schedule_only", days=each) for each in others)
