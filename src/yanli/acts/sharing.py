"""What the owner lets a group know."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Protocol

from yanli.acts import Act

Span = tuple[int, int]  # where a part of a text starts and ends


@dataclass(frozen=True, kw_only=True)
class Share(Act):
    """A group may know something. A guess shares nothing: the owner is asked."""

    group: str  # its name. Empty for the one in which this is said
    thing: str  # its words, or a project's name. Empty for "that" and "this project"
    kind: Literal["thing", "statement", "project"] = "thing"
    titled: bool = False  # the name has no word such as "group", so it may be anybody's


@dataclass(frozen=True, kw_only=True)
class Unshare(Act):
    group: str | None  # None for every group
    thing: str  # empty for everything
    outright: bool  # "stop sharing". "Don't tell them" is mostly about something that never was shared
    titled: bool


@dataclass(frozen=True, kw_only=True)
class ListShared(Act):
    """The owner asks what the groups may know."""


@dataclass(frozen=True, kw_only=True)
class NameGroup(Act):
    """ "This is the family group"."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Offer(Share):
    """What the owner was asked about a request that was unclear. Their next message may settle it."""

    chats: str  # the groups that it may mean, one on each line
    checksums: str  # of the texts that it may mean, separated by spaces


class Fit(IntEnum):
    NONE = 0
    LOOSE = 1  # enough to ask about
    SURE = 2


class SharingReader(Protocol):
    def fit_of_group(self, name: str, title: str) -> Fit: ...

    def parts_of(self, text: str) -> list[Span]: ...

    def parts_named(self, thing: str, text: str, about: str = "") -> tuple[list[Span], Fit]: ...

    def is_one_thing(self, text: str) -> bool: ...

    def is_businesslike(self, text: str) -> bool: ...

    def still_says(self, text: str, part: str) -> bool: ...

    def other_names(self, thing: str) -> list[str]: ...

    def besides(self, text: str, allowed: Sequence[str]) -> str: ...

    def is_own(self, text: str) -> bool: ...
