"""The turns that wait for a language model, and each call that was made to read them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table
from yanli.store.turns import Turn

# Void: what it quoted changed meanwhile. Lost: no answer came in time.
Status = Literal["running", "ok", "void", "unusable", "failed", "lost"]


@dataclass(frozen=True)
class Waiting:
    turn: int
    host: str | None  # None for history, which the owner has asked to have read by any model
    agent: str | None
    said: float
    telling: bool  # it is more than small talk
    closed: bool  # its conversation has ended or was compacted, and need not go quiet
    tries: int  # that got an unusable answer
    session: str
    private: bool
    is_message: bool


@dataclass(frozen=True)
class Reading:
    id: str
    started: float
    host: str
    history: bool  # the owner asked for it, so it is outside the budget
    turns: str  # the numbers of those that it reads, as JSON
    messages: int  # how many of them are the owner's
    tokens: int  # as reported, or else estimated
    shown: str  # while it runs: the ids and checksums of what the prompt quotes, as JSON
    status: Status = "running"
    model: str = ""
    passed: int = 0  # of the answer's entries
    refused: int = 0

    @property
    def is_of_notices(self) -> bool:
        """It looks over the brief, and reads no turns."""
        return self.turns == "[]"


_table = Table("readings", Reading)
get, add, change = _table.get, _table.add, _table.change
_AMONG = "turn IN (SELECT value FROM json_each(?))"


def wait(journal: Journal, turn: Turn, host: str | None, agent: str | None, said: float, *, telling: bool) -> None:
    journal.rows("INSERT OR IGNORE INTO to_read VALUES (?, ?, ?, ?, ?, 0, 0)", turn.number, host, agent, said, telling)


def waiting(journal: Journal) -> list[Waiting]:
    """Oldest first."""
    query = """SELECT to_read.*, session, private, role = 'message' FROM to_read CROSS JOIN turns ON number = turn
        ORDER BY said, turn"""
    return [Waiting(*row) for row in journal.rows(query)]


def is_waiting(journal: Journal, turn: int | None) -> bool:
    return bool(journal.value("SELECT 1 FROM to_read WHERE turn = ?", turn))


def close(journal: Journal, session: str) -> None:
    journal.rows("UPDATE to_read SET closed = 1 WHERE (SELECT session FROM turns WHERE number = turn) = ?", session)


def drop(journal: Journal, turns: Iterable[int]) -> None:
    journal.rows(f"DELETE FROM to_read WHERE {_AMONG}", json.dumps(list(turns)))


def count_try(journal: Journal, turns: Iterable[int], most: int) -> None:
    journal.rows(f"UPDATE to_read SET tries = tries + 1 WHERE {_AMONG}", json.dumps(list(turns)))
    journal.rows("DELETE FROM to_read WHERE tries >= ?", most)


def drop_before(journal: Journal, clock: float) -> None:
    journal.rows("DELETE FROM to_read WHERE said < ? AND host NOT NULL", clock)


def drop_history(journal: Journal) -> None:
    journal.rows("DELETE FROM to_read WHERE host IS NULL")


def never_read(journal: Journal) -> list[int]:
    """The owner's messages and the replies to them that no model has read or is waiting to, oldest first."""
    query = """SELECT number FROM turns WHERE sender = 'owner' AND role IN ('message', 'reply') AND log NOT NULL
        AND number NOT IN (SELECT turn FROM to_read)
        AND number NOT IN (SELECT value FROM readings, json_each(turns) WHERE status = 'ok')
        ORDER BY unixepoch(at), number"""
    return [number for (number,) in journal.rows(query)]


def seen_by(journal: Journal, host: str, clock: float) -> set[int]:
    """The turns that were said to this host, as far as it has read them since then or is waiting to."""
    query = """SELECT value FROM readings, json_each(turns) WHERE host = ?1 AND started >= ?2 AND NOT history
        UNION SELECT turn FROM to_read WHERE host = ?1"""
    return {number for (number,) in journal.rows(query, host, clock)}


def since(journal: Journal, clock: float) -> list[Reading]:
    """Newest first."""
    return _table.where(journal, "started >= ? ORDER BY started DESC, rowid DESC", clock)


def newest(journal: Journal, span: range) -> list[Reading]:
    return _table.where(journal, "1 ORDER BY started DESC, rowid DESC LIMIT ? OFFSET ?", len(span), span.start)


def running(journal: Journal) -> list[Reading]:
    return _table.where(journal, "status = 'running'")


def answered_by(journal: Journal, host: str, model: str, limit: int) -> list[Reading]:
    """The newest that had something to check."""
    where = "host = ? AND model = ? AND passed + refused ORDER BY started DESC LIMIT ?"
    return _table.where(journal, where, host, model, limit)
