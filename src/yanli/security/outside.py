"""Content from the web, mail and documents: marked as data, scanned, and remembered for the rest of the request."""

import re
from dataclasses import dataclass

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.effects import steps
from yanli.security import own_code
from yanli.store import notices
from yanli.store.actions import Action
from yanli.store.state import Slot
from yanli.text import clip
from yanli.wording import cue

_INJECTIONS = Slot[int]("injections", 0)  # since the last heartbeat
_TAG = re.compile(r"<(?=\s*/?\s*(?:outside-content|yanli))", re.IGNORECASE)


@dataclass(frozen=True)
class Seen:
    outside: bool
    finding: Finding | None = None
    output: str | None = None  # what the model should read instead


def mark(desk: Desk, action: Action | None, output: str, sign: str | None, turn: int) -> Seen:
    mode = desk.settings.guard_injection
    if mode == "off" or (action and _is_our_own(action)):
        return Seen(outside=False)
    if sign and action and not comes_from_outside(action):
        sign = own_code.sign_in(action, output)
    outside = bool(sign) or (action is not None and comes_from_outside(action))
    if not outside or not output.strip():
        return Seen(outside=False)
    finding = None
    if sign:
        finding = Finding(
            "injection",
            desk.say("injection", sign=sign, source=clip(f"{action.tool} {action.text}", 120) if action else "a tool"),
        )
        notices.add(desk.journal, "security", finding.reason, turn=turn)
        _INJECTIONS.set(desk.journal, _INJECTIONS.get(desk.journal) + 1)
    opening = desk.say("outside_flagged" if sign else "outside")
    return Seen(True, finding, f"{opening}\n<outside-content>\n{_TAG.sub('‹', output)}\n</outside-content>")


def _is_our_own(action: Action) -> bool:
    """The agent's rules and skills are meant to instruct it. Skills are vetted instead."""
    return action.tool == "read" and bool(
        re.search(r"(?:^|/)(?:AGENTS|SOUL|TOOLS)\.md$|(?:^|/)skills/[^/]+/SKILL\.md$", action.text)
    )


def comes_from_outside(action: Action) -> bool:
    return reads_outside(action.tool, action.text)


def reads_outside(tool: str, text: str) -> bool:
    if tool == "shell":
        return any(call.matches("outside_command") for call in steps.calls(text))
    if tool == "read":
        return bool(cue("outside_file", "commands").search(text.replace("\\", "/")))
    return bool(cue("outside_tool", "commands").search(tool)) and not re.match("memory_|tool_|yanli", tool)


def attempts_since_last_look(desk: Desk) -> int:
    count = _INJECTIONS.get(desk.journal)
    if count:
        _INJECTIONS.set(desk.journal, 0)
    return count
