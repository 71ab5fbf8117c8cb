"""The folders in which a command line works: after a `cd`, and where git is pointed."""

import re
from collections.abc import Sequence
from pathlib import Path

from yanli.effects import files, repository
from yanli.effects.shell import Call

_MOST = 20
_GIT_OPTIONS = re.compile(r"git(?: (?:(?:-[Cc]|--git-dir|--work-tree) \S+|--\S+))*")
# The parser takes these off before it names the program.
_BEFOREHAND = re.compile(r"""(?:\bGIT_DIR=|\benv -C ?|--chdir[ =])("[^"]*"|'[^']*'|\S+)""")
_IN_DOUBT = re.compile(r"[;|&()`$*?{\n]|\bGIT_|\benv\b|cd -|\.\.")


def folders(command: str, calls: Sequence[Call], folder: Path) -> tuple[Path, ...]:
    found = [files.resolve(folder, name.strip("\"'")) for name in _BEFOREHAND.findall(command[:20_000])[:_MOST]]
    found += [_pointed_at(call, here) for call, here in files.placed(calls, folder) if call.program != "cd"]
    return tuple(dict.fromkeys(found))[:_MOST]


def _pointed_at(call: Call, folder: Path) -> Path:
    options = _GIT_OPTIONS.match(call.line[:4000]) if call.program == "git" else None
    for name in re.findall(r" (?:-C |--git-dir[ =])(\S+)", options[0])[:_MOST] if options else ():
        folder = files.resolve(folder, name.replace("␣", " "))
    return folder


def are_certain(command: str, calls: Sequence[Call], found: Sequence[Path]) -> bool:
    """A `cd` counts only in a plain chain: before `;` it may fail, and in brackets it does not last."""
    if not 0 < len(calls) < _MOST or _IN_DOUBT.search(command.replace("&&", "").strip()):
        return False
    moves = calls[0].program == "cd" or all(call.line.startswith("git -C ") for call in calls)
    only_git = all(call.program == "git" or (call.program == "cd" and call.operands) for call in calls)
    return moves and only_git and all(map(repository.around, found))
