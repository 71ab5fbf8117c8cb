"""Merging what someone changed in our section of a file back into the journal."""

import re
from dataclasses import replace
from datetime import datetime

from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.effects import projects
from yanli.memory import capture, daily_log, elsewhere, history, lines, long_term, old_wording, recall, scope, work
from yanli.store import changes, conversations, facts, files, summaries, turns
from yanli.store.conversations import Conversation
from yanli.store.facts import MARKS, TIERS, Fact, Origin, Tier
from yanli.store.journal import new_line_id
from yanli.store.keys import key_of
from yanli.store.sections import Entry
from yanli.store.state import Slot
from yanli.store.subjects import FOLDER
from yanli.store.summaries import summary_lines
from yanli.store.turns import Turn
from yanli.text import clean, overlap, subject_words
from yanli.thresholds import RESTATES

EDITED = Slot[list[tuple[str, str]]]("edited", [])  # old and new facts, until their holds and groups have followed
_LIVE = 30  # conversations that a line of SESSION-STATE.md may be of


def merge(desk: Desk, path: str, entries: list[Entry], deleted: set[str]) -> None:
    logged = bool(daily_log.NAME.fullmatch(path))
    for entry in entries:
        reply = entry.provenance.get("by") == "agent" and "tier" not in entry.provenance
        text = lines.bare(entry.text, logged=logged, reply=reply)
        if fact := facts.get(desk.journal, entry.id):
            _merge_fact(desk, path, entry, fact, text)
        elif "task" in entry.provenance:  # which may be another machine's
            if entry.edited:
                _restate(desk, entry.id, re.sub(r"^\*\*[^*]*\*\* ?", "", _taken(desk, text)))
        elif turn := turns.by_id(desk.journal, entry.id):
            _merge_turn(desk, entry, turn, text)
        elif turns.is_unread_at(desk.journal, entry.provenance.get("at", "")):
            continue  # written just before a crash by a message that is yet to be applied
        elif (text := _taken(desk, text)) and not elsewhere.refuses(desk, entry, key_of(text)):
            _restore(desk, path if logged else None, entry, text)
    for id in deleted:
        _remove(desk, path, id)


def _taken(desk: Desk, text: str) -> str:
    return desk.redact(clean(text))


def _merge_fact(desk: Desk, path: str, entry: Entry, fact: Fact, text: str) -> None:
    if (project := projects.widened(fact.project, entry.provenance.get("project", ""))) != fact.project:
        facts.change(desk.journal, fact.id, project=project)
    if entry.edited and (text := _taken(desk, text)) not in {fact.text, fact.wording}:
        key = key_of(text)
        taken_before = facts.with_key(desk.journal, key) or facts.is_forgotten(desk.journal, key)
        if fact.status != "current" and taken_before:  # an old file has come back with its edit
            return
        if text:
            _edit(desk, path, fact, text)
        else:
            _remove(desk, path, fact.id)
    elif (said := _clock(entry, "said")) and said > fact.said:  # said again, pinned or unpinned elsewhere
        tier = _tier(desk, entry, fact.text)
        facts.change(desk.journal, fact.id, said=said, tier=tier, guessed="guessed" in entry.provenance)
        files.mark_stale(desk.journal, SESSION_STATE)
        if tier != fact.tier:
            long_term.UNPROMOTED.set(desk.journal, True)


def _merge_turn(desk: Desk, entry: Entry, turn: Turn, text: str) -> None:
    if entry.edited and not facts.is_forgotten(desk.journal, turn.id):
        turns.show_in_log(desk.journal, turn, _taken(desk, text))
    elif turn.brief and entry.number("edition") > changes.get(desk.journal, turn.id).edition:
        if cut := "cut" in entry.provenance:
            elsewhere.cut(desk, turn, text)
        turns.show_in_log(desk.journal, turn, _taken(desk, text))
        changes.set_edition(desk.journal, turn.id, entry.number("edition"), cut=cut)


def _covered(desk: Desk, path: str, fact: Fact) -> list[Fact]:
    """One line of MEMORY.md or of a page may stand for several facts."""
    return ((path == MEMORY or path.startswith(FOLDER)) and facts.worded_in(desk.journal, fact.id)) or [fact]


def _note(desk: Desk, session: str, text: str, project: str | None) -> Turn:
    return history.add_own_note(desk, session, text, project, desk.at)


def _edit(desk: Desk, path: str, old: Fact, text: str) -> Fact:
    summaries.drop_covering(desk.journal, old.session, old.turn)
    # We cannot tell who edited the file, so the new wording is private whatever the old one was.
    tier = "rule" if old.tier == "form" else old.tier
    new = capture.new_fact(desk, _note(desk, old.session, text, old.project), text, old.kinds, tier, "edit")
    dates = old.dates if old.dates and old.dates.partition(" = ")[0] in text else new.dates
    new = replace(new, ends=old.ends, guessed=old.guessed, dates=dates, about=old.about)
    replaced = [each for each in _covered(desk, path, old) if each.status == "current"]
    alike = facts.worded_in(desk.journal, old.id) if old.stands_for_others else []
    for each in replaced:
        capture.supersede(desk, each, new, sure=True)
    _add(desk, new)
    for each in dict.fromkeys([*replaced, *alike]):
        old_wording.put_away(desk, each, new)
        EDITED.set(desk.journal, [*EDITED.get(desk.journal), (each.id, new.id)])
        if path != log_of(each.at):
            files.mark_stale(desk.journal, log_of(each.at))
    return new


def _add(desk: Desk, fact: Fact) -> None:
    """The same words may have been said, or the same edit read, on two machines. Each then keeps the later."""
    twin = capture.repeat_of(desk, fact) if fact.status == "current" else None
    capture.add(desk, fact)
    if twin and (twin.origin == "agent") == (fact.origin == "agent"):
        first, last = sorted([twin, fact], key=lambda each: (datetime.fromisoformat(each.at), each.id))
        facts.change(desk.journal, last.id, tier=max(first.tier, last.tier, key=TIERS.index))
        capture.supersede(desk, first, last, sure=True)


def _remove(desk: Desk, path: str, id: str) -> None:
    if fact := facts.get(desk.journal, id):
        for each in _covered(desk, path, fact):
            capture.retire(desk, each)
            summaries.drop_covering(desk.journal, each.session, each.turn)
    elif path == SESSION_STATE:
        _restate(desk, id, "")
    elif turn := turns.by_id(desk.journal, id):
        turns.show_in_log(desk.journal, turn, "")


def _restate(desk: Desk, id: str, text: str) -> None:
    """A task, a choice or a line of a summary. New words become a turn, by which they are searched and forgotten."""
    line, turn = summary_lines.get(desk.journal, id), turns.by_id(desk.journal, id)
    if line and text and text != line.text:
        _note(desk, line.session, text, conversations.get(desk.journal, line.session).project)
        summary_lines.change(desk.journal, id, text=text)
    elif line and not text:
        summary_lines.delete(desk.journal, id)
    for conversation in conversations.newest(desk.journal, _LIVE) if turn else ():
        if turn and turn.number in {conversation.task, *(message for message, _ in conversation.choices)}:
            new = _restated(desk, conversation, turn, text) if text else None
            conversations.save(desk.journal, work.restated(conversation, turn.number, new))


def _restated(desk: Desk, conversation: Conversation, turn: Turn, text: str) -> int:
    """The number of a turn with the new words. A task that is also a fact is reworded with it, unless it is another."""
    whole = (each for each in facts.with_key(desk.journal, key_of(turn.text)) if scope.holds_in(each, turn.project))
    fact = recall.current_form(desk, next(whole, None))
    if fact and overlap(subject_words(fact.text), subject_words(text)) >= RESTATES:
        return fact.turn if fact.text == text else _edit(desk, SESSION_STATE, fact, text).turn
    return _note(desk, conversation.session, text, conversation.project).number


def _restore(desk: Desk, log: str | None, entry: Entry, text: str) -> None:
    """A line that the journal does not know: it was lost, or the file came from another machine."""
    told = entry.provenance
    change = changes.get(desk.journal, entry.id)
    if change.status == "removed":
        return
    at = lines.time_in(told.get("at", "")) or desk.at
    session = told.get("session", "default")
    is_fact = "tier" in told or not log
    mark = next((each for each in MARKS if each == told.get("note")), None)
    turn = Turn(
        number=0,
        id=new_line_id() if is_fact else entry.id,
        session=session + lines.ELSEWHERE if conversations.get(desk.journal, session).last_message else session,
        role="note" if mark else "reply" if told.get("by") == "agent" and not is_fact else "message",
        sender="owner",
        private=True,  # a file's word never widens an audience
        project=told.get("project"),
        at=at,
        ref=None,
        text=text,
        brief=text,
        log=log or log_of(at),
    )
    turn = (_turn_without_its_fact(desk, session, text, at) if is_fact else None) or history.add_note(desk, turn)
    if not log:
        files.mark_stale(desk.journal, log_of(at))
    if not is_fact:
        if edition := entry.number("edition"):
            changes.set_edition(desk.journal, entry.id, edition, cut="cut" in told)
        return
    origin: Origin = (
        "agent" if told.get("by") == "agent" else "edit" if entry.edited or told.get("by") != "owner" else "owner"
    )
    fact = capture.new_fact(desk, turn, text, told.get("kinds", ""), _tier(desk, entry, text), origin)
    fact = replace(fact, id=entry.id, topic=told.get("topic", ""), guessed="guessed" in told)
    fact = replace(fact, about=told.get("subject", ""))
    if not entry.edited:
        fact = replace(fact, mark=mark, sources=told.get("from", ""), model=told.get("model", ""))
    status = change.status if change.edition else told.get("status")
    fact = replace(fact, ends=_clock(entry, "ends"), said=_clock(entry, "said") or fact.said)
    fact = replace(fact, status="replaced", successor=change.successor) if status == "replaced" else fact
    for link, sure in (("replaces", True), ("follows", False)):
        for id in told.get(link, "").split(","):
            old, change = facts.get(desk.journal, id), changes.get(desk.journal, id)
            if old and old.id != fact.id and old.status != "removed" and not change.edition:
                capture.supersede(desk, old, fact, sure=sure or old.status == "replaced")
                changes.put(desk.journal, change)  # the line has told it already
    _add(desk, fact)
    restated = filter(None, (facts.get(desk.journal, id) for id in told.get("restates", "").split(",")))
    if fact.mark and fact.status == "current":
        capture.stand_for(desk, fact, [each.id for each in restated if each.status == "current" and not each.is_rule])


def _turn_without_its_fact(desk: Desk, session: str, text: str, at: str) -> Turn | None:
    """A repair may have saved the one and not the other."""
    turn = turns.get(desk.journal, turns.saying(desk.journal, text, at))
    if not turn or not turn.private or not turn.log or turn.session != session:
        return None
    return None if any(each.key == key_of(text) for each in facts.of_turn(desk.journal, turn.number)) else turn


def _tier(desk: Desk, entry: Entry, text: str) -> Tier:
    tier: Tier = next((tier for tier in TIERS if tier == entry.provenance.get("tier")), "lasting")
    if tier == "form" and (entry.edited or not desk.reader.statements.is_of_form(desk.meaning, text)):
        return "rule"
    return tier


def _clock(entry: Entry, name: str) -> float | None:
    told = lines.time_in(entry.provenance.get(name, ""))
    return datetime.fromisoformat(told).timestamp() if told else None
