"""What the owner forbids, allows and orders."""

from dataclasses import dataclass, field

from yanli.acts import Act


@dataclass(frozen=True, kw_only=True)
class HeardPermission(Act):
    own: str = field(repr=False)
    chances: dict[str, float] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Lift(Act):
    hold: str


@dataclass(frozen=True, kw_only=True)
class Approve(Act):
    approval: str


@dataclass(frozen=True, kw_only=True)
class Refuse(Act):
    approval: str


@dataclass(frozen=True)
class PermissionScene:
    pass
