"""The files that a word in a call stands for."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from yanli.effects.shell import Call

MOST = 5000  # of a pattern's or a folder's files, so that a guard answers at once


def resolve(folder: Path, name: str) -> Path:
    try:
        name = re.sub(r"^\$\{?PWD\}?(?=/|$)|^\$\(pwd\)", ".", name[:1000])
        return (folder / Path(re.sub(r"^\$\{?HOME\}?|^@", lambda m: "~" * (m[0] != "@"), name)).expanduser()).resolve()
    except (OSError, ValueError, RuntimeError):
        return folder / "unresolvable"


def placed(calls: Iterable[Call], folder: Path) -> Iterator[tuple[Call, Path]]:
    """Each call with the folder that it runs in."""
    for call in calls:
        yield call, folder
        if call.program in {"cd", "pushd"} and call.operands and len(folder.parts) < 100:
            folder = resolve(folder, call.operands[0])


def matching(path: Path) -> list[Path]:
    """The path itself, and what the shell would make of its `*`, `?` and `{a,b}`."""
    parts = re.fullmatch(r"([^{]*)\{([^{}]*,[^{}]*)\}(.*)", str(path), re.DOTALL)
    found = [Path(parts[1] + each + parts[3]) for each in parts[2].split(",")[:20]] if parts else [path]
    for each in list(found):
        # A folder that is there is no pattern, whatever its name holds.
        known = next((parent for parent in each.parents if os.path.isdir(parent)), None)  # noqa: PTH112
        if known and re.search(r"[*?\[]", pattern := str(each.relative_to(known))):
            with suppress(OSError, ValueError, re.error):
                found += [known / name for name in islice(glob.iglob(pattern, root_dir=known), MOST)]  # noqa: PTH207
    return found


def under(folder: Path) -> list[Path]:
    """The nearest first, and none of git's own."""
    found = [folder]
    for each in found:  # which grows
        with suppress(OSError, ValueError):
            if len(found) < MOST and each.name != ".git" and not each.is_symlink():
                found += islice(each.iterdir(), MOST)
    return found[1:]


def has_content(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except (OSError, ValueError):
        return False
