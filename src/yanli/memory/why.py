"""Where a fact came from, what became of it, and why the model did or did not see it last time."""

from dataclasses import dataclass

from yanli.desk import Desk
from yanli.memory import recall, scope
from yanli.memory.context import Context
from yanli.store import acts, browse, facts, traces, turns
from yanli.store.acts import Understood
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import subject


@dataclass(frozen=True)
class Story:
    fact: Fact
    turn: Turn | None
    understood: list[Understood]  # of that turn
    history: list[Fact]  # every version, newest first
    last_context: str | None  # when it was built
    reason: str | None
    reason_key: str | None  # for saying it in another language


def understood_of(desk: Desk, turn: int) -> list[Understood]:
    """With the notes that a model made of it."""
    said = turns.get(desk.journal, turn)
    notes = facts.notes_from(desk.journal, [said.id]) if said else []
    return [act for number in (turn, *(note.turn for note in notes)) for act in acts.of_turn(desk.journal, number)]


def sources_of(desk: Desk, note: Fact) -> list[Turn]:
    return [turn for number in facts.source_turns(desk.journal, note) if (turn := turns.get(desk.journal, number))]


def note_context(desk: Desk, turn: Turn, shown: Context) -> None:
    traces.add_context(desk.journal, traces.Shown(turn.number, desk.at, shown.text, shown.reasons))


def explain(desk: Desk, query: str) -> Story | None:
    """`query` is a fact's id, or words from it."""
    fact = facts.get(desk.journal, query.strip())
    said = message_like(desk, query)
    if not fact and query.strip():
        related = recall.related_facts(desk, query, desk.meaning.embed_one(query), 1)
        fact = next((each.fact for each in related if each.score >= recall.STRONG), None)
        if fact and said and not subject(query) <= subject(fact.text):  # the very words beat a fact that is only near
            fact = None
    if not fact and said:
        fact = next(iter(facts.of_turn(desk.journal, said.number)), None)
    return story_of(desk, fact) if fact else None


def message_like(desk: Desk, query: str) -> Turn | None:
    """The owner's newest message that has these words, or this id. With no words, their last."""
    return turns.by_id(desk.journal, query.strip()) or turns.get(
        desk.journal, browse.last_said(desk.journal, query.strip())
    )


def story_of(desk: Desk, fact: Fact) -> Story:
    last = traces.owners_last_context(desk.journal)
    turn, message = turns.get(desk.journal, fact.turn), last and turns.get(desk.journal, last.turn)
    if not last or not message:
        return Story(fact, turn, understood_of(desk, fact.turn), _versions(desk, fact), None, None, None)
    circumstances = {
        "why_later": fact.turn >= message.number,
        "why_retired": fact.status != "current",
        "why_shared": not message.private,
        "why_project": not scope.holds_in(fact, message.project),
        "why_no_room": fact.tier in {"rule", "form"},
        "why_unrelated": True,
    }
    reason = last.reasons.get(fact.id) or next(key for key, holds in circumstances.items() if holds)
    return Story(fact, turn, understood_of(desk, fact.turn), _versions(desk, fact), last.at, desk.say(reason), reason)


def _versions(desk: Desk, fact: Fact) -> list[Fact]:
    found: dict[str, Fact] = {}
    queue: list[Fact | None] = [fact]
    while queue:
        if (each := queue.pop()) and each.id not in found:
            found[each.id] = each
            queue += [facts.get(desk.journal, each.successor), *facts.predecessors(desk.journal, each.id)]
    return sorted(found.values(), key=lambda each: each.turn, reverse=True)
