"""Which turns of a host's transcript are in the journal already. They share no ids, so words, order and time tell."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf

from yanli import thresholds
from yanli.store.gaps import Heard
from yanli.text import one_line, overlap, terms

_APART = 3600.0  # seconds between a host's stamp and our own, since a message may wait in the host's queue
_SWAPPED = 120.0  # the same, for turns that the two have in a different order
_NEAREST = 12  # places that are tried for a turn, on each side of its time
_TELLING = 16  # bytes, from which a text is unlikely to be said twice by chance
# What a pair is worth. No number of seconds outweighs one point.
_SAME, _LIKE, _EXPLAINED, _POSSIBLE, _POINT = 8, 4, 2, 1, 10**15


@dataclass(frozen=True)
class Told:
    """A turn of the transcript, with its text as live capture would have stored it."""

    role: str
    text: str
    clock: float
    withheld: bool  # its own words show that it was not to be kept


def align(told: Sequence[Told], heard: Sequence[Heard]) -> dict[int, Heard]:
    """By place in `told`. As many as can be are paired in order, and of equal choices the closest in time."""
    places: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for place in sorted(range(len(told)), key=lambda place: told[place].clock):
        places[told[place].role, one_line(told[place].text)].append(place)
        places[told[place].role, None].append(place)

    def near(turn: Heard, text: str | None, limit: float) -> list[int]:
        among, clock = places.get((turn.role, text and one_line(text)), []), _clock(turn)
        middle = bisect_left(among, clock, key=lambda place: told[place].clock)
        around = among[max(0, middle - _NEAREST) : middle + _NEAREST]
        return [place for place in around if abs(told[place].clock - clock) <= limit]

    def choices(turn: Heard, limit: float) -> Iterator[tuple[int, int]]:
        if turn.text is not None and (same := near(turn, turn.text, limit)):
            yield from ((place, _SAME) for place in same)
        elif turn.sender != "system":
            yield from ((place, _worth(turn, told[place])) for place in near(turn, None, limit))

    worded = [turn for turn in heard if turn.text]
    anywhen = [turn.text or "" for turn in worded if near(turn, turn.text, inf)]
    is_copy = 2 * len(anywhen) > len(worded) and any(len(text.encode()) >= _TELLING for text in anywhen)
    restamped = is_copy and not any(near(turn, turn.text, _APART) for turn in worded)
    options = [
        {
            place: worth * _POINT - round(1000 * abs(told[place].clock - _clock(turn)))
            for place, worth in choices(turn, inf if restamped else _APART)
            if worth
        }
        for turn in heard
    ]
    pairs = {place: heard[number] for place, number in _best_in_order(options)}
    paired = set(pairs.values())
    for turn in (each for each in worded if each not in paired):
        if free := [place for place in near(turn, turn.text, _SWAPPED) if place not in pairs]:
            pairs[min(free, key=lambda place: abs(told[place].clock - _clock(turn)))] = turn
    return pairs


def _clock(turn: Heard) -> float:
    second = datetime.fromisoformat(turn.at).timestamp()
    return turn.arrived if 0 <= turn.arrived - second < 1 else second


def _worth(turn: Heard, told: Told) -> int:
    """Of a pair whose words differ. A host may show a hook more or less than it writes down, above all of a reply."""
    if turn.text is None:
        return _EXPLAINED if told.withheld else _POSSIBLE
    if overlap(set(terms(turn.text[:2000])), set(terms(told.text[:2000]))) >= thresholds.SAME_TURN:
        return _LIKE
    return _POSSIBLE if turn.role == "reply" else 0


_Chain = tuple[tuple[int, int], "_Chain"] | None


def _best_in_order(options: Sequence[dict[int, int]]) -> Iterator[tuple[int, int]]:
    """The places, each with its option's number, that rise together and are worth the most."""
    ends, worths, chains = [-1], [0], list[_Chain]([None])  # a chain that ends later is kept only if it is worth more
    for number, worth_at in enumerate(options):
        for place in sorted(worth_at, reverse=True):  # so that no chain has one option twice
            start = bisect_left(ends, place)
            worth, chain = worths[start - 1] + worth_at[place], ((place, number), chains[start - 1])
            if start < len(ends) and ends[start] == place and worths[start] >= worth:
                continue
            beaten = slice(start, bisect_left(worths, worth + 1, start))
            ends[beaten], worths[beaten], chains[beaten] = [place], [worth], [chain]
    best = chains[-1]
    while best:
        pair, best = best
        yield pair
