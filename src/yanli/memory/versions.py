"""A file that changed behind our back may be ours edited, an old one, another machine's, or a sync tool's copy."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import chain, combinations, islice

from yanli.store import sections
from yanli.store.sections import Entry, Parts

_TRIES = 20_000
# "MEMORY (conflicted copy 2027-03-09).md", "MEMORY.sync-conflict-….md", "MEMORY 2.md", "MEMORY-LAPTOP.md"
_LOG_COPY = re.compile(r"(memory/\d{4}-\d\d-\d\d)[ ._(（-][^/]*\.md")
_BY_A_SYNC_TOOL = re.compile(r"conflict|冲突|衝突| \d+\.md$", re.IGNORECASE)


def original_of(path: str, ours: Iterable[str]) -> str | None:
    """The file that this one is named as a copy of."""
    if log := _LOG_COPY.fullmatch(path):
        return f"{log[1]}.md"
    copied = (each for each in ours if re.fullmatch(rf"{re.escape(each[:-3])}[ ._(（-][^/]*\.md", path))
    return next(copied, None)


@lru_cache(maxsize=16)
def copies_among(paths: tuple[str, ...], ours: tuple[str, ...]) -> tuple[str, ...]:
    """Only those that a sync tool made, since a host may keep thousands of notes that are named after a day."""
    return tuple(path for path in paths if is_conflicted_copy(path) and original_of(path, ours))


def is_conflicted_copy(path: str) -> bool:
    """As opposed to a copy that someone made, to change for some other use."""
    return bool(_BY_A_SYNC_TOOL.search(path))


def deleted(parts: Parts, written: Collection[str], due: Collection[str]) -> set[str]:
    """The lines that were taken out by hand: those with which the section would fit its revision again.

    An old file and another machine's fit theirs as they are, and a merge of two fits neither.
    """
    present = parts.ids
    so_far, absent = sections.revision_of(present), sorted({*written, *due} - present)
    if not parts.revision or so_far == parts.revision:
        return set()
    few = chain.from_iterable(combinations(absent, count) for count in range(1, len(absent) + 1))
    guesses = chain([{*written} - present, {*due} - present], islice(few, _TRIES))
    return next((set(ids) for ids in guesses if sections.revision_of(ids, so_far) == parts.revision), set())


def is_behind(found: Parts, ours: Parts, *, is_log: bool) -> bool:
    """Whether to write over a sound version. Of two, at most one is behind the other, so idle machines come to rest."""
    if found.changes < ours.changes:
        return True
    # With more changes than we have heard of, it may lack a line for good reason. A log is the only way to hear.
    return (is_log or found.changes == ours.changes) and _news(found) < _news(ours)


def _news(parts: Parts) -> list[tuple[str, int]]:
    def age(entry: Entry) -> tuple[str, int]:
        return entry.provenance.get("said") or entry.provenance.get("at", ""), entry.number("edition")

    return sorted((age(each) for each in (*parts.entries, *parts.told) if "at" in each.provenance), reverse=True)
