"""What the owner asked in a chat to have forgotten. Its rows wait here for a day, out of reach of everything else."""

import json
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import apsw

from yanli.store import turns
from yanli.store.journal import Journal, new_id

LIFE = 86_400
Row = dict[str, Any]
_OF_A_FACT_THAT_STAYS = ("status", "successor", "topic")


@dataclass(frozen=True)
class Records:
    texts: list[str]  # what the owner is told of
    rows: dict[str, list[Row]]  # by table
    marks: list[str]  # the ids and keys that were marked as forgotten
    passages: list[Row]  # of the owner's own notes
    after: int  # the last turn at the time
    answers: dict[str, tuple[str, int]] = field(default_factory=dict)  # of the profile, each with its turn


@dataclass(frozen=True)
class Hidden:
    id: str
    session: str
    at: float
    records: Records


def add(journal: Journal, session: str, clock: float, records: Records) -> None:
    stored = json.dumps(vars(records), ensure_ascii=False, default=lambda raw: {"hex": raw.hex()})
    journal.rows("INSERT INTO hidden VALUES (?, ?, ?, ?)", new_id(), session, clock, stored)


def every(journal: Journal) -> list[Hidden]:
    """Newest first."""
    rows = journal.rows("SELECT id, session, at, records FROM hidden ORDER BY rowid DESC")
    return [Hidden(id, session, at, Records(**json.loads(records))) for id, session, at, records in rows]


def erase(journal: Journal, id: str) -> None:
    journal.rows("DELETE FROM hidden WHERE id = ?", id)
    journal.owe_emptying()


def erase_old(journal: Journal, clock: float) -> None:
    for (id,) in journal.rows("SELECT id FROM hidden WHERE at <= ?", clock - LIFE):
        erase(journal, id)


def copy_rows(journal: Journal, numbers: Iterable[int], facts: Iterable[str]) -> dict[str, list[Row]]:
    """These turns with what was made from them, and these facts."""
    wanted = {"turns": "number", **dict.fromkeys(turns.DEPENDANTS, "turn")}
    among = json.dumps(list(numbers))
    found = {table: _rows(journal, table, column, among) for table, column in wanted.items()}
    found["actions"] += _rows(journal, "actions", "result", among)
    return found | {"facts": _rows(journal, "facts", "id", json.dumps(list(facts)))}


def _rows(journal: Journal, table: str, column: str, among: str) -> list[Row]:
    columns = [name for (name,) in journal.rows("SELECT name FROM pragma_table_info(?)", table)]
    found = journal.rows(f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", among)
    return [dict(zip(columns, row, strict=True)) for row in found]


def put_back(journal: Journal, records: Records) -> None:
    for table, rows in records.rows.items():
        for row in rows:
            if table == "facts" and row["id"] not in records.marks:
                changes = ", ".join(f"{column} = ?" for column in _OF_A_FACT_THAT_STAYS)
                journal.rows(
                    f"UPDATE facts SET {changes} WHERE id = ?", *map(row.get, _OF_A_FACT_THAT_STAYS), row["id"]
                )
                continue
            values = [bytes.fromhex(each["hex"]) if isinstance(each, dict) else each for each in row.values()]
            verb = "REPLACE" if table == "turns" else "INSERT OR IGNORE"
            journal.rows(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *values)


def leave_out_of(copy: Path) -> None:
    """A copy of the journal outlives the day."""
    with closing(apsw.Connection(str(copy))) as connection:
        connection.execute("PRAGMA secure_delete=ON; DELETE FROM hidden").fetchall()
