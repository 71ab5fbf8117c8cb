"""Reading one reply of the agent's: a short summary, and what it claims, gives up or has lost."""

from collections.abc import Iterator

from yanli import outline, thresholds
from yanli.acts import Act
from yanli.acts.replies import (
    ClaimsDone,
    ClaimsNoted,
    LacksInformation,
    PassesOn,
    Presents,
    ReplyReading,
    ReportsProgress,
)
from yanli.language.abridging import abridged
from yanli.language.meaning import Meaning
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import notes as note_cues
from yanli.reading.cues import replies as cues
from yanli.reading.labels import classify
from yanli.reading.replies import claims, stopping
from yanli.text import clip, fold, one_line, pieces

_SILENCE = {"", "NO_REPLY", "HEARTBEAT_OK"}  # hosts show these to no one
_LABELS = ("claims_done", "gives_up", "asks_lost_context", "promises", "announces")
_MOST_READ, _PART = 20_000, 300  # characters
_SUMMARY = 600  # bytes


def read(meaning: Meaning, text: str) -> ReplyReading:
    if text.strip().strip("*`_.。![]\"'").upper() in _SILENCE:
        return ReplyReading("")
    opening = outline.prose(cues.HOST_TAG.sub("", text[:_MOST_READ]))
    own = f"{opening}\n{text[_MOST_READ:][-_PART:]}".strip()
    labelled = _label(meaning, own, thresholds.REPLY if len(text) <= 2 * _PART else thresholds.LONG_REPLY)
    acts = [*stopping.read(own, labelled), *_plain_acts(text, own), *claims.admitted_failure(own)]
    if "claims_done" in labelled:
        words, sure = labelled["claims_done"]
        acts += claims.read(words, sure=sure, brief=len(own) <= _PART)
    summary = abridged(text, _SUMMARY)
    unfinished = bool(cues.UNFINISHED.search(summary))
    done = any(isinstance(act, ClaimsDone) and act.sure for act in acts)
    promise, sure = labelled.get("promises", ("", False))
    return ReplyReading(summary, tuple(acts), done and not unfinished, unfinished, promise if sure else "")


def passed_on(text: str) -> list[Act]:
    return [
        PassesOn(words=each)
        for each in dict.fromkeys(sentences(text[:_MOST_READ]))
        if note_cues.DIRECTS.search(fold(each))
    ]


def _label(meaning: Meaning, own: str, bar: float) -> dict[str, tuple[str, bool]]:
    """The part that bears each label, and whether that is sure. The middle of a long reply is the work itself."""
    parts = pieces(own, _PART)
    found: dict[str, tuple[str, bool]] = {}
    for part in parts[:1] + parts[1:][-1:]:
        chances = classify(meaning, one_line(part), "replies")
        for label in _LABELS:
            if chances[label] >= (bar if label in found else thresholds.REPLY):
                found[label] = part, chances[label] >= bar
    if cues.WILL_TELL.search(own[-_PART:]):
        found["promises"] = parts[-1], True
        if len(clauses(own)) == 1:
            found.pop("claims_done", None)
    if cues.DONE.match(own) or claims.opens_with_a_deed(own):
        found["claims_done"] = parts[0], True
    return found


def _plain_acts(text: str, own: str) -> Iterator[Act]:
    """Those that need no classifier."""
    yield from claims.pointed_to(own)
    yield from claims.untested(own)
    if len(own) < _PART and cues.LACKS_INFORMATION.search(" ".join(clauses(own)[:2])):
        yield LacksInformation(words=own)
    if noted := cues.NOTED.search(own):
        yield ClaimsNoted(words=noted[0])
    if counted := next((found for found in cues.UNFINISHED.finditer(own) if found["counted"]), None):
        yield ReportsProgress(words=counted[0])
    if "```" in text or any(len(text.partition(colon)[2].strip()) > 7 for colon in (": ", ":\n", ":*", "：")):
        yield Presents(words=clip(one_line(own[:_PART]), 80))
