"""What the owner is shown of a held call: what it is, where it would run, and what would go."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from yanli.desk import Desk
from yanli.effects import Effects
from yanli.security import approvals, deletion_question
from yanli.store import turns
from yanli.store.permissions import Approval

_MOST_LOSSES = 10
_FIELD = re.compile(r'(?:^\{|, )"([^"\\]+)": ')  # inside a JSON string, its quotation marks would be escaped
_ESCAPE = re.compile(r'\\(?:u00[0-9a-f]{2}|u2026|["\\nrtbf])')


@dataclass(frozen=True)
class Held:
    approval: Approval
    reason: str
    call: str  # empty if it is off the record
    is_cut: bool


def waiting(desk: Desk) -> list[Held]:
    """Newest first."""
    found = []
    for approval in approvals.live(desk, "waiting"):
        turn, places = turns.get(desk.journal, approval.turn), approval.place.split("\n")
        reason = "\n".join(line for line in approval.text.split("\n") if line not in places)
        call = _as_typed(turn.text) if turn else ""
        found.append(Held(approval, reason, call, bool(turn and " … " in turn.text)))
    return found


def _as_typed(stored: str) -> str:
    """A call is stored as its tool's name and JSON. A huge one has lost its middle, so no parser would take it."""
    tool, _, given = stored.partition(" ")
    _, *parts = _FIELD.split(given.removesuffix("}"))
    lines = [] if tool == "shell" else [tool]
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        text = value[1:].removesuffix('"') if value.startswith('"') else value
        text = _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), text)
        if tool != "shell" or name not in approvals.INCIDENTAL or " … " in value:
            lines.append(text if (tool, name) == ("shell", "command") else f"{name}: {text}")
    return "\n".join(lines)


def place(desk: Desk, does: Effects, folder: Path) -> str:
    """Empty for a call that has nothing to do with a folder, such as sending a message."""
    here = filter(None, (deletion_question.going(desk, loss, folder) for loss in does.losses[:_MOST_LOSSES]))
    lines = [*here] or [desk.say("would_run_in", where=folder.resolve())] * bool(does.calls or does.writes)
    return desk.redact("\n".join(dict.fromkeys(lines)))
