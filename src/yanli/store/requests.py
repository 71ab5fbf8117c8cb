"""The owner's requests, grouped by what they ask for."""

from dataclasses import dataclass

import numpy as np

from yanli.store.journal import Journal
from yanli.store.vectors import Vector


@dataclass(frozen=True)
class Request:
    turn: int
    said: float
    vector: Vector | None
    pattern: int | None  # the first turn of its group; None until it is sorted
    text: str


def add(journal: Journal, turn: int, said: float, vector: Vector | None) -> None:
    packed = None if vector is None else vector.astype(np.float16).tobytes()
    journal.rows("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, NULL)", turn, said, packed)


def any_unsorted(journal: Journal) -> bool:
    return bool(journal.value("SELECT 1 FROM requests WHERE pattern IS NULL LIMIT 1"))


def newest(journal: Journal, limit: int, after: float) -> list[Request]:
    """Oldest first. Older ones than these are dropped."""
    query = """SELECT turn, said, vector, pattern, brief FROM requests JOIN turns ON number = turn
        WHERE said > ? ORDER BY turn DESC LIMIT ?"""
    rows = journal.rows(query, after, limit)[::-1]
    journal.rows("DELETE FROM requests WHERE turn < ? OR said <= ?", rows[0][0] if rows else 0, after)
    return [
        Request(turn, said, packed and np.frombuffer(packed, np.float16).astype(np.float32), pattern, text)
        for turn, said, packed, pattern, text in rows
    ]


def sort_into(journal: Journal, turn: int, pattern: int) -> None:
    journal.rows("UPDATE requests SET pattern = ? WHERE turn = ?", pattern, turn)
