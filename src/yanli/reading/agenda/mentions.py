"""The days and hours that a text names, each with its place. `reading/times` says what they mean."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo
from difflib import SequenceMatcher
from typing import TypeVar

from yanli.errors import YanliError
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import time_words as word_cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import clocks, moments, which_day, words
from yanli.text import language_of

Named = TypeVar("Named", words.Day, clocks.Time)
_LONGEST_STAY = timedelta(90)


@dataclass(frozen=True)
class Mention:
    """A day, an hour, or with neither, other words for a time: "yesterday", "in the morning", "UTC"."""

    start: int
    end: int
    words: str = ""
    first: date | None = None
    last: date | None = None
    vague: bool = False  # some time in that week or month
    said: which_day.Said = field(default_factory=dict, compare=False)
    hours: tuple[time, ...] = ()  # what it can mean, the likeliest first
    until: time | None = None
    zone: tzinfo | None = None
    joined: bool = False  # to the day before it, by "and" or "or"


def find(text: str, now: datetime, *, asking: bool = False) -> list[Mention]:
    """In order, and without habits such as "every Tuesday". On a Friday, "Friday" is today only to one `asking`."""
    plain = cues.BEFORE_A_BARE_HOUR.sub(r"\g<0>at ", moments.in_figures(text.replace("\n", ";")))
    if cues.SIGNS["occasion"].search(plain) and not cues.SIGNS["code"].search(plain):
        plain = cues.DOTTED_DATE.sub(r"\1/\2", plain)
    said = words.find(plain)
    if not (said.days or said.clocks or said.lengths):
        return []
    found = [*_days(said, now, asking), *_counted_down(said, now), *_hours(said)]
    found += [Mention(each.start, each.end) for each in said.others]
    found += [Mention(each.start, each.end) for each in said.parts if _says_when(said, each, found)]
    place, placed = _places(plain, text), list[Mention]()
    for each in sorted(found, key=lambda each: each.start):
        start, end = place(each.start, False), place(each.end, True)
        lead = cues.LEADS.search(text[max(0, start - 20) : start])
        tail = cues.TRAILS.match(text, end)
        start, end = start - len(lead[0]) if lead else start, tail.end() if tail else end
        placed.append(replace(each, start=start, end=end, words=text[start:end]))
    return placed


def _says_when(said: words.Words, part: words.Part, found: Sequence[Mention]) -> bool:
    """As in "Friday evening", and not in "parents' evening"."""
    if any(each.start <= part.start < each.end for each in found):
        return False
    before = (said.text[each.end : part.start] for each in found if each.end <= part.start)
    return any(map(word_cues.SAME_DAY.fullmatch, before)) or any(each.start == part.end for each in found)


def _places(plain: str, text: str) -> Callable[[int, bool], int]:
    """From a start or an end in the text as it is read to one in the text as it was written."""
    if len(plain) == len(text):
        return lambda place, _: place
    steps = SequenceMatcher(None, plain, text.lower(), autojunk=False).get_opcodes()

    def written(place: int, is_end: bool) -> int:
        step, start, _, begins, ends = next(each for each in steps if place - is_end < each[2])
        return begins + place - start if step == "equal" else ends if is_end else begins

    return written


def _with_ends(named: Sequence[Named]) -> Iterator[tuple[Named, Named | None]]:
    for place, each in enumerate(named):
        if not each.ends_range:
            yield each, next((end for end in named[place + 1 : place + 2] if end.ends_range), None)


def _is_a_move(said: words.Words, start: int) -> bool:
    """ "Moved from Tuesday to Thursday" is no range."""
    return bool(cues.MOVED.search(said.text[:start]))


def _days(said: words.Words, now: datetime, asking: bool) -> Iterator[Mention]:
    named = [
        replace(each, ends_range=each.ends_range and not _is_a_move(said, each.start)) for each in which_day.named(said)
    ]
    anchor = None
    for day, end in _with_ends(named):
        around = said.text[max(0, day.start - 6) : day.end + 1]
        is_a_habit = moments.repetition(around) and not time_cues.YEARLY.search(around)
        if is_a_habit or cues.A_MEASURE.match(said.text, day.end - 1):
            continue
        mention = Mention(day.start, (end or day).end, said=day.said, joined=day.joined)
        if day.said.keys() <= {"year", "years"} or not (fits := _coming(day.said, said.text, now)):
            yield mention
            continue
        if not which_day.is_one_day(day.said):
            last = max(each for place, each in enumerate(fits) if (each - fits[0]).days == place)
            mention = replace(mention, first=fits[0], last=last, vague="weekend" not in day.said)
        else:
            first = fits[1] if fits[1:] and fits[0] == now.date() and _is_bare(day.said) and not asking else fits[0]
            if day.said == {"days": 1} and (soon := moments.moment("tomorrow", now)):  # to someone who is up late
                first = soon.at.date()
            mention = replace(mention, first=first, last=first)
            mention = _with_length(said, _after(mention, anchor, now) if anchor else mention)
        if end and mention.first:
            ends = _coming(end.said, said.text, now, mention.first)[:1]
            mention = replace(mention, last=ends[0]) if ends and ends[0] - mention.first <= _LONGEST_STAY else mention
        anchor = mention
        yield mention


def _after(mention: Mention, before: Mention, now: datetime) -> Mention:
    """In "the party is on the 21st, and I must answer by Tuesday", Tuesday is the next one."""
    if not before.first:
        return mention
    found = near(mention, before.first, now)
    is_apart = "weekday" in mention.said and "day" in before.said and (found.first or date.max) < before.first
    return mention if is_apart else found


def _with_length(said: words.Words, day: Mention) -> Mention:
    """ "A week from tomorrow" and "周五后两天" are counted from the day that they name."""
    for length in (each for each in said.lengths if each.in_days and each.way in {"after_it", "before_it"}):
        if day.first and (length.end == day.start or length.start == day.end):
            meant = which_day.added(day.first, length, china=False, sign=1 if length.way == "after_it" else -1)
            start, end = min(day.start, length.start), max(day.end, length.end)
            return replace(day, start=start, end=end, first=meant, last=meant, said={"plus": (meant - day.first).days})
    return day


def _counted_down(said: words.Words, now: datetime) -> Iterator[Mention]:
    """ "Ten days until the exam", "还有两周就考试". Months are too rough to give a day."""
    for length in (each for each in said.lengths if each.in_days and each.span and not (each.way or each.months)):
        still, to_go = cues.STILL.search(said.before(length.start)), cues.TO_GO.match(said.covered, length.end)
        if (still or to_go) and not said.days:
            start, day = length.start - (len(still[0]) if still else 0), now.date() + length.span
            end = to_go.end() if to_go else length.end + said.text.startswith("就", length.end)
            is_rough = bool(cues.ROUGHLY.search(said.text[length.start : length.end + 2]))
            yield Mention(start, end, first=day, last=day, vague=is_rough, said={"in_days": length.span.days})


def _coming(what: which_day.Said, text: str, now: datetime, since: date | None = None) -> list[date]:
    counted = datetime.combine(since, time(), now.tzinfo) if since and _is_bare(what) else now
    with suppress(YanliError):  # working days that are not known
        return [each for each in which_day.coming(what, text, counted) if not since or each >= since]
    return []


def _is_bare(what: which_day.Said) -> bool:
    """A weekday or a day of the month, which comes round."""
    return what.keys() in ({"weekday"}, {"day"})


def near(mention: Mention, anchor: date, now: datetime) -> Mention:
    """After "next Tuesday", a bare "Thursday" is in that week. After "10 April", "the 12th" is in that month."""
    since = anchor - timedelta(anchor.weekday()) if "weekday" in mention.said else anchor.replace(day=1)
    return counted_from(mention, since, now)


def counted_from(mention: Mention, since: date, now: datetime) -> Mention:
    if not (_is_bare(mention.said) and mention.first and mention.last and mention.first < since):
        return mention
    shift = next(iter(_coming(mention.said, "", now, since)), mention.first) - mention.first
    return replace(mention, first=mention.first + shift, last=mention.last + shift)


def _hours(said: words.Words) -> Iterator[Mention]:
    def on_the_clock(minutes: int) -> time:
        return time(*divmod(min(minutes, clocks.DAY - 1), 60))  # "Friday at midnight" is still Friday

    exact = [each for each in clocks.named(said) if each.exact]
    named = [replace(each, ends_range=each.ends_range and not _is_a_move(said, each.start)) for each in exact]
    for hour, end in _with_ends(named):
        hours = tuple(map(on_the_clock, dict.fromkeys((hour.likeliest, *hour.minutes))))
        until = on_the_clock(end.likeliest) if end else None
        yield Mention(hour.start, (end or hour).end, hours=hours, until=until, zone=said.zone)


def without(text: str, found: Sequence[Mention], instead: Callable[[Mention], str] = lambda _: " ") -> str:
    """A day and its hour may share words."""
    kept, done = [], 0
    for each in found:
        kept += [text[done : each.start], instead(each)]
        done = max(done, each.end)
    return "".join([*kept, text[done:]])


def masked(text: str, found: Sequence[Mention]) -> str:
    """With one day for all but "today" and "tomorrow", and one hour, so that no classifier learns dates."""
    is_chinese = language_of(text) == "zh"

    def instead(mention: Mention) -> str:
        by = bool(cues.BY.search(mention.words))
        if not mention.first:
            return ("三点" if is_chinese else " at 3pm") if mention.hours else ""
        ahead = 3 if mention.vague else min(mention.said.get("days", 2), 2)
        if is_chinese:
            return ("今天", "明天", "周五", "下周")[ahead] + "前" * by
        return "by " * by + ("today", "tomorrow", "Friday", "next week")[ahead]

    return " ".join(without(text, [each for each in found if each.first or not each.said], instead).split())
