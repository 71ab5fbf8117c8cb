"""What Yanli keeps in the configuration folder about the hosts."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.settings import config_folder, data_folder, load_settings, settings_file, settings_text

# While this folder is there, a Yanli that does not start is broken. Once it is not, Yanli was removed.
PACKAGE = Path(__file__).parents[1]


def at(value: object, *path: str) -> Any:
    """Look into JSON whose shape a host decides. None where it has no such path."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def default_workspace() -> Path:
    named = os.environ.get("YANLI_WORKSPACE") or load_settings().workspace
    return Path(named).expanduser().absolute() if named else data_folder() / "workspace"


def read_record(name: str) -> dict[str, Any]:
    """One of our own small files in the configuration folder. A damaged one counts as empty."""
    try:
        record = json.loads(durable.read(config_folder() / f"{name}.json").text)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


def write_record(name: str, record: dict[str, Any]) -> None:
    durable.write(config_folder() / f"{name}.json", json.dumps(record, indent=1).encode())


def change_setting(name: str, value: object) -> None:
    """Keeps the owner's comments and layout."""
    import tomlkit  # every command loads this module, and few of them write

    load_settings()  # names the fault if the file is bad
    document = tomlkit.parse(settings_text())
    document[name] = value
    durable.write(settings_file(), tomlkit.dumps(document).encode())


def connected() -> list[str]:
    """The hosts that setup was run for, whatever has become of them since."""
    names = sorted(file.stem for file in config_folder().glob("*-setup.json"))
    return [name.removesuffix("-setup") for name in names if read_record(name)]


def back_up(host: str, file: Path) -> None:
    if file.exists():
        name = f"{host}-{datetime.now():%Y%m%dT%H%M%S-%f}{file.suffix}"
        durable.write(config_folder() / "backups" / name, file.read_bytes())
