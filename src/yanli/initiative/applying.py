"""What a message does to commitments and notices."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, HeardCommitment
from yanli.desk import Desk, Remark
from yanli.initiative import listening
from yanli.store import facts
from yanli.store.turns import Turn


def scene(desk: Desk, turn: Turn) -> CommitmentScene:
    return CommitmentScene()


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    stated = facts.of_turn(desk.journal, turn.number)
    heard = (each for each in acts if isinstance(each, HeardCommitment))
    return [remark for a in heard for remark in listening.hear_owner(desk, turn, a.own, a.chances, a.vector, stated)]
