"""What each page shows. Each public function feeds the template of the same name, and changes nothing."""

from dataclasses import dataclass
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from yanli.conduct import deciding, limits
from yanli.desk import Desk
from yanli.engine import erasing
from yanli.initiative import endings, manners
from yanli.initiative import inbox as answering
from yanli.initiative import job_list as job_keeping
from yanli.memory import amend, matching, provenance, recall, why
from yanli.security import approvals, held_calls
from yanli.store import browse, facts, jobs, traces, turns
from yanli.store.facts import Fact
from yanli.store.traces import Shown, Verdict
from yanli.store.turns import Turn
from yanli.web import actions, exchanges
from yanli.web.asking import Asked

Values = dict[str, Any]
Found = TypeVar("Found")
_INBOX_FILTERS = ("waiting", "snoozed", "ended", "decided")
_SHOWN_BECAUSE = {"why_rule", "why_related", "why_recovery"}


@dataclass(frozen=True)
class Traced:
    turn: Turn
    captured: list[Fact]
    context: Shown | None
    verdict: Verdict | None

    def reasons(self, *, shown: bool) -> dict[str, str]:
        every = self.context.reasons if self.context else {}
        return {id: reason for id, reason in every.items() if (reason in _SHOWN_BECAUSE) == shown}


def memory(desk: Desk, asked: Asked) -> Values:
    show = asked.filter_among(browse.FACT_FILTERS)
    page = asked.paged(browse.some_facts(desk.journal, asked.span, show, asked.query.split()))
    near = []
    if asked.query and show == "current" and page.number == 1 and not page.more:
        related = recall.related_facts(desk, asked.query, desk.meaning.embed_one(asked.query), 10)
        near = [each.fact for each in related if each.score >= recall.STRONG and each.fact not in page.rows]
    return {"page": page, "near": near, "show": show, "filters": browse.FACT_FILTERS, "asked": asked}


def fact(desk: Desk, asked: Asked) -> Values:
    found = _or_missing(facts.get(desk.journal, asked.id))
    return {
        "fact": found,
        "story": why.story_of(desk, found),
        "exchange_turns": exchanges.behind(desk, found),
        "pinned": amend.is_pinned(found),
        "longest": actions.LONGEST_EDIT,
    }


def forgetting(desk: Desk, asked: Asked) -> Values:
    said = turns.by_id(desk.journal, asked.id)
    found = said or _or_missing(facts.get(desk.journal, asked.id))
    going = erasing.listed(provenance.trace(desk, matching.by_id(desk, found.id)))
    others, copies = [each for each in going if each.id != found.id], erasing.copies_of(desk.journal)
    return {"doomed": found, "others": others, "copies": copies, "kind": "turn" if said else "fact"}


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
    }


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
        "goes_on": {note.id for note in notes if endings.goes_on(desk, note.item)},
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
