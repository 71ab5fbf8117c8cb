"""Tool calls with their outcomes, and the lessons drawn from them."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

# Refused: by the owner, a permission check or a guard. Walled: by a site's login or bot check.
Outcome = Literal["called", "ok", "failed", "refused", "walled"]


@dataclass(frozen=True)
class Action:
    id: str
    session: str
    call: str
    request: int | None  # the turn that it served
    turn: int
    at: float
    tool: str
    text: str  # its command, path or arguments
    approach: str  # equal for repeats
    outcome: Outcome = "called"
    error: str = ""  # without what differs from one occurrence to the next
    output: str = ""  # its start and end
    result: int | None = None  # the turn that holds the output


@dataclass(frozen=True)
class Lesson:
    id: str
    at: str
    error: str
    failed: str
    fix: str
    turn: int | None = None


_table, lessons = Table("actions", Action), Table("lessons", Lesson)
add, change = _table.add, _table.change


def of_request(journal: Journal, session: str, request: int | None) -> list[Action]:
    """Its last 200, oldest first."""
    return _table.where(journal, "session = ? AND request IS ? ORDER BY rowid DESC LIMIT 200", session, request)[::-1]


def latest(journal: Journal, session: str, limit: int) -> list[Action]:
    """Oldest first."""
    return _table.where(journal, "session = ? ORDER BY request DESC, rowid DESC LIMIT ?", session, limit)[::-1]


def put(journal: Journal, action: Action) -> None:
    _table.delete(journal, action.id)
    add(journal, action)


def made_in(journal: Journal, session: str, since: int) -> list[Action]:
    """From that turn on, oldest first."""
    return _table.where(journal, "session = ? AND turn >= ? ORDER BY rowid", session, since)


def before_request(journal: Journal, session: str, request: int | None, since: int) -> list[Action]:
    """The last 100 after the turn `since`, oldest first."""
    where = "session = ? AND request < ? AND turn > ? ORDER BY request DESC, rowid DESC LIMIT 100"
    return _table.where(journal, where, session, request, since)[::-1]


def failed_since(journal: Journal, clock: float) -> list[Action]:
    return _table.where(journal, "outcome = 'failed' AND at >= ? ORDER BY at DESC LIMIT 500", clock)


def succeeded_since(journal: Journal, approach: str, clock: float) -> bool:
    return bool(_table.where(journal, "at > ? AND approach = ? AND outcome = 'ok' LIMIT 1", clock, approach))
