"""OpenClaw runs its own copy of the plugin, which setup or a store put there."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.openclaw import config
from yanli.hosts.records import at

SOURCE = Path(__file__).parent / "plugin"


def folder() -> Path:
    return config.state_folder() / "extensions" / "yanli"


def outdated() -> list[Path]:
    """The files that the copy lacks, or has otherwise."""
    ours = [file.relative_to(SOURCE) for file in SOURCE.rglob("*") if file.is_file()]
    return [f for f in ours if not (folder() / f).is_file() or (folder() / f).read_bytes() != (SOURCE / f).read_bytes()]


def newer_wheel() -> Path | None:
    """A store's package carries the Python side that goes with it. After the store's update, it is ahead of us."""
    return next(folder().glob("python/*.whl"), None) if _version(folder()) > _version(SOURCE) else None


def refresh() -> None:
    """After an upgrade, for the gateway's next start. A plugin that asks for more waits for the owner to run setup."""
    asked, granted = (_field(each / "openclaw.plugin.json", "contracts") for each in (SOURCE, folder()))
    if asked == granted and _version(folder()) <= _version(SOURCE):
        with suppress(OSError, YanliError):  # `yanli doctor` reports a copy that stays behind
            for file in outdated():
                durable.write(folder() / file, (SOURCE / file).read_bytes())


def _version(plugin: Path) -> list[int]:
    return [int(part) for part in str(_field(plugin / "package.json", "version")).split(".") if part.isdecimal()]


def _field(file: Path, name: str) -> Any:
    with suppress(OSError, ValueError):
        return at(json.loads(file.read_bytes()), name)
    return None
