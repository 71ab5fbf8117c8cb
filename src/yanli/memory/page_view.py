"""A page in the context, when its subject comes up."""

import math
from collections.abc import Mapping
from dataclasses import replace

from yanli.desk import Desk
from yanli.effects import projects
from yanli.memory import documents, lines, pages, recall, scope
from yanli.memory.block import Block, Item
from yanli.memory.in_view import View
from yanli.store import index, subjects, turns
from yanli.store.facts import Fact
from yanli.store.subjects import Subject
from yanli.text import quote

SECTIONS = ("page", "second_page")
_ROOM, _OWN_TEXT = 1200, 450  # bytes: of all pages together, and of what the owner wrote on one
_RUN = 6  # turns that are looked through for whom "she" means
_NEWEST = 2  # facts that are shown whatever the message asks
_NOTE, _LASTING, _DAILY = 0.15, 0.08, 0.004  # beside a fact's closeness to the message. Each newer fact counts a little


def add(desk: Desk, block: Block, view: View, text: str, scores: Mapping[str, float]) -> list[str]:
    """Returns the ids of the facts that it shows. `scores` is how closely facts match the message."""
    known, turn = subjects.every(desk.journal), view.turn
    named = desk.reader.subjects.named_in(text, known)
    if turn.project and desk.reader.subjects.means_this_project(text):
        named += [each for each in known if projects.same(each.project, turn.project) and each not in named]
    if known and not named and not turn.project:  # "can she take amoxicillin?"
        run = [*reversed(turns.spoken_before(desk.journal, turn, _RUN)), turn]
        named = [*filter(None, [desk.reader.subjects.understood_subject(text, run, known)])]
    named = [each for each in named if pages.exists(desk, each)][: len(SECTIONS)]
    shown, end = [], block.used + _ROOM
    for place, subject in enumerate(named):
        up_to = block.used + (end - block.used) // (len(named) - place)
        block.name(SECTIONS[place], desk.say("page", name=quote(subject.name), path=subject.path))
        block.fill(SECTIONS[place], _own_text(desk, subject), min(_OWN_TEXT, up_to - block.used))
        stated = [each for each in pages.facts_on(desk, subject) if each.turn != turn.number]
        stated = [each for each in stated if scope.holds_in(each, view.event.project) and not view.knows(desk, each)]
        worth = {each: scores.get(each.id, 0) + _standing(each) - _DAILY * age for age, each in enumerate(stated)}
        for fact in [*stated[:_NEWEST], *sorted(stated[_NEWEST:], key=lambda each: -worth[each])]:
            versions = recall.with_changes(desk, fact, asked_about=False)
            if block.add(SECTIONS[place], *(_item(desk, each, subject) for each in versions), up_to=up_to):
                shown += [each.id for each in versions]
    return shown


def _standing(fact: Fact) -> float:
    return _NOTE if fact.mark else _LASTING if fact.tier != "passing" else 0.0


def _own_text(desk: Desk, subject: Subject) -> list[Item]:
    """Under the id that recall knows each passage by, once it is indexed."""
    indexed = index.of(desk.journal, "path", subject.path)
    found = []
    for place, text in enumerate(documents.short_of(desk, subject.path)):
        number = next((each.number for each in indexed if each.text.endswith(text)), text)
        if not desk.reader.subjects.aliases_in(text):
            found.append(Item(f"passage-{number}", quote(text, 300), (math.inf, -place)))
    return found


def _item(desk: Desk, fact: Fact, subject: Subject) -> Item:
    plain = replace(fact, about="") if fact.about in subject.names else fact
    day = fact.at[5:10] if fact.at[:4] == desk.at[:4] else fact.at[:10]
    return Item(fact.id, f"{day} {quote(fact.text, 300)}{lines.remarks(plain, desk.language)}", (fact.said, fact.turn))
