"""Connecting OpenClaw to Yanli, and undoing that."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

from yanli.engine import Yanli
from yanli.errors import YanliError
from yanli.host_events import Skills
from yanli.hosts import owners
from yanli.hosts.changes import Change
from yanli.hosts.openclaw import config, cron, install_policy
from yanli.hosts.records import at, back_up, read_record, write_record
from yanli.settings import config_folder, load_settings, models_folder
from yanli.wording import tell

PLUGIN = Path(__file__).parent / "plugin"
RECEIPT = "openclaw-setup"
READING_GRANTS = ("allowAgentIdOverride", "allowModelOverride")


def is_present() -> bool:
    return shutil.which("openclaw") is not None


def is_connected() -> bool:
    """Whether setup was run for it, whatever has become of the plugin since."""
    return bool(read_record(RECEIPT))


def plugin_is_current() -> bool:
    installed = config.state_folder() / "extensions" / "yanli"
    ours = [file.relative_to(PLUGIN) for file in PLUGIN.rglob("*") if file.is_file()]
    return all((installed / f).is_file() and (installed / f).read_bytes() == (PLUGIN / f).read_bytes() for f in ours)


def memories() -> dict[Path, Path]:
    """Each agent's workspace with the one that holds its memory, the main agent's first."""
    current = config.read()
    elsewhere = at(current, "plugins", "entries", "yanli", "config", "elsewhere") or {}
    return {own: Path(elsewhere.get(str(own)) or own) for own in config.workspaces(current)}


def connect(memory: dict[Path, Path]) -> list[Change]:
    """Only what is not so already, which is nothing on a second run. `memory` is as `memories` should become."""
    if not is_present():
        raise YanliError("no_host", tell("no_openclaw"))
    current = config.read()
    changes = []
    if not plugin_is_current():
        install = ("plugins", "install", str(PLUGIN), "--force", "--accept-capabilities")
        changes.append(Change(tell("install_plugin"), lambda: _openclaw(*install)))
    workspace = next(iter(memory.values()))
    elsewhere = {str(own): None if kept == own else str(kept) for own, kept in memory.items()}
    settings: dict[str, Any] = {
        # -P: the gateway's working folder must not be able to supply a `yanli` module.
        "command": [sys.executable, "-P", "-m", "yanli", "bridge", "--host", "openclaw", "--workspace", str(workspace)],
        "env": {"YANLI_CONFIG": str(config_folder()), "YANLI_MODELS": str(models_folder())},
        "elsewhere": elsewhere if any(elsewhere.values()) else None,
    }
    # A conversation is read by its own agent and provider, and to the host each of those is an override.
    grants = {"hooks": {"allowConversationAccess": True}, "llm": dict.fromkeys(READING_GRANTS, True)}
    patch: dict[str, Any] = {"entries": {"yanli": {"enabled": True, **grants, "config": settings}}}
    if (allowed := at(current, "plugins", "allow")) and "yanli" not in allowed:
        patch["allow"] = [*allowed, "yanli"]
    if not _holds(current.get("plugins"), patch):
        told = tell("allow_plugin", file=config.config_file())
        changes.append(Change(told, lambda: _patch({"plugins": patch})))
    changes += _vet_installs(current)
    for channel, senders in unowned_channels(current).items():
        if len(senders) == 1 and senders != ["*"]:
            identity = f"{channel}:{senders[0]}"
            told = tell("take_as_owner", identity=identity, channel=channel)
            changes.append(Change(told, partial(owners.add, identity)))
    if changes or not is_connected():
        changes.insert(0, _backup())
    return changes


def _vet_installs(current: dict[str, Any]) -> list[Change]:
    """A policy of the owner's own stays."""
    policy, script = at(current, "security", "installPolicy"), install_policy.script()
    if os.name != "posix" or (policy and at(policy, "exec", "command") != str(script)):
        return []

    def connect() -> None:
        install_policy.write_script()
        _patch({"security": {"installPolicy": install_policy.setting()}})

    done = policy and script.exists() and script.read_bytes() == install_policy.wanted_script()
    return [] if done else [Change(tell("vet_installs"), connect)]


def unowned_channels(current: dict[str, Any]) -> dict[str, list[str]]:
    named = [*load_settings().owners, *map(str, at(current, "commands", "ownerAllowFrom") or [])]
    return {
        channel: senders
        for channel, senders in config.channels(current).items()
        if not any(each.startswith(f"{channel}:") or (each in senders and each != "*") for each in named)
    }


def retire_old_skill() -> list[Change]:
    """The prompt-only skill would have the model write the same files a second time."""
    current = config.read()
    folders = config.skill_folders(at(current, "skills", "load", "extraDirs"))
    found: set[str] = set()
    for workspace in config.workspaces(current):
        with Yanli(workspace) as yanli:
            found.update(yanli.handle(Skills(folders)))
    names = [name for name in sorted(found) if name.lower().startswith("proactive-agent")]
    names = [name for name in names if at(current, "skills", "entries", name, "enabled") is not False]

    def retire() -> None:
        _backup().apply()
        receipt = read_record(RECEIPT)
        write_record(RECEIPT, receipt | {"retired": sorted({*receipt.get("retired", []), *names})})
        _patch({"skills": {"entries": {name: {"enabled": False} for name in names}}})

    return [Change(tell("retire_skill", names=", ".join(names)), retire)] if names else []


def disconnect() -> list[Change]:
    current, changes = config.read(), []
    if (config.state_folder() / "extensions" / "yanli").exists():
        changes.append(Change(tell("remove_host_jobs"), _remove_jobs))
        changes.append(Change(tell("remove_plugin"), lambda: _openclaw("plugins", "uninstall", "yanli", "--force")))
    if changes or at(current, "plugins", "entries", "yanli"):
        changes.append(Change(tell("remove_entry", file=config.config_file()), _remove_entry))
    if at(current, "security", "installPolicy", "exec", "command") == str(install_policy.script()):
        changes.append(Change(tell("stop_vetting"), lambda: _patch({"security": {"installPolicy": None}})))
    if retired := read_record(RECEIPT).get("retired"):
        patch = {"skills": {"entries": {name: {"enabled": None} for name in retired}}}
        changes.append(Change(tell("restore_skill", names=", ".join(retired)), lambda: _patch(patch)))
    if not changes and not is_connected():
        return []
    return [_backup(), *changes, Change(tell("stop_checking"), lambda: write_record(RECEIPT, {}))]


def _remove_jobs() -> None:
    try:
        listed = _openclaw("cron", "list", "--all", "--json")
        for job in json.loads(listed[listed.find("{") :])["jobs"]:
            if cron.job_id(job):
                _openclaw("cron", "remove", job["id"])
    except (YanliError, ValueError, KeyError):
        print(tell("host_jobs_stay"))


def _remove_entry() -> None:
    plugins = config.read().get("plugins") or {}
    patch: dict[str, Any] = {"entries": {"yanli": None}} if at(plugins, "entries", "yanli") else {}
    if "yanli" in (plugins.get("allow") or []):
        patch["allow"] = [name for name in plugins["allow"] if name != "yanli"]
    if patch:
        _patch({"plugins": patch})


def _backup() -> Change:
    folder = config_folder() / "backups"

    def copy() -> None:
        back_up("openclaw", config.config_file())
        write_record(RECEIPT, read_record(RECEIPT) | {"config": str(config.config_file())})

    return Change(tell("back_up_settings", file=config.config_file(), folder=folder), copy)


def _holds(current: object, wanted: object) -> bool:
    if isinstance(wanted, dict):
        return all(_holds(at(current, name), value) for name, value in wanted.items())
    return current == wanted


def _patch(patch: dict[str, Any]) -> None:
    _openclaw("config", "patch", "--stdin", given=json.dumps(patch))


def _openclaw(*arguments: str, given: str = "") -> str:
    command = [shutil.which("openclaw") or "openclaw", *arguments]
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
