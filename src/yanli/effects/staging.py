"""What git says of a repository's files: which a command would take in or throw away, and which it can bring back."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from itertools import pairwise
from pathlib import Path

from yanli.effects import Effects, files, repository
from yanli.effects.shell import Call

_SECONDS, _LARGEST = 3, 20 * 2**20
_EVERYTHING = [":/"]
_WITH_VALUE = re.compile(r"-[a-z]*[mFCct]|--(?:message|file|author|date|trailer|fixup|squash|template|source)")


@dataclass(frozen=True)
class _Git:
    folder: Path
    verb: str
    flags: set[str]  # each letter of `-am` apart
    paths: list[str]


def taken_in(does: Effects, folder: Path, *, pushed: bool = False) -> list[str] | None:
    """As paths from the top of the repository. None where git cannot say.

    With `pushed`, those in every commit that no remote has yet.
    """
    added: set[str] = set()
    removed: set[str] = set()
    committed: set[str] = set()
    try:
        for call, here in files.placed(does.calls[:300], folder):
            if not (git := _parsed(call, here)):
                continue
            if git.verb in {"add", "stage", "update-index"} and not git.flags & {"-n", "--dry-run"}:
                added |= _added(git, does)
            elif git.verb == "reset" or (git.verb in {"restore", "rm"} and git.flags & {"--staged", "-S", "--cached"}):
                out = set(_status(git.folder, [each for each in git.paths if each != "HEAD"] or _EVERYTHING))
                added, removed = added - out, removed | out
            elif git.verb == "push" and pushed:
                committed |= _unpushed(git.folder)
            elif git.verb == "commit" and "--dry-run" not in git.flags:
                states = _status(git.folder, git.paths or _EVERYTHING, "--untracked-files=no")
                unstaged_too = git.paths or git.flags & {"-a", "--all"}
                committed |= added | {
                    name
                    for name, state in states.items()
                    if "D" not in state and (unstaged_too or state[0] != " ") and name not in removed
                }
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    return sorted(committed if pushed else added | committed)


def _unpushed(folder: Path) -> set[str]:
    if not _git(folder, "rev-parse", "--quiet", "--verify", "HEAD"):
        return set()
    listing = ("log", "-z", "--format=", "--name-only", "--no-renames", "--diff-filter=d", "--no-show-signature")
    return {*filter(None, _git(folder, *listing, "HEAD", "--not", "--remotes").split("\0"))}


def changed(folder: Path, paths: Sequence[str]) -> list[Path]:
    """The tracked files whose changes git has not been given for good."""
    return _from_the_top(folder, _status(folder, paths or _EVERYTHING, "--untracked-files=no"))


def untracked(folder: Path, paths: Sequence[str], flags: Sequence[str]) -> list[Path]:
    """What `git clean` would take with these flags."""
    kept = [f"-{letter}" for letter in "dxX" if any(re.fullmatch(rf"-\w*{letter}\w*", flag) for flag in flags)]
    listed = _git(folder, "-c", "core.quotePath=false", "clean", "--dry-run", *kept, "--", *paths)
    return [folder / name for name in re.findall(r"(?m)^Would remove (.+)", listed)]


def is_ignored(path: Path) -> bool:
    return bool(repository.around(path.parent) and _asked(path.parent, "check-ignore", "--", str(path)))


def committed(path: Path) -> dict[Path, str]:
    """For each file at this path or under it, the id of its content in the last commit."""
    listed = repository.around(path.parent) and _asked(
        path.parent, "--literal-pathspecs", "ls-tree", "-rz", "HEAD", "--", path.name
    )
    return {path.parent / name: id for id, name in re.findall(r"blob (\w+)\t([^\0]+)", listed or "")}


def saved_in_git(paths: Sequence[Path], without: Sequence[Path] = ()) -> dict[Path, tuple[str, str]]:
    """The files that the last commit has byte for byte, each with that content's id and git's folder.

    No repository counts that lies in one of the folders which we are to do `without`.
    """
    by_repository = defaultdict[repository.Repository, list[Path]](list)
    around = cache(repository.around)
    for path in filter(Path.is_file, paths):
        if (found := around(path.parent)) and not any(map(found.shared.is_relative_to, without)):
            by_repository[found].append(path)
    saved: dict[Path, tuple[str, str]] = {}
    for found, inside in list(by_repository.items())[:5]:
        common = os.path.commonpath(inside)
        listed = _asked(found.top, "--literal-pathspecs", "ls-tree", "-rlz", "HEAD", "--", common)
        blobs = {found.top / name: (id, size) for id, size, name in re.findall(r"blob (\w+) +(\d+)\t([^\0]+)", listed)}
        saved |= {
            path: (blobs[path][0], str(found.shared)) for path in inside if path in blobs and _has(path, *blobs[path])
        }
    return saved


def _has(path: Path, id: str, size: str) -> bool:
    with suppress(OSError):
        if path.stat().st_size == int(size) < _LARGEST:
            content = f"blob {size}\0".encode() + path.read_bytes()
            return hashlib.new("sha1" if len(id) == 40 else "sha256", content).hexdigest() == id
    return False


def content(git_folder: Path, id: str) -> bytes | None:
    """None if git no longer has it."""
    command = ["git", f"--git-dir={git_folder}", "cat-file", "blob", id]
    done = subprocess.run(command, env=repository.git_environment(), stdin=subprocess.DEVNULL, capture_output=True)
    return None if done.returncode else done.stdout


def _asked(folder: Path, *arguments: str) -> str:
    """Nothing, where git cannot say."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        return _git(folder, *arguments)
    return ""


def _from_the_top(folder: Path, names: Iterable[str]) -> list[Path]:
    top = Path(_git(folder, "rev-parse", "--show-toplevel").rstrip("\n"))
    return [path for name in names if files.is_there(path := top / name)]


def _parsed(call: Call, here: Path) -> _Git | None:
    words = list(call.words) if call.program == "git" else []
    while words and words[0].startswith("-"):
        option, *words = words
        if option in {"-C", "-c", "--git-dir", "--work-tree"} and words:
            value, *words = words
            here = files.resolve(here, value) if option == "-C" else here
    if not words:
        return None
    verb, rest = words[0], words[1:]
    flags = {word for word in rest if word.startswith("--")}
    flags |= {f"-{letter}" for word in rest if re.match(r"-[a-zA-Z]", word) for letter in re.split("[mF]", word[1:])[0]}
    valued = _WITH_VALUE.fullmatch if verb == "commit" else lambda _: None
    paths = [word for before, word in pairwise(["", *rest]) if not word.startswith("-") and not valued(before)]
    from_elsewhere = call.indirect or any(each.startswith(("--pathspec-from", "--stdin")) for each in flags)
    if verb != "reset" and (from_elsewhere or any(re.search(r"[$`{]", each) for each in paths)):
        paths = _EVERYTHING
    return _Git(here, verb, flags, paths)


def _added(git: _Git, does: Effects) -> set[str]:
    """The command may itself write a file first, or change what is ignored."""
    lines = [line for each in does.calls if any(map(_is_ignore_file, each.appends)) for line in _printed(each)]
    rewrites = any(_is_ignore_file(str(path)) for path in does.writes) and not lines
    forced = git.flags & {"-f", "--force"} or git.verb == "update-index" or rewrites
    tracked_only = git.flags & {"-u", "--update", "-p", "--patch"}
    # The shell's `*` leaves out hidden files, though git's own does not.
    paths = (
        [str(each) for each in files.matching(git.folder / "*")[1:]]
        if git.paths == ["*"] and " *" in does.text
        else git.paths
    )
    options = ["--untracked-files=no"] if tracked_only else ["--untracked-files=all", *["--ignored"] * bool(forced)]
    states = _status(git.folder, paths or _EVERYTHING, *options)
    new = {name for name, state in states.items() if state in {"??", "!!"}}
    if not tracked_only and (not git.paths or {".", "./", *_EVERYTHING} & {*git.paths}):
        written = {path.relative_to(git.folder).as_posix() for path in does.writes if path.is_relative_to(git.folder)}
        written = {name for name in written if not os.path.lexists(git.folder / name)}
        ignored = _git(git.folder, "check-ignore", "-z", "--stdin", given="\0".join(written)) if written else ""
        new |= written - set(ignored.split("\0") if not forced else ())
    new = {
        name for name in new if not any(fnmatch(part, line.strip("/")) for line in lines for part in name.split("/"))
    }
    return new | {name for name, state in states.items() if state[1] in "MTAU"}


def _is_ignore_file(name: str) -> bool:
    return name.endswith((".gitignore", "info/exclude"))


def _printed(call: Call) -> list[str]:
    return re.split(r"\\n|\s+", " ".join([*call.operands, call.given]))


def _status(folder: Path, paths: Sequence[str], *options: str) -> dict[str, str]:
    """Each changed file with git's two letters: what is staged, and what is not."""
    usual = ("status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all")
    listed = _git(folder, *usual, *(options or ["--untracked-files=all"]), "--", *paths)
    return {each[3:]: each[:2] for each in listed.split("\0") if each}


def _git(folder: Path, *arguments: str, given: str = "") -> str:
    """It writes nothing, and starts none of the programs that a repository's settings can name."""
    env = repository.git_environment() | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}

    def run(*words: str) -> str:
        done = subprocess.run(
            ["git", "-C", folder, *words], input=given.encode(), env=env, capture_output=True, timeout=_SECONDS
        )
        if done.returncode > 1:
            raise subprocess.SubprocessError
        return done.stdout.decode(errors="replace")

    if not folder.is_dir():
        return ""
    with tempfile.TemporaryDirectory() as empty:
        if not any(os.path.lexists(each / ".git") for each in (folder, *folder.parents)):  # `git init && git add .`
            run("init", "--quiet", "--bare", "--template=", empty)
            env |= {"GIT_DIR": empty, "GIT_WORK_TREE": str(folder)}
        filters = run("config", "-z", "--name-only", "--get-regexp", r"^filter\.").split("\0")
        off = ["core.fsmonitor", *filter(None, filters)]
        env |= {
            f"GIT_CONFIG_{part}_{n}": value
            for n, key in enumerate(off)
            for part, value in (("KEY", key), ("VALUE", ""))
        }
        env["GIT_CONFIG_COUNT"] = str(len(off))
        return run(*arguments)
