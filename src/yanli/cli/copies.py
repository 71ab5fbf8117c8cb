"""`yanli export`, `backup` and `restore`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yanli import durable
from yanli.cli.common import AsJson, Folder, Yes, folder_of, opened, print_json
from yanli.engine import upkeep
from yanli.errors import YanliError
from yanli.settings import data_folder
from yanli.store import backups, copies, restoring
from yanli.store.export import lines
from yanli.store.journal import Journal
from yanli.wording import tell


class Format(StrEnum):
    JSON = "json"
    JSONL = "jsonl"


def export(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write. Default: standard output.")
    ] = None,
    format: Annotated[Format, typer.Option(help="One JSON object, or one on each line.")] = Format.JSON,
    workspace: Folder = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Write out everything that is stored, as JSON. Example: yanli export --output memory.json"""
    with _existing(workspace) as journal:
        # A byte that is in no encoding becomes JSON's escape for it.
        found = (line.encode(errors="backslashreplace") for line in lines(journal, one_object=format == Format.JSON))
        if not output or str(output) == "-":
            sys.stdout.buffer.writelines(found)
            return
        file = _target(output, f"export.{format}")
        with durable.replacing(file, private=True) as sink:
            sink.writelines(found)
    print(tell("copies_exported", file=file))


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="The file or folder to write to. Default: Yanli's data folder.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The same as FILE.")] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Copy the journal and the Markdown into one file, even while in use. Example: yanli backup memory.zip"""
    with _existing(workspace) as journal:
        if not (file := file or output):
            (file := data_folder() / "backups").mkdir(mode=0o700, parents=True, exist_ok=True)
        file = _target(file, "backup.zip")
        count = backups.make(journal, file)
    if as_json:
        return print_json({"file": str(file), "markdown": count})
    return print(tell("copies_backed_up", file=file, count=count))


def restore(
    file: Annotated[Path, typer.Argument(help="What `yanli backup` wrote.")],
    check: Annotated[bool, typer.Option("--check", help="Check the backup, and change nothing.")] = False,
    workspace: Folder = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Go back to a backup. What is there now is saved first. Example: yanli restore memory.zip"""
    folder, file = folder_of(workspace), file.expanduser().absolute()
    kept = []
    if not file.is_file():
        raise YanliError("not_found", tell("copies_no_backup", file=file))
    with restoring.checked(file, folder) as found:
        about = {"file": str(file), "made": found.made, "workspace": str(folder), "markdown": len(found.markdown)}
        if not check:
            if not yes and restoring.is_occupied(folder):
                _confirm(tell("copies_would_replace", **about))
            with suppress(YanliError), opened(folder) as memory:
                memory.backlog.take()  # what is waiting belongs to the state that is set aside
            kept = restoring.put_back(found, folder)
    if not check:
        with opened(folder) as memory, memory.desk(thorough=True):  # so that the next turn need not
            pass
    if as_json:
        return print_json(about | {"restored": not check, "kept": [str(path) for path in kept]})
    print(tell("copies_sound" if check else "copies_restored", **about))
    for path in kept:
        print(tell("copies_kept" if path.is_file() else "copies_kept_journal", file=path))
    return None


def _confirm(question: str) -> None:
    if not sys.stdin.isatty():
        raise YanliError("not_confirmed", f"{question} {tell('copies_needs_yes')}")
    typer.confirm(f"{question} {tell('copies_go_ahead')}", abort=True)


@contextmanager
def _existing(workspace: Path | None) -> Iterator[Journal]:
    folder = folder_of(workspace)
    if not restoring.is_occupied(folder):
        raise YanliError("no_workspace", tell("copies_no_workspace", workspace=folder))
    lost = not Journal(folder).path.exists()
    with opened(folder) as memory:
        if lost:  # the Markdown brings it back
            with memory.desk(thorough=True):
                pass
        with suppress(YanliError):  # a copy must not lack what is waiting, nor keep what is half forgotten
            memory.backlog.take()
            upkeep.finish_erasing(memory, None)
        yield memory.journal


def _target(path: Path, ending: str) -> Path:
    """An earlier copy of the same kind may be replaced. A slip of the hand must not replace anything else."""
    path = path.expanduser().absolute()
    if path.is_dir():
        return path / f"yanli-{datetime.now():%Y%m%dT%H%M%S}-{ending}"
    is_a_copy = copies.is_backup if ending.endswith(".zip") else copies.is_export
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_a_copy(path))):
        raise YanliError("exists", tell("copies_exists", file=path))
    return path
