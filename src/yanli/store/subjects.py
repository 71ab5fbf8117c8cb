"""The people and projects that facts are about. All of it can be worked out again from the turns and the facts."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from yanli.store import facts
from yanli.store.facts import Fact
from yanli.store.journal import Journal
from yanli.store.state import Slot

FOLDER = "notes/pages"
RELATION = "@"  # before a name such as "@mother"
ERASED = Slot("names to check", False)  # words were forgotten, and a name may have gone with them
Kind = Literal["person", "project", ""]

_UNSAFE = re.compile(r"[\W_]+")
_RESERVED = re.compile(
    r"con|prn|aux|nul|(?:com|lpt)[\d¹²³]"
    r"|agents|claude|soul|tools|identity|heartbeat|boot(?:strap)?|onboarding|dreams|skill"
)


@dataclass(frozen=True)
class Subject:
    path: str  # of its page, which it may not have yet
    name: str
    kind: Kind
    others: tuple[str, ...] = ()  # names that the conversations gave it
    aliases: tuple[str, ...] = ()  # and that the owner wrote on its page
    project: str | None = None  # its repository
    part_of: str | None = None  # the path of the project in which a person came up
    dismissed: bool = False  # the owner deleted its page

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.others, *self.aliases


def path_for(journal: Journal, name: str) -> str:
    """One that Windows accepts, that no host takes for instructions, and that differs from others by more than case."""
    stem = _UNSAFE.sub("-", name).strip("-")[:50] or "page"
    stem += "-page" * bool(_RESERVED.fullmatch(stem.lower()))
    taken = {each.path.casefold() for each in every(journal)}
    paths = (f"{FOLDER}/{stem}{f'-{number}' * (number > 1)}.md" for number in range(1, len(taken) + 2))
    return next(path for path in paths if path.casefold() not in taken)


def every(journal: Journal) -> list[Subject]:
    return _select(journal, "1 ORDER BY rowid")


def paths(journal: Journal) -> set[str]:
    return {path for (path,) in journal.rows("SELECT path FROM subjects")}


def _select(journal: Journal, where: str, *values: object) -> list[Subject]:
    return list(map(_subject, journal.rows(f"SELECT * FROM subjects WHERE {where}", *values)))


@lru_cache(maxsize=2000)  # all of them are read for each message
def _subject(row: tuple[Any, ...]) -> Subject:
    return Subject(row[0], row[1], row[2], tuple(json.loads(row[3])), tuple(json.loads(row[4])), *row[5:])


def latest(journal: Journal) -> list[Subject]:
    """By their newest fact."""
    query = "SELECT path FROM filed JOIN facts ON id = fact GROUP BY path ORDER BY max(said) DESC, path"
    known = {each.path: each for each in every(journal)}
    return [known[path] for (path,) in journal.rows(query) if path in known]


def get(journal: Journal, path: str | None) -> Subject | None:
    return next(iter(_select(journal, "path = ?", path)), None)


def save(journal: Journal, subject: Subject) -> None:
    values = vars(subject) | {
        name: json.dumps(vars(subject)[name], ensure_ascii=False) for name in ("others", "aliases")
    }
    journal.rows("REPLACE INTO subjects VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values.values())


def delete(journal: Journal, path: str) -> None:
    """Its facts are filed afresh."""
    journal.rows("DELETE FROM subjects WHERE path = ?", path)
    journal.rows("INSERT OR IGNORE INTO unfiled SELECT fact FROM filed WHERE path = ?", path)
    journal.rows("DELETE FROM filed WHERE path = ?", path)
    journal.rows("UPDATE subjects SET part_of = NULL WHERE part_of = ?", path)


def move(journal: Journal, old: str, new: str) -> None:
    for table in ("subjects", "filed"):
        journal.rows(f"UPDATE {table} SET path = ? WHERE path = ?", new, old)
    journal.rows("UPDATE subjects SET part_of = ? WHERE part_of = ?", new, old)


def file(journal: Journal, path: str, fact: str) -> None:
    journal.rows("INSERT OR IGNORE INTO filed VALUES (?, ?)", path, fact)


def paths_of(journal: Journal, fact: str) -> list[str]:
    return [path for (path,) in journal.rows("SELECT path FROM filed WHERE fact = ?", fact)]


def take_unfiled(journal: Journal, limit: int) -> list[Fact]:
    """Facts that no page has been sought for, in order: so many of the oldest, and the newest few."""
    query = """DELETE FROM unfiled WHERE rowid IN (SELECT rowid FROM unfiled ORDER BY rowid LIMIT ?)
        OR rowid > (SELECT max(rowid) - 3 FROM unfiled) RETURNING rowid, fact"""
    waiting = sorted(journal.rows(query, limit)) if any_unfiled(journal) else []
    return [fact for _, id in waiting if (fact := facts.get(journal, id))]


def any_unfiled(journal: Journal) -> bool:
    return bool(journal.value("SELECT 1 FROM unfiled"))


def unname(journal: Journal, name: str) -> list[str]:
    """No fact is said to be about it any longer. Returns their times."""
    return [at for (at,) in journal.rows("UPDATE facts SET about = '' WHERE about = ? RETURNING at", name)]
