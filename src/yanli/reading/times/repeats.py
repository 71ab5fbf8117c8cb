"""Schedules in words: "every weekday at 8 until June"."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from yanli.acts.times import MORNING, Moment
from yanli.reading.cues import Cue
from yanli.reading.cues import times as cues
from yanli.reading.times import clocks, dates, moments, numbers, rules, which_day
from yanli.reading.times import words as time_words
from yanli.reading.times.words import Day, Word, Words
from yanli.store import calendars, schedules
from yanli.store.schedules import Rule
from yanli.wording import tell

_END_OF_DAY = time(23, 59)


def read(words: str, now: datetime) -> Moment | None:
    """Once, or the first time of several. Raises `YanliError` for what cannot be kept as it was said."""
    if (repeat := repeating(words, now)) and (first := schedules.next_after(repeat, now)):
        return Moment(first, moments.names_a_time(words) or time_words.of(words).this_time, repeat)
    return moments.moment_or_refusal(words, now)


def names_any(words: str, now: datetime) -> bool:
    return bool(moments.moment(words, now) or moments.repetition(words) or cues.SO_MANY_TIMES.search(words))


def repeating(words: str, now: datetime) -> str | None:
    """None if the words name no repetition. One that cannot be kept as it was said is an error."""
    bounds, rest = _bounds(words)
    if moments.names_a_time(rest):  # the times themselves say how many
        rest = cues.TIMES_A_DAY.sub(" every", rest)
    found = rules.read(rest, now)
    if not found and cues.DAYS_IN_A_ROW.match(bounds.get("lasting", "")) and moments.names_a_time(rest):
        found = rules.read(rest := f"{rest}, every day", now)  # 连续三天早上八点
    if cues.SO_MANY_TIMES.search(rest) or (not found.exact if found else cues.REPEATS.search(rest)):
        raise schedules.refusal(words, tell("cannot_repeat"))
    if not found:
        return None
    if not found.has_its_day and (begins := moments.moment(bounds.get("starting", ""), now)):
        found = rules.on_day_of_month(found, begins.at.day)  # "every two months from the 15th"
    first_day, last_day = _days_beside(rest, found.rule, now)
    start = _start(found, bounds.get("starting", ""), rest, first_day, now)
    endless = schedules.joined(str(found.rule), start, None)
    end = last_time(endless, bounds, now) or (datetime.combine(last_day, _END_OF_DAY, now.tzinfo) if last_day else None)
    schedule = schedules.joined(str(found.rule), start, end)
    if (bounds.keys() - {"starting"} and not end) or ("starting" in bounds and not start):
        raise schedules.refusal(words, tell("cannot_repeat"))
    if not (first := schedules.next_after(schedule, now)):
        raise schedules.refusal(words, tell("cron_never"))
    if found.rule.needs_chinas_days and first.year > calendars.last_known_year():
        raise schedules.unknown_year(words, first.year)
    return schedule


def _bounds(words: str) -> tuple[dict[str, str], str]:
    """The words for when it begins and ends, and the rest. "From 9 to 5" and "from Monday to Friday" are neither."""
    said = time_words.of(words)
    ranges: list[Word] = [each for pair in pairwise(which_day.named(said)) if pair[1].ends_range for each in pair]
    ranges += [each for pair in pairwise(clocks.named(said)) if pair[1].ends_range for each in pair]
    kinds: dict[str, Cue] = {
        "lasting": cues.LASTING,
        "count": cues.COUNT,
        "starting": cues.STARTING,
        "ending": cues.ENDING,
    }
    bounds, rest = {}, said.text
    for name, cue in kinds.items():
        for found in cue.finditer(rest):
            inside = [each for each in said.every() if found.start() <= each.start < found.end()]
            in_range = any(found.start() <= each.start < found.end() for each in ranges)
            if not in_range and (inside or name in {"count", "lasting"} or cues.SOME_END.match(found[0])):
                end = max(each.end for each in inside) if inside and found[0].isascii() else found.end()
                bounds[name] = rest[found.start() : end]
                rest = rest[: found.start()] + " " * len(bounds[name]) + rest[end:]
                break
    return bounds, " ".join(rest.split())


def _days_beside(rest: str, rule: Rule, now: datetime) -> tuple[date | None, date | None]:
    """The first and last day of "下周每天", "every hour tomorrow" and "every day from 3 to 9 May"."""
    said = time_words.find(rest)
    takes_dates = schedules.interval(rule.beat) or (
        rule.beat.split()[2:4] == ["*", "*"] and rule.on in {"", "workdays"}
    )
    kinds = which_day.RELATIVE | ({"month", "day", "year"} if takes_dates else set())
    named = [each for each in which_day.named(said) if each.said.keys() & kinds and _is_beside(said, each)]
    if not named or not (first := _run(named[0], rest, now)):
        return None, None
    if named[1:] and named[1].ends_range:
        since = now if named[1].said.keys() & which_day.RELATIVE else datetime.combine(first[0], time(), now.tzinfo)
        return first[0], max(_run(named[1], rest, since), default=first[0])
    is_for_one_day = any(each.way == "every" and not each.in_days for each in said.lengths)
    return first[0], first[-1] if is_for_one_day or not which_day.is_one_day(named[0].said) else None


def _is_beside(said: Words, day: Day) -> bool:
    """In "watch tomorrow's flight every hour", tomorrow says which flight."""
    return bool(cues.AFTER_A_SERIES.search(said.before(day.start)) or cues.BEFORE_A_SERIES.match(said.covered, day.end))


def _run(day: Day, text: str, now: datetime) -> list[date]:
    """The next days in a row that fit."""
    found = which_day.coming(day.said, text, now)
    return [each for place, each in enumerate(found) if (each - found[0]).days == place]


def _start(found: rules.Reading, starting: str, rest: str, first_day: date | None, now: datetime) -> datetime | None:
    rule, seconds = found.rule, schedules.interval(found.rule.beat) or 0
    begins = moments.moment(starting, now)
    if starting and not begins:
        return None
    if begins and not begins.timed:
        first_day = now.date() if _is_today(starting) else begins.at.date()
    opens = datetime.combine(first_day, time(), now.tzinfo) if first_day else None
    opens = begins.at if begins and begins.timed else opens
    if seconds >= 86_400:  # "every other Monday at 8" keeps to that day and hour
        return opens if begins and begins.timed else _first_of_interval(rest, opens, now)
    if seconds and opens and not (begins and begins.timed):
        return max(now + timedelta(seconds=seconds), datetime.combine(opens, MORNING, now.tzinfo))
    if seconds:
        return opens or (now + timedelta(seconds=seconds) if rule.on else None)
    if not rule.stride:
        return opens
    if not found.has_its_day and not opens:
        opens = datetime.combine(dates.span("month", now.date(), int(rule.stride.split()[0]))[0], time(), now.tzinfo)
    return schedules.next_after(schedules.joined(str(replace(rule, stride="")), opens, None), now)


def _is_today(starting: str) -> bool:
    return any(each.said == {"days": 0} for each in time_words.of(starting).days)


def _first_of_interval(rest: str, opens: datetime | None, now: datetime) -> datetime | None:
    said = time_words.find(rest)
    weekdays, times = rules.weekdays_of(which_day.named(said)), clocks.named(said)
    if not (weekdays or times or opens):
        return None
    hour, minute = divmod(times[0].likeliest % clocks.DAY, 60) if times else (MORNING.hour, 0)
    rule = Rule(f"{minute} {hour} * * {rules.listed(weekdays) or '*'}", zone=getattr(said.zone, "key", ""))
    return schedules.next_after(schedules.joined(str(rule), opens, None), now)


def last_time(schedule: str, bounds: dict[str, str], now: datetime) -> datetime | None:
    """By its `count`, its `lasting` or its `ending`, whichever the words give."""
    coming = schedules.slots(schedule, now, now)
    if times := cues.COUNT.search(bounds.get("count", "")):
        return next(islice(coming, max(1, int(numbers.number(times["count"] or times["zh"]) or 1)) - 1, None), None)
    if length := moments.length(cues.THE_NEXT.sub("1 ", bounds.get("lasting", ""))):
        if length < timedelta(1) and not schedules.parts(schedule)[1]:  # "every 20 minutes for an hour"
            return now + length
        return next(coming, now) + length - timedelta(seconds=1)
    ending = bounds.get("ending", "")
    if (named := moments.moment(ending, now)) and named.timed:
        return named.at
    run = next((_run(each, ending, now) for each in which_day.named(time_words.of(ending))), [])
    return datetime.combine(run[-1], _END_OF_DAY, now.tzinfo) if run else None


def end_in(schedule: str, words: str, now: datetime) -> datetime | None:
    return last_time(schedule, _bounds(words)[0], now)


def changed(schedule: str, words: str, due: datetime, now: datetime) -> str:
    """With the days or the time of day that the words name, and otherwise as it was."""
    rule, (_, start, end) = schedules.rule_of(schedule), schedules.parts(schedule)
    due = due.astimezone(ZoneInfo(rule.zone)) if rule.zone else due
    clock = moments.clock_near(words, due.time()) or due.time()
    named = moments.moment(words, now) if moments.names_a_day(words) else None
    if new := repeating(words, now):
        _, new_start, new_end = schedules.parts(new)
        start = new_start or (start if start and start > now else None)  # one that is yet to begin still waits
        if moments.names_a_time(words):
            return schedules.joined(str(schedules.rule_of(new)), start, new_end or end)
        return _at_clock(replace(schedules.rule_of(new), zone=rule.zone), clock, start or due, start, new_end or end)
    if not schedules.interval(rule.beat):
        minute, hour, day, month, weekday = rule.beat.split()
        if weekday != "*" and (named_days := moments.weekdays(words)):
            weekday = ",".join(map(str, named_days)) + weekday.lstrip("0123456789,-")
        elif day != "*" and named:
            its = calendars.lunar(named.at.date()) if rule.lunar else named.at
            day, month = str(its.day), month if month == "*" else str(abs(its.month))
        rule = replace(rule, beat=f"{minute} {hour} {day} {month} {weekday}")
    return _at_clock(rule, clock, named.at if named else due, start, end)


def _at_clock(rule: Rule, clock: time, day: datetime, start: datetime | None, end: datetime | None) -> str:
    """An interval has no time of day, so it is counted from that time on `day`."""
    if schedules.interval(rule.beat):
        return schedules.joined(str(rule), datetime.combine(day, clock, day.tzinfo), end)
    rule = replace(rule, beat=f"{clock.minute} {clock.hour} {rule.beat.split(maxsplit=2)[2]}")
    return schedules.joined(str(rule), start and datetime.combine(start, time(), start.tzinfo), end)


def shifted(schedule: str, due: datetime, to: datetime) -> str:
    """With the slot `due`, and those after it, moved `to` another time."""
    rule, (_, start, end) = schedules.rule_of(schedule), schedules.parts(schedule)
    if rule.zone:
        due, to = due.astimezone(ZoneInfo(rule.zone)), to.astimezone(ZoneInfo(rule.zone))
    if not schedules.interval(rule.beat) and (moved := (to.date() - due.date()).days):
        minute, hour, day, month, weekday = rule.beat.split()
        if rule != Rule(rule.beat):
            rule, start = replace(rule, shift=rule.shift + moved), start and start + timedelta(moved)
        else:
            weekday = str(to.isoweekday() % 7) if weekday.isdigit() else weekday
            month = str(to.month) if month.isdigit() and day.isdigit() else month
            rule = Rule(f"{minute} {hour} {to.day if day.isdigit() else day} {month} {weekday}")
    return _at_clock(rule, to.time(), to, start, end)
