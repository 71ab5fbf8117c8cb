"""Vetting skills that appear or change by any route."""

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from yanli import durable
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.security import packages, vetting
from yanli.store import notices
from yanli.store.state import Slot
from yanli.text import digest

_AT_ONCE = 3  # the journal is locked meanwhile
_VETTED = Slot[dict[str, str]]("vetted", {})  # each folder's stamp


def stamp(folder: Path) -> str:
    files = (f"{root}/{name}" for root, _, names in os.walk(folder) for name in names)
    stamps = sorted(f"{file} {durable.stamp(file)}" for file in islice(files, packages.MOST_FILES))
    return digest("\n".join(stamps))


def unvetted(desk: Desk, folders: Iterable[Path]) -> list[Path]:
    known = _VETTED.get(desk.journal)
    return [folder for folder in folders if known.get(str(folder)) != stamp(folder)]


def look(desk: Desk, folders: Iterable[Path]) -> int:
    """Returns how many are in doubt."""
    doubts = 0
    for folder in unvetted(desk, folders)[:_AT_ONCE]:
        _VETTED.set(desk.journal, _VETTED.get(desk.journal) | {str(folder): stamp(folder)})
        try:
            signs = vetting.vet(folder, desk.settings).doubts
        except (YanliError, OSError) as error:
            signs = (str(error),)
        if signs:
            doubts += 1
            notices.add(
                desk.journal,
                "security",
                desk.say("skill_in_doubt", name=folder.name, findings=", ".join(signs[:3]), path=folder),
            )
    return doubts
