"""The list of facts, one fact's page, and the pages that ask before forgetting or restoring."""

from collections.abc import Sequence

from yanli.desk import Desk
from yanli.engine import amending, erasing
from yanli.memory import amend, matching, old_wording, provenance, recall, scope, why
from yanli.security import hold_wording
from yanli.store import browse, facts, turns
from yanli.store.facts import Fact
from yanli.web import exchanges, fact_actions
from yanli.web.asking import Asked, Values, or_missing


def memory(desk: Desk, asked: Asked) -> Values:
    show = asked.filter_among(browse.FACT_FILTERS)
    page = asked.paged(browse.some_facts(desk.journal, asked.span, show, asked.query.split()))
    is_all = asked.query and show == "current" and page.number == 1 and not page.more
    near = near_to(desk, asked.query, page.rows) if is_all else []
    return {"page": page, "near": near, "show": show, "filters": browse.FACT_FILTERS, "asked": asked}


def near_to(desk: Desk, query: str, besides: Sequence[Fact]) -> list[Fact]:
    related = recall.related_facts(desk, query, desk.meaning.embed_one(query), 10)
    return [each.fact for each in related if each.score >= recall.STRONG and each.fact not in besides]


def fact(desk: Desk, asked: Asked) -> Values:
    found = or_missing(facts.get(desk.journal, asked.id))
    later = recall.current_form(desk, facts.get(desk.journal, found.successor))
    return {
        "fact": found,
        "story": why.story_of(desk, found),
        "exchange_turns": exchanges.behind(desk, found),
        "pinned": amend.is_pinned(found),
        "longest": fact_actions.LONGEST_EDIT,
        "showing": why.when_shown(desk, found),
        "later": later,
        "may_give_way": later and scope.may_replace(found, later),
        "was_edited": bool(old_wording.edit_of(desk, found)),
        "blocks": [hold_wording.described(desk, each) for each in amending.holds_of(desk, found)],
        "seen_by": amending.groups_seeing(desk, found),
    }


def forgetting(desk: Desk, asked: Asked) -> Values:
    said = turns.by_id(desk.journal, asked.id)
    named = [said or or_missing(facts.get(desk.journal, asked.id))] if asked.id else _picked(desk, asked)
    ids = [each.id for each in named]
    going = erasing.listed(provenance.trace(desk, matching.by_ids(desk, ids)))
    others, copies = [each for each in going if each.id not in ids], erasing.copies_of(desk.journal)
    return {"named": named, "others": others, "copies": copies, "kind": "turn" if said else "fact"}


def restoring(desk: Desk, asked: Asked) -> Values:
    named = [each for each in _picked(desk, asked) if each.status != "current"]
    return {"named": [(each, recall.current_form(desk, each), old_wording.edit_of(desk, each)) for each in named]}


def _picked(desk: Desk, asked: Asked) -> list[Fact]:
    return [found for id in asked.picked if (found := facts.get(desk.journal, id))]
