"""What we know of a git repository. All but its first commit is read from its files, so that nothing is run."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

_REMOTE = re.compile(r'^\s*\[remote\s+"([^"\n]*)"\][^[]{0,2000}?^\s*url\s*=[ \t]*(.+)', re.MULTILINE | re.IGNORECASE)
# "https://token@host:8443/lin/shop.git" or "git@host:lin/shop", but not "C:/shop".
_ADDRESS = re.compile(r"(?!file:)(?:[\w+]+://(?:[^/]*@)?([^/:]+)(?::\d*)?/|(?:[^/:]*@)?([^/\\:]{2,}):)(.*)")
_SOURCES = 4  # of a clone of a clone
_YOUNG = 2000  # bytes of history, within which the first commit may still be amended
_PATIENCE = 2  # seconds. Only a vast history takes longer, and that has a remote to be known by


@dataclass(frozen=True)
class Repository:
    top: Path  # of this worktree
    shared: Path  # git's own folder, which all worktrees have in common

    @property
    def main(self) -> Path:
        return self.shared.parent if self.shared.name == ".git" else self.top


def around(folder: Path) -> Repository | None:
    """One that holds the whole home folder keeps someone's settings, and is no project."""
    try:
        folder, home = folder.resolve(), Path.home().resolve()
        top = next((each for each in (folder, *folder.parents) if exists(each / ".git")), None)
        return _opened(top, _git_folder(top)) if top and not home.is_relative_to(top) else None
    except (OSError, ValueError, RuntimeError):
        return None


def _opened(top: Path, git: Path) -> Repository | None:
    shared = (git / _read(git / "commondir").strip()).resolve()
    return Repository(top, shared) if exists(shared / "HEAD") else None


def birth(repository: Repository) -> str:
    """The same after a move. A deleted folder's inode is given out again, but not with the time of `git init`."""
    made = _status(repository.shared / "description")
    folder = _status(repository.shared)
    return f"{folder and folder.st_ino}:{made and made.st_mtime_ns}"


def founded(repository: Repository) -> str:
    """When `git init` was run, since a script can give two repositories the very same first commit.

    Empty for a clone, and for a copy that did not keep its files' exact times.
    """
    try:
        with (repository.shared / "logs/HEAD").open("rb") as log:
            first = re.search(rb"> (\d+) \S+\tcommit \(initial\)", log.readline(1000))
        seconds, milliseconds = divmod((repository.shared / "description").stat().st_mtime_ns // 10**6, 1000)
    except OSError:
        return ""
    return f"{seconds}.{milliseconds}" if first and milliseconds and seconds <= int(first[1]) else ""


def remote(repository: Repository) -> str:
    """As host/path, however it is reached. Empty if it has none, or only a folder on this machine."""
    found = _ADDRESS.fullmatch(_origin(repository))
    return f"{found[1] or found[2]}/{found[3].strip('/').removesuffix('.git')}".lower() if found else ""


def with_sources(repository: Repository) -> list[Repository]:
    """Itself, the folder on this machine that it was cloned from, and so on."""
    line = [repository]
    while len(line) <= _SOURCES and (origin := _origin(line[-1])) and not _ADDRESS.fullmatch(origin):
        path = unquote(re.sub("^file://(?:/(?=[A-Za-z]:))?", "", origin)) if origin.startswith("file:") else origin
        try:
            folder = (line[-1].main / Path(path).expanduser()).resolve()
            source = _opened(folder, _git_folder(folder) if exists(folder / ".git") else folder)
        except (OSError, ValueError, RuntimeError):
            break
        if not source or source in line:
            break
        line.append(source)
    return line


def _origin(repository: Repository) -> str:
    remotes = dict(reversed(_REMOTE.findall(_read(repository.shared / "config"))))
    url: str = remotes.get("origin") or next(reversed(remotes.values()), "")
    return url.strip().strip('"').replace("\\\\", "\\")


def first_commit(repository: Repository) -> str:
    """Empty before it is made, in a shallow clone, and without git."""
    shared = repository.shared
    branch = _read(shared / "HEAD").partition("refs/heads/")[2].strip()
    if exists(shared / "shallow") or (branch and not (_has_branch(shared, branch) or exists(shared / "reftable"))):
        return ""
    log = _status(shared / "logs/HEAD")
    return _ask_git(shared, birth(repository), min(log.st_size, _YOUNG) if log and not remote(repository) else 0)


def git_environment() -> dict[str, str]:
    """Git may fetch nothing, so a stranger's repository cannot have it start a program that way."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return inherited | {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1"}


@lru_cache(maxsize=200)
def _ask_git(shared: Path, *_since: object) -> str:
    if not (git := shutil.which("git")) or not Path(git).is_absolute():
        return ""
    command = [git, f"--git-dir={shared}", "--no-replace-objects", "rev-list", "--first-parent", "--max-parents=0"]
    try:
        done = subprocess.run(
            [*command, "HEAD", "--"],
            env=git_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()


def current_branch(folder: Path) -> str:
    """Empty outside a repository, and on no branch."""
    return _read(_git_folder(folder) / "HEAD").partition("refs/heads/")[2].strip()


def has_branch(folder: Path, name: str) -> bool:
    git = _git_folder(folder)
    return _has_branch(git / _read(git / "commondir").strip(), name)


def _has_branch(shared: Path, name: str) -> bool:
    return bool(_read(shared / "refs/heads" / name)) or f" refs/heads/{name}\n" in _read(shared / "packed-refs")


def _git_folder(folder: Path) -> Path:
    """In a worktree, `.git` is a file that says where it is."""
    git = next((each / ".git" for each in (folder, *folder.parents) if exists(each / ".git")), folder / ".git")
    link = _read(git).removeprefix("gitdir:").strip()
    return git.parent / link if link else git


def exists(path: Path) -> bool:
    return _status(path) is not None


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (OSError, ValueError):
        return None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    except OSError:
        return ""
