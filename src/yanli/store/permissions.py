"""What waits for the owner's approval, and what the owner has forbidden."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.table import Table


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
    until: Literal["never", "told", "asked", "next"]  # asked: the owner approves each time; next: their next message
    turn: int | None = None


approvals, holds = Table("approvals", Approval), Table("holds", Hold)
