"""The one splitter: a text's sentences, and their clauses."""

import re
from functools import lru_cache

from yanli.reading.cues import common
from yanli.text import sentences as sentences


@lru_cache(maxsize=64)  # each reader asks about the same message
def clauses(text: str) -> tuple[str, ...]:
    """The last clause of a sentence keeps its full stop or question mark."""
    parts = (part.strip() for sentence in sentences(text) for part in common.CLAUSE_BREAK.split(sentence))
    return tuple(part for part in parts if re.search(r"\w", part))


def spans(text: str) -> list[tuple[int, int]]:
    """Where each clause starts and ends."""
    found, end = [], 0
    for clause in clauses(text):
        start = text.index(clause, end)
        found.append((start, end := start + len(clause)))
    return found


def is_question(text: str) -> bool:
    return bool(common.QUESTION.search(text))


def has_question_mark(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))


def last_question(text: str) -> str:
    """The last sentence that asks something. Empty if none does."""
    return next(filter(is_question, reversed(sentences(text))), "")
