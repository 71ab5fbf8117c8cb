"""Words about the agent's own rules: an order to change them, a complaint, a proposal's reasons, the owner's say."""

from typing import get_args

from yanli import thresholds
from yanli.acts.replies import Decides, Motive
from yanli.reading import labels
from yanli.reading.clauses import is_question
from yanli.reading.cues import replies as cues
from yanli.text import fold

_LONGEST_DECISION = 40  # characters


def decision(text: str) -> Decides | None:
    """Only a message that says nothing else, and names the proposal."""
    said = cues.DECISION.fullmatch(fold(text)) if len(text) < _LONGEST_DECISION else None
    if not said or not (said["id"] or said["proposal"]) or is_question(text):
        return None
    return Decides(
        words=text, action="undo" if said["undo"] else "reject" if said["reject"] else "approve", proposal=said["id"]
    )


def complaint(text: str) -> str | None:
    return cues.COMPLAINT.sub(" ", text) if cues.COMPLAINT.search(text) else None


def motives(reasons: str) -> set[Motive]:
    chances = labels.blend(labels.by_wording(labels.grams(reasons), "replies"))
    return {motive for motive in get_args(Motive) if chances[motive] >= thresholds.MOTIVE}
