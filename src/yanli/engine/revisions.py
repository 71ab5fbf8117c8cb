"""Keeping a record of what a model's reading changed, and taking one change back."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from yanli.acts.revisions import Batch
from yanli.desk import Desk
from yanli.initiative import agenda, tracker
from yanli.memory import revising
from yanli.security import holds
from yanli.store import agenda as entries
from yanli.store import facts, items, notices, permissions, revisions, turns
from yanli.store.agenda import Entry
from yanli.store.facts import Fact
from yanli.store.items import Item
from yanli.store.journal import Journal, new_id
from yanli.store.permissions import Hold
from yanli.store.revisions import Change, Revision, Thing

Target = Fact | Item | Entry | Hold
Fields = Mapping[str, Any]
# The fields that a reading may change.
_WATCHED: dict[Thing, tuple[str, ...]] = {
    "fact": ("status", "successor", "tier", "guessed"),
    "reminder": ("status", "due", "timed", "repeat"),
    "entry": ("status", "day", "time", "last_day", "end_time"),
    "hold": (),
}
# What a thing that was added becomes when that is taken back.
_GONE: dict[Thing, Fields] = {
    "fact": {"status": "replaced"},
    "reminder": {"status": "dismissed"},
    "entry": {"status": "off"},
    "hold": {},
}
_GET: dict[Thing, Callable[[Journal, str], Target | None]] = {
    "fact": facts.get,
    "reminder": items.get,
    "entry": entries.get,
    "hold": permissions.holds.get,
}
_MOST_NOTES = 200  # more than one answer can add


@contextmanager
def recording(desk: Desk, reading: str, batch: Batch) -> Iterator[None]:
    """Compares what the model could reach before and after, so that the record has what really happened."""
    last_turn = turns.last_number(desk.journal)
    known = (facts.get(desk.journal, each.id) for each in batch.known.values())
    before: dict[tuple[Thing, str], Target] = {("fact", each.id): each for each in known if each}
    before |= _plans(desk)
    yield
    notes = [each for each in facts.newest_of_any_status(desk.journal, _MOST_NOTES) if each.turn > last_turn]
    reached: list[tuple[Thing, str]] = [("fact", each.id) for each in reversed(notes)]
    for thing, id in dict.fromkeys([*reached, *before, *_plans(desk)]):
        old, new = before.get((thing, id)), find(desk, thing, id)
        if new and (not old or _fields(thing, old) != _fields(thing, new)):
            change = _name_of(old, new)
            was = _fields(thing, old) if old else _GONE[thing]
            became = {name: getattr(new, name) for name in was}
            revisions.add(
                desk.journal, Revision(new_id(), reading, thing, id, change, json.dumps(was), json.dumps(became))
            )


def _plans(desk: Desk) -> dict[tuple[Thing, str], Target]:
    found: dict[tuple[Thing, str], Target] = {("hold", each.id): each for each in holds.every(desk)}
    found |= {("reminder", each.id): each for each in items.still_open(desk.journal)}
    return found | {("entry", each.id): each for each in entries.not_over(desk.journal, desk.now.date())}


def _fields(thing: Thing, target: Target) -> Fields:
    return {name: getattr(target, name) for name in _WATCHED[thing]}


def _name_of(old: Target | None, new: Target) -> Change:
    if not old:
        return "reworded" if isinstance(new, Fact) and new.stands_for_others else "added"
    if not isinstance(old, Fact) or not isinstance(new, Fact):
        return "closed" if isinstance(new, Item | Entry) and new.status in {"done", "dismissed", "off"} else "moved"
    if new.successor != old.successor or new.status != old.status:
        return "doubted" if new.status == "current" else "retired"
    return "confirmed" if new.tier == "lasting" else "withdrawn"


def find(desk: Desk, thing: Thing, id: str) -> Target | None:
    return _GET[thing](desk.journal, id)


def stands(revision: Revision, target: Target) -> bool:
    """Whether the thing is still as the model left it."""
    return all(getattr(target, name) == value for name, value in json.loads(revision.became).items())


def take_back(desk: Desk, revision: Revision) -> Target | None:
    """None if the thing has changed since. A hold is not taken back here: the owner lifts it as any other."""
    target, was = find(desk, revision.thing, revision.target), json.loads(revision.was)
    if not target or isinstance(target, Hold) or not stands(revision, target):
        return None
    if isinstance(target, Fact):
        revising.take_back(desk, target, was)
        return target
    if isinstance(target, Entry):
        agenda.change(desk, target.id, at=desk.at, **was)
    else:
        tracker.change(desk, target, **was)
        notices.close_about(desk.journal, target.id)
    for untold in notices.in_state(desk.journal, "waiting"):  # "I moved…" is no longer true
        if untold.kind == "health" and target.text[:100] in untold.text:
            notices.change(desk.journal, untold.id, state="closed")
    return target
