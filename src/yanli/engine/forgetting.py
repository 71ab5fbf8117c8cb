"""What the owner asks in a chat to have forgotten."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.privacy import ForgetThat, PrivacyScene
from yanli.desk import Desk, Remark
from yanli.engine import commands
from yanli.memory import forget
from yanli.store.turns import Turn


def scene(desk: Desk, turn: Turn) -> PrivacyScene:
    return PrivacyScene()


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    """A remark under "notices" is also a warning for the owner."""
    remarks = []
    for act in acts:
        if isinstance(act, ForgetThat):
            erased = forget.by_words(desk, act.about, cautious=True)
            commands.erase_copies(desk)
            desk.journal.owe_emptying()
            remarks.append(Remark("notices", erased.note))
    return remarks
