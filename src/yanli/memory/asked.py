"""Keeping what someone asks outright to have remembered."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from yanli.answers import Captured
from yanli.desk import Desk
from yanli.events import Event
from yanli.memory import applying, capture, daily_log, history, long_term
from yanli.store import acts
from yanli.store.facts import Fact


def remember(desk: Desk, event: Event[object], text: str, *, by_agent: bool = False) -> list[Fact]:
    turn = history.add_note(desk, history.new_turn(desk, event, "note", text, "owner"))
    understood = desk.reader.statements.note(desk.meaning, text, applying.scene(desk, turn))
    acts.add(desk.journal, turn.number, understood, desk.meaning.reader)
    kept = capture.keep_all(desk, turn, understood, "agent" if by_agent else "owner", event.agent)
    daily_log.add(desk, turn)
    if not by_agent:
        long_term.promote(desk)
    return kept


def keep_answers(desk: Desk, event: Event[object], answers: Mapping[str, str], kept: Sequence[Fact]) -> None:
    """Onboarding answers go to MEMORY.md at once, under their labels unless the message's own facts hold them."""
    lasting = " ".join(fact.text for fact in kept if fact.tier != "passing")
    for label, answer in answers.items():
        if answer not in lasting:
            remember(desk, event, desk.say(label, answer=answer))
    if answers:
        long_term.promote(desk)


def log_incident(desk: Desk, event: Event[object], text: str) -> None:
    """A line in the daily log, as the agent's."""
    turn = replace(history.new_turn(desk, event, "reply", text, "owner"), session="security", private=True)
    daily_log.add(desk, history.add_note(desk, turn))


def as_captured(kept: Sequence[Fact]) -> tuple[Captured, ...]:
    return tuple(Captured(fact.id, fact.text, tuple(filter(None, fact.kinds.split(",")))) for fact in kept)
