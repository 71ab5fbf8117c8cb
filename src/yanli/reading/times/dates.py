"""Dates in text, in Chinese and English: "tomorrow", "last Tuesday", "上个月", "8 May 2023"."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache

from yanli.acts.times import Period
from yanli.reading.cues import times as cues
from yanli.wording import table

_WORDS = re.compile("[a-z]+")


@cache
def _grammar() -> list[tuple[str, frozenset[str], str]]:
    """Each pattern's kind, the words of which it needs one, and its source."""
    data = table("dates")

    def needed(words: str) -> frozenset[str]:
        listed = data[words[1:]] if words.startswith("@") else words.split()
        return frozenset(each.split()[-1] for each in listed if each.isascii() or words[0] != "@")

    return [(kind, needed(words), source) for kind, rows in data["patterns"].items() for words, source in rows]


@cache
def _compiled(source: str) -> re.Pattern[str]:
    def any_of(name: re.Match[str]) -> str:
        return "|".join(sorted(table("dates")[name[1]], key=len, reverse=True))

    return re.compile(re.sub(r"@(\w+)", any_of, source), re.IGNORECASE | re.ASCII)


@lru_cache(maxsize=8)  # a message is read for its passage, its fact and that fact's passage
def find(text: str, today: date, *, past: bool = False) -> tuple[Period, ...]:
    """With `past`, a bare weekday or month is the latest one, as in a question about what happened."""
    found: dict[int, Period] = {}
    taken: set[int] = set()
    words = {*text, *_WORDS.findall(text.lower())}
    for kind, needed, source in _grammar():
        if needed.isdisjoint(words):
            continue
        for match in _compiled(source).finditer(text):
            if taken.isdisjoint(range(*match.span())):
                with suppress(ValueError, OverflowError):  # such as 31 February
                    found[match.start()] = _period(kind, match, today, past)
                    taken.update(range(*match.span()))
    return tuple(found[start] for start in sorted(found))


def asks_when(text: str) -> bool:
    return bool(cues.ASKS_WHEN.search(text))


def _period(kind: str, match: re.Match[str], today: date, past: bool) -> Period:
    data = table("dates")
    part = {name: value.lower() for name, value in match.groupdict().items() if value}

    def number(name: str, words: str = "numbers") -> int:
        return int(part[name]) if part[name].isdigit() else int(data[words][part[name]])

    if kind == "named":
        return Period(match[0], *span("day", today, number("day", "days")))
    if kind == "counted":
        count = number("count") * (-1 if "ago" in part else 1)
        unit = data["units"][part["unit"]]
        return Period(
            match[0],
            *(span("day", today, 7 * count) if unit == "week" and count > 0 else span(unit, today, count)),
        )
    if kind == "shifted":
        return Period(match[0], *span(data["units"][part["unit"]], today, number("shift", "shifts")))
    if kind in {"of_week", "weekday"}:
        ahead = number("weekday", "weekdays") - today.weekday()
        shift = number("shift", "shifts") if "shift" in part else None
        if shift is not None and (kind == "of_week" or shift > 0):
            ahead += 7 * shift
        elif shift == -1:
            ahead = -(-ahead % 7 or 7)
        else:
            ahead = -(-ahead % 7) if past else ahead % 7
        return Period(match[0], *span("day", today, ahead))
    if "month" not in part:
        return Period(match[0], *span("year", date(number("year"), 1, 1), 0), relative=False)
    start = date(
        number("year") if "year" in part else today.year,
        number("month", "months"),
        number("day") if "day" in part else 1,
    )
    if past and "year" not in part and start > today:
        start = start.replace(year=start.year - 1)
    return Period(match[0], *span("day" if "day" in part else "month", start, 0), relative=False)


def span(unit: str, today: date, shift: int) -> tuple[date, date]:
    """The first and last day of the day, week, weekend, month or year that is `shift` from today's."""
    if unit == "day":
        return today + timedelta(shift), today + timedelta(shift)
    if unit in {"week", "weekend"}:
        monday = today + timedelta(7 * shift - today.weekday())
        return monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6)
    if unit == "year":
        return date(today.year + shift, 1, 1), date(today.year + shift, 12, 31)
    months = today.year * 12 + today.month - 1 + shift
    first, following = (date(each // 12, each % 12 + 1, 1) for each in (months, months + 1))
    return first, following - timedelta(1)
