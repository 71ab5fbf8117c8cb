"""Keeping up with repositories as they gain a commit or a remote, and knowing those that the settings exclude."""

import os
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path

from yanli import durable
from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.effects import projects, repository
from yanli.events import Event
from yanli.store import files, turns
from yanli.store import projects as stored
from yanli.store.state import Slot

# By excluded folder, its stamp and the marks of the repositories found there, which outlive a rename.
_EXCLUDED = Slot[dict[str, tuple[str, list[str]]]]("excluded repositories", {})
_MOST = 300  # of an excluded folder's entries


def keep_up(desk: Desk) -> None:
    """Another machine cannot look into a folder here, and neither can we once it has moved."""
    journal = desk.journal
    last = turns.get(journal, turns.last_number(journal))
    names = {name: projects.grown(name, last.project if last else None) for name in stored.every(journal)}
    if renamed := {old: new for old, new in names.items() if new != old}:
        logs = map(log_of, stored.rename(journal, renamed))
        files.mark_stale_if_written(journal, *logs, SESSION_STATE, MEMORY, *desk.keepers)
    known = _EXCLUDED.get(journal)
    excluded = {_key(name): _real(name) for name in desk.settings.excluded_projects}
    now = {key: _look_into(folder, *known.get(key, ("", []))) for key, folder in excluded.items()}
    if now != {key: tuple(each) for key, each in known.items()}:
        _EXCLUDED.set(journal, now)


def _look_into(folder: Path, stamp: str, marks: list[str]) -> tuple[str, list[str]]:
    places = [folder]
    if (now := durable.stamp(folder)) != stamp and not repository.around(folder):
        with suppress(OSError):
            places = list(islice(folder.iterdir(), _MOST))
    found = (each for place in places if (each := repository.around(place)) and each.top.is_relative_to(folder))
    return now, sorted({*marks}.union(*map(projects.plain_marks, found)))


def is_excluded(desk: Desk, event: Event[object]) -> bool:
    if not (excluded := desk.settings.excluded_projects):
        return False
    places = [_real(name) for name in (event.project, event.folder) if name and "\0" not in name]
    if any(projects.lies_in(place, _real(name)) for name in excluded for place in places):
        return True
    seen = (marks for key, (_, marks) in _EXCLUDED.get(desk.journal).items() if key in map(_key, excluded))
    known = frozenset[str]().union(*seen)
    return any(projects.agree(known, projects.plain_marks(each)) for each in map(repository.around, places) if each)


def _key(name: str) -> str:
    """Even the folder's name stays out of the journal."""
    return sha256(os.fsencode(name)).hexdigest()[:16]


def _real(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111, since `Path` raises on an unknown user
