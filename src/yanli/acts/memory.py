"""What a message means for the memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from yanli.acts import Act
from yanli.language.meaning import Meaning
from yanli.store.facts import Fact, Tier
from yanli.store.vectors import Vector

Reach = Literal["everywhere", "project", "agent"]
Seeks = Literal["advice", "help", "fact"]  # the last in a short question about oneself


@dataclass(frozen=True, kw_only=True)
class State(Act):
    """Something worth keeping. A guess is kept as a passing fact, whatever its tier."""

    kinds: tuple[str, ...]
    tier: Tier
    reach: Reach
    ends: datetime | None = None  # of a rule that said when
    answers: str = field(default="", repr=False)  # the question without which it cannot be understood
    vector: Vector | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Replace(Act):
    """The statement with these words makes an earlier fact out of date. After a guess, both stay."""

    fact: str


@dataclass(frozen=True, kw_only=True)
class Task(Act):
    """A piece of work. A guess becomes the conversation's task only if it has none."""


@dataclass(frozen=True, kw_only=True)
class Resume(Act):
    """A guess counts only if it names work that there is."""

    asks_where: bool  # "where were we?", and not only "go on"
    about: str = ""  # its words that may name the work


@dataclass(frozen=True, kw_only=True)
class Choose(Act):
    """It settles what the reply before offered or asked."""


@dataclass(frozen=True, kw_only=True)
class Foreign(Act):
    """It is in a language that the reader does not know."""


@dataclass(frozen=True)
class Query:
    """What to recall for."""

    text: str = ""
    vector: Vector | None = None
    need: Literal["none", "some", "all"] = "none"  # for loose matches: small talk has none, a request all
    seeks: Seeks | None = None
    leans: float = 0.0  # the chance that it cannot be understood without the turn before
    asks: bool = False  # it is a question
    looks_back: bool = False  # and about earlier talk
    of_life: bool = False  # what it seeks is about food, going out or health


@dataclass(frozen=True)
class MemoryScene:
    now: datetime
    last_fact: Fact | None = None  # the newest in this conversation, or else anywhere
    just_said: bool = False  # the owner has said nothing since that fact
    near: Callable[[str, Vector | None], Sequence[Fact]] = lambda _text, _vector: ()  # the closest first
    recent: Callable[[], Sequence[Fact]] = tuple  # the newest first
    closeness: Callable[[Sequence[Fact], Vector], Mapping[str, float]] = lambda _facts, _vector: {}  # by id, if known


class ChoiceReader(Protocol):
    def answered(self, message: str, reply: str) -> str: ...

    def left_open(self, reply: str) -> str: ...


class StatementReader(Protocol):
    def note(self, meaning: Meaning, text: str, scene: MemoryScene) -> list[Act]: ...

    def is_of_form(self, meaning: Meaning, text: str) -> bool: ...

    def is_question(self, text: str) -> bool: ...
