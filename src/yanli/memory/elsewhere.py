"""Telling other machines what became of a line, and doing here what they tell. It all goes by the daily logs."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import SequenceMatcher

from yanli.desk import MEMORY, Desk, log_of
from yanli.memory import capture, daily_log, forget, lines
from yanli.memory.provenance import Target
from yanli.store import agenda, changes, facts, files, hidden, items, turns
from yanli.store.changes import Change
from yanli.store.facts import Fact
from yanli.store.sections import Entry, Parts
from yanli.store.turns import Turn
from yanli.text import one_line, subject

_TOKEN = re.compile(r"[A-Za-z0-9]+\s*|.\s*")


def tell(desk: Desk) -> None:
    """Writes in today's log what has been retired, removed or forgotten here since the last call."""
    facts.date_forgotten(desk.journal, desk.clock)
    if told := [replace(each, at=desk.at, log=log_of(desk.at)) for each in changes.unlogged(desk.journal)]:
        for change in told:
            changes.put(desk.journal, change)
        files.append(desk.journal, log_of(desk.at), daily_log.change_rows(desk, told))


def hear(desk: Desk, log: str, parts: Parts) -> None:
    """Does here what a log says was done elsewhere, unless we know of something later."""
    journal = desk.journal
    news: dict[str, Change] = {}
    for change in filter(None, (_change(each, log) for each in parts.told)):
        if change.overrules(news.get(change.id) or changes.get(journal, change.id)):
            news[change.id] = change
    erased = [each for each in news.values() if each.is_forgotten]
    _bring_back(desk, {id for id in news if changes.get(journal, id).is_forgotten and not news[id].is_forgotten})

    def staying(fact: Fact) -> list[str]:
        """What else was said at that moment."""
        told = (each for each in parts.entries if each.provenance.get("at") == fact.at and "tier" in each.provenance)
        texts = {each.id: lines.bare(each.text, logged=True) for each in told}
        texts |= {each.id: each.text for each in facts.said_at(journal, fact.at)}
        standing = (news.get(id) or changes.get(journal, id) for id in texts)
        return [texts[each.id] for each in standing if not each.is_forgotten and each.status != "removed"]

    # What can be undone there is only hidden here, and each request by itself.
    undoable = {each.provenance["about"] for each in parts.told if "hidden" in each.provenance}
    requests: dict[float, list[Change]] = defaultdict(list)
    for change in erased:
        requests[min(_clock(change), desk.clock) if change.id in undoable else hidden.FOR_GOOD].append(change)
    for hidden_at, request in requests.items():
        _forget(desk, request, staying, hidden_at)
    for change in news.values():
        if not change.is_forgotten:
            _follow(desk, change)
        changes.put(journal, change)  # over what the triggers made of it


def _clock(change: Change) -> float:
    assert change.at
    return datetime.fromisoformat(change.at).timestamp()


def _bring_back(desk: Desk, ids: set[str]) -> None:
    if not ids:
        return
    for id in ids:
        facts.unmark_forgotten(desk.journal, id)
    for each in hidden.every(desk.journal):
        if ids.intersection(each.records.marks):
            forget.put_back(desk, each.records)
            hidden.erase(desk.journal, each.id)
    files.read_again(desk.journal)  # their lines may have been passed over already


def _change(entry: Entry, log: str) -> Change | None:
    told = entry.provenance
    at, status = lines.time_in(told.get("at", "")), told.get("status", "current")
    if not at or not re.fullmatch(r"\w{1,40}", told["about"]):
        return None
    successor = told.get("successor")
    return Change(told["about"], status, successor, entry.number("erasures"), entry.number("edition"), at, log)


def _forget(desk: Desk, erased: Sequence[Change], staying: Callable[[Fact], list[str]], hidden_at: float) -> None:
    journal, ids = desk.journal, [each.id for each in erased]
    facts.date_forgotten(journal, desk.clock)
    forget.as_told(desk, ids, staying, hidden_at)
    for id in ids:
        if items.get(journal, id):
            items.delete(journal, id)
        agenda.delete(journal, id)
        _leave_keepers(desk, id)
        facts.mark_forgotten(journal, id)
    facts.date_forgotten(journal, max(map(_clock, erased)))


def cut(desk: Desk, turn: Turn, left: str) -> None:
    """What its line has lost was forgotten, and goes from the turn itself."""
    before, after = (_TOKEN.findall(text[:2000]) for text in (one_line(turn.brief), left))
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    gone = ("".join(before[start:end]).strip(" .,;。，；") for step, start, end, _, _ in steps if step != "equal")
    if parts := tuple(filter(subject, gone)):
        forget.on_a_files_word(desk, Target(mentions={turn.number: parts}, unsaid=True))


def _follow(desk: Desk, change: Change) -> None:
    journal = desk.journal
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
