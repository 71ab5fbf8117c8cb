"""Reading the owner's calendar files and feeds into the agenda, with the journal unlocked."""

import logging
import time
from datetime import datetime
from functools import partial
from pathlib import Path

from yanli import durable
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError, explain
from yanli.initiative import own_calendars
from yanli.initiative.own_calendars import Calendar
from yanli.store.agenda import Entry
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.wording import tell

_READ = Slot[dict[str, str]]("calendars read", {})  # by id, the version of each that was last tried
_FETCH_SECONDS, _TICK_WAITS = 20, 0.5


def add(workspace: Workspace, source: str) -> tuple[Calendar, int]:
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


def remove(workspace: Workspace, id: str) -> None:
    listed = own_calendars.of(workspace.journal.workspace)
    if id not in {each.id for each in listed}:
        raise YanliError("not_found", tell("no_such_calendar"))
    own_calendars.save(workspace.journal.workspace, [each for each in listed if each.id != id])
    keep_fresh(workspace, None)


def on_tick(workspace: Workspace, at: datetime | None) -> None:
    """A message may be waiting behind a tick, so a slow feed goes on by itself."""
    if own_calendars.list_file().exists() and not workspace.calendars.is_busy:
        workspace.calendars.start(partial(_keep_fresh_quietly, workspace, at))
        workspace.calendars.wait(_TICK_WAITS)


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
