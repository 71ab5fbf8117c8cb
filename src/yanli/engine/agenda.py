"""The agenda when it is asked for outright."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from yanli import answers as a
from yanli import events as e
from yanli.desk import Desk
from yanli.engine import calendars
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import agenda, agenda_lines, agenda_talk
from yanli.store import agenda as stored
from yanli.store.agenda import Entry
from yanli.text import clean
from yanli.wording import tell

_MOST_DAYS = 3660


def handle(workspace: Workspace, event: e.Agenda) -> a.AgendaAnswer:
    if event.sender != "owner" or not event.private:
        return a.AgendaAnswer(note=workspace.unlocked_desk(event.at).say("private_only"))
    calendars.keep_fresh(workspace, event.at)
    with workspace.desk(event.at) as desk:
        agenda_lines.follow(desk)
        if event.action != "list":
            return a.AgendaAnswer(note=_change(desk, event))
        first = _day(event.start) if event.start else desk.now.date()
        found = agenda.between(desk, first, first + timedelta(min(event.days, _MOST_DAYS) - 1))
        return a.AgendaAnswer(tuple(_public(desk, each) for each in found))


def _day(given: str) -> date:
    try:
        if 1900 < (day := date.fromisoformat(given.strip())).year < 2200:
            return day
    except ValueError:
        pass
    raise YanliError("bad_field", tell("agenda_bad_day", day=repr(given[:40])))


def _public(desk: Desk, entry: Entry) -> a.AgendaEntry:
    when = entry.day, entry.time, entry.last_day, entry.end_time
    return a.AgendaEntry(
        entry.id, entry.kind, entry.text, *when, entry.repeat, entry.calendar, agenda.line(desk, entry)
    )


def _change(desk: Desk, event: e.Agenda) -> str:
    id = clean(event.entry).strip()
    if not (entry := stored.get(desk.journal, id)):
        raise YanliError("not_found", tell("no_such_entry", id=repr(id[:40])))
    if entry.calendar:
        raise YanliError("bad_field", tell("entry_is_a_calendars", id=entry.id))
    if event.action == "cancel":
        agenda_talk.drop(desk, entry)
        return desk.say("entry_cancelled", line=agenda.line(desk, entry))
    changed = _moved(desk, entry, _day(event.start), event.time.strip()) if event.action == "move" else entry
    when = {name: getattr(changed, name) for name in ("day", "time", "last_day", "end_time")}
    agenda.change(desk, entry.id, at=desk.at, status="open", **when)
    return desk.say("entry_stands", line=agenda.line(desk, changed))


def _moved(desk: Desk, entry: Entry, day: date, hour: str) -> Entry:
    """It keeps its length. The days of a guess are only those among which it falls."""
    try:
        start = datetime.strptime(f"{day} {hour or '00:00'}", "%Y-%m-%d %H:%M")
    except ValueError:
        raise YanliError("bad_field", tell("agenda_bad_time", time=repr(hour[:40]))) from None
    last = day + (entry.last - entry.first) if entry.last_day and entry.status != "guessed" else None
    if (last or day) < desk.now.date() and not entry.repeat:
        raise YanliError("bad_schedule", tell("item_needs_a_time", text=day))
    end = None
    if hour and entry.time and entry.end_time:
        end = start + (datetime.strptime(entry.end_time, "%H:%M") - datetime.strptime(entry.time, "%H:%M"))
    moved = replace(entry, day=str(day), last_day=str(last) if last else None)
    return replace(moved, time=f"{start:%H:%M}" if hour else None, end_time=f"{end:%H:%M}" if end else None)


def as_ics(workspace: Workspace) -> bytes:
    """What is to come, less what was read from a calendar, which has it already."""
    from yanli.initiative import ics

    with workspace.desk() as desk:
        agenda_lines.follow(desk)
        found = agenda.between(desk, desk.now.date(), desk.now.date() + timedelta(_MOST_DAYS))
        own = [each for each in found if each.calendar in {None, agenda_lines.FILE}]
        once = {(each.id, each.repeat == "lunar" and each.day): each for each in reversed(own)}
        return ics.write(reversed(once.values()), desk.now)
