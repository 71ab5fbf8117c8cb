"""What each unasked draft was made from, so that it is forgotten with that. No words are kept here."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.store import files, index, turns, unindexed
from yanli.store.journal import Journal, new_line_id
from yanli.store.sections import Entry
from yanli.store.state import Slot
from yanli.store.turns import Turn

FOLDER = "drafts"
_EVERY = Slot[dict[str, dict[str, Any]]]("sources of drafts", {})  # by run


@dataclass(frozen=True)
class Draft:
    run: str
    sources: list[int]  # turns
    output: int | None = None  # the turn with the run's answer
    files: list[str] = field(default_factory=list)  # a digest of each, as it was written
    forgotten: bool = False


def every(journal: Journal) -> dict[str, Draft]:
    return {run: Draft(**fields) for run, fields in _EVERY.get(journal).items()}


def put(journal: Journal, draft: Draft) -> None:
    _EVERY.set(journal, _EVERY.get(journal) | {draft.run: asdict(draft)})


def told_in_line(journal: Journal, output: int | None) -> dict[str, str]:
    """For the tracker's line of the draft with this answer. Turns go by their times, which the logs have too."""
    draft = next((each for each in every(journal).values() if output and each.output == output), None)
    if not draft:
        return {}
    times = {turn.at for number in draft.sources if (turn := turns.get(journal, number))}
    return {"from": ",".join(sorted(times)), "files": ",".join(draft.files)}


def restore(journal: Journal, line: Entry, title: str, at: str) -> int:
    """From that line. Returns a turn that stands in for the run's answer, and is in no log and no search."""
    times, digests = (line.provenance.get(name, "").split(",")[:200] for name in ("from", "files"))
    output = turns.add(journal, Turn(0, new_line_id(), "jobs", "reply", "system", True, None, at, None, title, ""))
    sources = [number for time in times for number in turns.owners_at(journal, time)]
    put(journal, Draft(line.id, sources, output.number, [*filter(None, digests)]))
    return output.number


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def listed(journal: Journal) -> list[Path]:
    found = (journal.workspace / FOLDER).rglob("*")
    return sorted(each for each in found if each.is_file() and each.stat().st_size <= durable.LARGEST)


def unedited(journal: Journal, drafts: Iterable[Draft]) -> list[str]:
    """Their paths in the workspace. A file that the owner has changed is theirs."""
    written = {each for draft in drafts for each in draft.files}
    found = (each for each in listed(journal) if digest(each.read_bytes()) in written) if written else ()
    return [each.relative_to(journal.workspace).as_posix() for each in found]


def take_out(journal: Journal, drafts: list[Draft], spared: Collection[str] = ()) -> dict[str, str]:
    """Returns the files that went, with a character for each byte."""
    gone, written = {}, [] if journal.is_overlay else unedited(journal, drafts)
    for path in (each for each in written if each not in spared):
        gone[path] = (journal.workspace / path).read_bytes().decode("latin-1")
        (journal.workspace / path).unlink()
        index.remove(journal, index.of(journal, "path", path))
        index.owe_purging(journal)
        files.drop(journal, path)  # its name may tell too
        for waiting in unindexed.among(journal, [path]):
            unindexed.advance(journal, path, waiting.version, None)
    for draft in drafts:
        put(journal, replace(draft, forgotten=True))
    return gone


def put_back(journal: Journal, runs: Iterable[str], gone: Mapping[str, str]) -> None:
    for draft in filter(None, map(every(journal).get, runs)):
        put(journal, replace(draft, forgotten=False))
    for path, content in gone.items():
        if not journal.is_overlay and not (journal.workspace / path).exists():
            durable.write(journal.workspace / path, content.encode("latin-1"))
