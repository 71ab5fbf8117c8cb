"""What a language model's reading has changed and cost, and the button that takes a change back."""

import json
from dataclasses import dataclass, replace

from yanli.desk import Desk
from yanli.engine import revisions, to_read
from yanli.engine.revisions import Target
from yanli.engine.workspace import Workspace
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.records import connected
from yanli.memory import markdown
from yanli.settings import LENDERS, load_settings, settings_file
from yanli.store import facts, readings
from yanli.store import revisions as stored
from yanli.store.facts import Fact
from yanli.store.revisions import Revision
from yanli.text import clip
from yanli.web.actions import Form, Outcome
from yanli.web.asking import Asked, Values
from yanli.web.exchanges import behind


@dataclass(frozen=True)
class Changed:
    revision: Revision
    target: Target  # as it is now
    was: Target
    became: Target
    stands: bool
    related: list[Fact]  # the facts that a note rewords, or the note that took a fact's place


def reading_list(desk: Desk, asked: Asked) -> Values:
    settings = load_settings()  # afresh, since this page tells the owner to change them
    page = asked.paged(readings.newest(desk.journal, asked.span))
    changed = {each.id: _changed_by(desk, each.id) for each in page.rows}
    notes = [each.target for listed in changed.values() for each in listed if isinstance(each.target, Fact)]
    unread = [] if settings.reading_model else [name for name in connected() if name in HOSTS]
    spent = to_read.spent(replace(desk, settings=settings))
    return {
        "page": page,
        "changed": changed,
        "exchanges": {each.id: behind(desk, each) for each in notes},
        "spent": spent,
        "unread": [(HOSTS[name], name in LENDERS) for name in unread if name not in settings.borrow_from],
        "has_a_reader": bool(connected() or settings.reading_model or settings.model or spent["calls"]),
        "settings_file": settings_file(),
    }


def _changed_by(desk: Desk, reading: str) -> list[Changed]:
    found = []
    for revision in stored.of_reading(desk.journal, reading):
        if target := revisions.find(desk, revision.thing, revision.target):
            was, became = (replace(target, **json.loads(each)) for each in (revision.was, revision.became))
            stands = revisions.stands(revision, target)
            found.append(Changed(revision, target, was, became, stands, _related(desk, revision, became)))
    return found


def _related(desk: Desk, revision: Revision, became: Target) -> list[Fact]:
    if not isinstance(became, Fact):
        return []
    if revision.change == "reworded":
        return [each for each in facts.worded_in(desk.journal, became.id) if each.id != became.id]
    later = facts.get(desk.journal, became.successor) if revision.change in {"retired", "doubted"} else None
    return [later] if later else []


def take_back(workspace: Workspace, form: Form) -> Outcome:
    form.one_of("take_back")
    with workspace.desk() as desk:
        revision = stored.get(desk.journal, form.id)
        if not revision or not (target := revisions.take_back(desk, revision)):
            return Outcome("not_found", failed=True)
        name = "taken_away" if revision.change in {"added", "reworded"} else "as_before"
        return Outcome(name, " ".join([clip(target.text, 200), *markdown.write_changes(desk)]))
