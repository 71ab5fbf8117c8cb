"""What a message does to holds and approvals."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.permissions import HeardPermission, PermissionScene
from yanli.desk import Desk, Remark
from yanli.memory import capture
from yanli.security import approvals, holds
from yanli.store.turns import Turn
from yanli.text import quote


def scene(desk: Desk, turn: Turn) -> PermissionScene:
    return PermissionScene()


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    remarks = []
    for act in acts:
        if isinstance(act, HeardPermission):
            answered = approvals.hear(desk, turn, act.own)
            remarks += [Remark("tracked", answered)] if answered else []
            for lifted in holds.hear(desk, turn, act.own, act.chances):
                capture.take_back(desk, lifted)
                remarks.append(Remark("tracked", desk.say("hold_lifted", rule=quote(lifted.text, 200))))
    return remarks
