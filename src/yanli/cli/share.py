"""`yanli share`: what the groups may know."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from yanli.cli.common import OWNER, AsJson, Folder, need_a_terminal, opened, print_json
from yanli.engine import sharing
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Event
from yanli.memory import groups, history
from yanli.memory.shareable import Meant, Part
from yanli.reading.sharing import request
from yanli.store import facts, shares
from yanli.wording import tell


def share(
    words: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="Some of its words, or its id.")] = None,
    group: Annotated[str | None, typer.Option("--with", metavar="GROUP", help="The group's name or id.")] = None,
    stop: Annotated[str | None, typer.Option(metavar="ID", help="Stop sharing this one.")] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Let one group know one thing, or list what is shared. Example: yanli share "the allergy" --with family"""
    with opened(workspace) as memory:
        note = _share(memory, " ".join(words), group) if words else ""
        with memory.desk() as desk:
            note = sharing.stop(desk, stop) if stop else note
            listed, known, text = sharing.listing(desk), shares.groups(desk.journal), note or sharing.with_ids(desk)
    if as_json:
        titles = [{"id": each.chat, "title": each.title, "called": each.called} for each in known]
        print_json({"note": note, "shared": list(map(asdict, listed)), "groups": titles})
    else:
        print(text)


def _share(memory: Workspace, words: str, group: str | None) -> str:
    if not group:
        raise YanliError("bad_field", tell("share_needs_group"))
    need_a_terminal()
    memory.meaning.load()
    event: Event[object] = Event(project=str(Path.cwd()), **OWNER)
    asked = request(words, group)
    with memory.desk(thorough=True) as desk:
        found = sharing.plan(desk, asked, history.new_turn(desk, event, "note", ""), None)
        if (fact := facts.get(desk.journal, words)) and fact.status == "current":
            found = replace(found, meant=Meant([Part(fact.text, fact)], sure=True))
    where = ", ".join(map(groups.label, found.groups))
    if len(found.groups) != 1:
        raise YanliError("not_found", tell("share_pick_group", group=where) if where else tell("share_no_group"))
    if not found.meant:
        raise YanliError("not_found", tell("share_not_found"))
    if found.meant.project:
        typer.confirm(tell("share_ask", group=where, what=sharing.what(desk, found.meant)), abort=True)
    elif not found.is_sure:
        chosen = [
            each for each in found.meant.parts if typer.confirm(tell("share_ask", group=where, what=repr(each.text)))
        ]
        if not chosen:
            raise typer.Abort
        found = replace(found, meant=Meant(chosen))
    with memory.desk() as desk:
        return sharing.grant(desk, event, found, asked.group)
