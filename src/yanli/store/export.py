"""Everything that is stored, as JSON, a row at a time. docs/storage.md gives the format."""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.store import files, schema
from yanli.store.journal import Journal

FORMAT = 1
Tables = Iterable[tuple[str, Iterable[dict[str, Any]]]]


def lines(journal: Journal, *, one_object: bool) -> Iterator[str]:
    """The tables are those of one moment, and no writer waits for us."""
    with journal.reader() as connection:
        header = {
            "yanli_export": FORMAT,
            "journal_format": connection.pragma("user_version"),
            "exported": datetime.now().astimezone().isoformat(timespec="seconds"),
        }
        stored = [(name, schema.rows(connection, name)) for name in schema.names(connection)]
        found = [(name, rows) for name, rows in stored if name not in {*schema.DERIVED, "hidden"}]
        found.append(("markdown", _markdown(journal.workspace)))
        yield from (_as_object if one_object else _as_lines)(header, found)


def _markdown(workspace: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(files.markdown_in(workspace)):
        try:
            yield {"path": path, "text": durable.read(workspace / path).text}
        except OSError as error:
            yield {"path": path, "error": error.strerror}


def _as_lines(header: dict[str, Any], found: Tables) -> Iterator[str]:
    yield f"{_json(header)}\n"
    for name, rows in found:
        yield from (f"{_json({'table': name, 'row': row})}\n" for row in rows)


def _as_object(header: dict[str, Any], found: Tables) -> Iterator[str]:
    yield f'{_json(header).removesuffix("}")}, "tables": {{'
    for place, (name, rows) in enumerate(found):
        yield f"{',' if place else ''}\n {_json(name)}: ["
        yield from (f"{',' if number else ''}\n  {_json(row)}" for number, row in enumerate(rows))
        yield "]"
    yield "\n}}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda raw: {"base64": base64.b64encode(raw).decode()})
