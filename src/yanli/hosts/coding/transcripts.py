"""What the payloads leave out, read from the end of a host's transcript."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yanli.hosts.records import at

_FIRST_LOOK, _FURTHEST = 2**16, 2**23  # bytes from the end


@dataclass(frozen=True)
class Usage:
    tokens: int
    window: int | None = None


def usage(path: str) -> Usage | None:
    """The size of the context at the last model call. None if it cannot be told."""
    if not path:
        return None
    for line in _newest_first(Path(path), b'usage"', b"ompact"):
        if is_compaction(line):
            return Usage(0)  # the lines before it show the old count
        if isinstance(tokens := at(line, "payload", "info", "last_token_usage", "input_tokens"), int):
            window = at(line, "payload", "info", "model_context_window")
            return Usage(tokens, window if isinstance(window, int) else None)
        names = ["input_tokens"]
        if line.get("type") == "assistant":  # Claude Code counts what was cached apart
            names += ["cache_read_input_tokens", "cache_creation_input_tokens"]
        counts = [at(line, "message", "usage", name) for name in names]
        if (tokens := sum(each for each in counts if isinstance(each, int))) and not line.get("isSidechain"):
            return Usage(tokens)
    try:  # a short transcript has had no model call yet
        return Usage(0) if Path(path).stat().st_size < 2**20 else None
    except FileNotFoundError:
        return Usage(0)
    except (OSError, ValueError):
        return None


def is_compaction(line: dict[str, Any]) -> bool:
    marks = (line.get("subtype") == "compact_boundary", line.get("type") == "compacted")
    return bool(any(marks) or at(line, "providerData", "isCompacted"))


def opening(path: str, name: str) -> str:
    """A field of how a conversation in Codex began, such as its client. Empty if it cannot be told."""
    with suppress(OSError, ValueError), Path(path).open("rb") as file:
        return str(at(parsed(file.readline(2**20)), "payload", name) or "")
    return ""


def exit_code(path: str, call: str) -> int | None:
    """Of a shell call in Codex."""
    for line in _newest_first(Path(path), call.encode(errors="replace"), furthest=2**20) if path and call else ():
        item = at(line, "payload", "item")
        if at(item, "id") == call and isinstance(code := at(item, "exit_code"), int):
            return code
    return None


def _newest_first(path: Path, *words: bytes, furthest: int = _FURTHEST) -> Iterator[dict[str, Any]]:
    """The lines that hold one of these words. Each look goes twice as far back, so a long transcript costs no more."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        size = end = file.seek(0, os.SEEK_END)
        torn, step = b"", _FIRST_LOOK
        while end and size - end < furthest:
            start = file.seek(max(0, end - step))
            lines = (file.read(end - start) + torn).split(b"\n")
            torn, end, step = lines.pop(0) if start else b"", start, step * 2
            for raw in reversed(lines):
                if any(word in raw for word in words) and (line := parsed(raw)):
                    yield line


def parsed(raw: bytes | str) -> dict[str, Any] | None:
    """None for a line that the host is still writing."""
    try:
        line = json.loads(raw)
    except (ValueError, RecursionError):
        return None
    return line if isinstance(line, dict) else None
