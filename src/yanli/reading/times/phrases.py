"""Where each time in a text begins and ends, so that whoever takes the text apart cuts through none."""

from functools import lru_cache
from itertools import pairwise

from yanli.reading import clauses as splitter
from yanli.reading.cues import time_words, times
from yanli.reading.times import figures, which_day, words
from yanli.text import fold

Span = tuple[int, int]
_SPOKEN = (time_words.PAST_OR_TO, time_words.SHORT_OF_ZH, time_words.SHORT_BY_ZH)
_BESIDE_A_TIME = (time_words.PART_OF_A_TIME, time_words.UNREAD, time_words.SOME_ZONE)
_OF_A_SERIES = (times.BUT_NOT, times.COUNT, times.NAMED_INTERVAL, times.SO_MANY_TIMES)


@lru_cache(maxsize=64)
def find(text: str) -> tuple[Span, ...]:
    """ "The Friday before Christmas at 5" is one. What is not understood of a time is part of it too."""
    said = words.find("".join(plain if len(plain := fold(letter)) == 1 else letter for letter in text))
    found = [(each.start, each.end) for each in said.every()]
    found += [each.span() for cue in _SPOKEN for each in cue.finditer(said.text)]
    alike = time_words.MAYBE_MISSPELT.finditer(said.text)
    found += [each.span() for each in alike if figures.spelt(each[0]) != each[0]]
    if found:
        found += [each.span() for cue in _BESIDE_A_TIME for each in cue.finditer(said.covered)]
        found += _across_commas(said)
    series = [each.span() for cue in _OF_A_SERIES for each in cue.finditer(said.text)]
    runs: list[Span] = []
    for start, end in sorted([*found, *series]):
        gap = said.text[runs[-1][1] : start] if runs else "."
        is_an_afterthought = (start, end) in series and not gap.strip(" ,")  # "每天8点，周末除外"
        if time_words.INSIDE_A_TIME.fullmatch(gap) or is_an_afterthought:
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
    return len(spans) == 1 and bool(time_words.INSIDE_A_TIME.fullmatch(fold(text[: spans[0][0]] + text[spans[0][1] :])))


def clauses(text: str) -> list[str]:
    """Those that a time runs across are one."""
    spans: list[Span] = []
    for clause in splitter.clauses(text):
        start = text.index(clause, spans[-1][1] if spans else 0)
        spans.append((spans.pop()[0] if spans and is_inside(text, start) else start, start + len(clause)))
    return [text[start:end] for start, end in spans]
