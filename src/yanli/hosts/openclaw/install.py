"""Connecting OpenClaw to Yanli, and undoing that."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from yanli.engine import Yanli
from yanli.errors import YanliError
from yanli.host_events import Skills
from yanli.hosts import launching, owners
from yanli.hosts.changes import Change
from yanli.hosts.openclaw import agents, config, cron, install_policy, plugin_copy, profiles
from yanli.hosts.openclaw.profiles import RECEIPT
from yanli.hosts.records import PACKAGE, at, back_up, read_record, write_record
from yanli.settings import config_folder, load_settings
from yanli.wording import tell

PLUGIN = plugin_copy.SOURCE
READING_GRANTS = ("allowAgentIdOverride", "allowModelOverride")


def is_present() -> bool:
    return shutil.which("openclaw") is not None


def is_connected() -> bool:
    """Whether setup was run for it, whatever has become of the plugin since."""
    return bool(read_record(RECEIPT))


def plugin_is_current() -> bool:
    return str(PLUGIN) in (at(config.read(), "plugins", "load", "paths") or []) or not plugin_copy.outdated()


def memories() -> dict[Path, Path]:
    """Each agent's workspace with the one that holds its memory, the main agent's first."""
    current = config.read()
    elsewhere = at(current, "plugins", "entries", "yanli", "config", "elsewhere") or {}
    return {own: Path(elsewhere.get(str(own)) or own) for own in agents.known().values()}


def connect(memory: dict[Path, Path]) -> list[Change]:
    """Only what is not so already, which is nothing on a second run. `memory` is as `memories` should become."""
    if not is_present():
        raise YanliError("no_host", tell("no_openclaw"))
    if wheel := plugin_copy.newer_wheel():
        raise YanliError("host_failed", tell("plugin_is_newer", wheel=wheel))
    current = config.read()
    changes = []
    workspace = next(iter(memory.values()))
    elsewhere = {str(own): None if kept == own else str(kept) for own, kept in memory.items()}
    settings: dict[str, Any] = {
        "command": launching.command("bridge", "--host", "openclaw", "--workspace", str(workspace)),
        "installed": str(PACKAGE),
        "env": launching.variables(),
        "elsewhere": elsewhere if any(elsewhere.values()) else None,
    }
    # A conversation is read by its own agent and provider, and to the host each of those is an override.
    grants = {"hooks": {"allowConversationAccess": True}, "llm": dict.fromkeys(READING_GRANTS, True)}
    patch: dict[str, Any] = {"entries": {"yanli": {"enabled": True, **grants, "config": settings}}}
    allowed = at(current, "plugins", "allow")
    allow = {"allow": [*allowed, "yanli"]} if allowed and "yanli" not in allowed else {}

    def install() -> None:
        with _or_by_hand({"plugins": patch | allow | {"load": {"paths": [str(PLUGIN)]}}}):
            config.run("plugins", "install", str(PLUGIN), "--force", "--accept-capabilities")

    def let_in() -> None:
        for part in (patch, allow):  # the host refuses one change that spans two included files
            if not _holds(config.read().get("plugins"), part):
                _patch({"plugins": part})

    if not plugin_is_current():
        changes.append(Change(tell("install_plugin"), install))
    if not _holds(current.get("plugins"), patch | allow):
        changes.append(Change(tell("allow_plugin", file=config.config_file()), let_in))
    if (agent := agents.unsettled()) and (folder := agents.known().get(agent)):
        settle = partial(_patch_or_tell, {"agents": {"entries": {agent: {"workspace": str(folder)}}}})
        changes.append(Change(tell("settle_agent", agent=agent, folder=folder), settle))
    changes += _vet_installs(current)
    changes += owners.take_sole_senders(unowned_channels(current))
    if changes or str(config.config_file()) not in profiles.connected():
        changes.insert(0, _backup())
    return changes


def _vet_installs(current: dict[str, Any]) -> list[Change]:
    """A policy of the owner's own stays."""
    policy, script = at(current, "security", "installPolicy"), install_policy.script()
    if os.name != "posix" or (policy and at(policy, "exec", "command") != str(script)):
        return []

    def connect() -> None:
        install_policy.write_script()
        if not _holds(policy, install_policy.setting()):
            _patch_or_tell({"security": {"installPolicy": install_policy.setting()}})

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
    for workspace in agents.known().values():
        with Yanli(workspace) as yanli:
            found.update(yanli.handle(Skills(folders)))
    names = [name for name in sorted(found) if name.lower().startswith("proactive-agent")]
    names = [name for name in names if at(current, "skills", "entries", name, "enabled") is not False]

    def retire() -> None:
        _backup().apply()
        receipt = read_record(RECEIPT)
        write_record(RECEIPT, receipt | {"retired": sorted({*receipt.get("retired", []), *names})})
        _patch_or_tell({"skills": {"entries": {name: {"enabled": False} for name in names}}})

    return [Change(tell("retire_skill", names=", ".join(names)), retire)] if names else []


def disconnect() -> tuple[list[Change], list[Path]]:
    """Also the workspaces whose jobs are to be taken back."""
    changes, folders = list[Change](), list[Path]()
    for profile in profiles.meant():
        with profiles.selected(profile):
            folders += memories().values()
            changes += [Change(each.description, partial(_apply_in, profile, each.apply)) for each in _disconnect()]
    return changes, list(dict.fromkeys(folders))


def _apply_in(profile: Mapping[str, str], apply: Callable[[], object]) -> None:
    with profiles.selected(profile):
        apply()


def _disconnect() -> list[Change]:
    current, changes = config.read(), []
    installed = plugin_copy.folder().exists()
    if installed or plugin_is_current():
        changes.append(Change(tell("remove_host_jobs"), _remove_jobs))
    if installed:
        changes.append(Change(tell("remove_plugin"), lambda: config.run("plugins", "uninstall", "yanli", "--force")))
    if changes or at(current, "plugins", "entries", "yanli"):
        changes.append(Change(tell("remove_entry", file=config.config_file()), _remove_entry))
    if at(current, "security", "installPolicy", "exec", "command") == str(install_policy.script()):
        changes.append(Change(tell("stop_vetting"), lambda: _patch_or_tell({"security": {"installPolicy": None}})))
    ours = read_record(RECEIPT).get("retired", [])
    if retired := [name for name in ours if at(current, "skills", "entries", name, "enabled") is False]:
        patch = {"skills": {"entries": {name: {"enabled": None} for name in retired}}}
        changes.append(Change(tell("restore_skill", names=", ".join(retired)), lambda: _patch_or_tell(patch)))
    if not changes and str(config.config_file()) not in profiles.connected():
        return []
    return [_backup(), *changes, Change(tell("stop_checking"), profiles.remove)]


def _remove_jobs() -> None:
    try:
        listed = config.run("cron", "list", "--all", "--json")
        for job in json.loads(listed[listed.find("{") :])["jobs"]:
            if cron.job_id(job):
                config.run("cron", "remove", job["id"])
    except (YanliError, ValueError, KeyError):
        print(tell("host_jobs_stay"))


def _remove_entry() -> None:
    plugins = config.read().get("plugins") or {}
    patch: dict[str, Any] = {"entries": {"yanli": None}} if at(plugins, "entries", "yanli") else {}
    if "yanli" in (plugins.get("allow") or []):
        patch["allow"] = [name for name in plugins["allow"] if name != "yanli"]
    if str(PLUGIN) in (paths := at(plugins, "load", "paths") or []):
        patch["load"] = {"paths": [path for path in paths if path != str(PLUGIN)]}
    for name, part in patch.items():
        _patch_or_tell({"plugins": {name: part}})


def _backup() -> Change:
    folder = config_folder() / "backups"

    def copy() -> None:
        main, *included = config.files()
        back_up("openclaw", main)
        for file in included:
            back_up(f"openclaw-{file.stem}", file)
        profiles.add()

    return Change(tell("back_up_settings", file=config.config_file(), folder=folder), copy)


def _holds(current: object, wanted: object) -> bool:
    if isinstance(wanted, dict):
        return all(_holds(at(current, name), value) for name, value in wanted.items())
    return current == wanted


def _without_idle_removals(current: object, patch: object) -> object:
    """The host would take a null that was copied into its settings for a wrong value."""
    if not isinstance(patch, dict):
        return patch
    changes = {name: value for name, value in patch.items() if value is not None or at(current, name) is not None}
    return {name: _without_idle_removals(at(current, name), value) for name, value in changes.items()}


def _patch(patch: dict[str, Any]) -> None:
    with _or_by_hand(patch):
        config.run("config", "patch", "--stdin", given=json.dumps(patch))


def _patch_or_tell(patch: dict[str, Any]) -> None:
    """For a change that the rest does not depend on."""
    try:
        _patch(patch)
    except YanliError as error:
        if error.code != "bad_host_settings":
            raise
        print(error.message)


@contextmanager
def _or_by_hand(patch: dict[str, Any]) -> Iterator[None]:
    """The host will not write through some kinds of `$include`. Nor do we, so the owner is shown the change."""
    try:
        yield
    except YanliError as error:
        if "$include" not in error.message:
            raise
        shown = _without_idle_removals(config.read(), patch)
        change, files = json.dumps(shown, indent=2, ensure_ascii=False), ", ".join(map(str, config.files()))
        raise YanliError("bad_host_settings", tell("change_by_hand", files=files, change=change)) from None
