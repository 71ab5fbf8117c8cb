"""Days and times, as the reader gives them."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Protocol

MORNING = time(9)  # what a day alone means


@dataclass(frozen=True)
class Period:
    phrase: str
    first: date
    last: date
    relative: bool = True

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


@dataclass(frozen=True)
class Moment:
    at: datetime
    timed: bool  # a time of day was named, and not only a day
    repeat: str | None = None  # the schedule whose next slot this is


class TimeReader(Protocol):
    def days(self, text: str, today: date, *, past: bool = False) -> tuple[Period, ...]: ...

    def asks_when(self, text: str) -> bool: ...

    def moment(self, text: str, now: datetime) -> Moment | None: ...

    def repeating(self, words: str, now: datetime) -> str | None:
        """As a schedule. Raises `YanliError` for a repetition that cannot be kept as it was said."""
