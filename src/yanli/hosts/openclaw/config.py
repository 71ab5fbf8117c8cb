"""Reading OpenClaw's own settings. Changes go through its command line, which validates them."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.records import at
from yanli.wording import tell

_DEEPEST_INCLUDE = 10  # as for the host


def _home() -> Path:
    return Path(os.environ.get("OPENCLAW_HOME") or Path.home()).expanduser()


def profiles() -> dict[str, Path]:
    """The settings file of each profile on this machine, by name."""
    files = sorted(_home().glob(".openclaw*/openclaw.json"))
    return {file.parent.name.partition("-")[2]: file for file in files if file.parent.name.startswith(".openclaw-")}


def profile() -> str:
    """The one that the environment names, or the only one that there is."""
    if os.environ.get("OPENCLAW_STATE_DIR") or os.environ.get("OPENCLAW_CONFIG_PATH"):
        return os.environ.get("OPENCLAW_PROFILE") or "default"
    others = [] if (_home() / ".openclaw" / "openclaw.json").exists() else list(profiles())
    return os.environ.get("OPENCLAW_PROFILE") or (others[0] if len(others) == 1 else "default")


def state_folder() -> Path:
    usual = _home() / (".openclaw" if profile() == "default" else f".openclaw-{profile()}")
    return Path(os.environ.get("OPENCLAW_STATE_DIR") or usual).expanduser()


def config_file() -> Path:
    return Path(os.environ.get("OPENCLAW_CONFIG_PATH") or state_folder() / "openclaw.json").expanduser()


def record_name(name: str) -> str:
    """Each profile has a gateway of its own, and so records of its own."""
    if (folder := state_folder()) == _home() / ".openclaw":
        return name
    return f"{name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}"


def read() -> dict[str, Any]:
    config = _read(config_file(), [])
    return config if isinstance(config, dict) else {}


def files() -> list[Path]:
    """The settings file, and those that it includes."""
    _read(config_file(), found := list[Path]())
    return list(dict.fromkeys(found))


def _read(file: Path, found: list[Path], depth: int = 0) -> object:
    import json5

    def resolve(value: object) -> object:
        if isinstance(value, list):
            return [resolve(each) for each in value]
        if not isinstance(value, dict):
            return value
        named = value.get("$include", [])
        whole: object = {}
        for name in named if isinstance(named, list) else [named]:
            if depth == _DEEPEST_INCLUDE or not (file.parent / str(name)).is_file():
                raise ValueError(tell("bad_include", name=name))
            whole = _merged(whole, _read(file.parent / name, found, depth + 1))
        own = {key: resolve(each) for key, each in value.items() if key != "$include"}
        return _merged(whole, own) if own else whole

    found.append(file)
    try:
        return resolve(json5.loads(durable.read(file).text.strip() or "{}"))
    except (ValueError, RecursionError) as error:
        raise YanliError("bad_host_settings", tell("openclaw_settings_bad", file=file, cause=error)) from None


def _merged(earlier: object, later: object) -> object:
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {key: _merged(earlier.get(key), value) for key, value in later.items()}
    return earlier + later if isinstance(earlier, list) and isinstance(later, list) else later


def workspaces(config: dict[str, Any]) -> list[Path]:
    """Those that the settings spell out. Which agent lives where is for the host to say: see `agents`."""
    entries = [at(config, "agents", "defaults"), *(at(config, "agents", "entries") or {}).values()]
    return [Path(folder).expanduser().absolute() for each in entries if (folder := at(each, "workspace"))]


def skill_folders(extra: list[str] | None) -> tuple[str, ...]:
    """Those outside a workspace."""
    folders = [state_folder() / "skills", Path.home() / ".agents" / "skills", *map(Path, extra or [])]
    return tuple(str(folder.expanduser()) for folder in folders)


def channels(config: dict[str, Any]) -> dict[str, list[str]]:
    """Each channel that is on, with the senders allowed to write to it."""
    return {
        name: [str(sender).removeprefix(f"{name}:") for sender in channel.get("allowFrom") or []]
        for name, channel in (at(config, "channels") or {}).items()
        if isinstance(channel, dict) and name not in {"defaults", "modelByChannel"} and channel.get("enabled", True)
    }


def run(*arguments: str, given: str = "") -> str:
    """What an `openclaw` command prints. It takes some seconds."""
    # The variable alone would leave the host in the default profile's folder.
    chosen = [] if profile() == "default" else ["--profile", profile()]
    command = [shutil.which("openclaw") or "openclaw", *chosen, *arguments]
    name = f"`openclaw {' '.join(arguments[:2])}`"
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, encoding="utf-8", errors="replace", timeout=600
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise YanliError("host_failed", tell("openclaw_did_not_run", command=name, cause=error)) from error
    if done.returncode:
        output = (done.stderr or done.stdout).strip()[-1500:]
        raise YanliError("host_failed", tell("openclaw_failed", command=name, output=output))
    return done.stdout
