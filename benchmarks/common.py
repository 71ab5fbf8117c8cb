"""What the benchmarks share: a scratch workspace and an owner who speaks in it."""

import json
import os
import tempfile
from collections.abc import Iterator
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
        with Yanli(Path(folder) / "workspace") as yanli:
            yanli.handle(Ready())
            yield yanli


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def report(name: str, results: list[bool] | list[float]) -> None:
    print(f"{name}: {100 * sum(results) / max(1, len(results)):.1f} (n={len(results)})", flush=True)
