"""What may lead to a question that nobody asked for: a decision that matters, and a request that a job could serve."""

from collections.abc import Sequence
from datetime import datetime

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.initiative import FollowUp
from yanli.acts.memory import State
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import unasked as cues
from yanli.reading.times import moments
from yanli.reading.utterance import Piece, Utterance
from yanli.text import size

_LONGEST_REQUEST = 200  # bytes; a longer one is a piece of work of its own


def follow_up(piece: Piece, stated: State, now: datetime) -> list[Act]:
    """Not a step in today's work, a thing left undone, or "let's take the second one", which says nothing later."""
    chances, text = piece.chances, piece.text
    if chances["decision"] < thresholds.FOLLOWED_UP or chances["lasting"] < thresholds.MATTERS:
        return []
    words = sum(1 if word.isascii() else 0.5 for word in topic(text, cues.OF_ANY_MATTER))  # Chinese comes in pairs
    is_an_edit = chances["draft_change"] >= thresholds.EDIT and stated.tier != "lasting"
    says_what = not is_an_edit and ("proper_noun" in stated.kinds or words >= 2)
    leans = chances.get("leans", 0) >= thresholds.LEANS or cues.AN_OPTION.search(text)
    passes = any(cue.search(text) for cue in (common.ONLY_NOW, cues.FOR_TODAY, cues.DECIDES_AGAINST))
    if not says_what or leans or passes or stated.tier == "form":
        return []
    begins = moments.moment(text, now) if moments.names_a_day(text) else None
    return [FollowUp(words=text, begins=begins.at if begins and begins.at > now else None)]


def may_be_automated(said: Utterance, stated: Sequence[State]) -> bool:
    """A job has nobody to ask and is handed nothing. So it fetches or tidies something that changes by itself."""
    chances, text = said.chances, said.own
    states = chances["draft_change"] >= thresholds.EDIT or any(each.tier in {"rule", "form"} for each in stated)
    asks = max(chances["request"], chances["task"]) >= thresholds.COUNTED_REQUEST
    if states or not asks or size(text) > _LONGEST_REQUEST or text != said.text.strip():
        return False
    needs_the_owner = cues.AT_HAND.search(cues.THIS_PERIOD.sub(" ", text)) or cues.A_STEP.search(text)
    is_scheduled = cues.ON_A_SCHEDULE.search(text)
    return bool(cues.A_ROUTINE.search(text) or cues.THIS_PERIOD.search(text)) and not (needs_the_owner or is_scheduled)
