"""Small values that the journal keeps by name, each with its type."""

import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from yanli.store.journal import Journal

Value = TypeVar("Value")


@dataclass(frozen=True)
class Slot(Generic[Value]):
    """The name and the value's shape in JSON are part of the journal's format. A tuple comes back as a list."""

    name: str
    default: Value

    def get(self, journal: Journal) -> Value:
        found = journal.value("SELECT value FROM state WHERE name = ?", self.name)
        return self.default if found is None else json.loads(found)

    def set(self, journal: Journal, value: Value) -> None:
        journal.rows("REPLACE INTO state VALUES (?, ?)", self.name, json.dumps(value, ensure_ascii=False))
