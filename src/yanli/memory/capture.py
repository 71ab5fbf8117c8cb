"""Turning statements into facts: repeats merge, and a sure correction retires what it replaces."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from yanli.acts import Act
from yanli.acts.memory import Replace, State
from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.effects import projects
from yanli.language import values
from yanli.memory import buffer, days, history, long_term, recall, scope
from yanli.store import changes, facts, files, hidden, turns
from yanli.store.changes import Change
from yanli.store.facts import TIERS, Fact, Mark, Origin, Tier
from yanli.store.index import Passage
from yanli.store.journal import new_line_id
from yanli.store.keys import key_of
from yanli.store.permissions import Hold
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import clip, overlap, subject, subject_words
from yanli.thresholds import RESTATES

_NOTES = "notes"  # the session of their turns
_ENDED_IN_DOUBT = Slot[list[str]]("ended in doubt", [])  # the ids of facts


def new_fact(desk: Desk, turn: Turn, text: str, kinds: str, tier: Tier, origin: Origin) -> Fact:
    said = datetime.fromisoformat(turn.at)
    return Fact(
        id=new_line_id(),
        text=text,
        key=key_of(text),
        kinds=kinds,
        tier=tier,
        origin=origin,
        private=turn.private,
        project=turn.project,
        session=turn.session,
        at=turn.at,
        turn=turn.number,
        said=said.timestamp(),
        dates=days.explain(desk.reader.times, text, said.date()),
    )


def new_note(desk: Desk, text: str, mark: Mark, sources: Sequence[Turn], about: str = "") -> Fact:
    """Ready for `add`. It gets a private turn of its own, outside the conversation, which stays as it is."""
    last = max(sources, key=lambda turn: turn.number)
    own = history.add_own_note(desk, _NOTES, text, last.project, last.at)
    stated = (fact.id for turn in sources for fact in facts.of_turn(desk.journal, turn.number))
    note = new_fact(desk, own, text, "", "lasting", "agent" if mark == "found" else "owner")
    return replace(note, mark=mark, sources=",".join([*(turn.id for turn in sources), *stated]), about=about)


def keep_all(
    desk: Desk, turn: Turn, acts: Sequence[Act], origin: Origin = "owner", agent: str | None = None
) -> list[Fact]:
    """The agent's own notes make no rule and replace nothing."""
    earlier = [each for each in acts if isinstance(each, Replace) and origin == "owner"]
    return [
        _keep(desk, _fact_of(desk, turn, each, origin, agent), each, [c for c in earlier if c.words == each.words])
        for each in acts
        if isinstance(each, State)
    ]


def _fact_of(desk: Desk, turn: Turn, stated: State, origin: Origin, agent: str | None) -> Fact:
    tier: Tier = "lasting" if origin == "agent" else stated.tier if stated.sure else "passing"
    fact = new_fact(desk, turn, stated.words, ",".join(stated.kinds), tier, origin)
    ends = stated.ends.timestamp() if stated.ends and tier != "lasting" else None
    return scope.settle(replace(fact, guessed=not stated.sure, ends=ends, topic=stated.answers), stated, agent)


def _keep(desk: Desk, fact: Fact, stated: State, replacing: Sequence[Replace]) -> Fact:
    if restored := facts.get(desk.journal, fact.id):  # from its own line, which a crash left ahead of the journal
        if restored.turn != fact.turn and (stand_in := turns.get(desk.journal, restored.turn)):
            history.remove(desk, stand_in)
        facts.change(desk.journal, fact.id, turn=fact.turn, private=fact.private, session=fact.session)
        return fact
    if repeat := repeat_of(desk, fact):
        return _mention_again(desk, repeat, fact)
    earlier = {old: each.sure for each in replacing if (old := facts.get(desk.journal, each.fact))}
    earlier = {old: sure and scope.may_replace(old, fact) for old, sure in earlier.items() if old.status == "current"}
    for old in (each for each, sure in earlier.items() if sure):
        fact = _in_place_of(old, fact)
    add(desk, fact, stated.vector)
    for old, sure in earlier.items():
        supersede(desk, old, fact, sure=sure)
    return fact


def _in_place_of(old: Fact, new: Fact) -> Fact:
    """A correction holds where and as long as the old value did, but is never shown more widely for that."""
    tier = max(new.tier, "rule" if old.tier == "form" else old.tier, key=TIERS.index)
    blanked = values.pattern().sub("…", old.text)
    # "Sorry, 517" says nothing without the statement that it corrects.
    topic = "" if subject(blanked) & subject(new.text) else old.topic or clip(blanked, 100)
    guessed = tier == "passing" and (old.guessed or new.guessed)
    return replace(new, tier=tier, project=old.project, topic=topic, guessed=guessed, ends=new.ends or old.ends)


def add(desk: Desk, fact: Fact, vector: Vector | None = None) -> None:
    if facts.is_forgotten(desk.journal, fact.key) and not changes.get(desk.journal, fact.id).erasures:
        changes.put(desk.journal, Change(fact.id, erasures=2))  # said anew, which other machines are not to refuse
    facts.add(desk.journal, fact)
    history.add_passage(desk, Passage(0, fact.text, fact.at, fact=fact.id), vector)
    files.mark_stale(desk.journal, SESSION_STATE)
    if fact.tier != "passing":
        long_term.UNPROMOTED.set(desk.journal, True)


def stand_for(desk: Desk, note: Fact, ids: Sequence[str]) -> None:
    for id in [note.id, *ids] if ids else ():
        facts.change(desk.journal, id, worded_in=note.id)


def _note_for(desk: Desk, fact: Fact) -> list[Fact]:
    note = facts.get(desk.journal, fact.worded_in)
    return [note] if note and note.stands_for_others and note.id != fact.id else []


def supersede(desk: Desk, old: Fact, new: Fact, *, sure: bool) -> None:
    """Puts the new fact in the place of the old, and of the note or the facts that say the same.

    A guess retires nothing. It is added after the old fact's last version, so that it hides no earlier guess.
    """
    alike = facts.worded_in(desk.journal, old.id) if old.stands_for_others else _note_for(desk, old)
    for each in {each.id: each for each in (*alike, old) if each.id != new.id}.values():
        if sure:
            replace_one(desk, each, new)
        elif new.id not in {version.id for version in recall.versions(desk, each)}:
            facts.change(desk.journal, recall.versions(desk, each)[-1].id, successor=new.id)


def replace_one(desk: Desk, old: Fact, new: Fact) -> None:
    facts.change(desk.journal, old.id, successor=new.id, status="replaced")
    withdraw(desk, old)


def correct_late(desk: Desk, old_id: str, new_id: str, *, sure: bool) -> None:
    """The old fact reached us after the one that corrects it."""
    old, new = facts.get(desk.journal, old_id), facts.get(desk.journal, new_id)
    if not old or not new or {old.status, new.status} != {"current"}:
        return
    if sure := sure and scope.may_replace(old, new):
        heir = _in_place_of(old, new)
        facts.change(desk.journal, new.id, tier=heir.tier, guessed=heir.guessed, topic=new.topic or heir.topic)
    supersede(desk, old, new, sure=sure)
    for each in (old, new):
        files.mark_stale(desk.journal, log_of(each.at))


def retire(desk: Desk, fact: Fact) -> None:
    """The owner took its line out. It stays in the journal as history, and leaves every file."""
    for note in _note_for(desk, fact):
        retire(desk, note)
    facts.change(desk.journal, fact.id, status="removed")
    hidden.RETIRED.set(desk.journal, [*hidden.RETIRED.get(desk.journal), fact.id])
    withdraw(desk, fact)
    for each in (fact, *facts.predecessors(desk.journal, fact.id)):
        files.mark_stale(desk.journal, log_of(each.at))


def take_back(desk: Desk, lifted: Hold) -> None:
    """A rule that was lifted becomes history, or the model would go on obeying it. A line that says more stays."""
    for fact in facts.of_turn(desk.journal, lifted.turn) if lifted.turn else ():
        if fact.status == "current" and fact.key == key_of(lifted.text):
            end(desk, fact)
    said = turns.get(desk.journal, lifted.turn)
    for note in facts.notes_from(desk.journal, [said.id]) if said else ():
        if note.status == "current" and overlap(subject_words(note.text), subject_words(lifted.text)) >= RESTATES:
            end(desk, note)


def end_what_has_run_out(desk: Desk, clock: float) -> None:
    """A clock that has leapt ahead may be wrong. If it goes back before its time has held, the rules hold again."""
    journal = desk.journal
    before, in_doubt = _ENDED_IN_DOUBT.get(journal), []
    run_out = facts.run_out(journal, clock)
    for fact in run_out:
        end(desk, fact)
    for id in [*before, *(fact.id for fact in run_out)]:
        ended = facts.get(journal, id)
        if not ended or ended.status != "replaced" or ended.successor or not ended.ends:
            continue  # the owner has had a say since
        if ended.ends > desk.clock:
            _begin_again(desk, ended)
        elif ended.ends > desk.settled:
            in_doubt.append(id)
    if in_doubt != before:
        _ENDED_IN_DOUBT.set(journal, in_doubt)


def _begin_again(desk: Desk, fact: Fact) -> None:
    facts.change(desk.journal, fact.id, status="current")
    for path in (SESSION_STATE, MEMORY, log_of(fact.at)):
        files.mark_stale(desk.journal, path)


def end(desk: Desk, fact: Fact) -> None:
    """It becomes history, with nothing in its place."""
    facts.change(desk.journal, fact.id, status="replaced", successor=None)
    withdraw(desk, fact)
    files.mark_stale(desk.journal, log_of(fact.at))


def withdraw(desk: Desk, fact: Fact) -> None:
    """MEMORY.md changes in batches, but must not go on showing a host something untrue."""
    files.mark_stale(desk.journal, SESSION_STATE)
    buffer.mark_stale(desk, fact.turn)
    if files.is_written(desk.journal, MEMORY, fact.worded_in or fact.id):
        files.mark_stale(desk.journal, MEMORY)
    for each in facts.worded_in(desk.journal, fact.worded_in):
        facts.change(desk.journal, each.id, wording=None, worded_in=None)


def repeat_of(desk: Desk, fact: Fact) -> Fact | None:
    for old in facts.with_key(desk.journal, fact.key):
        same = (old.dates, old.ends) == (fact.dates, fact.ends) and projects.same(old.project, fact.project)
        plain = not (old.topic or fact.topic)
        if same and plain and old.status == "current" and _weighs_as_much(old, fact):
            return old
    return None


def _weighs_as_much(old: Fact, new: Fact) -> bool:
    """The owner's words are never taken for a repeat of the agent's or a model's."""
    return (old.origin != "agent" or new.origin == "agent") and bool(old.mark) == bool(new.mark)


def _mention_again(desk: Desk, old: Fact, again: Fact) -> Fact:
    if again.origin == "agent":
        return old
    tier = max(old.tier, again.tier, key=TIERS.index)
    now = {"mentions": old.mentions + 1, "said": max(old.said, again.said), "tier": tier}
    facts.change(desk.journal, old.id, **now, guessed=old.guessed and tier == "passing")
    files.mark_stale(desk.journal, SESSION_STATE)
    if tier != old.tier:
        long_term.UNPROMOTED.set(desk.journal, True)
    return old
