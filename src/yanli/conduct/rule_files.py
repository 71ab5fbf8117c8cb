"""The files that hold the agent's own rules: which they are, and what they say now."""

import difflib
import re
from pathlib import Path

from yanli import durable
from yanli.desk import Desk
from yanli.store import jobs
from yanli.text import clean

WATCHED = ("AGENTS.md", "SOUL.md", "TOOLS.md")
BEHAVIOUR = (*WATCHED, "HEARTBEAT.md")  # the owner edits that one all the time, so its changes are no drift
JOB = "job:"
_HOSTS_OWN = re.compile(r"/\.(?:claude/CLAUDE|codex/AGENTS|(?:code|work)buddy(?:-ai)?/CODEBUDDY)\.md$")


def name_of(desk: Desk, path: Path) -> str:
    root = desk.journal.workspace.resolve()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)


def is_protected(desk: Desk, path: Path) -> bool:
    name = name_of(desk, path)
    skill = name.startswith(("skills/", ".agents/skills/")) or re.search(r"/\.\w+/skills/", path.as_posix())
    linked = path in {(desk.journal.workspace / each).resolve() for each in BEHAVIOUR}
    # Agents that share this memory keep their rules beside a SOUL.md of their own, or in their host's folder.
    others = (path.name in BEHAVIOUR and (path.parent / "SOUL.md").is_file()) or _HOSTS_OWN.search(path.as_posix())
    return bool(skill or linked or others or name.lower() in map(str.lower, BEHAVIOUR))


def skill_or_file(path: Path) -> Path:
    """The folder of the skill that it belongs to, or else itself."""
    return next((each for each in (path, *path.parents) if each.parent.name == "skills"), path)


def content(desk: Desk, name: str) -> bytes | None:
    if name.startswith(JOB):
        job = jobs.get(desk.journal, name.removeprefix(JOB))
        return job.prompt.encode() if job else None
    file = desk.journal.workspace / name
    return file.read_bytes() if file.is_file() else None


def put(desk: Desk, name: str, data: bytes | None) -> None:
    if name.startswith(JOB):
        jobs.change(desk.journal, name.removeprefix(JOB), prompt=(data or b"").decode())
    elif data is None:
        (desk.journal.workspace / name).unlink(missing_ok=True)
    else:
        durable.write(desk.journal.workspace / name, data)


def with_change(now: bytes | None, before: bytes | None, after: bytes | None) -> bytes | None:
    """`now`, with the change that led from `before` to `after`. None if those lines have changed again."""
    if now is None or before == after:
        return None
    document = durable.decode(now)
    lines = document.text.splitlines(keepends=True)
    old, new, current = (durable.decode(data or b"").text.splitlines() for data in (before, after, now))
    blocks = difflib.SequenceMatcher(None, old, current, autojunk=False).get_matching_blocks()
    places = {start + step: place + step for start, place, size in blocks for step in range(size)}
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for kind, start, stop, first, last in reversed(changes):
        if kind == "equal":
            continue
        if (place := _place_of(places, start, stop)) is None:
            return None
        if kind == "insert" and new[first:last] == current[place : place + last - first]:  # it was put back by hand
            continue
        if place and lines[place - 1] == current[place - 1]:  # the file's last line, with no end
            lines[place - 1] += document.newline
        lines[place : place + stop - start] = [line + document.newline for line in new[first:last]]
    try:
        return document.encode("".join(lines))
    except UnicodeEncodeError:  # it has been saved in a narrower encoding since
        return None


def _place_of(places: dict[int, int], start: int, stop: int) -> int | None:
    """Where some lines are now, if they still stand together. For no lines, the gap beside a neighbour."""
    if start == stop:
        return places[start - 1] + 1 if start - 1 in places else places.get(start)
    place = places.get(start)
    together = place is not None and all(places.get(start + step) == place + step for step in range(stop - start))
    return place if together else None


def diff(name: str, before: bytes | None, after: bytes | None) -> str:
    old, new = (clean(durable.decode(data or b"").text).splitlines() for data in (before, after))
    return "\n".join(difflib.unified_diff(old, new, name, name, n=1, lineterm=""))
