"""Knowing our lines by their words, when a formatter or a tidy agent has taken their comments away."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from yanli import thresholds
from yanli.desk import Desk
from yanli.memory import daily_log, lines
from yanli.store import facts, index, sections
from yanli.store.keys import key_of
from yanli.store.sections import Entry, Parts
from yanli.text import subject

# A line with those that it was wrapped into, or any other line.
_ROW = re.compile(
    r"[ \t]*(?:[-*+]|\d+\.) .*(?:\n(?![ \t]*(?:[-*+] |\d+\. |#|<!--))[ \t]+\S.*)*\n?|.+\n?|\n", re.MULTILINE
)
_MOST, _MOST_COMPARED = 3000, 50_000  # lines, and pairs of them


@dataclass(frozen=True)
class Reclaimed:
    parts: Parts  # without those lines
    edits: list[Entry]  # those of them that were also reworded


def reclaim(desk: Desk, path: str, parts: Parts, rows: Sequence[str], written: Collection[str]) -> Reclaimed | None:
    """The file without our stripped lines, or None if it has none.

    `rows` are what we would write. `written` has the ids that this version had, where we know them.
    """
    ours = sections.of_rows(rows)
    shown = {_key(row) for row in rows}
    of_records = {_key(each.text) for each in ours.entries}

    def is_record(row: str) -> bool:
        text = lines.bare(sections.words_of(row), logged=bool(daily_log.NAME.fullmatch(path)))
        key = key_of(text)
        # Outside the markers, a line that is true and that we would not write is the owner's.
        once_ours = any(parts.inside or each.status != "current" for each in facts.with_key(desk.journal, key))
        return bool(text) and (_key(row) in of_records or once_ours or facts.is_forgotten(desk.journal, key))

    loose = [row for row in _ROW.findall(parts.before if parts.inside is None else parts.added) if row.strip()]
    if parts.inside is None:
        notes = [passage.text for passage in index.of(desk.journal, "path", path)]
        loose = [row for row in loose[:_MOST] if not any(note.endswith(sections.words_of(row)) for note in notes)]
    records = set(filter(is_record, loose))
    strangers = [row for row in loose if row not in records and _key(row) not in shown]
    keys, missing = set(map(_key, records)), set(written) - parts.ids
    edits = _reworded([each for each in ours.entries if each.id in missing and _key(each.text) not in keys], strangers)
    reworded = {row for row in strangers if sections.words_of(row) in {each.text for each in edits}}
    if parts.inside is None:  # with not one line as we wrote it, the file may be from before Yanli
        return Reclaimed(_without(parts.before, records | reworded, shown), edits) if records else None
    left = [row for row in strangers if row not in reworded]
    return Reclaimed(replace(parts, inside="".join(left)), edits) if len(left) < len(loose) else None


def _key(row: str) -> str:
    return key_of(sections.words_of(row))


def _reworded(absent: Sequence[Entry], rows: Sequence[str]) -> list[Entry]:
    if not rows or len(absent) * len(rows) > _MOST_COMPARED:
        return []
    subjects = {text: _subject(text) for text in map(sections.words_of, rows)}
    edits = []
    for entry in absent:
        was = _subject(entry.text)
        likeness, text = max((len(was & now) / (len(was | now) or 1), text) for text, now in subjects.items())
        if likeness >= thresholds.SAME_LINE:
            edits.append(replace(entry, text=text, edited=True))
    return edits


def _subject(text: str) -> set[str]:
    return set(subject(lines.bare(text, logged=True)))


def _without(text: str, ours: set[str], layout: set[str]) -> Parts:
    """The markers went too. A heading is ours only beside a line of ours, since the owner may use the same."""
    rows = _ROW.findall(text)
    records = [n for n, row in enumerate(rows) if row in ours]
    taken = set(records)
    for step in (-1, 1):
        for n in records:
            while 0 <= (n := n + step) < len(rows) and n not in taken:
                if (rows[n].strip() and _key(rows[n]) not in layout) or (step > 0 and rows[n].startswith("#")):
                    break
                taken.add(n)
    before, after = rows[: min(taken)], [row for n, row in enumerate(rows) if n > min(taken) and n not in taken]
    return Parts("".join(before), "".join(after), "")
