"""Turning statements into facts: repeats merge, and a correction retires what it replaces."""

import re
from dataclasses import replace
from datetime import datetime

from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.language import dates
from yanli.memory import history, links, pairs, scope, subjects, updates
from yanli.memory.own_words import asserted
from yanli.memory.signals import Statement
from yanli.store import facts, files, turns
from yanli.store.facts import TIERS, Fact, Origin, Tier
from yanli.store.index import Passage
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import fold
from yanli.wording import cue

_KEY = re.compile(r"-?\d+(?:[.,:/-]\d+)*|[+#$£€¥%]|[^\W\d]")


def key_of(text: str) -> str:
    """The same for "I prefer window seats" and "i prefer  Window seats!", and not for rooms 12 and 21."""
    folded = fold(text)
    return " ".join(_KEY.findall(cue("padding").sub("", folded))) or folded


def new_fact(turn: Turn, text: str, kinds: str, tier: Tier, origin: Origin) -> Fact:
    said = datetime.fromisoformat(turn.at)
    return Fact(
        id=new_id(),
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
        dates=dates.explain(text, said.date()),
    )


def keep(desk: Desk, turn: Turn, statement: Statement, origin: Origin = "owner", agent: str | None = None) -> Fact:
    tier = statement.tier if origin == "owner" else "lasting"
    said = new_fact(turn, statement.text, ",".join(statement.kinds), tier, origin)
    fact = scope.settle(said, statement.chances, agent)
    if repeat := _repeat_of(desk, fact):
        return _mention_again(desk, repeat, fact)
    if origin == "owner" and (statement.chances["correction"] >= 0.5 or subjects.announces_change(statement.text)):
        _keep_what_is_corrected(desk, said)
    link = links.find(desk, fact if scope.is_persona(fact) else said, statement) if origin == "owner" else None
    link = link if link and scope.may_replace(link[0], fact) else None
    if link:
        old, sure = link
        fact = replace(fact, project=scope.of_correction(old, fact)) if sure else fact
        if sure and old.tier != "passing" and not cue("only_now").search(fact.text):
            fact = replace(fact, tier=_inherited(old.tier, fact.tier))
        if sure and not updates.about(old.text) & updates.about(fact.text):
            fact = replace(fact, topic=old.topic or updates.topic(old.text, fact.text))
    add(desk, fact, statement.vector)
    if link:
        supersede(desk, link[0], fact, sure=link[1])
    return fact


def _keep_what_is_corrected(desk: Desk, correction: Fact) -> None:
    """A message that seemed to carry no signal did carry one, if the next message corrects it."""
    for turn in turns.last_from_owner(desk.journal, before=correction.turn):
        plain = len(turn.text) < 100 and turn.text == turn.brief and not cue("question").search(turn.text)
        new = plain and turn.project == correction.project and not facts.of_turn(desk.journal, turn.number)
        if new and turn.text == asserted(turn.text) and pairs.chance(desk.meaning, turn.text, correction.text) >= 0.5:
            add(desk, new_fact(turn, turn.text, "value", "passing", "owner"))
            files.mark_stale(desk.journal, log_of(turn.at))


def _inherited(old: Tier, new: Tier) -> Tier:
    """A correction lasts as long as what it corrects, but is never shown more widely for that."""
    return max(new, "rule" if old == "form" else old, key=TIERS.index)


def add(desk: Desk, fact: Fact, vector: Vector | None = None) -> None:
    facts.add(desk.journal, fact)
    history.add_passage(desk, Passage(0, fact.text, fact.at, fact=fact.id), vector)
    files.mark_stale(desk.journal, SESSION_STATE)
    if fact.tier != "passing":
        desk.journal.set("unpromoted", True)


def supersede(desk: Desk, old: Fact, new: Fact, *, sure: bool) -> None:
    facts.change(desk.journal, old.id, successor=new.id, status="replaced" if sure else "current")
    withdraw(desk, old)


def retire(desk: Desk, fact: Fact) -> None:
    """The owner took its line out. It stays in the journal as history, and leaves every file."""
    facts.change(desk.journal, fact.id, status="removed")
    withdraw(desk, fact)
    for each in (fact, *facts.predecessors(desk.journal, fact.id)):
        files.mark_stale(desk.journal, log_of(each.at))


def take_back(desk: Desk, turn: int | None, sentence: str) -> None:
    """A rule that was lifted becomes history, or the model would go on obeying it. A line that says more stays."""
    for fact in facts.of_turn(desk.journal, turn) if turn else ():
        if fact.status == "current" and fact.key == key_of(sentence):
            facts.change(desk.journal, fact.id, status="replaced", successor=None)
            withdraw(desk, fact)
            files.mark_stale(desk.journal, log_of(fact.at))


def withdraw(desk: Desk, fact: Fact) -> None:
    """MEMORY.md changes in batches, but must not go on showing a host something untrue."""
    files.mark_stale(desk.journal, SESSION_STATE)
    if files.is_written(desk.journal, MEMORY, fact.worded_in or fact.id):
        files.mark_stale(desk.journal, MEMORY)
    for each in facts.worded_in(desk.journal, fact.worded_in):
        facts.change(desk.journal, each.id, wording=None, worded_in=None)


def _repeat_of(desk: Desk, fact: Fact) -> Fact | None:
    for old in facts.with_key(desk.journal, fact.key):
        same = (old.dates, old.project) == (fact.dates, fact.project) and not old.topic and not old.successor
        if same and old.status == "current" and (old.origin != "agent" or fact.origin == "agent"):
            return old
    return None


def _mention_again(desk: Desk, old: Fact, again: Fact) -> Fact:
    if again.origin == "agent":
        return old
    tier = max(old.tier, again.tier, key=TIERS.index)
    changes = {"mentions": old.mentions + 1, "said": max(old.said, again.said), "tier": tier}
    facts.change(desk.journal, old.id, **changes)
    files.mark_stale(desk.journal, SESSION_STATE)
    if tier != old.tier:
        desk.journal.set("unpromoted", True)
    return old
