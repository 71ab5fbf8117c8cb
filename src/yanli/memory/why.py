"""Where a fact came from, what became of it, and why the model did or did not see it last time."""

from dataclasses import dataclass
from datetime import datetime

from yanli.desk import MEMORY, Desk
from yanli.memory import context, recall, scope
from yanli.memory.context import Context
from yanli.store import acts, browse, changes, facts, files, traces, turns
from yanli.store.acts import Understood
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import quote, subject

SHOWN = {"why_rule", "why_related", "why_recovery", "why_briefing", "why_page", "why_quoted"}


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
    reason = reason_at(desk, fact, message, last)
    return Story(fact, turn, understood_of(desk, fact.turn), _versions(desk, fact), last.at, desk.say(reason), reason)


def reason_at(desk: Desk, fact: Fact, message: Turn, shown: traces.Shown) -> str:
    """The wording key of the one reason why the model did or did not get it with that message, as things then stood."""
    then, later = datetime.fromisoformat(message.at), facts.get(desk.journal, fact.successor)
    retired_at = datetime.fromisoformat(changes.get(desk.journal, fact.id).at or desk.at)
    was_retired = later.turn <= message.number if later and fact.status == "replaced" else retired_at <= then
    circumstances = {
        "why_in_message": fact.turn == message.number,
        "why_later": fact.turn > message.number,
        "why_retired": fact.status != "current" and was_retired,
        "why_quoted": quote(fact.text) in shown.text,
        "why_shared": not message.private,
        "why_agent": scope.is_persona(fact),
        "why_project": not scope.holds_in(fact, message.project),
        "why_no_room": fact.is_rule and fact.said <= then.timestamp(),
        "why_unrelated": True,
    }
    return shown.reasons.get(fact.id) or next(key for key, holds in circumstances.items() if holds)


def when_shown(desk: Desk, fact: Fact) -> str:
    """When the model gets it, as things stand now."""
    if fact.status != "current":
        how = "never"
    elif fact.is_rule:
        how = fact.tier if fact.id in context.rules_beside(desk, fact) else "no_room"
    elif scope.is_persona(fact):
        how = "unpinned_persona"
    else:
        how = "taste" if fact.tier == "lasting" and "preference" in fact.kinds and not fact.project else fact.tier
    in_file = fact.tier == "lasting" and files.is_written(desk.journal, MEMORY, fact.id)
    where = "" if not fact.project else "agent" if scope.is_persona(fact) else "project"
    more = [] if how in {"never", "unpinned_persona"} else [where, "in_file" * in_file]
    name = scope.name_of(fact.project or "")
    return " ".join(desk.say(f"shown_{each}", name=name) for each in (how, *more) if each)


def _versions(desk: Desk, fact: Fact) -> list[Fact]:
    found: dict[str, Fact] = {}
    queue: list[Fact | None] = [fact]
    while queue:
        if (each := queue.pop()) and each.id not in found:
            found[each.id] = each
            queue += [facts.get(desk.journal, each.successor), *facts.predecessors(desk.journal, each.id)]
    return sorted(found.values(), key=lambda each: each.turn, reverse=True)
