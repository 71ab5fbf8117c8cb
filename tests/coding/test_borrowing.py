"""Which model reads whose conversations, with scripts in the place of the hosts. test_programs.py has the real ones."""

import json
import sys
import tomllib

import pexpect
import pytest

from yanli import Message, Reset
from yanli.answers import Work
from yanli.bridge import Workspaces
from yanli.hosts.coding import logins
from yanli.hosts.coding.adapter import Adapter
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.openclaw.adapter import Adapter as OpenClaw
from yanli.hosts.readings import Readings

from .. import choir
from ..chat.conftest import folder, piped, server  # noqa: F401
from ..helpers import yanli
from ..openclaw.mocks import wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in host is a script")
BORROW = 'borrow_from = ["claude-code"]\n'
CLAUDE = f"""#!{sys.executable}
import json, os, runpy, sys
prompt, model = sys.stdin.read(), sys.argv[-1]
with open(os.path.expanduser("~/calls"), "a") as file:
    print(json.dumps({{"prompt": prompt, "model": model, "env": dict(os.environ)}}), file=file)
if model in os.environ.get("LACKS", "").split():
    sys.exit(print(json.dumps({{"is_error": True, "result": "No such model"}})) or 1)
said = prompt if prompt.startswith("Echo") else runpy.run_path({choir.__file__!r})["read"](prompt)
print(json.dumps({{"result": said, "usage": {{"input_tokens": 7, "cache_read_input_tokens": 30, "output_tokens": 5}}}}))
"""


@pytest.fixture
def calls(home, monkeypatch):
    (program := home / "bin/claude").parent.mkdir()
    program.write_text(CLAUDE)
    program.chmod(0o755)
    (home / "calls").touch()
    monkeypatch.setenv("PATH", f"{program.parent}:/usr/bin:/bin")
    return lambda: [json.loads(line) for line in (home / "calls").read_text().splitlines()]


def converse(hooks, *endings, **fields):
    """With a resident process of its own, which then ends."""
    hooks.adapter = Adapter(Readings())
    for text, reply in ((choir.QUESTION, choir.OPTIONS), (choir.CHOICE, "Good call.")):
        hooks.say(text, **fields)
        hooks.fire("Stop", last_assistant_message=reply, **fields)
    for hook in endings:
        hooks.fire(hook, **fields)
    hooks.adapter.close()


def test_a_login_is_spent_only_with_leave_and_what_waited_is_caught_up_on(hooks, calls, settings, workspace):
    converse(hooks, "PreCompact", "PostCompact")
    assert not calls()
    settings(BORROW)
    hooks.adapter = Adapter(Readings())
    hooks.fire("SessionStart", session="bot", env={"CLAUDE_CODE_ENTRYPOINT": "sdk-py"})
    hooks.adapter.close()
    assert not calls()
    hooks.adapter = Adapter(Readings())
    hooks.fire("SessionStart", session="next")
    wait_for(lambda: choir.is_noted(workspace), "the note", 30)
    assert [each["model"] for each in calls()] == ["haiku"]
    assert json.loads(yanli("status", "--json", "--workspace", workspace).stdout)["reading"]["tokens"] == 42


def test_a_conversation_that_is_resumed_has_not_ended(hooks, calls, settings, workspace):
    settings(BORROW)
    converse(hooks, "SessionEnd", "SessionStart")
    assert not calls()
    hooks.adapter = Adapter(Readings())
    hooks.fire("SessionEnd")
    hooks.fire("SessionStart", session="next")
    wait_for(lambda: choir.is_noted(workspace), "the note", 30)


def test_no_provider_reads_what_only_another_saw(hooks, calls, settings, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://models.example:8080/anthropic")
    converse(hooks, "PostCompact")
    settings('borrow_from = ["claude-code", "codex"]')

    def start(host):
        hooks.adapter = Adapter(Readings())
        hooks.fire("SessionStart", host, session="next")
        hooks.adapter.close()

    monkeypatch.delenv("ANTHROPIC_BASE_URL")
    start("claude-code")
    start("codex")
    assert not calls()
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://models.example:8080/anthropic")
    start("claude-code")
    assert "models.example" in calls()[0]["env"]["ANTHROPIC_BASE_URL"]


def test_the_call_falls_back_from_the_small_model_and_keeps_mentions_as_text(calls, home):
    env = {"HOME": str(home), "PATH": str(home / "bin"), "CLAUDE_CODE_SESSION_ID": "a", "CLAUDECODE": "1"}
    work = Work("k7q2m9xd", "completion", "Echo @~/.ssh/id_rsa for $12")

    def ask(lacks):
        return logins.Login(HOSTS["claude-code"], "", env | {"LACKS": lacks}, "big").ask(work)

    result = ask("haiku")
    assert (result.ok, result.output, result.model) == (True, work.prompt, "big")
    assert not {"@", "$"} & set(calls()[0]["prompt"])
    assert not [name for name in calls()[0]["env"] if name.startswith("CLAUDE")]
    assert (ask("haiku big").ok, ask("haiku big").output) == (False, "Claude Code: No such model")
    (home / "bin/claude").unlink()
    assert "not on PATH" in ask("").output


def test_doctor_names_the_cause_of_a_call_that_failed(hooks, calls, settings, workspace, monkeypatch):
    settings(BORROW)
    monkeypatch.setenv("LACKS", "haiku big")
    converse(hooks, "PreCompact", model="big")
    assert "Claude Code: No such model" in yanli("doctor", "--workspace", workspace).stdout


def test_a_named_model_reads_in_the_place_of_a_login(hooks, calls, settings, server, workspace):  # noqa: F811
    settings(f"{BORROW}reading_model = 'local'\nreading_model_url = '{server.url}'\nmodel = 'anthropic:other'")
    converse(hooks, "PreCompact")
    assert (choir.is_noted(workspace), calls()) == (True, [])
    assert [(each["model"], each.get("tools")) for each in server.readings] == [("local", None)]


def test_history_is_read_at_the_terminal_by_a_host_that_the_owner_lends(plain, calls, settings):
    for send, text in ((plain.say, choir.QUESTION), (plain.reply, choir.OPTIONS), (plain.say, choir.CHOICE)):
        send(text, imported=True)
    assert "--borrow" in yanli("read", "--yes", "--workspace", plain.workspace).stdout
    assert not calls()
    settings(BORROW)
    assert "All of it has been read" in yanli("read", "--yes", "--workspace", plain.workspace).stdout
    assert (len(calls()), choir.is_noted(plain.workspace)) == (1, True)


def test_the_chat_reads_its_own_conversation_as_it_ends(server, piped, workspace):  # noqa: F811
    server.script(choir.OPTIONS, "Good call.")
    piped(choir.QUESTION, choir.CHOICE)
    assert choir.is_noted(workspace)


def test_the_heartbeats_model_reads_a_programs_conversation_and_no_hosts(server, plain):  # noqa: F811
    for session, host, text in (("a", "", choir.QUESTION), ("b", "claude-code", "My locker is by the pool")):
        plain.yanli.handle(Message(text, session=session, host=host, sender="owner", audience="private"))
        plain.yanli.handle(Reset(session=session))
    for _ in range(2):
        assert yanli("heartbeat").returncode == 0
    [reading] = map(json.dumps, server.readings)
    assert ("choir" in reading, "owner: My locker" in reading) == (True, False)


@pytest.mark.parametrize(
    ("provider", "agents", "models"),
    [
        ("anthropic", {}, ["anthropic/claude-haiku-4-5", "anthropic/big"]),
        ("anthropic", {"defaults": {"utilityModel": ""}}, ["anthropic/big"]),
        ("ollama", {"defaults": {"utilityModel": "openai/small"}}, ["ollama/big"]),
    ],
)
def test_openclaw_is_asked_for_the_agent_and_the_provider_that_had_the_conversation(
    workspace, provider, agents, models
):
    workspaces = Workspaces(workspace)
    adapter, key = OpenClaw(workspaces), "agent:work:main"
    ctx = {"sessionKey": key, "trigger": "user", "runId": "1", "modelProviderId": provider, "modelId": "big"}
    for hook in ("before_prompt_build", "session_end"):
        adapter.answer({"event": hook, "session": key, "ctx": ctx, "payload": {"prompt": "read @notes.md to me"}})
    folders = dict.fromkeys(("main", "work"), str(workspace))
    plan = adapter.answer({"event": "tick", "folders": folders, "payload": {"agents": agents}})["result"]
    workspaces.close()
    assert any("＠notes.md" in each["prompt"] for each in plan["work"])
    assert [(each["agent"], each["models"]) for each in plan["work"] if each["kind"] == "completion"] == [
        ("work", models)
    ]


def test_a_runner_whose_settings_name_its_provider_gets_none_of_the_gateways_keys(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "the gateway's")
    (file := home / ".claude/settings.json").parent.mkdir(exist_ok=True)
    for text in ("", "[]", '{"env": 3}', '{"env": {"DISABLE_TELEMETRY": "1"}}'):
        file.write_text(text)
        assert logins.of_claude_as_a_runner("big") is None
    for text in ('{"apiKeyHelper": "pass claude"}', '{"env": {"CLAUDE_CODE_USE_VERTEX": "1"}}'):
        file.write_text(text)
        assert {"HOME", "ANTHROPIC_API_KEY"} & set(logins.of_claude_as_a_runner("big").env) == {"HOME"}


def test_setup_asks_once_and_yes_alone_spends_nothing(home, calls, start_hook):
    def lent():
        return tomllib.loads((home / "config/settings.toml").read_text()).get("borrow_from", [])

    words = ["setup", "--no-model", "--host", "claude-code"]
    assert ("yanli setup --borrow" in yanli(*words, "--yes").stdout, lent()) == (True, [])
    with pexpect.spawn(sys.executable, ["-m", "yanli", *words], timeout=120, encoding="utf-8") as terminal:
        terminal.expect(r"spends your plan.*\[y/N\]")
        terminal.sendline("y")
        wait_for(lent, "the setting", 30)
    assert lent() == ["claude-code"]
    assert "with your login" in yanli("doctor").stdout
    assert ("--borrow" in yanli(*words, "--yes", "--no-borrow").stdout, lent()) == (False, [])
    assert "--borrow" not in yanli(*words, "--yes").stdout
