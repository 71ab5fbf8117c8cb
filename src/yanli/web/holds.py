"""The page of holds, and lifting one."""

from yanli.desk import Desk
from yanli.engine import lifting
from yanli.engine.workspace import Workspace
from yanli.security import hold_wording
from yanli.web.actions import Form, Outcome
from yanli.web.asking import Asked, Values


def holds(desk: Desk, asked: Asked) -> Values:
    return {"page": asked.page_of(lifting.listed(desk)), "not_enforced": hold_wording.not_enforced(desk)}


def lift(workspace: Workspace, form: Form) -> Outcome:
    form.one_of("lift")
    with workspace.desk() as desk:
        return Outcome("lift", lifting.lift(desk, form.id).text)
