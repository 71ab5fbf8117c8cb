"""Where the bars of the activity chart go. Across is in percent, so that the labels keep their size on any screen."""

from dataclasses import dataclass
from itertools import count

from yanli.store.browse import Day

SERIES = ("messages", "replies", "tools")
_TOP, _BASE = 22, 142  # pixels from the top


@dataclass(frozen=True)
class Bar:
    day: Day
    left: float
    parts: list[tuple[str, float, float]]  # series, top and height


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    step: float  # the width that each day has
    lines: dict[int, float]  # the height of each round number
    base: int = _BASE


def draw(days: list[Day]) -> Chart:
    most = max(day.turns for day in days)
    ceiling = next(n for power in count() for lead in (2, 4, 6, 8, 10, 12, 16) if (n := lead * 10**power) >= most)
    scale, step = (_BASE - _TOP) / ceiling, 100 / len(days)
    bars = [Bar(day, place * step, _stack(day, scale)) for place, day in enumerate(days)]
    return Chart(bars, step, {value: _BASE - value * scale for value in (0, ceiling // 2, ceiling)})


def _stack(day: Day, scale: float) -> list[tuple[str, float, float]]:
    top, parts = float(_BASE), []
    for series in SERIES:
        if amount := getattr(day, series):
            height = max(1.0, amount * scale)
            parts.append((series, top := top - height, height))
    return parts
