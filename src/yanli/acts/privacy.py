"""What the owner wants forgotten or not saved."""

from dataclasses import dataclass, field
from typing import Protocol

from yanli.acts import Act


@dataclass(frozen=True, kw_only=True)
class ForgetThat(Act):
    about: str = field(repr=False)


@dataclass(frozen=True)
class PrivacyScene:
    pass


class PostReader(Protocol):
    """For posts to a group."""
