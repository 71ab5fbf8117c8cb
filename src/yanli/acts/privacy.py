"""What the owner wants forgotten or not saved."""

from dataclasses import dataclass, field
from typing import Protocol

from yanli.acts import Act


@dataclass(frozen=True, kw_only=True)
class ForgetThat(Act):
    about: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class AsksToForget(Act):
    """The owner speaks of forgetting, so the agent may use its tool for that. This by itself hides nothing."""


@dataclass(frozen=True)
class PrivacyScene:
    pass


class PostReader(Protocol):
    """For posts to a group."""
