"""What was understood of each turn."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from yanli.store.journal import Journal
from yanli.store.table import holding_one_group

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Understood:
    kind: str
    words: str
    sure: bool
    reader: str  # "wording", "model" with the local model's help, or "language model"
    status: str  # "applied"
    details: dict[str, Any]


def add(journal: Journal, turn: int, acts: Iterable[Any], reader: str) -> None:
    for act in acts:
        details = {each.name: getattr(act, each.name) for each in fields(act) if each.repr}
        words, sure = details.pop("words"), details.pop("sure")
        stored = json.dumps(details, default=_plain, ensure_ascii=False)
        values = turn, type(act).__name__, words, sure, reader, "applied", stored
        journal.rows("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


def _plain(value: Any) -> object:
    return value.isoformat() if hasattr(value, "isoformat") else vars(value)


def of_turn(journal: Journal, turn: int | None) -> list[Understood]:
    rows = journal.rows(
        "SELECT kind, words, sure, reader, status, details FROM acts WHERE turn = ? ORDER BY rowid", turn
    )
    return [Understood(row[0], row[1], bool(row[2]), row[3], row[4], json.loads(row[5])) for row in rows]


def kinds_of(journal: Journal, turn: int | None) -> set[str]:
    return {kind for (kind,) in journal.rows("SELECT kind FROM acts WHERE turn = ?", turn)}


def of_kind(journal: Journal, turn: int | None, kind: type[Kind]) -> list[Kind]:
    """As acts again. Only for kinds whose fields are texts, numbers and flags."""
    found = (each for each in of_turn(journal, turn) if each.kind == kind.__name__)
    return [kind(**{"words": each.words, "sure": each.sure} | each.details) for each in found]


def rows_of(journal: Journal, turns: Iterable[int]) -> list[tuple[Any, ...]]:
    query = "SELECT * FROM acts WHERE turn IN (SELECT value FROM json_each(?)) ORDER BY rowid"
    return journal.rows(query, json.dumps(list(turns)))


def put_rows(journal: Journal, rows: Sequence[tuple[Any, ...]]) -> None:
    """In place of what their turns have."""
    for turn in {row[0] for row in rows}:
        drop(journal, turn)
    for row in rows:
        journal.rows("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?, ?)", *row)


def details_holding(journal: Journal, groups: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    """By turn, the details of acts, which may quote the turn before."""
    where, words = holding_one_group("details", groups)
    return journal.rows(f"SELECT turn, details FROM acts WHERE {where}", *words)


def drop(journal: Journal, turn: int) -> None:
    journal.rows("DELETE FROM acts WHERE turn = ?", turn)
