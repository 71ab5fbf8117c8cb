"""The heartbeat as a service, and what the owner is told while there is none. The service managers are stand-ins."""

import json
import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from yanli.host_events import OwnTick, TickIfStill
from yanli.hosts import service

from ..helpers import yanli
from ..openclaw.mocks import wait_for

KEY = "sk-Fennel 'key' $1 100%"
REMIND, WATCH = "Remind me tomorrow at 9 to call the vet", "Keep an eye on the price of the Tansy kettle"


@pytest.fixture
def managers(home, monkeypatch):
    """Returns what they have been told."""
    (folder := home / "我的 bin").mkdir()
    for name in ("systemctl", "launchctl", "schtasks"):
        (folder / name).write_text(f'#!/bin/sh\necho "$@" >> "{home}/calls"\n')
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:/usr/bin:/bin")
    return lambda: (home / "calls").read_text(encoding="utf-8").splitlines()


def command_in(platform, file):
    if platform == "darwin":
        return plistlib.loads(file.read_bytes())["ProgramArguments"]
    if platform == "linux":
        return shlex.split(file.read_text(encoding="utf-8").partition("ExecStart=")[2].partition("\n")[0])
    task = ElementTree.fromstring(file.read_bytes())
    assert task.findtext(".//{*}Command") == f'"{Path(sys.executable).with_name("pythonw.exe")}"'
    assert task.findtext(".//{*}ExecutionTimeLimit") == "PT0S"
    return [sys.executable, *shlex.split(task.findtext(".//{*}Arguments"))]


@pytest.mark.parametrize(
    ("platform", "orders"),
    [
        ("linux", ["--user enable --now yanli", "--user disable --now yanli"]),
        ("darwin", ["load -w", "unload"]),
        ("win32", ["/Create /TN Yanli-", "/Run", "/End", "/Delete"]),
    ],
)
def test_the_service_has_the_path_and_the_key_and_shows_the_key_to_nobody(
    home, workspace, settings, managers, monkeypatch, platform, orders
):
    monkeypatch.setattr(service, "sys", SimpleNamespace(platform=platform, executable=sys.executable))
    (agent := home / "我的 bin/agent").write_text('#!/bin/sh\necho "$DEEPSEEK_API_KEY,$BANK_PIN," > seen.txt\n')
    agent.chmod(0o755)
    settings(f"workspace = '{workspace}'\nagent_command = ['agent']")
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)
    monkeypatch.setenv("BANK_PIN", "4417")
    yanli("jobs", "add", "once", "--at", "in 1 seconds", "--prompt", "Write it")
    installed = yanli("daemon", "--install")
    assert ("DEEPSEEK_API_KEY" in installed.stdout, "Fennel" in installed.stdout) == (True, False)
    [holder] = [file for file in home.rglob("*") if file.is_file() and b"Fennel" in file.read_bytes()]
    assert (holder != service.unit_file(), holder.stat().st_mode & 0o077) == (True, 0)

    command = [*command_in(platform, service.unit_file()), "--every", "0.2"]
    with subprocess.Popen(command, env={"HOME": str(home), "LANG": "C.UTF-8"}) as daemon:
        try:
            seen = workspace / "seen.txt"
            assert wait_for(lambda: seen.exists() and seen.read_text(), "the job") == f"{KEY},,\n"
        finally:
            daemon.kill()
    yanli("uninstall", "--yes")
    assert (service.unit_file().exists(), holder.exists()) == (False, False)
    assert all(told.startswith(order) for told, order in zip(managers(), orders, strict=True))


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_a_missing_key_is_named_and_installing_again_restarts_with_it(home, workspace, settings, managers, monkeypatch):
    settings(f"workspace = '{workspace}'\nmodel = 'deepseek:any'")
    monkeypatch.setenv("OPENAI_API_KEY", "another provider's")
    assert "DEEPSEEK_API_KEY is not set" in yanli("daemon", "--install").stdout
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)
    assert "not set" not in yanli("daemon", "--install").stdout
    kept = json.loads((home / "config/service-credentials.json").read_text())
    assert (kept["DEEPSEEK_API_KEY"], kept["PATH"], "OPENAI_API_KEY" in kept) == (KEY, os.environ["PATH"], False)
    assert [told.split()[1] for told in managers()] == ["enable", "disable", "enable"]


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_installing_again_keeps_what_this_shell_lacks(home, workspace, settings, managers, monkeypatch):
    settings(f"workspace = '{workspace}'\nmodel = 'deepseek:any'")
    file = home / "config/service-credentials.json"
    file.write_text("[damaged")
    for name, value in {"DEEPSEEK_API_KEY": KEY, "NO_PROXY": "old", "SSL_CERT_DIR": "old"}.items():
        monkeypatch.setenv(name, value)
    yanli("daemon", "--install")
    monkeypatch.delenv("DEEPSEEK_API_KEY")
    monkeypatch.setenv("NO_PROXY", "new")
    monkeypatch.setenv("SSL_CERT_DIR", "")
    assert "not set" not in yanli("daemon", "--install").stdout
    kept = json.loads(file.read_text())
    assert (kept["DEEPSEEK_API_KEY"], kept["NO_PROXY"], "SSL_CERT_DIR" in kept) == (KEY, "new", False)


def test_with_no_heartbeat_each_thing_that_is_made_says_so_and_no_other_message_does(plain):
    plain.send(TickIfStill, seconds=0)  # as the coding hosts' hooks do, which neither run nor push
    assert "`notify_command`" in plain.say(REMIND).context
    assert "daemon --install" not in plain.say("what is a good name for a cat?").context
    assert "daemon --install" in plain.say(WATCH).context
    assert "daemon --install" in plain.jobs("add", name="news", prompt="Get the news", schedule="0 9 * * *").note
    added = yanli("jobs", "add", "rain", "--every", "2h", "--prompt", "Check for rain", "--workspace", plain.workspace)
    assert "daemon --install" in added.stdout


def test_a_heartbeat_that_cannot_run_or_push_is_told_apart_from_one_that_can(plain):
    plain.send(OwnTick, sender="system", takes_work=False, recurs=True)
    assert "`agent_command`" in plain.say(WATCH).context
    assert "`notify_command`" in plain.say(REMIND).context
    plain.tick()
    assert "daemon" not in plain.say("Remind me on Friday at 10 to pay the rent").context
    assert "daemon" not in plain.jobs("add", name="news", prompt="Get the news", schedule="0 9 * * *").note
    plain.wait(days=1)
    assert "daemon" in plain.jobs("add", name="rain", prompt="Check for rain", schedule="0 8 * * *").note
