"""Yanli's plugin for Claude Code and Codex, whose hooks take the place of setup's. It is in `packages/coding`."""

import shlex
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.changes import Change, Check
from yanli.hosts.coding import settings_files
from yanli.hosts.coding.catalog import Host
from yanli.hosts.records import PACKAGE, at
from yanli.wording import tell

_INSTALLED = f"installed={shlex.quote(str(PACKAGE))}"


def name_in(host: Host) -> str:
    """As `yanli@MARKETPLACE`, or empty if the host does not have it on."""
    listed = None
    with suppress(YanliError, OSError):  # whoever changes that file reports what is wrong with it
        if host.name == "claude-code":
            listed = settings_files.read(host.settings_file).get("enabledPlugins")
        elif host.name == "codex":
            listed = settings_files.read(host.folder / "config.toml").get("plugins")
    for name, entry in listed.items() if isinstance(listed, dict) else ():
        if name.startswith("yanli@") and entry is not False and at(entry, "enabled") is not False:
            return str(name)
    return ""


def _note(host: Host) -> Path:
    return host.folder / "yanli-plugin.sh"


def connect(host: Host, command: Sequence[str]) -> list[Change]:
    """Tell the plugin which Python and which workspace. Its hooks stay as they are, and so does Codex's trust."""
    lines = ["# Written by `yanli setup`.", _INSTALLED, f"set -- {shlex.join(command)}"]
    text = "\n".join([*lines, ""])
    if durable.read(_note(host)).text == text:
        return []
    told = tell("point_plugin", host=host.title, file=_note(host))
    return [Change(told, lambda: durable.write(_note(host), text.encode()))]


def disconnect(host: Host) -> list[Change]:
    name = name_in(host)

    def remove() -> None:
        if name:
            _run(host, "plugin", "remove", name)
        _note(host).unlink(missing_ok=True)

    return [Change(tell("remove_coding_plugin", host=host.title), remove)] if name or _note(host).exists() else []


def _run(host: Host, *arguments: str) -> None:
    program = host.programs[0]
    with suppress(OSError, subprocess.SubprocessError):
        command = [shutil.which(program) or program, *arguments]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, check=True)
        return
    raise YanliError("host_failed", tell("plugin_stays", host=host.title, command=shlex.join([program, *arguments])))


def check(host: Host) -> Check:
    if _INSTALLED not in durable.read(_note(host)).text.splitlines():
        return Check(host.name, False, tell("plugin_elsewhere"), tell("set_up_again", host=host.name))
    return Check(host.name, True, tell("hooks_in_plugin", name=name_in(host)))
