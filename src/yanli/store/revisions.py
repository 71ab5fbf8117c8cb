"""What each reading by a language model changed. A row holds no words, and goes when its target is erased."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

Thing = Literal["fact", "reminder", "entry", "hold"]
Change = Literal["added", "reworded", "retired", "doubted", "confirmed", "withdrawn", "moved", "closed"]


@dataclass(frozen=True)
class Revision:
    id: str
    reading: str
    thing: Thing
    target: str  # the thing's id
    change: Change
    was: str  # the fields that changed, as a JSON object. Setting them again takes the change back
    became: str  # the same fields afterwards


_table = Table("revisions", Revision)
get, add = _table.get, _table.add


def of_reading(journal: Journal, reading: str) -> list[Revision]:
    return _table.where(journal, "reading = ? ORDER BY rowid", reading)
