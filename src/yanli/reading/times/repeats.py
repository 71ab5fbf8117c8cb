"""Schedules in words: "every weekday at 8 until June"."""

from datetime import datetime, time, timedelta

from yanli.acts.times import Moment
from yanli.reading.cues import times as cues
from yanli.reading.times import dates, moments
from yanli.store import schedules
from yanli.text import fold
from yanli.wording import tell


def read(words: str, now: datetime) -> Moment | None:
    """Once, or the first time of several."""
    if (repeat := repeating(words, now)) and (first := schedules.next_after(repeat, now)):
        return Moment(first, moments.names_a_time(words), repeat)
    return moments.moment(words, now)


def names_any(words: str, now: datetime) -> bool:
    return bool(moments.moment(words, now) or moments.repetition(words) or cues.TOO_FINE.search(words))


def repeating(words: str, now: datetime) -> str | None:
    """None if the words name no repetition. One that cannot be kept as it was said is an error."""
    bounds = {"starting": cues.STARTING, "ending": cues.ENDING, "lasting": cues.LASTING}
    said = {name: found[0] for name, cue in bounds.items() if (found := cue.search(fold(words)))}
    rest = fold(words)
    for phrase in said.values():
        rest = rest.replace(phrase, " ")
    if moments.names_a_time(rest):  # the times themselves say how many
        rest = cues.TIMES_A_DAY.sub(" every", rest)
    rule = moments.repetition(rest)
    seconds = schedules.interval(rule or "")
    if (
        cues.TOO_FINE.search(cues.BUT_NOT.sub(" ", rest))
        or (not rule and cues.REPEATS.search(rest))
        or (seconds and seconds < 86_400 and cues.PART_OF_THE_TIME.search(fold(words)))
        or (rule and cues.SEVERAL_CLOCKS.search(rest) and "," not in rule.split()[1])
    ):
        raise schedules.refusal(words, tell("cannot_repeat"))
    if not rule:
        return None
    begins = moments.moment(said.get("starting", ""), now)
    start = begins.at if begins else None
    if begins and not begins.timed and not seconds:
        start = datetime.combine(begins.at, time(), now.tzinfo)
    if seconds and seconds >= 86_400:  # "every other Monday at 8" keeps to that day and hour
        first = moments.moment(f"{said.get('starting', '')} {cues.REPEATS.sub(' ', rest).replace('other', ' ')}", now)
        start = first.at if first else None
    first_slot = schedules.next_after(schedules.joined(rule, start, None), now)
    schedule = schedules.joined(rule, start, _end(said, first_slot or now, now))
    if not schedules.next_after(schedule, now):
        raise schedules.refusal(words, tell("cron_never"))
    return schedule


def _end(said: dict[str, str], first: datetime, now: datetime) -> datetime | None:
    if length := moments.length(said.get("lasting", "").replace("next", "1")):
        return first + length - timedelta(seconds=1)
    periods, named = dates.find(said.get("ending", ""), now.date()), moments.moment(said.get("ending", ""), now)
    if named and named.timed:
        return named.at
    days = [*(each.last for each in periods), *([named.at.date()] if named else [])]
    return datetime.combine(max(days), time(23, 59), now.tzinfo) if days else None


def changed(schedule: str, words: str, due: datetime, now: datetime) -> str:
    """With the days or the time of day that the words name, and otherwise as it was."""
    rule, start, end = schedules.parts(schedule)
    clock = moments.clock_near(words, due.time()) or due.time()
    named = moments.moment(words, now) if moments.names_a_day(words, now.date()) else None
    if new := repeating(words, now):
        if moments.names_a_time(words):
            return new if schedules.is_bounded(new) else schedules.joined(new, None, end)
        rule, start, new_end = schedules.parts(new)
        return _at_clock(rule, clock, start or due, start, new_end or end)
    if not schedules.interval(rule):
        minute, hour, day, month, weekday = rule.split()
        if weekday != "*" and (named_days := moments.weekdays(words)):
            weekday = ",".join(map(str, named_days)) + weekday.lstrip("0123456789,-")
        elif day != "*" and named:
            day, month = str(named.at.day), month if month == "*" else str(named.at.month)
        rule = f"{minute} {hour} {day} {month} {weekday}"
    return _at_clock(rule, clock, named.at if named else due, start, end)


def _at_clock(rule: str, clock: time, day: datetime, start: datetime | None, end: datetime | None) -> str:
    """An interval has no time of day, so it is counted from that time on `day`."""
    if schedules.interval(rule):
        return schedules.joined(rule, datetime.combine(day, clock, day.tzinfo), end)
    return schedules.joined(f"{clock.minute} {clock.hour} {rule.split(maxsplit=2)[2]}", start, end)


def shifted(schedule: str, due: datetime, to: datetime) -> str:
    """With the slot `due`, and those after it, moved `to` another time."""
    rule, start, end = schedules.parts(schedule)
    if not schedules.interval(rule) and to.date() != due.date():
        minute, hour, day, month, weekday = rule.split()
        weekday = str(to.isoweekday() % 7) if weekday.isdigit() else weekday
        rule = f"{minute} {hour} {to.day if day.isdigit() else day} {month} {weekday}"
    return _at_clock(rule, to.time(), to, start, end)
