"""What the owner asks to be reminded of."""

from dataclasses import replace

from yanli.acts.revisions import ReviseReminder
from yanli.acts.times import Moment
from yanli.desk import Desk
from yanli.initiative import tracker
from yanli.store import items, notices
from yanli.store.items import Item, Kind
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import clip, fold, one_line

# A message, and the reminders that it set or moved. The next message may change these without naming them.
JUST_SET = Slot[tuple[int | None, list[str]]]("just set", (None, []))


def add(desk: Desk, kind: Kind, text: str, when: Moment | None, turn: Turn, *, source: str | None = None) -> Item:
    """With no time, it stays listed and is not raised."""
    item = _at(Item(new_id(), kind, clip(one_line(text), 400), desk.at, turn=turn.number, source=source), when)
    for old in tracker.still_open(desk, kind):
        if (fold(old.text), old.due) == (fold(item.text), item.due):
            return old
    return tracker.add(desk, item)


def move(desk: Desk, item: Item, when: Moment) -> Item:
    moved = _at(item, when)
    tracker.change(desk, item, due=moved.due, timed=moved.timed, repeat=moved.repeat)
    notices.close_about(desk.journal, item.id)
    return moved


def revise(desk: Desk, act: ReviseReminder) -> bool:
    """On a model's word, so the owner is told. Returns whether anything changed."""
    item = items.get(desk.journal, act.item)
    if item and act.when:
        item, told = move(desk, item, act.when), "reminder_moved_later"
    elif item:
        tracker.close(desk, item, "done")
        told = "reminder_settled_later"
    elif act.item or not act.when or _is_set(desk, act, act.when):
        return False
    else:
        for untimed in (each for each in tracker.still_open(desk, "reminder") if each.turn == act.turn.number):
            tracker.close(desk, untimed, "dismissed")
        item, told = add(desk, "reminder", act.words, act.when, act.turn), "reminder_added_later"
    text = desk.say(told, when=tracker.when(desk, item), text=clip(item.text, 200))
    notices.add(desk.journal, "health", text, turn=item.turn or act.turn.number)
    return True


def _is_set(desk: Desk, act: ReviseReminder, when: Moment) -> bool:
    """Or was, and the owner has called it off."""
    every = [*tracker.still_open(desk, "reminder"), *items.closed(desk.journal, 50)]
    topic = desk.reader.commitments.topic
    alike = (each for each in every if each.due == when.at.timestamp() and topic(each.text) & topic(act.words))
    return any(alike) or any(each.turn == act.turn.number and each.due for each in every if each.kind == "reminder")


def _at(item: Item, when: Moment | None) -> Item:
    return replace(item, due=when.at.timestamp(), timed=when.timed, repeat=when.repeat) if when else item


def set_by(desk: Desk, message: Turn | None) -> list[Item]:
    number, ids = JUST_SET.get(desk.journal)
    if not message or message.number != number:
        return []
    return [item for id in ids if (item := items.get(desk.journal, id)) and item.status == "open"]
