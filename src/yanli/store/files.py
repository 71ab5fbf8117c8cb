"""Writing our sections, and the journal's record of each Markdown file."""

import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from yanli import durable
from yanli.store import changes, sections
from yanli.store.journal import Journal
from yanli.store.sections import Parts
from yanli.store.state import Slot
from yanli.text import clean

SCANNED = Slot[float | None]("scanned", None)  # when every file was last looked at
NOT_MEMORY = {"skills", "node_modules", "venv", "site-packages", "__pycache__"}
_NOT_THE_OWNERS = {".git", ".yanli", "node_modules", "venv", ".venv", "__pycache__"}


@dataclass(frozen=True)
class Record:
    path: str  # relative to the workspace, with forward slashes
    stamp: str = ""
    revision: int = 0  # 0 if we never wrote in it
    stale: bool = False  # our section is behind the journal
    utf8: bool = True

    @property
    def is_plain(self) -> bool:
        """At this stamp it is UTF-8, with a section of this release's kind."""
        return bool(self.revision and self.utf8) and not sections.is_counted(self.revision)


def every_in(workspace: Path) -> list[str]:
    """The paths of all of its files, of any kind, hidden ones and skills included."""
    found = []
    for folder, folders, names in os.walk(workspace):
        folders[:] = sorted(set(folders) - _NOT_THE_OWNERS)
        found += [Path(folder, name).relative_to(workspace).as_posix() for name in sorted(names)]
    return [name for name in found if (workspace / name).is_file()]


def markdown_in(workspace: Path, give_way: Callable[[], object] = int) -> dict[str, str]:
    """Each Markdown file's path and stamp. What a killed writer left half done is removed on the way."""
    found, folders = {}, [""]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(workspace / folder))
        except OSError:
            continue
        if folder and any(entry.name == ".yanli" for entry in entries):
            continue  # another agent's workspace
        for number, entry in enumerate(entries):
            if number % 200 == 0:
                give_way()
            name = entry.name
            with suppress(OSError):  # such as a link that leads to itself
                if name.startswith(".") or name != clean(name):
                    if Path(name).match(durable.TEMPORARY) and time.time() - entry.stat().st_mtime > 3600:
                        Path(entry).unlink()
                # Links are followed only at the top, where they cannot make a loop.
                elif entry.is_dir(follow_symlinks=not folder):
                    folders += [] if name in NOT_MEMORY else [f"{folder}{name}/"]
                elif name.lower().endswith(".md") and entry.is_file():
                    found[folder + name] = durable.stamp(entry.path)
    return found


def listed_in(workspace: Path, folder: str) -> tuple[str, ...]:
    """The paths of one folder's Markdown files, in order."""
    return _listing(workspace, folder, durable.stamp(f"{workspace}/{folder}"))


@lru_cache(maxsize=16)
def _listing(workspace: Path, folder: str, _stamp: str) -> tuple[str, ...]:
    try:
        names = [name for name in os.listdir(workspace / folder) if name.endswith(".md") and name == clean(name)]  # noqa: PTH208
    except OSError:
        return ()
    return tuple(f"{folder}/{name}".removeprefix("/") for name in sorted(names))


def get(journal: Journal, path: str) -> Record:
    return next((Record(*row) for row in journal.rows("SELECT * FROM files WHERE path = ?", path)), Record(path))


def stamps(journal: Journal) -> dict[str, str]:
    return dict(journal.rows("SELECT path, stamp FROM files"))


def changed_among(journal: Journal, paths: Sequence[str]) -> list[str]:
    """Those that are not as we last saw them."""
    query = "SELECT value, coalesce(stamp, '') FROM json_each(?) LEFT JOIN files ON files.path = value"
    known = journal.rows(query, json.dumps(paths))
    return [path for path, stamp in known if durable.stamp(f"{journal.workspace}/{path}") != stamp]


def stamps_in(journal: Journal, folder: str) -> dict[str, str]:
    return dict(journal.rows("SELECT path, stamp FROM files WHERE path > ?1 || '/' AND path < ?1 || '0'", folder))


def with_sections(journal: Journal) -> set[str]:
    """The files that we have written in, or are about to."""
    return {path for (path,) in journal.rows("SELECT path FROM files WHERE revision OR stale")}


def save(journal: Journal, record: Record) -> None:
    journal.rows("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", *vars(record).values())


def drop(journal: Journal, path: str) -> None:
    journal.rows("DELETE FROM files WHERE path = ?", path)
    journal.rows("DELETE FROM written WHERE path = ?", path)


def mark_stale(journal: Journal, path: str) -> None:
    journal.rows("INSERT INTO files VALUES (?, '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1", path)


def mark_stale_if_written(journal: Journal, *paths: str) -> None:
    """A file in which we have never written is not begun for this."""
    for path in paths:
        journal.rows("UPDATE files SET stale = 1 WHERE path = ? AND revision", path)


def stale(journal: Journal) -> list[str]:
    return [path for (path,) in journal.rows("SELECT path FROM files WHERE stale")]


def written(journal: Journal, path: str) -> set[str]:
    return {id for (id,) in journal.rows("SELECT id FROM written WHERE path = ?", path)}


def is_written(journal: Journal, path: str, id: str | None) -> bool:
    return bool(journal.value("SELECT 1 FROM written WHERE path = ? AND id = ?", path, id))


def read_again(journal: Journal) -> None:
    """Makes the next scan merge every file that we write in, though none has changed."""
    journal.rows("UPDATE files SET stamp = 'unread' WHERE revision")
    SCANNED.set(journal, 0)


def publish(journal: Journal, path: str, title: str, rows: Sequence[str], parts: Parts | None = None) -> None:
    """Make our section hold these rows, keeping every other byte. The title heads a file that is new.

    `parts` is the file as the caller understood it, where that is more than its markers tell.
    """
    file, record = journal.workspace / path, get(journal, path)
    document = durable.read(file, "utf-8" if record.is_plain else None)
    if durable.stamp(file) != record.stamp:
        return  # someone wrote just now: the file stays stale until that edit is merged
    parts = parts or sections.split(document.text or f"# {title}\n")
    ids = _ids(rows)
    revision = sections.revision_of(ids)
    stamp: str | None = record.stamp
    if parts.revision != revision or not parts.holds(rows):
        text = sections.join(replace(parts, changes=changes.count(journal)), rows, revision, document.newline)
        if text != document.text:
            stamp = durable.write(file, document.encode(text), if_still=record.stamp)
    if stamp is not None:
        save(journal, Record(path, stamp, revision, utf8=document.encoding == "utf-8"))
        set_written(journal, path, ids)


def append(journal: Journal, path: str, rows: Sequence[str]) -> None:
    """Add rows to our section in place. Where that cannot be done, the file is left stale for `publish`."""
    file, record = journal.workspace / path, get(journal, path)
    revision = sections.revision_of(_ids(rows), record.revision)
    old, new = sections.ending(record.revision), sections.ending(revision, rows)
    plain = record.is_plain and not record.stale
    plain = plain and not any(is_written(journal, path, id) for id in _ids(rows))  # as before a crash
    try:
        if plain and durable.stamp(file) == record.stamp and durable.replace_ending(file, old.encode(), new.encode()):
            save(journal, Record(path, durable.stamp(file), revision))
            _note_written(journal, path, _ids(rows))
            return
    except OSError:
        pass  # `publish` meets the same fault and reports it
    mark_stale(journal, path)


def set_written(journal: Journal, path: str, ids: set[str]) -> None:
    before = written(journal, path)
    for id in before - ids:
        journal.rows("DELETE FROM written WHERE path = ? AND id = ?", path, id)
    _note_written(journal, path, ids - before)


def erase_lines(journal: Journal, path: str, ids: set[str]) -> None:
    """Take lines of ours out of a file that we no longer write, such as a copy of a log."""
    document = durable.read(journal.workspace / path)
    rows = document.text.splitlines(keepends=True) if "<!-- yanli" in document.text else []
    kept = [row for row in rows if sections.id_in(row) not in ids]
    if len(kept) < len(rows):
        durable.write(journal.workspace / path, document.encode("".join(kept)))


def remove_section(file: Path) -> None:
    document = durable.read(file)
    if sections.is_in(document.text):
        durable.write(file, document.encode(sections.split(document.text).owners_text))


def _ids(rows: Sequence[str]) -> set[str]:
    return {id for row in rows if (id := sections.id_in(row))}


def _note_written(journal: Journal, path: str, ids: set[str]) -> None:
    for id in ids:
        journal.rows("INSERT OR IGNORE INTO written VALUES (?, ?)", path, id)
