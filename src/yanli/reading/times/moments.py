"""When something is to happen, from how people say it: "Friday at 4", "半小时后", "every weekday morning"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from yanli.language import timezone
from yanli.reading.times import dates
from yanli.text import fold
from yanli.wording import cue, table

MORNING = time(9)
_PARTS = {"small_hours": 0, "morning": 9, "noon": 12, "afternoon": 15, "dusk": 18, "evening": 20}
_SECONDS = {"s": 1, "秒": 1, "m": 60, "分": 60, "h": 3600, "小": 3600, "钟": 3600}
_SECONDS |= {"d": 86_400, "n": 86_400, "天": 86_400, "w": 604_800, "周": 604_800, "週": 604_800, "星": 604_800}
_COUNTS = {"half": 0.5, "半": 0.5, "an": 1, "the": 1, "other": 2, "couple": 2, "few": 3, "几": 3, "零": 0}
_COUNTS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "ninety": 90, "一刻": 15, "三刻": 45}
_COUNTS |= {"quarter": 15, "twenty five": 25, "forty five": 45, "fifty": 50}
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}


@dataclass(frozen=True)
class Moment:
    at: datetime
    timed: bool  # a time of day was named, and not only a day


def moment(text: str, now: datetime) -> Moment | None:
    """Of several, the earliest still to come: a reminder precedes what it is for."""
    text = _in_figures(text)
    if (place := _find(text, "elsewhere")) and (zone := timezone.named_in(place[0])):
        there = moment(text.replace(place[0], " "), now.astimezone(zone))
        return Moment(there.at.astimezone(now.tzinfo), there.timed) if there else None
    if delay := _length(text, "delay"):
        return Moment((now.astimezone(UTC) + timedelta(seconds=delay)).astimezone(now.tzinfo), True)
    days, clocks = _days(text, now.date()), _clocks(text)
    if not days and not clocks:
        return None
    options = [
        datetime.combine(day + timedelta(shift), clock, now.tzinfo)
        for day, shifts in days or [(now.date(), (0, 1))]
        for shift in shifts
        for clock in _readings(text, clocks, today=day + timedelta(shift) == now.date()) or [MORNING]
    ]
    ahead = timedelta(seconds=_length(text, "ahead") or 0)
    coming = [each - ahead for each in options if each - ahead > now]
    if not coming and not clocks and any(each.date() == now.date() for each in options):
        return Moment(now + timedelta(hours=2), False)  # "later today"
    return Moment(min(coming), bool(clocks)) if coming else None


def repetition(text: str) -> str | None:
    """As a schedule: a cron expression, or "every" and a length."""
    text = _in_figures(text)
    if _find(text, "fortnightly"):
        return "every 14d"
    if days := _repeated_days(text):
        first, *others = _readings(text, _clocks(text), today=False) or [MORNING]
        minutes = 60 * first.hour + first.minute
        ahead = int(_length(text, "ahead") or 0) // 60
        hour, minute = divmod(minutes - ahead if ahead <= minutes else minutes, 60)
        hours = {hour, *(each.hour for each in others if each.minute == minute and _find(text, "several_clocks"))}
        return f"{minute} {_listed(hours)} {days}"
    if (found := _find(text, "interval")) and found["named"]:
        return "every 1h" if found["named"] == "hourly" else "every 12h"
    seconds = _length(text, "interval")
    return f"every {int(seconds // 60)}m" if seconds and seconds >= 60 else None


def _repeated_days(text: str) -> str | None:
    """The last three fields of a cron expression."""
    if _find(text, "yearly"):
        named = [each.first for each in dates.find(text, date(2000, 1, 1)) if not each.relative]  # a leap year
        return f"{named[0].day} {named[0].month} *" if named else None
    if _find(text, "monthly"):
        if (nth := _find(text, "nth_weekday")) and (weekday := weekdays(text)):
            count = _NTH.get(nth["nth"]) or int(_number(nth["zh"] or "0") or 0)
            return f"* * {weekday[0]}{f'#{count}' if count else 'L'}"
        return f"{'L' if _find(text, 'month_end') else _listed(_days_of_month(text)) or 1} * *"
    but = _find(text, "but_not")
    spared = {*weekdays(but[0]), *((0, 6) if _find(but[0], "weekend") else ())} if but else set()
    if _find(text, "workdays"):
        return f"* * {_listed({1, 2, 3, 4, 5} - spared) if spared - {0, 6} else '1-5'}"
    if _find(text, "daily"):
        return f"* * {_listed(set(range(7)) - spared) if spared else '*'}"
    if _find(text, "weekly"):
        return f"* * {_listed(weekdays(text)) or (6 if _find(text, 'weekend') else 1)}"
    return None


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(set(numbers))))


def names_a_time(text: str) -> bool:
    return bool(_clocks(_in_figures(text)))


def names_a_day(text: str, today: date) -> bool:
    return bool(_days(fold(text), today))


def counts_back(text: str) -> bool:
    """ "An hour before" is no time until it is known before what."""
    return bool(_length(fold(text), "ahead"))


def length(text: str) -> timedelta | None:
    """The first length of time that is named. A month is 30 days."""
    found = _find(fold(text), "length")
    if not found or (count := _number(found["count"] or "1")) is None:
        return None
    unit = 30 * 86_400 if found["unit"].startswith(("month", "月")) else _SECONDS[found["unit"][0]]
    return timedelta(seconds=(count + 0.5 * bool(found["and_half"])) * unit)


def clock_near(text: str, old: time) -> time | None:
    """In place of 20:00, a bare "9" is 21:00."""
    text = _in_figures(text)
    clocks = _clocks(text)[:1]
    options = _readings(text, clocks, today=False)
    hour, minute, half = clocks[0] if clocks else (0, 0, "")
    if 5 < hour < 12 and not half and not any(_find(text, part) for part in _PARTS):
        options.append(time(hour + 12, minute))
    return min(options, key=lambda each: abs(each.hour - old.hour), default=None)


def without(text: str) -> str:
    """What is left once the words for times are taken out."""
    return cue("time_words", "times").sub(" ", _in_figures(text))


def _in_figures(text: str) -> str:
    """ "Quarter to five" becomes "4:45"."""

    def figures(found: re.Match[str]) -> str:
        hour, minutes = _number(found["hour"]) or 0, _number(found["minutes"].replace("-", " ")) or 0
        minutes = 30 if minutes == 0.5 else minutes
        if found.groupdict().get("to"):
            hour, minutes = hour - 1 or 12, 60 - minutes
        return f"{hour:.0f}:{minutes:02.0f}"

    text = fold(text)
    for name in ("past_or_to", "hour_and_minutes", "short_of_zh"):
        text = cue(name, "times").sub(figures, text)
    return text


def _find(text: str, name: str) -> re.Match[str] | None:
    return cue(name, "times").search(text)


def _number(word: str) -> float | None:
    known = table("dates")["numbers"] | _COUNTS
    if re.fullmatch(r"\d{1,5}(?:\.\d+)?", word):
        return float(word)
    if word not in known and "十" in word:
        tens, _, ones = word.partition("十")
        return float(10 * known.get(tens, 1) + known.get(ones, 0))
    return next(
        (float(known[each]) for each in (word, *word.split()) if each in known and (each != "a" or word == "a")), None
    )


def _length(text: str, name: str) -> float | None:
    """In seconds."""
    found = _find(text, name) or _find(text, f"{name}_zh")
    if not found or not found["unit"] or (count := _number(found["count"] or "1")) is None:
        return None
    return (count + 0.5 * bool(found.groupdict().get("and_half"))) * _SECONDS[found["unit"][0]]


def _clocks(text: str) -> list[tuple[int, int, str]]:
    """Hour, minute, and "a", "p" or nothing for the half of the day. A part of the day stands for its usual hour."""
    found = []
    for name in ("clock_en", "clock_words", "clock_zh"):
        for match in cue(name, "times").finditer(text):
            part = match.groupdict()
            hour, minute = _number(part["hour"]) or 0, _number(part.get("minute") or "0") or 0
            minute = 30 if minute == 0.5 else minute
            half = part.get("half") or ("a" if part["hour"].startswith("0") else "")
            found += [(int(hour), int(minute), half)] if hour < 24 and minute < 60 else []
    return found or [(hour, 0, "p" if hour > 11 else "a") for part, hour in _PARTS.items() if _find(text, part)][:1]


def _readings(text: str, clocks: list[tuple[int, int, str]], *, today: bool) -> list[time]:
    """A bare "at 4" is in the afternoon, and "at 8" in the morning unless that has passed."""
    part = next((hour for name, hour in _PARTS.items() if _find(text, name)), None)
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
        if period.first != period.last and 0 < number <= period.last.day:
            day = period.last.replace(day=number)
        if not period.relative and day < today and not re.search(r"\d{4}", period.phrase):
            day = date(day.year + 1, day.month, 1) + timedelta(day.day - 1)
        found.append((day, (0, 7) if day == today and weekdays(period.phrase) else (0,)))
    if found:
        return found
    coming = [today + timedelta(ahead) for ahead in range(63)]
    if _find(text, "month_end"):
        coming = [day for day in coming if (day + timedelta(1)).day == 1]
    elif numbers := _days_of_month(text):
        coming = [day for day in coming if day.day in numbers]
    elif _find(text, "weekend"):
        coming = [day for day in coming if day.weekday() > 4]
    else:
        coming = coming[3:4] if _find(text, "few_days") else []
    return [(day, (0,)) for day in coming[:2]]


def _days_of_month(text: str) -> list[int]:
    numbers = (_number(found["day"] or found["zh"]) for found in cue("day_of_month", "times").finditer(text))
    return [int(number) for number in numbers if number and number < 32]


def weekdays(text: str) -> list[int]:
    """As cron counts them, from Sunday."""
    known = table("dates")["weekdays"]
    found = cue("weekday", "times").finditer(fold(text))
    named = (word for each in found for word in each["zh"] or [each["name"]])
    return [(known[word] + 1) % 7 for word in named if word in known]
