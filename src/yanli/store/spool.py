"""Events that wait for the journal: a flushed file for each, in `.yanli/waiting/`, written without any shared lock.

Whoever is still answering an event holds a lock beside its file, and others leave it alone until that lock is gone.
"""

import errno
import json
import os
import re
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import apsw

from yanli import durable, errors, events, host_events
from yanli.errors import YanliError
from yanli.events import Event
from yanli.store.decisions import Decisions
from yanli.store.journal import SPOOL, Journal, ids_from, new_line_id, setting
from yanli.store.locks import Lock
from yanli.store.off_record import Mode
from yanli.store.state import Slot
from yanli.wording import tell

_FORMAT = 1
_FILE = re.compile(r"(\d+-\w+)\.json")  # a file system or a sync tool may leave others beside them
_KINDS = vars(events) | vars(host_events)
_TAKEN = Slot[list[str]]("taken", [])  # written in the same commit as the event, so that it is taken once
_REMEMBERED = 40  # ids that stay in that list after their files have gone, since a crash can bring a file back
_SPARES, _SPARE = 8, 8192  # files of so many blanks, whose room a message can take when the disk is full
_LITTER = 3600  # seconds after which a file that belongs to no event is a dead writer's


@dataclass(frozen=True)
class Screening:
    """What was settled about a message before any of it was written."""

    sent: str | None = None  # with its envelopes
    was: Mode = ""  # the conversation's, before it
    mode: Mode = ""
    marked: bool = False  # the journal gets a mark in its place
    run: str | None = None
    follows_compaction: bool = False
    lost_a_secret: bool = False


@dataclass(frozen=True)
class Entry:
    event: Event[Any]  # as it may rest on disk
    screening: Screening = field(default_factory=Screening)
    decided: Decisions = field(default_factory=Decisions)
    whole: Event[Any] | None = None  # with the words that are off the record. Only its own process has it
    id: str = field(default_factory=new_line_id)
    place: int = 0

    @property
    def name(self) -> str:
        return f"{self.place:020}-{self.id}"

    @property
    def turn_id(self) -> str:
        """Of a message, whoever takes it."""
        with ids_from(f"turn of {self.id}"):
            return new_line_id()


class Spool:
    def __init__(self, journal: Journal) -> None:
        self.folder = journal.path.with_name(SPOOL)
        self._own: dict[str, Entry] = {}  # by name, as are the next two
        self._unwritten: set[str] = set()
        self._attended: dict[str, Lock] = {}

    def names(self) -> list[str]:
        """Oldest first."""
        written = (found[1] for found in map(_FILE.fullmatch, self._files()) if found)
        return sorted({*written, *self._unwritten.copy()})

    def _files(self) -> list[str]:
        try:
            return os.listdir(self.folder)  # noqa: PTH208 - called for every event
        except (FileNotFoundError, NotADirectoryError):
            return []

    def entries(self) -> list[Entry]:
        try:
            return [entry for name in self.names() if (entry := self.get(name))]
        except OSError as error:
            raise errors.explain(error, self.folder) from error

    def get(self, name: str) -> Entry | None:
        """None if it is gone or half written."""
        if name in self._own:
            return self._own.get(name)
        try:
            stored = json.loads(self._file(name).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        if stored["format"] > _FORMAT:
            raise YanliError("newer_format", tell("store_newer", path=self._file(name), format=stored["format"]))
        given = stored["event"] | {"at": datetime.fromisoformat(stored["event"]["at"])}
        place, _, id = name.partition("-")
        event = _KINDS[stored["kind"]](**given)
        return Entry(event, Screening(**stored["screening"]), Decisions(**stored["decided"]), None, id, int(place))

    def add(self, entry: Entry) -> tuple[Entry, YanliError | None]:
        """It is attended until `leave` or `remove`. If the disk refuses it, it waits in memory."""
        last = max((int(name.partition("-")[0]) for name in self.names()), default=0)
        entry = replace(entry, place=max(time.time_ns(), last + 1))  # whatever the clock does
        lock = self._attended[entry.name] = Lock(self._file(entry.name, "lock"))
        try:
            durable.make_private_folder(self.folder.parent)
            with setting(durable.DRY_RUN, False):
                durable.hide_from_git(self.folder.parent)
            durable.make_private_folder(self.folder)
            lock.acquire()
            self._create(entry)
        except (OSError, apsw.Error) as error:
            self._keep_in_memory(entry)
            cause = error if isinstance(error, OSError) else self._why_no_file()
            return entry, errors.explain(cause, self.folder)
        self._own[entry.name] = entry
        return entry, None

    def _create(self, entry: Entry) -> None:
        file, content = self._file(entry.name), _packed(entry)
        spares = [self.folder.with_name("spare") / str(number) for number in range(_SPARES)]
        try:
            durable.create(file, content)
        except OSError:
            spare = next(filter(Path.exists, spares), None)
            if not spare or len(content) > _SPARE or not isinstance(entry.event, events.Message):
                raise
            spare.replace(file)
            durable.create(file, content, in_place=True)
        else:
            with suppress(OSError):
                for spare in (each for each in spares if not durable.stamp(each).startswith(f"{_SPARE}:")):
                    spare.parent.mkdir(mode=0o700, exist_ok=True)
                    spare.touch(0o600)
                    spare.write_bytes(b" " * _SPARE)

    def _why_no_file(self) -> OSError:
        """SQLite says only that it could not make one."""
        code = errno.ENOSPC if os.access(self.folder, os.W_OK) else errno.EACCES
        return OSError(code, os.strerror(code))

    def update(self, entry: Entry) -> None:
        if entry.name not in self._unwritten:
            try:
                with setting(durable.DRY_RUN, False):  # the spool is all that an overlay does write
                    durable.write(self._file(entry.name), _packed(entry))
            except OSError:
                if entry.event != self._own[entry.name].event:  # its words turned out to be off the record
                    self._keep_in_memory(entry)
        self._own[entry.name] = entry

    def _keep_in_memory(self, entry: Entry) -> None:
        self._own[entry.name] = entry
        self._unwritten.add(entry.name)
        _delete(self._file(entry.name))

    def leave(self, name: str) -> None:
        """Stop attending to it, so that whoever next has the journal takes it."""
        if lock := self._attended.pop(name, None):
            lock.close()
        _delete(self._file(name, "lock"))

    def remove(self, name: str) -> None:
        _delete(self._file(name))
        self._unwritten.discard(name)
        self._own.pop(name, None)
        self.leave(name)

    def was_left(self, name: str) -> bool:
        return name not in self._attended and not self._file(name, "lock").exists()

    def is_attended(self, name: str) -> bool:
        """Whether its writer is still answering it.

        Only the holder of `taker` may ask, since asking takes its lock for a moment.
        """
        if not self.was_left(name):
            with closing(Lock(self._file(name, "lock"))) as lock:
                if name in self._attended or not lock.acquire():
                    return True
            self.leave(name)
        return False

    def taker(self) -> Lock:
        """One takes events at a time, so that they keep their order."""
        return Lock(self.folder.with_name("taking.lock"))

    def tidy(self) -> None:
        """Let go of what other processes have taken, and of what dead ones left."""
        own, names = self._own.copy(), set(self.names())
        for name in own.keys() - names:
            self._own.pop(name, None)
        for file in (self.folder / name for name in self._files() if name.partition(".")[0] not in names):
            with suppress(OSError):
                if time.time() - file.stat().st_mtime > _LITTER:
                    file.unlink()

    def note_taken(self, journal: Journal, id: str) -> None:
        known = _TAKEN.get(journal)
        waiting = {name.partition("-")[2] for name in self.names()}
        older = [each for each in known[:-_REMEMBERED] if each in waiting]
        _TAKEN.set(journal, [*older, *known[-_REMEMBERED:], id])

    def _file(self, name: str, ending: str = "json") -> Path:
        return self.folder / f"{name}.{ending}"


def is_taken(journal: Journal, id: str) -> bool:
    return id in _TAKEN.get(journal)


def _packed(entry: Entry) -> bytes:
    parts = {name: vars(getattr(entry, name)) for name in ("event", "screening", "decided")}
    stored = {"format": _FORMAT, "kind": type(entry.event).__name__} | parts
    return json.dumps(stored, ensure_ascii=False, default=datetime.isoformat).encode(errors="backslashreplace")


def _delete(file: Path) -> None:
    with suppress(OSError):  # it is tried again when the spool is next looked at
        file.unlink()
