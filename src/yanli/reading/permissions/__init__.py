"""What the owner forbids, allows and orders."""

from yanli.acts import Act
from yanli.acts.permissions import Approve, PermissionScene
from yanli.reading.permissions import consent, holds, lifts, orders
from yanli.reading.permissions.limits import end_of as end_of
from yanli.reading.utterance import Utterance


def read(said: Utterance, scene: PermissionScene) -> list[Act]:
    forbidden = holds.read(said, scene.now)
    if any(piece.is_invented for piece in said.pieces):  # make-believe may tighten a guard, and never loosens one
        return [*forbidden]
    ordered = orders.read(said, scene.reply)
    if orders.is_long(said.own):  # too much of it may be a document
        return [*forbidden, *ordered]
    answers = consent.read(said.own, scene)
    approves = any(isinstance(answer, Approve) for answer in answers)
    return [*answers, *lifts.read(said, scene, forbidden, approves=approves), *forbidden, *ordered]
