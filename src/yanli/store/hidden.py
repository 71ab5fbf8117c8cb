"""What is being forgotten. Its rows wait here, out of reach of everything else, until every step is done.

What the owner asked for in a chat waits for a day besides, so that they can undo it.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import apsw

from yanli.store import turns
from yanli.store.journal import Journal, new_id
from yanli.store.made import Made
from yanli.store.state import Slot
from yanli.store.table import Packed, insert, packed

LIFE = 86_400
FOR_GOOD = 0.0  # in place of the time of hiding
RETIRED = Slot[list[str]]("retired", [])  # facts that were deleted or edited, whose repeats are still in sight
_UNFINISHED = f"""at = {FOR_GOOD} OR records ->> 'strays' OR records ->> 'trail' NOTNULL
    OR json_array_length(records, '$.steps')"""
_OF_A_FACT_THAT_STAYS = ("status", "successor", "topic")


@dataclass(frozen=True)
class Step:
    """One turn to erase, or one of its records. Doing it twice does no harm."""

    kind: Literal["turn", "context", "verdict", "envelope", "acts", "summary"]
    turn: int
    parts: list[str] = field(default_factory=list)  # of a turn that does not go whole
    lines: list[int] = field(default_factory=list)  # of a context, or a verdict's findings


@dataclass(frozen=True)
class Wanted:
    """How to find the same in a copy of the journal. Records are given by id, and turns with their parts."""

    facts: dict[str, str] = field(default_factory=dict)  # with their texts
    said: dict[str, list[str]] = field(default_factory=dict)
    cuts: dict[str, list[str]] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)  # all that went
    of_facts: dict[str, list[str]] = field(default_factory=dict)  # the parts of those that did not go whole
    words: str = ""  # of a request that is to be tried on the copy too
    everywhere: bool = False
    unsaid: bool = False
    spared: list[str] = field(default_factory=list)

    @property
    def stated(self) -> list[str]:
        """What went of each fact."""
        return [" ".join(self.of_facts.get(id, ())) or text for id, text in self.facts.items()]


@dataclass(frozen=True)
class Trail:
    """Where to go on looking for what repeats something that has already gone."""

    claims: list[tuple[str, int, str, bool]]  # each with its turn, its topic and whether it was a fact
    seen: dict[str, int]  # by conversation, the turn from which its model knew
    facts: list[str]  # ids
    texts: list[str]


@dataclass(frozen=True)
class Records:
    texts: list[str]  # what the owner is told of
    rows: dict[str, list[Packed]]  # by table
    marks: list[str]  # the ids and keys that were marked as forgotten
    passages: list[Packed]  # of the owner's own notes
    after: int  # the last turn at the time
    answers: dict[str, tuple[str, int]] = field(default_factory=dict)  # of the profile, each with its turn
    wanted: Wanted = field(default_factory=Wanted)
    steps: list[Step] = field(default_factory=list)  # still to do
    remains: list[str] = field(default_factory=list)  # the ids of facts made of what else a forgotten one said
    trail: Trail | None = None  # still to follow
    strays: bool = False  # whether copies of our lines in other Markdown files are still to be looked for
    drafts: list[str] = field(default_factory=list)  # the runs whose drafts went
    files: dict[str, str] = field(default_factory=dict)  # of those, by path

    def then(self, later: "Records") -> "Records":
        """Joined with what the trail led to. Rows are put back in order, so the earlier state of one comes last."""
        wanted = replace(
            self.wanted, cuts=later.wanted.cuts | self.wanted.cuts, texts=self.wanted.texts + later.wanted.texts
        )
        return replace(
            self,
            rows={name: later.rows.get(name, []) + self.rows.get(name, []) for name in self.rows | later.rows},
            marks=self.marks + later.marks,
            passages=self.passages + later.passages,
            answers=later.answers | self.answers,
            drafts=self.drafts + later.drafts,
            files=self.files | later.files,
            wanted=wanted,
            steps=self.steps + later.steps,
            trail=None,
            strays=True,
        )


@dataclass(frozen=True)
class Hidden:
    id: str
    session: str
    at: float
    records: Records


def add(journal: Journal, session: str, clock: float, records: Records) -> None:
    journal.rows("INSERT INTO hidden VALUES (?, ?, ?, ?)", new_id(), session, clock, _stored(records))


def change(journal: Journal, id: str, records: Records) -> None:
    journal.rows("UPDATE hidden SET records = ? WHERE id = ?", _stored(records), id)


def _stored(records: Records) -> str:
    return json.dumps(records, ensure_ascii=False, default=vars)


def _select(journal: Journal, where: str, *values: object) -> list[Hidden]:
    found = []
    for id, session, at, stored in journal.rows(f"SELECT * FROM hidden WHERE {where} ORDER BY rowid DESC", *values):
        fields = json.loads(stored)
        fields |= {"wanted": Wanted(**fields["wanted"]), "steps": [Step(**each) for each in fields["steps"]]}
        fields["trail"] = fields.get("trail") and Trail(**fields["trail"])
        found.append(Hidden(id, session, at, Records(**fields)))
    return found


def every(journal: Journal) -> list[Hidden]:
    """Those that can be undone, newest first."""
    return _select(journal, "at != ?", FOR_GOOD)


def ids(journal: Journal) -> set[str]:
    """Of the lines that an undo would bring back."""
    waiting = [each.records for each in every(journal)]
    lined = {row["id"] for each in waiting for table in ("items", "agenda") for row in each.rows.get(table, ())}
    return lined.union(*(each.marks for each in waiting))


def unfinished(journal: Journal) -> list[Hidden]:
    return _select(journal, _UNFINISHED)


def any_unfinished(journal: Journal) -> bool:
    return bool(journal.value(f"SELECT 1 FROM hidden WHERE {_UNFINISHED}") or RETIRED.get(journal))


def erase_all(journal: Journal) -> bool:
    """Returns whether there was any."""
    return bool(journal.rows("DELETE FROM hidden RETURNING 1"))


def erase(journal: Journal, id: str) -> None:
    journal.rows("DELETE FROM hidden WHERE id = ?", id)
    journal.owe_emptying()


def make_final(journal: Journal, id: str) -> None:
    journal.rows("UPDATE hidden SET at = ? WHERE id = ?", FOR_GOOD, id)


def erase_old(journal: Journal, clock: float) -> None:
    """What was hidden a day ago can no longer be undone. The next upkeep erases it."""
    journal.rows("UPDATE hidden SET at = ?1 WHERE at != ?1 AND at <= ?2", FOR_GOOD, clock - LIFE)


def copy_rows(
    journal: Journal, numbers: Iterable[int], facts: Iterable[str], made: Sequence[Made]
) -> dict[str, list[Packed]]:
    """These turns with their details, these facts, and what was made."""
    wanted = {"turns": "number", **dict.fromkeys(turns.DETAILS, "turn")}
    among = json.dumps(list(numbers))
    found = {table: _rows(journal, table, column, among) for table, column in wanted.items()}
    found["actions"] += _rows(journal, "actions", "result", among)
    for table in {each.table for each in made}:
        found[table] = _rows(journal, table, "id", json.dumps([each.id for each in made]))
    return found | {"facts": _rows(journal, "facts", "id", json.dumps(list(facts)))}


def _rows(journal: Journal, table: str, column: str, among: str) -> list[Packed]:
    return packed(journal, table, f"{column} IN (SELECT value FROM json_each(?))", among)


def put_back(journal: Journal, records: Records) -> None:
    for table, rows in records.rows.items():
        for row in rows:
            if table == "facts" and row["id"] not in records.marks:
                changes = ", ".join(f"{column} = ?" for column in _OF_A_FACT_THAT_STAYS)
                journal.rows(
                    f"UPDATE facts SET {changes} WHERE id = ?", *map(row.get, _OF_A_FACT_THAT_STAYS), row["id"]
                )
            else:
                insert(journal, table, row, "INSERT OR IGNORE" if table in {*turns.DETAILS, "facts"} else "REPLACE")


def leave_out_of(copy: Path) -> None:
    """A copy of the journal is kept for longer than a day, so it must not hold what waits to be erased."""
    with closing(apsw.Connection(str(copy))) as connection:
        connection.execute("PRAGMA secure_delete=ON; DELETE FROM hidden").fetchall()
