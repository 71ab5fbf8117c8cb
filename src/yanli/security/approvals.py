"""An approval comes from the owner, covers one thing once, with the scripts that it runs as they were, and expires."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from yanli import effects
from yanli.desk import Desk
from yanli.effects import Effects, scripts, shell
from yanli.events import ToolCall
from yanli.security import sameness
from yanli.security.sameness import Need
from yanli.store import actions, notices, turns
from yanli.store.journal import new_id
from yanli.store.permissions import Approval, approvals
from yanli.store.state import Slot
from yanli.store.turns import Turn

LIFE = 4 * 3600  # of a question: people come back to a chat after lunch
_LIFE_OF_A_YES = 15 * 60
_CHECKS = Slot[dict[str, str]]("scripts of checks", {})  # by proposal, as they were when the owner was last asked
_MOST_CHECKS = 200
# A model rewords these from one try to the next, and they change nothing.
INCIDENTAL = {"description", "timeout", "timeoutSeconds", "yieldMs", "justification", "title"}


def _hash(call: ToolCall) -> str:
    given = {str(key): value for key, value in call.input.items() if call.tool != "shell" or key not in INCIDENTAL}
    return hashlib.sha256(
        json.dumps([call.tool, given, call.project, call.folder], sort_keys=True, default=str).encode()
    ).hexdigest()


def live(desk: Desk, state: str) -> list[Approval]:
    """Newest first."""
    life = LIFE if state == "waiting" else _LIFE_OF_A_YES
    where = "state = ? AND asked BETWEEN ? AND ? ORDER BY rowid DESC"
    return approvals.where(desk.journal, where, state, desk.clock - life, desk.clock + life)


def action_of(call: ToolCall, does: Effects, folder: Path) -> str:
    """What an approval covers: a hash of the call and, after a space, one of the scripts that it runs."""
    content = scripts.fingerprint(does.calls, effects.folder_of(call, folder))
    return f"{_hash(call)} {content}".strip()


def covers_scripts(action: str) -> bool:
    return " " in action


def note_check(desk: Desk, proposal: str, command: str) -> bool:
    """Yanli itself runs a proposal's check, once that is approved. Returns whether its scripts have changed."""
    known, folder = _CHECKS.get(desk.journal), desk.journal.workspace
    now = scripts.fingerprint(shell.calls(command), folder)
    _CHECKS.set(desk.journal, dict([*(known | {proposal: now}).items()][-_MOST_CHECKS:]))
    return known.get(proposal, now) != now


def _open(desk: Desk, call: ToolCall) -> list[Approval]:
    """Those that are about this call, whatever its scripts held then."""
    every, wanted = [*live(desk, "waiting"), *live(desk, "granted")], _hash(call)
    return [each for each in every if each.session == call.session and each.action.startswith(wanted)]


def was_asked(desk: Desk, call: ToolCall) -> bool:
    return bool(_open(desk, call))


def end_outdated(desk: Desk, call: ToolCall, action: str) -> bool:
    """Whether the owner was asked about other content. That question is closed, so that no yes can reach it."""
    outdated = [each for each in _open(desk, call) if each.action != action]
    for each in outdated:
        approvals.change(desk.journal, each.id, state="refused")
        notices.close_about(desk.journal, each.id)
    return bool(outdated)


def use(desk: Desk, call: ToolCall, action: str, needs: Sequence[Need], turn: int) -> list[Approval]:
    """Spends the approvals that cover the call, and returns them. What else they cover stays approved."""
    granted = [each for each in live(desk, "granted") if each.session == call.session]
    granted += [each for each in live(desk, "used") if each.session == call.session and _came_to_nothing(desk, each)]
    spent = [each for each in granted if each.action == action][:1]
    if not spent:
        covering = [next((each for each in granted if need.is_met_by(each.covers.split())), None) for need in needs]
        spent = [each for each in dict.fromkeys(covering) if each] if all(covering) else []
    gone = {mark for need in needs for mark in need.itself}
    for each in spent:
        approvals.change(desk.journal, each.id, state="used", asked=desk.clock)
        if each.action != action and (left := " ".join(mark for mark in each.covers.split() if mark not in gone)):
            approvals.add(desk.journal, replace(each, id=new_id(), action="", state="granted", turn=turn, covers=left))
    return spent


def _came_to_nothing(desk: Desk, used: Approval) -> bool:
    """`rm old` failed, so `rm -r old` is still the thing that was agreed."""
    made = (each for each in actions.made_in(desk.journal, used.session, used.turn or 0) if each.at == used.asked)
    return bool(used.covers) and [each.outcome for each in made] == ["failed"]


def ask(
    desk: Desk, call: ToolCall, action: str, needs: Sequence[Need], text: str, place: str, turn: int | None
) -> Approval:
    for old in approvals.where(desk.journal, "asked < ?", desk.settled - 30 * 86_400):
        approvals.delete(desk.journal, old.id)
    # Asked again, in whatever words, it keeps its id and becomes the last question, which the next yes answers.
    covers = " ".join(sorted({need.itself[0] for need in needs}))
    waiting = (each for each in live(desk, "waiting") if each.session == call.session)
    if known := next((each for each in waiting if each.action == action or (covers and each.covers == covers)), None):
        approvals.delete(desk.journal, known.id)
    id = known.id if known else new_id()
    approval = Approval(id, call.session, action, text, desk.clock, turn=turn, covers=covers, place=place)
    return approvals.add(desk.journal, approval)


def agree(desk: Desk, turn: Turn, question: str, names: Sequence[str]) -> None:
    """The agent asked in its own words, before any call was held."""
    covers = " ".join(sameness.of_names(names))
    approvals.add(
        desk.journal, Approval(new_id(), turn.session, "", question, desk.clock, "granted", turn.number, covers)
    )


def answer(desk: Desk, id: str, *, granted: bool) -> Approval | None:
    """None if there is no such approval, or it has expired."""
    waiting = next((each for each in live(desk, "waiting") if each.id == id), None)
    if waiting:
        approvals.change(desk.journal, id, state="granted" if granted else "refused", asked=desk.clock)
        notices.close_about(desk.journal, id)
    return waiting


def operands(desk: Desk, approval: Approval) -> list[str]:
    """What the held call names. Nothing, if its turn was cut short or is off the record."""
    turn = turns.get(desk.journal, approval.turn)
    tool, _, given = (turn.text if turn else "").partition(" ")
    try:
        call = ToolCall(tool=tool, input=json.loads(given))
    except (ValueError, RecursionError):
        return []
    does = effects.of(call, desk.journal.workspace)
    names = [path for loss in does.losses for path in loss.paths]
    names = names or [word for each in does.calls for word in each.operands[each.program == "git" :]]
    names = names or [value for key in ("path", "to") if isinstance(value := call.input.get(key), str)]
    return [name.removeprefix("./").rstrip("/") or name for name in names]
