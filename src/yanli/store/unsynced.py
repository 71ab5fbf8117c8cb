"""Keeping the journal out of sync tools. A copy from another machine would replace it, or mix with its pages."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

from yanli import durable

_IGNORED = (".yanli", ".yanli-*", durable.TEMPORARY)


def keep_local(folder: Path) -> None:
    """Each tool has its own way to be told. One that cannot be told is no reason to lose a turn."""
    with suppress(OSError):
        _mark(folder)
    with suppress(OSError):
        _tell_syncthing(folder)


def _mark(folder: Path) -> None:
    """Dropbox reads the first attribute. On macOS, iCloud Drive and the tools that work like it read the second."""
    if sys.platform == "darwin":
        for name in (b"com.dropbox.ignored", b"com.apple.fileprovider.ignore#P"):
            ctypes.CDLL(None).setxattr(os.fsencode(folder), name, b"1", ctypes.c_size_t(1), 0, 0)
    elif sys.platform == "win32":
        Path(f"{folder}:com.dropbox.ignored").write_bytes(b"1")
    elif "user.com.dropbox.ignored" not in os.listxattr(folder):
        os.setxattr(folder, "user.com.dropbox.ignored", b"1")


def _tell_syncthing(folder: Path) -> None:
    """The first pattern that fits counts, so ours go on top."""
    if top := next((each for each in folder.resolve().parents if (each / ".stfolder").exists()), None):
        document = durable.read(top / ".stignore")
        if missing := [name for name in _IGNORED if name not in document.text.splitlines()]:
            durable.write(top / ".stignore", document.encode(document.newline.join([*missing, document.text])))
