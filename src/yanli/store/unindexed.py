"""The files whose text the search index is behind on. A file stays listed until its last passage is written."""

import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from yanli.store.journal import Journal

_SELECT = "SELECT number, path, version FROM unindexed"


@dataclass(frozen=True)
class Waiting:
    number: int
    path: str
    version: int  # changes with the file, and with each step that is written


def add(journal: Journal, paths: Collection[str]) -> None:
    """The new version voids what anyone has read of these files so far."""
    query = "REPLACE INTO unindexed (path, version) SELECT value, ? FROM json_each(?)"
    journal.rows(query, new_version(), json.dumps(list(paths)))


def add_notes(journal: Journal, stamps: Mapping[str, str]) -> None:
    """Files that hold nothing of ours need no more than this. An empty stamp is that of a file which has gone."""
    listed, plain = json.dumps(stamps), "NOT revision AND NOT stale"
    query = "INSERT INTO files (path, stamp, revision, stale, utf8) SELECT key, value, 0, 0, 1 FROM json_each(?)"
    journal.rows(f"{query} WHERE 1 ON CONFLICT DO UPDATE SET stamp = excluded.stamp WHERE {plain}", listed)
    gone = "SELECT key FROM json_each(?) WHERE value = ''"
    journal.rows(f"DELETE FROM files WHERE path IN ({gone}) AND {plain}", listed)
    add(journal, stamps)


def newest(journal: Journal, limit: int, before: Waiting | None = None) -> list[Waiting]:
    query = f"{_SELECT} WHERE number < ? ORDER BY number DESC LIMIT ?"
    return [Waiting(*row) for row in journal.rows(query, before.number if before else 2**62, limit)]


def among(journal: Journal, paths: Collection[str]) -> list[Waiting]:
    query = f"{_SELECT} WHERE path IN (SELECT value FROM json_each(?))"
    return [Waiting(*row) for row in journal.rows(query, json.dumps(list(paths)))]


def new_version() -> int:
    return secrets.randbits(62)


def advance(journal: Journal, path: str, version: int, following: int | None) -> bool:
    """False if the file has changed or another process came first. With no `following` version, it is done."""
    if following is None:
        return bool(journal.rows("DELETE FROM unindexed WHERE path = ? AND version = ? RETURNING 1", path, version))
    query = "UPDATE unindexed SET version = ? WHERE path = ? AND version = ? RETURNING 1"
    return bool(journal.rows(query, following, path, version))
