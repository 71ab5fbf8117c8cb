"""Whether a call breaks a hold."""

import re
from fnmatch import fnmatch
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import Literal

from yanli.effects import Effects, files, projects, repository, staging
from yanli.effects.shell import Call
from yanli.security import targets
from yanli.store.permissions import ADDED, EXCEPT, FORCED, VAGUE, Hold
from yanli.text import fold
from yanli.wording import cue

Breach = Literal["certain", "possible"] | None


def of(hold: Hold, does: Effects, folder: Path) -> Breach:
    if hold.action == "change":
        return _of_change(hold.target, does, folder) or _of_sweep(hold, does, folder)
    if not _is_of_its_kind(hold, does):
        return None
    if hold.action == "push" and _names_files(hold.target, folder):
        return _of_sweep(hold, does, folder)
    if _hits(hold, does, folder):
        return "certain"
    if swept := _of_sweep(hold, does, folder):
        return swept
    elsewhere = {"production", "staging"} & {*targets.things(does.text[:20_000])} and hold.action == "publish"
    return "possible" if hold.target.endswith(VAGUE) and not (elsewhere and targets.things(hold.target)) else None


def _of_sweep(hold: Hold, does: Effects, folder: Path) -> Breach:
    """A file that the call does not name, and takes along with a folder, a pattern or `git add .`."""
    words = [word for word in hold.target.split() if word != VAGUE and not _is_a_branch(word, hold, folder)]
    if not words or words[0] in {EXCEPT, FORCED, ADDED}:
        return None
    if hold.action in {"change", "delete", "send"}:
        sure, maybe = _reached(hold.action, does, folder)
    elif hold.action not in {"commit", "push"}:
        return None
    elif (taken := staging.taken_in(does, folder, pushed=hold.action == "push")) is not None:
        sure, maybe = taken, []
    else:
        sure, maybe = [], _shown(files.under(folder), folder)
    # "*.env" and "build/" name files. A plain word may turn up in a path by chance, so the owner is asked.
    named = " ".join(word for word in words if not word.isalnum())
    if named and targets.is_among(named, _without_samples(sure, hold.target)):
        return "certain"
    return "possible" if targets.is_among(" ".join(words), _without_samples([*sure, *maybe], hold.target)) else None


def _names_files(target: str, folder: Path) -> bool:
    words = target.split()
    return bool(words) and all(re.search(r"\.[a-z]{2,}$", w) and not repository.has_branch(folder, w) for w in words)


def _is_a_branch(word: str, hold: Hold, folder: Path) -> bool:
    return hold.action == "commit" and (word in {"main", "master"} or repository.has_branch(folder, word))


def _reached(action: str, does: Effects, folder: Path) -> tuple[list[str], list[str]]:
    """The files that it surely reaches, and those that it may."""
    lost = [files.resolve(folder, name) for loss in does.losses for name in loss.paths]
    given = {"change": [*does.writes, *lost], "delete": lost, "send": [*does.named]}[action]
    found = list(islice((path for each in dict.fromkeys(given) for path in files.matching(each)), files.MOST))
    whole = action != "change" or any(_is("takes_folders", call) for call in does.calls)
    found += list(islice((path for each in found if whole for path in files.under(each)), files.MOST))
    searched = [
        path
        for call, here in files.placed(does.calls[:300], folder)
        if any(each.indirect and not _is("looks", each) for each in does.calls) or _is("discards", call)
        for path in _found_by(call, here)
    ]
    if action == "send":
        return [], _shown([*found, *searched], folder)
    return _shown(found, folder), _shown(searched, folder)


def _found_by(call: Call, here: Path) -> list[Path]:
    """What `find` would list, going by its folders and names alone."""
    if call.program != "find":
        return []
    starts = [*takewhile(lambda word: not word.startswith(("-", "(", "!")), call.words)] or ["."]
    names = [name.lower() for option, name in pairwise(call.words) if option in {"-name", "-iname"}]
    names = names if names and {"!", "-not"}.isdisjoint(call.words) else ["*"]
    listed = (path for start in starts[:10] for path in files.under(files.resolve(here, start)))
    return [path for path in listed if any(fnmatch(path.name.lower(), name) for name in names)]


def _shown(paths: list[Path], folder: Path) -> list[str]:
    return [(path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix() for path in paths]


def _without_samples(paths: list[str], target: str) -> str:
    """`.env.example` is there to be shared, unless the rule is about it."""
    endings = tuple(each for each in (".example", ".sample", ".template") if each not in target)
    return " ".join(path for path in paths if not path.endswith(endings))


def is_in_its_project(hold: Hold, does: Effects, project: str | None) -> bool:
    """A call may leave the conversation's project, and may enter another. One with no project may be in any."""
    if not (held := hold.project):
        return True
    is_here = projects.same(held, project)
    if does.only_in and hold.action in {"push", "commit", "merge"} and not hold.session and projects.marks_of(held):
        below = (each.is_relative_to(files.resolve(each, project or "")) for each in does.only_in if is_here)
        return any(below) or any(projects.same(held, str(each)) for each in does.only_in)
    places = {path.parent for path in does.writes[:100]}.union(does.folders if hold.action != "change" else ())
    return not project or is_here or any(_is_within(each, held) for each in places)


def _is_within(place: Path, project: str) -> bool:
    if projects.marks_of(str(place)):
        return projects.same(project, str(place))
    return Path(project).is_absolute() and place.is_relative_to(files.resolve(place, project))


def _is(name: str, call: Call) -> bool:
    return bool(cue(name, "commands").match(call.line[:4000]))


def _is_of_its_kind(hold: Hold, does: Effects) -> bool:
    if hold.action == "anything":
        return bool(does.kinds)
    if hold.action == "commit" and hold.target and any(_is("stages", call) for call in does.calls):
        return True
    return hold.action in does.kinds or (hold.action == "publish" and "push" in does.kinds and not hold.target)


def _hits(hold: Hold, does: Effects, folder: Path) -> bool:
    text = does.text[:20_000]
    if not hold.target:
        return True
    if hold.target == FORCED:
        return any("push" in loss.what for loss in does.losses)
    if hold.target == ADDED:
        return not does.calls or any(_is("installs", call) and not _is("reinstalls", call) for call in does.calls)
    if hold.target.startswith(EXCEPT):
        return not targets.is_among(hold.target, text)
    if hold.action == "push" and hold.target != VAGUE:
        return any(_may_push_to(hold.target.split(), call) for call in does.calls if "push" in call.operands)
    if hold.action in {"commit", "merge"} and does.calls:
        text = _touched_by_git(hold.target, does, folder)
        if all(_is_a_branch(word, hold, folder) for word in hold.target.split()):  # and not `src/main.py`
            text = " ".join(word for word in text.split() if word in hold.target.split())
    return targets.is_among(hold.target, text)


def _may_push_to(branches: list[str], call: Call) -> bool:
    """With no branch named, it may be the forbidden one."""
    to = call.operands[call.operands.index("push") + 1 :]
    named = {part for each in to for part in re.split(r"[:+]|refs/heads/", fold(each))}
    return len(to) < 2 or "HEAD" in to or not named.isdisjoint(branches)


def _touched_by_git(target: str, does: Effects, folder: Path) -> str:
    """The files and the branch, but not the message."""
    branch, named = " ".join(map(repository.current_branch, does.only_in or {folder, *does.folders})), []
    for call in does.calls:
        if _is("switches", call):
            branch = call.operands[1] if len(call.operands) > 1 else branch
        elif any(_is(kind, call) for kind in ("stages", "commits", "merges")):
            named += [word for word in call.operands if " " not in word and not word.startswith((":!", ":^", ":(exc"))]
            named += [branch] * (not _is("stages", call))
    return _without_samples(named, target)[:20_000]


def _of_change(target: str, does: Effects, folder: Path) -> Breach:
    """It goes by the paths that are written. Running a file or mentioning it changes nothing."""
    if target in {"", VAGUE}:
        return ("possible" if target else "certain") if does.writes or does.losses else None
    root = folder.resolve()
    # The folders above the project are no part of what "the tests" names.
    whole = "/" in target
    changed = [
        (path.relative_to(root) if path.is_relative_to(root) and not whole else path).as_posix() for path in does.writes
    ]
    if target.startswith(EXCEPT):
        return "certain" if any(not targets.is_among(target, path) for path in changed) else None
    if targets.is_among(target, " ".join([*changed, *(loss.what for loss in does.losses)])[:20_000]):
        return "certain"
    if not does.calls:  # a tool with no path, such as a calendar's
        edits = "change" in does.kinds and "send" not in does.kinds and not changed
        return "certain" if edits and targets.is_among(target, does.labels) else None
    # An unknown program may write to what it is given.
    unknown = (call for call in does.calls if not _is("looks", call) and not _is("leaves_files", call))
    given = " ".join(word for call in unknown for word in [call.program, *call.operands] if " " not in word)
    return "possible" if targets.is_among(target, given[:20_000]) else None
