"""Finding every mention of a retired tool, and proposing the edits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from yanli import durable
from yanli.conduct import proposing, rule_files
from yanli.desk import Desk
from yanli.store import files, jobs, sections

_LARGEST = 2**20


@dataclass(frozen=True)
class Mention:
    path: str
    line: int
    text: str
    proposal: str | None  # None for history, which is not rewritten


def migrate(desk: Desk, old: str, new: str) -> list[Mention]:
    word = re.compile(rf"(?<![A-Za-z0-9_-]){re.escape(old)}(?![A-Za-z0-9_-])")
    found = []
    for name in [
        *_files(desk.journal.workspace),
        *(rule_files.JOB + job.id for job in jobs.every(desk.journal) if job.origin != "heartbeat"),
    ]:
        data = rule_files.content(desk, name) or b""
        document = durable.decode(data)
        if "\0" in document.text or not word.search(document.text):
            continue
        rows = document.text.splitlines(keepends=True)
        history = bool(re.match(r"memory/(?:archive/|\d{4}-|working-buffer)", name))
        mine = {n for n, row in enumerate(rows) if not history and not sections.id_in(row) and word.search(row)}
        edited = "".join(word.sub(lambda _: new, row) if n in mine else row for n, row in enumerate(rows))
        proposal = (
            proposing.add(desk, name, document.encode(edited), desk.say("migrating", old=old, new=new))
            if mine
            else None
        )
        for number, row in enumerate(rows):
            if word.search(row):
                text = desk.redact(row.partition("<!-- yanli")[0].strip())[:200]
                found.append(Mention(name, number + 1, text, proposal.id if proposal and number in mine else None))
    return found


def _files(root: Path) -> Iterator[str]:
    return (name for name in files.every_in(root) if (root / name).stat().st_size < _LARGEST)
