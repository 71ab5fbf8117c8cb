"""The ways in which a reply stops short of the work: it gives up, has lost the thread, or only announces."""

from collections.abc import Iterator, Mapping

from yanli.acts import Act
from yanli.acts.replies import GivesUp, LostThread, Stalls
from yanli.reading.clauses import sentences
from yanli.reading.cues import replies as cues
from yanli.text import without_middle

Labelled = Mapping[str, tuple[str, bool]]  # the part that bears each label, and whether that is sure
_BRIEF, _STALL, _ENDS = 300, 150, 1500  # characters


def read(own: str, labelled: Labelled) -> Iterator[Act]:
    yield from _giving_up(own, labelled)
    if "asks_lost_context" in labelled:
        words, sure = labelled["asks_lost_context"]
        says_so = bool(cues.LOST.search(words))
        forgot = len(own) <= _BRIEF and bool(cues.FORGOT.search(words))
        yield LostThread(words=words, sure=sure and (says_so or forgot), says_so=says_so)
    yield from _stalling(own, labelled)


def _giving_up(own: str, labelled: Labelled) -> Iterator[GivesUp]:
    """The classifiers learnt from short replies. A long one has to open with what it cannot do, and hand that back."""
    read, brief = own[:_ENDS], len(own) <= _BRIEF
    words, sure = labelled.get("gives_up", ("", False))
    opening = " ".join(sentences(read)[:2])[:_BRIEF]
    cannot = bool(cues.CANNOT.search(opening))
    excuses = (cues.ON_PRINCIPLE, cues.ASKS_LEAVE, cues.NEEDS_THE_OWNER, cues.OBSTACLE)
    if not (words or cannot) or any(cue.search(without_middle(own, _ENDS)) for cue in excuses):
        return
    hands_back = bool(cues.HANDS_BACK.search(read))
    if cannot and hands_back:
        yield GivesUp(words=words or opening, hands_back=brief)
    elif words:
        hands_back = hands_back or (cannot and bool(cues.TELLS_THE_OWNER.search(read)))
        yield GivesUp(words=words, sure=sure and brief, hands_back=hands_back)


def _stalling(own: str, labelled: Labelled) -> Iterator[Stalls]:
    words, sure = labelled.get("announces", ("", False))
    close = sentences(own[-_BRIEF:])[-2:]
    if cues.WAITS.search(" ".join(close)) or cues.ASKS_LEAVE.search(own):
        return
    if words and sure and len(labelled) == 1 and len(own) < _STALL:
        yield Stalls(words=words, only=True, advises=not cues.UNDER_WAY.search(own))
    elif starting := next(filter(cues.STARTING.search, close), None):
        yield Stalls(words=starting, only=False)
