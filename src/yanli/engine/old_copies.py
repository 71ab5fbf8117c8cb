"""Forgetting in the copies that Yanli made: set-aside journals, and the backups and exports in the workspace."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from yanli.desk import Desk
from yanli.engine import forgetting
from yanli.errors import YanliError
from yanli.memory import forget, markdown, matching, pages, provenance, repeats
from yanli.memory.provenance import Target
from yanli.memory.quotations import Quotes
from yanli.store import copies, facts, files, hidden, index, sections, turns
from yanli.store.hidden import Wanted
from yanli.store.journal import Journal
from yanli.store.keys import key_of
from yanli.text import one_line, sentences, subject_words, terms

_FAULTS = (OSError, YanliError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error)
_PLAIN_COLUMNS = {"id", "session", "at", "path", "project", "ref", "log", "hash", "name"}


def erase_from_all(desk: Desk, wanted: Wanted, folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each copy that held it, with whether that could be changed. The journal is not locked meanwhile."""
    with desk.journal.transaction(write=False):
        moved_from = copies.MOVED_FROM.get(desk.journal)
    for file in copies.find(desk.journal.workspace, moved_from):
        try:
            if copies.is_export(file):
                changed = copies.rewrite_export(file, _Export(desk, wanted).erased)
            else:
                changed = copies.rewrite(file, folder, partial(_erase, desk, wanted), partial(_telling, desk, wanted))
        except _FAULTS:
            yield file, False
        else:
            yield from [(file, True)] * changed


def _erase(desk: Desk, wanted: Wanted, workspace: Path) -> bool:
    """A copy may hold more of it than the journal still does, so it is traced there afresh."""
    with closing(Journal(workspace)) as journal, journal.transaction():
        desk = replace(desk, journal=journal)
        reach = provenance.trace(desk, _target(desk, wanted))
        if not (reach or reach.quotations or hidden.erase_all(journal) or index.TO_PURGE.get(journal)):
            return False
        hidden.erase_all(journal)
        steps = forgetting.take_out(desk, reach, for_good=True).steps
        while steps:
            steps = forget.take_steps(desk, steps)
        markdown.write_changes(desk)
        copies.erase_lines(journal, files.with_sections(journal), set(reach.ids))
        while index.TO_PURGE.get(journal):
            index.purge_a_little(journal)
    return True


def _target(desk: Desk, wanted: Wanted) -> Target:
    journal = desk.journal
    named = matching.by_words(desk, wanted.words, facts_only=bool(wanted.facts), everywhere=wanted.everywhere)
    stated = [fact for id in wanted.facts if (fact := facts.get(journal, id))]
    if not wanted.unsaid:
        stated += [fact for text in wanted.facts.values() for fact in facts.with_key(journal, key_of(text))]

    parts = {wanted.facts[id]: tuple(each) for id, each in wanted.of_facts.items() if id in wanted.facts}

    def numbered(cuts: dict[str, list[str]]) -> dict[int, provenance.Parts]:
        return {turn.number: tuple(cuts[id]) for id in cuts if (turn := turns.by_id(journal, id))}

    return Target(
        list(dict.fromkeys([*named.facts, *stated])),
        {**named.said, **numbered(wanted.said)},
        {**named.mentions, **numbered(wanted.cuts)},
        named.notes,
        items=named.items,
        unsaid=wanted.unsaid,
        spared=frozenset(wanted.spared),
        of_facts={**named.of_facts, **{fact.id: parts[fact.text] for fact in stated if fact.text in parts}},
    )


def _telling(desk: Desk, wanted: Wanted) -> list[str]:
    """Its sentences in each form that they are stored in, and those of its words that the memory no longer has."""
    said = [each for text in wanted.texts for each in sentences(text) if len(subject_words(each)) > 1]
    stated = [*wanted.stated, wanted.words]
    words = {word for text in stated for word in terms(text) if len(word.encode()) > 4}
    with desk.journal.transaction(write=False):
        gone = [word for word in words if not index.with_any(desk.journal, [word], 1)]
    return [*said, *map(one_line, said), *map(key_of, wanted.facts.values()), *gone]


class _Export:
    """An export cannot be traced in. Its rows keep their place, and lose the lines that say it."""

    def __init__(self, desk: Desk, wanted: Wanted) -> None:
        reader, stated = desk.reader.forgetting, wanted.stated
        claims = [repeats.claim_of(reader, text, 0) for text in stated]
        self._quotes = Quotes(reader, claims, wanted.texts)
        self._holds = matching.holding(reader.named_in(wanted.words) if wanted.everywhere or not stated else "")
        self._ids, self._spared = {*wanted.facts, *wanted.cuts}, wanted.spared
        self._parts, self._blank = wanted.cuts | wanted.of_facts, desk.say("erased_line")

    def erased(self, row: dict[str, Any]) -> dict[str, Any]:
        if row.get("id") in self._spared:
            return row
        if row.get("id") in self._ids:
            rest = provenance.without(row["text"], tuple(self._parts.get(row["id"], ())))
            row = row | {name: rest or self._blank for name in ("text", "brief") if name in row}
        new = {name: value if name in _PLAIN_COLUMNS else self._without(value) for name, value in row.items()}
        if pages.is_page(str(row.get("path"))):  # which bears a name
            new["path"] = self._without(row["path"])
        changed = new != row or row.get("id") in self._ids
        return new | {name: None for name in ("key", "sent", "wording") if changed and name in row}

    def _without(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._without(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._without(each) for each in value]
        return "\n".join(map(self._line, value.split("\n"))) if isinstance(value, str) else value

    def _line(self, line: str) -> str:
        return self._blank if sections.id_in(line) in self._ids or self._quotes(line) or self._holds(line) else line
