"""The mark on a message whose appointment has since moved or been called off."""

from yanli.desk import Desk
from yanli.store import agenda
from yanli.store.agenda import Entry
from yanli.text import clip


def agenda_mark(desk: Desk, turn: int) -> str:
    """What the agenda now has in place of the day that this turn gave. It is private, and mostly empty."""
    changed = agenda.changed_since(desk.journal, turn)
    return f" [→ {'; '.join(_as_it_stands(desk, each) for each in changed)}]" if changed else ""


def _as_it_stands(desk: Desk, entry: Entry) -> str:
    text = clip(entry.text, 60).replace("]", ")")
    if entry.status == "off":
        return desk.say("entry_since_dropped", text=text)
    when = " ".join(filter(None, [entry.day, entry.time, entry.last_day and f"– {entry.last_day}"]))
    return desk.say("entry_since_moved", text=text, when=when)
