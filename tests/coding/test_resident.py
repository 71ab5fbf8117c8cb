"""The hook as a process, and the resident process behind it."""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from yanli.hosts.coding import client

from ..helpers import yanli
from ..openclaw.mocks import wait_for
from .conftest import payload, residents


def say(hook, prompt, **fields):
    printed, complaint = hook.communicate(payload("UserPromptSubmit", prompt=prompt, **fields), timeout=120)
    assert (hook.returncode, complaint) == (0, b"")
    return json.loads(printed or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")


def the_resident(home):
    wait_for(lambda: (home / "config/run/hook.sock").exists() and len(residents(home)) == 1, "one resident process")
    return residents(home)[0]


def test_it_starts_on_demand_for_this_user_alone_and_comes_back_when_killed(start_hook, home):
    say(start_hook(), "My locker number is 214")
    first = the_resident(home)
    assert (home / "config/run").stat().st_mode & 0o077 == 0
    assert not first.net_connections("inet")
    assert "214" in say(start_hook(), "which locker is mine?", session="2")
    assert the_resident(home) == first
    first.kill()
    assert "214" in say(start_hook(), "which locker is mine?", session="3")
    assert the_resident(home) != first


def test_a_warm_hook_imports_next_to_nothing(start_hook, home):
    say(start_hook(), "hello")
    the_resident(home)
    _, imports = start_hook(PYTHONPROFILEIMPORTTIME="1").communicate(payload("Stop"))
    names = {line.rpartition("|")[2].strip() for line in imports.decode().splitlines()}
    assert "yanli.hosts.coding.client" in names
    assert not names & {"json", "socket", "typer", "apsw", "yanli.engine"}


def test_where_it_cannot_start_the_hook_saves_the_message_and_answers(start_hook, home):
    (home / "config").mkdir()
    (home / "config/run").write_text("a file, where its folder should be")
    say(start_hook(), "My locker number is 214")
    assert "214" in say(start_hook(), "which locker is mine?", session="2")
    assert not residents(home)


def test_it_makes_way_for_another_release(start_hook, home, monkeypatch):
    say(start_hook(), "hello")
    old = the_resident(home)
    monkeypatch.chdir(home)
    assert client.ask("a later release", ["codex", "", "", "", "1"], payload("Stop")) == b""
    wait_for(lambda: not residents(home), "the old one to end")
    say(start_hook(), "hello again")
    assert the_resident(home) != old


def test_it_exits_when_idle(home):
    (folder := home / "config/run").mkdir(parents=True)
    script = "from yanli.hosts.coding.resident import Resident; Resident().serve(idle_seconds=0.5)"
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, timeout=120)
    assert not (folder / "hook.sock").exists()


def test_two_hundred_calls_some_interrupted_leave_one_process_and_lose_nothing(start_hook, home, workspace):
    chance = random.Random(7)
    fates = [chance.uniform(0, 0.15) if chance.random() < 0.3 else None for _ in range(200)]

    def call(number):
        with start_hook() as hook:
            if fates[number] is None:
                return say(hook, f"note n{number}x", session=str(number % 5))
            given = payload("UserPromptSubmit", prompt=f"note n{number}x")
            hook.stdin.write(given[: len(given) // (1 + number % 2)])
            hook.stdin.close() if number % 2 == 0 else hook.stdin.flush()
            time.sleep(fates[number])
            return hook.kill()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, range(200)))
    the_resident(home)
    stored = yanli("export", "--format", "jsonl", "--workspace", workspace).stdout.splitlines()
    turns = [line for line in stored if '"role": "message"' in line]
    for number in (number for number, fate in enumerate(fates) if fate is None):
        assert sum(f"note n{number}x" in line for line in turns) == 1


@pytest.mark.parametrize("page", ["cp1252", "cp936", "cp950"])
def test_text_is_exact_whatever_the_code_page(start_hook, workspace, page):
    text = "以后周五交报告 → ✓"
    env = {"PYTHONIOENCODING": page, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    say(start_hook(**env), text, session="agent:main:chat")
    assert text in say(start_hook(**env), "报告什么时候交？", session="2")
    assert text in yanli("search", "报告", "--workspace", workspace, env={"PYTHONIOENCODING": page}).stdout


def test_file_names_are_legal_on_windows_and_crlf_is_kept(hooks, workspace):
    workspace.mkdir()
    (workspace / "SESSION-STATE.md").write_bytes("# 我的笔记\r\n\r\nMine.\r\n".encode())
    for text in ("My locker number is 214", "The gate code changes on Friday"):
        hooks.say(text, session='agent:main:chat|<a>?*"')
        hooks.fire("PostCompact", session='agent:main:chat|<a>?*"')
    state = (workspace / "SESSION-STATE.md").read_bytes()
    assert b"214" in state
    assert state.count(b"\n") == state.count(b"\r\n")
    assert not [path for path in workspace.rglob("*") if set(path.name) & set('<>:"|?*\\')]
