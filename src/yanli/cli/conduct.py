"""`yanli proposals` and `migrate-tool`."""

from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any

import typer

from yanli import engine
from yanli.cli.common import OWNER, AsJson, Folder, need_a_terminal, opened, print_json
from yanli.conduct import migration
from yanli.errors import YanliError
from yanli.events import Proposals
from yanli.text import clean
from yanli.wording import tell


class Action(StrEnum):
    LIST = "list"
    APPROVE = "approve"
    REJECT = "reject"
    UNDO = "undo"


def proposals(
    action: Annotated[Action, typer.Argument(help="What to do.")] = Action.LIST,
    proposal: Annotated[str, typer.Argument(metavar="ID", help="The proposal.")] = "",
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Review the agent's proposals to change its instruction files. Example: yanli proposals approve k7q2m9xd"""
    verb: Any = action.value
    if action == Action.APPROVE:
        need_a_terminal()
    with opened(workspace) as memory:
        answer = engine.handle(memory, Proposals(verb, proposal=proposal, **OWNER))
    if as_json:
        return print_json(asdict(answer))
    for each in answer.proposals:
        score = f" · {each.scores['total']}/100" if each.scores else ""
        print(f"{each.id} · {tell(f'is_{each.status}')} · {each.path}{score} · {each.reason} {each.verdict}".rstrip())
        if each.status in {"waiting", "drift"}:
            print(tell("proposal_check", check=each.check or tell("is_none"), diff=each.diff))
    return None if answer.proposals else print(answer.note or tell("nothing_listed"))


def migrate_tool(
    old: Annotated[str, typer.Argument(help="The tool that you no longer use.")],
    new: Annotated[str, typer.Argument(help="The tool that replaces it.")],
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Find every mention of an old tool, and propose the edits. Example: yanli migrate-tool wget curl"""
    if not old.strip() or not new.strip() or old == new:
        raise YanliError("bad_field", tell("name_both_tools"))
    with opened(workspace) as memory, memory.desk() as desk:
        found = migration.migrate(desk, clean(old), clean(new))
    if as_json:
        return print_json({"mentions": [asdict(each) for each in found]})
    for each in found:
        print(f"{each.path}:{each.line}: {each.text}  [{each.proposal or tell('left_as_history')}]")
    return print(tell("approve_to_change") if found else tell("no_mention", tool=old))
