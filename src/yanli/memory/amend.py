"""Rewording, pinning and restoring one fact, as the owner does on the review page."""

from dataclasses import replace

from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.memory import buffer, edits, history, long_term, recall
from yanli.store import changes, facts, files, index, traces, turns
from yanli.store.facts import Fact
from yanli.store.index import Passage
from yanli.store.sections import Entry
from yanli.text import one_line


def reword(desk: Desk, fact: Fact, text: str) -> Fact:
    """The same as changing its line in a file: the old wording stays as history. Returns the one that now holds."""
    edits.merge(desk, SESSION_STATE, [Entry(fact.id, one_line(text), {}, edited=True)], set())
    long_term.promote(desk)
    return recall.current_form(desk, facts.get(desk.journal, fact.id)) or fact


def is_pinned(fact: Fact) -> bool:
    return fact.status == "current" and fact.is_rule


def pin(desk: Desk, fact: Fact, *, pinned: bool) -> None:
    """A pinned fact is a standing rule. It counts as said anew, since the newest rules get the room."""
    if pinned == is_pinned(fact):
        return
    if pinned:
        facts.change(desk.journal, fact.id, tier="rule", said=max(desk.clock, fact.said + 1), ends=None, guessed=False)
    else:
        facts.change(desk.journal, fact.id, tier="lasting", said=fact.said + 1)
    _rewrite(desk, fact)


def restore(desk: Desk, fact: Fact) -> None:
    """It is current, and no longer in doubt. What replaced it stays current too."""
    journal, told = desk.journal, changes.get(desk.journal, fact.id)
    later = facts.get(journal, fact.successor)
    if fact.status != "current":
        traces.note_reason(journal, fact.id, "why_retired", since=later.at if later else told.at or desk.at)
    has_run_out = fact.ends and fact.ends <= desk.clock
    facts.change(journal, fact.id, status="current", successor=None, ends=None if has_run_out else fact.ends)
    # No trigger tells other machines that a doubt has ended.
    changes.put(journal, replace(told, status="current", successor=None, edition=told.edition + 1, at=None))
    source = turns.get(journal, fact.turn)
    if source and not any(fact.text in one_line(each.text) for each in index.of(journal, "turn", source.number)):
        history.add_passage(desk, Passage(0, fact.text, fact.at, turn=source.number))  # an edit took it out of search
    buffer.mark_stale(desk, fact.turn)
    _rewrite(desk, fact, later)


def _rewrite(desk: Desk, *changed: Fact | None) -> None:
    for path in (SESSION_STATE, MEMORY, *(log_of(each.at) for each in changed if each)):
        files.mark_stale(desk.journal, path)
