"""The skills installed for this agent, read from disk."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from yanli import durable, outline
from yanli.desk import Desk
from yanli.store.state import Slot
from yanli.text import clean, clip, subject, tidy

_RECENT_DAYS, _SHOWN = 30, 6
_SINCE = Slot[dict[str, float] | None]("skills", None)  # when each appeared; None before the first look
_PRESENT = Slot[list[str]]("skills present", [])


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    folder: Path
    changed: float


def installed(workspace: Path, folders: Iterable[str] = ()) -> list[Skill]:
    roots = [workspace / "skills", workspace / ".agents" / "skills", *map(Path, folders)]
    found = (_read(file, stamp) for root in roots for file, stamp in _manifests(str(root), depth=2))
    return list({skill.folder: skill for skill in found if skill}.values())


def _manifests(root: str, depth: int) -> Iterator[tuple[str, str]]:
    try:
        folders = sorted(entry.path for entry in os.scandir(root) if entry.is_dir() and entry.name[0] != ".")
    except (OSError, ValueError):
        return
    for folder in folders:
        if stamp := durable.stamp(f"{folder}/SKILL.md"):
            yield f"{folder}/SKILL.md", stamp
        elif depth > 1:  # skills may be grouped by publisher
            yield from _manifests(folder, depth - 1)


@lru_cache(maxsize=1000)
def _read(manifest: str, _stamp: str) -> Skill | None:
    file = Path(manifest)
    try:
        fields = outline.front_matter(tidy(durable.read(file).text[:20_000]))
        changed = file.parent.stat().st_mtime
    except OSError:
        return None
    name = clip(fields.get("name") or clean(file.parent.name), 60)
    return Skill(name, fields.get("description", ""), file.parent, changed)


def worth_naming(desk: Desk, folders: Iterable[str], message: str) -> list[Skill]:
    """The newest skills, and older ones whose description fits the message."""
    skills = installed(desk.journal.workspace, folders)
    now, known = desk.clock, _SINCE.get(desk.journal)
    # Installers keep a package's old file times, so after the first look a skill dates from when it appeared.
    new = {s.name: min(s.changed, now) if known is None else now for s in skills if s.name not in (known or {})}
    if new or known is None:
        _SINCE.set(desk.journal, (known or {}) | new)
    if (present := [skill.name for skill in skills]) != _PRESENT.get(desk.journal):
        _PRESENT.set(desk.journal, present)
    since = (known or {}) | new
    skills.sort(key=lambda skill: since[skill.name], reverse=True)
    words = {word for word in subject(message) if len(word) > 1} if skills else set()
    fitting = [skill for skill in skills if words & _words(skill.name) or len(words & _words(skill.description)) > 1]
    recent = [skill for skill in skills if now - since[skill.name] < _RECENT_DAYS * 86_400]
    return list(dict.fromkeys([*fitting[:2], *recent]))[:_SHOWN]


def names(desk: Desk) -> list[str]:
    """Those in the workspace, and those that were last seen in the host's own folders."""
    here = [skill.name for skill in installed(desk.journal.workspace)]
    return [name for name in dict.fromkeys([*here, *_PRESENT.get(desk.journal)]) if name != "yanli"][:15]


@lru_cache(maxsize=1000)
def _words(text: str) -> frozenset[str]:
    return frozenset(subject(text))
