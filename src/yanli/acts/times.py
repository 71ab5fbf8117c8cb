"""Days and times, as the reader gives them."""

from dataclasses import dataclass
from datetime import date
from typing import Protocol


@dataclass(frozen=True)
class Period:
    phrase: str
    first: date
    last: date
    relative: bool = True

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


class TimeReader(Protocol):
    def days(self, text: str, today: date, *, past: bool = False) -> tuple[Period, ...]: ...
