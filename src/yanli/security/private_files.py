"""Whether a call made in a shared chat would bring the owner's files or memory into it."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from yanli import effects
from yanli.desk import Desk
from yanli.effects import Effects, files
from yanli.effects.shell import Call
from yanli.events import ToolCall
from yanli.settings import config_folder
from yanli.wording import cue


def are_read(desk: Desk, call: ToolCall, does: Effects, folder: Path, *, by_owner: bool) -> bool:
    """The owner may have notes written from a group, and the profile read, which OpenClaw shows in every chat."""
    if cue("memory_tool", "commands").search(call.tool) or any(
        re.match(r"(?:\S+ -m )?(?:yanli|openclaw memory) ", each.line) for each in does.calls
    ):
        return True
    shows_no_content = call.tool == "write" or (does.calls and all(map(_only_names, does.calls)))
    if shows_no_content and (by_owner or not (does.writes or call.tool == "write")):
        return False
    workspace, own = desk.journal.workspace.resolve(), folder.resolve()
    ours = config_folder().resolve()  # with the service's keys and the calendars' addresses, and on macOS a workspace
    if any(ours in {path, path.parent} and path != workspace for path in does.named):
        return True
    roots = {workspace}
    if call.folder and (not call.project or any((own / name).exists() for name in ("MEMORY.md", "USER.md"))):
        roots.add(own)  # an agent that shares this memory has private notes in its own folder too
    roots |= {other for path in does.named[:100] if (other := _workspace_around(path))}
    if any(path in roots or path in {*workspace.parents, *ours.parents} for path in _swept(call, does, folder)):
        return True
    if not does.calls and call.tool != "ls" and roots.intersection(does.named):
        return True
    names = ((root, path.relative_to(root)) for root in roots for path in does.named if root in path.parents)
    return any(_is_private(root, name) for root, name in names if not (by_owner and name == Path("USER.md")))


def _workspace_around(path: Path) -> Path | None:
    """Another agent's is as private as this one's."""
    return next((each for each in (path, *path.parents) if files.is_there(each / ".yanli" / "journal.sqlite")), None)


def _only_names(call: Call) -> bool:
    if call.program == "find":
        return not re.search(" -(?:exec|ok|delete|fprint|fls|files0)", call.line)
    if call.program in {"head", "tail", "sort", "wc"}:  # of the list that they are given
        return call.piped and not (call.indirect or call.reads) and all(map(str.isdigit, call.operands))
    return call.program in {"echo", "printf", "ls", "cd"}


def _swept(call: ToolCall, does: Effects, folder: Path) -> Iterator[Path]:
    """Where every file is read. What the other commands of a line name is not, unless it may be handed on."""
    if call.tool.lower() == "grep":
        yield from does.named
    for each, here in files.placed(does.calls, effects.folder_of(call, folder)):
        if each.matches("reads_everything"):
            yield from (files.resolve(here, word) for word in each.operands[:100] if word)
            if len(each.operands) < 2:
                yield here
            if each.indirect or any(re.search("[$`]", word) for word in each.operands[1:]):
                yield from does.named


def _is_private(root: Path, name: Path) -> bool:
    private, first = cue("private_file", "guarded"), name.parts[0]
    if "*" not in first:
        return bool(private.match(name.as_posix()))
    # `find` tries a pattern on the files inside folders too.
    entries = [each for each in root.glob("*") if private.match(each.name)]
    inside = (file for each in entries if not each.name.startswith(".") for file in each.rglob("*"))
    return name.name.endswith(("*", ".md")) and any(
        fnmatch(each.name.lower(), first.lower()) for found in (entries, inside) for each in found
    )
