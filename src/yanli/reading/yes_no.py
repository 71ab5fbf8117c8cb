"""The one reader of short answers."""

from dataclasses import dataclass
from typing import Literal

from yanli.reading.clauses import is_question
from yanli.reading.cues import Cue, common
from yanli.text import fold

Kind = Literal["yes", "no", "decline", "later"]
# The longer phrases come first: "no problem" is a yes, and "not now" no refusal.
_CUES: tuple[tuple[Kind, Cue], ...] = (
    ("yes", common.YES),
    ("decline", common.DECLINE),
    ("later", common.LATER),
    ("no", common.NO),
)
_STRONGEST: tuple[Kind, ...] = ("decline", "later", "no", "yes")
_LONGEST = 400


@dataclass(frozen=True)
class Answer:
    kind: Kind
    rest: str  # what follows the answer and its courtesies, folded

    @property
    def bare(self) -> bool:
        return not self.rest


def read(text: str) -> Answer | None:
    """The answer with which a text opens: "ok, but later" is "later". A question, or a yes with a no, is none."""
    folded, kinds, at, end = fold(text[:_LONGEST]), set[Kind](), 0, 0
    while at < len(folded):
        kind, found = next(((kind, found) for kind, cue in _CUES if (found := cue.match(folded, at))), (None, None))
        if not (found := found or common.COURTESY.match(folded, at)):
            break
        at = found.end()
        if kind:
            kinds.add(kind)
            end = at
    rest = folded[end:].lstrip(" ,，.。!！") if at < len(folded) else ""
    if not kinds or {"yes", "no"} <= kinds or (is_question(text) and (not rest or common.QUESTION.fullmatch(rest))):
        return None
    return Answer(next(kind for kind in _STRONGEST if kind in kinds), rest)


def is_yes(text: str) -> bool:
    """It opens with a yes, and may go on."""
    answer = read(text)
    return bool(answer and answer.kind == "yes")


def is_bare_yes(text: str) -> bool:
    return read(text) == Answer("yes", "")


def takes_offer(text: str, offer: str) -> bool:
    """A bare yes takes an offer, unless that was a choice between two things."""
    return is_bare_yes(text) and not common.EITHER.search(offer)


def besides(text: str) -> str:
    """What a text says besides its yeses and courtesies, folded."""
    rest = common.YES.sub(" ", fold(text))
    return common.COURTESY.sub(lambda found: "'" if found[0] == "'" else " ", rest)  # "don't" stays one word
