"""`yanli undo`."""

from pathlib import Path
from typing import Annotated

import typer

from yanli.cli.common import AsJson, Folder, need_a_terminal, opened, print_json
from yanli.desk import Desk
from yanli.engine import undo_copies
from yanli.errors import YanliError
from yanli.security import undo as copies
from yanli.security.undo import File, Kept
from yanli.wording import tell

_SHOWN = 5  # files of each copy


def undo(
    which: Annotated[
        str, typer.Argument(metavar="ID|PATH|last", help="What to bring back. Leave it out to list the copies.")
    ] = "",
    drop: Annotated[bool, typer.Option("--drop", help="Erase that undo copy instead.")] = False,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Bring back files that the agent deleted or overwrote. Example: yanli undo"""
    with opened(workspace) as memory, memory.desk() as desk:
        copies.expire(desk.journal.workspace, desk.settled)
        every = copies.every(desk.journal.workspace)
        if not which:
            return _list(desk, [each for each in every if each.lost], as_json)
        kept, files = _chosen(every, which)
        if drop:
            need_a_terminal()
            copies.drop(desk.journal.workspace, kept)
            return print_json({"dropped": kept.id}) if as_json else print(tell("undo_dropped", id=kept.id))
        paths = [Path(each.path) for each in files]
        if undo_copies.are_guarded(desk, files):
            need_a_terminal()
        placed = copies.restore(desk.journal.workspace, kept, files, desk.clock, desk.settings.undo_megabytes)
    if as_json:
        return print_json(
            {"restored": [{"path": str(path), "to": str(to)} for path, to in zip(paths, placed, strict=True)]}
        )
    for path, to in zip(paths, placed, strict=True):
        print(tell("undo_restored", path=path) if path == to else tell("undo_beside", path=path, to=to))
    return None if kept.whole else print(tell("undo_partly"))


def _list(desk: Desk, found: list[Kept], as_json: bool) -> None:
    rows = [(each, desk.local(each.at), [file.path for file in each.lost]) for each in found]
    if as_json:
        listed = [
            {"id": each.id, "at": at.isoformat(timespec="seconds"), "files": paths, "whole": each.whole}
            for each, at, paths in rows
        ]
        return print_json({"copies": listed})
    for each, at, paths in rows:
        more = [tell("undo_more", count=len(paths) - _SHOWN)] * (len(paths) > _SHOWN)
        print(
            f"{each.id}  {at:%Y-%m-%d %H:%M}",
            *paths[:_SHOWN],
            *more,
            *[tell("undo_partly")] * (not each.whole),
            sep="\n  ",
        )
    return print(tell("undo_how" if rows else "undo_nothing", days=copies.DAYS))


def _chosen(every: list[Kept], which: str) -> tuple[Kept, list[File]]:
    """The newest copy that has this id, this file or folder, or else a file whose path ends so."""
    given = Path(which).expanduser().absolute()
    whole = given.parent.resolve() / given.name
    for fits in (
        lambda kept, _: which in {kept.id, "last"},
        lambda _, path: path.is_relative_to(whole),
        lambda _, path: f"/{Path(which).as_posix()}/" in f"{path.as_posix()}/",
    ):
        for kept in every:
            if files := [each for each in kept.lost if fits(kept, Path(each.path))]:
                return kept, files
    raise YanliError("not_found", tell("undo_not_found", which=which, days=copies.DAYS))
