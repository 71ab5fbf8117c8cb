"""Running `yanli daemon` as a service of this user's."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

from yanli import durable
from yanli.errors import YanliError
from yanli.hosts.changes import Change
from yanli.settings import config_folder, models_folder
from yanli.wording import tell

_LABEL = "dev.yanli.daemon"


def unit_file() -> Path:
    mac = sys.platform == "darwin"
    return Path.home() / (f"Library/LaunchAgents/{_LABEL}.plist" if mac else ".config/systemd/user/yanli.service")


def install(workspace: Path) -> list[Change]:
    command = [sys.executable, "-P", "-m", "yanli", "daemon", "--workspace", str(workspace)]
    env = {"YANLI_CONFIG": str(config_folder()), "YANLI_MODELS": str(models_folder())}
    if not _manager():
        raise YanliError("no_service", tell("no_service_manager"))
    if sys.platform == "darwin":
        unit = plistlib.dumps(
            {"Label": _LABEL, "ProgramArguments": command, "EnvironmentVariables": env, "KeepAlive": True}
        )
        start = ["load", "-w", str(unit_file())]
    else:
        settings = " ".join(_quoted(f"{name}={value}") for name, value in env.items())
        lines = [
            "[Unit]",
            "Description=Yanli's heartbeat",
            "[Service]",
            f"ExecStart={' '.join(map(_quoted, command)).replace('$', '$$')}",
        ]
        lines += [
            f"Environment={settings}",
            "Restart=on-failure",
            "RestartSec=30",
            "[Install]",
            "WantedBy=default.target",
            "",
        ]
        unit, start = "\n".join(lines).encode(), ["--user", "enable", "--now", "yanli"]
    return [
        Change(tell("write_unit", file=unit_file()), lambda: durable.write(unit_file(), unit)),
        Change(tell("start_service"), lambda: _tell_manager(start, must=True)),
    ]


def remove() -> list[Change]:
    def stop() -> None:
        mac = sys.platform == "darwin"
        _tell_manager(["unload", str(unit_file())] if mac else ["--user", "disable", "--now", "yanli"], must=False)
        unit_file().unlink()

    return [Change(tell("stop_service", file=unit_file()), stop)] if unit_file().exists() else []


def is_possible() -> bool:
    return _manager() is not None


def _manager() -> str | None:
    return shutil.which("launchctl" if sys.platform == "darwin" else "systemctl")


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _tell_manager(arguments: list[str], *, must: bool) -> None:
    if manager := _manager():
        done = subprocess.run([manager, *arguments], capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode and must:
            raise YanliError("no_service", tell("service_failed", cause=done.stderr.strip()))
