"""Saving what can still be read of a damaged journal."""

from collections.abc import Iterator

import apsw

from yanli.store import tables
from yanli.store.journal import Journal

_REMADE = {"passages", "vectors", "fact_counts"}


def copy_records(damaged: Journal, fresh: Journal) -> None:
    """All but the search index, or nothing: the Markdown is a better source than half of the records."""
    with damaged.second_connection() as source, fresh.second_connection() as target, target:
        try:
            for table in ["sqlite_sequence", *(name for name in tables.names(target) if name not in _REMADE)]:
                tables.copy(source, target, table)
        except (apsw.SQLError, apsw.ConstraintError, apsw.MismatchError, UnicodeDecodeError) as error:
            raise apsw.CorruptError(error) from error
        target.execute("UPDATE files SET stamp = 'unread'")


def searchable(journal: Journal) -> Iterator[tuple[str, str, int | None, str | None, str]]:
    """The text, time, turn number, fact id and conversation of everything that search should find."""
    query = "SELECT text, at, number, NULL, session FROM turns WHERE role != 'tool' AND brief != '' AND number > ?"
    last = 0
    while rows := journal.rows(f"{query} ORDER BY number LIMIT 1000", last):
        yield from rows
        last = rows[-1][2]
    yield from journal.rows("SELECT text, at, NULL, id, session FROM facts")
