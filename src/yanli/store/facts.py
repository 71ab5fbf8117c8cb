"""What the owner said that is worth keeping, and what became of it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal

from yanli.store.journal import Journal

# Weakest first. A rule is shown on every private turn; a rule of form, in shared chats too.
Tier = Literal["passing", "lasting", "rule", "form"]
TIERS: tuple[Tier, ...] = ("passing", "lasting", "rule", "form")
Origin = Literal["owner", "edit", "agent"]
# Of a note: the owner said it, agreed to the agent's suggestion, or the agent found it out.
Mark = Literal["said", "agreed", "found"]
MARKS: tuple[Mark, ...] = ("said", "agreed", "found")
Status = Literal["current", "replaced", "removed"]


@dataclass(frozen=True, slots=True)
class Fact:
    id: str
    text: str
    key: str  # equal for repeats
    kinds: str  # separated by commas
    tier: Tier
    origin: Origin
    private: bool
    project: str | None
    session: str
    at: str
    turn: int
    said: float  # when it was last said, in Unix time
    dates: str = ""  # "tomorrow = 2027-03-11"
    topic: str = ""  # what a correction is about, where it does not say so itself
    status: Status = "current"
    successor: str | None = None  # on a current fact: a later one that may have replaced it
    mentions: int = 1
    wording: str | None = None  # how a model put it for MEMORY.md, under release 0.1.0
    worded_in: str | None = None  # the note or wording that stands for it in MEMORY.md. Such a note names itself
    reviewed: bool = False  # by that release's model
    ends: float | None = None  # of a rule that said when, in Unix time
    guessed: bool = False  # it is passing only because the reader was not sure that it lasts
    mark: Mark | None = None  # only on a note, which a model wrote. One that was found has the origin "agent"
    sources: str = ""  # a note's: the ids of the turns that it came from and of their facts, separated by commas
    about: str = ""  # the name of the person or project that a note is about, if any
    model: str = ""  # the one that wrote a note, if its host told

    @property
    def is_rule(self) -> bool:
        return self.tier in {"rule", "form"}

    @property
    def stands_for_others(self) -> bool:
        """A note that restates facts, which stay current and are recalled as before."""
        return bool(self.mark) and self.worded_in == self.id


_COLUMNS = [field.name for field in fields(Fact)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM facts"
_fact = lru_cache(maxsize=1000)(Fact)  # making one costs more than reading its row, and each message reads the newest


def _select(journal: Journal, where: str, *values: object) -> list[Fact]:
    return [_fact(*row) for row in journal.rows(f"{_SELECT} WHERE {where}", *values)]


def add(journal: Journal, fact: Fact) -> None:
    query = f"INSERT INTO facts ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
    journal.rows(query, *(getattr(fact, column) for column in _COLUMNS))


def change(journal: Journal, id: str, **changes: Any) -> None:
    assignments = ", ".join(f"{column} = ?" for column in changes)
    journal.rows(f"UPDATE facts SET {assignments} WHERE id = ?", *changes.values(), id)


def delete(journal: Journal, id: str) -> None:
    journal.rows("DELETE FROM facts WHERE id = ?", id)
    journal.rows("UPDATE facts SET successor = NULL WHERE successor = ?", id)


def get(journal: Journal, id: str | None) -> Fact | None:
    return next(iter(_select(journal, "id = ?", id)), None)


def by_passage(journal: Journal, passages: Iterable[int]) -> dict[int, Fact]:
    query = f"""SELECT p.number, {", ".join(f"f.{column}" for column in _COLUMNS)}
        FROM json_each(?) j CROSS JOIN passages p ON p.number = j.value CROSS JOIN facts f ON f.id = p.fact"""
    return {row[0]: _fact(*row[1:]) for row in journal.rows(query, json.dumps(list(passages)))}


def with_key(journal: Journal, key: str) -> list[Fact]:
    return _select(journal, "key = ? ORDER BY number DESC", key)


def of_turn(journal: Journal, turn: int) -> list[Fact]:
    return _select(journal, "turn = ? ORDER BY number", turn)


def tiers_of_turns(journal: Journal, turns: Sequence[int]) -> set[Tier]:
    """Of the facts that they gave."""
    query = f"SELECT tier FROM facts WHERE turn IN ({', '.join('?' * len(turns))})"
    return {tier for (tier,) in journal.rows(query, *turns)}


def source_turns(journal: Journal, note: Fact) -> list[int]:
    """Oldest first. A turn that was rebuilt from the Markdown is known only by its fact's id."""
    query = """SELECT number FROM turns WHERE id IN (SELECT value FROM json_each(?1))
        UNION SELECT turn FROM facts WHERE id IN (SELECT value FROM json_each(?1)) ORDER BY 1"""
    return [number for (number,) in journal.rows(query, json.dumps(note.sources.split(",")))]


def notes_from(journal: Journal, ids: Iterable[str]) -> list[Fact]:
    """Those that came from one of these turns or facts."""
    wanted = set(ids)
    found = journal.rows("SELECT id, sources FROM facts INDEXED BY notes_by_subject WHERE mark NOT NULL")
    return [note for id, sources in found if not wanted.isdisjoint(sources.split(",")) and (note := get(journal, id))]


def said_at(journal: Journal, at: str) -> list[Fact]:
    return _select(journal, "at = ?", at)


def of_session(journal: Journal, session: str, limit: int) -> list[Fact]:
    return _select(journal, "session = ? AND +status = 'current' ORDER BY number DESC LIMIT ?", session, limit)


def predecessors(journal: Journal, id: str) -> list[Fact]:
    return _select(journal, "successor = ? ORDER BY number DESC LIMIT 20", id)


def texts_replaced_by(journal: Journal, ids: Iterable[str]) -> list[str]:
    query = "SELECT text FROM json_each(?) j CROSS JOIN facts ON successor = j.value WHERE status = 'replaced'"
    return [text for (text,) in journal.rows(query, json.dumps(list(ids)))]


def worded_in(journal: Journal, id: str | None) -> list[Fact]:
    return _select(journal, "worded_in = ?", id)


def newest(journal: Journal, limit: int, tier: Tier | None = None, names: Sequence[str] = ()) -> list[Fact]:
    """With a tier and a project's names, other projects' facts are left out."""
    order = "ORDER BY said DESC, number DESC LIMIT ?"
    if tier and names:
        where = "status = 'current' AND tier = ? AND coalesce(project, ?) IN (SELECT value FROM json_each(?))"
        return _select(journal, f"{where} {order}", tier, names[0], json.dumps(names), limit)
    if tier:
        return _select(journal, f"status = 'current' AND tier = ? {order}", tier, limit)
    return _select(journal, f"status = 'current' {order}", limit)


def newest_of_any_status(journal: Journal, limit: int) -> list[Fact]:
    return _select(journal, "status != 'removed' ORDER BY number DESC LIMIT ?", limit)


def newest_when_needed(journal: Journal, limit: int, tier: Tier, names: Sequence[str]) -> Iterator[Fact]:
    yield from newest(journal, limit, tier, names)


def run_out(journal: Journal, clock: float) -> list[Fact]:
    return _select(
        journal,
        "number IN (SELECT number FROM facts INDEXED BY ending_facts WHERE status = 'current' AND ends <= ?)",
        clock,
    )


def guessed(journal: Journal, limit: int) -> list[Fact]:
    """Newest first."""
    return _select(journal, "status = 'current' AND guessed ORDER BY said DESC LIMIT ?", limit)


def in_doubt(journal: Journal, limit: int) -> list[Fact]:
    """Those that a later fact may have replaced, newest first."""
    return _select(journal, "status = 'current' AND successor NOT NULL ORDER BY number DESC LIMIT ?", limit)


def retired_or_rules(journal: Journal, up_to: int, limit: int) -> dict[int, Fact]:
    """By number, the newest first."""
    where = "number <= ? AND (status = 'replaced' OR tier IN ('rule', 'form')) ORDER BY number DESC LIMIT ?"
    rows = journal.rows(f"SELECT number, {', '.join(_COLUMNS)} FROM facts WHERE {where}", up_to, limit)
    return {row[0]: Fact(*row[1:]) for row in rows}


def was_said_then(journal: Journal, fact: Fact) -> bool:
    """Whether `said` is the time of a turn."""
    days = [datetime.fromtimestamp(fact.said + shift, UTC).date().isoformat() for shift in (-86_400, 2 * 86_400)]
    return bool(journal.value("SELECT 1 FROM turns WHERE at BETWEEN ? AND ? AND unixepoch(at) = ?", *days, fact.said))


def rules_of(journal: Journal, project: str, limit: int) -> list[Fact]:
    where = "status = 'current' AND tier = 'rule' AND +project = ? ORDER BY said DESC LIMIT ?"
    return _select(journal, where, project, limit)


def of_projects(journal: Journal, names: Sequence[str], limit: int) -> list[Fact]:
    where = "project IN (SELECT value FROM json_each(?)) AND +status = 'current' ORDER BY said DESC LIMIT ?"
    return _select(journal, where, json.dumps(names), limit)


def filed_under(journal: Journal, page: str, limit: int) -> list[Fact]:
    where = "id IN (SELECT fact FROM filed WHERE path = ?) AND +status = 'current' ORDER BY said DESC, number DESC"
    return _select(journal, f"{where} LIMIT ?", page, limit)


_ON_A_PAGE = "EXISTS (SELECT 1 FROM filed JOIN files USING (path) WHERE fact = facts.id AND (revision OR stale))"


def lasting_on_no_page(journal: Journal, limit: int) -> list[Fact]:
    where = f"status = 'current' AND tier = 'lasting' AND NOT {_ON_A_PAGE} ORDER BY said DESC, number DESC LIMIT ?"
    return _select(journal, where, limit)


def count_lasting_on_pages(journal: Journal) -> int:
    query = f"SELECT count(*) FROM facts WHERE status = 'current' AND tier = 'lasting' AND {_ON_A_PAGE}"
    return int(journal.value(query))


def count(journal: Journal, *tiers: Tier) -> int:
    query = "SELECT count FROM fact_counts WHERE tier = ?"
    return sum(journal.value(query, tier) for tier in tiers)


def count_lasting_among(journal: Journal, ids: Iterable[str]) -> int:
    query = "SELECT count(*) FROM json_each(?) j CROSS JOIN facts f ON f.id = j.value WHERE tier != 'passing'"
    return int(journal.value(query, json.dumps(list(ids))))


def _hash(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()


def mark_forgotten(journal: Journal, name: str) -> None:
    """`name` is an id or a key."""
    journal.rows("REPLACE INTO forgotten VALUES (?, NULL)", _hash(name))


def date_forgotten(journal: Journal, clock: float) -> None:
    """What was marked since the last call."""
    journal.rows("UPDATE forgotten SET at = ? WHERE at IS NULL", clock)


def copy_forgotten(source: Journal, target: Journal) -> None:
    for row in source.rows("SELECT * FROM forgotten"):
        target.rows("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", *row)


def is_forgotten(journal: Journal, name: str) -> bool:
    return bool(journal.value("SELECT 1 FROM forgotten WHERE hash = ?", _hash(name)))


def any_forgotten(journal: Journal) -> bool:
    return bool(journal.value("SELECT 1 FROM forgotten LIMIT 1"))


def is_forgotten_since(journal: Journal, name: str, clock: float) -> bool:
    query = "SELECT 1 FROM forgotten WHERE hash = ? AND (at IS NULL OR at >= ?)"
    return bool(journal.value(query, _hash(name), clock))


def unmark_forgotten(journal: Journal, name: str) -> None:
    journal.rows("DELETE FROM forgotten WHERE hash = ?", _hash(name))


def with_topics(journal: Journal) -> list[Fact]:
    return _select(journal, "topic != ''")
