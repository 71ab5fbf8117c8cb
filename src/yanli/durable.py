"""Writing files so that a crash leaves the old bytes or the new, and reading them within limits."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from yanli.errors import Unreadable

LARGEST = 32 * 2**20
TEMPORARY = ".*.yanli-tmp"
DRY_RUN = ContextVar("dry run", default=False)  # while an event is tried on an overlay, no file changes
_SAVING = 0.25  # seconds that an editor may take between removing a file and writing it again
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")


@dataclass(frozen=True)
class Document:
    """A file's text, with what it takes to write it back as it was saved."""

    text: str = ""
    encoding: str = "utf-8"
    bare_returns: bool = False  # its lines end in CR alone, which `text` has as LF

    @property
    def newline(self) -> str:
        return "\r\n" if self.text.count("\r\n") * 2 > self.text.count("\n") else "\n"

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", "\r") if self.bare_returns else text
        return text.encode(self.encoding, "surrogateescape")


def encoding_of(raw: bytes) -> str:
    import chardet  # a hook's process never gets here, and should not pay for it

    found = chardet.detect(
        raw, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=LARGEST, compat_names=False
    )["encoding"]
    return found if found and found != "ascii" else "utf-8"  # so that Chinese can be added to a plain file


def decode(raw: bytes, encoding: str | None = None) -> Document:
    """A byte that is not UTF-8 is kept as a surrogate, so that it is written back as it was."""
    encoding = encoding or encoding_of(raw)
    text = raw.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    bare_returns = "\r" in text and "\n" not in text
    return Document(text.replace("\r", "\n") if bare_returns else text, encoding, bare_returns)


def read(path: Path, encoding: str | None = None) -> Document:
    """A missing file is an empty one. The encoding is detected, unless the caller knows it."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe would keep us waiting for ever
            raise Unreadable(path, "file_not_a_file")
        if status.st_size > LARGEST:
            raise Unreadable(path, "file_too_large", limit=LARGEST // 2**20)
        raw = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return Document()
    document = decode(raw, encoding)
    if len(document.encode(document.text)) != len(raw):  # writing it back would lose the half character
        raise Unreadable(path, "file_torn")
    return document


def stamp(path: Path | str) -> str:
    """Changes whenever the file does. Empty if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - called for every note, and a Path costs more than the call
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ino}"


def wait_for_editor(path: Path) -> None:
    """A file that went missing or empty this very moment may be half way through being saved."""
    with suppress(OSError):
        age = time.time() - (path if path.exists() else path.parent).stat().st_mtime
        deadline = time.monotonic() + _SAVING - abs(age)
        while stamp(path)[:2] in {"", "0:"} and time.monotonic() < deadline:
            time.sleep(0.01)


def write(path: Path, content: bytes, *, if_still: str | None = None) -> str | None:
    """Returns the stamp of what we wrote, or None if someone else saved the file since it had the stamp `if_still`."""
    with suppress(_Overtaken), replacing(path, if_still=if_still) as file:
        file.write(content)
        file.flush()
        return stamp(file.name)  # which the rename keeps
    return None


def hide_from_git(folder: Path) -> None:
    if not (folder / ".gitignore").exists():
        write(folder / ".gitignore", b"*\n")


class _Overtaken(Exception):
    pass


@contextmanager
def replacing(path: Path, *, private: bool = False, if_still: str | None = None) -> Iterator[BinaryIO]:
    """Replace a file: flush, rename, flush the folder. A link stays a link, and unless `private` permissions stay."""
    if DRY_RUN.get():
        raise _Overtaken
    path = path.resolve() if path.is_symlink() else path
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if not exists:
        path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(TEMPORARY.replace("*", token_hex(6)))
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if if_still is not None and stamp(path) != if_still:
            raise _Overtaken
        if exists and not private:
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError) and error.filename in {None, temporary, str(temporary)}:
            error.filename = str(path)
        raise
    _flush_folder_of(path)


def _flush_folder_of(path: Path) -> None:
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def create(path: Path, content: bytes, *, in_place: bool = False) -> None:
    """A new file for the owner alone. A crash may leave it short, but leaves no copy under another name."""
    with open(path, "r+b" if in_place else "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    _flush_folder_of(path)


def make_private_folder(path: Path) -> None:
    if not path.is_dir():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _flush_folder_of(path)


def replace_ending(path: Path, ending: bytes, longer: bytes) -> bool:
    """Grow a file in place, if it has this ending, at a cost that does not depend on its size.

    Only our own closing marker is overwritten, and the journal can write the rest again, so it needs no flush.
    """
    if DRY_RUN.get():
        return False
    with path.open("r+b", buffering=0) as file:
        start = max(0, file.seek(0, os.SEEK_END) - len(ending))
        file.seek(start)
        if file.read() != ending:
            return False
        file.seek(start)
        try:
            if file.write(longer) != len(longer):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
        except OSError:
            file.seek(start)
            file.write(ending)
            file.truncate()
            raise
    return True
