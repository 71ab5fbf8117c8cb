"""What was made from a turn and has a life of its own: reminders, holds, jobs and the like."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from yanli.store.journal import Journal

# By table, what a row says.
_TEXTS = {
    "items": "text",
    "agenda": "text",
    "holds": "text",
    "jobs": "prompt",
    "notices": "text",
    "approvals": "text",
    "proposals": "reason",
    "lessons": "failed || ' → ' || fix",
}
REWORDED = ("items", "agenda", "holds", "jobs", "notices")


@dataclass(frozen=True)
class Made:
    table: str
    id: str
    text: str
    turn: int
    rest: str = ""  # what it is to say instead, if it stays


def from_turns(journal: Journal, numbers: Iterable[int]) -> list[Made]:
    among = json.dumps(list(numbers))
    query = "SELECT id, {}, turn FROM {} WHERE turn IN (SELECT value FROM json_each(?))"
    found = [Made(name, *row) for name, text in _TEXTS.items() for row in journal.rows(query.format(text, name), among)]
    dated = "SELECT id, text, dated_in FROM agenda WHERE dated_in IN (SELECT value FROM json_each(?))"
    known = {each.id for each in found}
    return found + [Made("agenda", *row) for row in journal.rows(dated, among) if row[0] not in known]


def erase(journal: Journal, made: Made) -> None:
    """With the notices about it."""
    if made.rest:
        journal.rows(f"UPDATE {made.table} SET {_TEXTS[made.table]} = ? WHERE id = ?", made.rest, made.id)
    else:
        journal.rows(f"DELETE FROM {made.table} WHERE id = ?", made.id)
        journal.rows("DELETE FROM notices WHERE item = ?", made.id)


def in_the_tracker(journal: Journal) -> list[Made]:
    """Our own items, whatever they were made from. A tool may have set one on a turn that does not name it."""
    query = "SELECT id, text, coalesce(turn, 0) FROM items WHERE coalesce(source, '') NOT LIKE '%.md'"
    return [Made("items", *row) for row in journal.rows(query)]
