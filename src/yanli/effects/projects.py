"""A project is its repository, wherever a copy of that lies. Any other folder or name stands for itself.

What is stored is a name such as `/home/lin/shop#git=c1f….p9a…`: a folder, and marks by which the repository is known.
Each mark is a letter and a short hash, since a remote's address may hold a password.
"""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from yanli import durable
from yanli.effects import repository
from yanli.effects.repository import Repository
from yanli.text import digest

# These show that two are one: git's own folder, which a rename keeps and worktrees share; the remote; the first commit.
_PLACE, _REMOTE, _COMMIT = "prc"
# These tell two with the same first commit apart: the remote's last word, and the time of `git init`.
_WORD, _FOUNDED = "nf"
_NAME = re.compile(r"([^\0]*)#git=([prncf][0-9a-f]{10}(?:\.[prncf][0-9a-f]{10})*)")
Marks = frozenset[str]


def look_afresh() -> None:
    """What was seen on the disk holds for one event."""
    _around.cache_clear()
    marks_of.cache_clear()
    same.cache_clear()


def name_of(project: str | None) -> str | None:
    """What to store for the project that a host gave."""
    found = _around(project) if project else None
    return _named(str(found.main), marks_of(project)) if found else project


def folder_of(name: str) -> str:
    return _parsed(name)[0]


@lru_cache(maxsize=1000)
def same(one: str | None, other: str | None) -> bool:
    """Either may be a stored name, or a folder as a host gives it and as release 0.1.0 stored it."""
    if not one or not other or one == other:
        return one == other
    if marks_of(one) and marks_of(other):
        return agree(marks_of(one), marks_of(other))
    return os.path.normcase(folder_of(one)) == os.path.normcase(folder_of(other))


def agree(one: Marks, other: Marks) -> bool:
    """A fork or a mirror shares the first commit and the name. Two projects from one template share only the first."""
    shared = {mark[0] for mark in one & other}
    apart = any(_only(one, kind) and _only(other, kind) and kind not in shared for kind in (_WORD, _FOUNDED))
    return bool(shared & {_PLACE, _REMOTE}) or (_COMMIT in shared and not apart)


def grown(name: str, later: str | None = None) -> str:
    """With what the repository has gained since, as its folder shows or a later name of the very same copy."""
    marks, more = marks_of(name), _parsed(later or "")[1]
    marks |= more if _only(marks & more, _PLACE) and not _only(more - marks, _PLACE) else frozenset()
    return _named(folder_of(name), marks) if marks else name


def widened(name: str | None, told: str) -> str | None:
    """With the marks that another machine has found since. A file's word can only make it fit more repositories."""
    (folder, marks), (there, more) = _parsed(name or ""), _parsed(told)
    if folder != there or not marks:
        return name
    return _named(folder, marks | (more - _only(more, _WORD + _FOUNDED)))


def covers(name: str, other: str) -> bool:
    """Whether it has all that `widened` could take from the other."""
    (folder, marks), (there, more) = _parsed(name), _parsed(other)
    return folder == there and marks >= more - _only(more, _WORD + _FOUNDED)


@lru_cache(maxsize=1000)
def marks_of(name: str) -> Marks:
    """A name from before the first commit or the remote takes them from its folder, if that is still the same copy."""
    folder, stored = _parsed(name)
    if not stored:
        return _with_present(folder, stored)
    if (_only(stored, _COMMIT) and _only(stored, _REMOTE)) or not (stamp := durable.stamp(f"{folder}/.git")):
        return stored
    return _as_of(stamp, folder, stored)


@lru_cache(maxsize=1000)
def _as_of(_stamp: str, folder: str, stored: Marks) -> Marks:
    """Each message meets every project's name. A commit and a new remote both touch git's folder."""
    return _with_present(folder, stored)


def _with_present(folder: str, stored: Marks) -> Marks:
    if not (found := _around(folder)):
        return stored
    marks = plain_marks(found)
    if stored and not _only(stored & marks, _PLACE):
        return stored
    first = "" if _only(stored, _COMMIT) else repository.first_commit(found)
    return stored | marks | ({_mark(_COMMIT, first)} if first else set())


def plain_marks(found: Repository) -> Marks:
    """Those that need no program to be run. A clone of a folder on this machine has that one's too."""
    line = repository.with_sources(found)
    marks = {_mark(_PLACE, repository.birth(each)) for each in line}
    if remote := repository.remote(line[-1]):
        marks |= {_mark(_REMOTE, remote), _mark(_WORD, remote.rpartition("/")[2])}
    if founded := repository.founded(line[-1]):
        marks.add(_mark(_FOUNDED, founded))
    return frozenset(marks)


def lies_in(place: Path, folder: Path) -> bool:
    """Whether the place is in or below the folder, or is so in another worktree or clone of its repository."""
    if place.is_relative_to(folder):
        return True
    if not (here := _around(str(place))):
        return False
    within = place.relative_to(here.top)
    tops = [each.main for each in repository.with_sources(here)]
    if (there := _around(str(folder))) and same(str(place), str(folder)):
        tops.append(there.top)
    return any((top / within).is_relative_to(folder) for top in tops)


@lru_cache(maxsize=1000)
def _around(folder: str) -> Repository | None:
    return repository.around(Path(folder)) if Path(folder).is_absolute() else None


def _parsed(name: str) -> tuple[str, Marks]:
    found = _NAME.fullmatch(name)
    return (found[1], frozenset(found[2].split("."))) if found else (name, frozenset())


def _named(folder: str, marks: Iterable[str]) -> str:
    return f"{folder}#git={'.'.join(sorted(marks))}"


def _mark(kind: str, value: str) -> str:
    return kind + digest(value, 10)


def _only(marks: Marks, kinds: str) -> Marks:
    return frozenset(mark for mark in marks if mark[0] in kinds)
