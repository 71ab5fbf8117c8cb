"""The workspace as it will be once the waiting events are taken, worked out in memory."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from yanli import durable
from yanli import events as e
from yanli.engine import screening
from yanli.store import decisions, hidden, off_record, turns
from yanli.store.journal import setting
from yanli.store.off_record import MARK
from yanli.store.overlay import Overlay, held_still
from yanli.store.spool import Entry, Spool, is_taken

if TYPE_CHECKING:
    from yanli.engine.workspace import Workspace

Answer = TypeVar("Answer")


class Overlays:
    """One overlay is used again and again, until the journal changes."""

    def __init__(self, workspace: "Workspace", spool: Spool, play: Callable[["Workspace", Entry], None]) -> None:
        self._workspace, self._spool, self._play = workspace, spool, play
        self._lock = threading.RLock()
        self._overlay: Workspace | None = None
        self.played: dict[str, Entry] = {}  # on it, by name

    @contextmanager
    def opened(
        self, session: str | None, but: Entry | None = None, *, guarding: bool = False, kind: type[Overlay] = Overlay
    ) -> Iterator["Workspace"]:
        """With the waiting events that bear on this conversation. A guard sees even messages not yet answered."""
        with self._lock:
            # The spool is read first: what is taken from it meanwhile is then in the journal.
            waiting = {each.name: each for each in self._spool.entries() if each != but}
            with held_still(self._workspace.journal), setting(durable.DRY_RUN, True):
                try:
                    overlay = self._current(waiting, kind)
                    for name, entry in waiting.items():
                        if session and name not in self.played and self._bears_on(entry, session, guarding):
                            self._play(overlay, entry)
                            self.played[name] = entry
                    yield overlay
                except BaseException:
                    self.drop()
                    raise
            if not self.played:
                self.drop()

    def _current(self, waiting: dict[str, Entry], kind: type[Overlay]) -> "Workspace":
        journal = self._overlay and self._overlay.journal
        same = all(waiting.get(name) == entry for name, entry in self.played.items())
        if not (self._overlay and same and type(journal) is kind and journal.is_current()):
            self.drop()
            self._overlay = self._workspace.on(kind(self._workspace.journal.workspace))
        self._overlay.settings = self._workspace.settings
        return self._overlay

    def _bears_on(self, entry: Entry, session: str, guarding: bool) -> bool:
        """Of other conversations, a long backlog is mostly tool calls and replies, which can be passed over."""
        event = entry.event
        if not self._spool.was_left(entry.name):
            return guarding and may_forbid(entry)
        for_all = may_forbid(entry) or isinstance(event, e.Approval | e.Remember) or "approvals" in entry.decided.rows
        return for_all or event.session == session

    def drop(self) -> None:
        with self._lock:
            if self._overlay:
                self._overlay.journal.close()
            self._overlay, self.played = None, {}


def may_forbid(entry: Entry) -> bool:
    return isinstance(entry.event, e.Message) and entry.event.sender == "owner" and not entry.event.imported


def try_message(overlay: "Workspace", entry: Entry, handle: Callable[[], Answer]) -> tuple[Answer, Entry]:
    """Answers it, and returns the entry with what the guards decided: its taker may lack the words or the model."""
    journal, session, desk = overlay.journal, entry.event.session, overlay.unlocked_desk(entry.event.at)
    with journal.transaction(write=False):
        before, was_hidden = decisions.standing(journal, session), hidden.every(journal)
        request = screening.request_to_forget(desk, entry)
    answer = handle()
    with journal.transaction(write=False):
        entry = replace(entry, decided=decisions.since(journal, session, before, ()))
        if (turn := turns.by_id(journal, entry.turn_id)) and turn.text == MARK:
            words = request if hidden.every(journal) != was_hidden else ""
            entry = screening.as_a_mark(entry, off_record.get(journal, session).mode, words)
    return answer, entry


def try_other(overlay: "Workspace", entry: Entry, handle: Callable[[], Answer]) -> tuple[Answer, Entry | None]:
    """Answers it, and returns the entry as it may wait on disk, or None if there is nothing to keep."""
    journal, event, desk = overlay.journal, entry.event, overlay.unlocked_desk(entry.event.at)
    with journal.transaction(write=False):
        before, off = decisions.standing(journal, event.session), overlay.unrecorded.covers(desk)
    answer = handle()
    made: dict[Any, tuple[str, ...]] = {e.ToolCall: decisions.OF_A_CALL, e.ToolResult: ("notices",)}
    with journal.transaction(write=False):
        if not is_taken(journal, entry.id):
            return answer, None
        decided = decisions.since(journal, event.session, before, made.get(type(event), ()))
    return answer, replace(screening.other(event, off_the_record=off), id=entry.id, decided=decided)
