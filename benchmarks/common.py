"""What the benchmarks share: a scratch workspace and an owner who speaks in it."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from yanli import Ready, Yanli

OWNER: dict[str, Any] = {"sender": "owner", "audience": "private"}
START = datetime(2027, 3, 1, 9, tzinfo=UTC)


@contextmanager
def scratch() -> Iterator[Yanli]:
    """An empty workspace with default settings, and the models loaded if they are installed."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"] = folder
        with Yanli(scratch_workspace()) as yanli:
            yanli.handle(Ready())
            yield yanli


def scratch_workspace() -> Path:
    return Path(os.environ["YANLI_CONFIG"]) / "workspace"


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def report(name: str, results: list[bool] | list[float]) -> None:
    print(f"{name}: {100 * sum(results) / max(1, len(results)):.1f} (n={len(results)})", flush=True)


def write_rows(file: Path, rows: Iterable[dict[str, Any]]) -> None:
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    # Some readers end a line at these, which JSON leaves as they are.
    lines = lines.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
    file.write_text(lines, encoding="utf-8", errors="backslashreplace")
