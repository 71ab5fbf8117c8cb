"""Merging what someone changed in our section of a file back into the journal."""

import re
from dataclasses import replace
from datetime import datetime

from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.memory import capture, daily_log, history, lines
from yanli.store import conversations, facts, files, turns
from yanli.store.facts import TIERS, Fact, Origin, Tier
from yanli.store.journal import new_id
from yanli.store.keys import key_of
from yanli.store.sections import Entry
from yanli.store.turns import Turn
from yanli.text import clean


def merge(desk: Desk, path: str, entries: list[Entry], deleted: set[str]) -> None:
    logged = bool(daily_log.NAME.fullmatch(path))
    for entry in entries:
        reply = entry.provenance.get("by") == "agent" and "tier" not in entry.provenance
        text = desk.redact(clean(lines.bare(entry.text, logged=logged, reply=reply)))
        if facts.is_forgotten(desk.journal, entry.id):
            continue
        if "task" in entry.provenance:
            if entry.edited:
                _set_task(desk, entry.provenance["task"], re.sub(r"^\*\*[^*]*\*\* ?", "", text))
        elif fact := facts.get(desk.journal, entry.id):
            if entry.edited and text not in {fact.text, fact.wording}:
                _edit(desk, path, fact, text)
        elif turn := turns.by_id(desk.journal, entry.id):
            if entry.edited:
                turns.show_in_log(desk.journal, turn, text)
        elif turns.is_unread_at(desk.journal, entry.provenance.get("at", "")):
            continue  # written just before a crash; the message is in the journal, and is read when sent again
        elif text and not facts.is_forgotten(desk.journal, key_of(text)):
            _restore(desk, path if logged else None, entry, text)
    for id in deleted:
        _remove(desk, path, id)


def _covered(desk: Desk, path: str, fact: Fact) -> list[Fact]:
    """One line of MEMORY.md may stand for several facts."""
    return (path == MEMORY and facts.worded_in(desk.journal, fact.id)) or [fact]


def _note(desk: Desk, session: str, text: str, project: str | None) -> Turn:
    turn = Turn(0, new_id(), session, "note", "owner", True, project, desk.at, None, text, text, log_of(desk.at))
    files.mark_stale(desk.journal, log_of(desk.at))
    return history.add_note(desk, turn)


def _edit(desk: Desk, path: str, old: Fact, text: str) -> None:
    if not text:
        return _remove(desk, path, old.id)
    # We cannot tell who edited the file, so the new wording is private whatever the old one was.
    tier = "rule" if old.tier == "form" else old.tier
    new = capture.new_fact(desk, _note(desk, old.session, text, old.project), text, old.kinds, tier, "edit")
    new = replace(new, ends=old.ends, guessed=old.guessed)
    capture.add(
        desk,
        replace(new, dates=old.dates if old.dates.partition(" = ")[0] in text and old.dates else new.dates),
    )
    for each in _covered(desk, path, old):
        if each.status == "current":
            capture.supersede(desk, each, new, sure=True)
    return None


def _remove(desk: Desk, path: str, id: str) -> None:
    if fact := facts.get(desk.journal, id):
        for each in _covered(desk, path, fact):
            capture.retire(desk, each)
    elif (turn := turns.by_id(desk.journal, id)) and path != SESSION_STATE:
        turns.show_in_log(desk.journal, turn, "")
    elif turn and conversations.get(desk.journal, turn.session).task == turn.number:
        _set_task(desk, turn.session, "")


def _set_task(desk: Desk, session: str, text: str) -> None:
    conversation = conversations.get(desk.journal, session)
    task = _note(desk, session, text, conversation.project).number if text else None
    conversations.save(desk.journal, replace(conversation, task=task, progress=None, finished=None))


def _restore(desk: Desk, log: str | None, entry: Entry, text: str) -> None:
    """A line that the journal does not know: it was lost, or the file came from another machine."""
    told = entry.provenance
    at = _time(told.get("at", "")) or desk.at
    is_fact = "tier" in told or not log
    turn = Turn(
        number=0,
        id=new_id() if is_fact else entry.id,
        session=told.get("session", "default"),
        role="reply" if told.get("by") == "agent" and not is_fact else "message",
        sender="owner",
        private=True,  # a file's word never widens an audience
        project=told.get("project"),
        at=at,
        ref=None,
        text=text,
        brief=text,
        log=log or log_of(at),
    )
    turn = history.add_note(desk, turn)
    if not log:
        files.mark_stale(desk.journal, log_of(at))
    if not is_fact:
        return
    origin: Origin = (
        "agent" if told.get("by") == "agent" else "edit" if entry.edited or told.get("by") != "owner" else "owner"
    )
    fact = capture.new_fact(desk, turn, text, told.get("kinds", ""), _tier(desk, entry, text), origin)
    fact = replace(fact, id=entry.id, topic=told.get("topic", ""), guessed="guessed" in told)
    if ends := _time(told.get("ends", "")):
        fact = replace(fact, ends=datetime.fromisoformat(ends).timestamp())
    capture.add(desk, replace(fact, status="replaced") if told.get("status") == "replaced" else fact)
    for link, sure in (("replaces", True), ("follows", False)):
        for id in told.get(link, "").split(","):
            if (old := facts.get(desk.journal, id)) and old.id != fact.id and old.status != "removed":
                capture.supersede(desk, old, fact, sure=sure or old.status == "replaced")


def _tier(desk: Desk, entry: Entry, text: str) -> Tier:
    tier: Tier = next((tier for tier in TIERS if tier == entry.provenance.get("tier")), "lasting")
    if tier == "form" and (entry.edited or not desk.reader.statements.is_of_form(desk.meaning, text)):
        return "rule"
    return tier


def _time(text: str) -> str | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.isoformat(timespec="seconds") if moment.tzinfo and 1900 < moment.year < 9000 else None
