"""Where a fact came from, what became of it, and why the model did or did not see it last time."""

from dataclasses import dataclass

from yanli.desk import Desk
from yanli.memory import recall, scope
from yanli.memory.context import Context
from yanli.store import facts, traces, turns
from yanli.store.facts import Fact
from yanli.store.turns import Turn


@dataclass(frozen=True)
class Story:
    fact: Fact
    turn: Turn | None
    history: list[Fact]  # every version, newest first
    last_context: str | None  # when it was built
    reason: str | None
    reason_key: str | None  # for saying it in another language


def note_context(desk: Desk, turn: Turn, shown: Context) -> None:
    traces.add_context(desk.journal, traces.Shown(turn.number, desk.at, shown.text, shown.reasons))


def explain(desk: Desk, query: str) -> Story | None:
    """`query` is a fact's id, or words from it."""
    fact = facts.get(desk.journal, query.strip())
    if not fact:
        related = recall.related_facts(desk, query, desk.meaning.embed_one(query), 1)
        fact = next((each.fact for each in related if each.score >= recall.STRONG), None)
    return story_of(desk, fact) if fact else None


def story_of(desk: Desk, fact: Fact) -> Story:
    last = traces.owners_last_context(desk.journal)
    turn, message = turns.get(desk.journal, fact.turn), last and turns.get(desk.journal, last.turn)
    if not last or not message:
        return Story(fact, turn, _versions(desk, fact), None, None, None)
    circumstances = {
        "why_later": fact.turn >= message.number,
        "why_retired": fact.status != "current",
        "why_shared": not message.private,
        "why_project": not scope.holds_in(fact, message.project),
        "why_no_room": fact.tier in {"rule", "form"},
        "why_unrelated": True,
    }
    reason = last.reasons.get(fact.id) or next(key for key, holds in circumstances.items() if holds)
    return Story(fact, turn, _versions(desk, fact), last.at, desk.say(reason), reason)


def _versions(desk: Desk, fact: Fact) -> list[Fact]:
    found: dict[str, Fact] = {}
    queue: list[Fact | None] = [fact]
    while queue:
        if (each := queue.pop()) and each.id not in found:
            found[each.id] = each
            queue += [facts.get(desk.journal, each.successor), *facts.predecessors(desk.journal, each.id)]
    return sorted(found.values(), key=lambda each: each.turn, reverse=True)
