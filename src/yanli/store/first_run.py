"""OpenClaw's first conversation, in which its agent gets a name and a character.

The host calls it off as soon as it finds MEMORY.md, a `memory` folder or a changed USER.md. So those wait for its end.
"""

from datetime import datetime

from yanli import thresholds
from yanli.store import turns
from yanli.store.journal import Journal

BOOTSTRAP = "BOOTSTRAP.md"  # is there for as long as it lasts


def is_under_way(journal: Journal, clock: float) -> bool:
    folder = journal.workspace
    if not (folder / BOOTSTRAP).is_file() or (folder / "MEMORY.md").exists() or (folder / "memory").exists():
        return False
    if turns.count(journal) > thresholds.FIRST_RUN_TURNS:
        return False
    began = journal.value("SELECT at FROM turns WHERE role = 'message' AND sender != 'system' ORDER BY number LIMIT 1")
    return not began or abs(clock - datetime.fromisoformat(began).timestamp()) < thresholds.FIRST_RUN_SECONDS


def would_end(path: str) -> bool:
    """Whether writing this file of the workspace would."""
    return path == "MEMORY.md" or path.startswith("memory/")
