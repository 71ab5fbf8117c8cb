"""The files of a skill, from a folder or an archive. Nothing is unpacked to disk."""

import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from yanli.errors import YanliError
from yanli.wording import tell

MOST_BYTES, MOST_FILES = 20 * 2**20, 2000


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    escapes: bool = False  # a link that leads out of the skill


def read(path: Path) -> list[File]:
    if not path.exists():
        raise YanliError("not_found", tell("no_such_skill", path=path))
    found, room = [], MOST_BYTES
    try:
        for name, file in _opened(path):
            content = file.read(room + 1) if file else b""
            room -= len(content)
            found.append(File(name, content, escapes=file is None))
            if room < 0 or len(found) > MOST_FILES:
                raise _too_large(path)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise YanliError("bad_archive", tell("bad_archive", path=path, cause=error)) from None
    return found


def _too_large(path: Path) -> YanliError:
    return YanliError("too_large", tell("skill_too_large", path=path, count=MOST_FILES))


def _opened(path: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    if path.is_dir():
        yield from _in_folder(path)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                _check_inside(path, entry.filename)
                if entry.external_attr >> 28 == 0xA:  # a link
                    _check_inside(path, archive.open(entry).read(4096).decode(errors="replace"))
                if not entry.is_dir():
                    yield entry.filename, archive.open(entry)
    elif re.search(r"\.(?:tar|tgz|gz|bz2|xz|zip|skill)$", path.name):
        with tarfile.open(path) as bundle:
            for count, member in enumerate(bundle):
                _check_inside(path, member.name)
                _check_inside(path, member.linkname)
                if member.size > MOST_BYTES or count > 2 * MOST_FILES:
                    raise _too_large(path)
                if member.isfile():
                    yield member.name, bundle.extractfile(member)
    else:
        with path.open("rb") as file:
            yield path.name, file


def _check_inside(path: Path, name: str) -> None:
    if re.search(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)", name):
        raise YanliError("bad_archive", tell("archive_escapes", path=path, name=repr(name[:80])))


def _in_folder(root: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    for folder, folders, names in os.walk(root):
        for path in (Path(folder, name) for name in sorted(folders + names)):
            name = path.relative_to(root).as_posix()
            if not path.resolve().is_relative_to(root.resolve()):
                yield name, None
            elif path.is_file() and (name == ".git/config" or not name.startswith(".git/")):
                with path.open("rb") as file:
                    yield name, file
        folders[:] = sorted(folders) if Path(folder).name != ".git" else []
