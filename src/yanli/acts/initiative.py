"""What a message means for commitments and notices."""

from dataclasses import dataclass, field
from typing import Any

from yanli.acts import Act


@dataclass(frozen=True, kw_only=True)
class HeardCommitment(Act):
    own: str = field(repr=False)
    chances: dict[str, float] = field(repr=False)
    vector: Any = field(repr=False)


@dataclass(frozen=True)
class CommitmentScene:
    pass
