"""What became of a line: it was replaced, removed or forgotten. Triggers note it, and the daily log tells it.

A line that a file lacks says nothing, since the file may be old or another machine's. Only a change does.
"""

from dataclasses import dataclass, replace

from yanli.store.journal import Journal
from yanli.store.table import Table

# These two need no entry in a log, since the line itself shows them. A turn is cut when a part of it is forgotten.
EDITED, CUT = "edited", "cut"
_TOLD = f"(status NOT IN ('{EDITED}', '{CUT}') OR erasures)"


@dataclass(frozen=True)
class Change:
    id: str  # of a fact, a turn, an item, a hold, a job or a lesson
    status: str = "current"
    successor: str | None = None
    erasures: int = 0  # how often it was forgotten or brought back
    edition: int = 0  # how often anything else happened to it
    at: str | None = None  # None until it is in a log
    log: str | None = None

    @property
    def is_forgotten(self) -> bool:
        return self.erasures % 2 == 1

    def overrules(self, other: "Change") -> bool:
        """Counts and not clocks, which differ between machines. A tie falls the same way on each."""
        ours, theirs = ((c.erasures, c.edition, c.status, c.successor or "") for c in (self, other))
        return ours > theirs


_table = Table("changes", Change)


def get(journal: Journal, id: str) -> Change:
    return _table.get(journal, id) or Change(id)


def is_removed(journal: Journal, id: str) -> bool:
    return (change := get(journal, id)).status == "removed" or change.is_forgotten


def put(journal: Journal, change: Change) -> None:
    journal.rows("REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", *vars(change).values())


def set_edition(journal: Journal, id: str, edition: int, *, cut: bool = False) -> None:
    """We took a line as another machine had it, which is no change of our own."""
    put(journal, replace(get(journal, id), status=CUT if cut else EDITED, edition=edition))


def unlogged(journal: Journal) -> list[Change]:
    return _table.where(journal, f"at IS NULL AND {_TOLD}")


def in_log(journal: Journal, log: str) -> list[Change]:
    return _table.where(journal, "log = ? AND at IS NOT NULL ORDER BY at, id", log)


def count(journal: Journal) -> int:
    """The same on machines that have heard of the same changes."""
    return int(journal.value(f"SELECT total(erasures + edition) FROM changes WHERE {_TOLD}"))
