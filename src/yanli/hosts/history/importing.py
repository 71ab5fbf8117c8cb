"""Finding transcripts, and storing what they hold that is new."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import apsw

from yanli import engine
from yanli.durable import encoding_of
from yanli.engine.workspace import Workspace
from yanli.events import Message, Reply
from yanli.host_events import Import, ImportAnswer
from yanli.hosts.coding import install
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.coding.sessions import project_of
from yanli.hosts.coding.transcripts import parsed
from yanli.hosts.history import coding, openclaw
from yanli.hosts.history.entries import Entry, Troubles, exchanges
from yanli.hosts.openclaw import agents, config
from yanli.hosts.openclaw import install as openclaw_install
from yanli.hosts.records import default_workspace
from yanli.text import clean
from yanli.wording import tell

_LONGEST_LINE = 32 * 2**20
_PATTERNS = ("*.jsonl", "*.jsonl.reset.*", "openclaw-agent.sqlite")


def usual_places() -> dict[str, Path]:
    places = {name: host.folder / ("sessions" if name == "codex" else "projects") for name, host in HOSTS.items()}
    return {"openclaw": config.state_folder() / "agents", **places}


def read(place: Path, troubles: Troubles) -> Iterator[Entry]:
    """A file, or every transcript under a folder."""
    for file in [place] if place.is_file() else sorted(each for name in _PATTERNS for each in place.rglob(name)):
        try:
            found = list(openclaw.from_database(file, troubles) if file.suffix == ".sqlite" else _jsonl(file, troubles))
        except (OSError, apsw.Error) as error:
            troubles.unreadable[file] = str(error)
            continue
        if file == place and not found and not troubles.unknown_senders and not troubles.not_the_owners:
            troubles.unreadable[file] = tell("import_unknown")
        yield from found


def _jsonl(file: Path, troubles: Troubles) -> Iterator[Entry]:
    lines = _lines(file, troubles)
    first = next(lines, {})
    if first.get("type") == "session" or (first.get("type") == "message" and "role" not in first):
        return exchanges(openclaw.entries(openclaw.key_of(file), chain([first], lines), troubles))
    return exchanges(coding.entries(file, chain([first], lines), troubles))


def _lines(file: Path, troubles: Troubles) -> Iterator[dict[str, Any]]:
    with file.open("rb") as raw:
        encoding = encoding_of(raw.read(2**20))
    with file.open(encoding=encoding, errors="replace") as text:
        while row := text.readline(_LONGEST_LINE).removeprefix("\ufeff"):
            if line := parsed(row):
                yield line
            elif row.strip():
                troubles.torn += 1


def homes() -> Callable[[Entry], Path]:
    """Gives the workspace that holds the memory of an entry's agent."""
    known = {name: Path(folder) for name, host in HOSTS.items() if (folder := install.receipt(host).get("workspace"))}
    if openclaw_install.is_connected():
        memories = openclaw_install.memories()
        known |= {f"openclaw:{agent}": memories[own] for agent, own in agents.known().items()}
    default = default_workspace()
    return lambda entry: known.get(entry.agent, default)


def store(workspace: Workspace, home: Path, entries: list[Entry], progress: Callable[[int], object]) -> ImportAnswer:
    """`home` is the workspace's folder."""
    projects = {folder: project_of(clean(folder), "", home) for folder in {entry.folder for entry in entries}}
    turns = [
        (Message if entry.role == "message" else Reply)(
            entry.text,
            session=clean(entry.session),
            ref=clean(entry.id),
            at=entry.at,
            agent=clean(entry.agent),
            project=projects[entry.folder],
            sender=entry.sender,
            audience=entry.audience,
        )
        for entry in entries
    ]
    return engine.handle(workspace, Import(turns=turns, progress=progress))
