"""A lock among threads and processes alike. It is SQLite's, on an empty file, so it ends with its holder."""

import random
import time
from contextlib import suppress
from pathlib import Path

import apsw


def pause(since: float) -> None:
    """Between two tries: short and random at first, and longer later, when trying would only slow the holder."""
    time.sleep(random.uniform(0.0002, 0.002 + min(0.05, (time.monotonic() - since) / 10)))


class Lock:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._connection: apsw.Connection | None = None

    def acquire(self, patience: float = 0.0) -> bool:
        """False if another holds it. Raises apsw.Error if its file cannot be written."""
        since = time.monotonic()
        self._connection = self._connection or apsw.Connection(str(self._file))
        while not self._connection.in_transaction:
            with suppress(apsw.BusyError):
                self._connection.execute("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE").fetchall()
                break
            if time.monotonic() >= since + patience:
                return False
            pause(since)
        return True

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
