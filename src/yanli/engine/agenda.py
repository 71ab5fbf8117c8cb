"""The agenda when it is asked for outright, and keeping the owner's calendars fresh with the journal unlocked."""

import logging
import threading
import time
from datetime import date, datetime, timedelta
from pathlib import Path
from weakref import WeakKeyDictionary

from yanli import answers as a
from yanli import durable
from yanli import events as e
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError, explain
from yanli.initiative import agenda, agenda_lines, agenda_talk, own_calendars
from yanli.initiative.own_calendars import Calendar
from yanli.store import agenda as stored
from yanli.store.agenda import Entry
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.text import clean
from yanli.wording import tell

_READ = Slot[dict[str, str]]("calendars read", {})  # by id, the version of each that was last tried
_FETCH_SECONDS, _TICK_WAITS = 20, 0.5
_MOST_DAYS = 3660
_threads: WeakKeyDictionary[Workspace, threading.Thread] = WeakKeyDictionary()


def handle(workspace: Workspace, event: e.Agenda) -> a.AgendaAnswer:
    if event.sender != "owner" or not event.private:
        return a.AgendaAnswer(note=workspace.unlocked_desk(event.at).say("private_only"))
    keep_fresh(workspace, event.at)
    with workspace.desk(event.at) as desk:
        agenda_lines.follow(desk)
        if event.action == "cancel":
            return a.AgendaAnswer(note=_cancel(desk, clean(event.entry).strip()))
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


def _cancel(desk: Desk, id: str) -> str:
    if not (entry := stored.get(desk.journal, id)):
        raise YanliError("not_found", tell("no_such_entry", id=repr(id[:40])))
    if entry.calendar:
        raise YanliError("bad_field", tell("entry_is_a_calendars", id=entry.id))
    agenda_talk.drop(desk, entry)
    return desk.say("entry_cancelled", line=agenda.line(desk, entry))


def as_ics(workspace: Workspace) -> bytes:
    """What is to come, less what was read from a calendar, which has it already."""
    from yanli.initiative import ics

    with workspace.desk() as desk:
        agenda_lines.follow(desk)
        found = agenda.between(desk, desk.now.date(), desk.now.date() + timedelta(_MOST_DAYS))
        own = [each for each in found if each.calendar in {None, agenda_lines.FILE}]
        once = {(each.id, each.repeat == "lunar" and each.day): each for each in reversed(own)}
        return ics.write(reversed(once.values()), desk.now)


def add_calendar(workspace: Workspace, source: str) -> tuple[Calendar, int]:
    """Only one that can be read is added. Returns it with the number of its entries."""
    folder, source = workspace.journal.workspace, source.strip()
    scheme, is_address, rest = source.partition("://")
    if is_address and scheme.lower() not in {"http", "https", "webcal", "webcals"}:
        raise YanliError("bad_field", tell("calendar_bad_scheme"))
    if is_address:
        source = f"{'http' if scheme.lower() == 'http' else 'https'}://{rest}"
    else:
        source = str(Path(source).expanduser().absolute())
    listed = own_calendars.of(folder)
    calendar = next(
        (each for each in listed if each.source == source), Calendar(new_id(), source, str(folder.resolve()))
    )
    now = workspace.unlocked_desk().now
    version, (found, fault) = _version(calendar, now), _entries(calendar, now)
    own_calendars.save(folder, dict.fromkeys([*listed, calendar]))
    with workspace.desk() as desk:
        _keep(desk, calendar.id, version, found, fault)
    return calendar, len(found)


def remove_calendar(workspace: Workspace, id: str) -> None:
    listed = own_calendars.of(workspace.journal.workspace)
    if id not in {each.id for each in listed}:
        raise YanliError("not_found", tell("no_such_calendar"))
    own_calendars.save(workspace.journal.workspace, [each for each in listed if each.id != id])
    keep_fresh(workspace, None)


def on_tick(workspace: Workspace, at: datetime | None) -> None:
    """A message may be waiting behind a tick, so a slow feed goes on by itself."""
    running = _threads.get(workspace)
    if own_calendars.list_file().exists() and not (running and running.is_alive()):
        thread = threading.Thread(target=_keep_fresh_quietly, args=(workspace, at), name="yanli-calendars", daemon=True)
        _threads[workspace] = thread
        thread.start()
        thread.join(_TICK_WAITS)


def finish(workspace: Workspace) -> None:
    """A calendar that is not read by then is read at the next tick."""
    if running := _threads.pop(workspace, None):
        running.join(_FETCH_SECONDS)


def _keep_fresh_quietly(workspace: Workspace, at: datetime | None) -> None:
    try:
        keep_fresh(workspace, at)
    except (YanliError, OSError) as error:  # the next tick tries again
        logging.getLogger(__name__).warning("The calendars are behind: %s", error)


def keep_fresh(workspace: Workspace, at: datetime | None) -> None:
    """A calendar that cannot be read keeps the entries that it had, and `yanli doctor` shows why."""
    desk, journal = workspace.unlocked_desk(at), workspace.journal
    listed = own_calendars.of(journal.workspace)
    with journal.transaction(write=False):
        tried = _READ.get(journal)
    for id in tried.keys() - {each.id for each in listed}:
        with journal.transaction():
            _keep(desk, id, None, [])
    for calendar in listed:
        if (version := _version(calendar, desk.now)) != tried.get(calendar.id):
            try:
                found, fault = _entries(calendar, desk.now)
            except YanliError as error:
                found, fault = None, error.message
            with journal.transaction():
                _keep(desk, calendar.id, version, found, fault)


def _keep(desk: Desk, id: str, version: str | None, found: list[Entry] | None, fault: str | None = None) -> None:
    versions = _READ.get(desk.journal) | {id: version}
    _READ.set(desk.journal, {name: each for name, each in versions.items() if each})
    desk.note_fault(f"calendar {id}", fault)
    if found is not None:
        own_calendars.put(desk, id, found)


def _version(calendar: Calendar, now: datetime) -> str:
    """A feed is read each hour, and a file each day and when it changes. Either is read again in a new zone."""
    return f"{now:%Y-%m-%d %z} {now.hour if calendar.is_a_feed else durable.stamp(calendar.source)}"


def _entries(calendar: Calendar, now: datetime) -> tuple[list[Entry], str | None]:
    """With what the owner is to be told of the events that were left out."""
    from yanli.initiative import ics

    raw = _fetch(calendar) if calendar.is_a_feed else _load(Path(calendar.source))
    try:
        found, skipped = ics.read(raw, now)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):  # the libraries raise each of these
        raise YanliError("bad_field", tell("calendar_is_none", name=calendar.name)) from None
    told = tell("calendar_skipped", name=calendar.name, count=len(skipped), days=", ".join(skipped[:5]))
    return found, told if skipped else None


def _load(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise YanliError("not_found", tell("calendar_missing", name=file))
        if file.stat().st_size > durable.LARGEST:
            raise YanliError("too_large", tell("file_too_large", path=file, limit=durable.LARGEST // 2**20))
        return file.read_bytes()
    except OSError as error:
        raise explain(error, file) from error


def _fetch(calendar: Calendar) -> bytes:
    """The library's own messages hold the address, so none of them is passed on."""
    import httpx2

    logging.getLogger("httpx2").setLevel(logging.WARNING)
    body, deadline = bytearray(), time.monotonic() + _FETCH_SECONDS
    try:
        with httpx2.stream("GET", calendar.source, timeout=_FETCH_SECONDS, follow_redirects=True) as response:
            cause = None if response.is_success else f"HTTP {response.status_code}"
            for chunk in () if cause else response.iter_bytes():
                body += chunk
                if len(body) > durable.LARGEST or time.monotonic() > deadline:
                    cause = tell("calendar_too_long", megabytes=durable.LARGEST // 2**20, seconds=_FETCH_SECONDS)
                    break
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        cause = type(error).__name__
    if cause:
        raise YanliError("not_found", tell("calendar_unreachable", name=calendar.name, cause=cause))
    return bytes(body)
