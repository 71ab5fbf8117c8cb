"""Whether a call breaks a hold."""

import re
from fnmatch import fnmatch
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import Literal

from yanli.effects import Effects, files, projects, repository, staging
from yanli.effects.shell import Call
from yanli.security import targets
from yanli.store.permissions import ADDED, CODE, EXCEPT, FORCED, MAIL, POSTS, TO, VAGUE, Hold, parts_of
from yanli.text import HAN, fold, size
from yanli.wording import cue

Breach = Literal["certain", "possible"] | None
_A_NOTE = 400  # bytes of a call, beyond which a message is more than that


def of(hold: Hold, does: Effects, folder: Path) -> Breach:
    if hold.action == "change":
        return _of_change(hold.target, does, folder) or _of_sweep(hold, does, folder)
    if not _is_of_its_kind(hold, does, folder):
        return None
    if hold.target == MAIL:
        return _of_mail(does)
    if TO in hold.target.split():
        return _of_message(hold.target, does)
    if hold.action == "push" and _names_files(hold.target, folder):
        return _of_sweep(hold, does, folder)
    if _hits(hold, does, folder):
        return "certain"
    if swept := _of_sweep(hold, does, folder):
        return swept
    elsewhere = {"production", "staging"} & {*targets.things(does.text[:20_000])} and hold.action == "publish"
    return "possible" if hold.target.endswith(VAGUE) and not (elsewhere and targets.things(hold.target)) else None


def is_the_case(waived: str, does: Effects) -> bool:
    """Whether it is the call that the owner ordered. Where no name tells whom it goes to, its words have to."""
    things, people = parts_of(waived)
    if people and (reaches := _reaches(people, does)) != "possible":
        return bool(reaches)
    words = [word for word in things.split() if word != VAGUE]
    return not words or targets.is_among(" ".join(words), does.text[:20_000])


def _of_message(target: str, does: Effects) -> Breach:
    things, people = parts_of(target)
    reaches = _reaches(people, does) if people else "certain"
    if not things or targets.is_among(things, does.text[:20_000]):
        return reaches or ("possible" if things and not does.to else None)
    # A document need not say what it is.
    is_a_document = not does.calls and (size(does.text) > _A_NOTE or cue("attaches", "commands").search(does.text))
    return "possible" if reaches and (is_a_document or (people and reaches == "certain")) else None


def _of_mail(does: Effects) -> Breach:
    """Only a call that shows itself to be a chat message is let through. What a message says shows nothing."""
    sending = [call for call in does.calls if call.matches("sends")]
    routes = [" ".join(word for word in [call.program, *call.words] if " " not in word) for call in sending]
    routes = [route[:4000] for route in [*routes, does.labels] if route]
    if any(map(cue("by_mail", "commands").search, routes)):
        return "certain"
    is_a_chat = cue("a_chat_id", "commands").fullmatch(does.to) and not sending
    return None if is_a_chat or (routes and all(map(cue("by_chat", "commands").search, routes))) else "possible"


def _reaches(people: str, does: Effects) -> Breach:
    """An id, or an address in another script than the name, may be anybody's."""
    if targets.is_among(people, does.to or does.text[:20_000]):
        return "certain"
    is_opaque = re.search(r"\d{5}|^\w+_\w*\d", does.to) or bool(HAN.search(people)) != bool(HAN.search(does.to))
    is_mixed = HAN.search(does.to) and re.search("[a-zA-Z]", does.to)  # 阿May
    return "possible" if does.to and (people.endswith(VAGUE) or (is_opaque and not is_mixed)) else None


def _of_sweep(hold: Hold, does: Effects, folder: Path) -> Breach:
    """A file that the call does not name, and takes along with a folder, a pattern or `git add .`."""
    words = [word for word in hold.target.split() if word != VAGUE and not _is_a_branch(word, hold, folder)]
    if not words or words[0] in {EXCEPT, FORCED, ADDED, CODE, POSTS}:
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
    whole = action != "change" or any(call.matches("takes_folders") for call in does.calls)
    found += list(islice((path for each in found if whole for path in files.under(each)), files.MOST))
    searched = [
        path
        for call, here in files.placed(does.calls[:300], folder)
        if any(each.indirect and not each.matches("looks") for each in does.calls) or call.matches("discards")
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


def _shown(paths: list[Path], folder: Path, target: str = "") -> list[str]:
    """The folders above the project are no part of what "the tests" names, though they may be of a path."""
    shown = (path.relative_to(folder) if path.is_relative_to(folder) and "/" not in target else path for path in paths)
    return [path.as_posix() for path in shown]


def _without_samples(paths: list[str], target: str) -> str:
    """`.env.example` is there to be shared, unless the hold names it."""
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


def _is_of_its_kind(hold: Hold, does: Effects, folder: Path) -> bool:
    acting = [call for call in does.calls if not call.matches("looks") or call.matches("sends")]
    if hold.action == "anything":  # ending what it started is part of stopping
        only_ends = acting and not does.writes and all(call.matches("only_ends") for call in acting)
        return bool(does.kinds) and not only_ends
    if hold.action == "commit" and hold.target and any(call.matches("stages") for call in does.calls):
        return True
    if hold.action == "delete" and does.losses and not hold.target:
        return not all(loss.files and all(_is_aside(path, folder) for path in loss.files) for loss in does.losses)
    sends = "send" in does.kinds and not (does.calls and all(map(_stays_here, does.calls)))
    if hold.target == POSTS:
        is_public = cue("posts_publicly", "commands").search(re.sub(r"-X ?POST", "", does.labels or does.text[:20_000]))
        return bool((sends or "publish" in does.kinds) and (is_public or cue("a_group", "guarded").search(does.to)))
    return sends if hold.action == "send" else hold.action in does.kinds


def _stays_here(call: Call) -> bool:
    """Trying out a server on this machine sends nothing to anybody."""
    is_local = re.search(r"[ /](?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b(?!\S*(?:send|mail|messag))", call.line[:4000])
    return bool(is_local) or not call.matches("sends")


def _is_aside(path: Path, folder: Path) -> bool:
    """A temporary file, or the host's own plan or notes, is none of the work that a general hold is about."""
    if path.is_relative_to(folder.resolve()):
        return bool(cue("agents_notes", "guarded").match(path.relative_to(folder.resolve()).as_posix()))
    temporary = {Path("/tmp").resolve(), Path(files.temporary()).resolve()}
    apart = [each for each in temporary if not folder.resolve().is_relative_to(each)]
    is_temporary = path.parent in temporary or any(map(path.is_relative_to, apart))
    return is_temporary or path == Path("/dev/null") or bool(cue("hosts_notes", "guarded").search(path.as_posix()))


def _hits(hold: Hold, does: Effects, folder: Path) -> bool:
    text = does.text[:20_000]
    if hold.target in {"", POSTS}:
        return True
    if hold.target == FORCED:
        return any("push" in loss.what for loss in does.losses)
    if hold.target == ADDED:
        return not does.calls or any(call.matches("installs") and not call.matches("reinstalls") for call in does.calls)
    if hold.target.startswith(EXCEPT):
        return not targets.is_among(hold.target, text)
    if hold.action == "push" and hold.target != VAGUE:
        return any(_may_push_to(hold.target.split(), call) for call in does.calls if "push" in call.operands)
    if hold.action == "delete" and all(loss.kind == "files" for loss in does.losses):  # and not what else it names
        text = " ".join(_shown([path for loss in does.losses for path in loss.files], folder.resolve(), hold.target))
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
        if call.matches("switches"):
            branch = call.operands[1] if len(call.operands) > 1 else branch
        elif any(call.matches(kind) for kind in ("stages", "commits", "merges")):
            named += [word for word in call.operands if " " not in word and not word.startswith((":!", ":^", ":(exc"))]
            named += [branch] * (not call.matches("stages"))
    return _without_samples(named, target)[:20_000]


def _of_change(target: str, does: Effects, folder: Path) -> Breach:
    """A hold on changes goes by the paths that are written. Running a file or mentioning it changes nothing."""
    writes = [path for path in does.writes if not _is_aside(path, folder)]
    if target in {"", VAGUE, CODE}:
        writes = [path for path in writes if target != CODE or not cue("prose_file", "steps").search(path.name)]
        known = (loss for loss in does.losses if not loss.unresolved)  # the deletion guard asks about the others
        loses = any(not loss.files or not all(_is_aside(path, folder) for path in loss.files) for loss in known)
        return ("possible" if target == VAGUE else "certain") if writes or loses else None
    if target.startswith(EXCEPT):
        others = (path for path in _shown(writes, folder.resolve(), target) if not targets.is_among(target, path))
        return "certain" if any(others) else None
    changed = _shown([*does.writes], folder.resolve(), target)
    if targets.is_among(target, " ".join([*changed, *(loss.what for loss in does.losses)])[:20_000]):
        return "certain"
    if not does.calls:  # a tool with no path, such as a calendar's
        edits = "change" in does.kinds and "send" not in does.kinds and not changed
        return "certain" if edits and targets.is_among(target, does.labels) else None
    # An unknown program may write to what it is given.
    unknown = (call for call in does.calls if not call.matches("looks") and not call.matches("leaves_files"))
    given = " ".join(word for call in unknown for word in [call.program, *call.operands] if " " not in word)
    return "possible" if targets.is_among(target, given[:20_000]) else None
