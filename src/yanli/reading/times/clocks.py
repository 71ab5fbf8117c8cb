"""Which times of day the words mean: "7 in the morning", "今晚12点", "from 3 to 5pm"."""

from dataclasses import dataclass, replace
from itertools import pairwise

from yanli.reading.cues import time_words as cues
from yanli.reading.times.words import Clock, Part, Word, Words

DAY, _HALF = 24 * 60, 12 * 60  # minutes
# The hour that a part of the day stands for by itself. The small hours stand for none.
_USUAL = {"morning": 9, "noon": 12, "after_lunch": 13, "afternoon": 15, "work_ends": 18, "evening": 20, "midnight": 24}
_MOST = 24  # times in one text


@dataclass(frozen=True)
class Time(Word):
    # From the start of the day that is named, so one o'clock "tonight" is past 24 hours. A bare hour has two.
    minutes: tuple[int, ...]
    exact: bool = True  # and not only a part of the day
    joined: bool = False  # to the one before it, in a list or a range
    ends_range: bool = False

    @property
    def likeliest(self) -> int:
        """A bare "at 4" is in the afternoon, and "at 8" in the morning."""
        return self.minutes[-1] if self.minutes[0] < 7 * 60 else self.minutes[0]


def named(words: Words) -> list[Time]:
    clocks = words.clocks[:_MOST]
    parts = [_part_for(words, each) for each in clocks]
    found = [Time(each.start, each.end, _minutes(each, part)) for each, part in zip(clocks, parts, strict=True)]
    found = sorted([*found, *_parts_alone(words, clocks)], key=lambda each: each.start)
    for place in range(1, len(found)):
        if joins := cues.JOINS.fullmatch(words.between(found[place - 1], found[place])):
            is_range = joins["range"] or cues.BETWEEN.search(words.before(found[place - 1].start))
            found[place] = replace(found[place], joined=True, ends_range=bool(is_range))
    return _settled(words, found)


def _stands_by(words: Words, one: Word, other: Word) -> bool:
    first, second = sorted((one, other), key=lambda each: each.start)
    return bool(cues.SAME_DAY.fullmatch(words.between(first, second).replace("§", "").replace(",", ";")))


def _part_for(words: Words, clock: Clock) -> str:
    """That beside it, or for a time that is not one of a list, any that the text has and no other day does."""
    free = [each for each in words.parts[:_MOST] if not _is_another_days(words, each, clock)]
    beside = [each for each in words.parts[:_MOST] if _stands_by(words, each, clock)]
    if len(words.clocks) > 1:
        is_listed = any(
            cues.JOINS.fullmatch(words.between(each, clock)) for each in words.clocks if each.end <= clock.start
        )
        earlier = [each for each in free if each.start < clock.start and not is_listed][-1:]
        parts = [each for each in beside if words.text.isascii() or each.start < clock.start] or earlier
    else:
        parts = beside or free
    names = [each.name for each in parts]
    if "evening" in names and {"small_hours", "midnight"} & {*names}:  # 今晚凌晨两点
        return "midnight"
    return min(parts, key=lambda each: abs(each.start - clock.start)).name if parts else ""


def _is_another_days(words: Words, part: Part, clock: Clock) -> bool:
    """In "I'm busy tomorrow afternoon, so Thursday at 10", each stands by a day of its own."""
    between = words.between(*sorted((part, clock), key=lambda each: each.start))
    if _stands_by(words, part, clock) or cues.INSIDE_A_TIME.fullmatch(between.replace("§", "")):
        return False
    its, ours = ({day.start for day in words.days[:_MOST] if _stands_by(words, day, each)} for each in (part, clock))
    return bool(its and ours) and its.isdisjoint(ours)


def _minutes(clock: Clock, part: str) -> tuple[int, ...]:
    hour = clock.hour
    at_night = part in {"evening", "midnight"}
    if hour > 12:
        hours = [hour]
    elif clock.half == "p":
        hours = [hour % 12 + 12]
    elif clock.half == "a" or hour == 0 or part == "small_hours":
        hours = [hour % 12 + 24 * (at_night and hour % 12 < 6)]
    elif at_night:
        hours = [hour % 12 + (24 if hour % 12 < (6 if part == "midnight" else 4) else 12)]
    elif part == "morning" or (part == "noon" and hour > 9):
        hours = [hour]
    elif part:
        hours = [hour % 12 + 12]
    else:
        hours = [hour] if clock.half or hour == 12 else [hour, hour + 12]
    return tuple(60 * each + clock.minute for each in hours)


def _parts_alone(words: Words, clocks: list[Clock]) -> list[Time]:
    """Parts of the day that no hour goes with. Of those that stand together, "tonight at midnight", one counts."""
    kept: list[Part] = []
    for part in words.parts[:_MOST]:
        is_exact = _is_exact(words, part)
        if clocks and (not is_exact or any(_stands_by(words, part, each) for each in clocks)):
            continue
        if kept and _stands_by(words, kept[-1], part) and words.text[kept[-1].start : part.end] not in "早中晚 早晚":
            kept[-1] = part if is_exact or part.name == "small_hours" else kept[-1]
        else:
            kept.append(part)
    return [
        Time(each.start, each.end, (60 * _USUAL[each.name],), _is_exact(words, each))
        for each in kept
        if each.name in _USUAL
    ]


def _is_exact(words: Words, part: Part) -> bool:
    return words.text[part.start : part.end].startswith(("noon", "mid", "正午", "午夜"))


def _settled(words: Words, times: list[Time]) -> list[Time]:
    """A bare hour takes its half of the day from its neighbour in a list or a range, or from what it is for."""
    pairs = [(one, other) for one, other in pairwise(range(len(times))) if times[other].joined]
    for one, other in reversed(pairs):  # "3 to 5pm"
        if len(times[one].minutes) > len(times[other].minutes):
            sooner = [each for each in times[one].minutes if each < times[other].minutes[0]]
            times[one] = replace(times[one], minutes=tuple(sooner[-1:]) or times[one].minutes)
    for one, other in pairs:  # "上午9点和3点", "from 9 to 5"
        if len(times[other].minutes) > 1 and (len(times[one].minutes) == 1 or times[other].ends_range):
            later = [each for each in times[other].minutes if each > times[one].likeliest]
            times[other] = replace(times[other], minutes=tuple(later[:1]) or times[other].minutes)
    if len(times) == 1 and len(times[0].minutes) > 1 and (purpose := cues.WHAT_FOR.search(words.text)):
        early, late = times[0].minutes
        if 4 * 60 <= early < _HALF:  # "wake me at 2" may be after a nap
            return [replace(times[0], minutes=(early if purpose["morning"] else late,))]
    return times
