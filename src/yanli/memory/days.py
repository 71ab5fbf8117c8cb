"""The days that a text speaks of: beside a fact, and as terms in the index."""

from collections.abc import Iterator
from datetime import date, timedelta

from yanli.acts.times import Period, TimeReader


def explain(times: TimeReader, text: str, today: date) -> str:
    """The absolute date of each relative one, to stand beside the owner's wording."""
    return "; ".join(dict.fromkeys(f"{each.phrase} = {each}" for each in times.days(text, today) if each.relative))


def index_terms(times: TimeReader, text: str, day: date) -> list[str]:
    """A passage is found under the day it was said, and under the days it speaks of."""
    digits = day.isoformat().replace("-", "")
    terms = [f"d{digits}", f"m{digits[:6]}", f"y{digits[:4]}x"]
    for period in times.days(text, day):
        terms += _terms(period)
        if (period.last - period.first).days < 32:
            terms.append(f"m{period.first:%Y%m}")
    return list(dict.fromkeys(terms))


def query_terms(times: TimeReader, text: str, today: date) -> list[str]:
    return [term for period in times.days(text, today, past=True) for term in _terms(period)]


def _terms(period: Period) -> Iterator[str]:
    days = (period.last - period.first).days + 1
    if days > 31:
        yield f"y{period.first:%Y}x"
    elif days > 7:
        yield f"m{period.first:%Y%m}"
    else:
        yield from (f"d{period.first + timedelta(n):%Y%m%d}" for n in range(days))
