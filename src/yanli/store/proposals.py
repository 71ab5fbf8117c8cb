"""Proposed changes to the agent's own rules, and the approved state of those rules."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.table import Table

# Drift is a change that was found already made.
Status = Literal["waiting", "drift", "rejected", "applied", "rolled_back", "undone"]


@dataclass(frozen=True)
class Proposal:
    id: str
    at: str
    path: str  # relative to the workspace where it is inside; or "job:" and a job's id
    before: bytes | None  # None for no file
    after: bytes | None
    reason: str
    check_command: str | None = None
    status: Status = "waiting"
    verdict: str = ""  # why it was rejected, or what the owner should beware of
    scores: str = "{}"
    turn: int | None = None


@dataclass(frozen=True)
class Baseline:
    id: str  # the path
    stamp: str
    content: bytes | None


proposals, baselines = Table("proposals", Proposal), Table("baselines", Baseline)
