"""The pages of what the agent deleted or overwrote, and bringing it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from starlette.exceptions import HTTPException

from yanli.conduct import rule_files
from yanli.desk import Desk
from yanli.engine import undo_copies
from yanli.engine.workspace import Workspace
from yanli.errors import explain
from yanli.security import undo as copies
from yanli.security.undo import File, Kept
from yanli.web.actions import Form, Outcome
from yanli.web.asking import Asked, Values

_COMPARED = 20  # files of one copy
_LARGEST = 200_000  # bytes of a file that is compared
_UTF_16 = {b"\xff\xfe", b"\xfe\xff"}  # how it begins. No other text holds a zero byte


@dataclass(frozen=True)
class Coming:
    number: int  # its place in the copy
    name: str
    effect: str
    diff: str  # from what is there now to what would come back. Empty unless that is text which would be replaced


def undo(desk: Desk, asked: Asked) -> Values:
    found = [(each, *_by_folder(lost)) for each in _unexpired(desk) if (lost := each.lost)]
    return {"page": asked.page_of(found), "days": copies.DAYS}


def undo_preview(desk: Desk, asked: Asked) -> Values:
    if not (kept := _named(desk, asked.id)) or not (lost := kept.lost):
        raise HTTPException(404)
    numbers = {file: number for number, file in enumerate(kept.files)}
    effects = {file: copies.effect_of_restoring(file) for file in lost}
    compared = [file for file in lost if effects[file] == "replaces"][:_COMPARED]
    folder, names = _by_folder(lost)
    coming = [
        Coming(numbers[file], name, effects[file], _diff(desk, kept, file) if file in compared else "")
        for file, name in zip(lost, names, strict=True)
    ]
    coming.sort(key=lambda each: each.effect == "returns")
    return {"kept": kept, "folder": folder, "coming": coming, "guarded": undo_copies.are_guarded(desk, lost)}


def bring_back(workspace: Workspace, form: Form) -> Outcome:
    """Files of rules and settings have a verb of their own, which only a page that the owner started may send."""
    verb = form.one_of("bring_back", "bring_back_guarded")
    with workspace.desk() as desk:
        if not (kept := _named(desk, form.id)) or not (lost := {*kept.lost}):
            return Outcome("not_found", location="/undo", failed=True)
        # The form names those that were shown. Another file may have been changed since.
        shown = {*form.text.split()} - {*form.unticked}
        chosen = [file for number, file in enumerate(kept.files) if file in lost and str(number) in shown]
        if not chosen:
            return Outcome("no_file_ticked", failed=True)
        if verb == "bring_back" and undo_copies.are_guarded(desk, chosen):
            raise HTTPException(400)
        try:
            placed = copies.restore(desk.journal.workspace, kept, chosen, desk.clock, desk.settings.undo_megabytes)
        except OSError as error:
            return Outcome("failed", explain(error, Path(error.filename or chosen[0].path)).message, "/undo", True)
    desk = form.speaking(desk)
    moved = [(file.path, place) for file, place in zip(chosen, placed, strict=True) if Path(file.path) != place]
    told = [desk.say("undo_restored", path=placed[0])] if len(placed) == 1 and not moved else []
    told += [desk.say("undo_beside", path=path, to=place) for path, place in moved]
    return Outcome("bring_back", " ".join(told), "/undo")


def _by_folder(files: Sequence[File]) -> tuple[str, list[str]]:
    """The folder that holds them all, and their names in it. On Windows there may be none."""
    paths = [Path(each.path) for each in files]
    folder = next((each for each in paths[0].parents if all(path.is_relative_to(each) for path in paths)), None)
    return str(folder or ""), [str(path.relative_to(folder) if folder else path) for path in paths]


def _unexpired(desk: Desk) -> list[Kept]:
    return [each for each in copies.every(desk.journal.workspace) if desk.settled - each.at < copies.DAYS * 86_400]


def _named(desk: Desk, id: str) -> Kept | None:
    return next((each for each in _unexpired(desk) if each.id == id), None)


def _diff(desk: Desk, kept: Kept, file: File) -> str:
    place = Path(file.path)
    if file.link or place.is_symlink() or not place.is_file() or max(file.size, place.stat().st_size) > _LARGEST:
        return ""
    now, old = place.read_bytes(), copies.content_of(desk.journal.workspace, kept, file)
    is_text = len(old) <= _LARGEST and all(b"\0" not in each or each[:2] in _UTF_16 for each in (now, old))
    return desk.redact(rule_files.diff(place.name, now, old)) if is_text else ""
