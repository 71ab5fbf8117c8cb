"""An approval comes from the owner, covers one action once, and expires."""

import hashlib
import json
import re

from yanli.desk import Desk
from yanli.events import ToolCall
from yanli.security import consent, orders
from yanli.store import notices
from yanli.store.journal import new_id
from yanli.store.permissions import Approval, approvals
from yanli.store.turns import Turn
from yanli.text import fold
from yanli.wording import cue

LIFE = 15 * 60
_BY_ID = re.compile(
    r"\W*(?:yanli )?(?:(?P<yes>approve|allow|批准|同意|确认)|deny|reject|refuse|拒绝) ?(?P<id>[a-z0-9]{8})\W*"
)
# A model rewords these from one try to the next, and they change nothing.
_INCIDENTAL = {"description", "timeout", "timeoutSeconds", "yieldMs", "justification", "title"}


def _hash(call: ToolCall) -> str:
    given = {str(key): value for key, value in call.input.items() if call.tool != "shell" or key not in _INCIDENTAL}
    return hashlib.sha256(
        json.dumps([call.tool, given, call.project, call.folder], sort_keys=True, default=str).encode()
    ).hexdigest()


def live(desk: Desk, state: str) -> list[Approval]:
    """Newest first."""
    return approvals.where(
        desk.journal,
        "state = ? AND asked BETWEEN ? AND ? ORDER BY rowid DESC",
        state,
        desk.clock - LIFE,
        desk.clock + LIFE,
    )


def _of(desk: Desk, call: ToolCall, state: str) -> Approval | None:
    return next(
        (each for each in live(desk, state) if (each.session, each.action) == (call.session, _hash(call))), None
    )


def was_asked(desk: Desk, call: ToolCall) -> bool:
    return bool(_of(desk, call, "waiting") or _of(desk, call, "granted"))


def were_just_granted(desk: Desk) -> bool:
    return any(each.asked == desk.clock for each in live(desk, "granted"))


def use(desk: Desk, call: ToolCall) -> bool:
    if granted := _of(desk, call, "granted"):
        approvals.change(desk.journal, granted.id, state="used")
    return bool(granted)


def ask(desk: Desk, call: ToolCall, text: str, turn: int | None) -> Approval:
    for old in approvals.where(desk.journal, "asked < ?", desk.clock - 30 * 86_400):
        approvals.delete(desk.journal, old.id)
    return _of(desk, call, "waiting") or approvals.add(
        desk.journal, Approval(new_id(), call.session, _hash(call), text, desk.clock, turn=turn)
    )


def answer(desk: Desk, id: str, *, granted: bool) -> Approval | None:
    """None if there is no such approval, or it has expired."""
    waiting = next((each for each in live(desk, "waiting") if each.id == id), None)
    if waiting:
        approvals.change(desk.journal, id, state="granted" if granted else "refused", asked=desk.clock)
        notices.close_about(desk.journal, id)
    return waiting


def hear(desk: Desk, turn: Turn, own: str) -> str | None:
    """A yes or no answers what was asked since the owner's previous message. Returns a remark."""
    if len(own) > 200:
        return None
    if by_id := _BY_ID.fullmatch(fold(own)):
        ids, granted = [by_id["id"]], bool(by_id["yes"])
    else:
        waiting = [
            each
            for each in live(desk, "waiting")
            if each.session == turn.session and orders.is_first_since(desk, turn, each.turn)
        ]
        agreed = consent.given(own, waiting, orders.reply_before(desk, turn)) if waiting else []
        refused = waiting if cue("refuses").match(own) else []
        ids, granted = [each.id for each in agreed or refused], bool(agreed)
    answered = [each.text for id in ids if (each := answer(desk, id, granted=granted))]
    return desk.say("granted" if granted else "not_granted", action="\n".join(answered)) if answered else None
