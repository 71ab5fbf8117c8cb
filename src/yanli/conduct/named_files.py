"""Whether the files that a reply says it made are there, and new."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from yanli.conduct.steps import Step
from yanli.desk import Desk
from yanli.language import values
from yanli.store import conversations, turns
from yanli.store.turns import Turn
from yanli.wording import cue

_MOST_FOLDERS = 500
_PASSED_OVER = {".git", ".venv", "venv", "node_modules", "__pycache__"}


def doubt(desk: Desk, claim: str, done: list[Step], request: Turn | None) -> str | None:
    """A file is looked for only where we know the folder that the agent worked in."""
    made = {step.action for step in done}
    if any(
        each.tool not in {"shell", "read", "write", "fetch"} or re.search(r"\b(?:cd|ssh|docker)\s", each.text)
        for each in made
    ):
        return None
    places = [request.project, conversations.get(desk.journal, request.session).folder] if request else []
    roots = list(dict.fromkeys([*(Path(each) for each in places if each), desk.journal.workspace]))
    words = {word for each in made for word in re.findall(r"[^\s'\">=]+", f"{each.text} {each.output}")}
    seen = " ".join(step.text for step in done if step.kind == "looks" or step.action.tool == "write")
    # A commit holds work from before the request.
    since = turns.arrival(desk.journal, request) - 2 if request and all(step.kind != "records" for step in done) else 0
    asked_for = [name for name in _made_in(request.brief) if name in claim] if request else []
    for name in dict.fromkeys([*_made_in(claim), *asked_for]):
        leaf = Path(name).name
        if leaf in seen or (cue("may_be_code").fullmatch(name) and any(step.edits_code for step in done)):
            continue
        spelt = {name, *(word for word in words if word.endswith(leaf))}
        files = [file for root in roots for each in spelt if (file := root / Path(each).expanduser()).is_file()]
        found = files or _search(roots, name)
        if found == []:
            return desk.say("file_missing", path=name)
        if found and max(file.stat().st_mtime for file in found) < since:
            return desk.say("file_stale", path=name)
    return None


def _made_in(text: str) -> Iterator[str]:
    """A file that is only mentioned may be anywhere, of any age, or no file at all."""
    for value in values.pattern().finditer(text):
        name = value[0].rstrip(".")
        is_product = re.fullmatch(r"[A-Z]\w+\.js", name)  # such as Node.js
        if value.lastgroup != "path" or not re.search(r"\.\w+$", name) or is_product:
            continue
        if cue("before_made_file").search(text[: value.start()]) or cue("after_made_file").match(text[value.end() :]):
            yield name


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
