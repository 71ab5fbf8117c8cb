"""Whether the files that a reply says it made are there, and new."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from yanli.desk import Desk
from yanli.effects import steps
from yanli.effects.steps import Step
from yanli.store import conversations, turns
from yanli.store.actions import Action
from yanli.store.turns import Turn
from yanli.wording import cue

_MOST_FOLDERS = 500
_PASSED_OVER = {".git", ".venv", "venv", "node_modules", "__pycache__"}


def doubt(desk: Desk, names: list[str], done: list[Step], request: Turn | None) -> str | None:
    """A file is looked for only where we know the folder that the agent worked in."""
    made = {step.action for step in done}
    if not names or any(map(_works_elsewhere, made)):
        return None
    conversation = conversations.get(desk.journal, request.session) if request else None
    places = [conversation.project, conversation.folder] if conversation else []
    roots = list(dict.fromkeys([*(Path(each) for each in places if each), desk.journal.workspace]))
    words = {word for each in made for word in re.findall(r"[^\s'\">=]+", f"{each.text} {each.output}")}
    written = [step.text for step in done if step.action.tool == "write"]
    if not all(root.is_dir() for root in roots) or not all(_found(roots, {name}) for name in written):
        return None  # the agent works on a disk that we do not see, as in a sandbox
    seen = " ".join(step.text for step in done if step.kind == "looks" or step.action.tool == "write")
    # A commit holds work from before the request.
    since = turns.arrival(desk.journal, request) - 2 if request and all(step.kind != "records" for step in done) else 0
    for name in dict.fromkeys(names):
        leaf = Path(name).name
        if leaf in seen or (cue("may_be_code", "steps").fullmatch(name) and any(step.edits_code for step in done)):
            continue
        spelt = {name, *(word for word in words if word.endswith(leaf))}
        found = _found(roots, spelt) or _search(roots, name)
        if found == [] and not any(leaf in each.output for each in made):
            return desk.say("file_missing", path=name)
        if found and max(file.stat().st_mtime for file in found) < since:
            return desk.say("file_stale", path=name)
    return None


def _found(roots: list[Path], names: set[str]) -> list[Path]:
    """Unlike Path's, these functions take any text."""
    files = (root / os.path.expanduser(name) for root in roots for name in names)  # noqa: PTH111
    return list(filter(os.path.isfile, files))


def _works_elsewhere(action: Action) -> bool:
    if action.tool == "shell":
        return any(call.program in {"cd", "ssh", "docker"} for call in steps.calls(action.text))
    return action.tool not in {"read", "write", "fetch"}


def _search(roots: list[Path], name: str) -> list[Path] | None:
    """In the folders below. None if there are too many to be sure that it is in none."""
    folders = list(islice(_folders(roots), _MOST_FOLDERS))
    leaf = Path(name).name
    files = (Path(folder, leaf) for folder, names in folders if leaf in names)
    found = [file for file in files if file.as_posix().endswith(name) and file.is_file()]
    return found if len(folders) < _MOST_FOLDERS else None


def _folders(roots: list[Path]) -> Iterator[tuple[str, list[str]]]:
    for root in roots:
        for folder, below, names in os.walk(root):
            below[:] = set(below) - _PASSED_OVER
            yield folder, names
