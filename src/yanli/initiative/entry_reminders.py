"""A reminder of an appointment goes where the appointment goes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from yanli.acts import Act
from yanli.acts.agenda import MoveEntry
from yanli.acts.initiative import MoveReminder
from yanli.acts.times import Moment
from yanli.desk import Desk
from yanli.initiative import agenda, endings, reminders, tracker
from yanli.store import agenda as stored
from yanli.store.agenda import Entry
from yanli.store.items import Item

_EARLIEST = timedelta(hours=36)  # before the entry, which takes in the morning of the day before


def of(desk: Desk, entry: Entry) -> list[Item]:
    """Those that come shortly before it, and name the entry and nothing more. "Buy a gift for it" is an errand."""
    topic, begins = desk.reader.commitments.topic, _begins(desk, entry)
    about = topic(entry.text)
    timed = ((each, desk.local(each.due)) for each in tracker.still_open(desk, "reminder") if each.due)
    before = (each for each, due in timed if not each.repeat and begins - _EARLIEST <= due <= begins)
    return [each for each in before if about and topic(each.text) == about and not entry.repeat]


def move(desk: Desk, old: Entry, new: Entry) -> None:
    """Each comes as long before it as it did. Its words named the old time, so it takes the entry's."""
    shift = _begins(desk, new) - _begins(desk, old) if old.time and new.time else new.first - old.first
    for item in of(desk, old):
        if item.due and shift:
            at = max(desk.local(item.due) + shift, desk.now)
            tracker.change(desk, item, text=(text := agenda.line(desk, new)))
            reminders.move(desk, replace(item, text=text), Moment(at, bool(item.timed)))


def without_those_moved(desk: Desk, acts: Sequence[Act]) -> list[Act]:
    """ "The dentist has moved to 11" also reads as a move of the reminder, but 11 is the entry's hour."""
    entries = filter(None, (stored.get(desk.journal, each.entry) for each in acts if isinstance(each, MoveEntry)))
    done = {
        (item.id, at)
        for each in entries
        for item in of(desk, each)
        for at in (item.due, _begins(desk, each).timestamp())
    }
    return [
        each for each in acts if not (isinstance(each, MoveReminder) and (each.item, each.when.at.timestamp()) in done)
    ]


def end(desk: Desk, entry: Entry) -> None:
    for item in of(desk, entry):
        endings.end(desk, item.id)


def _begins(desk: Desk, entry: Entry) -> datetime:
    return datetime.fromisoformat(f"{entry.day} {entry.time or '23:59'}").replace(tzinfo=desk.now.tzinfo)
