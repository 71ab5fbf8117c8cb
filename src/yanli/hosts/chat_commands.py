"""`/yanli …` in a chat, answered without a model."""

import re
from typing import Any

from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts import listings
from yanli.wording import say, speak, spoken

_COMMAND = re.compile(r"\s*/yanli(?:@\w+)?(?: +(?P<verb>\S+))?(?: +(?P<target>\S+))?(?: +(?P<rest>.+))?\s*")
_OWNER: dict[str, Any] = {"sender": "owner", "audience": "private"}
_USAGE = (
    "/yanli status | inbox | reminders | jobs | shared | unshare ID | incognito [off]"
    " | accept ID | snooze ID [TIME] | dismiss ID | end ID | undo [ID]"
)


def is_command(text: str) -> bool:
    return bool(_COMMAND.fullmatch(text))


def answer(workspace: Workspace, session: str, text: str) -> str:
    """The caller has made sure that this is the owner, in private."""
    command = _COMMAND.fullmatch(text)
    assert command
    try:
        if command["verb"] == "incognito":
            return _incognito(workspace, session, command["target"] or "on")
        status = engine.handle(workspace, h.Status())
        speak(status.owners_language or spoken())
        return _answer(workspace, status, command["verb"] or "status", command["target"] or "", command["rest"] or "")
    except YanliError as error:
        return error.message


def _incognito(workspace: Workspace, session: str, switch: str) -> str:
    if switch not in {"on", "off"}:
        return _USAGE
    message = e.Message("/incognito off" if switch == "off" else "/incognito", session=session, **_OWNER)
    return " ".join(engine.handle(workspace, message).warnings) or "-"


def _answer(workspace: Workspace, status: h.StatusAnswer, verb: Any, target: str, rest: str) -> str:
    if verb in {"accept", "snooze", "dismiss", "end", "undo"}:
        return engine.handle(workspace, e.Inbox(verb, notice=target, until=rest, **_OWNER)).note
    if verb == "shared" or (verb == "unshare" and target):
        return engine.handle(workspace, h.Shared(stop=target if verb == "unshare" else ""))
    if verb == "jobs":
        found = engine.handle(workspace, e.Jobs(**_OWNER))
        return "\n".join([found.note, *map(listings.job, found.jobs)]).strip() or "-"
    if verb == "reminders":
        listed = engine.handle(workspace, e.Reminders(**_OWNER)).reminders
        return "\n".join(map(listings.reminder, listed)) or "-"
    if verb == "inbox":
        notices = engine.handle(workspace, e.Inbox(**_OWNER)).notices
        return "\n".join(f"{each.id} {each.text}" for each in notices) or say("inbox_empty", status.language)
    return status.spent if verb == "status" else _USAGE
