"""The agenda's entries. Days and times are on the owner's clock."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.state import Slot
from yanli.store.table import Table

Kind = Literal["appointment", "deadline", "trip", "renewal", "anniversary"]
# A guess is listed when the owner asks, and has no line. An entry is off once it is cancelled or done early.
Status = Literal["open", "guessed", "off"]
Repeat = Literal["yearly", "lunar"]


@dataclass(frozen=True)
class Entry:
    id: str
    kind: Kind
    text: str  # without its day and time
    at: str  # when its day was last given
    day: str  # 2027-03-09
    time: str | None = None  # 14:30
    last_day: str | None = None  # of one that takes several days
    end_time: str | None = None
    repeat: Repeat | None = None
    status: Status = "open"
    raised: str | None = None  # the day of which the owner has been told
    turn: int | None = None  # that gave its text
    dated_in: int | None = None  # the turn that gave its day. Forgetting either erases it
    calendar: str | None = None  # the id of the calendar that it was read from. Its text is then outside content

    @property
    def first(self) -> date:
        return date.fromisoformat(self.day)

    @property
    def last(self) -> date:
        return date.fromisoformat(self.last_day or self.day)


_table = Table("agenda", Entry)
get, add, delete = _table.get, _table.add, _table.delete


def change(journal: Journal, id: str, **values: object) -> None:
    """If it moves or is called off, the turns that told of it are marked."""
    old = get(journal, id)
    _table.change(journal, id, **values)
    if not old or not (new := get(journal, id)):
        return
    moved = (old.day, old.last_day, old.time or new.time) != (new.day, new.last_day, new.time)
    for turn in filter(None, {old.turn, old.dated_in}) if moved or new.status == "off" else ():
        marked = _changed_since(turn).get(journal)
        _changed_since(turn).set(journal, marked | {id: moved or marked.get(id, False)})


def changed_since(journal: Journal, turn: int) -> list[Entry]:
    """The entries that this turn told of, and that have moved since or are off."""
    marked = _changed_since(turn).get(journal)
    return [entry for id, moved in marked.items() if (entry := get(journal, id)) and (moved or entry.status == "off")]


def _changed_since(turn: int) -> Slot[dict[str, bool]]:
    """By id, whether each has moved."""
    return Slot(f"entries changed since turn {turn}", {})


def not_over(journal: Journal, day: date, begun_by: date = date.max) -> list[Entry]:
    """Those that last until that day or later, or come round each year, and are not off."""
    condition = "status != 'off' AND (coalesce(last_day, day) >= ? OR repeat NOT NULL) AND day <= ? ORDER BY day, time"
    return _table.where(journal, condition, day.isoformat(), begun_by.isoformat())


def own(journal: Journal, since: date = date.min) -> list[Entry]:
    """Those that were said, and are no guesses."""
    recent = "(coalesce(last_day, day) >= ? OR repeat NOT NULL) ORDER BY day, time, id"
    return _table.where(journal, f"calendar IS NULL AND status != 'guessed' AND {recent}", since.isoformat())


def of_calendars(journal: Journal) -> list[Entry]:
    return _table.where(journal, "calendar NOT NULL")
