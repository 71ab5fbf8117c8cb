"""The names of the projects that facts and holds belong to. `effects/projects.py` says what a name is."""

import json
from collections.abc import Mapping

from yanli.store.journal import Journal


def every(journal: Journal) -> list[str]:
    of_facts = journal.rows("SELECT DISTINCT project FROM facts WHERE project NOT NULL")
    return sorted({name for (name,) in of_facts + journal.rows("SELECT project FROM holds WHERE project NOT NULL")})


def rename(journal: Journal, names: Mapping[str, str]) -> list[str]:
    """Returns the days of the facts that it touched."""
    change = "SET project = new.value FROM json_each(?) AS new WHERE project = new.key"
    for table in ("turns", "holds", "shares"):
        journal.rows(f"UPDATE {table} {change}", json.dumps(names))
    return sorted({at[:10] for (at,) in journal.rows(f"UPDATE facts {change} RETURNING at", json.dumps(names))})
