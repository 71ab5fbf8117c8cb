"""The list of turns, and one turn with what was captured, shown, left out or stopped."""

from dataclasses import dataclass

from yanli.desk import Desk
from yanli.memory import why
from yanli.store import browse, facts, traces, turns
from yanli.store.facts import Fact
from yanli.store.traces import Shown, Verdict
from yanli.store.turns import Turn
from yanli.web.asking import Asked, Values, or_missing
from yanli.web.facts import near_to


@dataclass(frozen=True)
class Traced:
    turn: Turn
    captured: list[Fact]
    context: Shown | None
    verdict: Verdict | None

    def reasons(self, *, shown: bool) -> dict[str, str]:
        every = self.context.reasons if self.context else {}
        return {id: reason for id, reason in every.items() if (reason in why.SHOWN) == shown}


def turn_list(desk: Desk, asked: Asked) -> Values:
    show = asked.filter_among(browse.TURN_FILTERS)
    found = browse.some_turns(desk.journal, asked.span, show, asked.query.split(), asked.day, asked.session)
    page = asked.paged([_traced(desk, each) for each in found])
    return {"page": page, "show": show, "filters": browse.TURN_FILTERS, "asked": asked}


def turn(desk: Desk, asked: Asked) -> Values:
    traced = _traced(desk, or_missing(turns.by_id(desk.journal, asked.id)))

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
    found = found or near_to(desk, query, [])
    return [(each, why.reason_at(desk, each, traced.turn, traced.context)) for each in found]


def _traced(desk: Desk, said: Turn) -> Traced:
    journal, number = desk.journal, said.number
    return Traced(
        said, facts.of_turn(journal, number), traces.context_of(journal, number), traces.verdict_of(journal, number)
    )
