"""What the owner forbids, allows and orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from yanli.acts import Act
from yanli.store.permissions import Hold, Until


@dataclass(frozen=True, kw_only=True)
class Forbid(Act):
    """A hold, or a "stop". A guess only makes the agent ask first, in this conversation."""

    action: str
    target: str
    until: Until
    here: bool  # in this conversation alone
    everywhere: bool = False  # in every project
    ends: datetime | None = None
    during: str = ""


@dataclass(frozen=True, kw_only=True)
class Lift(Act):
    hold: str


@dataclass(frozen=True, kw_only=True)
class Waive(Act):
    """An order for one case, which leaves the hold standing. It lasts until the owner's next message."""

    hold: str
    target: str  # what tells the case from others, in the form of a hold's target
    names_it: bool  # the order is for what is held. Otherwise it only settles a doubt


@dataclass(frozen=True, kw_only=True)
class Order(Act):
    """Something that a guard knows as a kind of action, to be done now."""

    action: str
    target: str  # the words that say what and where; none for "send it"
    offered: bool = False  # the owner said yes to the question that ended the agent's reply


@dataclass(frozen=True, kw_only=True)
class Approve(Act):
    approval: str


@dataclass(frozen=True, kw_only=True)
class Refuse(Act):
    approval: str


@dataclass(frozen=True, kw_only=True)
class Agree(Act):
    """A yes to the agent's own question whether it may delete these."""

    question: str = field(repr=False)
    names: Sequence[str] = field(repr=False)


@dataclass(frozen=True)
class HeldCall:
    approval: str
    question: str  # what the owner was told about it
    operands: Sequence[str]
    here: bool  # in this conversation
    just_asked: bool  # and since the owner's previous message


@dataclass(frozen=True)
class HoldInForce:
    hold: Hold
    at_issue: bool  # it was made or met in this conversation
    just_made: bool  # by the owner's previous message


@dataclass(frozen=True)
class PermissionScene:
    now: datetime
    reply: str  # what the owner had just read
    waiting: Sequence[HeldCall]  # newest first
    holds: Sequence[HoldInForce]  # the same
    is_among: Callable[[str, str], bool]  # whether a hold's target is among some names, as it would be in a call
