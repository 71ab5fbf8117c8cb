"""`yanli read`: a language model's reading of history, and taking back what one did."""

import sys
from typing import Annotated

import typer

from yanli.cli.common import AsJson, Folder, Yes, opened, print_json, run_by_an_agent
from yanli.engine import revise
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.openclaw import install as openclaw
from yanli.hosts.readings import at_hand, read_due
from yanli.memory import revising
from yanli.store import facts, readings
from yanli.wording import tell


def read(
    workspace: Folder = None,
    yes: Yes = False,
    stop: Annotated[bool, typer.Option("--stop", help="Leave the rest of the history unread.")] = False,
    restore: Annotated[
        str | None, typer.Option("--restore", metavar="ID", help="Bring back a fact that a model retired or withdrew.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Have a model read earlier conversations and write notes. It shows the cost first. Example: yanli read"""
    with opened(workspace) as memory:
        with memory.desk(thorough=True) as desk:
            if restore:
                fact = facts.get(desk.journal, restore.strip())
                if not fact or not revising.restore(desk, fact):
                    raise YanliError("not_found", tell("nothing_to_restore"))
                return print_json({"restored": fact.id}) if as_json else print(tell("fact_restored", text=fact.text))
            if stop:
                readings.drop_history(desk.journal)
                return print_json({"queued": False}) if as_json else print(tell("history_stopped"))
        desk = memory.unlocked_desk()
        with desk.journal.transaction(write=False):
            cost = revise.cost_of_history(desk)
        if not as_json:
            print(tell("history_cost", **vars(cost)) if cost.messages else tell("history_is_read"), flush=True)
        if queued := bool(cost.messages) and _is_agreed(yes=yes, as_json=as_json):
            with memory.desk() as desk:
                revise.queue_history(desk)
        if as_json:
            return print_json(vars(cost) | {"queued": queued})
        if queued or (not cost.messages and _history_waits(memory)):
            _read_here(memory)
    return None


def _history_waits(memory: Workspace) -> bool:
    with memory.desk() as desk:
        return any(each.host is None for each in readings.waiting(desk.journal))


def _read_here(memory: Workspace) -> None:
    """Whatever is left, by a failure or by Ctrl-C, waits for the background."""
    if not (found := at_hand(memory)):
        return print(tell("history_queued"), *([] if openclaw.is_connected() else [tell("no_model_at_hand")]))
    memory.meaning.load()
    print(tell("reading_here"), end="", flush=True)
    while read_due(memory, *found) == 0:
        print(".", end="", flush=True)
    return print("", tell("history_queued" if _history_waits(memory) else "history_was_read"), sep="\n")


def _is_agreed(*, yes: bool, as_json: bool) -> bool:
    if as_json and not yes:
        return False
    if run_by_an_agent():  # it spends the owner's money, and shows their history to a provider
        raise YanliError("owner_only", tell("needs_terminal"))
    if not yes and not sys.stdin.isatty():
        raise YanliError("not_confirmed", tell("not_confirmed"))
    return yes or typer.confirm(tell("go_ahead"), default=False)
