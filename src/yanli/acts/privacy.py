"""What the owner wants forgotten or not saved, and what a post to a group gives away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, Protocol

from yanli.acts import Act
from yanli.language.figures import Figure
from yanli.store.vectors import Vector


@dataclass(frozen=True, kw_only=True)
class OffRecord(Act):
    """Nothing of this message is saved, nor of what answers it. That may last for the next one too, or until ended."""

    lasts: Literal["message", "next", "conversation"] = "message"


@dataclass(frozen=True, kw_only=True)
class OnRecord(Act):
    """An incognito conversation ends."""

    at_once: bool = False  # what follows in this very message is saved


@dataclass(frozen=True, kw_only=True)
class ForgetThat(Act):
    about: str = field(repr=False)
    facts_only: bool = False  # it may be a turn of phrase, so it does nothing unless a fact matches


@dataclass(frozen=True, kw_only=True)
class ForgetLast(Act):
    """The owner's message before this one, with what answered it."""


@dataclass(frozen=True, kw_only=True)
class Unforget(Act):
    """What was last hidden comes back."""


@dataclass(frozen=True, kw_only=True)
class AsksToForget(Act):
    """The owner wants something forgotten that Yanli has not found, so the agent may use its tool for that."""


@dataclass(frozen=True)
class PrivacyScene:
    incognito: bool
    follows_the_owner: bool  # they have said something earlier in this conversation
    asked_what_to_forget: bool  # the agent was told to, at their last message
    since_hiding: Callable[[], Sequence[str] | None]  # what they have said here since. None if nothing is hidden


class Nearness(IntEnum):
    """To a request for "my budget"."""

    ANOTHERS = 0  # my wife's budget
    OF_A_KIND = 1  # the marketing budget
    OWN_OF_A_KIND = 2  # my budget for the kitchen
    UNOWNED = 3  # the budget
    OWN = 4


@dataclass(frozen=True)
class Tone:
    of_oneself: bool  # or of one's family and friends
    of_a_person: bool  # "you", "he" or "she", and not the writer
    builds_on: bool  # on something known of a person: "since he is…"
    asks: bool
    goes_on: bool  # about the subject of the sentence before
    sensitive: str  # its words about health, money and the like


class ForgettingReader(Protocol):
    """For the words of a request to forget, and for the texts that may repeat what it names."""

    def named_in(self, request: str) -> str: ...

    def nearness(self, text: str, named: str) -> Nearness: ...

    def may_ask_to_forget(self, text: str) -> bool: ...

    def statements_in(self, text: str) -> list[str]: ...

    def in_plain_words(self, text: str) -> str: ...

    def without_people(self, text: str) -> str: ...

    def tone(self, sentence: str) -> Tone: ...


@dataclass(frozen=True)
class Gist:
    """What a text says, in terms that another spelling, script or language leaves the same."""

    words: frozenset[str]
    matters: frozenset[str]  # by their names in data/matters.toml
    figures: frozenset[Figure]
    codes: frozenset[str]  # mail and street addresses, and ids with letters in them

    def __and__(self, other: "Gist") -> "Gist":
        return Gist(*(mine & theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __or__(self, other: "Gist") -> "Gist":
        return Gist(*(mine | theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __sub__(self, other: "Gist") -> "Gist":
        return Gist(*(mine - theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


@dataclass(frozen=True)
class Line:
    """A sentence of a post to a group."""

    gist: Gist
    about_a_person: bool
    discloses: float  # the chance that it tells of somebody's private affairs
    vector: Vector | None  # of the sentence as the owner would have said it
    lookups: tuple[tuple[str, ...], ...]  # for each of its matters, figures and codes, the ways to write it


@dataclass(frozen=True)
class Secret:
    """Something that Yanli holds in private, near a line of a post."""

    text: str
    closeness: float | None  # in meaning. None without the models
    kept: bool  # as a fact or a note, and not only said


class PostReader(Protocol):
    """For posts to a group, and the private texts that they come near."""

    def confides(self, post: str) -> bool: ...

    def judges(self, sentence: str) -> bool: ...

    def gist(self, text: str) -> Gist: ...

    def is_personal(self, text: str, *, kept: bool) -> bool: ...

    def is_delicate(self, text: str) -> bool: ...
