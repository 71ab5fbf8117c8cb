"""Reading OpenClaw's own settings. Changes go through its command line, which validates them."""

import os
import tempfile
from datetime import date
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.records import at
from yanli.wording import tell


def state_folder() -> Path:
    home = Path(os.environ.get("OPENCLAW_HOME") or Path.home())
    profile = os.environ.get("OPENCLAW_PROFILE", "default")
    default = home / (".openclaw" if profile == "default" else f".openclaw-{profile}")
    return Path(os.environ.get("OPENCLAW_STATE_DIR") or default).expanduser()


def config_file() -> Path:
    return Path(os.environ.get("OPENCLAW_CONFIG_PATH") or state_folder() / "openclaw.json").expanduser()


def read() -> dict[str, Any]:
    import json5

    try:
        config = json5.loads(durable.read(config_file()).text.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise YanliError("bad_host_settings", tell("openclaw_settings_bad", file=config_file(), cause=error)) from None
    return config if isinstance(config, dict) else {}


def workspaces(config: dict[str, Any]) -> list[Path]:
    return list(dict.fromkeys(agents(config).values()))


def agents(config: dict[str, Any]) -> dict[str, Path]:
    """Every agent's workspace, the main agent's first."""
    default = at(config, "agents", "defaults", "workspace") or os.environ.get("OPENCLAW_WORKSPACE_DIR")
    entries = at(config, "agents", "entries") or {"main": {}}
    first = "main" if "main" in entries else next(iter(entries))
    found = {}
    for name in dict.fromkeys([first, *entries]):
        usual = (default or state_folder() / "workspace") if name == first else state_folder() / f"workspace-{name}"
        found[name] = Path(at(entries, name, "workspace") or usual).expanduser().absolute()
    return found


def skill_folders(extra: list[str] | None) -> tuple[str, ...]:
    """Those outside a workspace."""
    folders = [state_folder() / "skills", Path.home() / ".agents" / "skills", *map(Path, extra or [])]
    return tuple(str(folder.expanduser()) for folder in folders)


def log_files(configured: str | None) -> tuple[str, ...]:
    usual = Path(tempfile.gettempdir(), "openclaw", f"openclaw-{date.today()}.log")
    return (str(Path(configured or usual).expanduser()),)


def channels(config: dict[str, Any]) -> dict[str, list[str]]:
    """Each channel that is on, with the senders allowed to write to it."""
    return {
        name: [str(sender).removeprefix(f"{name}:") for sender in channel.get("allowFrom") or []]
        for name, channel in (at(config, "channels") or {}).items()
        if isinstance(channel, dict) and name not in {"defaults", "modelByChannel"} and channel.get("enabled", True)
    }
