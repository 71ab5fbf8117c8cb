"""The passages that a group is not to hear."""

import json
from collections.abc import Iterable

from yanli.store.index import Passage, Shelf, any_of
from yanli.store.journal import Journal

_COLUMNS = "p.number, p.text, p.at, p.turn, p.fact, p.path"
# The owner's private messages, facts and notes. A rule of form is for every chat, and so are the words that made it.
_IS_PRIVATE = """CASE
    WHEN p.fact IS NOT NULL THEN EXISTS (
        SELECT 1 FROM facts WHERE id = p.fact AND private AND tier != 'form' AND kinds != 'draft_change')
    WHEN p.turn IS NOT NULL THEN EXISTS (
        SELECT 1 FROM turns t WHERE t.number = p.turn AND t.private AND t.role = 'message' AND t.sender = 'owner'
        AND NOT EXISTS (SELECT 1 FROM facts f WHERE f.turn = t.number AND f.tier = 'form' AND f.text = t.text))
    ELSE p.path IS NOT NULL END"""


def among(journal: Journal, numbers: Iterable[int], limit: int) -> list[Passage]:
    """The first of these that are private."""
    query = f"""SELECT {_COLUMNS} FROM json_each(?) j CROSS JOIN passages p ON p.number = j.value
        WHERE {_IS_PRIVATE} LIMIT ?"""
    return [Passage(*row) for row in journal.rows(query, json.dumps(list(numbers)), limit)]


def with_any(journal: Journal, shelf: Shelf, phrases: Iterable[str], limit: int) -> list[Passage]:
    """The newest that have one of these runs of terms."""
    query = f"""SELECT {_COLUMNS} FROM {shelf}_words w CROSS JOIN passages p ON p.number = w.rowid
        WHERE {shelf}_words MATCH ? AND {_IS_PRIVATE} ORDER BY w.rowid DESC LIMIT ?"""
    return [Passage(*row) for row in journal.rows(query, any_of(phrases), limit)]
