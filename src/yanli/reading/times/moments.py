"""When something is to happen, from how people say it: "Friday at 4", "半小时后", "three days before Christmas"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby

from yanli.acts.times import MORNING, Moment
from yanli.errors import YanliError
from yanli.reading.cues import time_words as word_cues
from yanli.reading.cues import times as cues
from yanli.reading.times import clocks, phrases, rules, which_day, words
from yanli.reading.times.clocks import Time
from yanli.reading.times.numbers import in_figures as in_figures
from yanli.reading.times.words import Day, Length, Word, Words
from yanli.store import calendars, schedules
from yanli.text import fold, subject
from yanli.wording import table

_BETWEEN_TIMES = subject("于 於 到 至 从 從 开始 開始 起 份 那天 整 钟")
_NIGHT_ENDS = 4  # o'clock. Until then, people have not yet slept, and the day that has begun is their "tomorrow"
_SHIFTS = {"before": -1, "before_it": -1, "after": 1, "after_it": 1, "then": 1}


def moment(text: str, now: datetime) -> Moment | None:
    """Of several, the earliest still to come: a reminder precedes what it is for.

    None if part of it is not understood, since the rest would give a wrong time.
    """
    with suppress(YanliError):
        return moment_or_refusal(text, now)
    return None


def moment_or_refusal(text: str, now: datetime) -> Moment | None:
    """Raises `YanliError` where it depends on working days that are not known."""
    said = words.of(text)
    if said.unread:
        return None
    if delay := next(
        (each for each in said.lengths if each.way in {"in", "later", "timer"} and not each.in_days), None
    ):
        there = datetime.combine(which_day.added(now.date(), delay, False), now.timetz()) - timedelta(delay.span.days)
        return Moment((there.astimezone(UTC) + delay.span).astimezone(now.tzinfo), True)
    named, times = which_day.named(said), clocks.named(said)
    if said.this_time and not times:
        times = [Time(0, 0, (60 * now.hour + now.minute,))]
    shift = next((each for each in said.lengths if each.way in _SHIFTS), None)
    if not named and shift and shift.way == "then":  # "the next day", after nothing
        named, shift = [Day(shift.start, shift.end, {"days": 1})], None
    if (said.parts and not times) or (not named and word_cues.SOME_DAY.search(said.covered)):
        return None
    if shift and not shift.in_days and not any(each.exact for each in times):
        return None  # an hour before what?
    if shift and shift.way == "after" and shift.in_days and not named:
        return None
    found = (_first(said, day, at, shift, now) for day, at in _pairs(named, times))
    return min(filter(None, found), key=lambda each: each.at, default=None)


def _pairs(named: list[Day], times: list[Time]) -> Iterator[tuple[Day | None, Time | None]]:
    """Each day with the times that go with it: "5pm today and 3pm tomorrow". A range counts from its start."""
    starts: list[Day | Time] = [each for each in named if not each.ends_range]
    for place, at in enumerate(times):
        day = max((each for each in named if each.start < at.start), key=lambda each: each.start, default=None)
        # In "Friday 9am to Sunday 5pm", the second time is the last day's.
        has_begun = day and day.ends_range and place and times[place - 1].start < day.start
        starts += [] if at.ends_range or has_begun else [at]
    in_order = sorted(starts, key=lambda each: each.start)
    runs = [list(run) for _, run in groupby(in_order, type)]
    for place in range(0, len(runs), 2):
        both = [*runs[place], *(runs[place + 1] if runs[place + 1 :] else runs[place - 1] if place else [])]
        its_days: list[Day | None] = [each for each in both if isinstance(each, Day)]
        its_times: list[Time | None] = [each for each in both if isinstance(each, Time)]
        yield from ((day, at) for day in its_days or [None] for at in its_times or [None])


def _first(said: Words, day: Day | None, at: Time | None, shift: Length | None, now: datetime) -> Moment | None:
    zone = said.zone if said.zone and at else now.tzinfo
    there = now.astimezone(zone)
    around = [there.date() + timedelta(each) for each in (-1, 0, 1)]
    its_days = _its_days(said, day, at, now) if day else around
    for each in its_days:
        for minutes in _its_minutes(at, there, is_today=each == there.date(), has_day=bool(day)):
            found = datetime.combine(each, time(), zone) + timedelta(minutes=minutes)
            found = _shifted(found, shift, said.text, now) if shift else found
            if found > now:
                return Moment(found.astimezone(now.tzinfo), bool(at))
    if not at and not shift and now.date() in its_days:
        return Moment(now + timedelta(hours=2), False)  # "later today"
    return None


def _its_days(said: Words, day: Day, at: Time | None, now: datetime) -> list[date]:
    """Those to try, in order. "Friday", said on a Friday night, is a week on."""
    what = day.said
    if said.this_time and what.keys() <= {"weeks", "months", "years"}:
        what = {**what, "days": 0}
    found = which_day.coming(what, said.text, now)
    if what.keys() <= {"year", "years"} and (now.date() in found or word_cues.PART_OF_A_YEAR.search(said.covered)):
        return []  # "this year" and "明年夏天" give no day to choose
    if "nth" in what and not what.keys() & {"month", "months", "weekday", "working"}:  # the 37th week of a year
        return []
    # The first minute of a day is left out, since it also stands for a date that has no time.
    is_up_late = time(0, 1) <= now.time() < time(_NIGHT_ENDS)
    if found and is_up_late and what in ({"days": 0}, {"days": 1}) and not said.this_time:
        return [found[0] - timedelta(1), *found] if not at or at.likeliest >= 60 * _NIGHT_ENDS else found
    if not which_day.is_one_day(what):
        if not at or not what.keys() & {"weekend", "working", "off"}:
            found = [each for each in found if each > now.date()] or found
        return found[:2]
    if said.before(day.start).endswith("after ") and not at and not any(each.way in _SHIFTS for each in said.lengths):
        return [each + timedelta(1) for each in found[:1]]
    comes_round = what.keys() <= {"weekday", "day", "nth", "working"}
    return found[: 2 if comes_round else 1]


def _its_minutes(at: Time | None, now: datetime, *, is_today: bool, has_day: bool) -> tuple[int, ...]:
    """A bare hour with no day is the next of its two, unless that is in the middle of the night."""
    if not at:
        return (60 * MORNING.hour,)
    if not has_day and (at.minutes[0] >= 5 * 60 or (is_today and now.hour < _NIGHT_ENDS)):
        return at.minutes
    return tuple(each for each in at.minutes if each >= at.likeliest) if is_today else (at.likeliest,)


def _shifted(at: datetime, shift: Length, text: str, now: datetime) -> datetime:
    sign, china = _SHIFTS[shift.way], which_day.follows_china(text, now)
    day = which_day.added(at.date(), shift, china, sign)
    if shift.working and china and (year := max(day, at.date()).year) > calendars.last_known_year():
        raise schedules.unknown_year(text, year)
    return datetime.combine(day, at.timetz()) + sign * timedelta(seconds=shift.span.seconds)


def repetition(text: str) -> str | None:
    """As a schedule, as nearly as one can say it, and with no first or last day. `repeats.repeating` is exact."""
    found = rules.read(in_figures(text), None)
    return str(found.rule) if found else None


def names_a_time(text: str) -> bool:
    said = words.of(text)
    return bool(said.clocks or said.parts)


def names_an_hour(text: str) -> bool:
    """And not only a part of the day."""
    return any(each.exact for each in clocks.named(words.of(text)))


def names_a_day(text: str) -> bool:
    return bool(which_day.named(words.of(text)))


def day_in(text: str, now: datetime) -> str:
    """The words for the first day to come that it names."""
    said = words.of(text)
    named = (said.text[each.start : _past_parts(said, each)] for each in which_day.named(said))
    return next((each for each in named if moment(f"on {each}", now.replace(hour=0, minute=0))), "")


def _past_parts(said: Words, day: Day) -> int:
    """ "Tonight" and "明早" are one word."""
    return next((each.end for each in said.parts if each.start == day.end), day.end)


def ahead(text: str) -> timedelta:
    """ "An hour before" is no time until it is known before what."""
    return next((each.roughly for each in words.of(text).lengths if each.way == "before"), timedelta())


def counts_from_its_own(text: str) -> bool:
    """ "Two days after March 20" does, and "two days after the operation" does not."""
    return any(each.way in {"before_it", "after_it"} for each in words.of(text).lengths)


def length(text: str) -> timedelta | None:
    """The first length of time that is named. A month is 30 days."""
    return next((each.roughly for each in words.of(text).lengths if each.way != "then"), None)


def clock_near(text: str, old: time) -> time | None:
    """In place of 20:00, a bare "9" is 21:00."""
    first = next(iter(clocks.named(words.of(text))), None)
    options = [time(*divmod(each % clocks.DAY, 60)) for each in first.minutes] if first else []
    waking = [each for each in options if each.hour >= min(old.hour - 2, 6)] or options
    return min(waking, key=lambda each: abs(each.hour - old.hour), default=None)


def one_by_one(text: str) -> list[str]:
    """ "Tomorrow at 10am and 4pm" and "周一和周四" are two times. Each is given with the words that they share."""
    said = words.of(text)
    named, times = which_day.named(said), clocks.named(said)
    is_series = bool(rules.read(said.text, None))
    if is_series and not rules.has_times_by_day(named, times):
        named = []  # they are the days of one series
    is_a_list = any(each.joined and not each.ends_range for each in named)
    is_a_list |= any(each.joined and not each.ends_range for each in times)
    if said.unread or not (is_a_list or (named[1:] and times[1:] and word_cues.LISTED.search(said.covered))):
        return [in_figures(text)]
    shared = said.text
    spoken: list[Word] = [*named, *times, *said.parts]
    for each in spoken:
        shared = shared[: each.start] + " " * (each.end - each.start) + shared[each.end :]
    if is_series and not rules.read(shared, None):  # "every morning" has lost its morning, "every Monday" its Monday
        shared += " weekly" if named else " daily"
    return [f"{shared}; {_spelt_day(said, day)} {_spelt_time(at)}" for day, at in _pairs(named, times)]


def _spelt_day(said: Words, day: Day | None) -> str:
    """With what it has from its neighbour in the list, in the shortest words that are read again."""
    if not day:
        return ""
    own = "on " + said.text[day.start : _past_parts(said, day) if day.said.keys() == {"days"} else day.end]
    written = {name for each in said.days if day.start <= each.start < day.end for name in each.said}
    lent = {name: value for name, value in day.said.items() if name not in written}
    spelt = [f"{lent[name]}{unit}" for name, unit in (("year", "年"), ("month", "月")) if name in lent]
    shifts = (("years", "年"), ("months", "月"), ("weeks", "周"))
    spelt += [("下" * lent[name] or "本") + unit for name, unit in shifts if name in lent]
    if lent and "day" in day.said and day.said["day"] > 0:
        own = f"{day.said['day']}号"
    return " ".join(["农历" * ("lunar" in lent), *spelt, own])


def _spelt_time(at: Time | None) -> str:
    if not at:
        return ""
    hour, minute = divmod(at.minutes[0], 60)
    half = "" if at.minutes[1:] else "pm" if 12 <= hour < 24 else "am"
    return f"{'at night ' * (hour >= 24)}at {hour % 12 or 12}:{minute:02}{half}"


def spans(text: str) -> list[tuple[int, int]]:
    """Where a folded text has words for a time, in order. They may overlap."""
    return sorted([*phrases.find(text), *(each.span() for each in cues.TIME_WORDS.finditer(text))])


def opening(text: str) -> str:
    """The words for a time with which a folded text begins."""
    end = 0
    for start, stop in spans(text):
        if subject(text[end:start]) - _BETWEEN_TIMES:
            break
        end = max(end, stop)
    return text[:end]


def closing(text: str) -> str:
    """The words for a time with which a folded text ends."""
    start = len(text)
    for begins, end in sorted(spans(text), key=lambda span: -span[1]):
        if subject(text[end:start]) - _BETWEEN_TIMES:
            break
        start = min(start, begins)
    return text[start:]


def without(text: str) -> str:
    """What is left once the words for times are taken out."""
    return cues.TIME_WORDS.sub(" ", in_figures(text))


def weekdays(text: str) -> list[int]:
    """As cron counts them, from Sunday."""
    known = table("dates")["weekdays"]
    found = cues.WEEKDAY.finditer(fold(text))
    named = (word for each in found for word in each["zh"] or [each["name"]])
    return [(known[word] + 1) % 7 for word in named if word in known]


def is_bare_weekday(text: str) -> bool:
    """Whether it names a weekday that comes round, as "Friday" does and "this Friday" does not."""
    return bool(weekdays(text)) and not re.search("(?i)this|next|[这這本下]", text)
