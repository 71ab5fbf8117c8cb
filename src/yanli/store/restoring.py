"""Checking a backup, and putting it in the place of what a workspace holds."""

import json
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import apsw

from yanli import durable
from yanli.errors import Unreadable, YanliError, explain
from yanli.store import backups, copies, files, hidden, off_record, sections, shares
from yanli.store.backups import JOURNAL, MANIFEST, MARKDOWN
from yanli.store.journal import MIGRATIONS, Journal, new_id
from yanli.wording import tell

# What zipfile and json raise for an archive that is cut short, altered, encrypted or something else altogether.
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError, apsw.Error)


@dataclass(frozen=True)
class Backup:
    """Unpacked and found sound."""

    folder: Path
    made: str
    markdown: list[str]


@contextmanager
def checked(file: Path, workspace: Path) -> Iterator[Backup]:
    with file.open("rb") as source, backups.scratch(_nearest_folder(workspace)) as folder:
        try:
            with zipfile.ZipFile(source) as archive:
                backup = _unpack(archive, folder, workspace)
            _check_journal(folder)
        except _BROKEN as error:
            raise YanliError("bad_backup", tell("copies_broken", file=file, cause=error)) from None
        except _Refusal as refusal:
            code, detail = refusal.args
            raise YanliError(code, tell(f"copies_{code}", file=file, detail=detail)) from None
        yield backup


class _Refusal(Exception):
    """An error's code, and a detail for its wording."""


def _nearest_folder(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.is_dir())


def _unpack(archive: zipfile.ZipFile, folder: Path, workspace: Path) -> Backup:
    with archive.open(MANIFEST) as source:
        manifest = json.loads(source.read(durable.LARGEST))
    if manifest["yanli_backup"] > backups.FORMAT:
        raise _Refusal("newer_format", manifest["yanli_backup"])
    made, markdown = datetime.fromisoformat(manifest["made"]), list(manifest["markdown"])
    wanted = {JOURNAL: Journal(folder).path} | {MARKDOWN + path: folder / MARKDOWN / path for path in markdown}
    strays = [name for name in archive.namelist() if name not in wanted and name != MANIFEST and name[-1:] != "/"]
    if unsafe := [path for path in markdown if not _stays_inside(workspace, path)] + strays:
        raise _Refusal("unsafe_backup", repr(unsafe[0][:200]))
    size = sum(archive.getinfo(name).file_size for name in wanted)  # zipfile never reads past a stated size
    if size * 2 > shutil.disk_usage(folder).free:
        raise _Refusal("disk_full", size * 2 // 2**20 + 1)
    for name, file in wanted.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(name) as source, file.open("wb") as sink:
            shutil.copyfileobj(source, sink)
    return Backup(folder, f"{made:%Y-%m-%d %H:%M}", markdown)


def _stays_inside(workspace: Path, path: str) -> bool:
    """Only a Markdown file that a backup of this workspace would take in again."""
    steps = re.split(r"[/\\]", path)
    if any(not step or step[0] == "." or step[-1] == ":" for step in steps) or (os.name == "nt" and ":" in path):
        return False
    linked = any((workspace / folder).is_symlink() for folder in Path(path).parents[:-2])
    return path.lower().endswith(".md") and not linked and files.NOT_MEMORY.isdisjoint(steps[:-1])


def _check_journal(folder: Path) -> None:
    with closing(Journal(folder)) as journal:
        with closing(apsw.Connection(str(journal.path))) as connection:
            if (version := connection.pragma("user_version")) > len(MIGRATIONS):
                raise _Refusal("newer_format", version)
            if version < 1 or connection.pragma("integrity_check", 1) != "ok":
                raise ValueError(JOURNAL)
        with journal.transaction():  # which brings an older format up to date
            pass


def is_occupied(workspace: Path) -> bool:
    return Journal(workspace).path.exists() or bool(files.markdown_in(workspace))


def put_back(backup: Backup, workspace: Path) -> list[Path]:
    """Returns where what was there is kept. Other processes wait for the lock, and then find the backup's state."""
    occupied, kept = is_occupied(workspace), []
    with closing(Journal(workspace)) as journal:
        try:
            with (
                journal.transaction(),
                closing(Journal(backup.folder)) as restored,
                restored.transaction(),
                suppress(ValueError),  # a garbled row
            ):
                off_record.carry_over(journal, restored)
                shares.carry_over(journal, restored)
        except YanliError as error:
            if error.code not in {"damaged", "newer_format"}:
                raise
            kept.append(journal.set_aside())
            copies.leave_out_hidden(kept[-1])
        with journal.replaced_by(Journal(backup.folder).path):
            present = {*files.markdown_in(workspace), *(p for p in backup.markdown if (workspace / p).is_file())}
            if occupied:
                kept.append(_keep(journal, present, backup.folder))
            try:
                _put_back_markdown(backup, workspace, present)
            except OSError as error:
                cause = explain(error, Path(error.filename or workspace)).message
                told = [tell("copies_partly", cause=cause)]
                told += [tell("copies_kept", file=file) for file in kept[-1:]]
                raise YanliError("storage", " ".join(told)) from error
    return kept


def _keep(journal: Journal, markdown: set[str], scratch: Path) -> Path:
    """What is there becomes a backup itself, so that a restore can be undone by another."""
    file = journal.path.with_name(f"before-restore-{datetime.now():%Y%m%dT%H%M%S}-{new_id()}.zip")
    journal.copy_to(scratch / "before.sqlite")
    with suppress(apsw.Error):  # a damaged journal is kept as it is
        hidden.leave_out_of(scratch / "before.sqlite")
    backups.pack(file, scratch / "before.sqlite", {path: journal.workspace / path for path in markdown})
    return file


def _put_back_markdown(backup: Backup, workspace: Path, present: set[str]) -> None:
    for path in backup.markdown:
        with (backup.folder / MARKDOWN / path).open("rb") as source, durable.replacing(workspace / path) as sink:
            shutil.copyfileobj(source, sink)
    # A later file with our section would bring its lines back. The owner's later notes stay.
    for path in present - set(backup.markdown):
        with suppress(Unreadable):
            if sections.is_in(durable.read(workspace / path).text):
                (workspace / path).unlink()
