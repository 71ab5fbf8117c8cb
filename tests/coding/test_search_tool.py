"""The search tool that setup gives a coding host, through the very command that it wrote."""

import json
import subprocess

import anyio
import pytest
from mcp import Client, StdioServerParameters

from yanli.hosts.coding import install, settings_files
from yanli.hosts.coding.catalog import HOSTS

from ..helpers import yanli

FILES = {"claude-code": ".claude.json", "codex": ".codex/config.toml", "codebuddy": ".codebuddy/.mcp.json"}
THEIRS = [
    ("claude-code", '{\n  "cost": 1e-7,\n  "title": "\\u72b6\\ud83d",\n  "tips": ["a", "b"]\n}'),
    ("claude-code", '{"mcpServers":{},"projects":{"/a":{"mcpServers":{"yanli":{"command":"x"}}}}}\n'),
    ("codebuddy", '{\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db", "args": ["}"]}\r\n\t}\r\n}\r\n'),
    ("codex", '# mine\nmodel = "m"\n\n[mcp_servers.db]\ncommand = "db"  # 数据库\n\n[tui]\n# last'),
    ("codex", 'model = "m"\r\n\r\n'),
]


@pytest.fixture(autouse=True)
def no_programs(start_hook, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")


def carry_out(changes):
    for change in changes:
        change.apply()


def written(home, host, text):
    (file := home / FILES[host]).parent.mkdir(exist_ok=True)
    file.write_bytes(text.encode())
    return file


def entry(home, host):
    settings = settings_files.read(home / FILES[host])
    return (settings.get("mcpServers") or settings["mcp_servers"])["yanli"]


def check(host):
    return next(each for each in install.checks(HOSTS[host]) if each.name == f"{host} search")


@pytest.mark.parametrize(("host", "text"), THEIRS)
def test_it_is_added_once_follows_the_workspace_and_leaves_every_other_byte(home, host, text):
    file = written(home, host, text)
    carry_out(install.connect(HOSTS[host], home / "one"))
    assert not install.connect(HOSTS[host], home / "one")
    carry_out(install.connect(HOSTS[host], home / "两个"))
    assert (home / "两个").as_posix() in entry(home, host)["args"]
    assert (check(host).ok, check(host).warning) == (True, False)
    carry_out(install.disconnect(HOSTS[host]))
    assert file.read_bytes() == text.encode()


def test_what_the_owner_adds_afterwards_stays(home, workspace):
    file = written(home, "codex", 'model = "m"\n')
    carry_out(install.connect(HOSTS["codex"], workspace))
    file.write_text(file.read_text() + "enabled = false\n# about the screen\n[tui]\na = 1\n")
    assert not install.connect(HOSTS["codex"], workspace)
    assert check("codex").warning
    carry_out(install.disconnect(HOSTS["codex"]))
    assert file.read_text() == 'model = "m"\n# about the screen\n[tui]\na = 1\n'


@pytest.mark.parametrize(
    ("host", "text", "told"),
    [
        ("claude-code", '{"mcpServers": {"yanli": {"command": "yanli", "args": ["mcp"]}}}', ""),
        ("codebuddy", '{"mcpServers": {} // mine\n}', "comments"),
        ("codebuddy", '{"mcpServers": ["db"]}', "laid out"),
        ("codex", 'mcp_servers = { db = { command = "db" } }', "Cannot change"),
    ],
)
def test_the_owners_own_server_and_a_file_that_cannot_take_ours_are_left_alone(home, capsys, host, text, told):
    file = written(home, host, text)
    carry_out(install.connect(HOSTS[host], home))
    assert told in capsys.readouterr().out
    assert "yanli hook" in HOSTS[host].settings_file.read_text(encoding="utf-8")
    assert check(host).warning == bool(told)
    carry_out(install.disconnect(HOSTS[host]))
    assert file.read_text() == text


def test_doctor_sees_a_tool_that_searches_another_workspace(home, workspace):
    carry_out(install.connect(HOSTS["claude-code"], workspace))
    file = home / ".claude.json"
    file.write_text(file.read_text().replace(workspace.as_posix(), "/elsewhere"))
    assert not check("claude-code").ok


def test_it_answers_the_owners_agent_and_no_one_under_openclaw(home, plain):
    plain.say("My passport is in the Tansy drawer")
    assert yanli("setup", "--yes", "--no-model", "--host", "codex", "--workspace", plain.workspace).returncode == 0
    server = entry(home, "codex")

    async def search(arguments, **env):
        assert set(env) <= set(server["env_vars"])  # or Codex would not pass them on
        async with Client(StdioServerParameters(command=server["command"], args=server["args"], env=env)) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["search"]
            result = await client.call_tool("search", arguments)
            return result.is_error, result.content[0].text

    failed, text = anyio.run(search, {"query": "passport"})
    assert (failed, "Tansy" in json.loads(text)[0]["text"]) == (False, True)
    failed, text = anyio.run(lambda: search({"query": "passport"}, YANLI_PLUGIN="1"))
    assert (failed, "closed" in text) == (True, True)
    failed, text = anyio.run(search, {"query": 7})
    assert (failed, "needs `query`" in text) == (True, True)
    lines = b'nonsense\n[1]\n{"id": 1, "method": "ping"}\n'
    printed = subprocess.run([server["command"], *server["args"]], input=lines, capture_output=True).stdout
    assert json.loads(printed.splitlines()[-1]) == {"jsonrpc": "2.0", "id": 1, "result": {}}


def test_only_the_owners_own_hook_vouches_for_a_search_and_only_once(hooks):
    hooks.say("My passport is in the Tansy drawer")
    call = {"tool_name": "mcp__yanli__search", "tool_input": {"query": "passport"}}

    def finds(**env):
        given = json.dumps({"hook_event_name": "Search", "tool_input": call["tool_input"]}).encode()
        return "Tansy" in hooks.raw(given, env=env)[1]

    bot = {"CLAUDE_CODE_ENTRYPOINT": "sdk-py"}
    hooks.say("Where is the passport?", env=bot, session="bot")
    assert (
        hooks.fire("PreToolUse", env=bot, session="bot", **call)["hookSpecificOutput"]["permissionDecision"] == "deny"
    )
    assert not finds(**bot)
    assert hooks.fire("PreToolUse", **call)["hookSpecificOutput"]["permissionDecision"] == "allow"
    assert (finds(**bot), finds(**bot)) == (True, False)
    hooks.fire("PreToolUse", **call)
    assert not finds(OPENCLAW_CLI="1")


def test_a_search_in_an_incognito_conversation_leaves_nothing(hooks, plain):
    hooks.say("/incognito")
    call = {"tool_name": "mcp__yanli__search", "tool_input": {"query": "Quillfeather clinic"}, "tool_use_id": "a"}
    hooks.fire("PreToolUse", **call)
    assert hooks.fire("Search", tool_input=call["tool_input"]) == []
    hooks.fire("PostToolUse", tool_response="[]", **call)
    assert not plain.files_holding("Quillfeather")
