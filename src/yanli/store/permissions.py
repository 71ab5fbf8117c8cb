"""What waits for the owner's approval, and what the owner has forbidden."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.table import Table

Until = Literal[
    "never",  # a standing rule, until the owner says that it is allowed
    "told",  # a go-ahead, or an order to do it
    "ordered",  # an order to do it
    "asked",  # the owner approves each time
    "next",  # the owner's next message
]
# Marks in a hold's target.
FORCED = "--force"  # alone: a forced push
ADDED = "--new"  # alone: an install that names a package
EXCEPT = "--except"  # first: every call that has none of the words
VAGUE = "…"  # last: a call with none of the words may be meant too, so the owner is asked


@dataclass(frozen=True)
class Approval:
    id: str
    session: str
    action: str  # a hash of the tool and its input
    text: str
    asked: float  # or when it was granted
    state: Literal["waiting", "granted", "refused", "used"] = "waiting"
    turn: int | None = None


@dataclass(frozen=True)
class Hold:
    id: str
    text: str  # the owner's sentence
    at: str
    action: str  # a kind of effect
    target: str  # words of which a call must have one; empty for any call
    session: str | None  # None for every conversation
    project: str | None
    until: Until
    turn: int | None = None
    ends: float | None = None  # when it ends by itself, in Unix time


approvals, holds = Table("approvals", Approval), Table("holds", Hold)
