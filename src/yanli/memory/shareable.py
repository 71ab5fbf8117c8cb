"""Which words of the memory a request to share names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from yanli.acts.sharing import Fit, Share, Span
from yanli.desk import Desk
from yanli.effects import projects
from yanli.memory import recall, scope
from yanli.store import facts, turns
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import subject

_LOOKED_AT, _MOST, _OF_A_PROJECT = 40, 6, 500


@dataclass(frozen=True)
class Part:
    text: str
    fact: Fact | None = None  # None if it stands only in a message or in the owner's own notes
    start: int = 0


@dataclass(frozen=True)
class Meant:
    parts: Sequence[Part] = ()
    sure: bool = False
    project: str | None = None  # what the owner says there later goes with it

    def __bool__(self) -> bool:
        return bool(self.parts or self.project)


def find(desk: Desk, request: Share, turn: Turn) -> Meant:
    """`turn` is the message that asks."""
    if request.kind == "project":
        return _project(desk, request.thing, turn)
    if request.kind == "statement":
        return Meant([Part(request.thing)], sure=True)
    return _named(desk, request.thing) if request.thing else _that(desk, turn)


def _parts(text: str, spans: Iterable[Span], fact: Fact | None = None) -> list[Part]:
    return [Part(text[start:stop], fact, start) for start, stop in spans]


def _named(desk: Desk, thing: str) -> Meant:
    """Only a fact in the owner's own words is sure. Anything else is read out to them first."""
    reader, vector = desk.reader.sharing, desk.meaning.embed_one(thing)
    spellings = " ".join([thing, *reader.other_names(thing)])
    related = recall.related_facts(desk, spellings, vector, _LOOKED_AT)
    found: dict[Part, Fit] = {}
    # A note that restates the owner's words adds nothing to them.
    for fact in (each.fact for each in related if not (scope.is_persona(each.fact) or each.fact.stands_for_others)):
        spans, fit = reader.parts_named(thing, fact.text, fact.about)
        own = fact.origin == "owner" and not fact.mark
        found |= dict.fromkeys(_parts(fact.text, spans, fact), fit if own else Fit.LOOSE)
    for passage in [] if found else recall.look_up(desk, "history", spellings, vector, _LOOKED_AT).best_first():
        turn = turns.get(desk.journal, passage.turn)
        if not turn or _is_unkept(desk, turn):
            found |= dict.fromkeys(_parts(passage.text, reader.parts_named(thing, passage.text)[0]), Fit.LOOSE)
    if not found:
        near = [each.fact for each in related[:1] if each.score >= recall.CERTAIN]
        return Meant([part for fact in near for part in _parts(fact.text, reader.parts_of(fact.text), fact)])
    parts = _distinct(desk, sorted(found, key=lambda part: -found[part]))
    return Meant(parts[:_MOST], sure=len(parts) == 1 and found[parts[0]] == Fit.SURE)


def _is_unkept(desk: Desk, turn: Turn) -> bool:
    """A message of the owner's that made no fact."""
    return turn.sender == "owner" and turn.role == "message" and not facts.of_turn(desk.journal, turn.number)


def _distinct(desk: Desk, parts: Sequence[Part]) -> list[Part]:
    """Without those that repeat an earlier one."""
    says = desk.reader.sharing.still_says
    kept: list[Part] = []
    for part in parts:
        retold = bool(part.fact and part.fact.mark)
        if not any(says(each.text, part.text) or (retold and says(part.text, each.text)) for each in kept):
            kept.append(part)
    return kept


def _that(desk: Desk, request: Turn) -> Meant:
    """What else the message says, or else the one before."""
    reader = desk.reader.sharing
    for turn in (request, *turns.owners_messages(desk.journal, request.session, 0, request.number, 1)):
        stated = [fact for fact in facts.of_turn(desk.journal, turn.number) if fact.status == "current"]
        parts = [part for fact in stated for part in _parts(fact.text, reader.parts_of(fact.text), fact)]
        if parts := parts or _parts(turn.text, reader.parts_of(turn.text)):
            # After a reply, "that" may be what the agent said.
            sure = len(parts) == 1 and (turn == request or bool(stated)) and reader.is_own(turn.text)
            return Meant(parts[:_MOST], sure=sure and reader.is_one_thing(parts[0].text))
    return Meant()


def _project(desk: Desk, name: str, turn: Turn) -> Meant:
    known = scope.every_project(desk)
    if not name:
        last = next((fact.project for fact in facts.newest(desk.journal, 100) if fact.project in known), None)
        return _repository(desk, turn.project or last, sure=bool(turn.project))
    fit_of = desk.reader.sharing.fit_of_group
    if called := [each for each in known if fit_of(name, scope.name_of(each)) == Fit.SURE]:
        return _repository(desk, called[0], sure=all(projects.same(each, called[0]) for each in called))
    # A client or a plan has no folder, and what is said of it cannot be told from an opinion.
    related = recall.related_facts(desk, name, None, _LOOKED_AT)
    of_it = [each.fact for each in related if subject(name) <= subject(f"{each.fact.text} {each.fact.about}")]
    return Meant([part for fact in reversed(of_it) for part in of_work(desk, fact)])


def _repository(desk: Desk, project: str | None, *, sure: bool) -> Meant:
    stated = facts.of_projects(desk.journal, scope.names_of(desk, project), _OF_A_PROJECT)
    own = [fact for fact in reversed(stated) if fact.origin != "edit"]
    return Meant([part for fact in own for part in of_work(desk, fact)], sure, project)


def of_work(desk: Desk, fact: Fact) -> list[Part]:
    """The whole of a project's fact, or only its parts that tell nothing personal."""
    reader = desk.reader.sharing
    spans = reader.parts_of(fact.text)
    parts = [part for part in _parts(fact.text, spans, fact) if reader.is_businesslike(part.text)]
    return [Part(fact.text, fact)] if parts and reader.is_businesslike(fact.text) else parts
