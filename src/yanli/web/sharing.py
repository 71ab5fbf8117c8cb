"""The pages of what each group may know, with sharing a fact and taking it back."""

from starlette.exceptions import HTTPException

from yanli.desk import Desk
from yanli.engine import sharing as granting
from yanli.engine.workspace import Workspace
from yanli.events import Event
from yanli.memory import scope, shared
from yanli.memory.shareable import Meant, Part
from yanli.store import browse, facts, shares
from yanli.store.facts import Fact
from yanli.store.shares import Group
from yanli.web.actions import OWNER, Form, Outcome
from yanli.web.asking import Asked, Values


def sharing(desk: Desk, asked: Asked) -> Values:
    groups = {each.chat: each for each in shares.groups(desk.journal)}
    known: dict[str, list[granting.Listed]] = {chat: [] for chat in groups}
    for each in granting.listing(desk):
        known.setdefault(each.group, []).append(each)
    return {"known": known, "groups": groups, "project_name": scope.name_of}


def sharing_choice(desk: Desk, asked: Asked) -> Values:
    """Each fact, with the key, the words as the group would get them, and whether it has them, for each offer."""
    group = _group(desk, asked.session)
    if not group:
        raise HTTPException(404)
    had = {each.grant.checksum for each in shared.known(desk, group.chat)}
    found = browse.some_facts(desk.journal, asked.span, "current", asked.query.split())
    rows = [
        [(f"{fact.id}-{key}", shared.with_who(desk, fact, part.text), key in had) for key, part in _offers(desk, fact)]
        for fact in found
    ]
    return {"group": group, "page": asked.paged(rows), "asked": asked}


def share(workspace: Workspace, form: Form) -> Outcome:
    """The id names a fact and the checksum of the words that were shown, so that no other words can be shared."""
    verb = form.one_of("share", "unshare")
    with workspace.desk() as desk:
        if verb == "unshare":
            return Outcome(verb, granting.stop(form.speaking(desk), form.id))
        id, _, key = form.id.partition("-")
        fact, group = facts.get(desk.journal, id), _group(desk, form.text)
        part = dict(_offers(desk, fact)).get(key) if fact and fact.status == "current" else None
        if not part or not group:
            return Outcome("not_found", failed=True)
        granting.grant(desk, Event(**OWNER), granting.Plan([group], True, Meant([part], sure=True)), "")
        return Outcome(verb, shared.with_who(desk, fact, part.text))


def _group(desk: Desk, chat: str) -> Group | None:
    return next((each for each in shares.groups(desk.journal) if each.chat == chat), None)


def _offers(desk: Desk, fact: Fact) -> list[tuple[str, Part]]:
    """By checksum: the whole fact and, if it says several things, each of them."""
    spans = desk.reader.sharing.parts_of(fact.text)
    parts = [Part(fact.text[start:stop], fact, start) for start, stop in spans if len(spans) > 1]
    return [(shares.checksum(part.text), part) for part in (Part(fact.text, fact), *parts)]
