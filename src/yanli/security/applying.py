"""What a message does to holds and approvals."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.permissions import Agree, Approve, Forbid, HeldCall, HoldInForce, Lift, PermissionScene, Refuse
from yanli.desk import Desk, Remark
from yanli.security import approvals, hold_wording, holds, targets
from yanli.store import permissions
from yanli.store.turns import Turn
from yanli.text import quote


def scene(desk: Desk, turn: Turn) -> PermissionScene:
    def is_first_since(earlier: int | None) -> bool:
        return permissions.is_first_since(desk.journal, turn.session, turn.number, earlier)

    waiting = []
    for asked in approvals.live(desk, "waiting"):
        here = asked.session == turn.session
        operands = approvals.operands(desk, asked) if here else ()
        waiting.append(HeldCall(asked.id, asked.text, operands, here, here and is_first_since(asked.turn)))
    in_force = [
        HoldInForce(hold, holds.is_at_issue(desk, hold, turn.session), is_first_since(hold.turn))
        for hold in holds.in_force(desk, turn.session, turn.project)
        if hold.until != "next"  # this message ends it anyway
    ]
    reply = permissions.reply_before(desk.journal, turn.session, turn.number)
    return PermissionScene(desk.now, reply, waiting, in_force, targets.is_among)


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> tuple[list[Remark], list[str]]:
    """What the model is to know, and a line for the owner about each new hold."""
    if turn.text:  # what the host wrote in the owner's name ends no "stop"
        holds.end_passing(desk, turn.session)
    told, made = [], []
    for act in acts:
        if isinstance(act, Forbid):
            made.append(holds.add(desk, turn, act))
        elif isinstance(act, Lift) and act.sure and (lifted := permissions.holds.get(desk.journal, act.hold)):
            permissions.holds.delete(desk.journal, lifted.id)
            told.append(desk.say("hold_lifted", rule=quote(lifted.text, 200)))
        elif isinstance(act, Agree) and act.sure:
            approvals.agree(desk, turn, act.question, act.names)
        elif isinstance(act, Approve | Refuse) and act.sure:
            granted = isinstance(act, Approve)
            if answered := approvals.answer(desk, act.approval, granted=granted):
                told.append(desk.say("granted" if granted else "not_granted", action=answered.text))
    return [Remark("tracked", text) for text in told], hold_wording.announced(desk, [*filter(None, made)])
