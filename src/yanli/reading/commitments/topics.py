"""What a commitment is about, and which of several a message means."""

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from itertools import pairwise

from yanli import thresholds
from yanli.reading.cues import Cue
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import reports as report_cues
from yanli.reading.times import moments
from yanli.store.items import Item
from yanli.text import fold, overlap, subject, terms


@lru_cache(maxsize=2000)  # each open item is asked about on many turns
def topic(text: str, *besides: Cue) -> frozenset[str]:
    """Its words, less these cues and the words for times, asking and reporting."""
    words = subject(bare(text, *besides))
    return frozenset({word for word in words if len(word) > 1} or words)


def bare(text: str, *besides: Cue) -> str:
    text = fold(text)
    for cue in (*besides, cues.REMIND):
        text = cue.sub(" ", text)
    return cues.FILLER.sub(" ", moments.without(text))


def nearest(among: Iterable[Item], text: str) -> list[Item]:
    """Those that fit best. A shared verb is not enough, and "the water bill" is not "the electricity bill"."""
    return _best(among, text, overlap, thresholds.NAMES_AN_ITEM)


def closest(among: Iterable[Item], text: str) -> list[Item]:
    """Those that share the most with it, however little. It is for talk that is known to be about one of them."""
    return _best(among, text, lambda ours, theirs: len(ours & theirs), 1)


def _best(among: Iterable[Item], text: str, fit: Callable[[Set[str], Set[str]], float], least: float) -> list[Item]:
    fits = {each: fit(_things(text), _things(each.text)) for each in among if not _differ(text, each.text)}
    best = max(fits.values(), default=0)
    return [each for each in fits if fits[each] == best >= least]


def is_the_same(one: str, other: str, *, or_more: bool = False) -> bool:
    """ "Phone the bank" is "call the bank", and "buy pills" is not "take pills". With `or_more`, one may add to it."""
    ours, theirs = (topic(cues.TO_CALL.sub("call", cues.ITS_ASIDE.sub("", each))) for each in (one, other))
    return ours == theirs or bool(or_more and ours and theirs and (ours < theirs or theirs < ours))


def _things(text: str) -> frozenset[str]:
    words = topic(text)
    verbs = {word for word in words if report_cues.DEEDS.fullmatch(word) or report_cues.WAITS_FOR.fullmatch(word)}
    return words - verbs or words


def _differ(one: str, other: str) -> bool:
    ours, theirs = ([word for word in terms(text) if word.isascii() and word in _things(text)] for text in (one, other))
    qualified = {noun for word, noun in pairwise(ours) if word not in theirs}
    return any(noun in qualified and word not in ours for word, noun in pairwise(theirs))
