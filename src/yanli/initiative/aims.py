"""What is worth preparing for: the agenda, the projects' pages and the owner's plans."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from yanli.desk import Desk
from yanli.initiative import agenda, brief, profile, second_look, tracker
from yanli.initiative.manners import DAY
from yanli.store import conversations, facts, subjects, turns
from yanli.store.state import Slot
from yanli.text import clip, one_line

Taken = Slot[dict[str, float]]  # the keys of aims, each with when it was taken up
_REST, _FRESH = 7 * DAY, 14 * DAY
_ON_A_PAGE, _PAGES, _KEPT = 10, 5, 200


@dataclass(frozen=True)
class Aim:
    text: str  # what could be prepared, and for what
    known: tuple[str, ...]
    keys: tuple[str, ...]  # ids, so that no words are stored. Of a page, those of its facts, newest first
    turns: tuple[int | None, ...]
    entry: str | None = None


def nearest_first(desk: Desk, days: int, *passed_over: Taken) -> Iterator[Aim]:
    """Each comes once. A page comes again after a rest, if it has something new."""
    taken = {key: clock for slot in passed_over for key, clock in slot.get(desk.journal).items()}
    for source in (_on_the_agenda(desk, days), _projects(desk), _plans(desk)):
        for aim in source:
            if aim.keys[0] not in taken and all(desk.clock - taken.get(key, 0) > _REST for key in aim.keys):
                yield aim


def take(desk: Desk, aim: Aim, slot: Taken) -> None:
    slot.set(desk.journal, dict([*slot.get(desk.journal).items(), (aim.keys[0], desk.clock)][-_KEPT:]))


def _text(desk: Desk, kind: str, about: str) -> str:
    return desk.say(f"aim_{kind}", about=clip(one_line(about), 120))


def _on_the_agenda(desk: Desk, days: int) -> Iterator[Aim]:
    """Only what is still ahead when the next brief tells of the draft, and for which nothing is promised."""
    told, topic = brief.next_at(desk), desk.reader.commitments.topic
    promised = {word for each in tracker.still_open(desk, "promise") for word in topic(each.text)}
    for entry in agenda.between(desk, told.date(), desk.now.date() + timedelta(days)):
        is_ahead = f"{entry.day} {entry.time or '00:00'}" > f"{told + timedelta(hours=2):%Y-%m-%d %H:%M}"
        is_needed = desk.reader.unasked.needs_preparing(entry) and promised.isdisjoint(topic(entry.text))
        if not (is_ahead and is_needed) or desk.suspect(entry.text):
            continue
        said, later = turns.get(desk.journal, entry.turn), second_look.talk_after(desk, entry)
        is_prepared = said and desk.reader.unasked.is_prepared_for(entry, said.brief, later)
        if not is_prepared and not second_look.unheeded_changes(desk, entry, later):
            text = _text(desk, entry.kind, agenda.line(desk, entry))
            sources = (entry.turn, entry.dated_in)
            yield Aim(text, (said.brief,) if said else (), (f"{entry.id} {entry.day[:4]}",), sources, entry.id)


def _projects(desk: Desk) -> Iterator[Aim]:
    for page in [each for each in subjects.latest(desk.journal) if each.kind == "project"][:_PAGES]:
        filed = facts.filed_under(desk.journal, page.path, _ON_A_PAGE)
        # A repository gathers every remark that is made in it, so there only the lasting ones count.
        told = [fact for fact in filed if not fact.is_rule and (fact.tier == "lasting" or not page.project)]
        if len(told) > 1 and not page.dismissed and desk.clock - told[0].said < _FRESH:
            texts, ids, numbers = zip(*((fact.text, fact.id, fact.turn) for fact in told), strict=True)
            yield Aim(_text(desk, "project", page.name), texts, ids, numbers)


def _plans(desk: Desk) -> Iterator[Aim]:
    for fact in facts.newest(desk.journal, 30):
        is_theirs = fact.origin != "agent" and not fact.project and (fact.tier == "lasting" or fact.guessed)
        if is_theirs and desk.clock - fact.said < _FRESH and desk.reader.unasked.is_a_plan(fact.text):
            yield Aim(_text(desk, "plan", fact.text), (), (fact.id,), (fact.turn,))
    known = profile.load(desk)
    for field, kind in (("projects", "project"), ("goal", "plan")):
        if field in known.answers and conversations.newest(desk.journal, 1, desk.clock - _REST):
            besides = tuple(known.answers[name] for name in ("goal", "vision", "projects") if name in known.answers)
            key = f"{field} {known.turns.get(field)}"
            yield Aim(_text(desk, kind, known.answers[field]), besides, (key,), (known.turns.get(field),))
