"""What is looked at before the owner is told something unasked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from yanli.acts import Act
from yanli.store.agenda import Entry
from yanli.store.items import Item
from yanli.store.notices import Notice
from yanli.store.turns import Turn


@dataclass(frozen=True)
class Exchange:
    message: Turn  # the owner's
    reply: Turn | None

    @property
    def answer(self) -> str:
        return self.reply.brief if self.reply else ""

    @property
    def text(self) -> str:
        return f"{self.message.brief} {self.answer}"


@dataclass(frozen=True)
class Outgoing:
    """What a language model is given to look over."""

    notices: Sequence[Notice]
    said: Sequence[Turn]  # the owner's messages from which they came, and later ones. Oldest first


@dataclass(frozen=True, kw_only=True)
class DropNotice(Act):
    notice: str


@dataclass(frozen=True, kw_only=True)
class RewordNotice(Act):
    """Its words are the new text."""

    notice: str


class UnaskedReader(Protocol):
    def speaks_of(self, text: str, message: str) -> bool: ...

    def tells_how_it_went(self, decision: str, later: Exchange, seconds_later: float) -> bool: ...

    def keeps(self, promise: str, later: Exchange, *, is_next: bool) -> bool: ...

    def reports_done(self, text: str, message: str) -> bool: ...

    def is_a_fragment(self, text: str) -> bool: ...

    def is_a_stump(self, text: str) -> bool: ...

    def put_in_doubt(self, entry: Entry, later: Sequence[Exchange]) -> list[Turn]: ...

    def tells_of(self, entry: Entry, talk: Exchange) -> bool: ...

    def is_prepared_for(self, entry: Entry, said: str, later: Sequence[Exchange]) -> bool: ...

    def leans(self, text: str) -> bool: ...

    def is_overdue(self, reminder: Item, now: datetime) -> bool: ...

    def takes_up_a_draft(self, message: str) -> bool: ...

    def needs_preparing(self, entry: Entry) -> bool: ...

    def is_a_plan(self, statement: str) -> bool: ...
