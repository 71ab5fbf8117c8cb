"""The journal's tables in general, for what must go on working when a table is added."""

import json
from collections.abc import Iterator
from typing import Any

import apsw

# These can be made again from the other tables and the files, as can the keyword index.
DERIVED = {"passages", "vectors", "files", "written", "unindexed", "fact_counts", "subjects", "filed", "unfiled"}
_UNPACKED = {("state", "value"), ("conversations", "state")}
JSON = {*_UNPACKED, ("hidden", "records"), ("acts", "details")}


def names(connection: apsw.Connection) -> list[str]:
    """The ordinary tables: neither SQLite's own nor those of the keyword index."""
    query = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'"
    return sorted(str(name) for (name,) in connection.execute(query))


def rows(connection: apsw.Connection, table: str) -> Iterator[dict[str, Any]]:
    """One at a time, by column, with stored JSON unpacked."""
    columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    for row in connection.execute(f"SELECT * FROM {_quoted(table)}"):
        pairs: Iterator[tuple[Any, Any]] = zip(columns, row, strict=True)
        yield {name: json.loads(value) if (table, name) in _UNPACKED else value for name, value in pairs}


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
