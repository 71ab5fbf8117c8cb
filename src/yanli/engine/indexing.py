"""Bringing the search index up to date: changed files, then keywords, then vectors.

Files are read and models run with the journal unlocked. Each step is a short commit, from which any process can go on.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial

from yanli.desk import Desk
from yanli.engine.worker import Worker
from yanli.errors import YanliError
from yanli.memory import documents, history, markdown
from yanli.store import files, index, unindexed, vectors
from yanli.store.journal import PATIENCE, Journal
from yanli.store.state import Slot
from yanli.store.unindexed import Waiting

log = logging.getLogger(__name__)

# In seconds.
_LOCKED = 0.005  # of merging, before the lock is given up
_SCAN_EVERY = 30.0
_FIRST_LOOK, _LOOK = 0.5, 0.1  # at documents, before a journal's first event and before a later one
_POLITE = 0.1  # for the lock, where the work can as well be done later
_GIVING_WAY = 0.25  # to events, before the background takes a step all the same
_TRUSTED = 5.0  # after a leading run's last step

_BYTES_A_SECOND = 200_000  # a run with a deadline begins no document that is too long to finish
_NOTES, _FILES, _PASSAGES, _VECTORS = 100, 500, 150, 32  # taken at once
_REMOVING = 4  # a passage takes this many times as long as adding one
# When a run that means to finish took its last step. Others leave the work to it, and do not do it twice.
_KEYWORDS_LED, _VECTORS_LED = Slot("indexing keywords", 0.0), Slot("indexing vectors", 0.0)


@dataclass(frozen=True)
class _Run:
    desk: Desk
    patience: float = PATIENCE
    deadline: float = math.inf
    goes_on: Callable[[], bool] = lambda: True  # which may wait before it answers
    progress: Callable[[int], object] = int  # told how many were done. `int` takes that and does nothing
    leads: bool = False  # it means to finish, so other runs leave the work to it

    def is_over(self) -> bool:
        return time.monotonic() > self.deadline or not self.goes_on()

    @contextmanager
    def reading(self) -> Iterator[Journal]:
        with self.desk.journal.transaction(write=False):
            yield self.desk.journal

    @contextmanager
    def writing(self, led: Slot[float] | None = None) -> Iterator[Journal]:
        with self.desk.journal.transaction(self.patience):
            yield self.desk.journal
            if led and self.leads:
                led.set(self.desk.journal, time.time())

    def finish(self, led: Slot[float]) -> None:
        with self.reading() as journal:
            took_steps = led.get(journal)
        if took_steps:
            with self.writing() as journal:
                led.set(journal, 0.0)


def read_all(desk: Desk, progress: Callable[[int], object] = int) -> None:
    """Afterwards every file is merged, and can be found by keyword."""
    run = _Run(desk, progress=progress, leads=True)
    _finish_turns(run)
    _scan(run)
    while _add_keywords(run, _all_waiting(run)):  # a document that changed meanwhile waits again
        pass
    run.finish(_KEYWORDS_LED)


def read_for(desk: Desk, seconds: float, patience: float = PATIENCE, progress: Callable[[int], object] = int) -> None:
    """Merge every file, and index the documents that there is time for."""
    if desk.journal.is_overlay and desk.journal.path.exists():  # it would all be thrown away
        return
    _scan(_Run(desk, patience))
    run = _Run(desk, _POLITE, time.monotonic() + seconds, progress=progress)
    with suppress(YanliError):  # the documents go on waiting
        _add_keywords(run, _all_waiting(run))


def finish_turns(desk: Desk, patience: float = PATIENCE) -> None:
    _finish_turns(_Run(desk, patience))


def _finish_turns(run: _Run) -> None:
    """What is left of long pastes."""
    with run.reading():
        more = history.is_behind(run.desk)
    while more and not run.is_over():
        with run.writing():
            more = history.go_on(run.desk)


def before_event(desk: Desk, patience: float, *, with_pages: bool) -> bool:
    """Only the files that every event looks at, unless the journal is new. The rest is left to the background.

    Returns whether there was anything to read.
    """
    run = _Run(desk, _POLITE, time.monotonic() + _LOOK)
    with run.reading() as journal:
        scanned = files.SCANNED.get(journal)
        changed = markdown.changed_files(desk, with_pages=with_pages) if scanned else []
    if not scanned:
        read_for(desk, _FIRST_LOOK, patience)
    elif changed:
        with suppress(YanliError):  # the event merges them too, and says what is wrong
            _merge(run, changed)
            with run.reading():
                waiting = unindexed.among(journal, changed)
            _add_keywords(run, [waiting])
    return not scanned or bool(changed)


def embed_all(desk: Desk, progress: Callable[[int], object] = int) -> None:
    run = _Run(desk, progress=progress, leads=True)
    _add_vectors(run)
    run.finish(_VECTORS_LED)


def _scan(run: _Run) -> None:
    with run.reading() as journal:
        known, ours, is_due = files.stamps(journal), files.with_sections(journal), _is_scan_due(journal)
    changes = markdown.find_changes(run.desk, known, ours, run.goes_on)
    _merge(run, changes.to_merge, changes.filed_away)
    plain = list(changes.documents.items())
    for start in range(0, len(plain), _FILES):
        with run.writing():
            unindexed.add_notes(journal, dict(plain[start : start + _FILES]))
    if is_due:
        with run.writing():
            files.SCANNED.set(journal, time.time())


def _is_scan_due(journal: Journal) -> bool:
    return abs(time.time() - (files.SCANNED.get(journal) or 0)) > _SCAN_EVERY


def _merge(run: _Run, paths: list[str], filed_away: frozenset[str] = frozenset()) -> None:
    """Our own sections are read under the lock, since it is also what keeps others from writing them."""
    remaining = paths[::-1]
    while remaining and run.goes_on():
        with run.writing():
            until = time.monotonic() + _LOCKED
            while remaining:
                path = remaining.pop()
                markdown.merge(run.desk, path, filed_away=path in filed_away)
                if time.monotonic() > until:
                    break


def _all_waiting(run: _Run) -> Iterator[list[Waiting]]:
    last: Waiting | None = None
    while True:
        with run.reading() as journal:
            batch = [] if _is_led(run, _KEYWORDS_LED) else unindexed.newest(journal, _NOTES, before=last)
        if not batch:
            return
        yield batch
        last = batch[-1]


def _is_led(run: _Run, led: Slot[float]) -> bool:
    return not run.leads and abs(time.time() - led.get(run.desk.journal)) < _TRUSTED


def _add_keywords(run: _Run, batches: Iterable[list[Waiting]]) -> bool:
    """Returns whether it read any document."""
    read_any, unwritten, changes = False, list[documents.Step](), 0
    for step in _steps(run, batches):
        read_any, changes = True, changes + 1 + len(step.new) + _REMOVING * len(step.gone)
        unwritten.append(step)
        if run.is_over():
            break
        if changes >= _PASSAGES:
            _write(run, unwritten)
            unwritten, changes = [], 0
    if unwritten:
        _write(run, unwritten)
    return read_any


def _steps(run: _Run, batches: Iterable[list[Waiting]]) -> Iterator[documents.Step]:
    longest = (run.deadline - time.monotonic()) * _BYTES_A_SECOND
    for batch in batches:
        with run.reading() as journal:
            indexed = index.paths_among(journal, [document.path for document in batch])
        for document in batch:
            if longest < math.inf and documents.size_of(run.desk, document.path) > longest:
                continue
            known = []
            if document.path in indexed:
                with run.reading():
                    known = index.of(journal, "path", document.path)
            yield from documents.read(run.desk, document, known)


def _write(run: _Run, steps: list[documents.Step]) -> None:
    with run.writing(_KEYWORDS_LED):
        documents.write(run.desk, steps)
    run.progress(sum(step.following is None for step in steps))


def _add_vectors(run: _Run) -> None:
    while run.desk.meaning.loaded and not run.is_over():
        with run.reading() as journal:
            batch = [] if _is_led(run, _VECTORS_LED) else index.unembedded(journal, _VECTORS)
        embedded = run.desk.meaning.embed([passage.text for passage in batch]) if batch else None
        if embedded is None:
            return
        with run.writing(_VECTORS_LED):
            for passage, vector in zip(batch, embedded, strict=True):
                vectors.save(journal, "facts" if passage.fact else "history", passage.number, vector)
        run.progress(len(batch))


def is_behind(desk: Desk) -> bool:
    """Whether the background has work. Call inside a transaction."""
    journal, run = desk.journal, _Run(desk)
    if history.is_behind(desk):
        return True
    if _is_scan_due(journal) or (unindexed.newest(journal, 1) and not _is_led(run, _KEYWORDS_LED)):
        return True
    return desk.meaning.loaded and bool(index.unembedded(journal, 1)) and not _is_led(run, _VECTORS_LED)


class Background:
    """The thread that does what events have no time for."""

    def __init__(self) -> None:
        self._worker = Worker("index")
        self._changed = threading.Condition()
        self._events = 0

    def start(self, desk: Desk) -> None:
        if not self._worker.is_busy:
            # This event's context knows the passwords that were given, which are to stay out of the index too.
            context, redact = copy_context(), desk.redact
            desk = replace(desk, redact=lambda text: context.run(redact, text))
            self._worker.start(partial(self._work, desk))

    def stop(self) -> None:
        self._worker.stop()

    def _goes_on(self) -> bool:
        return not self._worker.stopping.is_set()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Python runs one thread at a time, so reading documents beside an event would make that many times slower."""
        with self._changed:
            self._events += 1
        try:
            yield
        finally:
            with self._changed:
                self._events -= 1
                self._changed.notify_all()

    def _may_read(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: not self._events, _GIVING_WAY)
        return self._goes_on()

    def _work(self, desk: Desk) -> None:
        try:
            while self._goes_on() and self._round(desk):
                pass
        except YanliError as error:
            if error.code != "busy":  # the next event starts it again
                log.warning("The search index is behind: %s", error.message)

    def _round(self, desk: Desk) -> bool:
        """Returns whether it broke off the vectors, which may take hours, to look for new documents."""
        run = _Run(desk, _POLITE, goes_on=self._may_read)
        _finish_turns(run)
        with run.reading() as journal:
            is_due, waits = _is_scan_due(journal), unindexed.newest(journal, 1)
        if (is_due or waits) and self._may_read():
            if is_due:
                _scan(run)
            _add_keywords(run, _all_waiting(run))
        until = time.monotonic() + _SCAN_EVERY
        _add_vectors(_Run(desk, _POLITE, until, self._goes_on))
        return time.monotonic() > until
