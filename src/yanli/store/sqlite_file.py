"""Reading an SQLite file without SQLite, which stops at the first bad page. https://sqlite.org/fileformat.html"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apsw

PAGE, LOG_HEADER, _FRAME_HEADER = 4096, 32, 24  # bytes
_FRAME = _FRAME_HEADER + PAGE
INDEX_BRANCH, TABLE_BRANCH, INDEX_LEAF, TABLE_LEAF = 2, 5, 10, 13
_NONSENSE = (ValueError, IndexError, struct.error)
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # by the type of a value that is no text or blob


@dataclass(frozen=True)
class Record:
    rowid: int | None  # None in an index, and in a table WITHOUT ROWID
    values: list[Any]


def log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def committed(log: bytes) -> bytes:
    """A write-ahead log up to its last commit. What follows is left from before, or by writes that failed."""
    end = 0
    for start in range(LOG_HEADER, len(log) - _FRAME + 1, _FRAME):
        ends_a_commit, salt = struct.unpack_from(">4xI8s", log, start)
        if salt != log[16:24]:  # the log was begun afresh since
            break
        if ends_a_commit:
            end = start + _FRAME
    return log[:end]


class Pages:
    """Those of a file, as the last commit in its log left them."""

    def __init__(self, file: Path) -> None:
        log = committed(log_of(file).read_bytes()) if log_of(file).exists() else b""
        frames = (log[start : start + _FRAME] for start in range(LOG_HEADER, len(log), _FRAME))
        self._logged = {int.from_bytes(frame[:4]): frame[_FRAME_HEADER:] for frame in frames}
        # Opened by SQLite, since closing the file in any other way would drop this process's locks on it.
        self._file = apsw.VFSFile("", str(file), [apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_MAIN_DB, 0])
        self.numbers = range(1, max([self._file.xFileSize() // PAGE, *self._logged]) + 1)

    def close(self) -> None:
        self._file.xClose()

    def read(self, number: int) -> bytes:
        """Empty beyond the file's end, and where the disk cannot read it."""
        if number in self._logged:
            return self._logged[number]
        with suppress(apsw.IOError):
            return self._file.xRead(PAGE, (number - 1) * PAGE) if number in self.numbers else b""
        return b""

    def tree(self, root: int, taken: set[int]) -> tuple[list[int], bool]:
        """The pages that can be reached from this one, and whether those are all. They are added to `taken`."""
        found, coming, whole = [], [root], True
        while coming:
            number = coming.pop()
            try:
                kind, page, cells = self._layout(number)
                branches = kind in {INDEX_BRANCH, TABLE_BRANCH}
                places = [*cells, _start(number) + 8] if branches else []
                children = [struct.unpack_from(">I", page, place)[0] for place in places]
            except _NONSENSE:
                whole = False
                continue
            if number in taken:
                whole = False
                continue
            taken.add(number)
            found.append(number)
            coming += reversed(children)
        return found, whole

    def records(self, number: int) -> Iterator[Record | None]:
        """None for each that is garbled. A page that is in no tree has none."""
        try:
            kind, page, cells = self._layout(number)
        except _NONSENSE:
            return
        for place in cells if kind != TABLE_BRANCH else ():
            try:
                yield self._record(kind, page, place + 4 * (kind == INDEX_BRANCH))
            except _NONSENSE:
                yield None

    def _layout(self, number: int) -> tuple[int, bytes, tuple[int, ...]]:
        page, start = self.read(number), _start(number)
        kind, _, count = struct.unpack_from(">BHH", page, start)
        if kind not in {INDEX_BRANCH, TABLE_BRANCH, INDEX_LEAF, TABLE_LEAF}:
            raise ValueError(kind)
        return kind, page, struct.unpack_from(f">{count}H", page, start + (12 if kind < INDEX_LEAF else 8))

    def _record(self, kind: int, page: bytes, place: int) -> Record:
        size, place = _varint(page, place)
        rowid = None
        if kind == TABLE_LEAF:
            rowid, place = _varint(page, place)
        # How much of a long record stays on its page. The rest is in a chain of others.
        most = PAGE - 35 if kind == TABLE_LEAF else (PAGE - 12) * 64 // 255 - 23
        least = (PAGE - 12) * 32 // 255 - 23
        here = size
        if size > most:
            filling = least + (size - least) % (PAGE - 4)  # with which every page of the chain would be full
            here = filling if filling <= most else least
        parts, following = [page[place : place + here]], page[place + here : place + here + 4]
        if size > len(self.numbers) * PAGE:
            raise ValueError(size)
        for _ in range(here, size, PAGE - 4):
            more = self.read(struct.unpack(">I", following)[0])
            following = more[:4]
            parts.append(more[4:])
        return Record(rowid, _values(b"".join(parts)[:size], size))


def _start(number: int) -> int:
    return 100 if number == 1 else 0  # after the file's header


def _varint(data: bytes, place: int) -> tuple[int, int]:
    value = 0
    for at in range(place, place + 8):
        value = value << 7 | data[at] & 127
        if data[at] < 128:
            return value, at + 1
    raise ValueError(value)  # nothing of ours is that large


def _values(record: bytes, size: int) -> list[Any]:
    end, place = _varint(record, 0)
    values, start = list[Any](), end
    while place < end:
        kind, place = _varint(record, place)
        width = (kind - 12) // 2 if kind >= 12 else _WIDTHS[kind]
        raw, start = record[start : start + width], start + width
        if kind >= 12:
            values.append(raw.decode() if kind % 2 else raw)
        elif kind == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(None if kind == 0 else kind - 8 if kind > 7 else int.from_bytes(raw, signed=True))
    if not start == size == len(record):
        raise ValueError(size)
    return values
