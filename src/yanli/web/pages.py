"""What each page shows. Each public function feeds the template of the same name, and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from yanli.conduct import deciding, limits
from yanli.desk import Desk
from yanli.engine import amending, erasing
from yanli.initiative import endings, manners
from yanli.initiative import inbox as answering
from yanli.initiative import job_list as job_keeping
from yanli.memory import amend, matching, old_wording, provenance, recall, scope, why
from yanli.security import approvals, held_calls, hold_wording
from yanli.store import browse, facts, jobs, traces, turns
from yanli.store.facts import Fact
from yanli.store.traces import Shown, Verdict
from yanli.store.turns import Turn
from yanli.web import exchanges, fact_actions
from yanli.web.asking import Asked

Values = dict[str, Any]
Found = TypeVar("Found")
_INBOX_FILTERS = ("waiting", "snoozed", "ended", "decided")


@dataclass(frozen=True)
class Traced:
    turn: Turn
    captured: list[Fact]
    context: Shown | None
    verdict: Verdict | None

    def reasons(self, *, shown: bool) -> dict[str, str]:
        every = self.context.reasons if self.context else {}
        return {id: reason for id, reason in every.items() if (reason in why.SHOWN) == shown}


def memory(desk: Desk, asked: Asked) -> Values:
    show = asked.filter_among(browse.FACT_FILTERS)
    page = asked.paged(browse.some_facts(desk.journal, asked.span, show, asked.query.split()))
    is_all = asked.query and show == "current" and page.number == 1 and not page.more
    near = _near(desk, asked.query, page.rows) if is_all else []
    return {"page": page, "near": near, "show": show, "filters": browse.FACT_FILTERS, "asked": asked}


def _near(desk: Desk, query: str, besides: Sequence[Fact]) -> list[Fact]:
    related = recall.related_facts(desk, query, desk.meaning.embed_one(query), 10)
    return [each.fact for each in related if each.score >= recall.STRONG and each.fact not in besides]


def fact(desk: Desk, asked: Asked) -> Values:
    found = _or_missing(facts.get(desk.journal, asked.id))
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
    named = [said or _or_missing(facts.get(desk.journal, asked.id))] if asked.id else _picked(desk, asked)
    ids = [each.id for each in named]
    going = erasing.listed(provenance.trace(desk, matching.by_ids(desk, ids)))
    others, copies = [each for each in going if each.id not in ids], erasing.copies_of(desk.journal)
    return {"named": named, "others": others, "copies": copies, "kind": "turn" if said else "fact"}


def restoring(desk: Desk, asked: Asked) -> Values:
    named = [each for each in _picked(desk, asked) if each.status != "current"]
    return {"named": [(each, recall.current_form(desk, each), old_wording.edit_of(desk, each)) for each in named]}


def _picked(desk: Desk, asked: Asked) -> list[Fact]:
    return [found for id in asked.picked if (found := facts.get(desk.journal, id))]


def turn_list(desk: Desk, asked: Asked) -> Values:
    show = asked.filter_among(browse.TURN_FILTERS)
    found = browse.some_turns(desk.journal, asked.span, show, asked.query.split(), asked.day, asked.session)
    page = asked.paged([_traced(desk, each) for each in found])
    return {"page": page, "show": show, "filters": browse.TURN_FILTERS, "asked": asked}


def turn(desk: Desk, asked: Asked) -> Values:
    traced = _traced(desk, _or_missing(turns.by_id(desk.journal, asked.id)))

    def with_reasons(shown: bool) -> list[tuple[Fact, str]]:
        reasons = traced.reasons(shown=shown).items()
        return [(known, reason) for id, reason in reasons if (known := facts.get(desk.journal, id))]

    return {
        "traced": traced,
        "shown": with_reasons(True),
        "left_out": with_reasons(False),
        "neighbours": browse.neighbours(desk.journal, traced.turn),
        "contexts_kept": traces.CONTEXTS_KEPT,
        "query": asked.query,
        "looked_up": _looked_up(desk, traced, asked.query),
    }


def _looked_up(desk: Desk, traced: Traced, query: str) -> list[tuple[Fact, str]]:
    """The facts that the owner may have expected on this turn, each with its reason."""
    if not query or not traced.context:
        return []
    words = query.split()
    found = [each for show in ("current", "retired") for each in browse.some_facts(desk.journal, range(5), show, words)]
    found = found or _near(desk, query, [])
    return [(each, why.reason_at(desk, each, traced.turn, traced.context)) for each in found]


def _traced(desk: Desk, said: Turn) -> Traced:
    journal, number = desk.journal, said.number
    return Traced(
        said, facts.of_turn(journal, number), traces.context_of(journal, number), traces.verdict_of(journal, number)
    )


def inbox(desk: Desk, asked: Asked) -> Values:
    show, listed = asked.filter_among(_INBOX_FILTERS), deciding.listed(desk)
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
        "filters": _INBOX_FILTERS,
        "accepting": {note.id: answering.effect_of_accepting(desk, note) for note in notes},
        "ending": {
            note.id: "end_job" if jobs.get(desk.journal, note.item) else "end"
            for note in notes
            if endings.goes_on(desk, note.item)
        },
    }


def count_waiting(desk: Desk) -> int:
    return len(approvals.live(desk, "waiting")) + browse.count_unanswered(desk.journal, desk.clock)


def job_list(desk: Desk, asked: Asked) -> Values:
    described = [job_keeping.describe(desk, each) for each in jobs.every(desk.journal)]
    return (
        {
            "jobs": described,
        }
        | _hindrance(desk)
        | _runs(desk, asked, None)
    )


def job(desk: Desk, asked: Asked) -> Values:
    found = _or_missing(jobs.get(desk.journal, asked.id))
    return {"job": found, "info": job_keeping.describe(desk, found)} | _hindrance(desk) | _runs(desk, asked, found.id)


def _hindrance(desk: Desk) -> Values:
    return {"halted": manners.is_halted(desk), "hindrance": job_keeping.hindrance(desk)}


def _runs(desk: Desk, asked: Asked, job_id: str | None) -> Values:
    found = browse.some_runs(desk.journal, asked.span, job_id)
    rows = [(run, jobs.get(desk.journal, run.job), turns.get(desk.journal, run.turn)) for run in found]
    return {"runs": asked.paged(rows)}


def _or_missing(found: Found | None) -> Found:
    if found is None:
        raise HTTPException(404)
    return found
