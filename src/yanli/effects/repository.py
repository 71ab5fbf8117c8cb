"""A git repository's branches, read from its files so that nothing is run."""

from pathlib import Path


def current_branch(folder: Path) -> str:
    """Empty outside a repository, and on no branch."""
    return _read(_git_folder(folder) / "HEAD").partition("refs/heads/")[2].strip()


def has_branch(folder: Path, name: str) -> bool:
    git = _git_folder(folder)
    shared = git / _read(git / "commondir").strip()
    return bool(_read(shared / "refs/heads" / name)) or f" refs/heads/{name}\n" in _read(shared / "packed-refs")


def _git_folder(folder: Path) -> Path:
    """In a worktree, `.git` is a file that says where it is."""
    git = next((each / ".git" for each in (folder, *folder.parents) if exists(each / ".git")), folder / ".git")
    link = _read(git).removeprefix("gitdir:").strip()
    return git.parent / link if link else git


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    except OSError:
        return ""
