"""Adding Yanli's hooks to a host's settings, taking them out again, and checking on them."""

import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from yanli.hosts import launching, pulse
from yanli.hosts.changes import Change, Check
from yanli.hosts.coding import logins, plugin, search_tool, settings_files
from yanli.hosts.coding.catalog import Host
from yanli.hosts.records import PACKAGE, at, back_up, read_record, write_record
from yanli.settings import LENDERS, config_folder, load_settings, models_folder
from yanli.wording import in_both_languages, tell

_OURS = re.compile(r"\byanli(?:\.exe)?['\"]? hook (?:claude-code|codebuddy|workbuddy|codex)\b")
_SECONDS = 60  # CodeBuddy blocks the prompt when a hook runs out of time
_TO_END = 3  # Codex warns of any more
_RECENT = 7 * 86_400


def is_present(host: Host) -> bool:
    return host.folder.is_dir() or bool(_program(host))


def _program(host: Host) -> str | None:
    return next(filter(None, map(shutil.which, host.programs)), None)


def receipt(host: Host) -> dict[str, Any]:
    return read_record(f"{host.name}-setup")


def connect(host: Host, workspace: Path) -> list[Change]:
    """Nothing, on a second run."""
    file = host.settings_file
    current = _read(file)
    by_plugin = _is_by_plugin(host, current)
    wanted = current if by_plugin else _with_hooks(current, host, _command(host, workspace))
    known = receipt(host)
    noted = {"file": str(file), "workspace": str(workspace), "program": _program(host) or known.get("program")}

    def apply() -> None:
        if wanted != current:
            back_up(host.name, file)
        write_record(f"{host.name}-setup", noted | {"created": known.get("created", not file.exists())})
        if not by_plugin:
            settings_files.change(file, lambda settings: _with_hooks(settings, host, _command(host, workspace)))

    done = wanted == current and noted.items() <= known.items()
    hooks = (
        [] if done else [Change(tell("use_plugin" if by_plugin else "add_hooks", host=host.title, file=file), apply)]
    )
    hooks += plugin.connect(host, _words("hook", host, workspace)) if by_plugin else []
    return hooks + search_tool.connect(host, _words("mcp", host, workspace))


def _is_by_plugin(host: Host, settings: dict[str, Any]) -> bool:
    """Whichever came first hears the messages: the plugin's hook stands aside where it finds setup's."""
    if sys.platform == "win32":  # the plugin's hook is a script for sh
        return False
    return bool(plugin.name_in(host)) and not any(map(_ours, (settings.get("hooks") or {}).values()))


def disconnect(host: Host) -> list[Change]:
    known = receipt(host)
    file = Path(known.get("file") or host.settings_file)

    def apply() -> None:
        back_up(host.name, file)
        if not _without_hooks(_read(file)) and known.get("created"):
            file.unlink(missing_ok=True)
        else:
            settings_files.change(file, _without_hooks)
        write_record(f"{host.name}-setup", {})

    hooks = [Change(tell("remove_hooks", host=host.title, file=file), apply)] if known else []
    return search_tool.disconnect(host) + plugin.disconnect(host) + hooks


def _words(command: str, host: Host, workspace: Path) -> list[str]:
    folders = {"--workspace": workspace, "--config": config_folder().absolute(), "--models": models_folder().absolute()}
    options = (word for option, folder in folders.items() for word in (option, folder.as_posix()))
    python, *arguments = launching.command(command, host.name, *options)
    return [Path(python).as_posix(), *arguments]


def _command(host: Host, workspace: Path) -> str:
    """It stays the same across upgrades, since Codex's trust follows a hash of it."""
    words = _words("hook", host, workspace)
    return " ".join(map(_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _for_windows(word: str) -> str:
    """Each host picks Git Bash or PowerShell for itself, and both read `C:/Users/Li' 'Ming/python.exe` alike.

    PowerShell takes a word that begins with a quotation mark for a text, and a curly mark for a straight one.
    """
    return re.sub(r"(['‘’‚‛]+)|[^\w./:'‘’‚‛-]+", lambda run: f'"{run[0]}"' if run[1] else f"'{run[0]}'", word)


def _handler(host: Host, hook: str, command: str) -> dict[str, Any]:
    """Should Yanli not start, the host shows how to recover. Claude Code can also refuse a call that went unchecked,
    which is right while Yanli is broken, and wrong once its folder has been deleted."""
    handler = {"type": "command", "command": command, "timeout": _TO_END if hook == "SessionEnd" else _SECONDS}
    if sys.platform == "win32":  # its shells have no way to say this in common
        return handler
    blocks = hook == "PreToolUse" and host.name == "claude-code"
    told = in_both_languages("hook_failed", file=host.settings_file)
    then = ['echo "$0" >&2; test ! -e "$1"', told, str(PACKAGE)] if blocks else ['echo "$0" >&2; exit 1', told]
    handler["command"] = f"{command} || {shlex.join(['/bin/sh', '-c', *then])}"
    return handler | ({"onFailure": "block"} if blocks else {})


def _with_hooks(settings: dict[str, Any], host: Host, command: str) -> dict[str, Any]:
    hooks = dict(settings.get("hooks") or {})
    for hook in host.hooks:
        handler = _handler(host, hook, command)
        # An entry that is right keeps its place, on which Codex's trust also rests.
        if _ours(hooks.get(hook)) != [handler]:
            hooks[hook] = [*_others(hooks.get(hook) or []), {"hooks": [handler]}]
    return settings | {"hooks": hooks}


def _without_hooks(settings: dict[str, Any]) -> dict[str, Any]:
    hooks = {
        hook: _others(groups) if _ours(groups) else groups
        for hook, groups in (settings.get("hooks") or {}).items()
        if not _ours(groups) or _others(groups)
    }
    return {name: hooks if name == "hooks" else value for name, value in settings.items() if name != "hooks" or hooks}


def _ours(groups: object) -> list[dict[str, Any]]:
    handlers = (each for group in groups for each in at(group, "hooks") or []) if isinstance(groups, list) else ()
    return [each for each in handlers if _OURS.search(str(at(each, "command")))]


def _others(groups: list[Any]) -> list[Any]:
    kept = []
    for group in groups:
        if not (ours := _ours([group])):
            kept.append(group)
        elif rest := [each for each in group["hooks"] if each not in ours]:
            kept.append(group | {"hooks": rest})
    return kept


def _read(file: Path) -> dict[str, Any]:
    settings = settings_files.read(file)
    hooks = settings.get("hooks") or {}
    if not isinstance(hooks, dict) or any(
        not isinstance(each, list) for name, each in hooks.items() if name[:1].isupper()
    ):
        raise settings_files.refusal(file, tell("hooks_shape"))
    return settings


def checks(host: Host) -> Iterator[Check]:
    file = Path(receipt(host)["file"])
    settings, again = _read(file), tell("set_up_again", host=host.name)
    handlers = {hook: _ours(at(settings, "hooks", hook)) for hook in host.hooks}
    if settings.get("disableAllHooks"):
        yield Check(host.name, False, tell("hooks_disabled", file=file), tell("remove_that_line"))
    elif _is_by_plugin(host, settings):
        yield plugin.check(host)
    elif missing := [hook for hook, ours in handlers.items() if not ours]:
        yield Check(host.name, False, tell("hooks_missing", hooks=", ".join(missing), file=file), again)
    elif not shutil.which(shlex.split(handlers["Stop"][0]["command"])[0]):
        yield Check(host.name, False, tell("python_gone"), again)
    else:
        yield Check(host.name, True, tell("hooks_in_place", file=file))
    yield from search_tool.checks(host, receipt(host).get("workspace", ""))
    if host.name in LENDERS:
        yield _reading_check(host)
    if not (fired := pulse.last(host.name, "hooks")):
        yield Check(f"{host.name} hooks", True, tell("none_fired"), next_step(host), warning=True)
    for hook in host.hooks if fired else ():
        yield pulse.check(f"{host.name} {hook}", fired.get(hook))
    for starter, when in pulse.last(host.name, "starters").items():
        if starter in {"program", "agent"} and time.time() - when < _RECENT:
            told = tell(f"started_by_{starter}", when=f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}")
            yield Check(f"{host.name} owner", True, told, tell(f"started_by_{starter}_fix"), warning=True)


def _reading_check(host: Host) -> Check:
    settings, name = load_settings(), f"{host.name} reading"
    if settings.reading_model:
        return Check(name, True, tell("read_by_named", model=settings.reading_model))
    if host.name not in settings.borrow_from:
        return Check(name, True, tell("read_by_none"))
    if not logins.program_of(host, os.environ):
        return Check(name, False, tell("reader_gone", program=host.programs[0]), tell("reader_gone_fix"))
    return Check(name, True, tell("read_by_login"))


def next_step(host: Host) -> str:
    """Trusting a hook is the person's to do."""
    return tell("restart_host" if host.name in {"claude-code", "workbuddy"} else "trust_hooks", host=host.title)
