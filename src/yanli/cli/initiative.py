"""`yanli heartbeat`, `daemon`, `inbox`, `remind` and `onboard`."""

import os
import subprocess
import sys
import time
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from yanli import engine
from yanli.cli.common import OWNER, AsJson, Folder, carry_out, folder_of, opened, print_json
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Delivered, Inbox, Message, Reminders
from yanli.hosts import daemon as background
from yanli.hosts import launching, listings, service
from yanli.hosts.coding import client
from yanli.hosts.readings import Readings
from yanli.initiative import onboarding, profile
from yanli.reading.profile import typed as read_typed
from yanli.text import clean
from yanli.wording import tell


def heartbeat(workspace: Folder = None, as_json: AsJson = False) -> None:
    """Run one heartbeat now, and print the notices that are due. Example: yanli heartbeat"""
    with opened(workspace) as memory:
        background.have_read(memory, reader := Readings())
        try:
            beat_and_print(memory, as_json=as_json)
        finally:
            reader.finish()


def beat_and_print(memory: Workspace, *, as_json: bool = False, recurs: bool = True) -> None:
    memory.meaning.load()
    answer = background.beat(memory, recurs=recurs)
    if as_json:
        print_json(asdict(answer))
    else:
        print(*(check.reason for check in answer.checks), *(f"\n{n.id}  {n.text}" for n in answer.notices), sep="\n")
    engine.handle(memory, Delivered(notices=tuple(notice.id for notice in answer.notices), **OWNER))


def daemon(
    workspace: Folder = None,
    every: Annotated[float, typer.Option(min=0.1, metavar="SECONDS", help="The time between heartbeats.")] = 30,
    install: Annotated[
        bool, typer.Option("--install", help="Run it in the background, now and at each login.")
    ] = False,
    variables: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Keep the heartbeat going, for hosts that do not. Example: yanli daemon --install"""
    if install:
        return carry_out(service.install(folder_of(workspace)), ask=False)
    if variables:
        service.take_variables(variables)
    with opened(workspace) as memory:
        if not background.can_run(memory):
            print(tell("no_agent"), file=sys.stderr)
        reader, release = Readings(), client.release()
        while True:
            if client.release() != release:  # after an upgrade, what is loaded no longer fits what is on disk
                again = launching.command(*sys.argv[1:])
                if sys.platform == "win32":  # whose `execv` splits an argument at its spaces, and ends the task
                    raise typer.Exit(subprocess.call(again))
                os.execv(sys.executable, again)
            background.have_read(memory, reader)
            background.beat_and_notify(memory)
            time.sleep(every)


class Action(StrEnum):
    LIST = "list"
    ACCEPT = "accept"
    SNOOZE = "snooze"
    DISMISS = "dismiss"
    END = "end"
    UNDO = "undo"


def inbox(
    action: Annotated[Action, typer.Argument(help="What to do.")] = Action.LIST,
    notice: Annotated[
        str, typer.Argument(metavar="ID", help="The notice. For end and undo, also a reminder or job.")
    ] = "",
    until: Annotated[str, typer.Option(metavar="TIME", help="When a snooze ends. Default: in a day.")] = "",
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """List notices, or answer one. Example: yanli inbox snooze k7q2m9xd --until friday"""
    verb: Any = action.value
    with opened(workspace) as memory:
        answer = engine.handle(memory, Inbox(verb, notice=notice, until=until, **OWNER))
        with memory.desk() as desk:
            listed = "\n".join(f"{each.id}  {each.kind:10}  {each.text}" for each in answer.notices)
            print_json(asdict(answer)) if as_json else print(answer.note or listed or desk.say("inbox_empty"))


def remind(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT", help="What to remind you of. Leave it out to list.")
    ] = None,
    when: Annotated[str, typer.Option(metavar="TIME", help="A time, a series or an event, in words.")] = "",
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Set a reminder, or list them. Example: yanli remind "call the bank" --when "friday 10am" """
    # An agent runs this too. In a job, or for a guest, no owner has asked for it.
    for_others = os.environ.get("YANLI_UNATTENDED") or os.environ.get("YANLI_SPEAKER", "owner") != "owner"
    who: dict[str, Any] = OWNER | ({"sender": "guest"} if for_others else {})
    with opened(workspace, create=bool(words)) as memory:
        event = Reminders("add" if words or when else "list", text=" ".join(words or []), when=when, **who)
        answer = engine.handle(memory, event)
    listed = map(listings.reminder, answer.reminders)
    print_json(asdict(answer)) if as_json else print(answer.note or "\n".join(listed) or tell("nothing_listed"))


def onboard(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT", help="Tell it all at once. Leave it out to be asked.")
    ] = None,
    workspace: Folder = None,
) -> None:
    """Answer 12 questions about yourself. Example: yanli onboard "Call me Wren, I'm in Lisbon, keep it short" """
    with opened(workspace, create=True) as memory:
        memory.meaning.load()
        with memory.desk() as desk:
            known = onboarding.begin(desk)
            profile.save(desk, replace(known, asking="offer", session=OWNER["session"]))
            questions = {name: desk.say(f"ask_{name}") for name in profile.LABELS if name not in known.answers}
        if words:
            engine.handle(memory, Message(" ".join(words), **OWNER))
        else:
            _interview(memory, questions)
        with memory.desk() as desk:
            known = profile.load(desk)
    print(*(f"{profile.LABELS[name][0]}: {value}" for name, value in known.answers.items()), sep="\n")
    print(tell("onboarding_state", progress=tell(f"onboarding_is_{known.state}"), count=len(known.answers)))


def _interview(memory: Workspace, questions: dict[str, str]) -> None:
    """Each answer is saved as it is given, so that stopping loses none."""
    print(tell("pass_over"))
    for name, question in questions.items():
        try:
            typed = input(f"{question} ").strip()
        except EOFError:
            if name == next(iter(questions)):
                raise YanliError("bad_field", tell("no_answers")) from None
            return
        with memory.desk() as desk:
            if typed and not (value := read_typed(name, desk.redact(clean(typed)))):
                print(tell("no_such_zone"))
            onboarding.record(desk, name, value if typed else None)
