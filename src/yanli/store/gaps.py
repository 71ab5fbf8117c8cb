"""What tells a message that live capture missed from one that it left out on purpose. No words are kept for this."""

from dataclasses import dataclass

from yanli.store.journal import Journal
from yanli.store.off_record import MARK


@dataclass(frozen=True)
class Heard:
    """A message or a reply that reached Yanli."""

    number: int | None  # None if it was erased in another workspace
    session: str
    role: str
    sender: str
    at: str
    arrived: float
    ref: str | None
    text: str | None  # None if it was off the record, or has been forgotten


def heard_in(journal: Journal, *sessions: str) -> list[Heard]:
    """In the order in which they were said."""
    return _heard(journal, f"session IN ({', '.join('?' * len(sessions))})", *sessions)


def messages_between(journal: Journal, start: float, end: float) -> list[Heard]:
    """Of every conversation, in the order in which they were said."""
    return _heard(journal, "role = 'message' AND unixepoch(at) BETWEEN ? AND ?", start, end)


def _heard(journal: Journal, within: str, *values: object) -> list[Heard]:
    query = f"""SELECT * FROM (
            SELECT number, session, role, sender, at, arrived, ref, nullif(text, ?) FROM turns
            WHERE {within} AND role IN ('message', 'reply')
            UNION ALL
            SELECT number, session, role, sender, at, arrived, NULL, NULL FROM erased_turns AS erased
            WHERE {within} AND NOT EXISTS (SELECT 1 FROM turns WHERE number = erased.number)
        ) ORDER BY unixepoch(at), arrived, number"""
    return [Heard(*row) for row in journal.rows(query, MARK, *values, *values)]


def put_before(journal: Journal, number: int, following: Heard) -> None:
    """A turn's time is kept to the second. Within one, turns stand in the order of their arrival."""
    journal.rows("UPDATE turns SET arrived = ? WHERE number = ?", following.arrived - 0.0001, number)


def copy_erased(source: Journal, target: Journal) -> None:
    """Marks of messages that were off the record are not moved with the turns, so they count as erased."""
    columns = "session, role, sender, at, arrived"
    query = f"SELECT {columns} FROM erased_turns UNION SELECT {columns} FROM turns WHERE text = ?"
    for row in source.rows(query, MARK):
        target.rows(f"INSERT OR IGNORE INTO erased_turns ({columns}) VALUES (?, ?, ?, ?, ?)", *row)
