"""Where Hermes keeps its settings, and the one list in them that Yanli changes."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.records import at
from yanli.wording import tell

# The sender of a mail or a text message is easily forged, and the other two lists name no one platform.
_ALLOW_LIST = re.compile(
    r"^[ \t]*(?:export )?(?!EMAIL|SMS|GATEWAY|\w+_GROUP_)(\w+)_ALLOWED_USERS[ \t]*=[ \t]*[\"']?([^\"'#\r\n]*)",
    re.MULTILINE,
)


def folder() -> Path:
    """Of the profile that `hermes` would start."""
    if named := os.environ.get("HERMES_HOME", "").strip():
        return Path(named).expanduser().absolute()
    root = Path(os.environ["LOCALAPPDATA"]) / "hermes" if sys.platform == "win32" else Path.home() / ".hermes"
    profile = durable.read(root / "active_profile").text.strip()
    return root if profile in {"", "default"} else root / "profiles" / profile


def allowed_senders(home: Path) -> dict[str, list[str]]:
    """By platform. Nothing else in that file is kept, since it holds the keys."""
    lists = dict(_ALLOW_LIST.findall(durable.read(home / ".env").text))
    return {
        {"QQ": "qqbot"}.get(name, name.lower()): senders.replace(",", " ").split()
        for name, senders in lists.items()
        if senders.strip()
    }


def is_on(file: Path) -> bool:
    plugins = _parse(file, durable.read(file).text).get("plugins")
    return "yanli" in (at(plugins, "enabled") or []) and "yanli" not in (at(plugins, "disabled") or [])


def switched(file: Path, *, on: bool) -> bytes:
    """The file with the plugin on or off. Only `plugins` is written anew: Hermes' own command drops every comment."""
    document = durable.read(file)
    text = document.text.replace("\r\n", "\n")
    settings = _parse(file, text)
    plugins = dict(settings.get("plugins") or {})
    for name in ("enabled", "disabled"):
        others = [each for each in plugins.get(name) or [] if each != "yanli"]
        plugins[name] = [*others, "yanli"] if on and name == "enabled" else others
    plugins = {name: value for name, value in plugins.items() if value != []}
    wanted = {name: value for name, value in (settings | {"plugins": plugins}).items() if name != "plugins" or plugins}
    block = yaml.safe_dump({"plugins": plugins}, allow_unicode=True, sort_keys=False) if plugins else ""
    # A top-level entry runs to its last indented line.
    entry = re.search(r"^plugins[ \t]*:.*(?:(?:\n(?:#.*|[ \t]*))*\n[ \t]+[^\s#].*)*\n?", text, re.MULTILINE)
    if entry:
        text = text[: entry.start()] + block + text[entry.end() :]
    else:
        text += "\n" * (text[-1:] not in {"", "\n"}) + block
    if _parse(file, text) != wanted:
        raise _refusal(file, tell("unusual_layout"))
    return document.encode(text.replace("\n", document.newline))


def _parse(file: Path, text: str) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(text) or {}
    except yaml.YAMLError as error:  # whose own text quotes the line, which may hold a key
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise _refusal(file, tell("not_yaml", line=line)) from None
    plugins = at(settings, "plugins") or {}
    lists = (at(plugins, name) or [] for name in ("enabled", "disabled"))
    if not (isinstance(settings, dict) and isinstance(plugins, dict) and all(isinstance(each, list) for each in lists)):
        raise _refusal(file, tell("unusual_layout"))
    return settings


def _refusal(file: Path, cause: str) -> YanliError:
    return YanliError("bad_settings", tell("bad_host_settings", file=file, cause=cause))
