"""What each button does. The engine and the memory do the work, as they do for a command."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from starlette.exceptions import HTTPException

from yanli import engine
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Approval, Inbox, Jobs, Proposals
from yanli.initiative import endings
from yanli.store import jobs
from yanli.store.proposals import proposals
from yanli.wording import Language

APPROVING = {"grant", "approve", "lift", "share", "bring_back_guarded"}  # what an agent must never do for itself
OWNER: dict[str, Any] = {"sender": "owner", "audience": "private", "session": "review page"}
_EXPLAINED = {"not_found", "bad_schedule"}  # errors that the page has its own words for


@dataclass(frozen=True)
class Form:
    id: str
    do: str
    text: str
    unticked: tuple[str, ...] = ()  # ids
    fields: Mapping[str, str] = field(default_factory=dict)  # all that was posted
    may_approve: bool = False
    language: Language = "en"  # the page's, which need not be that of the files

    @property
    def ids(self) -> list[str]:
        return self.id.split(",")

    def one_of(self, *verbs: str) -> Any:
        if self.do not in verbs:
            raise HTTPException(400)
        return self.do


@dataclass(frozen=True)
class Outcome:
    name: str  # in the wording, after "web_outcome_"
    detail: str = ""
    location: str = ""  # where to go, if not back. A list is shown as the owner left it
    failed: bool = False
    draft: str = ""  # what was typed and not saved
    undo: str = ""  # the id of what was ended
    undo_at: str = "/notices"  # the address under which Undo posts that id


def attempt(action: Callable[[Workspace, Form], Outcome], workspace: Workspace, form: Form) -> Outcome:
    try:
        return action(workspace, form)
    except YanliError as error:
        if error.code in _EXPLAINED:
            return Outcome(error.code, failed=True, draft=form.text)
        return Outcome("failed", error.message, failed=True, draft=form.text)


def notice(workspace: Workspace, form: Form) -> Outcome:
    """Each kind of notice has its own word for accepting it, and the answer says what happened."""
    verb = form.one_of("automate", "resume_runs", "done", "snooze", "dismiss", "end", "end_job", "undo").removesuffix(
        "_job"
    )
    action: Any = verb if verb in {"snooze", "dismiss", "end", "undo"} else "accept"
    until = form.text.strip() if verb == "snooze" else ""
    answer = engine.handle(workspace, Inbox(action, notice=form.id, until=until, **OWNER))
    with workspace.desk() as desk:
        ended = next((each for each in endings.listed(desk) if each.notice == form.id), None)
    if ended:
        return Outcome("ended", ended.text, undo=ended.id)
    return Outcome("answered", answer.note)


def approval(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("grant", "refuse")
    engine.handle(workspace, Approval(approval=form.id, granted=verb == "grant", **OWNER))
    return Outcome(verb)


def proposal(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("approve", "reject", "undo")
    answer = engine.handle(workspace, Proposals(verb, proposal=form.id, **OWNER))
    with workspace.desk() as desk:
        decided = proposals.get(desk.journal, form.id.strip())
    status = decided.status if decided else "not_found"
    failed = status in {"rolled_back", "not_found"}
    return Outcome(status, answer.note if failed else "", failed=failed)


def job(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("run", "pause", "resume", "resume_runs")
    with workspace.desk() as desk:
        known = jobs.get(desk.journal, form.id)
    engine.handle(workspace, Jobs(verb.removesuffix("_runs"), name=form.id, **OWNER))
    return Outcome("cancelled" if verb == "pause" and known and known.wanted else verb, known.name if known else "")
