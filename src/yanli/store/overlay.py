"""An overlay of the journal: it reads the real one, takes no write lock, and keeps its own writes in memory.

SQLite is shown the journal's file beside a private copy of the write-ahead log, which is where every write goes.
So an overlay costs what the log does, however large the journal is.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import apsw

from yanli import durable
from yanli.store import locks, salvage
from yanli.store.journal import Journal, new_id
from yanli.store.sqlite_file import LOG_HEADER, PAGE, committed, log_of


@contextmanager
def held_still(journal: Journal) -> Iterator[None]:
    """While someone reads, no later commit is moved from the log into the file. Use an overlay only inside this."""
    with ExitStack() as stack:
        with suppress(apsw.Error):  # where nobody can begin to read, nobody can begin to write either
            reader = stack.enter_context(closing(apsw.Connection(str(journal.path), flags=apsw.SQLITE_OPEN_READONLY)))
            reader.set_busy_timeout(200)
            reader.execute("BEGIN; PRAGMA user_version").fetchall()
        yield


class Overlay(Journal):
    is_overlay = True

    def __init__(self, workspace: Path) -> None:
        super().__init__(workspace)
        with self.explaining():
            self._source = self._read_source()
        self._files = _Files(self._source[1])

    def is_current(self) -> bool:
        with self.explaining():
            return self._source == self._read_source()

    def _read_source(self) -> tuple[str, bytes]:
        """The file's stamp, and the log. A log that was begun afresh meanwhile has another header."""
        while True:
            try:
                with log_of(self.path).open("rb", buffering=0) as file:
                    log = file.readall()
                    file.seek(0)
                    if file.read(LOG_HEADER) == log[:LOG_HEADER]:
                        return durable.stamp(self.path), committed(log)
            except (FileNotFoundError, NotADirectoryError):
                return durable.stamp(self.path), b""

    def _open(self) -> apsw.Connection:
        if not self._connection:
            self._connection = self._connect()
        return self._connection

    def _connect(self) -> apsw.Connection:
        begun = self.path.is_file() and self.path.stat().st_size >= PAGE
        connection = apsw.Connection(str(self.path) if begun else ":memory:", vfs=self._files.name)
        connection.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
        connection.execute("PRAGMA locking_mode=EXCLUSIVE; PRAGMA wal_autocheckpoint=0").fetchall()
        self._prepare(connection)
        return connection

    @contextmanager
    def let_go(self) -> Iterator[Journal]:
        yield self

    def _line(self) -> locks.Lock:
        return locks.Lock(Path(":memory:"))

    def empty_write_ahead_log(self, patience: float = 5) -> None:
        pass

    def close(self) -> None:
        super().close()
        self._files.unregister()


class Remains(Overlay):
    """Of a damaged journal, just enough to screen a message. It has no holds and no facts, so it answers nothing."""

    def _connect(self) -> apsw.Connection:
        connection = apsw.Connection(":memory:")
        self._prepare(connection)
        if not salvage.copy_for_screening(self.path, connection):
            connection.close()
            raise apsw.CorruptError("what is off the record cannot be told")
        return connection


class _Files(apsw.VFS):
    def __init__(self, log: bytes) -> None:
        self.name, self._log = f"overlay-{new_id()}", log
        super().__init__(self.name, "")

    def xOpen(self, name: Any, flags: list[int]) -> Any:
        flags[1] = flags[0]
        if flags[0] & apsw.SQLITE_OPEN_MAIN_DB:
            return _OnDisk(name)
        return _InMemory(self._log if flags[0] & apsw.SQLITE_OPEN_WAL else b"")

    def xAccess(self, pathname: str, flags: int) -> bool:
        return pathname.endswith("-wal")

    def xDelete(self, filename: str, syncdir: bool) -> None:
        pass


class _InMemory:
    def __init__(self, content: bytes) -> None:
        self._content = bytearray(content)

    def xRead(self, amount: int, offset: int) -> bytes:
        return bytes(self._content[offset : offset + amount])

    def xWrite(self, data: bytes, offset: int) -> None:
        self._content.extend(bytes(max(0, offset - len(self._content))))
        self._content[offset : offset + len(data)] = data

    def xTruncate(self, size: int) -> None:
        del self._content[size:]

    def xFileSize(self) -> int:
        return len(self._content)

    def xSectorSize(self) -> int:
        return PAGE

    def _nothing(self, *_: object) -> bool:
        return False

    xSync = xLock = xUnlock = xCheckReservedLock = xFileControl = xDeviceCharacteristics = _nothing

    def xClose(self) -> None:
        pass


class _OnDisk(_InMemory):
    """Opened by SQLite, since closing a file in any other way would drop this process's locks on it."""

    def __init__(self, name: apsw.URIFilename) -> None:
        self._file = apsw.VFSFile("", name, [apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_MAIN_DB, 0])

    def xRead(self, amount: int, offset: int) -> bytes:
        return self._file.xRead(amount, offset)

    def xWrite(self, data: bytes, offset: int) -> None:
        raise apsw.ReadOnlyError("an overlay never writes the journal")

    def xFileSize(self) -> int:
        return self._file.xFileSize()

    def xClose(self) -> None:
        self._file.xClose()
