"""`/yanli …` in a chat, answered without a model."""

import re
from typing import Any

from yanli import engine
from yanli import events as e
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import spending
from yanli.wording import speak, spoken

_COMMAND = re.compile(r"\s*/yanli(?:@\w+)?(?: +(?P<verb>\S+))?(?: +(?P<target>\S+))?(?: +(?P<rest>.+))?\s*")
_OWNER: dict[str, Any] = {"sender": "owner", "audience": "private"}
_USAGE = "/yanli status | inbox | jobs | accept ID | snooze ID [TIME] | dismiss ID"


def is_command(text: str) -> bool:
    return bool(_COMMAND.fullmatch(text))


def answer(workspace: Workspace, text: str) -> str:
    """The caller has made sure that this is the owner, in private."""
    command = _COMMAND.fullmatch(text)
    assert command
    try:
        speak(workspace.owners_language() or spoken())
        return _answer(workspace, command["verb"] or "status", command["target"] or "", command["rest"] or "")
    except YanliError as error:
        return error.message


def _answer(workspace: Workspace, verb: Any, target: str, rest: str) -> str:
    if verb in {"accept", "snooze", "dismiss"}:
        return engine.handle(workspace, e.Inbox(verb, notice=target, until=rest, **_OWNER)).note
    if verb == "jobs":
        jobs = engine.handle(workspace, e.Jobs(**_OWNER)).jobs
        return "\n".join(f"{job.name} · {job.schedule} · {job.last_status or '-'}" for job in jobs) or "-"
    listed = [f"{each.id} {each.text}" for each in engine.handle(workspace, e.Inbox(**_OWNER)).notices]
    with workspace.desk() as desk:
        if verb == "inbox":
            return "\n".join(listed) or desk.say("inbox_empty")
        return desk.say("spent", **spending.figures(desk)) if verb == "status" else _USAGE
