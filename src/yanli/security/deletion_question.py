"""What the owner is asked about a deletion: where it would happen, and what would go."""

from pathlib import Path

from yanli.desk import Desk
from yanli.effects import files, stakes
from yanli.effects.deletions import Loss
from yanli.text import clean, clip, one_line

_NAMED, _NAMED_INSIDE = 8, 3


def about(desk: Desk, loss: Loss, folder: Path, *, private: bool) -> str:
    """Others may read a shared chat, so no file is named there that the call does not name."""
    asked = desk.say("may_delete" if loss.unresolved else "would_delete", what=loss.what)
    return desk.redact(f"{asked}\n{going(desk, loss, folder) if private else ''}".rstrip())


def going(desk: Desk, loss: Loss, folder: Path) -> str:
    """Empty if it would happen on another machine."""
    if any(path.is_relative_to(files.ELSEWHERE) for path in loss.files):
        return ""
    where, paths = (loss.folder or folder).resolve(), stakes.removed(loss)
    listed = _some(desk, [_described(desk, path, where) for path in paths[:_NAMED]], len(paths))
    return desk.say("would_go" if paths else "would_run_in", where=where, what=listed)


def _described(desk: Desk, path: Path, where: Path) -> str:
    name = _name(path, where)
    if path.is_symlink() or not files.is_folder(path):
        return name
    inside = [each for each in files.under(path) if not files.is_folder(each)]
    some = _some(desk, sorted(_name(each, path) for each in inside[:_NAMED_INSIDE]), len(inside))
    return desk.say("a_folder_with", name=name, what=some) if inside else f"{name}/"


def _name(path: Path, start: Path) -> str:
    return clip(one_line(clean((path.relative_to(start) if start in path.parents else path).as_posix())), 80)


def _some(desk: Desk, names: list[str], count: int) -> str:
    listed = desk.say("hold_and").join(names)
    return desk.say("and_more_files", what=listed, count=count - len(names)) if count > len(names) else listed
