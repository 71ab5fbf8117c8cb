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


def is_question(text: str) -> bool:
    return bool(common.QUESTION.search(text))
