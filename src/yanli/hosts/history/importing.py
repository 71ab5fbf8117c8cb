"""Finding transcripts, and storing what they hold that is new."""

from collections.abc import Callable, Iterator
from itertools import tee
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
from yanli.hosts.history.entries import Entry, Troubles, exchanges, zstd
from yanli.hosts.openclaw import agents, config
from yanli.hosts.openclaw import install as openclaw_install
from yanli.hosts.records import default_workspace
from yanli.text import clean
from yanli.wording import tell

_LONGEST_LINE = 32 * 2**20
# OpenClaw renames the file of a session that was reset or deleted, and now compresses it too.
_PATTERNS = ("*.jsonl", "*.jsonl.reset.*", "*.jsonl.deleted.*", "*.jsonl.zst", "openclaw-agent.sqlite")
_OPENCLAWS_OLD_FOLDERS = (".clawdbot", ".moltbot")
_TELLING = ("session", "session_meta", "response_item", "user", "assistant", "message")  # types of line


def usual_places() -> dict[str, list[Path]]:
    places = {name: [host.folder / ("sessions" if name == "codex" else "projects")] for name, host in HOSTS.items()}
    places["codex"].append(HOSTS["codex"].folder / "archived_sessions")
    states = [config.state_folder(), *(Path.home() / name for name in _OPENCLAWS_OLD_FOLDERS)]
    # The old name is often a link to the new one. Before it had several agents, there was one folder of sessions.
    folders = (state.resolve() / name for state in states for name in ("agents", "sessions"))
    return {"openclaw": list(dict.fromkeys(folders)), **places}


def read(place: Path, troubles: Troubles) -> Iterator[Entry]:
    """A file, or every transcript under a folder."""
    for file in [place] if place.is_file() else sorted({each for name in _PATTERNS for each in place.rglob(name)}):
        try:
            found = openclaw.from_database(file, troubles) if file.suffix == ".sqlite" else _jsonl(file, troubles)
            yield from list(found or ())
        except (OSError, apsw.Error, zstd.ZstdError, EOFError) as error:
            troubles.unreadable[file] = str(error)
            continue
        if found is None and file == place:
            troubles.unreadable[file] = tell("import_unknown")
        elif found is None:
            troubles.passed_over["other_files"] += 1


def _jsonl(file: Path, troubles: Troubles) -> Iterator[Entry] | None:
    """None if it is no host's. A file may have lost its first lines."""
    lines, ahead = tee(_lines(file, troubles))
    first = next((line for line in ahead if line.get("type") in _TELLING), None)
    del ahead  # or every line would be kept for it
    if not first:
        return None
    if first["type"] == "session" or (first["type"] == "message" and "role" not in first):
        return openclaw.from_file(file, lines, troubles)
    return exchanges(coding.entries(file, lines, troubles))


def _lines(file: Path, troubles: Troubles) -> Iterator[dict[str, Any]]:
    opener: Any = zstd.open if file.suffix == ".zst" else open
    with opener(file, "rb") as raw:
        encoding = encoding_of(raw.read(2**20))
    with opener(file, "rt", encoding=encoding, errors="replace") as text:
        while row := text.readline(_LONGEST_LINE).removeprefix("\ufeff"):
            if line := parsed(row):
                yield line
            elif row.strip():
                troubles.passed_over["damaged"] += 1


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
    calls = {clean(entry.id): entry.calls for entry in entries if entry.calls}
    lost = frozenset(clean(entry.session) for entry in entries if entry.key_is_lost)
    return engine.handle(workspace, Import(turns=turns, calls=calls, made_up=lost, progress=progress))
