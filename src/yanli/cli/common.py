"""What the commands have in common: their options, their workspace and their output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from yanli import engine
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.changes import Change, Check
from yanli.hosts.records import default_workspace
from yanli.wording import speak, spoken, tell

Folder = Annotated[
    Path | None, typer.Option("--workspace", metavar="DIR", help="The workspace. Default: the one that setup chose.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]

# Whoever types at this user's terminal is the owner.
OWNER: dict[str, Any] = {"sender": "owner", "audience": "private", "session": "terminal"}


def folder_of(folder: Path | None) -> Path:
    return folder.expanduser().absolute() if folder else default_workspace()


@contextmanager
def opened(folder: Path | None, *, create: bool = False) -> Iterator[Workspace]:
    path = folder_of(folder)
    if not create and not path.is_dir():
        raise YanliError("no_workspace", tell("no_workspace", path=path))
    workspace = engine.open_workspace(path)
    try:
        with suppress(YanliError):  # the command itself reports a journal that cannot be read
            speak(workspace.owners_language() or spoken())
        yield workspace
    finally:
        engine.close(workspace)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def carry_out(changes: list[Change], *, ask: bool) -> None:
    print(tell("yanli_will"), *(f"  - {change.description}" for change in changes), sep="\n", flush=True)
    if ask and not sys.stdin.isatty():
        raise YanliError("not_confirmed", tell("not_confirmed"))
    if ask:
        typer.confirm(tell("go_ahead"), default=True, abort=True)
    for change in changes:
        change.apply()


def print_checks(found: list[Check], as_json: bool) -> None:
    """Exits with 1 if any has failed."""
    well = all(check.ok for check in found)
    if as_json:
        print_json({"ok": well, "checks": [asdict(check) for check in found]})
    for check in () if as_json else found:
        mark = "FAIL" if not check.ok else "warn" if check.warning else "ok  "
        print(f"{mark}  {check.name}: {check.detail} {check.fix if mark != 'ok  ' else ''}".rstrip())
    raise typer.Exit(0 if well else 1)


def at_a_terminal() -> bool:
    """An agent's shell has none, which is one more thing between it and approving for itself."""
    return sys.stdin.isatty()


def run_by_an_agent() -> bool:
    from yanli.hosts.coding import starters  # slow to load, and few commands ask

    return starters.is_an_agents_command(os.environ)


def need_a_terminal() -> None:
    if not at_a_terminal() or run_by_an_agent():
        raise YanliError("owner_only", tell("needs_terminal"))
