"""The files that a word in a call stands for."""

import glob
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from yanli.effects.shell import Call

MOST = 5000  # of a pattern's or a folder's files, so that a guard answers at once
ELSEWHERE = Path("/…").absolute()  # stands for the root of another machine or a container
_WILD = re.compile(r"[*?\[]")
_HOME = re.compile(r"^(?:\$\{?HOME\}?|\$env:USERPROFILE|%USERPROFILE%)(?=[/\\]|$)", re.IGNORECASE)
_TEMPORARY = re.compile(r"^(?:\$\{?TMPDIR(?::-/tmp)?\}?|\$env:TE?MP|%TE?MP%)(?=[/\\]|$)", re.IGNORECASE)


def resolve(folder: Path, name: str) -> Path:
    try:
        name = re.sub(r"^\$\{?PWD\}?(?=/|$)|^\$\(pwd\)", ".", name[:1000])
        if os.name == "nt":  # Git Bash spells C:/ as /c/
            name = re.sub(r"^/([A-Za-z])(?:/|$)", r"\1:/", name)
        return (folder / Path(re.sub(r"^\$\{?HOME\}?|^@", lambda m: "~" * (m[0] != "@"), name)).expanduser()).resolve()
    except (OSError, ValueError, RuntimeError):
        return folder / "unresolvable"


def temporary() -> str:
    """Python looks for the folder by writing to it, which fails on a full disk."""
    with suppress(OSError):
        return tempfile.gettempdir()
    return "/tmp"


def entry(call: Call, folder: Path, name: str) -> Path | None:
    """What removing this name takes away: a link, and not what it leads to. None if the text does not tell."""
    name = _TEMPORARY.sub(lambda _: "/tmp" if call.remote else temporary(), _HOME.sub("~", name))
    name = re.sub(r"^\$\{?PWD\}?(?=/|$)|^\$\(pwd\)", ".", name)
    if not name or len(name) > 1000 or re.search(r"[$`]|%\w+%|\{\}|\.\.\}", name):
        return None
    if os.name != "nt":  # Windows paths, as Git Bash spells them
        name = re.sub(r"^([A-Za-z]):/", lambda drive: f"/{drive[1].lower()}/", name.replace("\\", "/"))
    if "$PWD" in folder.parts and name[0] not in "/~":
        return None
    if call.remote:
        start = folder if folder.is_relative_to(ELSEWHERE) and name[0] not in "/~" else ELSEWHERE / "~"
        path = Path(os.path.normpath(ELSEWHERE / name[1:] if name[0] == "/" else start / name.removeprefix("~/")))
        return path if path.is_relative_to(ELSEWHERE) else None
    above, slash, last = name.rpartition("/")
    return resolve(folder, name) if last in {"", ".", "..", "~"} else resolve(folder, f"{above}{slash}.") / last


def located(calls: Iterable[Call], folder: Path) -> Iterator[tuple[Call, Path]]:
    """Each call with the folder to give `entry`. Unlike `placed`, it keeps another machine's folder apart.

    A folder that the text does not tell has `$PWD` in its path.
    """
    folders = {False: folder, True: ELSEWHERE / "~"}
    for call in calls:
        here = folders[call.remote]
        yield call, here
        if not call.remote:
            folders[True] = ELSEWHERE / "~"
        if call.program in {"cd", "pushd", "popd", "set-location", "push-location", "pop-location"}:
            name = call.operands[-1] if call.operands else "~" if call.line == "cd" else "$OLDPWD"
            folders[call.remote] = (len(here.parts) < 100 and entry(call, here, f"{name}/")) or folder / "$PWD"


def is_pattern(path: Path) -> bool:
    return bool(re.search(r"[*?]|\{.*,", str(path)))


def placed(calls: Iterable[Call], folder: Path) -> Iterator[tuple[Call, Path]]:
    """Each call with the folder that it runs in."""
    for call in calls:
        yield call, folder
        if call.program in {"cd", "pushd"} and call.operands and len(folder.parts) < 100:
            folder = resolve(folder, call.operands[0])


def matching(path: Path) -> list[Path]:
    """The path itself, and what the shell would make of its `*`, `?` and `{a,b}`."""
    patterns = alternatives(path)
    return [*patterns, *(found for each in patterns if _WILD.search(str(each)) for found in _listed(each))]


def is_matched(file: Path, pattern: Path) -> bool:
    """Whether `matching` would give it, at no cost however wide the pattern is."""
    return any(file == each or (_fits(file, each) and has_content(file)) for each in alternatives(pattern))


def _fits(file: Path, pattern: Path) -> bool:
    pairs = zip(file.parts, pattern.parts, strict=False)
    return len(file.parts) == len(pattern.parts) and all(name == part or fnmatch(name, part) for name, part in pairs)


def alternatives(path: Path) -> list[Path]:
    parts = re.fullmatch(r"([^{]*)\{([^{}]*,[^{}]*)\}(.*)", str(path), re.DOTALL)
    return [Path(parts[1] + each + parts[3]) for each in parts[2].split(",")[:20]] if parts else [path]


def _listed(pattern: Path) -> list[Path]:
    """A level at a time, so that each is bounded. A name that is there is no pattern, whatever it holds."""
    found = [Path(pattern.anchor)]
    for part in pattern.parts[1:]:
        names = (
            folder / name
            for folder in found
            for name in ([part] if os.path.lexists(folder / part) else glob.iglob(part, root_dir=folder))  # noqa: PTH207
        )
        try:
            found = list(islice(names, MOST))
        except (OSError, ValueError, re.error):
            return []
    return [each for each in found if each != pattern]


def under(folder: Path) -> list[Path]:
    """The nearest first, and none of git's own."""
    found = [folder]
    for each in found:  # which grows
        with suppress(OSError, ValueError):
            if len(found) < MOST and each.name != ".git" and not each.is_symlink():
                found += islice(each.iterdir(), MOST)
    return found[1:]


def is_there(path: Path) -> bool:
    """A broken link is there too."""
    return os.path.lexists(path)


def has_content(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except (OSError, ValueError):
        return False


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - which, unlike a Path, takes a name of any length


def changed_at(path: Path) -> float:
    try:
        return path.lstat().st_mtime
    except (OSError, ValueError):
        return 0.0
