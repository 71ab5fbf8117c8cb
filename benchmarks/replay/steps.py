"""What happened in a conversation, whichever host recorded it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

Json = dict[str, Any]
Kind = Literal["prompt", "call", "result", "reply", "interrupt", "compaction", "reset"]


@dataclass(frozen=True)
class Place:
    """Where a step stands in its transcript."""

    file: Path
    offset: int  # of its line, in bytes
    at: float


@dataclass(frozen=True)
class Step:
    kind: Kind
    place: Place
    session: str
    folder: str
    text: str = ""
    typed: bool = False  # a prompt that the owner typed, as opposed to a host, a job or a guest
    call: str = ""
    tool: str = ""
    ok: bool = True
    data: Any = None  # a call's input, or a result or reply in the host's own shape
    marks: Mapping[str, Any] = field(default_factory=dict)  # how OpenClaw labels a turn


def lines_of(file: Path) -> Iterator[tuple[Place, Json]]:
    """Torn and undated lines are left out. Time never runs backwards, so that sorting keeps a file's order."""
    offset, at = 0, 0.0
    with file.open("rb") as stream:
        for raw in stream:
            start, offset = offset, offset + len(raw)
            try:
                line = json.loads(raw)
                at = max(at, datetime.fromisoformat(line["timestamp"]).timestamp())
            except (ValueError, KeyError, TypeError):
                continue
            yield Place(file, start, at), line


def parts_of(content: object, kind: str) -> list[Json]:
    parts = content if isinstance(content, list) else []
    return [part for part in parts if isinstance(part, dict) and part.get("type") == kind]


def text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    parts = (part for kind in ("text", "input_text", "output_text") for part in parts_of(content, kind))
    return "\n".join(str(part.get("text") or "") for part in parts)


def object_in(value: object) -> Json:
    """Hosts store arguments as an object or as its JSON. Anything else counts as empty."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except ValueError:
            return {}
    return value if isinstance(value, dict) else {}


def stable_id(*parts: object) -> str:
    """The same in every run and release, so that a label can be used again."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]
