"""Rewording and pinning one fact, as the owner does on the review page."""

from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.memory import edits, long_term, recall
from yanli.store import facts, files
from yanli.store.facts import Fact
from yanli.store.sections import Entry
from yanli.text import one_line


def reword(desk: Desk, fact: Fact, text: str) -> Fact:
    """The same as changing its line in a file: the old wording stays as history. Returns the one that now holds."""
    edits.merge(desk, SESSION_STATE, [Entry(fact.id, one_line(text), {}, edited=True)], set())
    long_term.promote(desk)
    return recall.current_form(desk, facts.get(desk.journal, fact.id)) or fact


def is_pinned(fact: Fact) -> bool:
    return fact.status == "current" and fact.tier in {"rule", "form"}


def pin(desk: Desk, fact: Fact, *, pinned: bool) -> None:
    """A pinned fact is a standing rule. It counts as said anew, since the newest rules get the room."""
    if pinned == is_pinned(fact):
        return
    changes = {"tier": "rule", "said": desk.clock} if pinned else {"tier": "lasting", "said": fact.said + 1}
    facts.change(desk.journal, fact.id, **changes, ends=None, guessed=False)
    for path in (SESSION_STATE, MEMORY, log_of(fact.at)):
        files.mark_stale(desk.journal, path)
