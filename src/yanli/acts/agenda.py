"""What a message means for the agenda."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from yanli.acts import Act
from yanli.store.agenda import Entry, Kind, Repeat
from yanli.store.turns import Turn


@dataclass(frozen=True)
class When:
    day: dt.date
    time: dt.time | None = None
    last_day: dt.date | None = None
    end_time: dt.time | None = None


@dataclass(frozen=True, kw_only=True)
class Expect(Act):
    """Something of the owner's is coming. A guess is listed when they ask, and is never raised."""

    text: str = field(repr=False)
    kind: Kind
    when: When
    repeat: Repeat | None = None
    about: int | None = None  # the turn that the text was taken from, if these words give only the day
    again: str | None = None  # the entry that already stands for it


@dataclass(frozen=True, kw_only=True)
class MoveEntry(Act):
    entry: str
    when: When


@dataclass(frozen=True, kw_only=True)
class DropEntry(Act):
    """It is cancelled, or was seen to ahead of its day."""

    entry: str


@dataclass(frozen=True, kw_only=True)
class WhichEntry(Act):
    """One of these has moved or is off, so the agent is told to ask which."""

    entries: tuple[str, ...]
    sure: bool = False


@dataclass(frozen=True, kw_only=True)
class ConfirmEntry(Act):
    """Somebody else's words say that it has moved or is off, so the agent is told to ask."""

    entry: str
    sure: bool = False


@dataclass(frozen=True, kw_only=True)
class AskAgenda(Act):
    """A guess is answered only if something is on."""

    first: dt.date
    last: dt.date


@dataclass(frozen=True, kw_only=True)
class AskEntry(Act):
    """The owner asks when it is."""

    entry: str


@dataclass(frozen=True)
class AgendaScene:
    now: dt.datetime
    in_project: bool
    entries: Callable[[], Sequence[Entry]]  # each at its next time, with the guesses
    said: Turn | None = None  # the owner's last message, if it is recent
    reply: Turn | None = None  # the agent's reply that this message answers
    just_told: Sequence[str | None] = ()  # the ids of what the owner has been told of since
    may_change: Callable[[Entry], bool] = lambda _: True  # in this chat
    is_in_a_talk: Callable[[], bool] = lambda: False  # earlier messages may hold what its words leave out
