import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest

from yanli.hosts.coding import install
from yanli.hosts.coding.adapter import Adapter
from yanli.hosts.coding.catalog import HOSTS

from ..conftest import skip_without
from ..helpers import ROOT


def powershell():
    if not (found := shutil.which("pwsh") or shutil.which(ROOT / ".cache/pwsh/bin/pwsh")):
        skip_without("pwsh is not on PATH. `.ci/run` installs it")
    return Path(found)


def as_on_windows(host, folder, workspace):
    """The hook that setup would write there, for a Python in this folder."""
    folder.mkdir(exist_ok=True)
    (folder / "venv").symlink_to(sys.prefix)
    python = folder / "venv" / Path(sys.executable).relative_to(sys.prefix)
    with patch.object(install, "sys", SimpleNamespace(platform="win32")), patch.object(sys, "executable", str(python)):
        return install._handler(HOSTS[host], "UserPromptSubmit", install._command(HOSTS[host], workspace))


def residents(home):
    """The resident processes that work in this scratch home."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if "yanli.hosts.coding.resident" in process.cmdline() and process.cwd().startswith(str(home)):
                found.append(process)
    return found


def payload(event, session="s1", **fields):
    return json.dumps({"hook_event_name": event, "session_id": session} | fields, ensure_ascii=False).encode()


class Hooks:
    """Gives the adapter what a host would, without the processes between them."""

    def __init__(self, workspace):
        self.adapter, self.workspace, self.calls = Adapter(), workspace, 0

    def raw(self, given, host="claude-code", env=None):
        self.calls += 1
        signs = "\n".join(f"{name}={value}" for name, value in (env or {}).items())
        answer = self.adapter.answer([host, str(self.workspace), "", signs, f"call{self.calls}"], given).decode()
        return int(answer[0]), answer[1:]

    def fire(self, event, host="claude-code", env=None, **fields):
        status, printed = self.raw(payload(event, **fields), host, env)
        assert status == 0, printed
        return json.loads(printed or "{}")

    def say(self, prompt, **fields):
        answer = self.fire("UserPromptSubmit", prompt=prompt, **fields)
        return answer.get("hookSpecificOutput", {}).get("additionalContext", "")

    def refusal(self, tool="Bash", host="claude-code", cwd="", env=None, **given):
        answer = self.fire(
            "PreToolUse", host, env, tool_name=tool, tool_input=given, tool_use_id=f"t{self.calls}", cwd=cwd
        )
        told = answer.get("hookSpecificOutput")
        assert not told or told["permissionDecision"] == "deny"
        return told and told["permissionDecisionReason"]


@pytest.fixture
def hooks(home, workspace):
    hooks = Hooks(workspace)
    yield hooks
    hooks.adapter.close()


@pytest.fixture
def start_hook(home, workspace):
    """Starts `yanli hook` as a host does."""

    def start(host="claude-code", **env):
        command = [sys.executable, "-m", "yanli", "hook", host, "--workspace", workspace]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, env=os.environ | env, **pipes)

    yield start
    for process in residents(home):
        process.kill()
