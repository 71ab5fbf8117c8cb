"""Saving every row that can still be read of a damaged journal, and counting those that cannot."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import apsw

from yanli.store import schema
from yanli.store.journal import MIGRATIONS, Journal, new_line_id
from yanli.store.sqlite_file import Pages, Record

_REMADE = schema.DERIVED - {"files", "written"}  # those two tell an edit made meanwhile from an old file
_TYPES: dict[str, Any] = {"TEXT": str, "INTEGER": int, "REAL": int | float}
_FOR_SCREENING = ("state", "conversations", "approvals")
_PAGES_OF_TURNS = 200  # the newest, which have the question that a message answers
_HASH = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True)
class Loss:
    table: str
    lost: int | None  # None if nothing is left to tell how many rows it had, or whether it had any
    saved: int


@dataclass(frozen=True)
class _Table:
    name: str
    columns: list[tuple[str, str, bool]]  # name, type, and whether it must have a value
    widths: set[int]  # a row that is older than a column lacks it
    has_rowid: bool
    number: int | None  # the column that is its rowid
    root: int  # in a journal that was never migrated
    full_indexes: list[str]  # those with an entry for every row


def is_whole(journal: Journal) -> bool:
    present = {name for (name,) in journal.rows("SELECT name FROM sqlite_schema")}
    return _tables(len(MIGRATIONS)).keys() <= present and journal.is_intact()


def copy_records(damaged: Path, fresh: Path) -> list[Loss]:
    """Into a new journal of the damaged one's format, all but the search index. Nobody may be using `damaged`."""
    with closing(Pages(damaged)) as pages, closing(apsw.Connection(str(fresh))) as target, target:
        source = _Source(pages)
        _create(target, source.format)
        losses = [loss for table in source.tables if (loss := _copy(source, target, table))]
        if any(loss.table == "turns" for loss in losses):
            _stand_in_for_turns(target)
        target.execute("UPDATE files SET stamp = 'unread'; DELETE FROM state WHERE name = 'scanned'")
    return [loss for loss in losses if loss.table not in {*schema.DERIVED, "sqlite_sequence"}]


def copy_for_screening(damaged: Path, target: apsw.Connection) -> bool:
    """What decides whether a message may be written down: what is off the record, and how each conversation stands.

    Returns whether all of that could be read.
    """
    with closing(Pages(damaged)) as pages, target:
        source = _Source(pages)
        source.keep_last_pages("turns", _PAGES_OF_TURNS)
        wanted = (each for each in source.tables if each.name in {"sqlite_sequence", "turns", *_FOR_SCREENING})
        losses = [loss for table in wanted if (loss := _copy(source, target, table))]
    return not any(loss.table in _FOR_SCREENING for loss in losses)


def hidden_texts(damaged: Path) -> list[str]:
    """What can be read of the records that wait to be erased, as it is stored."""
    with closing(Pages(damaged)) as pages:
        source = _Source(pages)
        found = source.records("hidden") if any(table.name == "hidden" for table in source.tables) else ()
        return [each.values[-1] for each in found if each and each.values and isinstance(each.values[-1], str)]


class _Source:
    """Which pages belong to which table."""

    def __init__(self, pages: Pages) -> None:
        self.pages, self._taken = pages, set[int]()
        listing, listed_whole = pages.tree(1, self._taken)
        rows = (
            each.values for page in (listing if listed_whole else pages.numbers) for each in pages.records(page) if each
        )
        roots = {row[1]: row[3] for row in rows if _is_of_schema(row)}
        self.format = _format(pages.read(1), set(roots))
        # The counters first, since a row that is added makes its own.
        known = sorted(_tables(self.format).values(), key=lambda table: table.name != "sqlite_sequence")
        self.tables = [table for table in known if table.name not in _REMADE]
        self._trees = {name: pages.tree(root, self._taken) for name, root in roots.items() if root}
        for table in (each for each in self.tables if each.name not in roots):
            found, whole = pages.tree(table.root, taken := set(self._taken))
            fits = all(_row(table, each) for page in found for each in pages.records(page))
            self._trees[table.name] = (found, whole and not listed_whole) if fits else ([], False)
            self._taken = taken if fits else self._taken
        self._adopt_strays()

    def _adopt_strays(self) -> None:
        """Pages below a ruined one are known by the shape of their rows. What was deleted is blank, and stays so."""
        torn = [table for table in self.tables if not self.is_whole(table)]
        for page in (each for each in self.pages.numbers if torn and each not in self._taken):
            records = [each for each in self.pages.records(page) if each]
            owners = [table for table in torn if records and all(_is_surely_of(table, each) for each in records)]
            if len(owners) == 1:
                self._trees[owners[0].name][0].append(page)

    def keep_last_pages(self, name: str, count: int) -> None:
        del self._trees[name][0][:-count]

    def is_whole(self, table: _Table) -> bool:
        return self._trees[table.name][1]

    def records(self, name: str) -> Iterator[Record | None]:
        return (each for page in self._trees[name][0] for each in self.pages.records(page))

    def count(self, table: _Table) -> int | None:
        """How many rows it had, by an index that is whole."""
        whole = (name for name in table.full_indexes if name in self._trees and self._trees[name][1])
        return next((sum(1 for _ in self.records(name)) for name in whole), None)


def _is_of_schema(row: list[Any]) -> bool:
    return len(row) == 5 and row[0] in {"table", "index"} and isinstance(row[1], str) and isinstance(row[3], int)


def _format(header: bytes, names: set[str]) -> int:
    """By the tables, where the header is ruined."""
    formats = range(1, len(MIGRATIONS) + 1)
    if header.startswith(b"SQLite format 3") and (stated := int.from_bytes(header[60:64])) in formats:
        return stated
    ours = names & _tables(formats[-1]).keys()
    return next((each for each in formats if ours == _tables(each).keys()), formats[-1])


def _create(connection: apsw.Connection, format: int) -> None:
    for migration in MIGRATIONS[:format]:
        connection.execute(migration.read_text(encoding="utf-8")).fetchall()
    connection.pragma("user_version", format)


@cache
def _tables(format: int) -> Mapping[str, _Table]:
    earlier = _tables(format - 1) if format > 1 else {}
    found = {}
    with closing(apsw.Connection(":memory:")) as blank:
        _create(blank, format)

        def ask(query: str, name: str) -> list[Any]:
            return blank.execute(query, (name,)).fetchall()

        for name in [*schema.names(blank), "sqlite_sequence"]:
            columns = ask('SELECT name, type, "notnull" OR pk, pk FROM pragma_table_info(?)', name)
            [(root, without)] = ask(
                "SELECT rootpage, wr FROM sqlite_schema JOIN pragma_table_list(?1) USING (name)", name
            )
            found[name] = _Table(
                name,
                [column[:3] for column in columns],
                {len(columns), *(earlier[name].widths if name in earlier else ())},
                not without,
                next((n for n, (_, type, _, key) in enumerate(columns) if key and type == "INTEGER"), None),
                root,
                [index for (index,) in ask("SELECT name FROM pragma_index_list(?) WHERE NOT partial", name)],
            )
    return found


def _row(table: _Table, record: Record | None) -> dict[str, Any] | None:
    """None unless the record makes sense in that table."""
    if not record or len(record.values) not in table.widths or table.has_rowid == (record.rowid is None):
        return None
    row = {}
    for n, ((name, type, needed), stored) in enumerate(zip(table.columns, record.values, strict=False)):
        value = record.rowid if n == table.number and stored is None else stored
        if needed if value is None else not isinstance(value, _TYPES.get(type, object)):
            return None
        if isinstance(value, str) and ("\0" in value or ((table.name, name) in schema.JSON and not _is_json(value))):
            return None  # the end of a long text was blanked
        row[name] = value
    return row


def _is_json(text: str) -> bool:
    with suppress(ValueError):
        json.loads(text)
        return True
    return False


def _is_surely_of(table: _Table, record: Record) -> bool:
    """The pages of a table WITHOUT ROWID look like those of any index, unless they hold hashes or JSON."""
    if not (row := _row(table, record)) or table.name == "sqlite_sequence":
        return False
    return table.has_rowid or table.name == "state" or bool(_HASH.fullmatch(row.get("hash", "")))


def _copy(source: _Source, target: apsw.Connection, table: _Table) -> Loss | None:
    saved = met = 0
    for record in source.records(table.name):
        if record and (row := _row(table, record)):
            row |= {"rowid": record.rowid} if table.has_rowid and table.number is None else {}  # which is their order
            marks = ", ".join("?" * len(row))
            target.execute(f"INSERT OR IGNORE INTO {table.name} ({', '.join(row)}) VALUES ({marks})", (*row.values(),))
            saved += target.changes()
        met += 1
    had = met if source.is_whole(table) else source.count(table)
    return Loss(table.name, None if had is None else had - saved, saved) if had is None or had > saved else None


def _stand_in_for_turns(target: apsw.Connection) -> None:
    """A fact's own words take the place of its lost turn. What else was made of one stays, and names none."""
    lost = "turn NOT IN (SELECT number FROM turns)"
    target.create_scalar_function("new_id", lambda *_: new_line_id())
    target.execute(f"""
        INSERT INTO turns (number, id, session, role, sender, private, project, at, text, brief, log)
        SELECT turn, new_id(), session, 'message', 'owner', private, project, at,
            group_concat(text, ' '), group_concat(text, ' '), 'memory/' || substr(at, 1, 10) || '.md'
        FROM facts WHERE {lost} GROUP BY turn
    """)
    for table in _tables(target.pragma("user_version")).values():
        for needed in (needed for name, _, needed in table.columns if name == "turn"):
            action = f"DELETE FROM {table.name}" if needed else f"UPDATE {table.name} SET turn = NULL"
            target.execute(f"{action} WHERE {lost}")


def count(journal: Journal, table: str) -> int:
    return int(journal.value(f"SELECT count(*) FROM {table}"))


def searchable(journal: Journal) -> Iterator[tuple[str, str, int | None, str | None, str]]:
    """The text, time, turn number, fact id and conversation of everything that search should find."""
    query = "SELECT text, at, number, NULL, session FROM turns WHERE role != 'tool' AND brief != '' AND number > ?"
    last = 0
    while rows := journal.rows(f"{query} ORDER BY number LIMIT 1000", last):
        yield from rows
        last = rows[-1][2]
    yield from journal.rows("SELECT text, at, NULL, id, session FROM facts")
