"""Running `yanli daemon` as a service of this user's: under systemd, launchd or Windows' Task Scheduler."""

import getpass
import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from html import escape
from pathlib import Path

from yanli import durable
from yanli.errors import Unreadable, YanliError
from yanli.hosts import launching
from yanli.hosts.changes import Change
from yanli.hosts.coding import starters
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.records import at, connected
from yanli.settings import config_folder, load_settings
from yanli.text import clean
from yanli.wording import tell

_LABEL = "dev.yanli.daemon"
_OF_THE_NETWORK = r"(?i:(?:https?|all|no)_proxy)|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS"
_OF_LOGINS = {
    "claude-code": r"ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:USE_\w+|OAUTH_TOKEN|GIT_BASH_PATH|DISABLE_\w+)",
    "codex": r"CODEX_(?:HOME|API_KEY)|OPENAI_\w+",
    "codebuddy": r"CODEBUDDY_(?:CONFIG_DIR|API_KEY|AUTH_TOKEN|BASE_URL|INTERNET_ENVIRONMENT)",
}
_UNIT = """\
[Unit]
Description=Yanli's heartbeat
[Service]
ExecStart={command}
Environment={variables}
Restart=on-failure
RestartSec=30
[Install]
WantedBy=default.target
"""
# By default Windows ends a task after three days, and runs none on battery.
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Owner"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>255</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Owner"><Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec></Actions>
</Task>
"""


def unit_file() -> Path:
    if sys.platform == "win32":
        return config_folder().absolute() / "heartbeat-task.xml"
    mac = sys.platform == "darwin"
    return Path.home() / (f"Library/LaunchAgents/{_LABEL}.plist" if mac else ".config/systemd/user/yanli.service")


def _variables_file() -> Path:
    """Keys stay out of the service's definition, which its manager shows to whoever asks."""
    return config_folder().absolute() / "service-credentials.json"


def install(workspace: Path) -> list[Change]:
    """A service that is there already is stopped first, so that it starts with today's settings and keys."""
    if not _manager():
        raise YanliError("no_service", tell("no_service_manager"))
    plain = launching.variables() | {"PATH": os.environ.get("PATH", "")}
    copied, lacking = _keys({name: value for name, value in _stored().items() if name not in plain})
    command = launching.command("daemon", "--workspace", str(workspace), "--variables", str(_variables_file()))

    def keep() -> None:
        with durable.replacing(_variables_file(), private=True) as file:
            file.write(json.dumps(plain | copied).encode())

    def start() -> None:
        for order in _orders(start=True):
            _tell_manager(order, must=True)

    kept = tell("keep_variables", names=", ".join(["PATH", *copied]), file=_variables_file())
    return [
        *([Change(tell("stop_service", file=unit_file()), _stop)] if unit_file().exists() else []),
        Change(" ".join([kept, *(tell("service_lacks_key", variable=name) for name in lacking)]), keep),
        Change(tell("write_unit", file=unit_file()), lambda: durable.write(unit_file(), _unit(command, plain))),
        Change(tell("start_service"), start),
    ]


def take_variables(file: Path) -> None:
    """In the service's own process."""
    try:
        os.environ.update(json.loads(durable.read(file).text))
    except (ValueError, TypeError):
        raise YanliError("no_service", tell("service_variables_bad", file=file)) from None


def _stored() -> dict[str, str]:
    """Nothing of a damaged file, since installing again is how that is mended."""
    try:
        stored = json.loads(durable.read(_variables_file()).text)
        return {name: value for name, value in stored.items() if isinstance(value, str)}
    except (ValueError, AttributeError, Unreadable):
        return {}


def _keys(stored: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """The stored variables with those of this shell that the owner's models and hosts use, and the keys still lacking.

    A variable that this shell sets to nothing is dropped.
    """
    from yanli.hosts.chat import providers  # which loads the model libraries

    settings, known = load_settings(), stored | starters.for_a_fresh_start(os.environ)
    named, needed = [_OF_THE_NETWORK, *(_OF_LOGINS[name] for name in connected() if name in _OF_LOGINS)], []
    for model, url, key in (
        (settings.model, settings.model_url, settings.model_key_variable),
        (settings.reading_model, settings.reading_model_url, settings.reading_model_key_variable),
    ):
        if model:
            name = providers.split(model)[0] or "openai"
            usual = providers.PROVIDERS[name]
            named += [re.escape(key or usual.key_variable), usual.url_variable]
            if key or not (url or known.get(usual.url_variable) or name == "ollama"):
                needed.append(key or usual.key_variable)
    if settings.agent_command:  # which may use any provider
        named += [*_OF_LOGINS.values(), r"\w+_API_KEY", *(each.url_variable for each in providers.PROVIDERS.values())]
    if "codex" in connected():
        with suppress(OSError, ValueError):
            theirs = tomllib.loads(durable.read(HOSTS["codex"].folder / "config.toml").text).get("model_providers", {})
            named += [re.escape(str(at(each, "env_key"))) for each in theirs.values()]
    named += map(re.escape, stored)
    copied = {name: value for name, value in sorted(known.items()) if value and re.fullmatch("|".join(named), name)}
    return copied, [name for name in dict.fromkeys(needed) if name not in copied]


def _unit(command: list[str], variables: dict[str, str]) -> bytes:
    if sys.platform == "win32":
        user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))
        windowless = Path(command[0]).with_name("pythonw.exe")
        fields = {"user": user, "program": f'"{windowless}"', "arguments": subprocess.list2cmdline(command[1:])}
        return _TASK.format(**{name: escape(text) for name, text in fields.items()}).encode("utf-16")
    if sys.platform == "darwin":
        job = {"Label": _LABEL, "ProgramArguments": command, "EnvironmentVariables": variables, "KeepAlive": True}
        return plistlib.dumps(job)
    settings = " ".join(_quoted(f"{name}={value}") for name, value in variables.items())
    return _UNIT.format(command=" ".join(map(_quoted, command)).replace("$", "$$"), variables=settings).encode()


def _orders(*, start: bool) -> list[list[str]]:
    if sys.platform == "win32":
        task = ["/TN", f"Yanli-{getpass.getuser()}"]  # all users' tasks share one list
        create, delete = ["/Create", *task, "/XML", str(unit_file()), "/F"], ["/Delete", *task, "/F"]
        return [create, ["/Run", *task]] if start else [["/End", *task], delete]
    if sys.platform == "darwin":
        return [["load", "-w", str(unit_file())] if start else ["unload", str(unit_file())]]
    return [["--user", "enable" if start else "disable", "--now", "yanli"]]


def remove() -> list[Change]:
    def stop() -> None:
        _stop()
        _variables_file().unlink(missing_ok=True)

    return [Change(tell("stop_service", file=unit_file()), stop)] if unit_file().exists() else []


def _stop() -> None:
    for order in _orders(start=False):
        _tell_manager(order, must=False)
    unit_file().unlink()


def is_possible() -> bool:
    return _manager() is not None


def _manager() -> str | None:
    return shutil.which({"darwin": "launchctl", "win32": "schtasks"}.get(sys.platform, "systemctl"))


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _tell_manager(arguments: list[str], *, must: bool) -> None:
    if manager := _manager():
        done = subprocess.run([manager, *arguments], capture_output=True)
        if done.returncode and must:
            cause = clean(durable.decode(done.stderr).text.strip())  # Windows answers in its code page
            raise YanliError("no_service", tell("service_failed", cause=cause))
