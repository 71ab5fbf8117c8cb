"""What a button posts, and what came of it. The engine and the memory do the work, as they do for a command."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from starlette.exceptions import HTTPException

from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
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

    def need_a_terminal(self) -> None:
        """Refuses, on a page that an agent may have started."""
        if not self.may_approve:
            raise HTTPException(403)

    def speaking(self, desk: Desk) -> Desk:
        """A desk that answers in the page's language. Write no file with it."""
        return replace(desk, language=self.language)


@dataclass(frozen=True)
class Outcome:
    name: str  # in the wording, after "web_outcome_"
    detail: str = ""
    location: str = ""  # where to go, if not back. A list is shown as the owner left it
    failed: bool = False
    draft: str = ""  # what was typed and not saved
    unticked: tuple[str, ...] = ()  # the ids that stay unticked, when the same list is shown again
    undo: str = ""  # the id of what was ended
    undo_at: str = "/notices"  # the address under which Undo posts that id


def attempt(action: Callable[[Workspace, Form], Outcome], workspace: Workspace, form: Form) -> Outcome:
    try:
        return action(workspace, form)
    except YanliError as error:
        if error.code in _EXPLAINED:
            return Outcome(error.code, failed=True, draft=form.text)
        return Outcome("failed", error.message, failed=True, draft=form.text)
