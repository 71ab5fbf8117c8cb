"""What a language model is given to read, and what its answer may do once it has been checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from yanli.acts import Act
from yanli.acts.agenda import DropEntry, Expect, MoveEntry
from yanli.acts.times import Moment
from yanli.store.agenda import Entry
from yanli.store.facts import Fact, Mark
from yanli.store.items import Item
from yanli.store.turns import Turn
from yanli.store.vectors import Vector

READER = "language model"  # as stored with its acts


@dataclass(frozen=True)
class Line:
    number: int  # by which the model cites it
    turn: Turn
    new: bool  # and not only there to be answered
    outside: bool  # a reply that may retell a page, a paste or somebody else
    stated: Sequence[Fact]  # what the local reader made of it

    @property
    def is_owners(self) -> bool:
        return self.turn.role == "message" and self.turn.sender == "owner"


@dataclass(frozen=True)
class Result:
    """Of a tool. The model is not shown these, but words that came from one are not the owner's."""

    turn: Turn
    outside: bool


@dataclass(frozen=True)
class Chat:
    lines: Sequence[Line]
    results: Sequence[Result]
    summary: Sequence[str]  # the model's last one


@dataclass(frozen=True)
class Batch:
    """Each chat, fact and reminder under the label that the prompt gives it."""

    chats: Mapping[str, Chat]
    known: Mapping[str, Fact]
    reminders: Mapping[str, Item]
    history: bool  # it only makes notes: the work, reminders and holds of that time are over
    agenda: Mapping[str, Entry] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Note(Act):
    """A guess is recalled when relevant, and stays out of MEMORY.md."""

    mark: Mark
    about: str
    rule: bool
    topics: str = field(repr=False)  # other words by which it is found. They are shown to no one
    sources: tuple[Turn, ...] = field(repr=False)
    draws_on: tuple[str, ...]  # facts, with which it is forgotten
    restates: tuple[str, ...]  # facts of which it says all
    replaces: tuple[str, ...]
    may_replace: tuple[str, ...]  # both are shown
    kinds: tuple[str, ...] = field(repr=False)
    everywhere: bool = field(repr=False)  # and not only in its conversation's project
    ends: datetime | None = field(repr=False)
    vector: Vector | None = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Confirm(Act):
    """A guess becomes a lasting fact."""

    fact: str


@dataclass(frozen=True, kw_only=True)
class Withdraw(Act):
    """One step down: a lasting fact becomes a guess, and a guess a passing remark. Both are still recalled."""

    fact: str
    was: Literal["lasting", "guessed"]


@dataclass(frozen=True, kw_only=True)
class ReviseReminder(Act):
    """With no item it adds one, and with no time it settles one."""

    turn: Turn = field(repr=False)
    item: str | None
    when: Moment | None


@dataclass(frozen=True, kw_only=True)
class ReviseEntry(Act):
    turn: Turn = field(repr=False)
    change: Expect | MoveEntry | DropEntry = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class AskFirst(Act):
    turn: Turn = field(repr=False)
    action: str
    target: str
    standing: bool  # and not only in that conversation


@dataclass(frozen=True, kw_only=True)
class SumUp(Act):
    """Its words are the task."""

    turn: Turn  # the last that it covers
    decided: tuple[str, ...]
    stands: str
    next: str


@dataclass(frozen=True)
class Checked:
    acts: Sequence[Act]
    refused: int  # entries that failed the check
