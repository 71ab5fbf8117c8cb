"""What can be run here of the hooks as Windows has them: their commands, under a real PowerShell."""

import json
import os
import shlex
import subprocess

import pytest

from yanli.hosts.coding.sessions import project_of

from .conftest import as_on_windows, payload, powershell


@pytest.mark.parametrize("shell", ["powershell", "bash"])
@pytest.mark.parametrize("name", ["李 明", "O'Neil’s “$HOME” `a` (x86) & 100%;#"])
def test_one_command_starts_the_hook_in_either_shell(home, start_hook, shell, name):
    workspace = home / f"{name} 笔记"
    command = as_on_windows("codex", home / name, workspace)["command"]
    # As Codex, Claude Code and CodeBuddy start them.
    start = [powershell(), "-NoProfile", "-NonInteractive", "-Command"] if shell == "powershell" else ["bash", "-c"]
    env = os.environ | {"YANLI_SPEAKER": "owner", "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    given = payload("UserPromptSubmit", prompt="明天下午三点提醒我去银行")
    done = subprocess.run([*start, command], input=given, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert "已设提醒" in json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]
    assert "去银行" in (workspace / "notes/areas/proactive-tracker.md").read_text(encoding="utf-8")
    assert shlex.split(command)[0].startswith(str(home / name))  # as `yanli doctor` reads it


def test_a_drive_is_one_project_however_it_is_spelt(home, monkeypatch):
    (home / "here/.git").mkdir(parents=True)
    monkeypatch.chdir(home / "here")
    assert project_of("c:\\code\\shop", "", home) == project_of("C:\\code\\shop", "", home) == "C:\\code\\shop"
