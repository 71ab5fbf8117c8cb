"""How much time has surely passed. A clock may be wrong for a moment, and what was erased for its age stays erased."""

from datetime import datetime

from yanli.store.journal import Journal
from yanli.store.state import Slot
from yanli.thresholds import CLOCK_HOLDS, CLOCK_LEAP

# A recent time that is not in doubt, and when the clock was first seen far beyond it.
_SEEN = Slot[tuple[float, float | None] | None]("clock", None)


def settled(journal: Journal, clock: float) -> float:
    """The clock, or after a leap the time before it, until the new time has held for a while."""
    sure, _ = _SEEN.get(journal) or (clock, None)
    return sure if clock - sure > CLOCK_LEAP else clock


def note(journal: Journal, clock: float) -> None:
    seen = _SEEN.get(journal)
    sure, leap = seen or (clock, None)
    if leap and clock - leap >= CLOCK_HOLDS:
        sure, leap = leap, None
    if clock - sure > CLOCK_LEAP:
        _SEEN.set(journal, (sure, min(leap or clock, clock)))
    elif not seen or leap or clock - sure >= CLOCK_HOLDS:
        _SEEN.set(journal, (max(sure, clock), None))


def turn_back(journal: Journal, clock: float) -> None:
    """The clock has gone back for good, so nothing was last done later than now."""
    _SEEN.set(journal, (clock, None))
    marks = "(name GLOB 'last *' OR name = 'began') AND CAST(value AS REAL) > ?1"
    journal.rows(f"UPDATE state SET value = ?1 WHERE {marks}", clock)


def date_again(journal: Journal, now: datetime) -> None:
    """The runs and notices of a time that has not come happened just now, and no slot of that time was missed."""
    clock, at = now.timestamp(), now.isoformat(timespec="seconds")
    journal.rows("DELETE FROM runs WHERE started > ? AND status = 'missed'", clock)
    journal.rows("UPDATE runs SET started = ?1, at = ?2 WHERE started > ?1", clock, at)
    journal.rows("UPDATE notices SET since = ?1 WHERE since > ?1 AND state IN ('offered', 'delivered')", clock)
