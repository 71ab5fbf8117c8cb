"""A workspace's SQLite file: opening it, migrating it, and one writer at a time."""

import math
import os
import random
import re
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import apsw

from yanli import durable, errors
from yanli.errors import YanliError
from yanli.store import locks, unsynced
from yanli.wording import tell

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
SPOOL = "waiting"
PATIENCE = 20.0
_GIVES_WAY = 0.25  # seconds for which a writer stands behind the next in line, who may have been suspended
_CACHE = 16_000  # kilobytes. With SQLite's own 2,000, each message reads a long history's indexes again
DISK_FAULTS = (apsw.IOError, apsw.FullError)
Value = TypeVar("Value")
_AT_LEAST = 0.2  # seconds that even a hurried transaction waits: a step of a long job is shorter
_AT_MOST = ContextVar("patience", default=math.inf)
_CHANCE = ContextVar[random.Random]("chance", default=random.SystemRandom())  # noqa: B039


def new_id(length: int = 8) -> str:
    return "".join(_CHANCE.get().choices("abcdefghjkmnpqrstuvwxyz23456789", k=length))


def new_line_id() -> str:
    """For facts and turns, of which several machines make millions without asking each other."""
    return new_id(12)


def ids_from(seed: str) -> AbstractContextManager[None]:
    """So that an event makes the same ids in the journal as it did on an overlay, where the agent was told them."""
    return setting(_CHANCE, random.Random(seed))


def hurried(seconds: float) -> AbstractContextManager[None]:
    """No transaction inside waits longer for the lock."""
    return setting(_AT_MOST, max(_AT_LEAST, seconds))


def patience_now(patience: float = PATIENCE) -> float:
    return min(patience, _AT_MOST.get())


@contextmanager
def setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def copy(source: apsw.Connection, file: Path) -> None:
    with closing(apsw.Connection(str(file))) as target, target.backup("main", source, "main") as copying:
        copying.step()


def _stand_in(line: locks.Lock | None, patience: float) -> None:
    """The line is only for fairness, so a writer that cannot join it goes on."""
    if line:
        with suppress(apsw.Error):
            line.acquire(patience)


class Journal:
    """SQLite's write lock also guards the Markdown files, so a writer that dies leaves no lock behind."""

    is_overlay = False

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.path = workspace / ".yanli" / "journal.sqlite"
        self._lock = threading.RLock()
        self._deadline = self._patience = 0.0
        self._in_line: locks.Lock | None = None
        self._log_is_owed = False
        self._connection: apsw.Connection | None = None
        self._inode = self._schema = 0
        self.term_counts: dict[tuple[str, str, int], tuple[int, int]] = {}  # the index's own cache
        self.openings = 0  # lets a cache notice that the file was replaced

    def rows(self, query: str, *values: Any) -> list[Any]:
        assert self._connection, "queries run inside a transaction"
        # After a fault SQLite rolls back by itself, and a caller that went on would commit half an event.
        if not self._connection.in_transaction:
            raise apsw.IOError("the disk failed in the middle of this event")
        return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: Any) -> Any:
        found = self.rows(query, *values)
        return found[0][0] if found else None

    @contextmanager
    def transaction(self, patience: float = PATIENCE, *, write: bool = True) -> Iterator[None]:
        """Everything inside is on disk afterwards, or none of it is. A long job takes one for each short step."""
        with closing(self._line()) as line, self._turn(patience, line if write else None) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            line.close()
            self._in_line = None
            try:
                self._notice_replacement(connection)
                yield
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")
        if write:
            self.empty_log_if_owed(0)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """An error takes back what was written inside, and the transaction goes on."""
        self.rows("SAVEPOINT part")
        try:
            yield
        except Exception as error:
            if not isinstance(error, DISK_FAULTS):  # SQLite has taken back everything already
                self.rows("ROLLBACK TO part; RELEASE part")
            raise
        self.rows("RELEASE part")

    def owe_emptying(self) -> None:
        """Something was erased, so the write-ahead log is emptied after the commit."""
        self._log_is_owed = True

    def empty_log_if_owed(self, patience: float) -> None:
        if self._log_is_owed:
            self.empty_write_ahead_log(patience)

    def commit_so_far(self) -> None:
        """The transaction goes on, after any writer that was waiting."""
        self.rows("COMMIT")
        patience = self._patience
        with closing(self._line()) as line:
            self._lock.release()
            try:
                _stand_in(line, min(patience, _GIVES_WAY))
            finally:
                self._lock.acquire()
            self._patience, self._in_line = patience, line
            self._start_again()

    def _start_again(self) -> None:
        assert self._connection, "this runs inside a transaction"
        self._deadline = time.monotonic() + self._patience
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        finally:
            self._in_line = None
        self._notice_replacement(self._connection)

    @contextmanager
    def rolled_back(self) -> Iterator[None]:
        """What is written inside never reaches the disk. A savepoint would not do: it leaves text in free pages."""
        assert self._connection, "this runs inside a transaction"
        self.rows("COMMIT")
        self._start_again()
        self._connection.set_commit_hook(lambda: True)  # which refuses any commit
        try:
            yield
        finally:
            self._connection.set_commit_hook(None)
        self.rows("ROLLBACK")
        self._start_again()

    @contextmanager
    def let_go(self) -> Iterator["Journal"]:
        """Commit, and leave the journal to other writers while the caller reads at length through a second one."""
        connection = self._connection
        assert connection, "this runs inside a transaction"
        self.rows("COMMIT")
        self._lock.release()
        try:
            with closing(Journal(self.workspace)) as second, second.transaction(write=False):
                yield second
        finally:
            self._lock.acquire()
        self._patience = patience_now()
        self._deadline = time.monotonic() + self._patience
        connection.execute("BEGIN IMMEDIATE")
        self._notice_replacement(connection)

    def count_changes(self) -> int:
        return int(self.value("SELECT total_changes()"))

    @contextmanager
    def reader(self) -> Iterator[apsw.Connection]:
        """A second connection, which goes on seeing the journal as it was at its first read."""
        with self.transaction(write=False):  # which refuses a newer format
            pass
        with self.second_connection() as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def second_connection(self) -> Iterator[apsw.Connection]:
        with self.explaining(), closing(apsw.Connection(str(self.path))) as connection:
            connection.set_busy_timeout(int(PATIENCE * 1000))
            yield connection

    def copy_to(self, file: Path) -> None:
        """Page by page, so a damaged journal can be copied too."""
        with self.second_connection() as connection:
            copy(connection, file)

    @contextmanager
    def replaced_by(self, other: Path) -> Iterator[None]:
        """Take the write lock, let the caller work, then take on another journal's contents in one commit."""
        with (
            self._turn(PATIENCE) as connection,
            closing(apsw.Connection(str(other))) as source,
            connection.backup("main", source, "main") as copying,
        ):
            copying.step(0)
            yield
            copying.step()

    def set_aside(self) -> Path:
        """Move a journal that cannot be used out of the way. Returns the folder that keeps it."""
        self.close()
        kept = self.path.parent.rename(self.place_aside())
        if (kept / SPOOL).is_dir():  # what waits there is still to be taken, by the next journal
            durable.make_private_folder(self.path.parent)
            (kept / SPOOL).rename(self.path.with_name(SPOOL))
        return kept

    def place_aside(self) -> Path:
        return self.workspace / f".yanli-aside-{datetime.now():%Y%m%dT%H%M%S}-{new_id()}"

    def _line(self) -> locks.Lock:
        """Held by the writer that is next. Without it, a job that commits and begins again would never let one in."""
        return locks.Lock(self.path.with_name("next.lock"))

    @contextmanager
    def _turn(self, patience: float, line: locks.Lock | None = None) -> Iterator[apsw.Connection]:
        """The connection, to one thread at a time."""
        patience = patience_now(patience)
        deadline = time.monotonic() + patience
        _stand_in(line, min(patience, _GIVES_WAY))
        if not self._lock.acquire(timeout=max(0.0, deadline - time.monotonic())):
            raise self.busy()
        try:
            self._deadline, self._patience, self._in_line = deadline, patience, line
            with self.explaining():
                yield self._open()
        finally:
            self._lock.release()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except apsw.Error as error:
            if isinstance(error, apsw.ReadOnlyError):
                self.close()  # it would stay read-only after the owner had fixed the cause
            raise self._explain(error) from error
        except OSError as error:
            raise errors.explain(error, Path(error.filename or self.path)) from error

    def _notice_replacement(self, connection: apsw.Connection) -> None:
        """Another process may have restored a backup, or be a newer Yanli that has migrated the file."""
        if (schema := connection.pragma("schema_version")) != self._schema:
            self._refuse_newer(connection)
            self._schema, self.openings = schema, self.openings + 1
            self.term_counts.clear()

    def _refuse_newer(self, connection: apsw.Connection) -> None:
        if (version := connection.pragma("user_version")) > len(MIGRATIONS):
            raise YanliError("newer_format", tell("store_newer", path=self.path, format=version))

    def empty_write_ahead_log(self, patience: float = 5) -> None:
        """Deleted text is zeroed in the main file, but older copies of its pages stay in the log until this.

        The erasing itself is committed, come what may, so a failure here is only tried again after the next commit.
        """
        self._log_is_owed = True
        with suppress(YanliError), self._turn(patience) as connection:
            self._log_is_owed = bool(connection.pragma("wal_checkpoint", "TRUNCATE")[0])

    def is_intact(self) -> bool:
        return bool(self.value("PRAGMA quick_check(1)") == "ok")

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _open(self) -> apsw.Connection:
        # Writing on to a deleted file would acknowledge what no one can read again.
        if self._connection and durable.stamp(self.path).endswith(f":{self._inode}"):
            return self._connection
        self.close()
        folder = self.path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        durable.hide_from_git(folder)
        unsynced.keep_local(folder)
        with suppress(FileExistsError):
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
        connection = apsw.Connection(str(self.path), statementcachesize=300)
        try:
            connection.set_busy_handler(self._wait)
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._connection, self._inode, self._schema = connection, self.path.stat().st_ino, 0
        return connection

    def _prepare(self, connection: apsw.Connection) -> None:
        while True:  # SQLite does not wait by itself while another process turns WAL on
            try:
                connection.pragma("journal_mode", "wal")
                break
            except apsw.BusyError:
                if not self._wait(0):
                    raise
        connection.execute("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON").fetchall()
        connection.execute("PRAGMA cache_spill=OFF; PRAGMA temp_store=MEMORY")  # no page is written before its commit
        connection.pragma("cache_size", -_CACHE)
        if connection.pragma("user_version") == len(MIGRATIONS):
            return
        connection.execute("BEGIN IMMEDIATE")
        self._refuse_newer(connection)
        for migration in MIGRATIONS[connection.pragma("user_version") :]:
            connection.execute(migration.read_text(encoding="utf-8")).fetchall()
        connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}; COMMIT")

    def _wait(self, _attempts: int) -> bool:
        _stand_in(self._in_line, 0)
        locks.pause(self._deadline - self._patience)
        return time.monotonic() < self._deadline

    def busy(self) -> YanliError:
        return YanliError("busy", tell("store_locked", path=self.path))

    def _explain(self, error: apsw.Error) -> YanliError:
        if isinstance(error, apsw.FullError):
            return errors.disk_full(self.path)
        if isinstance(error, apsw.ReadOnlyError | apsw.CantOpenError | apsw.PermissionsError):
            return errors.read_only(self.path)
        if isinstance(error, apsw.ConstraintError):  # trying again would not help
            return YanliError("internal", tell("store_failed", path=self.path, cause=error))
        if isinstance(error, apsw.BusyError):
            return self.busy()
        if isinstance(error, apsw.CorruptError | apsw.NotADBError) or re.search(
            "fts5|vtable|no such table", str(error)
        ):
            return YanliError("damaged", tell("store_damaged", path=self.path))
        return YanliError("storage", tell("store_failed", path=self.path, cause=error))
