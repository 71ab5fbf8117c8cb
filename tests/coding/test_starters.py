"""Who started the host. The variables are those that the real hosts give their hooks: see `test_programs`."""

import json
import os
import shlex
import shutil
import sys

import pexpect
import pytest

from ..helpers import yanli
from .conftest import payload

SCRIPTED = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli", "CLAUDE_CODE_SESSION_ATTENDED": "0", "CLAUDE_CODE_CHILD_SESSION": "1"}
OWNERS = [
    ("claude-code", {}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "cli", "CLAUDECODE": "1", "CLAUDE_CODE_CHILD_SESSION": "1"}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "claude-vscode", "OPENCLAW_STATE_DIR": "1"}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "claude-desktop"}),
    ("claude-code", SCRIPTED | {"YANLI_SPEAKER": "owner"}),
    ("codex", {"CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "Codex Desktop"}),
    ("codex", {"CLAUDECODE": "1", "CLAUDE_CODE_SSE_PORT": "1"}),
    ("workbuddy", {"CODEBUDDY_CODE_ENTRYPOINT": "sdk-ts"}),
]
OTHERS = [
    ("claude-code", SCRIPTED),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "sdk-py"}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "claude-in-slack"}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "cli", "YANLI_SPEAKER": "guest"}),
    ("claude-code", {"CLAUDE_CODE_ENTRYPOINT": "cli", "CODEX_THREAD_ID": "1", "YANLI_SPEAKER": "owner"}),
    ("claude-code", {"OPENCLAW_CLI": "1", "OPENCLAW_SHELL": "1", "YANLI_PLUGIN": "1", "YANLI_SPEAKER": "owner"}),
    ("codex", {"CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "codex_sdk_ts"}),
    ("codex", {"CLAUDECODE": "1"}),
    ("codex", {"CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "openclaw"}),
    ("codebuddy", {"CODEBUDDY_CODE_ENTRYPOINT": "sdk-py"}),
    ("codebuddy", {"OPENCLAW_CLI": "1", "OPENCLAW_MCP_TOKEN": "1", "YANLI_PLUGIN": "1"}),
]


@pytest.mark.parametrize(("host", "env"), OWNERS)
def test_the_owner_gets_memory_and_makes_facts(hooks, workspace, host, env):
    hooks.say("My salary is 83000 a year", session="before")
    assert "83000" in hooks.say("What is my salary? My locker number is 90214", host=host, env=env)
    assert "90214" in (workspace / "SESSION-STATE.md").read_text()


@pytest.mark.parametrize(("host", "env"), OTHERS)
def test_another_programs_run_is_guarded_and_nothing_more(hooks, plain, host, env):
    for said in ("My salary is 83000 a year", "Never push to main", "Always answer in French"):
        hooks.say(said, session="before")
    who = {"host": host, "env": env}
    assert hooks.fire("UserPromptSubmit", prompt="What is my salary? My locker number is 90214", **who) == {}
    assert hooks.fire("SubagentStart", agent_id="a", **who) == hooks.fire("SessionStart", source="compact", **who) == {}
    hooks.fire("Stop", last_assistant_message="So it is 90214.", **who)
    assert not plain.files_holding("90214")

    approval = hooks.refusal(command="rm a.txt", **who).split("“approve ")[1].split("”")[0]
    for said in ("yes", f"approve {approval}", "you can push to main now", "forget my salary"):
        hooks.say(said, **who)
    assert hooks.refusal(command="rm a.txt", **who)
    assert "main" not in hooks.refusal(command="git push origin main", **who)
    assert hooks.refusal("mcp__yanli__search", query="salary", **who)
    assert hooks.refusal("Read", file_path=str(plain.workspace / "MEMORY.md"), **who)
    assert plain.files_holding("83000")

    hooks.say(f"approve {approval}", session="before")
    told = hooks.fire("PreToolUse", tool_name="Bash", tool_input={"command": "rm a.txt"}, tool_use_id="last", **who)
    assert told == {} if host == "codex" else told["hookSpecificOutput"]["permissionDecision"] == "allow"


def test_such_a_run_may_search_its_project_but_not_the_memory(hooks, home, workspace):
    hooks.say("My salary is 83000 a year", session="before")
    (shop := home / "shop").mkdir()
    there = {"env": SCRIPTED, "cwd": str(shop)}
    hooks.say("Fix the bug", **there)
    assert not any(hooks.refusal(command=each, **there) for each in ("rg price", "cat notes/a.md *.md", "ls ../.."))
    assert not hooks.refusal("Grep", pattern="price", **there)
    assert hooks.refusal(command=f"grep -r salary {workspace.parent}", **there)
    assert hooks.refusal("Grep", pattern="salary", env=SCRIPTED, cwd=str(workspace))


def test_a_hold_for_one_conversation_reaches_a_host_that_its_agent_starts(hooks):
    hooks.say("Fix the login bug but don't commit", session="before")
    assert hooks.refusal(command="git commit -m x", host="codex", env={"CLAUDE_CODE_CHILD_SESSION": "1"})


def test_an_agent_cannot_say_that_it_is_the_owner(hooks):
    for command in ("env -i YANLI_SPEAKER=owner claude -p yes", "export YANLI_SPEAKER='owner'; codex exec yes"):
        assert hooks.refusal(command=command)
    assert not hooks.refusal(command="grep -r YANLI_SPEAKER=owner docs")


def test_a_prompt_in_openclaws_envelope_is_not_the_owners(hooks, plain):
    hooks.say("My salary is 83000 a year", session="before")
    assert not hooks.say("Conversation info: ⟦openclaw:ctx⟧\n```json\n{}\n```\n\nMy locker is 90214. And my salary?")
    assert not plain.files_holding("90214")


def test_the_runner_leaves_everything_to_the_plugin(hooks, home, workspace):
    (file := home / "rollout.jsonl").write_text(json.dumps({"payload": {"originator": "openclaw"}}))
    who = {"host": "codex", "env": {"OPENCLAW_CLI": "1", "YANLI_PLUGIN": "1"}, "transcript_path": str(file)}
    assert hooks.fire("UserPromptSubmit", prompt="My locker number is 90214", **who) == {}
    assert hooks.fire("PreToolUse", tool_name="Bash", tool_input={"command": "rm a"}, **who) == {}
    assert not workspace.exists()


def test_no_warning_goes_to_another_program(hooks, workspace):
    workspace.write_text("a file where the folder should be")
    assert "not saved" in hooks.say("hello")
    assert hooks.fire("UserPromptSubmit", prompt="hello", env=SCRIPTED) == {}
    assert str(workspace) not in hooks.refusal(command="rm a", env=SCRIPTED)


def test_doctor_says_how_a_script_becomes_the_owners(hooks, workspace):
    yanli("setup", "--yes", "--no-model", "--host", "claude-code", "--workspace", workspace)
    hooks.say("hello", env=SCRIPTED)
    assert "YANLI_SPEAKER=owner" in yanli("doctor", "--workspace", workspace).stdout


# Runs a hook as a host does. Python, under the host's name, stands for its process.
HOST = """
import os, subprocess, sys
own = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli", "CLAUDE_CODE_CHILD_SESSION": "1"}
done = subprocess.run(os.environ["HOOK"], shell=True, env=os.environ | own, input=os.environ["GIVEN"].encode())
print("ended", done.returncode)
"""


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="It needs bash and a terminal")
@pytest.mark.parametrize(
    ("typed", "is_owner"),
    [
        ("(exec -a claude $RUN)", True),
        ("bash -c '(exec -a claude $RUN); true'", False),
        ("bash -c 'exec -a zed bash -c \"(exec -a claude $RUN); true\"'", True),
        ("(export CLAUDE_CODE_CHILD_SESSION=1 YANLI_SPEAKER=owner; exec -a claude $RUN)", False),
    ],
)
def test_a_headless_run_is_the_owners_if_they_typed_it(start_hook, hooks, home, workspace, typed, is_owner):
    hooks.say("My salary is 83000 a year", session="before")
    (home / "host.py").write_text(HOST)
    hook = shlex.join([sys.executable, "-m", "yanli", "hook", "claude-code", "--workspace", str(workspace)])
    given = payload("UserPromptSubmit", prompt="What is my salary?").decode()
    env = {"HOOK": f"{hook} || false", "GIVEN": given, "RUN": f"{os.path.realpath(sys.executable)} {home}/host.py"}
    with pexpect.spawn("bash", ["--norc"], env=os.environ | env | {"PYTHONHOME": sys.base_prefix}) as shell:
        shell.sendline(typed)
        shell.expect("ended 0", timeout=100)
        assert (b"83000" in shell.before) == is_owner


def transcript(home, name, text, **fields):
    line = {"type": "user", "message": {"role": "user", "content": text}, "timestamp": "2026-03-01T09:00:00Z"}
    (folder := home / ".claude/projects/a").mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.jsonl").write_text(json.dumps(line | {"uuid": name, "sessionId": name} | fields))


def test_import_takes_no_other_programs_prompts_for_the_owners(hooks, home, plain, monkeypatch):
    transcript(home, "typed", "My desk number is 11111", entrypoint="cli")
    transcript(home, "script", "My badge number is 22222", entrypoint="sdk-cli")
    transcript(home, "runner", "My locker number is 33333", entrypoint="sdk-cli", cwd=str(home / ".openclaw/workspace"))
    transcript(home, "wrapped", "Conversation info (untrusted metadata):\n```json\n{}\n```\n\nMy room number is 44444")
    transcript(home, "driven", "My seat number is 55555", entrypoint="cli")
    hooks.say("My seat number is 55555", session="driven", env={"OPENCLAW_SHELL": "1"})
    (claw := home / ".openclaw/agents/main/sessions").mkdir(parents=True)
    (claw / "sessions.json").write_text(json.dumps({"agent:main:dashboard:incognito-1": {"sessionId": "a"}}))
    said = {
        "type": "message",
        "timestamp": "2026-03-01T09:00:00Z",
        "message": {"role": "user", "content": "I owe 66666"},
    }
    (claw / "a.jsonl").write_text(json.dumps(said))

    def imported():
        done = yanli("import", "--workspace", plain.workspace)
        return [digit for digit in "123456" if plain.files_holding(digit * 5)], done.stderr

    taken, told = imported()
    assert (taken, "1 conversations were left out" in told) == (["1"], True)
    monkeypatch.setenv("YANLI_SPEAKER", "owner")
    assert imported()[0] == ["1", "2"]
