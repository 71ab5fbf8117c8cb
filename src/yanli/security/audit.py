"""A workspace's own weak spots: permissions, secrets and git."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from yanli import durable
from yanli.security.secrets import REMOVED, redact

_LARGEST = 2 * 2**20


def _is_for_secrets(name: str) -> bool:
    return name.startswith(".credentials/") or (
        Path(name).name.startswith(".env") and not name.endswith(("example", "sample"))
    )


def too_open(workspace: Path, names: list[str]) -> Iterator[str]:
    """Others may not read what is private, nor write the Markdown that the agent is shown."""
    if os.name != "posix":
        return
    private = dict.fromkeys([".yanli", ".credentials", *filter(_is_for_secrets, names)], 0o077)
    shown = dict.fromkeys((name for name in names if "/" not in name and name.endswith(".md")), 0o002)
    for name, forbidden in (shown | private).items():
        if (workspace / name).exists() and (workspace / name).stat().st_mode & forbidden:
            yield name


def secrets(workspace: Path, names: list[str]) -> Iterator[str]:
    """As file and line, never the secret itself."""
    for name in names:
        if not _is_for_secrets(name) and (workspace / name).stat().st_size < _LARGEST:
            text = durable.decode((workspace / name).read_bytes()).text
            if "\0" not in text[:2000] and redact(text) != text:
                lines = enumerate(text.splitlines(), 1)
                yield from (f"{name}:{n}" for n, line in lines if redact(line).count(REMOVED) > line.count(REMOVED))


def not_ignored(workspace: Path) -> list[str]:
    """Private files that git would take, or has taken."""
    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    try:
        listed = subprocess.run(command, cwd=workspace, capture_output=True, encoding="utf-8", errors="replace").stdout
    except OSError:
        return []
    return [name for name in listed.split("\0") if _is_for_secrets(name) or name.startswith(".yanli/")]
