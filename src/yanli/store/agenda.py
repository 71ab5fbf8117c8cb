"""The agenda's entries. Days and times are on the owner's clock."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

Kind = Literal["appointment", "deadline", "trip", "renewal", "anniversary"]
Repeat = Literal["yearly", "lunar"]


@dataclass(frozen=True)
class Entry:
    id: str
    kind: Kind
    text: str  # without its day and time
    at: str  # when it was said
    day: str  # 2027-03-09
    time: str | None = None  # 14:30
    last_day: str | None = None  # of one that takes several days
    end_time: str | None = None
    repeat: Repeat | None = None
    status: Literal["open", "off"] = "open"  # it is off once it is cancelled, or done ahead of its day
    raised: str | None = None  # the day of which the owner has been told
    turn: int | None = None
    calendar: str | None = None  # the id of the calendar that it was read from. Its text is then outside content

    @property
    def first(self) -> date:
        return date.fromisoformat(self.day)

    @property
    def last(self) -> date:
        return date.fromisoformat(self.last_day or self.day)


_table = Table("agenda", Entry)
get, add, change, delete = _table.get, _table.add, _table.change, _table.delete


def not_over(journal: Journal, day: date) -> list[Entry]:
    """The open ones that last until that day or later, and those that come round each year."""
    condition = "status = 'open' AND (coalesce(last_day, day) >= ? OR repeat NOT NULL) ORDER BY day, time"
    return _table.where(journal, condition, day.isoformat())


def own(journal: Journal, since: date = date.min) -> list[Entry]:
    """Those of no calendar, open or not."""
    condition = "calendar IS NULL AND (coalesce(last_day, day) >= ? OR repeat NOT NULL) ORDER BY day, time, id"
    return _table.where(journal, condition, since.isoformat())


def of_calendars(journal: Journal) -> list[Entry]:
    return _table.where(journal, "calendar NOT NULL")
