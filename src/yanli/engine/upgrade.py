"""The part of the migration to journal 2 that needs the reader. 002.sql leaves word that it is owed."""

import time

from yanli import thresholds
from yanli.acts.memory import MemoryScene, State
from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.memory import long_term, scope
from yanli.reading import labels, permissions, replacements, statements, utterance
from yanli.store import facts, files, notices, turns
from yanli.store.facts import Fact
from yanli.store.permissions import holds
from yanli.store.state import Slot

_HOLDS = Slot("holds to reread", False)
_FACTS = Slot("facts to reread", 0)  # those up to this number
_CHANGED = Slot[dict[str, list[str]]]("facts reread", {})  # the ids of those restored, and of those demoted
_AT_ONCE, _SECONDS = 10, 0.8
_NAMED = 5  # in the notice


def finish(desk: Desk) -> None:
    """As much of it as a turn can wait for."""
    if _HOLDS.get(desk.journal):
        for hold in holds.where(desk.journal, "ends IS NULL"):
            if end := permissions.end_of(hold):
                holds.change(desk.journal, hold.id, ends=end.timestamp())
        _HOLDS.set(desk.journal, False)
    deadline = time.monotonic() + _SECONDS
    while is_owed(desk) and time.monotonic() < deadline:
        _reread_some(desk)


def is_owed(desk: Desk) -> bool:
    """The wording alone would demote real rules, so it waits for a model that is on its way."""
    return bool(_FACTS.get(desk.journal)) and not desk.meaning.expected


def _reread_some(desk: Desk) -> None:
    batch = facts.retired_or_rules(desk.journal, _FACTS.get(desk.journal), _AT_ONCE)
    changed = {"restored": list[str](), "demoted": list[str]()} | _CHANGED.get(desk.journal)
    for fact in batch.values():
        restored = fact.status == "replaced" and _restore(desk, fact)
        demoted = (restored or fact.status == "current") and fact.is_rule and _demote(desk, fact)
        changed["restored"] += [fact.id] * restored
        changed["demoted"] += [fact.id] * demoted
        for path in (SESSION_STATE, MEMORY, log_of(fact.at)) if restored or demoted else ():
            files.mark_stale(desk.journal, path)
    left = min(batch) - 1 if len(batch) == _AT_ONCE else 0
    _FACTS.set(desk.journal, left)
    _CHANGED.set(desk.journal, changed if left else {})
    if not left and any(changed.values()):
        long_term.UNPROMOTED.set(desk.journal, True)
        notices.add(desk.journal, "health", _told(desk, changed))


def _restore(desk: Desk, old: Fact) -> bool:
    """An edit, a lifted rule and a repeat on another day were no guesses."""
    new = facts.get(desk.journal, old.successor)
    if not new or new.origin == "edit" or new.key == old.key:
        return False
    before = turns.last_from_owner(desk.journal, before=new.turn)
    chance = labels.replaces(desk.meaning, old.text, new.text)
    just_said = bool(before) and before[0].number == old.turn
    if chance >= thresholds.NOT_RULED_OUT and replacements.is_sure(old.text, new.text, just_said=just_said):
        return False
    facts.change(desk.journal, old.id, status="current", successor=new.id if chance >= thresholds.MAY_REPLACE else None)
    facts.change(desk.journal, new.id, topic="")  # which was taken from the old fact
    files.mark_stale(desk.journal, log_of(new.at))
    return True


def _demote(desk: Desk, rule: Fact) -> bool:
    turn = turns.get(desk.journal, rule.turn)
    if not turn or turn.role == "note" or rule.origin != "owner" or _was_pinned(desk, rule):
        return False
    if statements.is_asked(rule.text):
        return False
    owner, agent = turns.just_before(desk.journal, turn.session, 0, turn.number)
    said = utterance.listen(desk.meaning, rule.text, owner=owner, agent=agent)
    then = MemoryScene(desk.local(rule.said))
    stated = [each for each in statements.read(desk.meaning, said, then) if isinstance(each, State)]
    if still := next((each for each in stated if each.sure and each.tier in {"rule", "form"}), None):
        facts.change(desk.journal, rule.id, ends=still.ends.timestamp() if still.ends else None)
        return False
    lasts = any(each.sure and each.tier == "lasting" for each in stated)
    project = turn.project if scope.is_persona(rule) else rule.project
    guessed = not lasts and any(not each.sure for each in stated)
    facts.change(desk.journal, rule.id, tier="lasting" if lasts else "passing", guessed=guessed, project=project)
    return True


def _was_pinned(desk: Desk, rule: Fact) -> bool:
    """Pinning left no mark but a new `said`, at which no message was sent."""
    return not facts.was_said_then(desk.journal, rule)


def _told(desk: Desk, changed: dict[str, list[str]]) -> str:
    """By id, since a notice that quoted them would outlive their being forgotten."""
    listed = {kind: ", ".join(ids[:_NAMED]) for kind, ids in changed.items() if ids}
    lines = (desk.say(f"reread_{kind}", count=len(changed[kind]), ids=ids) for kind, ids in listed.items())
    return " ".join([*lines, desk.say("reread")])
