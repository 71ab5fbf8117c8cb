"""When something is to happen, from how people say it: "Friday at 4", "半小时后", "every weekday morning"."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta

from yanli.acts.times import MORNING, Moment
from yanli.language import timezone
from yanli.reading.cues import Cue
from yanli.reading.cues import times as cues
from yanli.reading.times import dates
from yanli.text import fold, subject
from yanli.wording import table

_DAY, _MONTH, _CENTURY = timedelta(1), timedelta(30), timedelta(36_500)
_PARTS = {"small_hours": 0, "morning": 9, "noon": 12, "afternoon": 15, "dusk": 18, "evening": 20}
_SECONDS = {"s": 1, "秒": 1, "m": 60, "分": 60, "h": 3600, "小": 3600, "钟": 3600}
_SECONDS |= {"d": 86_400, "n": 86_400, "天": 86_400, "w": 604_800, "周": 604_800, "週": 604_800, "星": 604_800}
_COUNTS = {"half": 0.5, "半": 0.5, "an": 1, "the": 1, "other": 2, "couple": 2, "few": 3, "几": 3, "幾": 3, "零": 0}
_COUNTS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "ninety": 90, "一刻": 15, "三刻": 45}
_COUNTS |= {"quarter": 15, "twenty five": 25, "forty five": 45, "fifty": 50}
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_BETWEEN_TIMES = subject("于 於 到 至 从 從 开始 開始 起")
_INTERVALS = {"hour": "every 1h", "half_day": "every 12h", "fortnight": "every 14d"}


def moment(text: str, now: datetime) -> Moment | None:
    """Of several, the earliest still to come: a reminder precedes what it is for."""
    text = in_figures(text)
    if (place := cues.ELSEWHERE.search(text)) and (zone := timezone.named_in(place[0])):
        there = moment(text.replace(place[0], " "), now.astimezone(zone))
        return Moment(there.at.astimezone(now.tzinfo), there.timed) if there else None
    if delay := next((each for each in _lengths(cues.DELAY, text) if each[1] < _DAY), None):
        return Moment((now.astimezone(UTC) + delay[0]).astimezone(now.tzinfo), True)
    days, clocks = _days(text, now.date()), _clocks(text)
    if not days and not clocks:
        return None
    options = [
        datetime.combine(day + timedelta(shift), clock, now.tzinfo)
        for day, shifts in days or [(now.date(), (0, 1))]
        for shift in shifts
        for clock in _readings(text, clocks, today=day + timedelta(shift) == now.date()) or [MORNING]
    ]
    coming = [each - ahead(text) for each in options if each - ahead(text) > now]
    if not coming and not clocks and any(each.date() == now.date() for each in options):
        return Moment(now + timedelta(hours=2), False)  # "later today"
    return Moment(min(coming), bool(clocks)) if coming else None


def repetition(text: str) -> str | None:
    """As a schedule: a cron expression, or "every" and a length."""
    text = in_figures(text)
    named = cues.NAMED_INTERVAL.search(text)
    if named and named["fortnight"]:
        return _INTERVALS["fortnight"]
    if days := _repeated_days(text):
        first, *others = _readings(text, _clocks(text), today=False) or [MORNING]
        minutes = 60 * first.hour + first.minute
        sooner = ahead(text) // timedelta(minutes=1)
        hour, minute = divmod(minutes - sooner if sooner <= minutes else minutes, 60)
        hours = {hour, *(each.hour for each in others if each.minute == minute and cues.SEVERAL_CLOCKS.search(text))}
        return f"{minute} {_listed(hours)} {days}"
    if named:
        return _INTERVALS[named.lastgroup or ""]
    every = (span // timedelta(minutes=1) for span, unit in _lengths(cues.INTERVAL, text) if unit < _MONTH)
    return next((f"every {minutes}m" for minutes in every if minutes), None)


def _repeated_days(text: str) -> str | None:
    """The last three fields of a cron expression."""
    if cues.YEARLY.search(text):
        named = [each.first for each in dates.find(text, date(2000, 1, 1)) if not each.relative]  # a leap year
        return f"{named[0].day} {named[0].month} *" if named else None
    if cues.MONTHLY.search(text):
        if (nth := cues.NTH_WEEKDAY.search(text)) and (weekday := weekdays(text)):
            count = _NTH.get(nth["nth"]) or int(_number(nth["zh"] or "0") or 0)
            return f"* * {weekday[0]}{f'#{count}' if count else 'L'}"
        return f"{'L' if cues.MONTH_END.search(text) else _listed(_days_of_month(text)) or 1} * *"
    but = cues.BUT_NOT.search(text)
    spared = {*weekdays(but[0]), *((0, 6) if cues.WEEKEND.search(but[0]) else ())} if but else set()
    if cues.WORKDAYS.search(text):
        return f"* * {_listed({1, 2, 3, 4, 5} - spared) if spared - {0, 6} else '1-5'}"
    if cues.DAILY.search(text):
        return f"* * {_listed(set(range(7)) - spared) if spared else '*'}"
    if cues.WEEKLY.search(text):
        return f"* * {_listed(weekdays(text)) or (6 if cues.WEEKEND.search(text) else 1)}"
    return None


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(set(numbers))))


def names_a_time(text: str) -> bool:
    return bool(_clocks(in_figures(text)))


def names_a_day(text: str, today: date) -> bool:
    return bool(_days(fold(text), today))


def ahead(text: str) -> timedelta:
    """ "An hour before" is no time until it is known before what."""
    return next((span for span, _ in _lengths(cues.AHEAD, fold(text))), timedelta())


def length(text: str) -> timedelta | None:
    """The first length of time that is named. A month is 30 days."""
    return next((span for span, _ in _lengths(cues.LENGTH, fold(text))), None)


def clock_near(text: str, old: time) -> time | None:
    """In place of 20:00, a bare "9" is 21:00."""
    text = in_figures(text)
    clocks = _clocks(text)[:1]
    options = _readings(text, clocks, today=False)
    hour, minute, half = clocks[0] if clocks else (0, 0, "")
    if 0 < hour < 12 and not half and _part_of_day(text) is None:
        options += [time(hour, minute), time(hour + 12, minute)]
    waking = [each for each in options if each.hour >= min(old.hour - 2, 6)] or options
    return min(waking, key=lambda each: abs(each.hour - old.hour), default=None)


def one_by_one(text: str) -> list[str]:
    """ "Tomorrow at 10am and 4pm" is two times. Each is given with the words that they share."""
    text = in_figures(text)
    clocks = _clock_phrases(text) if cues.SEVERAL_CLOCKS.search(text) else []
    shared = text
    for each in clocks:
        shared = shared.replace(each[0], " ", 1)
    parts = [each.groupdict().get("part") for each in clocks]
    return [f"{shared} {'' if parts[n] else parts[0] or ''}{each[0]}" for n, each in enumerate(clocks)] or [text]


def opening(text: str) -> str:
    """The words for a time with which a folded text begins."""
    end = 0
    for found in cues.TIME_WORDS.finditer(text):
        if subject(text[end : found.start()]) - _BETWEEN_TIMES:
            break
        end = found.end()
    return text[:end]


def closing(text: str) -> str:
    """The words for a time with which a folded text ends."""
    start = len(text)
    for found in reversed([*cues.TIME_WORDS.finditer(text)]):
        if subject(text[found.end() : start]):
            break
        start = found.start()
    return text[start:]


def without(text: str) -> str:
    """What is left once the words for times are taken out."""
    return cues.TIME_WORDS.sub(" ", in_figures(text))


def in_figures(text: str) -> str:
    """ "Quarter to five" becomes "4:45"."""

    def figures(found: re.Match[str]) -> str:
        hour, minutes = _number(found["hour"]) or 0, _number(found["minutes"]) or 0
        minutes = 30 if minutes == 0.5 else minutes
        if found.groupdict().get("to"):
            hour, minutes = hour - 1 or 12, 60 - minutes
        return f"{hour:.0f}:{minutes:02.0f}"

    text = fold(text).replace("a.m.", "am").replace("p.m.", "pm")
    return cues.SHORT_OF_ZH.sub(figures, cues.PAST_OR_TO.sub(figures, text))


def _number(word: str) -> float | None:
    known, word = table("dates")["numbers"] | _COUNTS, word.replace("-", " ")
    if re.fullmatch(r"\d{1,5}(?:\.\d+)?", word):
        return float(word)
    if word not in known and "十" in word:
        tens, _, ones = word.partition("十")
        return float(10 * known.get(tens, 1) + known.get(ones, 0))
    return next(
        (float(known[each]) for each in (word, *word.split()) if each in known and (each != "a" or word == "a")), None
    )


def _lengths(cue: Cue, text: str) -> Iterator[tuple[timedelta, timedelta]]:
    """Each length, with its unit."""
    for found in cue.finditer(text):
        unit = _MONTH if found["unit"].startswith(("month", "月")) else timedelta(seconds=_SECONDS[found["unit"][0]])
        count = (_number(found["count"] or "1") or 0) + (0.5 if found["half"] or found["and_half"] else 0)
        if count and count * unit < _CENTURY:
            yield count * unit, unit


def _clock_phrases(text: str) -> list[re.Match[str]]:
    return [found for cue in (cues.CLOCK_EN, cues.CLOCK_IN_WORDS, cues.CLOCK_ZH) for found in cue.finditer(text)]


def _clocks(text: str) -> list[tuple[int, int, str]]:
    """Hour, minute, and "a", "p" or nothing for the half of the day. A part of the day stands for its usual hour."""
    found = []
    for match in _clock_phrases(text):
        hour, minute = _number(match["hour"]) or 0, _number(match["minute"] or "0") or 0
        minute = 30 if minute == 0.5 else minute
        half = match.groupdict().get("half") or ("a" if match["hour"].startswith("0") else "")
        found += [(int(hour), int(minute), half)] if hour < 24 and minute < 60 else []
    usual = _part_of_day(text)
    return found or ([] if usual is None else [(usual, 0, "p" if usual > 11 else "a")])


def _part_of_day(text: str) -> int | None:
    """Its usual hour."""
    return min((_PARTS[found.lastgroup or ""] for found in cues.PART_OF_DAY.finditer(text)), default=None)


def _readings(text: str, clocks: list[tuple[int, int, str]], *, today: bool) -> list[time]:
    """A bare "at 4" is in the afternoon, and "at 8" in the morning unless that has passed."""
    part = _part_of_day(text)
    found = []
    for hour, minute, half in clocks:
        if hour > 12 or hour == 0:
            hours = [hour]
        elif half:
            hours = [hour % 12 + 12 * (half == "p")]
        elif part is not None:
            late = part > 12 or (part == 12 and hour != 11)
            hours, minute = ([23], 59) if part == 20 and hour == 12 else ([hour % 12 + 12 * late], minute)
        else:
            hours = [hour + 12] if hour < 7 else [hour, hour + 12] if today and hour < 12 else [hour]
        found += [time(each, minute) for each in hours]
    return found


def _days(text: str, today: date) -> list[tuple[date, tuple[int, ...]]]:
    """Each day named, with the shifts to try if it has passed: "Friday", said on a Friday night, is a week on."""
    found: list[tuple[date, tuple[int, ...]]] = []
    for period in dates.find(text, today):
        day = max(period.first, min(today + timedelta(1), period.last))
        number = min(_days_of_month(text), default=0)
        if number > period.last.day and period.first.day == 1 != period.last.day and not period.relative:
            return []  # "the 31st of February"
        if period.first != period.last and 0 < number <= period.last.day:
            day = period.last.replace(day=number)
        if not period.relative and day < today and not re.search(r"\d{4}", period.phrase):
            day = date(day.year + 1, day.month, 1) + timedelta(day.day - 1)
        found.append((day, (0, 7) if day == today and weekdays(period.phrase) else (0,)))
    if found:
        return found
    coming = [today + timedelta(count) for count in range(63)]
    if cues.MONTH_END.search(text):
        coming = [day for day in coming if (day + timedelta(1)).day == 1]
    elif numbers := _days_of_month(text):
        coming = [day for day in coming if day.day in numbers]
    elif cues.WEEKEND.search(text):
        coming = [day for day in coming if day.weekday() > 4]
    else:
        coming = [today + span for span, unit in _lengths(cues.DELAY, text) if unit >= _DAY][:1]
    return [(day, (0,)) for day in coming[:2]]


def _days_of_month(text: str) -> list[int]:
    numbers = (_number(found["day"] or found["zh"]) for found in cues.DAY_OF_MONTH.finditer(text))
    return [int(number) for number in numbers if number and number < 32]


def weekdays(text: str) -> list[int]:
    """As cron counts them, from Sunday."""
    known = table("dates")["weekdays"]
    found = cues.WEEKDAY.finditer(fold(text))
    named = (word for each in found for word in each["zh"] or [each["name"]])
    return [(known[word] + 1) % 7 for word in named if word in known]
