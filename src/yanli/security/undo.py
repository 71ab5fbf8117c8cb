"""Copies of what a call would delete or overwrite, and putting them back.

Each is a folder in `.yanli/undo/`, with `kept.json` and the files by number. They are not in the journal, so that one
is made even when the journal cannot be had, and none goes into a backup.
"""

import hashlib
import json
import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from pathlib import Path
from typing import Literal

from yanli import durable
from yanli.effects import disposable, files, staging
from yanli.errors import YanliError
from yanli.store import copies, sections
from yanli.wording import tell

DAYS = 7
_MOST_FILES = 2000  # of one call
_SHARE = 5  # one call may fill a fifth of the room
_LIST = "kept.json"


@dataclass(frozen=True)
class File:
    path: str
    stamp: str  # as it was
    mode: int
    changed: float
    size: int = 0
    link: str = ""  # where it leads, if it is one
    blob: str = ""  # git has its content under this id, in its folder `git`, so there is no copy
    git: str = ""
    after: str | None = None  # its stamp once the call had run
    restored: bool = False


@dataclass(frozen=True)
class Kept:
    id: str
    at: float
    files: tuple[File, ...]
    whole: bool  # nothing had to be left out

    @property
    def lost(self) -> list[File]:
        """The call may have been refused, or have failed."""
        return [each for each in self.files if not each.restored and _stamp(Path(each.path)) != each.stamp]


def _folder(workspace: Path) -> Path:
    return workspace / ".yanli/undo"


def _stamp(path: Path) -> str:
    return f"link {path.readlink()}" if os.path.islink(path) else durable.stamp(path)  # noqa: PTH114


def every(workspace: Path) -> list[Kept]:
    """Newest first."""
    found = filter(None, map(_read, _folder(workspace).glob(f"*/{_LIST}")))
    return sorted(found, key=lambda each: each.at, reverse=True)


def _read(file: Path) -> Kept | None:
    try:
        listed = json.loads(file.read_bytes())
        return Kept(**listed | {"files": tuple(File(**each) for each in listed["files"])})
    except (OSError, ValueError, TypeError, KeyError):
        return None


def _save(workspace: Path, kept: Kept) -> None:
    """The folder's own time is that of the copy, which is all that expiring it has to look at."""
    folder = _folder(workspace) / kept.id
    (folder / "new").unlink(missing_ok=True)
    durable.create(folder / "new", json.dumps(asdict(kept)).encode())
    (folder / "new").replace(folder / _LIST)
    os.utime(folder, (kept.at, kept.at))


def keep(workspace: Path, paths: Sequence[Path], call: str, clock: float, megabytes: int) -> list[Path]:
    """Returns those of which something could not be kept. `call` is a key by which its result is known."""
    room, found = megabytes * 2**20 // _SHARE, {path: [*islice(_files(path), _MOST_FILES + 1)] for path in paths}
    listed = [*dict.fromkeys(file for inside in found.values() for file in inside)]
    in_git = staging.saved_in_git([each for each in listed[:_MOST_FILES] if not _is_ours(each)], without=paths)
    chosen, left_out = list[File](), set[Path]()
    for path in listed:
        file = _described(path, *in_git.get(path, ("", "")))
        if file and len(chosen) < _MOST_FILES and file.size <= room and not _is_a_copy_of_memory(path):
            chosen.append(file)
            room -= file.size
        else:
            left_out.add(path)
    id = hashlib.sha256(repr([(each.path, each.stamp) for each in chosen]).encode()).hexdigest()[:8]
    folder = _folder(workspace) / id
    try:
        if chosen and not (folder / _LIST).exists():  # a call that was held comes again
            _make_room(workspace, megabytes * 2**20 - sum(each.size for each in chosen))
            shutil.rmtree(folder, ignore_errors=True)
            for each in (folder.parent, folder):
                durable.make_private_folder(each)
            for number, file in enumerate(chosen):
                _copy(file, folder / str(number))
        if chosen:
            _save(workspace, Kept(id, clock, tuple(chosen), not left_out))
            (folder.parent / f"running-{call}").write_text(id, encoding="utf-8")
            os.utime(folder.parent / f"running-{call}", (clock, clock))
    except (OSError, YanliError):
        shutil.rmtree(folder, ignore_errors=True)
        return list(paths)
    return [path for path, inside in found.items() if not left_out.isdisjoint(inside)]


def has_room(path: Path, megabytes: int) -> bool:
    """Whether all of it could be kept."""
    found = [_described(each) for each in islice(_files(path), _MOST_FILES + 1)]
    size = sum(each.size for each in found if each)
    return all(found) and len(found) <= _MOST_FILES and size <= megabytes * 2**20 // _SHARE


def _files(path: Path) -> Iterator[Path]:
    if path.is_symlink() or not path.is_dir():
        yield path
        return
    for folder, below, names in os.walk(path):
        links = [name for name in below if Path(folder, name).is_symlink()]
        kept = (name for name in below if name != ".yanli" and not name.startswith(".yanli-"))
        below[:] = [name for name in kept if not disposable.is_output(Path(folder, name))]
        yield from (Path(folder, name) for name in [*names, *links])


def _described(path: Path, blob: str = "", git: str = "") -> File | None:
    try:
        status = path.lstat()
        file = File(str(path), _stamp(path), stat.S_IMODE(status.st_mode), status.st_mtime, blob=blob, git=git)
        if stat.S_ISLNK(status.st_mode):
            return replace(file, link=str(path.readlink()), blob="")
    except OSError:
        return None
    is_readable = stat.S_ISREG(status.st_mode) and os.access(path, os.R_OK)
    return replace(file, size=0 if blob else status.st_size) if is_readable else None


def _is_ours(path: Path) -> bool:
    """It has a section of Yanli's, or is a copy of a file that has."""
    with suppress(OSError):
        if files.has_content(path) and ".md" in path.name.lower() and path.stat().st_size < durable.LARGEST:
            return b"yanli:begin" in path.read_bytes().replace(b"\0", b"")
    return False


def _is_a_copy_of_memory(path: Path) -> bool:
    """Forgetting would not reach it here."""
    if path.name.startswith("journal.sqlite") or any(part.startswith(".yanli") for part in path.parent.parts[-1:]):
        return True
    return (
        path.suffix in {".zip", ".json", ".jsonl"}
        and path.is_file()
        and (copies.is_export(path) or copies.is_backup(path))
    )


def _copy(file: File, copy: Path) -> None:
    source = Path(file.path)
    if file.link or file.blob:
        return
    if _is_ours(source):  # the journal writes our section again, without whatever has been forgotten by then
        document = durable.read(source)
        parts = sections.split(document.text)
        durable.create(copy, document.encode(parts.before + parts.after))
        return
    copy.touch(0o600)
    shutil.copyfile(source, copy)


def _make_room(workspace: Path, most: int) -> None:
    """First to go are the copies of what is still there, and then the oldest."""
    kept = every(workspace)
    taken = sum(file.size for each in kept for file in each.files)
    for each in sorted(kept, key=lambda each: (bool(each.lost), each.at)) if taken > most else ():
        if taken > most:
            shutil.rmtree(_folder(workspace) / each.id, ignore_errors=True)
            taken -= sum(file.size for file in each.files)


def note_result(workspace: Path, call: str) -> None:
    """Whatever a file holds after this is newer work."""
    marker = _folder(workspace) / f"running-{call}"
    with suppress(OSError):
        kept = _read(marker.parent / marker.read_text(encoding="utf-8") / _LIST)
        marker.unlink()
        if kept:
            now = tuple(replace(each, after=_stamp(Path(each.path))) for each in kept.files)
            _save(workspace, replace(kept, files=now))


def expire(workspace: Path, clock: float) -> None:
    with suppress(OSError):
        for each in _folder(workspace).iterdir():
            if each.stat().st_mtime < clock - DAYS * 86_400:
                shutil.rmtree(each) if each.is_dir() else each.unlink()


def effect_of_restoring(file: File) -> Literal["returns", "replaces", "beside"]:
    place = Path(file.path)
    if not files.is_there(place):
        return "returns"
    return "replaces" if _is_as_the_call_left_it(file) and not _is_ours(place) else "beside"


def _is_as_the_call_left_it(file: File) -> bool:
    return bool(file.after) and file.after == _stamp(Path(file.path))


def restore(workspace: Path, kept: Kept, chosen: Sequence[File], clock: float, megabytes: int) -> list[Path]:
    """Returns where each was put. What the call itself wrote is replaced, and can be brought back in its turn."""
    contents = [content_of(workspace, kept, file) for file in chosen]
    written = [Path(each.path) for each in chosen if _is_as_the_call_left_it(each)]
    replaced = {*written} - {*keep(workspace, written, "undo", clock, megabytes)}
    placed = [_put_back(file, content, replaced) for file, content in zip(chosen, contents, strict=True)]
    note_result(workspace, "undo")
    with suppress(OSError):  # they are no longer listed as lost
        now = (replace(each, restored=True) if each in chosen else each for each in kept.files)
        _save(workspace, replace(kept, files=tuple(now)))
    return placed


def _put_back(file: File, content: bytes, replaced: set[Path]) -> Path:
    """Beside its old place, if newer work is there."""
    place = Path(file.path)
    if files.is_there(place) and (_is_ours(place) or place not in replaced):
        names = (place.with_name(f"{place.stem}.restored{f'-{n}' * (n > 1)}{place.suffix}") for n in count(1))
        place = next(
            each for each in (place, *islice(names, 1000)) if not files.is_there(each) or _holds(each, content)
        )
        if files.is_there(place):
            return place
    place.parent.mkdir(parents=True, exist_ok=True)
    if file.link:
        place.unlink(missing_ok=True)
        place.symlink_to(file.link)
        return place
    if place.is_symlink():
        place.unlink()
    with durable.replacing(place, private=True) as target:
        target.write(content)
    place.chmod(file.mode)
    os.utime(place, (file.changed, file.changed))
    return place


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def content_of(workspace: Path, kept: Kept, file: File) -> bytes:
    if file.link:
        return b""
    if not file.blob:
        return (_folder(workspace) / kept.id / str(kept.files.index(file))).read_bytes()
    if (content := staging.content(Path(file.git), file.blob)) is None:
        raise YanliError("not_found", tell("undo_git_lost", path=file.path, git=file.git))
    return content


def drop(workspace: Path, kept: Kept) -> None:
    shutil.rmtree(_folder(workspace) / kept.id)
