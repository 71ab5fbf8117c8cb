"""OpenClaw's agents, as the host itself reports them: to setup through its command line, later through the plugin."""

import json
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from yanli.errors import YanliError
from yanli.hosts.openclaw import config
from yanli.hosts.records import at, read_record, write_record
from yanli.wording import tell

_FOLDERS, _RUNNERS = "openclaw-agents", "openclaw-runners"


def reported() -> dict[str, Path]:
    """Every agent's workspace, the main agent's first. Empty until the host has told of them."""
    return {agent: Path(folder) for agent, folder in read_record(config.record_name(_FOLDERS)).items()}


def known() -> dict[str, Path]:
    return reported() or ask()


def ask() -> dict[str, Path]:
    if not shutil.which("openclaw"):
        return reported() or {"main": config.state_folder() / "workspace"}
    printed = config.run("agents", "list", "--json")
    try:
        start = re.search(r"^\[\s*[{\]]", printed, re.MULTILINE)  # a plugin may have printed before it
        listed = json.JSONDecoder().raw_decode(printed, start.start() if start else 0)[0]
        listed.sort(key=lambda each: (not each.get("isDefault"), each["id"] != "main"))
        folders = {each["id"]: each["workspace"] for each in listed}
    except (ValueError, LookupError, TypeError, AttributeError):
        folders = {}
    if not folders:
        told = tell("openclaw_failed", command="`openclaw agents list`", output=printed.strip()[-1500:])
        raise YanliError("host_failed", told)
    if (agent := unsettled()) and agent in folders:
        usual = at(config.read(), "agents", "defaults", "workspace")
        gateways = Path(folders[agent], agent) if usual else config.state_folder() / f"workspace-{agent}"
        folders[agent] = str(gateways) if (gateways / "AGENTS.md").is_file() else folders[agent]
    _keep(_FOLDERS, folders)
    return {agent: Path(folder) for agent, folder in folders.items()}


def unsettled() -> str | None:
    """One of several agents that has `default: true` and names no workspace.

    OpenClaw 2026.9.6's command line puts it in the default workspace, and its gateway in a folder of its own. So
    setup writes down the one that is in use.
    """
    entries = at(config.read(), "agents", "entries") or {}
    found = (agent for agent, entry in entries.items() if at(entry, "default") and not at(entry, "workspace"))
    return next(found, None) if len(entries) > 1 else None


def note(folders: Mapping[str, str]) -> dict[str, Path]:
    """What the plugin reports. The main agent stays first."""
    order = dict.fromkeys([*(agent for agent in reported() if agent in folders), *folders])
    _keep(_FOLDERS, {agent: folders[agent] for agent in order})
    return {agent: Path(folders[agent]) for agent in order}


def runners() -> dict[str, str]:
    """What ran each agent's last turn: "openclaw" itself, "codex", "claude-cli" or another."""
    return read_record(config.record_name(_RUNNERS))


def note_runner(agent: str, runner: str) -> None:
    _keep(_RUNNERS, runners() | {agent: runner})


def _keep(name: str, record: dict[str, str]) -> None:
    with suppress(OSError):  # a full disk is reported where the message is saved
        if list(record.items()) != list(read_record(config.record_name(name)).items()):
            write_record(config.record_name(name), record)
