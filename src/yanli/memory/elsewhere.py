"""Telling other machines what became of a line, and doing here what they tell. It all goes by the daily logs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from difflib import SequenceMatcher

from yanli.desk import MEMORY, Desk, log_of
from yanli.memory import capture, forget, lines
from yanli.memory.provenance import Target
from yanli.store import changes, facts, files, items, turns
from yanli.store.changes import Change
from yanli.store.facts import Fact
from yanli.store.sections import Entry
from yanli.store.turns import Turn
from yanli.text import one_line, subject

_TOKEN = re.compile(r"[A-Za-z0-9]+\s*|.\s*")


def tell(desk: Desk) -> None:
    facts.date_forgotten(desk.journal, desk.clock)
    if told := [replace(each, at=desk.at, log=log_of(desk.at)) for each in changes.unlogged(desk.journal)]:
        for change in told:
            changes.put(desk.journal, change)
        files.append(desk.journal, log_of(desk.at), [lines.change_line(each) for each in told])


def hear(desk: Desk, log: str, told: Sequence[Entry]) -> None:
    news: dict[str, Change] = {}
    for change in filter(None, (_change(each, log) for each in told)):
        if change.overrules(news.get(change.id) or changes.get(desk.journal, change.id)):
            news[change.id] = change
    if erased := [each for each in news.values() if each.is_forgotten]:
        _forget(desk, erased)
    for change in news.values():
        if not change.is_forgotten:
            _follow(desk, change)
        changes.put(desk.journal, change)  # over what the triggers made of it


def _change(entry: Entry, log: str) -> Change | None:
    told = entry.provenance
    at, status = lines.time_in(told.get("at", "")), told.get("status", "current")
    if not at or not re.fullmatch(r"\w{1,40}", told["about"]):
        return None
    successor = told.get("successor")
    return Change(told["about"], status, successor, entry.number("erasures"), entry.number("edition"), at, log)


def _forget(desk: Desk, erased: Sequence[Change]) -> None:
    journal, ids = desk.journal, [each.id for each in erased]
    facts.date_forgotten(journal, desk.clock)
    forget.as_told(desk, ids)
    for id in ids:
        if items.get(journal, id):
            items.delete(journal, id)
        _leave_keepers(desk, id)
        facts.mark_forgotten(journal, id)
    facts.date_forgotten(journal, max(datetime.fromisoformat(each.at or desk.at).timestamp() for each in erased))


def cut(desk: Desk, turn: Turn, left: str) -> None:
    """What its line has lost was forgotten, and goes from the turn itself."""
    before, after = (_TOKEN.findall(text[:2000]) for text in (one_line(turn.brief), left))
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    gone = ("".join(before[start:end]).strip(" .,;。，；") for step, start, end, _, _ in steps if step != "equal")
    if parts := tuple(filter(subject, gone)):
        forget.on_a_files_word(desk, Target(mentions={turn.number: parts}, unsaid=True))


def _follow(desk: Desk, change: Change) -> None:
    journal = desk.journal
    if changes.get(journal, change.id).is_forgotten:
        facts.unmark_forgotten(journal, change.id)
        files.read_again(journal)  # its line may have been passed over already
    if fact := facts.get(journal, change.id):
        _set_status(desk, fact, change)
    elif change.status != "removed":
        return
    elif turn := turns.by_id(journal, change.id):
        turns.show_in_log(journal, turn, "")
        files.mark_stale(journal, turn.log or log_of(turn.at))
    else:
        _leave_keepers(desk, change.id)


def _set_status(desk: Desk, fact: Fact, change: Change) -> None:
    if change.status == "removed":
        capture.retire(desk, fact)
    elif change.status in {"current", "replaced"} and change.edition:
        facts.change(desk.journal, fact.id, status=change.status, successor=change.successor)
        capture.withdraw(desk, fact)
        if change.status == "current" and fact.tier != "passing":
            files.mark_stale(desk.journal, MEMORY)


def _leave_keepers(desk: Desk, id: str) -> None:
    """As if its line had been deleted here."""
    for path, keeper in desk.keepers.items():
        if files.is_written(desk.journal, path, id):
            if keeper.ended_elsewhere:
                keeper.ended_elsewhere(desk, id)
            else:
                keeper.merge(desk, [], {id})
            files.mark_stale(desk.journal, path)


def refuses(desk: Desk, entry: Entry, key: str | None = None) -> bool:
    """Whether the line was forgotten, or with `key` the same words. If so, whoever wrote it will be told."""
    journal, change = desk.journal, changes.get(desk.journal, entry.id)
    if change.erasures:
        return change.is_forgotten
    at = lines.time_in(entry.provenance.get("at", ""))
    said = datetime.fromisoformat(at).timestamp() if at else 0
    if not (facts.is_forgotten(journal, entry.id) or (key and facts.is_forgotten_since(journal, key, said))):
        return False
    facts.mark_forgotten(journal, entry.id)
    changes.put(journal, replace(change, erasures=1, at=None))
    return True
