"""A thread as one line of the context: each turn in its own words, cut to what matters, without what is out of date."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from yanli.acts.replies import PassesOn
from yanli.desk import Desk
from yanli.language import values
from yanli.language.abridging import abridged
from yanli.memory import lines, recall, scope, threads
from yanli.memory.block import Item
from yanli.memory.outdated import agenda_mark
from yanli.memory.threads import Exchange, Thread
from yanli.store import acts, changes, facts
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import one_line, size, subject

_LEAST, _ECHO = 150, 50  # bytes: of a turn that is cut, and of a reply that says nothing new


@dataclass(frozen=True)
class Retold:
    facts: tuple[Fact, ...]  # that its messages gave
    item: Item | None  # None where those facts say it all


@dataclass(frozen=True)
class _Said:
    turn: Turn
    text: str
    facts: tuple[Fact, ...] = ()


def retell(
    desk: Desk, thread: Thread, limit: int, wanted: Mapping[str, float], outdated: Set[str], project: str | None
) -> Retold:
    """`outdated` are values that have been replaced, which the agent may have repeated while they held."""
    said = [each for exchange in thread.exchanges for each in _still_true(desk, exchange, outdated)]
    stated = tuple(fact for each in said for fact in each.facts)
    if all(each.turn != thread.found for each in said):
        now = (recall.current_form(desk, fact) for fact in facts.of_turn(desk.journal, thread.found.number))
        return Retold(tuple(filter(None, now)), None)
    here = next(place for place, each in enumerate(said) if each.turn == thread.found)
    is_lasting = any(fact.tier != "passing" for fact in said[here].facts)
    if is_lasting and all(_stands_alone(desk, each) for each in said[max(0, here - 2) : here + 3]):
        return Retold(said[here].facts, None)
    alone = sum(each.turn.role != "reply" for each in said) == 1
    changes_one = not {fact.id for fact in stated}.isdisjoint(fact.successor for fact in stated)
    if (alone or changes_one) and not any(_adds_something(desk, each) for each in said):
        return Retold(tuple(fact for fact in stated if not desk.reader.statements.is_question(fact.text)), None)
    shares = _shares([size(each.text) for each in said], [1 + (each.turn == thread.found) for each in said], limit)
    told = []
    for place, (each, share) in enumerate(zip(said, shares, strict=True)):
        if each.turn.role == "reply":
            answer = "".join(later.text for later in said[place + 1 : place + 2] if later.turn.role != "reply")
            told.append(f'{desk.say("agent")}: "{_reply(each.text, share, wanted, answer)}"')
        else:
            told.append(f'{desk.say("owner")}: "{_message(each.text, share, wanted)}"{_remarks(desk, each, place)}')
    last = said[-1].turn
    where = f" [→ {scope.label(last, desk.language)}]" if last.project and not project else ""
    order = (last.clock, last.number)
    return Retold(stated, Item(thread.found.id, f"{last.at[:10]} {' '.join(told)}{where}", order))


def _reply(text: str, limit: int, wanted: Mapping[str, float], answer: str) -> str:
    """The owner's answer may name an option by its words, or only by its place."""
    named = dict.fromkeys(subject(answer[:200]), max(wanted.values(), default=1.0))
    return abridged(text, limit, {**named, **wanted}, answered=bool(answer))


def _message(text: str, limit: int, wanted: Mapping[str, float]) -> str:
    """A remark on a paste comes at its end."""
    return one_line(text) if size(text) <= limit else abridged(text, limit, wanted, answered=True)


def _remarks(desk: Desk, said: _Said, place: int) -> str:
    """Its dates and its end. What it is about needs saying only where no turn comes before it."""
    bare = (
        replace(fact, project=None, topic="" if place else fact.topic) if fact.project or fact.topic else fact
        for fact in said.facts
    )
    remarks = "".join(dict.fromkeys(lines.remarks(fact, desk.language) for fact in bare))
    return remarks + agenda_mark(desk, said.turn.number)


def _still_true(desk: Desk, exchange: Exchange, outdated: Set[str]) -> list[_Said]:
    """A message whose fact was retired or reworded goes, with the reply that echoed it."""
    found = []
    for turn in exchange.said:
        stated = tuple(facts.of_turn(desk.journal, turn.number))
        if turn.brief and all(fact.status == "current" for fact in stated):
            found.append(_Said(turn, _text_of(desk, turn), stated))
    if len(found) < len(exchange.said):
        return found
    replies = [turn for turn in exchange.replies if turn.brief and outdated.isdisjoint(values.find(turn.brief))]
    return found + [_Said(turn, text) for turn in replies if (text := _without_orders(desk, turn))]


def _without_orders(desk: Desk, reply: Turn) -> str:
    """An agent may have repeated what a page told it to do."""
    text = "" if desk.suspect(reply.text) else _text_of(desk, reply)
    for each in acts.of_kind(desk.journal, reply.number, PassesOn):
        text = text.replace(each.words, "")
    return text.strip()


def _text_of(desk: Desk, turn: Turn) -> str:
    """If the owner has changed its line in the log, their wording holds."""
    return turn.brief if changes.get(desk.journal, turn.id).status == changes.EDITED else turn.text


def _stands_alone(desk: Desk, said: _Said) -> bool:
    """A whole fact, or a short reply that asks nothing. A run of these is a list, and no talk about one thing."""
    if said.turn.role == "reply":
        return size(said.text) <= _ECHO and not desk.reader.statements.is_question(said.text)
    return any(not fact.topic for fact in said.facts) and not _adds_something(desk, said)


def _adds_something(desk: Desk, said: _Said) -> bool:
    if said.turn.role == "reply":
        return not threads.only_acknowledges(said.turn)
    if said.turn.role == "note":
        return False
    if said.facts:
        return one_line(said.text) not in {fact.text for fact in said.facts}
    return not desk.reader.statements.is_question(said.text[-200:])


def _shares(sizes: Sequence[int], weights: Sequence[int], limit: int) -> list[int]:
    """What the short ones leave over goes to the long ones."""
    shares, left = [0] * len(sizes), sum(weights)
    for place in sorted(range(len(sizes)), key=lambda place: sizes[place] / weights[place]):
        shares[place] = max(_LEAST, limit * weights[place] // left)
        limit, left = limit - min(sizes[place], shares[place]), left - weights[place]
    return shares
