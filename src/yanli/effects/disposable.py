"""What nobody would miss: temporary files, and what a tool makes again."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from yanli.effects import Effects, files, staging
from yanli.effects.deletions import Loss
from yanli.wording import cue, table


def homes_of(folder: Path, workspace: Path) -> list[Path]:
    """The folders in which the owner works. They may lie in a temporary one."""
    return [folder.resolve(), workspace.resolve(), Path.home().resolve()]


def has_a_temporary_name(path: Path) -> bool:
    if path.name == "BOOTSTRAP.md" and (path.parent / "SOUL.md").is_file():  # an agent's workspace, by any name
        return True
    return bool(cue("temporary_name", "disposable").search(path.as_posix()))


def is_in_a_temporary_folder(path: Path, homes: Sequence[Path]) -> bool:
    roots = {Path(files.temporary()).resolve(), *(Path(each).resolve() for each in ("/tmp", "/var/tmp"))}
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


def made_again(does: Effects, homes: Sequence[Path]) -> Callable[[Path], bool]:
    """Tells what a tool makes again, from files that stay. The owner may well work in a folder called `build`."""

    @cache
    def is_such(place: Path) -> bool:
        return not any(home.is_relative_to(place) for home in homes) and is_output(place, does)

    return lambda path: any(map(is_such, (path, *path.parents[:8])))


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
