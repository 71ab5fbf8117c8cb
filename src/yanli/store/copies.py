"""The copies of a memory that Yanli made in its workspace, opened so that something can be erased from them."""

import json
import mmap
import operator
import os
import shutil
import zipfile
from collections.abc import Callable, Collection, Iterator, Set
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

import apsw

from yanli import durable
from yanli.errors import YanliError
from yanli.store import backups, files, hidden, locks, salvage
from yanli.store.journal import Journal
from yanli.store.state import Slot

MOVED_FROM = Slot[list[str]]("moved from", [])  # workspaces whose memory was brought here
_EXPORT = b'{"yanli_export"'
_PIECE = 48  # bytes


def find(workspace: Path, moved_from: Collection[str]) -> list[Path]:
    """Set-aside journals, the backups that a restore leaves, and backups and exports saved in the workspace."""
    homes = [workspace, *map(Path, moved_from)]
    kept = [folder for home in homes for name in ("aside", "before") for folder in home.glob(f".yanli-{name}-*")]
    found = [file for folder in kept for file in folder.glob("journal.sqlite")]
    found += [file for folder in [*kept, workspace / ".yanli"] for file in folder.glob("before-*.zip")]
    for folder, folders, names in os.walk(workspace):
        if ".yanli" in folders and folder != str(workspace):  # another agent's
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name not in files.NOT_MEMORY]
        named = (Path(folder, name) for name in names if name.lower().endswith((".zip", ".json", ".jsonl")))
        found += [file for file in named if file.is_file() and (is_export(file) or is_backup(file))]
    return sorted(found)


def is_export(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as source:
        return source.read(len(_EXPORT)) == _EXPORT
    return False


def is_backup(file: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return {backups.MANIFEST, backups.JOURNAL} <= set(archive.namelist())
    return False


@contextmanager
def work_folder(journal: Journal, patience: float) -> Iterator[Path | None]:
    """A folder in which to open copies, or None if another process is at them."""
    folder = journal.path.with_name("forgetting")
    with closing(locks.Lock(journal.path.with_name("forgetting.lock"))) as lock:
        if not lock.acquire(patience):
            yield None
            return
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def rewrite(file: Path, folder: Path, erase: Callable[[Path], bool], telling: Callable[[], list[str]]) -> bool:
    """Lays a journal or a backup out as a workspace for `erase`. Returns whether anything was erased.

    SQL cannot reach all of a damaged journal, so there the `telling` texts are also overwritten where they lie.
    """
    shutil.rmtree(folder, ignore_errors=True)
    workspace = folder / backups.MARKDOWN
    (journal := Journal(workspace).path).parent.mkdir(mode=0o700, parents=True)
    if file.suffix == ".sqlite":
        with suppress(apsw.Error), closing(apsw.Connection(str(file))) as connection:
            connection.pragma("wal_checkpoint", "TRUNCATE")
        shutil.copyfile(file, journal)
    else:
        with zipfile.ZipFile(file) as archive:
            members = {name: Path(archive.extract(name, folder)) for name in archive.namelist()}
        members[backups.JOURNAL] = members[backups.JOURNAL].rename(journal)
    changed, sound = False, _is_sound(journal)
    try:
        changed = erase(workspace)
    except (YanliError, ValueError, TypeError) as error:  # a damaged row may hold anything
        if sound or getattr(error, "code", "damaged") not in {"damaged", "storage"}:
            raise
    if not sound:
        changed |= overwrite([journal, *file.parent.glob(f"{file.name}-wal")], telling())
    if changed:
        with durable.replacing(file, private=True) as sink:
            if file.suffix == ".sqlite":
                with journal.open("rb") as source:
                    shutil.copyfileobj(source, sink)
            else:
                with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                    for name, member in _remaining(members).items():
                        archive.write(member, name)
    return changed


def _remaining(members: dict[str, Path]) -> dict[str, Path]:
    """The files that are left, with the manifest brought up to date. A page goes if its name was forgotten."""
    left = {name: member for name, member in members.items() if member.exists()}
    manifest = json.loads(members[backups.MANIFEST].read_bytes())
    manifest["markdown"] = [path for path in manifest["markdown"] if backups.MARKDOWN + path in left]
    members[backups.MANIFEST].write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")
    return left


def _is_sound(file: Path) -> bool:
    with suppress(apsw.Error, UnicodeDecodeError), closing(apsw.Connection(str(file))) as connection:
        return bool(connection.pragma("integrity_check", 1) == "ok" and connection.pragma("user_version"))
    return False


def leave_out_hidden(aside: Path) -> None:
    """Takes what waits to be erased out of a journal that was set aside. Call once its rows have been saved."""
    with suppress(OSError, apsw.CantOpenError):
        file = aside / backups.JOURNAL
        if texts := salvage.hidden_texts(file):
            with suppress(apsw.Error):
                hidden.leave_out_of(file)
            overwrite([*aside.glob(backups.JOURNAL), *aside.glob(f"{backups.JOURNAL}-wal")], texts)


def overwrite(damaged: list[Path], texts: Collection[str]) -> bool:
    """Each text becomes as many spaces, so that whatever else could be read from these files still can."""
    encoded, found = {text.encode(errors="replace") for text in texts if text}, False
    for file in (each for each in damaged if each.stat().st_size):
        with file.open("r+b") as opened, mmap.mmap(opened.fileno(), 0) as content:
            places = [place for raw in encoded for place in _places(content, raw)]
            for start, end in places:
                content[start:end] = b" " * (end - start)
            content.flush()
        found |= bool(places)
    return found


def _places(content: mmap.mmap, raw: bytes) -> Iterator[tuple[int, int]]:
    """A long text may lie on several pages, so it is looked for in pieces, each followed as far as it goes on."""

    def same(one: bytes, other: bytes) -> int:
        return sum(1 for _ in takewhile(bool, map(operator.eq, one, other)))

    for start in (min(each, max(0, len(raw) - _PIECE)) for each in range(0, len(raw), _PIECE)):
        at = -1
        while (at := content.find(raw[start : start + _PIECE], at + 1)) >= 0:
            before = same(content[max(0, at - _PIECE) : at][::-1], raw[max(0, start - _PIECE) : start][::-1])
            yield at - before, at + same(content[at : at + 2 * _PIECE], raw[start : start + 2 * _PIECE])


def rewrite_export(file: Path, erased: Callable[[dict[str, Any]], dict[str, Any]]) -> bool:
    """Each row stands on a line of its own, in either format. Returns whether any changed."""
    changed = False

    def again(line: bytes) -> bytes:
        nonlocal changed
        stored = line.strip().removesuffix(b",").removesuffix(b"]")
        if not stored.startswith(b"{") or stored.startswith(_EXPORT):
            return line
        whole = json.loads(stored)
        row = whole.get("row", whole)
        if (new := erased(row)) == row:
            return line
        changed = True
        written = json.dumps(whole | {"row": new} if "row" in whole else new, ensure_ascii=False)
        return line.replace(stored, written.encode(errors="backslashreplace"))

    with suppress(_Unchanged), durable.replacing(file, private=True) as sink:
        with file.open("rb") as source:
            sink.writelines(map(again, source))
        if not changed:
            raise _Unchanged
    return changed


class _Unchanged(Exception):
    pass


def erase_lines(journal: Journal, ours: Set[str], ids: set[str]) -> None:
    """From Markdown files that we do not write, such as a log that was filed away. This needs no lock."""
    for path in files.markdown_in(journal.workspace).keys() - ours:
        with suppress(OSError):
            files.erase_lines(journal, path, ids)
