"""What the owner says of themselves, and what their own files list."""

from dataclasses import dataclass, field
from typing import Protocol

from yanli.acts import Act


@dataclass(frozen=True, kw_only=True)
class HeardProfile(Act):
    own: str = field(repr=False)
    chances: dict[str, float] = field(repr=False)


@dataclass(frozen=True)
class ProfileScene:
    pass


class FileReader(Protocol):
    """For the owner's own checklists, trackers and profile."""
