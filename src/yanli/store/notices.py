"""What the owner is to be told, from when it arises until they have dealt with it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal, new_id
from yanli.store.state import Slot
from yanli.store.table import Table

# An offered notice was handed to the host, which has not confirmed it. It is never pushed again.
State = Literal["waiting", "offered", "delivered", "closed"]

WEEKLY = "weekly"  # in place of an item, on the weekly question
_SOURCES = Slot[dict[str, list[int]]]("sources of notices", {})  # of those that have words of several turns


@dataclass(frozen=True)
class Notice:
    id: str
    kind: str
    text: str
    item: str | None  # the tracker item or job that it is about
    turn: int | None
    timed: bool  # the owner chose its time, so quiet hours and the cap do not hold it back
    state: State
    since: float  # waiting: not before then; later: when it was pushed


_table = Table("notices", Notice)
get, change = _table.get, _table.change


def add(
    journal: Journal, kind: str, text: str, *, item: str | None = None, turn: int | None = None, timed: bool = False
) -> None:
    """Unless the same is still to be told."""
    if not any((each.text, each.item) == (text, item) for each in in_state(journal, "waiting", "offered")):
        _table.add(journal, Notice(new_id(), kind, text, item, turn, timed, "waiting", 0))


def in_state(journal: Journal, *states: State) -> list[Notice]:
    marks = ", ".join("?" * len(states))
    return _table.where(journal, f"state != 'closed' AND state IN ({marks}) ORDER BY +rowid", *states)


def last_told(journal: Journal) -> list[Notice]:
    """The latest digest that has not been answered."""
    told = in_state(journal, "offered", "delivered")
    latest = max((each.since for each in told), default=0)
    return [each for each in told if each.since == latest]


def about(journal: Journal, item: str) -> list[Notice]:
    return _table.where(journal, "state != 'closed' AND item = ?", item)


def close_about(journal: Journal, item: str) -> None:
    for each in about(journal, item):
        change(journal, each.id, state="closed")


def note_sources(journal: Journal, id: str, turns: Iterable[int]) -> None:
    """So that it is erased with any of those turns."""
    known = {each: numbers for each, numbers in _SOURCES.get(journal).items() if get(journal, each)}
    _SOURCES.set(journal, known | {id: [*known.get(id, ()), *turns]})


def erase_drawing_on(journal: Journal, turns: Iterable[int]) -> None:
    gone = set(turns)
    for id, numbers in _SOURCES.get(journal).items():
        if gone.intersection(numbers):
            _table.delete(journal, id)


def erase_quoting(journal: Journal, texts: Sequence[str]) -> None:
    """A notice of what is shared quotes a part of a memory, and belongs to the turn that asked."""
    for notice in _table.where(journal, "kind = 'security'"):
        if any(quoted in text for quoted in re.findall(r'"([^"]{4,})"', notice.text) for text in texts):
            _table.delete(journal, notice.id)


def tidy(journal: Journal, before: float) -> None:
    journal.rows("DELETE FROM notices WHERE state = 'closed' OR (state = 'delivered' AND since < ?)", before)
