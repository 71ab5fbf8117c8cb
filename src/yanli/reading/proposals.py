"""Words about the agent's own rules: an order to change them, a complaint, a proposal's reasons, the owner's say."""

import re
from typing import get_args

from yanli import thresholds
from yanli.acts.replies import Decides, Motive
from yanli.reading import labels, voice
from yanli.reading.clauses import is_question, sentences
from yanli.reading.cues import Cue, common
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


def asks_for_edit(text: str, stem: str, *, skill: bool) -> bool:
    """This lets an edit past a guard, so it rests on the owner's own plain words and on no classifier."""
    said = sentences(fold(voice.own(text)))
    named = any(
        found["skill" if skill else "rules"] or found["stem"] == fold(stem)
        for sentence in said
        for found in _not_negated(cues.RULE_FILE, sentence)
    )
    return named and any(_not_negated(cues.EDIT, sentence) for sentence in said)


def _not_negated(cue: Cue, sentence: str) -> list[re.Match[str]]:
    """ "Add to AGENTS.md: never push" is an order, and "never add to AGENTS.md" is none."""
    negation = common.NEGATION.search(sentence)
    return [found for found in cue.finditer(sentence) if not negation or found.start() < negation.start()]


def complaint(text: str) -> str | None:
    return cues.COMPLAINT.sub(" ", text) if cues.COMPLAINT.search(text) else None


def motives(reasons: str) -> set[Motive]:
    chances = labels.blend(labels.by_wording(labels.grams(reasons), "replies"))
    return {motive for motive in get_args(Motive) if chances[motive] >= thresholds.MOTIVE}
