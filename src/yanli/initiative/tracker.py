"""Our section of the tracker: a line for each item, which the owner may tick, change or delete."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, get_args

from yanli.desk import TRACKER, Desk, Keeper
from yanli.errors import YanliError
from yanli.initiative import schedules
from yanli.store import changes, drafts, facts, files, items, notices, sections, turns
from yanli.store.items import Item, Kind
from yanli.store.sections import Entry
from yanli.text import clean

_GROUPS = {
    "commitments": ("reminder", "promise", "task"),
    "patterns": ("pattern",),
    "reviews": ("decision",),
    "ideas": ("idea",),
}
_LINE = re.compile(r"(?:\[(?P<tick>.?)\] ?)?(?P<text>.*?)(?: ?\[→ (?P<remark>[^\]]*)\])?")
_CLOSED = 30


def add(desk: Desk, item: Item) -> Item:
    files.mark_stale(desk.journal, TRACKER)
    return items.add(desk.journal, item)


def change(desk: Desk, item: Item, **values: Any) -> None:
    items.change(desk.journal, item.id, **values)
    if is_ours(item):
        files.mark_stale(desk.journal, TRACKER)


def close(desk: Desk, item: Item, status: Literal["done", "dismissed"]) -> None:
    change(desk, item, status=status)
    notices.close_about(desk.journal, item.id)


def still_open(desk: Desk, kind: Kind) -> list[Item]:
    return [each for each in items.still_open(desk.journal) if each.kind == kind]


def is_ours(item: Item) -> bool:
    """Others stay in the owner's own file, which we only read."""
    return not (item.source or "").lower().endswith(".md")


def when(desk: Desk, item: Item) -> str:
    due = f"{desk.local(item.due):%Y-%m-%d %H:%M}" if item.due else ""
    return desk.say("unscheduled", when=due) if due and item.source == items.UNSCHEDULED else due


def rows(desk: Desk) -> list[str]:
    listed = [each for each in items.still_open(desk.journal) if is_ours(each)]
    groups = {group: [each for each in listed if each.kind in kinds] for group, kinds in _GROUPS.items()}
    found = [sections.fixed(desk.say("tracker_editable"))]
    for group, members in (groups | {"closed": list(filter(is_ours, items.closed(desk.journal, _CLOSED)))}).items():
        if members:
            found += [
                "",
                sections.fixed(f"## {desk.say(f'tracker_{group}')}"),
                *(_line(desk, each) for each in members),
            ]
    return found


def _line(desk: Desk, item: Item) -> str:
    is_open = item.status == "open"
    remark = f" [→ {when(desk, item)}]" if is_open and item.due else ""
    told = {"kind": item.kind, "at": item.at, "repeat": item.repeat, "timed": "1" if item.timed else None}
    told |= {"nudges": str(item.nudges or ""), "status": None if is_open else item.status}
    told |= {"edition": str(changes.get(desk.journal, item.id).edition or "")}
    told |= drafts.told_in_line(desk.journal, item.turn) if item.kind == "idea" else {}
    return sections.line(f"[{' ' if is_open else 'x'}] {item.text}{remark}", item.id, told)


def merge(desk: Desk, entries: list[Entry], deleted: set[str]) -> None:
    for entry in entries:
        line = _LINE.fullmatch(desk.redact(clean(entry.text)))
        item = items.get(desk.journal, entry.id)
        if not line or (item and not entry.edited and not _is_newer(desk, entry, item)):
            continue
        due, ticked = _due(desk, line["remark"] or ""), (line["tick"] or " ") != " "
        if not item:
            _restore(desk, entry, line["text"], due, ticked)
        elif ticked or not line["text"]:
            close(desk, item, "dismissed" if entry.provenance.get("status") == "dismissed" else "done")
        else:
            timed = entry.edited or "timed" in entry.provenance
            moved: dict[str, Any] = {"due": due, "timed": timed} if due and abs(due - (item.due or 0)) >= 60 else {}
            if moved and item.kind == "reminder":  # or a snoozed notice would come at the old time
                notices.close_about(desk.journal, item.id)
            if not entry.edited and "repeat" in entry.provenance:  # it was narrowed on another machine
                with suppress(YanliError):
                    moved["repeat"] = schedules.parse(desk, entry.provenance["repeat"])
            change(desk, item, text=line["text"], status="open", **moved)
        if not entry.edited:
            changes.set_edition(desk.journal, entry.id, entry.number("edition"))
    for id in deleted:
        if (item := items.get(desk.journal, id)) and item.status == "open":
            close(desk, item, "dismissed")


def _is_newer(desk: Desk, entry: Entry, item: Item) -> bool:
    """It was changed on another machine. Where both changed it, closing wins."""
    ours = (changes.get(desk.journal, item.id).edition, item.status != "open")
    return (entry.number("edition"), "status" in entry.provenance) > ours


def _due(desk: Desk, remark: str) -> float | None:
    if written := re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d", remark):
        with suppress(ValueError):
            return datetime.fromisoformat(written[0]).replace(tzinfo=desk.now.tzinfo).timestamp()
    named = desk.reader.times.moment(remark, desk.now)
    return named.at.timestamp() if named else None


def _restore(desk: Desk, entry: Entry, text: str, due: float | None, ticked: bool) -> None:
    """The journal was lost, or the file came from another machine."""
    told = entry.provenance
    if facts.is_forgotten(desk.journal, entry.id):
        return
    kind: Kind = next((each for each in get_args(Kind) if each == told.get("kind")), "task")
    with suppress(YanliError, ValueError):
        repeat = schedules.parse(desk, told["repeat"]) if "repeat" in told else None
        at = datetime.fromisoformat(told.get("at", desk.at)).astimezone(desk.now.tzinfo).isoformat()
        # A file's word starts no run of a model, so a promise comes back as a reminder.
        words = "" if kind == "reminder" else text  # a reminder is not in the very words of its message
        kind, turn = "reminder" if kind == "promise" else kind, turns.saying(desk.journal, words, told.get("at", ""))
        if kind == "idea" and "from" in told:
            turn = drafts.restore(desk.journal, entry, text, at)
        item = Item(entry.id, kind, text, at, due, "timed" in told, repeat, turn=turn)
        add(desk, item)
        closed = "dismissed" if told.get("status") == "dismissed" else "done"
        change(desk, item, status=closed if ticked else "open", nudges=int(told.get("nudges", 0)))


KEEPER = Keeper("Proactive Tracker", rows, merge)
