"""Yanli's search among a host's MCP servers: adding it, taking it out, and checking on it."""

import os
from itertools import pairwise
from pathlib import Path

from yanli.errors import YanliError
from yanli.hosts.changes import Change, Check
from yanli.hosts.coding import settings_files, starters
from yanli.hosts.coding.catalog import Host
from yanli.hosts.coding.settings_files import Values
from yanli.hosts.records import at, back_up, read_record, write_record
from yanli.wording import tell

_EXTRAS: dict[str, Values] = {
    # One short tool is worth showing without a search for it.
    "claude-code": {"type": "stdio", "alwaysLoad": True},
    "codebuddy": {"type": "stdio", "defer_loading": False},
    "codex": {"env_vars": list(starters.SIGNS)},  # it hands a server only the variables that are named
}


def _file(host: Host) -> Path:
    if host.name == "codex":
        return host.folder / "config.toml"
    if host.name == "claude-code":
        return (host.folder if os.environ.get(host.variable) else Path.home()) / ".claude.json"
    # CodeBuddy reads only the first that exists.
    files = [host.folder / ".mcp.json", host.folder / "mcp.json", Path.home() / ".codebuddy.json"]
    return next(filter(Path.exists, files), files[0])


def _key(host: Host) -> str:
    return "mcp_servers" if host.name == "codex" else "mcpServers"


def _is_the_owners(host: Host, entry: object) -> bool:
    """They may have added `yanli mcp` themselves, which has the same tool and more."""
    words = at(entry, "args") or []
    return entry is not None and ("mcp", host.name) not in pairwise(words)


def _with(host: Host, command: list[str], settings: Values) -> Values:
    servers = settings.get(_key(host)) or {}
    if _is_the_owners(host, servers.get("yanli")):
        return settings
    entry = _EXTRAS[host.name] | servers.get("yanli", {}) | {"command": command[0], "args": command[1:]}
    return settings | {_key(host): servers | {"yanli": entry}}


def _read(host: Host, file: Path) -> Values:
    settings = settings_files.read(file)
    if not isinstance(settings.get(_key(host)) or {}, dict):
        raise settings_files.refusal(file, tell("unusual_layout"))
    return settings


def connect(host: Host, command: list[str]) -> list[Change]:
    """The hooks work without it, so a file that cannot be changed is reported and stops nothing."""
    if host.name not in _EXTRAS:
        return []
    file = _file(host)

    def apply() -> None:
        try:
            found = {"file": str(file), "created": not file.exists(), "had_servers": _key(host) in _read(host, file)}
            back_up(f"{host.name}-search", file)
            write_record(f"{host.name}-search", found | _receipt(host, file))
            settings_files.change(file, lambda settings: _with(host, command, settings))
        except (YanliError, OSError) as error:
            print(tell("search_not_added", host=host.title, cause=getattr(error, "message", error)))

    try:
        done = (current := _read(host, file)) == _with(host, command, current)
    except (YanliError, OSError):
        done = False
    return [] if done else [Change(tell("add_search", host=host.title, file=file), apply)]


def _receipt(host: Host, file: Path) -> Values:
    receipt = read_record(f"{host.name}-search")
    return receipt if receipt.get("file") == str(file) else {}


def disconnect(host: Host) -> list[Change]:
    if not (receipt := read_record(f"{host.name}-search")):
        return []
    file, key = Path(receipt["file"]), _key(host)

    def without(settings: Values) -> Values:
        if not (entry := at(settings, key, "yanli")) or _is_the_owners(host, entry):
            return settings
        others = {name: each for name, each in settings[key].items() if name != "yanli"}
        stays = others or (receipt["had_servers"] and file.suffix == ".json")
        return {name: others if name == key else each for name, each in settings.items() if name != key or stays}

    def apply() -> None:
        back_up(f"{host.name}-search", file)
        settings_files.change(file, without)
        if receipt["created"] and (not file.exists() or file.read_bytes().strip() in {b"", b"{}"}):
            file.unlink(missing_ok=True)
        write_record(f"{host.name}-search", {})

    return [Change(tell("remove_search", host=host.title, file=file), apply)]


def checks(host: Host, workspace: str) -> list[Check]:
    if host.name not in _EXTRAS:
        return []
    name, again = f"{host.name} search", tell("set_up_again", host=host.name)
    file = Path(read_record(f"{host.name}-search").get("file") or _file(host))
    try:
        entry = at(_read(host, file), _key(host), "yanli")
    except YanliError as error:
        return [Check(name, True, error.message, warning=True)]
    if _is_the_owners(host, entry):
        return [Check(name, True, tell("search_is_yours", file=file))]
    if not entry or entry.get("enabled") is False:
        return [Check(name, True, tell("search_missing", file=file), "" if entry else again, warning=True)]
    if not Path(str(entry.get("command"))).exists() or Path(workspace).as_posix() not in entry["args"]:
        return [Check(name, False, tell("search_outdated", file=file), again)]
    return [Check(name, True, tell("search_in_place", file=file))]
