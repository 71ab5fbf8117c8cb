"""The owner's answer to a notice, in a chat."""

from collections.abc import Mapping

from yanli.initiative import topics
from yanli.reading.times import moments as times
from yanli.text import fold
from yanli.wording import cue

_LABELS = {"decline": "dismiss", "snooze": "snooze", "accept": "accept"}


def short_answer(own: str, chances: Mapping[str, float]) -> str | None:
    """The kind of answer, in any words. A message with a subject or a purpose of its own is none."""
    if word := bare_word(own):
        return word
    asks = cue("question").search(own) or max(chances["task"], chances["request"]) >= 0.5
    if asks or cue("farewell").search(own) or len(topics.topic(topics.besides(own, "accept", "snooze"))) > 1:
        return None
    return next((word for word, label in _LABELS.items() if chances[label] >= 0.7), None)


def bare_word(own: str) -> str | None:
    """The kind of answer, if the message holds nothing else but times and courtesies."""
    kinds, rest = [], fold(own)
    for kind in ("decline", "snooze", "accept", "plain_no"):
        rest, count = cue(kind).subn(" ", rest)
        kinds += [kind] if count else []
    more = cue("courtesy").sub("", times.without(rest)) or cue("question").search(own)
    return None if more or not kinds or {"accept", "plain_no"} <= {*kinds} else kinds[0]
