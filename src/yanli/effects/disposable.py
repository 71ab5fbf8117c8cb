"""What nobody would miss: temporary files, and what a tool makes again."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from yanli.effects import Effects, files, staging
from yanli.effects.deletions import Loss
from yanli.wording import cue, table


def is_temporary(path: Path, homes: Sequence[Path]) -> bool:
    """`homes` are the folders in which the owner works, which may lie in a temporary one."""
    if cue("temporary_name", "disposable").search(path.as_posix()):
        return True
    roots = {Path(tempfile.gettempdir()).resolve(), *(Path(each).resolve() for each in ("/tmp", "/var/tmp"))}
    windows = (each for each in path.parents if each.as_posix().lower().endswith("/appdata/local/temp"))
    for root in (each for each in (*roots, files.ELSEWHERE / "tmp", *windows) if each in path.parents):
        top = root / path.relative_to(root).parts[0]
        is_particular = re.match(r"[^*?\[]{3}|[^*?\[]*$", top.name)  # `/tmp/*` is other programs' too
        return bool(is_particular) and not any(home == root or _holds(top, home) for home in homes)
    # A project's own `tmp/` counts where git has been told to overlook it.
    is_inside = any(each.name in {"tmp", "temp", ".tmp"} and homes[0] in each.parents for each in path.parents)
    return is_inside and not files.is_pattern(path) and _is_overlooked(path)


def _holds(top: Path, home: Path) -> bool:
    return any(each.match(str(top)) for each in (home, *home.parents))


def _is_overlooked(path: Path) -> bool:
    return staging.is_ignored(path) if files.is_there(path) else not files.is_folder(path.parent.parent.parent)


def is_made_again(path: Path, does: Effects, homes: Sequence[Path]) -> bool:
    """By a tool, from files that stay. The owner may well work in a folder called `build`."""
    places = (each for each in (path, *path.parents[:8]) if not any(home.is_relative_to(each) for home in homes))
    return any(is_output(each, does) for each in places)


def is_output(path: Path, does: Effects | None = None) -> bool:
    if cue("cache", "disposable").fullmatch(path.name):
        return True
    manifests = table("disposable").get(f"beside {path.name}", "").split()
    if not manifests:
        return False
    runs_the_tool = does is not None and any(cue("builds", "disposable").match(each.line) for each in does.calls)
    if "lock" in path.name and not runs_the_tool:
        return False
    if not files.is_folder(path.parent):  # on another machine, the name or the command has to tell
        return path.name == "node_modules" or runs_the_tool
    if not any(each.is_file() for name in manifests for each in files.matching(path.parent / name)):
        return False
    is_kept_in_git = "lock" not in path.name and (staging.committed(path) or files.is_there(path / ".git"))
    return not is_kept_in_git


def is_replaced(loss: Loss, does: Effects) -> bool:
    """A container, process or model that holds no data, and that the same command starts again."""
    again = [each for each in does.calls if cue("starts_again", "disposable").match(each.line)]
    is_stateless = cue("stateless", "disposable").match(loss.what)
    return bool(is_stateless and loss.names) and all(any(name in each.words for each in again) for name in loss.names)
