"""The inbox, and the buttons of its notices, held calls and proposals."""

from typing import Any

from yanli import engine
from yanli.conduct import deciding, limits
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.events import Approval, Inbox, Proposals
from yanli.initiative import endings
from yanli.initiative import inbox as answering
from yanli.security import approvals, held_calls
from yanli.store import browse, jobs
from yanli.store.proposals import proposals
from yanli.text import clean
from yanli.web.actions import OWNER, Form, Outcome
from yanli.web.asking import Asked, Values

_FILTERS = ("waiting", "snoozed", "ended", "decided")


def inbox(desk: Desk, asked: Asked) -> Values:
    show, listed = asked.filter_among(_FILTERS), deciding.listed(desk)
    undecided = [each for each in listed if each.status in {"waiting", "drift"}]
    leading = show == "waiting" and asked.page == 1
    page: Any
    notes = []
    if show == "decided":
        page = asked.page_of(listed[len(undecided) :])
    elif show == "ended":
        page = asked.page_of(endings.listed(desk))
    else:
        page = asked.paged(browse.some_notices(desk.journal, asked.span, desk.clock, snoozed=show == "snoozed"))
        notes = page.rows
    return {
        "approvals": held_calls.waiting(desk) if leading else [],
        "approval_life": approvals.LIFE,
        "undecided": undecided if leading else [],
        "weights": limits.WEIGHTS,
        "page": page,
        "show": show,
        "filters": _FILTERS,
        "accepting": {note.id: answering.effect_of_accepting(desk, note) for note in notes},
        "ending": {
            note.id: "end_job" if jobs.get(desk.journal, note.item) else "end"
            for note in notes
            if endings.goes_on(desk, note.item)
        },
    }


def count_waiting(desk: Desk) -> int:
    return len(approvals.live(desk, "waiting")) + browse.count_unanswered(desk.journal, desk.clock)


def notice(workspace: Workspace, form: Form) -> Outcome:
    """Each kind of notice has its own word for accepting it, and the answer says what happened."""
    pressed = form.one_of("automate", "resume_runs", "done", "snooze", "dismiss", "end", "end_job", "undo")
    verb = pressed.removesuffix("_job")
    action: Any = verb if verb in {"snooze", "dismiss", "end", "undo"} else "accept"
    until = form.text.strip() if verb == "snooze" else ""
    with workspace.desk() as desk:
        answer = answering.handle(form.speaking(desk), Inbox(action, notice=form.id, until=until, **OWNER))
        ended = next((each for each in endings.listed(desk) if each.notice == form.id), None)
    if ended:
        return Outcome("ended", ended.text, undo=ended.id)
    return Outcome("answered", answer.note)


def approval(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("grant", "refuse")
    with workspace.desk() as desk:
        if verb == "grant" and any(each.is_cut and each.approval.id == form.id for each in held_calls.waiting(desk)):
            return Outcome("too_long_to_approve", failed=True)
    engine.handle(workspace, Approval(approval=form.id, granted=verb == "grant", **OWNER))
    return Outcome(verb)


def proposal(workspace: Workspace, form: Form) -> Outcome:
    """Undoing one, or rejecting a change that is in the file already, could take a rule of the owner's away."""
    verb = form.one_of("approve", "reject", "undo")
    with workspace.desk() as desk:
        known = proposals.get(desk.journal, clean(form.id).strip())
    if known and known.status in {"applied", "drift"}:
        form.need_a_terminal()
    answer = engine.handle(workspace, Proposals(verb, proposal=form.id, **OWNER))
    with workspace.desk() as desk:
        decided = proposals.get(desk.journal, form.id.strip())
    status = decided.status if decided else "not_found"
    failed = status in {"rolled_back", "not_found"}
    return Outcome(status, answer.note if failed else "", failed=failed)
