"""What an installer proposes, and what a health check finds."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    description: str
    apply: Callable[[], object]


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    fix: str = ""
    warning: bool = False  # worth the fix, though nothing of ours is broken
