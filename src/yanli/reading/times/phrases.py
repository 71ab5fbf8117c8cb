"""Where each time in a text begins and ends, so that whoever takes the text apart cuts through none."""

import re
from functools import lru_cache
from itertools import pairwise

from yanli.reading import clauses as splitter
from yanli.reading.cues import time_words as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import numbers, which_day, words
from yanli.text import fold

Span = tuple[int, int]
_SPOKEN = (cues.PAST_OR_TO, cues.SHORT_OF_ZH, cues.SHORT_BY_ZH)
_BESIDE_A_TIME = (cues.PART_OF_A_TIME, cues.UNREAD, cues.SOME_ZONE)
_OF_A_SERIES = (time_cues.BUT_NOT, time_cues.COUNT, time_cues.NAMED_INTERVAL, time_cues.SO_MANY_TIMES)


@lru_cache(maxsize=64)
def find(text: str) -> tuple[Span, ...]:
    """ "The Friday before Christmas at 5" is one. What is not understood of a time is part of it too."""
    said = words.find(numbers.folded_in_place(text))
    found = [(each.start, each.end) for each in said.every()]
    found += [each.span() for cue in _SPOKEN for each in cue.finditer(said.text)]
    alike = cues.MAYBE_MISSPELT.finditer(said.text)
    found += [each.span() for each in alike if numbers.spelt(each[0]) != each[0]]
    if found:
        found += [each.span() for cue in _BESIDE_A_TIME for each in cue.finditer(said.covered)]
        found += _across_commas(said)
    series = [each.span() for cue in _OF_A_SERIES for each in cue.finditer(said.text)]
    runs: list[Span] = []
    for start, end in sorted([*found, *series]):
        gap = said.text[runs[-1][1] : start] if runs else "."
        is_an_afterthought = (start, end) in series and not gap.strip(" ,")  # "每天8点，周末除外"
        if cues.INSIDE_A_TIME.fullmatch(gap) or is_an_afterthought:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    return tuple(runs)


def _across_commas(said: words.Words) -> list[Span]:
    """ "Thursday, March 11" and a list of three days. In "it's on Friday, Wednesday remind me", the comma parts two."""
    named = which_day.named(said)
    dates = [(each.start, each.end) for each in named if "day" in each.said and "days" not in each.said]
    lists = (pair for pair in pairwise(pairwise(named)) if pair[0][1].joined and pair[1][1].joined)
    return dates + [(first.start, last.end) for (first, _), (_, last) in lists]


def is_inside(text: str, place: int) -> bool:
    return any(start < place < end for start, end in find(text))


def is_only_a_time(text: str) -> bool:
    spans = find(text)
    return len(spans) == 1 and bool(cues.INSIDE_A_TIME.fullmatch(fold(text[: spans[0][0]] + text[spans[0][1] :])))


def clauses(text: str) -> list[str]:
    """Those that a time runs across are one."""
    spans: list[Span] = []
    for start, end in splitter.spans(text):
        spans.append((spans.pop()[0] if spans and is_inside(text, start) else start, end))
    return [text[start:end] for start, end in spans]


def parts(text: str) -> list[str]:
    """Its clauses, cut again before "and", each with what follows it, so that they join up into the text."""
    starts = {start for start, _ in splitter.spans(text)[1:]}
    starts |= {each.start() for each in re.finditer("(?<= )(?=and )", text)}
    cuts = [cut for cut in sorted(starts) if not is_inside(text, cut)]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
