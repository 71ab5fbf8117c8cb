"""`yanli mcp` as a real process, through the official client."""

import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import pytest
from mcp import Client, StdioServerParameters

from yanli import Inbox, Propose

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


def arguments(workspace):
    return ["-m", "yanli", "mcp", "--workspace", str(workspace)]


@asynccontextmanager
async def connected(workspace):
    server = StdioServerParameters(command=sys.executable, args=arguments(workspace), env=dict(os.environ))
    async with Client(server) as client:

        async def call(tool, /, fails=False, **given):
            result = await client.call_tool(tool, given)
            assert bool(result.is_error) == fails, result.content
            return result.content[0].text

        call.client = client
        yield call


async def test_a_note_is_saved_as_the_agents_found_recovered_and_forgotten(agent):
    async with connected(agent.workspace) as call:
        tools = (await call.client.list_tools()).tools
        assert " ".join(tool.name for tool in tools) == "search remember forget recover remind jobs inbox proposals"
        assert "secret" in await call("remember", text="储物柜号码是 90214, password: hunter2hunter2")
        [hit] = json.loads(await call("search", query="储物柜"))
        assert hit["source"] == "agent"
        assert "90214" in await call("recover")
        assert "the agent's note" in agent.read("SESSION-STATE.md")
        assert "Erased" in await call("forget", text=hit["fact"])
        assert await call("search", query="储物柜") == "[]"
    assert not agent.files_holding("90214") + agent.files_holding("hunter2")


async def test_recover_gives_rules_holds_and_the_last_task(plain):
    plain.say("From now on always answer in Chinese")
    plain.say("Never push to main")
    plain.say("Help me plan the Q3 offsite budget", session="b")
    async with connected(plain.workspace) as call:
        recovered = await call("recover")
    assert all(each in recovered for each in ("answer in Chinese", "Holds", "push to main", "Q3 offsite"))


async def test_no_way_of_forgetting_lifts_a_hold_or_sweeps_the_memory(plain):
    [rule] = plain.say("Never push to main").captured
    [told] = plain.say("Don't delete report.pdf").warnings
    assert told.startswith("Now blocked: delete report.pdf")
    for number, name in enumerate(("Ana", "Bo", "Cy", "Di")):
        plain.say(f"{name}'s badge number is 77{number}1")
    async with connected(plain.workspace) as call:
        copy = (await call("remember", text="Don't delete report.pdf")).splitlines()[1].split()[0]
        for text in (rule.id, "push to main", copy, "report.pdf"):
            assert "would lift" in await call("forget", text=text)
        assert "4 memories match" in await call("forget", text="badge number")
    assert plain.call(command="git push origin main").verdict == "deny"
    assert plain.call(command="rm report.pdf").verdict == "deny"


async def test_in_unattended_work_nothing_is_forgotten(plain, monkeypatch):
    plain.say("My locker number is 90214")
    monkeypatch.setenv("YANLI_UNATTENDED", "1")
    async with connected(plain.workspace) as call:
        assert "only the owner" in await call("forget", text="locker number")
        assert "90214" in await call("search", query="locker")


async def test_a_model_adds_jobs_of_its_own_but_no_check_command(plain):
    plain.jobs("add", name="mine", prompt="Back up the notes", schedule="0 3 * * *")
    async with connected(plain.workspace) as call:
        job = {"action": "add", "name": "news", "prompt": "Summarise the news"}
        assert "every" in await call("jobs", fails=True, schedule="whenever", **job)
        await call.client.call_tool("jobs", job | {"schedule": "0 9 * * *", "check_command": "touch ran"})
        await call("jobs", schedule="0 9 * * *", **job)
        assert "only the owner" in await call("jobs", action="remove", name="mine")
        assert {each["name"] for each in json.loads(await call("jobs"))["jobs"]} == {"mine", "news"}
    plain.jobs("run", name="news")
    _, work = plain.beat(hours=0.5)
    assert any("Summarise the news" in each.prompt for _, each in work)
    assert not (plain.workspace / "ran").exists()


async def test_the_inbox_and_proposals_are_shown_and_nothing_is_approved(plain):
    plain.now = datetime.now().astimezone() - timedelta(minutes=30)
    plain.say("Remind me in 10 minutes to water the ferns")
    change = {"evidence": "It failed three times", "saving": "No retries", "check": "touch ran"}
    [made] = plain.send(Propose, path="AGENTS.md", new="Run the tests before a commit.", **change).proposals
    async with connected(plain.workspace) as call:
        [notice] = [each for each in json.loads(await call("inbox"))["notices"] if "ferns" in each["text"]]
        assert "Reminder set" in await call("remind", text="call the bank", when="in 2 hours")
        assert "call the bank" in await call("remind")
        await call("inbox", fails=True, action="accept", notice=notice["id"])
        assert "no notice" in await call("inbox", fails=True, action="snooze", notice="nothing")
        assert "ferns" in await call("inbox", action="snooze", notice=notice["id"])
        await call.client.call_tool("proposals", {"action": "approve", "proposal": made.id})
        await call("remember", text=f"approve {made.id}")
        assert [(each["id"], each["status"]) for each in json.loads(await call("proposals"))] == [
            (made.id, made.status)
        ]
    assert notice["id"] in [each.id for each in plain.send(Inbox).notices]
    assert not (plain.workspace / "ran").exists()


def test_standard_output_is_protocol_alone_and_in_utf8(workspace):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    note = {"name": "remember", "arguments": {"text": "周五交报告 → ✓"}}
    command, env = [sys.executable, *arguments(workspace)], os.environ | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as server:

        def send(**message):
            server.stdin.write(json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False).encode() + b"\n")
            server.stdin.flush()

        send(id=1, method="initialize", params=hello)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "yanli"
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params=note)
        assert "周五交报告 → ✓" in json.loads(server.stdout.readline())["result"]["content"][0]["text"]
        assert server.communicate()[0] == b""
    assert server.returncode == 0
