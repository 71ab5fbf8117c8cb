"""Which reminder the owner means: by its subject, by its time, or because it has just come up."""

from yanli.desk import Desk
from yanli.initiative import reminders, topics, tracker
from yanli.reading.times import moments as times
from yanli.store import notices
from yanli.store.items import Item
from yanli.store.turns import Turn
from yanli.text import quote


def meant(desk: Desk, turn: Turn, name: str, when: str, among: list[Item]) -> list[Item]:
    """Several, if the words do not tell them apart."""
    if topics.topic(name):
        named = topics.nearest(among, name)
        return due_at(desk, named, when) or named
    if times.moment(when, desk.now):
        return due_at(desk, among, when)
    told = notices.last_told(desk.journal, desk.clock - 86_400)
    raised = {note.item for note in told if note.kind in {"commitment", "overdue"}}
    if raised and not reminders.just_set(desk, turn):
        return [each for each in among if each.id in raised]
    return reminders.just_set(desk, turn) or [each for each in among if each.kind == "reminder"]


def due_at(desk: Desk, among: list[Item], when: str) -> list[Item]:
    named = times.moment(when, desk.now)
    any_day = not times.names_a_day(when, desk.now.date())

    def fits(item: Item) -> bool:
        due = desk.local(item.due or 0)
        clock = times.clock_near(when, due.time()) or due.time()
        return bool(named and (any_day or due.date() == named.at.date()) and clock == due.time())

    return list(filter(fits, among))


def ask_which(desk: Desk, among: list[Item]) -> str:
    listed = "; ".join(f"{quote(each.text, 60)} ({tracker.when(desk, each)})" for each in among[:5])
    return desk.say("which_reminder", listed=listed)
