"""Ticking off, moving and reopening an item of the tracker, when the owner names it outright."""

import re

from yanli.acts.times import Moment
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.events import Reminders
from yanli.initiative import endings, reminders, schedules, tracker
from yanli.store import items, notices
from yanli.store.items import Item
from yanli.store.schedules import next_after, once, slots
from yanli.text import clean, clip
from yanli.wording import tell


def handle(desk: Desk, event: Reminders) -> str:
    item = items.get(desk.journal, clean(event.item).strip())
    if not item or (item.status == "open") == (event.action == "reopen"):
        raise YanliError("not_found", tell("no_such_item", id=repr(event.item[:40])))
    if event.action == "move":
        return _move(desk, item, clean(event.when))
    if event.action == "done":
        return _tick_off(desk, item)
    tracker.change(desk, item, status="open")
    return desk.say("brought_back", text=clip(item.text, 100))


def _tick_off(desk: Desk, item: Item) -> str:
    """Of a series, only the next time is done."""
    text, due = clip(item.text, 100), desk.local(item.due or desk.clock)
    later = slots(item.repeat or "", due, desk.now) if endings.goes_on(desk, item.id) else ()
    if not (coming := next((each for each in later if each > max(due, desk.now)), None)):
        tracker.close(desk, item, "done")
        return desk.say("accepted", text=text)
    tracker.change(desk, item, due=coming.timestamp())
    notices.close_about(desk.journal, item.id)
    return desk.say("done_this_time", text=text, when=f"{coming:%Y-%m-%d %H:%M}")


def _move(desk: Desk, item: Item, when: str) -> str:
    """Of a series, only the next time moves."""
    schedule = schedules.parse(desk, when)
    if not once(schedule) or not (at := next_after(schedule, desk.now)):
        raise YanliError("bad_schedule", tell("item_needs_a_time", text=repr(when[:80])))
    moved = reminders.move(desk, item, Moment(at, not re.fullmatch(r"[\d-]{10}", when.strip()), item.repeat))
    tracker.change(desk, moved, nudges=0)
    return desk.say("item_moved", text=clip(item.text, 100), when=f"{at:%Y-%m-%d %H:%M}")
