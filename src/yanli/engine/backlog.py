"""A turn never waits long for the journal.

Its event waits instead, in the spool, and is taken in order by whichever process next has the journal. Meanwhile the
turn is answered from an overlay: the journal as it stands, with the waiting events played over it in memory.
"""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from contextvars import Context, ContextVar
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

from yanli import answers as a
from yanli import durable
from yanli import events as e
from yanli.desk import Desk
from yanli.engine import overlays
from yanli.engine.off_record import Unrecorded
from yanli.engine.worker import Worker
from yanli.errors import YanliError
from yanli.memory import capture
from yanli.store import conversations, decisions, locks, turns
from yanli.store.journal import PATIENCE, hurried, ids_from, patience_now, setting
from yanli.store.overlay import Remains
from yanli.store.spool import Entry, Spool, is_taken

if TYPE_CHECKING:
    from yanli.engine.workspace import Workspace

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")
Handle = Callable[["Workspace", e.Event[Any], Entry | None], Answer]
Take = Callable[["Workspace", Entry], None]

# In seconds. OpenClaw gives a hook two.
HURRY = 1.0  # that a turn waits for the journal
_TAKING = 1.5  # that it gives to the events ahead of it, while they are being taken
_RETRY, _RETRY_A_FAULT = 0.2, 3.0  # between the background's tries
_PASSING = {"busy", "disk_full", "read_only", "storage"}  # an overlay can stand in meanwhile
_LASTING = {"damaged", "newer_format", "bad_path"}  # no fault of the event's either, so it goes on waiting

_IN_ORDER = ContextVar("in order", default=False)  # whatever was ahead of this event has been taken
_FINISHING = ContextVar[Entry | None]("finishing", default=None)


def finishing(entry: Entry | None) -> AbstractContextManager[None]:
    """The desk that is opened inside is this event's last: its commit says that the event was taken."""
    return setting(_FINISHING, entry)


class Backlog:
    def __init__(self, workspace: "Workspace", take: Take) -> None:
        self._workspace, self._take_one = workspace, take
        self._spool = Spool(workspace.journal)
        self._overlays = overlays.Overlays(workspace, self._spool, self._play)
        self._stuck = False  # the background has just tried the journal in vain
        self._worker = Worker("backlog")

    # A live event

    def look(self, event: e.Event[Any], at: Callable[[Desk, Unrecorded], Answer]) -> Answer:
        """Read a conversation as it stands, its waiting turns included, without waiting for anyone."""

        def read(workspace: "Workspace") -> Answer:
            desk = workspace.unlocked_desk(event.at, 0)
            with workspace.journal.transaction(0, write=False):
                return at(desk, workspace.unrecorded)

        ours = (each for each in self._spool.entries() if each.event.session == event.session)
        ahead = any(self._spool.was_left(each.name) for each in ours)
        try:
            if not ahead:
                with _unless_passing():
                    return read(self._workspace)
            with self._overlays.opened(event.session if ahead else None) as overlay:
                return read(overlay)
        except YanliError as error:
            if error.code != "damaged":
                raise
        with self._overlays.opened(event.session, kind=Remains) as overlay:  # so that a message can wait for the repair
            return read(overlay)

    def write_ahead(
        self, entry: Entry, take: Callable[["Workspace", Entry], a.MessageAnswer], once_safe: Callable[[], object]
    ) -> a.MessageAnswer:
        """Spools a message, and answers it from the journal or else from an overlay.

        If not even the spool can be written, that is the error. The message then waits in memory, and its holds count.
        """
        entry, unwritten = self._spool.add(entry)
        session = entry.event.session
        if not unwritten:
            self._workspace.unsaved.discard(session)
        try:
            once_safe()
            with _unless_passing() as faults, self._in_order():
                answer = take(self._workspace, entry)
                self._spool.remove(entry.name)
                self._workspace.unsaved.discard(session)
                return answer
            with self._overlays.opened(session, but=entry) as overlay:
                answer, read = overlays.try_message(overlay, entry, lambda: take(overlay, entry))
                if read != entry:
                    self._spool.update(read)
                self._overlays.played[entry.name] = read
                told = overlay.unlocked_desk().say("journal_behind", cause=faults[0].message)
            if unwritten:
                raise unwritten
            return answer if faults[0].code == "busy" else replace(answer, warnings=(*answer.warnings, told))
        finally:
            self._leave(entry)

    def answer(self, event: e.Event[Any], handle: Handle[Answer], *, keep: bool) -> Answer:
        """Any other event that a turn waits for. It is spooled only if the journal cannot be had."""
        event = replace(event, at=event.at or datetime.now().astimezone())
        entry, guarding = Entry(event), isinstance(event, e.ToolCall)
        try:
            with _unless_passing(), self._in_order(after_messages=guarding):
                return handle(self._workspace, event, entry if keep else None)
        except YanliError as error:
            # A reply waits for the repair too: only its question may show that the next message is a password.
            if error.code == "damaged" and isinstance(event, e.Reply):
                with self._overlays.opened(event.session, kind=Remains) as overlay:
                    self._try_and_spool(overlay, entry, handle)
            raise
        with self._overlays.opened(event.session, guarding=guarding) as overlay:
            if not keep:
                return handle(overlay, event, None)
            answer, unwritten = self._try_and_spool(overlay, entry, handle)
        if unwritten and isinstance(event, e.Remember):  # its whole answer is that it was saved
            raise unwritten
        return answer

    def _try_and_spool(
        self, overlay: "Workspace", entry: Entry, handle: Handle[Answer]
    ) -> tuple[Answer, YanliError | None]:
        """Also returns the error, if the event can wait only in memory."""
        answer, kept = overlays.try_other(overlay, entry, lambda: handle(overlay, entry.event, entry))
        if not kept:
            return answer, None
        kept, unwritten = self._spool.add(kept)
        self._overlays.played[kept.name] = kept
        self._leave(kept)
        return answer, unwritten

    @contextmanager
    def _in_order(self, *, after_messages: bool = False) -> Iterator[None]:
        with hurried(0 if self._stuck else HURRY):
            self.take(until=time.monotonic() + _TAKING)
            if after_messages:
                self._wait_for_messages()
            with setting(_IN_ORDER, True):
                yield

    def _wait_for_messages(self) -> None:
        """One that another process is reading this moment may make a hold."""
        ahead = {each.name for each in self._spool.entries() if overlays.may_forbid(each)}
        since = time.monotonic()
        deadline = since + patience_now()
        while ahead.intersection(self._spool.names()):
            if time.monotonic() > deadline:
                raise self._workspace.journal.busy()
            locks.pause(since)
            self.take(until=deadline)

    def _leave(self, entry: Entry) -> None:
        self._spool.leave(entry.name)
        if entry.name in self._spool.names():
            self._worker.start(self._keep_trying)

    # Into the journal

    def take(self, patience: float = PATIENCE, until: float = math.inf) -> None:
        """Everything that waits, except what its own writer is still answering."""
        if _IN_ORDER.get():
            return
        journal, patience = self._workspace.journal, patience_now(patience)
        with journal.explaining():
            if names := self._spool.names():
                with closing(self._spool.taker()) as taker:
                    while not taker.acquire(patience):
                        before, names = names, self._spool.names()
                        if names[:1] == before[:1] or time.monotonic() > until:
                            raise journal.busy()
                    for name in self._spool.names():
                        if not self._spool.is_attended(name):
                            if time.monotonic() > until:
                                raise journal.busy()
                            self._take_named(name, patience)
        self._spool.tidy()

    def _take_named(self, name: str, patience: float) -> None:
        if entry := self._spool.get(name):
            self._play(self._workspace, entry, patience)
        self._spool.remove(name)
        self._stuck = False

    def _play(self, workspace: "Workspace", entry: Entry, patience: float = PATIENCE) -> None:
        """In a context of its own, since it has nothing to do with the event that is waiting for it."""
        Context().run(self._play_here, workspace, entry, patience)

    def _play_here(self, workspace: "Workspace", entry: Entry, patience: float) -> None:
        journal = workspace.journal
        with hurried(patience), setting(_IN_ORDER, True), setting(durable.DRY_RUN, journal.is_overlay):
            with journal.transaction(write=False):
                if is_taken(journal, entry.id):
                    return
            try:
                self._take_one(workspace, entry)
            except Exception as error:
                if isinstance(error, YanliError) and error.code in _PASSING | _LASTING:
                    raise
                log.exception("A waiting event failed")  # and must not hold up the others for ever
                with finishing(entry), workspace.desk() as desk:
                    desk.note_fault("backlog", desk.say("part_failed", error=type(error).__name__))

    @contextmanager
    def taking(self, desk: Desk) -> Iterator[None]:
        """Around an event's work at a desk."""
        if not (entry := _FINISHING.get()):
            yield
            return
        with ids_from(entry.id):
            yield
        session = entry.event.session
        if isinstance(entry.event, e.Message):
            turn = conversations.get(desk.journal, session).last_message
        else:
            turn = None if type(entry.event) is e.Event else turns.last_number(desk.journal)
        for hold in decisions.apply(desk.journal, session, entry.decided, turn):
            if hold.until != "next":
                capture.take_back(desk, hold)
        self._spool.note_taken(desk.journal, entry.id)

    def _keep_trying(self) -> None:
        """So that what this process left is taken even if no other event comes."""
        pause = _RETRY
        while not self._worker.stopping.wait(pause):
            first = self._spool.names()[:1]
            try:
                self.take(HURRY / 2, time.monotonic() + _TAKING)
            except YanliError as error:
                self._stuck = self._spool.names()[:1] == first
                pause = 0 if not self._stuck else _RETRY if error.code == "busy" else _RETRY_A_FAULT
                continue
            if not any(map(self._spool.was_left, self._spool.names())):
                break
        self._stuck = False
        self._overlays.drop()

    def close(self) -> None:
        was_behind = self._worker.is_busy
        self._worker.stop()
        if was_behind:
            with suppress(YanliError), hurried(0):
                self.take()
        self._overlays.drop()


@contextmanager
def _unless_passing() -> Iterator[list[YanliError]]:
    """The caller goes on after the block if the journal is locked or cannot be written."""
    faults: list[YanliError] = []
    try:
        yield faults
    except YanliError as error:
        if error.code not in _PASSING:
            raise
        faults.append(error)
