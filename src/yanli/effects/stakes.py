"""What is on this machine now, and would be removed or overwritten by a call."""

import os
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from yanli.effects import Effects, files, staging
from yanli.effects.deletions import Loss

_MOST_FOLDERS = 3000


def listed(does: Effects) -> list[Path]:
    """Files and whole folders, for the owner to see. Empty where they cannot be told, or are on another machine."""
    return list(dict.fromkeys([*(path for loss in does.losses[:50] for path in removed(loss)), *overwritten(does)]))


def removed(loss: Loss) -> list[Path]:
    if loss.kind not in {"changes", "untracked"}:
        return [path for path in spelt_out(loss) if files.is_there(path)]
    if not loss.folder or not files.is_folder(loss.folder):
        return []
    try:
        paths = [str(path) for path in loss.files]
        if loss.kind == "changes":
            return staging.changed(loss.folder, paths)
        return staging.untracked(loss.folder, paths, [word for word in loss.what.split() if word.startswith("-")])
    except (OSError, ValueError, subprocess.SubprocessError):
        return []


def spelt_out(loss: Loss) -> list[Path]:
    """A pattern stays as it is if it matches nothing here, or more than can be looked through."""
    return [path for each in loss.files for pattern in files.alternatives(each) for path in _matches(pattern)]


def _matches(pattern: Path) -> list[Path]:
    if pattern.parent.name != "**":
        found = files.matching(pattern)[1:] if not files.is_there(pattern) else []
        return [*found, pattern] if not 0 < len(found) < files.MOST else found
    found, folders = [], [*files.matching(pattern.parent.parent)]
    for folder in folders:  # which grows
        _, below, names = next(os.walk(folder), ("", [], []))
        taken = [name for name in [*below, *names] if fnmatch(name.lower(), pattern.name.lower())]
        found += [folder / name for name in taken]
        folders += [folder / name for name in {*below} - {*taken, ".git"} if not (folder / name).is_symlink()]
        if len(folders) > _MOST_FOLDERS or len(found) > files.MOST:
            return [*found, pattern]
    return found or [pattern]


def overwritten(does: Effects) -> list[Path]:
    """Writing goes through a link, and a folder that is copied over another replaces the files that both have."""
    return list(dict.fromkeys(path.resolve() for path in _written(does) if files.has_content(path)))


def _written(does: Effects) -> Iterator[Path]:
    for arrival in (each for each in does.arrivals if each.whole):
        yield arrival.path
        if arrival.source and files.is_folder(arrival.path):
            yield from (arrival.path / each.relative_to(arrival.source) for each in files.under(arrival.source))
