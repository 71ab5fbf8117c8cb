"""What a language model's checked reading does to the memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from yanli.acts import Act
from yanli.acts.revisions import READER, Confirm, Note, SumUp, Withdraw
from yanli.desk import MEMORY, Desk, log_of
from yanli.memory import amend, capture, forget, history, long_term, scope, session_state
from yanli.store import acts as stored
from yanli.store import facts, files, index
from yanli.store.facts import Fact
from yanli.store.index import Passage
from yanli.store.keys import key_of
from yanli.text import overlap, subject_words
from yanli.thresholds import RESTATES


def apply(desk: Desk, acts: Sequence[Act], model: str, *, may_retire: bool) -> None:
    for act in acts:
        if isinstance(act, Note):
            _add(desk, act if may_retire else _retiring_nothing(act), model)
        elif isinstance(act, Confirm) or (isinstance(act, Withdraw) and may_retire):
            _regrade(desk, act)
        elif isinstance(act, SumUp):
            summary = session_state.Summary(act.words, act.decided, act.stands, act.next, act.turn.number)
            session_state.keep_summary(desk, act.turn.session, summary)


def _retiring_nothing(note: Note) -> Note:
    return replace(note, restates=(), replaces=(), may_replace=(*note.replaces, *note.may_replace))


def _current(desk: Desk, ids: Sequence[str]) -> list[Fact]:
    return [fact for id in ids if (fact := facts.get(desk.journal, id)) and fact.status == "current"]


def _add(desk: Desk, act: Note, model: str) -> None:
    journal, restated = desk.journal, _current(desk, act.restates)
    project = None if act.everywhere else act.sources[-1].project
    rules, words = [fact for fact in restated if fact.is_rule], subject_words(act.words)
    if _is_over(desk, act) or any(act.rule or words <= subject_words(rule.text) for rule in rules):
        return
    twins = [each for each in facts.with_key(journal, key_of(act.words)) if scope.holds_in(each, project)]
    if twins and (twins[0].mark or twins[0].status != "current" or (twins[0].tier != "passing" and not act.rule)):
        _retire(desk, act, twins[0])
        return
    drawn_on = [fact for id in act.draws_on if (fact := facts.get(journal, id))]
    note = capture.new_note(desk, act.words, act.mark, act.sources, act.about)
    sources = [*note.sources.split(","), *(id for each in drawn_on for id in (each.id, *each.sources.split(",")))]
    note = replace(
        note,
        tier="rule" if act.rule else "lasting" if act.sure else "passing",
        guessed=not act.sure,
        kinds=",".join(act.kinds),
        project=project if all(fact.project for fact in restated) else None,
        ends=act.ends.timestamp() if act.ends else next((rule.ends for rule in rules), None),
        sources=",".join(dict.fromkeys(filter(None, sources))),
        model=model,
    )
    capture.add(desk, note, act.vector)
    if act.topics:
        [own] = index.of(journal, "fact", note.id)
        history.add_passage(desk, Passage(0, desk.redact(act.topics), note.at, fact=note.id, previous=own.number))
    stored.add(journal, note.turn, [act], READER)
    for fact in (each for each in restated if scope.may_replace(each, note) and not each.is_rule):
        if fact.mark:
            covered = facts.worded_in(journal, fact.id)
            capture.replace_one(desk, fact, note)
            capture.stand_for(desk, note, [each.id for each in covered if each.id != fact.id])
        elif not fact.worded_in:
            capture.stand_for(desk, note, [fact.id])
    _retire(desk, act, note)


def _is_over(desk: Desk, act: Note) -> bool:
    """The owner has had these words forgotten, or has changed or lifted what its turns said since then."""
    journal, words = desk.journal, subject_words(act.words)
    if any(facts.is_forgotten(journal, mark) for mark in (key_of(act.words), forget.gist_mark(act.words)) if mark):
        return True
    numbers = {turn.number for turn in act.sources}
    for old in (fact for number in numbers for fact in facts.of_turn(journal, number) if fact.status != "current"):
        later = facts.get(journal, old.successor)
        if not (later and later.turn in numbers) and overlap(subject_words(old.text), words) >= RESTATES:
            return True
    return False


def _retire(desk: Desk, act: Note, note: Fact) -> None:
    for old in _current(desk, [*act.replaces, *act.may_replace]) if note.status == "current" else ():
        if old.id != note.id and scope.holds_in(old, note.project):
            capture.supersede(desk, old, note, sure=old.id in act.replaces and scope.may_replace(old, note))
            files.mark_stale(desk.journal, log_of(old.at))


def _regrade(desk: Desk, act: Confirm | Withdraw) -> None:
    for fact in _current(desk, [act.fact]):
        if isinstance(act, Confirm):
            grade(desk, fact, "lasting")
        elif any(each.fact == fact.id for each in stored.of_kind(desk.journal, fact.turn, Confirm)):
            continue  # the owner has confirmed it
        else:
            grade(desk, fact, "guessed" if act.was == "lasting" else "passing")
        stored.add(desk.journal, fact.turn, [act], READER)


def grade(desk: Desk, fact: Fact, to: str) -> None:
    """It counts as said a second later, which is how another machine knows the newer line."""
    tier = "lasting" if to == "lasting" else "passing"
    facts.change(desk.journal, fact.id, tier=tier, guessed=to == "guessed", said=fact.said + 1)
    capture.withdraw(desk, fact)
    files.mark_stale(desk.journal, log_of(fact.at))
    long_term.UNPROMOTED.set(desk.journal, True)


def take_back(desk: Desk, fact: Fact, was: Mapping[str, Any]) -> None:
    """`was` is how the fact stood before a reading. A note that the reading added gives way to what it replaced."""
    if was["status"] != "current":
        for old in facts.predecessors(desk.journal, fact.id):
            restore(desk, old)
        capture.end(desk, fact)
    elif (was["status"], was["successor"]) != (fact.status, fact.successor):
        facts.change(desk.journal, fact.id, status="current", successor=was["successor"])
        capture.withdraw(desk, fact)
        for each in filter(None, (fact, facts.get(desk.journal, fact.successor))):
            files.mark_stale(desk.journal, log_of(each.at))
    else:
        grade(desk, fact, "guessed" if was["guessed"] else was["tier"])
    files.mark_stale(desk.journal, MEMORY)


def restore(desk: Desk, fact: Fact) -> bool:
    """Takes back what a model did to this fact. Returns False if it did nothing."""
    journal, later = desk.journal, facts.get(desk.journal, fact.successor)
    withdrawn = [each for each in stored.of_kind(journal, fact.turn, Withdraw) if each.fact == fact.id]
    if later and later.mark and fact.status != "removed":
        amend.restore(desk, fact)
    elif withdrawn and fact.status == "current" and fact.tier == "passing":
        grade(desk, fact, withdrawn[0].was)
    else:
        return False
    files.mark_stale(journal, MEMORY)
    return True
