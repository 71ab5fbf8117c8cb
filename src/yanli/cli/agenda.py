"""`yanli agenda` and `yanli calendars`."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yanli import durable, engine
from yanli.cli.common import OWNER, AsJson, Folder, opened, print_json
from yanli.desk import FAULTS
from yanli.engine import calendars as feeds
from yanli.engine.agenda import as_ics
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Agenda
from yanli.initiative import own_calendars as listed
from yanli.wording import tell


def agenda(
    days: Annotated[int, typer.Option(min=1, help="How many days to list.")] = 366,
    start: Annotated[str, typer.Option("--from", metavar="YYYY-MM-DD", help="The first day. Default: today.")] = "",
    cancel: Annotated[str, typer.Option(metavar="ID", help="Take an entry off the agenda.")] = "",
    ics: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the agenda as a calendar file.")] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """List your agenda, or write it for a calendar app. Example: yanli agenda --days 7"""
    with opened(workspace) as memory:
        event = Agenda("cancel", entry=cancel, **OWNER) if cancel else Agenda(start=start, days=days, **OWNER)
        answer = engine.handle(memory, event)
        for problem in _faults(memory).values():
            print(f"yanli: {problem}", file=sys.stderr)
        if ics:
            _write(memory, ics.expanduser().absolute())
    if as_json:
        print_json(asdict(answer))
    elif ics:
        print(*filter(None, [answer.note]), tell("agenda_written", path=ics), sep="\n")
    else:
        print(answer.note or "\n".join(f"{each.id:12}  {each.line}" for each in answer.entries) or tell("agenda_empty"))


def _write(memory: Workspace, file: Path) -> None:
    """Only an earlier file of ours is replaced: one of the owner's calendars may have that name."""
    if file.exists() and file.stat().st_size and "PRODID:-//Yanli//" not in durable.read(file).text[:300]:
        raise YanliError("bad_path", tell("agenda_file_is_anothers", path=file))
    durable.write(file, as_ics(memory))


def _faults(memory: Workspace) -> dict[str, str]:
    with memory.desk() as desk:
        found = FAULTS.get(desk.journal).items()
    return {part.removeprefix("calendar "): problem for part, problem in found if part.startswith("calendar ")}


class Action(StrEnum):
    LIST = "list"
    ADD = "add"
    REMOVE = "remove"


def calendars(
    action: Annotated[Action, typer.Argument(help="What to do.")] = Action.LIST,
    which: Annotated[str, typer.Argument(metavar="FILE|URL|ID", help="What to add, or the id of what to remove.")] = "",
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Read your own .ics files or feeds into the agenda. Example: yanli calendars add ~/family.ics"""
    if action == Action.ADD and not which:  # an address that is typed here stays out of the shell's history
        which = typer.prompt(tell("calendar_which"), hide_input=sys.stdin.isatty())
    with opened(workspace, create=action == Action.ADD) as memory:
        note = ""
        if action == Action.ADD:
            added, count = feeds.add(memory, which)
            note = tell("calendar_added", name=added.name, id=added.id, count=count)
        elif action == Action.REMOVE:
            feeds.remove(memory, which.strip())
            note = tell("calendar_removed")
        faults = _faults(memory)
        if action == Action.ADD and added.id in faults:
            note += f"\n{faults[added.id]}"
        found = [{"id": c.id, "name": c.name, "fault": faults.get(c.id)} for c in listed.of(memory.journal.workspace)]
    rows = (f"{each['id']}  {each['name']}  {each['fault'] or ''}".rstrip() for each in found)
    if as_json:
        print_json({"calendars": found, "note": note})
    else:
        print(note or "\n".join(rows) or tell("no_calendars"))
