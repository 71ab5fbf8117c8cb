"""Finding the words for days, times of day, lengths and zones in a text. Nothing here knows what day it is."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from yanli.language import timezone
from yanli.reading.cues import Cue
from yanli.reading.cues import time_words as cues
from yanli.reading.times import numbers
from yanli.store.calendars import TERMS
from yanli.text import HAN
from yanli.wording import table

DAY, CLOCK, PART, LENGTH = "§¢¶¦"
# One character for one, so that a place in the result is that place in the text.
_SIMPLIFIED = str.maketrans(
    "點時後週禮號鐘個兩幾這過間農曆陰陽舊閏臘節頭來兒裡內從會當準標聖誕慶親勞動婦萬復驚蟄穀滿種處氣終",
    "点时后周礼号钟个两几这过间农历阴阳旧闰腊节头来儿里内从会当准标圣诞庆亲劳动妇万复惊蛰谷满种处气终",
) | str.maketrans("東紐約倫國們鬧計歲樓§¢¶¦", "东纽约伦国们闹计岁楼    ")
_NEAR = 40  # characters that are looked at beside a word
_SHIFTS = {"coming": 1, "following": 1, "来": 1, "次": 1, "当": 0, "下一": 1, "下下下": 3}
_SHIFTS |= {"后": 2, "大后": 3, "大前": -3}
_DAYS = {"this day": 0, "今": 0, "明": 1, "昨": -1, "后日": 2, "大后日": 3, "大大后天": 4}
_DAYS |= {"day after tmr": 2, "day after tmrw": 2}
_DAYS |= dict.fromkeys(("tomoz", "tmw", "2morrow", "2moro"), 1)
# As a day of the month. A week, a quarter and a year have their own, in `which_day`.
_EDGES = {"上旬": 1, "中旬": 11, "下旬": 21, "late": 21, "mid": 15, "middle": 15, "中": 15}
_EDGES |= dict.fromkeys(("beginning", "start", "first day", "1st day", "early", "初", "第一天"), 1)
WEEK, MONTH, QUARTER, YEAR = range(1, 5)
_PERIODS = {"w": WEEK, "m": MONTH, "月": MONTH, "q": QUARTER, "季": QUARTER, "y": YEAR, "年": YEAR}
WORKING_DAY, WEEKDAY = 1, 2
_MONTHS_IN = {"mo": 1, "月": 1, "季": 3, "y": 12, "年": 12}
_SECONDS_IN = {"s": 1, "秒": 1, "m": 60, "分": 60, "刻": 900, "h": 3600, "小": 3600, "钟": 3600, "f": 1_209_600}
_SECONDS_IN |= dict.fromkeys("dn天日", 86_400) | dict.fromkeys("w周星礼", 604_800)
_CENTURY = timedelta(36_500)
_SHORT_ZONES = {"ct": "America/Chicago", "central": "America/Chicago", "mt": "America/Denver", "ist": "Asia/Kolkata"}
_SHORT_ZONES |= {"nzst": "Pacific/Auckland", "nzdt": "Pacific/Auckland"}


@dataclass(frozen=True)
class Word:
    start: int
    end: int


@dataclass(frozen=True)
class Day(Word):
    """What is said of a day. It is the first day of which all of it is true.

    `year`, `quarter`, `month`, `day` (-1 is the last), `weekday` (0 is Monday) and `weekend` are the calendar's;
    with `lunar` and `leap`, the lunar calendar's. `years`, `quarters`, `months`, `weeks` and `days` count periods from
    today's, and `in_days`, `in_months` and `in_working` count from today. `nth` is which of its kind in the month,
    and `edge` the start, middle or end `of` a period. `working` and `off` are kinds of day, `term` is a solar term and
    `easter` a distance from Easter. `plus` days are added at the end, and `toward` goes on or back to a weekday.
    """

    said: Mapping[str, int]
    joined: bool = False  # to the one before it, in a list or a range
    ends_range: bool = False


@dataclass(frozen=True)
class Clock(Word):
    hour: int
    minute: int
    half: str  # "a", "p", "24" for an hour that is on the 24-hour clock, or nothing


@dataclass(frozen=True)
class Part(Word):
    name: str


@dataclass(frozen=True)
class Length(Word):
    """`way` is "in", "later", "timer" or "ago" from now; "before_it" or "after_it" from the time that stands beside it;
    "before", "after" or "then" from something else; "every"; "lasting"; or nothing."""

    span: timedelta = timedelta()
    months: int = 0
    working: int = 0  # days
    in_days: bool = False  # its unit is a day or more, so it names no time of day
    way: str = ""

    @property
    def roughly(self) -> timedelta:
        return self.span + timedelta(365 * (self.months // 12) + 30 * (self.months % 12) + self.working)


@dataclass
class Words:
    text: str
    covered: str  # the text, with a mark in place of each character that has been read
    days: list[Day] = field(default_factory=list)
    clocks: list[Clock] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    lengths: list[Length] = field(default_factory=list)
    others: list[Word] = field(default_factory=list)
    zone: tzinfo | None = None
    this_time: bool = False
    unread: bool = False  # part of a time was not understood

    def every(self) -> list[Word]:
        every = [*self.days, *self.clocks, *self.parts, *self.lengths, *self.others]
        return sorted(every, key=lambda each: each.start)

    def before(self, start: int) -> str:
        return self.covered[max(0, start - _NEAR) : start]

    def between(self, one: Word, other: Word) -> str:
        return self.covered[one.end : min(other.start, one.end + 2 * _NEAR)]

    def take(self, cue: Cue, mark: str, read: Callable[[re.Match[str], int], object]) -> None:
        """Covers each match, less its `lead`, unless `read` answers False."""

        def cover(found: re.Match[str]) -> str:
            lead = found.groupdict().get("lead") or ""
            if read(found, found.start() + len(lead)) is False:
                return found[0]
            return lead + mark * (len(found[0]) - len(lead))

        self.covered = cue.sub(cover, self.covered)

    def cover(self, word: Word, mark: str) -> None:
        self.covered = self.covered[: word.start] + mark * (word.end - word.start) + self.covered[word.end :]


def of(text: str) -> Words:
    """Of a text as it was written. Their places are those in the result's own `text`."""
    return find(numbers.in_figures(text).strip())


@lru_cache(maxsize=32)  # a request is asked many questions
def find(text: str) -> Words:
    """The result is shared, and not to be changed."""
    text = re.sub("[A-Z]+", lambda found: found[0].lower(), text.translate(_SIMPLIFIED))
    words = Words(text, text)
    chinese, english = bool(HAN.search(text)), bool(re.search("[a-z]", text))
    words.take(cues.ZONE, " ", lambda found, start: _offset(words, found))
    _days(words, cues.FULL_DATES)
    _clocks(words, cues.CLOCKS)
    words.take(_any_festival(), DAY, lambda found, start: _festival(words, found))
    words.take(cues.PART_OF_DAY, PART, lambda f, start: words.parts.append(Part(start, f.end(), f.lastgroup or "")))
    _days(words, [*(cues.DAYS_EN if english else ()), *(cues.DAYS_ZH if chinese else ()), *cues.SHORT_DATES])
    _clocks(words, cues.CLOCKS_ZH if chinese else ())
    _lengths(words)
    _clocks(words, cues.BARE_CLOCKS if english else ())
    words.take(cues.THIS_TIME, CLOCK, lambda found, start: _this_time(words, found))
    words.lengths = [_with_way(words, each) if not each.way else each for each in words.lengths]
    if words.clocks or words.parts:
        _places(words)
    words.unread |= bool(cues.UNREAD.search(words.covered) or cues.SOME_ZONE.search(words.covered))
    words.unread |= bool(cues.COUNTED_DAY.search(text))
    words.clocks.sort(key=lambda each: each.start)
    return words


def _this_time(words: Words, found: re.Match[str]) -> None:
    words.this_time = True
    words.others.append(Word(*found.span()))


def _clocks(words: Words, patterns: Iterable[Cue]) -> None:
    def read(found: re.Match[str], start: int) -> bool:
        part = found.groupdict()
        hour, minute = numbers.number(part["hour"]), numbers.minutes(part.get("minute") or "0")
        is_of_24 = part.get("exact") is not None or part.get("hours") or part["hour"][0] == "0"
        half = part.get("half") or ("24" if is_of_24 else "")
        if hour is None or minute is None or hour > (12 if half == "a" else 24) or minute > 59:
            words.unread |= bool(part.get("half")) or "点" in found[0]
            return False
        words.clocks.append(Clock(start, found.end(), int(hour), int(minute), half))
        return True

    for cue in patterns:
        words.take(cue, CLOCK, read)


def _days(words: Words, patterns: Iterable[tuple[Cue, Mapping[str, int]]]) -> None:
    for cue, fixed in patterns:

        def read(found: re.Match[str], start: int, fixed: Mapping[str, int] = fixed) -> None:
            named = {name: word for name, word in found.groupdict().items() if word and name not in {"lead", "more"}}
            # A pattern can hold a name once, so a second group for it has a suffix.
            said = {**fixed, **{name.split("_")[0]: _value(name.split("_")[0], word) for name, word in named.items()}}
            more = found.span("more") if found.groupdict().get("more") else (found.end(), found.end())
            words.days.append(Day(start, more[0], said or {"weekend": 1}))
            for at in range(*more):  # 周一三五
                if (word := found.string[at]) in table("dates")["weekdays"]:
                    words.days.append(Day(at, at + 1, {"weekday": _value("weekday", word)}))

        words.take(cue, DAY, read)


def _value(name: str, word: str) -> int:
    """A number that cannot be read is 0, which no day or month has."""
    data = table("dates")
    match name:
        case "days":
            return int((data["days"] | _DAYS).get(word, 2))
        case "weeks" | "months" | "quarters" | "years":
            return int((data["shifts"] | _SHIFTS)[word])
        case "weekday":
            named = (number for name, number in data["weekdays"].items() if name.startswith(word[:3]))
            return int(next(named)) if not word.isdigit() else int(word) - 1
        case "month" if not word.isdigit():
            return int((data["months"] | {"正": 1, "元": 1, "冬": 11, "腊": 12}).get(word[:3], 0))
        case "year":
            return int(numbers.digits(word)) + 2000 * (len(word) == 2)
        case "edge":
            return _EDGES.get(word, -1)
        case "of":
            return _PERIODS[word[0]]
        case "working":
            return WEEKDAY if word.startswith("week") else WORKING_DAY
        case "weekend" | "leap" | "off":
            return 1
    return -1 if word in {"last", "final", "最后"} else int(numbers.number(word) or 0)


@cache
def _festivals() -> list[tuple[str, Mapping[str, int]]]:
    terms = [(f"{name}节?(?!气)|{name}", {"term": number}) for number, name in enumerate(TERMS)]
    return [*table("dates")["festivals"], *terms]


@cache
def _any_festival() -> Cue:
    names = "|".join(f"({source})" for source, _ in _festivals())
    return Cue(rf"(?<![a-z])(?<![周期拜历])(?:{names})(?![a-z])(?:[ ]day\b|那一?天|当天|节气)?")


def _festival(words: Words, found: re.Match[str]) -> bool:
    before, text = words.before(found.start()), found.string
    is_bare = found.end() == found.end(found.lastindex or 0)
    if is_bare and not (cues.BEFORE_A_FESTIVAL.search(before) and cues.AFTER_A_FESTIVAL.match(text, found.end())):
        return False
    if cues.PLAIN_WORD.fullmatch(found[0]) and not before.endswith("年"):
        return False
    counted = re.search(r"(?:days?|weeks?|months?|night|weekend) (?:before|after) $", before)
    # "After Christmas" is no one day.
    words.unread |= bool(
        cues.NEAR_A_FESTIVAL.match(text, found.end()) or (before.endswith(("before ", "after ")) and not counted)
    )
    words.days.append(Day(*found.span(), _festivals()[(found.lastindex or 0) - 1][1]))
    return True


def _lengths(words: Words) -> None:
    def beside(found: re.Match[str], start: int) -> None:
        words.lengths.append(Length(start, found.end(), timedelta(1), in_days=True, way=found.lastgroup or ""))

    def in_minutes(found: re.Match[str], start: int) -> None:
        words.lengths.append(_length(start, found.end(), numbers.number(found[0]) or 0, "m"))

    def read(found: re.Match[str], start: int) -> bool:
        count = numbers.number(found["count"] or "1")
        if count is None:
            words.unread |= bool(cues.AFTER_A_LENGTH.match(found.string, found.end()))  # 两三天后
            return False
        count += 0.5 * bool(found["and_half"] or found["half"] or found["half_after"])
        if not count:
            return False
        length = _length(start, found.end(), count, found["unit"])
        length = replace(length, span=length.span + timedelta(minutes=int(found["minutes"] or 0)))
        if not timedelta() < length.roughly < _CENTURY:
            return False
        last = words.lengths[-1] if words.lengths and not words.lengths[-1].way else None
        if last and last.roughly > length.roughly and re.fullmatch(",? ?(?:and )?|[零又]", words.between(last, length)):
            span, months = last.span + length.span, last.months + length.months  # "1 hour and 20 minutes"
            length = replace(length, start=words.lengths.pop().start, span=span, months=months)
        words.lengths.append(length)
        return True

    words.take(cues.DAY_BESIDE, LENGTH, beside)
    words.take(cues.LENGTH, LENGTH, read)
    words.take(cues.BARE_MINUTES, LENGTH, in_minutes)
    words.lengths.sort(key=lambda each: each.start)


def _length(start: int, end: int, count: float, unit: str) -> Length:
    if unit == "工作日" or (unit.startswith(("b", "w")) and "day" in unit):
        return Length(start, end, working=int(count), in_days=True)
    if months := count * (_MONTHS_IN.get(unit[:2]) or _MONTHS_IN.get(unit[0], 0)):
        return Length(start, end, timedelta(round(months % 1 * 30)), int(months), in_days=True)
    seconds = _SECONDS_IN[unit[0]]
    span = timedelta(seconds=count * seconds)
    if seconds > 86_400:
        span = timedelta(span.days)
    return Length(start, end, span, in_days=seconds >= 86_400 and not span.seconds)


def _with_way(words: Words, length: Length) -> Length:
    """It takes in the words that show the way, so that it then stands right beside its neighbours."""
    before = words.before(length.start)
    left, right = cues.BEFORE_A_LENGTH.search(before), cues.AFTER_A_LENGTH.match(words.covered, length.end)
    ahead, behind = (found.lastgroup or "" if found else "" for found in (left, right))
    if ahead == "before" and cues.THE_OTHER_DAY.match(words.text, length.start - 1) and length.in_days:
        ahead = "before" if before.endswith("提前") or re.search("[^我你他她, ]前$", before) else "ago"
    if behind == "on":  # "a week on Friday", "a week today"
        behind, right = ("after_it", right) if not ahead and length.span.days in range(7, 57, 7) else ("", None)
    if behind == "in" and before.endswith(f"{DAY}的"):  # 3月5日的两天后
        behind = "after_it"
    if behind == "ago" and before.endswith((f"{DAY}的", CLOCK, f"{CLOCK}的")):
        behind = "before_it"
    is_from_now = ahead == "in" and behind in {"before", "after", "timer", "before_it"}  # "in an hour before I go"
    is_settled = ahead in {"every", "before_it", "after_it", "before"} or (ahead == "lasting" and behind != "in")
    way = ahead if is_from_now or is_settled else behind or ahead
    if way == "timer" and length.in_days and (before.endswith("me for ") or not ahead or len(before) < 5):
        way = "lasting"
    start = length.start - (len(left[0]) if left else 0)
    return replace(length, start=start, end=right.end() if right and way == behind else length.end, way=way)


def _offset(words: Words, found: re.Match[str]) -> None:
    words.zone = UTC if found["zulu"] else timezone.named_in(found[0])
    words.unread |= not words.zone
    words.others.append(Word(*found.span()))


def _places(words: Words) -> None:
    """Of the words before "time", as few are taken as name a place."""
    for found in cues.PLACE.finditer(words.covered):
        name = found.lastgroup or ""
        said = found[name]
        starts = range(len(said) - 2, -1, -1) if name == "zh" else [0]
        if name == "place":
            starts = [each.start() for each in re.finditer(r"\w+", said)][::-1]
        for start in starts:
            if zone := _zone(said[start:] + " time" * (name == "place"), words.text):
                words.zone = zone
                words.others.append(Word(found.start(name) + start, found.end()))
                words.cover(words.others[-1], " ")
                break


def _zone(name: str, text: str) -> tzinfo | None:
    if name == "cst":
        return ZoneInfo("Asia/Shanghai" if HAN.search(text) else "America/Chicago")
    return ZoneInfo(_SHORT_ZONES[name]) if name in _SHORT_ZONES else timezone.named_in(name)
