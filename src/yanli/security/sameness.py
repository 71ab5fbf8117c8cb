"""What a yes is about, so that the same thing in other words is not asked again: `rm -r old`, `rm -rf ./old/`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from yanli.effects import Effects, files
from yanli.effects.deletions import Loss
from yanli.effects.shell import Call
from yanli.text import clip, digest, one_line
from yanli.wording import cue


@dataclass(frozen=True)
class Need:
    """One thing that a call needs a yes for, as digests, since a path may be off the record."""

    itself: Sequence[str]  # in each spelling, the most exact first
    around: Sequence[str] = ()  # the folders that it is in

    def is_met_by(self, marks: Iterable[str]) -> bool:
        return not {*self.itself, *self.around}.isdisjoint(marks)


def of_names(names: Iterable[str]) -> list[str]:
    """Files as the agent's question spelt them."""
    return [digest(re.sub(r"^\./|(?<=.)/\*?$", "", name)) for name in names]


def needs(does: Effects, home: Path, objections: set[str]) -> list[Need]:
    """Nothing, where only the very same call will do. `home` is the conversation's folder."""
    held = "hold" in objections  # which may be for any of its commands
    lost = [(path, loss.what) for loss in does.losses if loss.kind == "files" for path in loss.files]
    git = [call for call in does.calls if call.program == "git" and not _only_looks(call) and not call.indirect]
    others = [call for call in does.calls if call not in git and not _only_looks(call) and not call.matches("removes")]
    discarding = {loss.what for loss in does.losses if loss.kind != "files"}
    if (
        any(loss.unresolved or (does.calls and not _is_spelt_out(loss)) for loss in does.losses)
        or discarding - {call.line for call in git}
        or {*does.writes} - {Path("/dev/null"), *(files.resolve(home, str(path)) for path, _ in lost)}
        or (held and others)
        or objections - {"deletion", "hold"}
    ):
        return []
    commands = [_of_git(call, does) for call in git if held or call.line in discarding]
    return [*(_of_path(path, what, home.resolve()) for path, what in lost), *commands]


def shows_all(question: str, does: Effects) -> bool:
    """Whether the call does nothing but what the owner was asked about."""
    asked = one_line(question)
    if one_line(does.text) in asked:
        return True
    acting = (call for call in does.calls if not _only_looks(call) and not call.matches("removes"))
    return all(clip(call.line.replace("␣", " "), 1000) in asked for call in acting)


def _is_spelt_out(loss: Loss) -> bool:
    """By the command itself, and not by a script, which may come to do more."""
    return loss.what.startswith(("git ", "find ")) or bool(cue("removes", "commands").match(loss.what))


def _of_path(path: Path, command: str, home: Path) -> Need:
    """A file's bare name will do, unless there is one of that name at the top."""
    around = [spelling for each in path.parents for spelling in _spellings(each, home)]
    if re.search(r"\*\*|\{", str(path)):  # it stands for more than may go, as with `find -mtime`, or for other places
        return Need([digest(f"{path} {command}")], around * ("{" not in str(path)))
    by_name = home in path.parents and path.suffix and not (home / path.name).exists()
    return Need([*_spellings(path, home), *[digest(path.name)] * bool(by_name)], around)


def _spellings(path: Path, home: Path) -> list[str]:
    starts = ((home, ""), (Path.home(), "~/"))
    relative = (sign + path.relative_to(start).as_posix() for start, sign in starts if start in path.parents)
    return [digest(each) for each in (path.as_posix(), *relative)]


def _of_git(call: Call, does: Effects) -> Need:
    """The order of the flags does not count, and nor does a commit's message."""
    words = [word for before, word in pairwise(["", *call.words]) if not re.fullmatch(r"-[a-z]*m|--message", before)]
    flags = {flag for word in words if word.startswith("-") for flag in ([word] if word[:2] == "--" else word)}
    operands = [word for word in words if not word.startswith("-")]
    return Need([digest(" ".join(["git", *sorted(map(str, does.folders)), *sorted(flags), *operands]))])


def _only_looks(call: Call) -> bool:
    acts = call.program == "curl" or call.matches("discards") or {*call.overwrites, *call.appends} - {"/dev/null"}
    return call.matches("looks") and not acts
