"""The tracker's items."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

Kind = Literal["reminder", "promise", "task", "decision", "pattern", "idea"]
UNSCHEDULED = "unscheduled"  # the source of a promise that named no time, and is due only to be reviewed


@dataclass(frozen=True)
class Item:
    id: str
    kind: Kind
    text: str
    at: str
    due: float | None = None  # when it is next raised
    timed: bool = False  # someone named that time
    repeat: str | None = None  # a schedule: its own, or for a pattern the one proposed
    status: Literal["open", "done", "dismissed"] = "open"
    nudges: int = 0
    turn: int | None = None
    source: str | None = None  # the owner's file that lists it, a decision's fact, a promise's run or UNSCHEDULED


_table = Table("items", Item)
get, add, change, delete = _table.get, _table.add, _table.change, _table.delete


def still_open(journal: Journal, limit: int = 500) -> list[Item]:
    """Newest first."""
    return _table.where(journal, "status = 'open' ORDER BY +rowid DESC LIMIT ?", limit)


def due(journal: Journal, clock: float) -> list[Item]:
    return _table.where(journal, "status = 'open' AND due <= ? ORDER BY due", clock)


def closed(journal: Journal, limit: int) -> list[Item]:
    return _table.where(journal, "status != 'open' ORDER BY rowid DESC LIMIT ?", limit)


def of_kind(journal: Journal, kind: Kind, limit: int) -> list[Item]:
    """Open or not, newest first."""
    return _table.where(journal, "kind = ? ORDER BY rowid DESC LIMIT ?", kind, limit)


def from_source(journal: Journal, source: str) -> list[Item]:
    return _table.where(journal, "source = ?", source)
