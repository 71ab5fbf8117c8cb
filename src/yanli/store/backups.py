"""A backup: one ZIP file with the journal and the Markdown of one moment. docs/storage.md gives the format."""

import json
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from yanli import durable
from yanli.store import files, hidden
from yanli.store.journal import Journal, copy

FORMAT = 1
MANIFEST, JOURNAL, MARKDOWN = "backup.json", "journal.sqlite", "workspace/"
_SCRATCH = ".yanli-scratch-"


def make(journal: Journal, file: Path) -> int:
    """Returns how many Markdown files it holds. Writers wait only while we copy what they changed meanwhile."""
    with scratch(file.parent) as folder:
        copied = _copy_markdown(journal.workspace, folder, {})
        with journal.reader() as connection:
            with journal.transaction():
                copied = _copy_markdown(journal.workspace, folder, copied)
                connection.pragma("schema_version")  # the first read fixes the moment
            copy(connection, folder / JOURNAL)
            hidden.leave_out_of(folder / JOURNAL)
        pack(file, folder / JOURNAL, {path: folder / MARKDOWN / path for path in copied})
    return len(copied)


@contextmanager
def scratch(within: Path) -> Iterator[Path]:
    """Owner-only, and on the disk that is to hold the result, since the system's may be small."""
    within.mkdir(parents=True, exist_ok=True)
    for left in within.glob(f"{_SCRATCH}*"):  # by a process that was killed
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > 86400:
                shutil.rmtree(left)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=within, ignore_cleanup_errors=True) as folder:
        durable.hide_from_git(Path(folder))
        yield Path(folder)


def _copy_markdown(workspace: Path, folder: Path, copied: Mapping[str, str]) -> dict[str, str]:
    """Those whose stamps are not in `copied`. Returns the stamps of all."""
    found = files.markdown_in(workspace)
    for path in [path for path in found if copied.get(path) != found[path]]:
        (folder / MARKDOWN / path).parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(workspace / path, folder / MARKDOWN / path)
        except FileNotFoundError:
            del found[path]
    return found


def pack(file: Path, journal: Path, markdown: Mapping[str, Path]) -> None:
    made = datetime.now().astimezone().isoformat(timespec="seconds")
    manifest = {"yanli_backup": FORMAT, "made": made, "markdown": sorted(markdown)}
    with (
        durable.replacing(file, private=True) as sink,
        zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1))
        archive.write(journal, JOURNAL)
        for path in sorted(markdown):
            archive.write(markdown[path], MARKDOWN + path)
