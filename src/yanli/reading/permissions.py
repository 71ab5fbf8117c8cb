"""What the owner forbids, allows and orders."""

from datetime import datetime

from yanli.acts import Act
from yanli.acts.permissions import HeardPermission, PermissionScene
from yanli.reading.utterance import Utterance
from yanli.security.bans import end_of as _end_of
from yanli.store.permissions import Hold


def read(said: Utterance, scene: PermissionScene) -> list[Act]:
    return [HeardPermission(words="", own=" ".join(said.own.split()), chances=said.chances)]


def end_of(hold: Hold) -> datetime | None:
    """For a hold that was stored without its end."""
    return _end_of(hold)
