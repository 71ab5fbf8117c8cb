"""What a reply of the agent's does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class ReplyReading:
    summary: str  # empty for a reply that says nothing
    asks_lost_context: bool = False
    reports_done: bool = False
    unfinished: bool = False  # it reports progress
    parts: Mapping[str, str] = field(default_factory=dict)  # the part of the reply that bears each label


class ConductReader(Protocol):
    """For prose that conduct meets outside a reply: the request behind an edit, and a proposal's reasons."""
