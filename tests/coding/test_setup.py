"""Connecting the coding hosts, sharing one memory among them, and undoing it."""

import json
import subprocess
import sys

import pytest

from yanli.hosts.coding import install
from yanli.hosts.coding.catalog import HOSTS

from ..helpers import yanli
from .conftest import payload

THEIRS = {
    "model": "opus",
    "statusLine": {"command": "echo 状态"},
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "notify-send done"}]}]},
}


@pytest.fixture(autouse=True)
def no_programs(start_hook, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")


def set_up(*arguments):
    done = yanli("setup", "--yes", "--no-model", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def say(file, prompt, session="1"):
    """Through the very command that setup wrote, by a shell, as a host runs it."""
    command = json.loads(file.read_text(encoding="utf-8"))["hooks"]["UserPromptSubmit"][-1]["hooks"][0]["command"]
    given = payload("UserPromptSubmit", session, prompt=prompt)
    return subprocess.run(command, shell=True, input=given, env={}, capture_output=True, check=True).stdout.decode()


def test_setup_merges_twice_and_uninstall_gives_back_every_byte(home, workspace):
    (file := home / ".claude/settings.json").parent.mkdir()
    before = (json.dumps(THEIRS, indent="\t", ensure_ascii=False) + "\n").replace("\n", "\r\n").encode()
    file.write_bytes(before)
    set_up("--host", "claude-code", "--workspace", workspace)
    merged = file.read_bytes()
    assert json.loads(merged)["hooks"]["Stop"][0] == THEIRS["hooks"]["Stop"][0]
    assert [each.read_bytes() for each in (home / "config/backups").iterdir()] == [before]
    assert "hooks to" not in set_up("--host", "claude-code")
    assert file.read_bytes() == merged
    say(file, "My locker number is 214")
    assert yanli("uninstall", "--yes").returncode == 0
    assert file.read_bytes() == before
    assert "214" in (workspace / "SESSION-STATE.md").read_text(encoding="utf-8")


def test_setup_finds_the_hosts_and_leaves_trust_to_the_person(home):
    for name in (".workbuddy-ai", ".codex"):
        (home / name).mkdir()
    printed = set_up()
    assert "Hosts: WorkBuddy, Codex" in printed
    assert "In Codex, type /hooks" in printed
    assert {path.name for path in (home / ".codex").iterdir()} == {"hooks.json", "config.toml"}
    say(home / ".workbuddy-ai/settings.json", "后续的科技新闻摘要翻译成中文")
    assert "翻译成中文" in say(home / ".codex/hooks.json", "any news?")
    yanli("uninstall", "--yes", "--host", "codex")
    assert not list((home / ".codex").iterdir())
    assert (home / ".workbuddy-ai/settings.json").exists()


@pytest.mark.parametrize(("text", "cause"), [('{"a": 1, // mine\n}', "comments"), ("{", "line 1"), ("[]", "object")])
def test_settings_that_cannot_be_merged_are_left_alone(home, text, cause):
    (file := home / ".codebuddy/settings.json").parent.mkdir()
    file.write_text(text)
    done = yanli("setup", "--yes", "--no-model")
    assert done.returncode == 1
    assert cause in done.stderr
    assert file.read_text() == text


def test_doctor_sees_hooks_that_are_gone_or_turned_off(home):
    set_up("--host", "codebuddy")
    file = home / ".codebuddy/settings.json"
    settings = json.loads(file.read_text())
    assert "None has fired yet" in yanli("doctor").stdout
    for changed, cause in ((settings | {"disableAllHooks": True}, "disableAllHooks"), ({}, "yanli setup --host")):
        file.write_text(json.dumps(changed))
        done = yanli("doctor")
        assert done.returncode == 1
        assert cause in done.stdout


def test_separate_memories_become_one_with_nothing_lost(home):
    claude, codex = home / ".claude/settings.json", home / ".codex/hooks.json"
    set_up("--host", "claude-code", "--host", "codex", "--no-share")
    say(claude, "From now on, give me digests as bullet points")
    say(codex, "I am allergic to peanuts")
    say(codex, "never push to main")
    assert "peanuts" not in say(claude, "am I allergic to anything?", "2")
    assert "Move the memory" in set_up("--share")
    assert "peanuts" in say(claude, "am I allergic to anything?", "3")
    assert "bullet points" in say(codex, "any news?", "4")
    assert "never push to main" in yanli("holds").stdout
    assert "Move the memory" not in set_up()


@pytest.mark.skipif(sys.platform == "win32", reason="There the hosts run a call whose hook has failed")
@pytest.mark.parametrize("host", ["claude-code", "codex", "codebuddy", "workbuddy"])
def test_a_removed_install_stops_no_tool_and_a_broken_one_says_how_to_recover(home, monkeypatch, host):
    (prefix := home / "it's mine").mkdir()
    with monkeypatch.context() as installed:
        installed.setattr(install, "PACKAGE", prefix)
        installed.setattr(sys, "executable", str(prefix / "bin/python"))
        yanli("setup", "--yes", "--no-model", "--host", host)
    file = HOSTS[host].settings_file

    def blocks(hook):
        handler = json.loads(file.read_text(encoding="utf-8"))["hooks"][hook][0]["hooks"][0]
        done = subprocess.run(handler["command"], shell=True, input="{}", capture_output=True, encoding="utf-8")
        assert str(file) in done.stderr
        return done.returncode == 2 or (done.returncode != 0 and handler.get("onFailure") == "block")

    assert (blocks("PreToolUse"), blocks("UserPromptSubmit")) == (host == "claude-code", False)
    prefix.rmdir()
    assert not blocks("PreToolUse")
