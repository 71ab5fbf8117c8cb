"""The block of text that the model gets: quoted entries under headings, within a budget of bytes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache

from yanli.desk import Desk
from yanli.memory import lines, outdated
from yanli.memory.recall import Excerpt
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import CLOSE, OPEN, one_line, quote, size
from yanli.wording import Language

_OUR_TAG = re.compile(r"<(?=\s*/?\s*yanli)", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    id: str  # the same only while the content is
    text: str
    order: tuple[float, int] = (0, 0)  # the greatest is shown first

    @cached_property
    def row(self) -> str:
        return "- " + _OUR_TAG.sub("‹", one_line(self.text))


def of_fact(desk: Desk, fact: Fact) -> Item:
    item = _of_fact(fact, desk.language)
    mark = "" if fact.is_rule else outdated.agenda_mark(desk, fact.turn)
    return replace(item, text=item.text + mark) if mark else item


@lru_cache(maxsize=2000)
def _of_fact(fact: Fact, language: Language) -> Item:
    text = f"{fact.at[:10]} {quote(fact.text)}{lines.remarks(fact, language)}"
    return Item(fact.id, text, (fact.said, fact.turn))


def of_turn(desk: Desk, turn: Turn, text: str | None = None) -> Item:
    speaker = desk.say({"reply": "agent", "tool": "tool"}.get(turn.role, turn.sender))
    said = quoted(desk, turn, text)
    return Item(turn.id, f"{turn.at[:16].replace('T', ' ')} {speaker}: {said}", (0, turn.number))


def quoted(desk: Desk, turn: Turn, text: str | None = None) -> str:
    """A group is told of no change to the agenda, and may be shown its own turns."""
    return quote(text or turn.brief) + (outdated.agenda_mark(desk, turn.number) if turn.private else "")


def of_excerpt(desk: Desk, excerpt: Excerpt) -> Item:
    passage = excerpt.passage
    text = of_turn(desk, excerpt.turn, passage.text).text if excerpt.turn else f"{passage.path}: {quote(passage.text)}"
    id = excerpt.turn.id if excerpt.turn else f"passage-{passage.number}"
    return Item(id, text, (datetime.fromisoformat(passage.at).timestamp(), passage.turn or 0))


class Block:
    """Sections are filled in order of need and shown in the order given here."""

    def __init__(self, desk: Desk, budget: int, order: Iterable[str], skip: Iterable[str] = ()) -> None:
        self._desk = desk
        self._sections: dict[str, list[Item]] = {name: [] for name in order}
        self._titles: dict[str, str] = {}
        self._budget = budget
        self._skip = set(skip)
        self._opening = f"{OPEN}\n{desk.say('preamble')}"
        self.used = size(f"{self._opening}\n{CLOSE}")
        self.ids: set[str] = set()

    @property
    def room(self) -> int:
        return self._budget - self.used

    def add(self, section: str, *items: Item, up_to: int | None = None) -> bool:
        """Add all of the items or none. `up_to` caps the size of the whole block for them."""
        new = {item.id: item for item in items if item.id not in self.ids and item.id not in self._skip}
        cost = sum(size(item.row) + 1 for item in new.values())
        if new and not self._sections[section]:
            cost += size(self._heading(section)) + 1
        if new and self.used + cost > min(self._budget, up_to or self._budget):
            return False
        self._sections[section] += new.values()
        self.ids.update(new)
        self.used += cost
        return True

    def name(self, section: str, title: str) -> None:
        """For a section whose heading is not fixed. Call it before adding to it."""
        self._titles[section] = _OUR_TAG.sub("‹", one_line(title))

    def has(self, id: str) -> bool:
        """Whether it is shown, here or in an earlier block that the host keeps."""
        return id in self.ids or id in self._skip

    def fill(self, section: str, items: Iterable[Item], share: int) -> None:
        """Add items in turn until they have taken `share` bytes."""
        up_to = self.used + share
        for item in items:
            self.add(section, item, up_to=up_to)

    def text(self) -> str:
        rows = []
        for section, items in self._sections.items():
            if items:
                rows += [
                    self._heading(section),
                    *(item.row for item in sorted(items, key=lambda i: i.order, reverse=True)),
                ]
        return "\n".join([self._opening, *rows, CLOSE]) if rows else ""

    def _heading(self, section: str) -> str:
        return f"## {self._titles.get(section) or self._desk.say(section)}"
