"""What a commitment is about, and which of several a message means."""

import re
from functools import lru_cache
from itertools import pairwise

from yanli.language import values
from yanli.reading.times import moments as times
from yanli.store.items import Item
from yanli.text import fold, subject, terms
from yanli.wording import cue


def topic(text: str) -> set[str]:
    """Its words, less those for times, asking and reporting."""
    bare = cue("about_nothing").sub(" ", values.pattern().sub(_unless_a_time, fold(text)))
    words = subject(bare)
    return {word for word in words if len(word) > 1} or words


def _unless_a_time(value: re.Match[str]) -> str:
    return " " if value.lastgroup in {"date", "weekday", "time", "number"} else value[0]


def besides(text: str, *cues: str) -> str:
    """What is left of a message without its times and these cues."""
    text = fold(text)
    for name in cues:
        text = cue(name).sub(" ", text)
    return cue("only_asking").sub(" ", times.without(text))


def has_subject(text: str) -> bool:
    """ "Yes, remind me an hour before" has none."""
    return bool(topic(besides(text, "remind")))


def overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))


def nearest(among: list[Item], text: str) -> list[Item]:
    """Those that fit best. A shared verb is not enough, and "the water bill" is not "the electricity bill"."""
    fits = [(overlap(_things(text), _things(each.text)), each) for each in among if not _differ(text, each.text)]
    best = max((fit for fit, _ in fits), default=0)
    return [each for fit, each in fits if fit == best >= 0.3]


@lru_cache(maxsize=600)
def _things(text: str) -> set[str]:
    words = topic(besides(text, "remind"))
    return {word for word in words if not cue("a_verb").match(word)} or words


def _differ(one: str, other: str) -> bool:
    ours, theirs = ([word for word in terms(text) if word.isascii() and word in _things(text)] for text in (one, other))
    qualified = {noun for word, noun in pairwise(ours) if word not in theirs}
    return any(noun in qualified and word not in ours for word, noun in pairwise(theirs))
