"""A table whose rows are one frozen class, with `id` as the key."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from yanli.store.journal import Journal

Row = TypeVar("Row")
Packed = dict[str, Any]  # a row of any table, as JSON can hold it


@dataclass(frozen=True)
class Table(Generic[Row]):
    name: str
    row: Callable[..., Row]  # its fields are the columns, in order

    def where(self, journal: Journal, condition: str, *values: Any) -> list[Row]:
        return [self.row(*row) for row in journal.rows(f"SELECT * FROM {self.name} WHERE {condition}", *values)]

    def get(self, journal: Journal, id: str | None) -> Row | None:
        return next(iter(self.where(journal, "id = ?", id)), None)

    def add(self, journal: Journal, row: Row) -> Row:
        values = vars(row).values()
        journal.rows(f"INSERT INTO {self.name} VALUES ({', '.join('?' * len(values))})", *values)
        return row

    def change(self, journal: Journal, id: str, **changes: Any) -> None:
        assignments = ", ".join(f"{column} = ?" for column in changes)
        journal.rows(f"UPDATE {self.name} SET {assignments} WHERE id = ?", *changes.values(), id)

    def delete(self, journal: Journal, id: str) -> None:
        journal.rows(f"DELETE FROM {self.name} WHERE id = ?", id)


def columns(journal: Journal, table: str) -> list[str]:
    return [name for (name,) in journal.rows("SELECT name FROM pragma_table_info(?)", table)]


def packed(journal: Journal, table: str, condition: str, *values: Any) -> list[Packed]:
    names, found = columns(journal, table), journal.rows(f"SELECT * FROM {table} WHERE {condition}", *values)
    plain = ([{"hex": each.hex()} if isinstance(each, bytes) else each for each in row] for row in found)
    return [dict(zip(names, row, strict=True)) for row in plain]


def insert(journal: Journal, table: str, row: Packed, verb: str = "INSERT OR IGNORE") -> None:
    values = [bytes.fromhex(each["hex"]) if isinstance(each, dict) else each for each in row.values()]
    journal.rows(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *values)


def holding_one_group(column: str, groups: Sequence[Sequence[str]]) -> tuple[str, list[str]]:
    """A condition with its values: the column holds every text of some group, in either case."""
    groups = [group for group in groups if group][:800]  # SQLite limits the depth of an expression
    conditions = (" AND ".join([rf"{column} LIKE ? ESCAPE '\'"] * len(group)) for group in groups)
    patterns = ["%" + re.sub(r"([%_\\])", r"\\\1", text) + "%" for group in groups for text in group]
    return f"({' OR '.join(conditions) or 0})", patterns
