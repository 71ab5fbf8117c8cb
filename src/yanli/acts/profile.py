"""What the owner says of themselves, and what their own files list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, Protocol

from yanli.acts import Act
from yanli.store.items import Kind

# The twelve questions, in the order in which they are asked.
FIELDS = (
    *("name", "timezone", "style", "peeves", "goal", "vision"),
    *("ideal", "hours", "pace", "projects", "people", "personality"),
)
OFFER = "offer"  # to ask them
Mode = Literal["interactive", "drip", "skip"]
How = Literal["answer", "change", "passing"]


@dataclass(frozen=True, kw_only=True)
class Tell(Act):
    """One of the twelve answers: given on purpose, in place of an earlier one, or in passing."""

    field: str
    value: str
    how: How


@dataclass(frozen=True, kw_only=True)
class Wish(Act):
    """To be asked the questions now, one a day, or not at all."""

    mode: Mode


@dataclass(frozen=True, kw_only=True)
class PassOver(Act):
    """The question that was asked is to stay unanswered."""


@dataclass(frozen=True, kw_only=True)
class Chat(Act):
    """Small talk, so a question would interrupt no work."""


@dataclass(frozen=True)
class ProfileScene:
    today: date
    is_kept: bool  # onboarding has been set up, so its gaps are to be filled
    is_open: bool  # there may be more to ask
    answers: Mapping[str, str]
    asking: str | None  # the field, or OFFER, that the agent was told to raise in this conversation
    question: str  # in words
    sees_replies: bool  # the host has passed on replies in this conversation
    said_before: Callable[[], Sequence[str]]  # the owner's last few messages here


@dataclass(frozen=True)
class Listed:
    """A row or an item of a tracker."""

    heading: str  # with those above it
    text: str
    details: str  # its other cells, or the lines under it
    box: bool = False


@dataclass(frozen=True)
class Tracked:
    kind: Kind
    due: datetime | None
    days: tuple[date, ...]  # those that it names


class FileReader(Protocol):
    """For the owner's own checklists, trackers and profile."""

    def is_placeholder(self, text: str) -> bool: ...

    def is_chore(self, line: str) -> bool: ...

    def schedule_of(self, line: str) -> str | None: ...

    def tracked(self, listed: Listed, now: datetime) -> Tracked | None: ...
