"""The turns that a fact came from, with what they answered and what answered them."""

from collections.abc import Sequence

from yanli.desk import Desk
from yanli.memory import why
from yanli.store import turns
from yanli.store.facts import Fact
from yanli.store.turns import Turn

_MOST = 8  # turns of a note's own


def behind(desk: Desk, fact: Fact) -> list[Turn]:
    said = why.sources_of(desk, fact) if fact.mark else [turns.get(desk.journal, fact.turn)]
    spoken = [each for each in said if each and each.role != "note"]
    return around(desk, spoken[-_MOST:], answers=fact.mark == "agreed" or bool(fact.topic))


def around(desk: Desk, said: Sequence[Turn], *, answers: bool = False) -> list[Turn]:
    """Oldest first. A reply comes with its request, and a message that `answers` with what the agent had said."""
    if not (said := sorted(said, key=lambda each: each.number)):
        return []
    before = turns.spoken_before(desk.journal, said[0], 1) if answers or said[0].role == "reply" else []
    after = [each for each in turns.spoken_after(desk.journal, said[-1], 1) if each.role == "reply"]
    return [each for each in (*before, *said, *after) if each.text]
