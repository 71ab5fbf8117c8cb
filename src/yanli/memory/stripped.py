"""Knowing our lines by their words, when a formatter or a tidy agent has taken their comments away."""

import re
from collections.abc import Callable, Collection, Sequence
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
_MOST_COMPARED = 50_000  # pairs of lines


@dataclass(frozen=True)
class Reclaimed:
    parts: Parts  # without those lines
    edits: list[Entry]  # those of them that were also reworded


def reclaim(desk: Desk, path: str, parts: Parts, rows: Sequence[str], written: Collection[str]) -> Reclaimed | None:
    """`rows` are what we would write. `written` has the ids that this version had, where we know them."""
    ours = sections.of_rows(rows)
    shown = {_key(row) for row in rows}
    of_records = {_key(each.text) for each in ours.entries}

    def is_record(row: str) -> bool:
        text = lines.bare(sections.words_of(row), logged=bool(daily_log.NAME.fullmatch(path)))
        key = key_of(text)
        # Outside the markers, a line that is true and that we would not write is the owner's.
        once_ours = any(parts.inside or each.status != "current" for each in facts.with_key(desk.journal, key))
        return bool(text) and (_key(row) in of_records or once_ours or facts.is_forgotten(desk.journal, key))

    if parts.inside is None:
        notes = [passage.text for passage in index.of(desk.journal, "path", path)]

        def is_ours(row: str) -> bool:
            return is_record(row) and not any(note.endswith(sections.words_of(row)) for note in notes)

        return _from_bare_file(parts.before, is_ours, lambda row: _key(row) in shown)
    added = [row for row in _ROW.findall(parts.added) if row.strip()]
    strangers = [row for row in added if _key(row) not in shown and not is_record(row)]
    keys, missing = set(map(_key, added)), set(written) - parts.ids
    edits = _reworded([each for each in ours.entries if each.id in missing and _key(each.text) not in keys], strangers)
    left = [row for row in strangers if sections.words_of(row) not in {each.text for each in edits}]
    return Reclaimed(replace(parts, inside="".join(left)), edits) if len(left) < len(added) else None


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


def _from_bare_file(text: str, is_record: Callable[[str], bool], is_layout: Callable[[str], bool]) -> Reclaimed | None:
    """The markers went too. A heading is ours only beside a line of ours, since the owner may use the same."""
    rows = _ROW.findall(text)
    records = [n for n, row in enumerate(rows) if row.strip() and is_record(row)]
    if not records:
        return None
    taken = set(records)
    for step in (-1, 1):
        for n in records:
            while 0 <= (n := n + step) < len(rows) and n not in taken and (not rows[n].strip() or is_layout(rows[n])):
                if step > 0 and rows[n].startswith("#"):
                    break
                taken.add(n)
    before, after = rows[: min(taken)], [row for n, row in enumerate(rows) if n > min(taken) and n not in taken]
    return Reclaimed(Parts("".join(before), "".join(after), ""), [])
