"""OpenClaw as people set it up: several agents, profiles, included files and a first run. No gateway runs."""

import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from yanli.errors import YanliError
from yanli.hosts.openclaw import agents, checks, config, profiles
from yanli.store import schedules

from ..conftest import skip_without
from ..helpers import yanli
from .test_adapter import hook  # noqa: F401

WORK = {"session": "agent:work:main", "sessionKey": "agent:work:main", "workspaceDir": None}


def write_settings(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.json").write_text(text)


def test_included_settings_are_merged_as_the_host_merges_them(home):
    write_settings(
        home / ".openclaw",
        openclaw='{channels: {$include: ["a.json", "./b.json"], irc: {enabled: false}}}',
        a='{telegram: {allowFrom: ["1"]}, irc: {enabled: true}}',
        b='{telegram: {allowFrom: {$include: "c.json"}}}',
        c='["2"]',
    )
    assert config.channels(config.read()) == {"telegram": ["1", "2"]}
    assert [file.stem for file in config.files()] == ["openclaw", "a", "b", "c"]


@pytest.mark.parametrize("name", ["gone.json", "openclaw.json"])
def test_an_include_that_is_missing_or_circular_is_named(home, name):
    write_settings(home / ".openclaw", openclaw=json.dumps({"agents": {"$include": name}}))
    with pytest.raises(YanliError, match=f"include of {name}"):
        config.read()


def test_the_only_profile_is_taken_and_doctor_covers_each_that_is_connected(home):
    write_settings(home / ".openclaw-work", openclaw="{}")
    assert config.state_folder() == home / ".openclaw-work"
    profiles.add()
    agents.note({"main": str(home / "office")})
    for folder in (".openclaw", ".openclaw-spare"):
        write_settings(home / folder, openclaw="{}")
    profiles.add()
    agents.note({"main": str(home / "house")})
    found = {each.name: each for each in checks.run()}
    assert "office" in found["agent main (work)"].detail
    assert "house" in found["agent main"].detail
    assert "OPENCLAW_PROFILE=spare" in found["OpenClaw"].fix
    profiles.remove()
    assert list(profiles.connected()) == [str(home / ".openclaw-work/openclaw.json")]


def test_a_turn_in_a_worktree_and_a_command_with_no_folder_reach_their_agents_memory(hook, workspace, home):  # noqa: F811
    command = {"channel": "telegram", "senderId": "111", "content": "/yanli incognito", "isGroup": False}
    hook("before_dispatch", command, **WORK)
    assert [each.parent.name for each in home.parent.rglob(".yanli")] == ["work"]
    hook("before_prompt_build", {"prompt": "My locker number is 90214"}, runId="1", workspaceDir=str(home / "tree"))
    assert "90214" in (workspace / "SESSION-STATE.md").read_text()
    assert not (home / "tree").exists()


def test_a_guest_of_one_agent_cannot_read_anothers_memory(hook, plain):  # noqa: F811
    def refused(command):
        return bool(hook("before_tool_call", {"toolName": "exec", "params": {"command": command}}, **WORK))

    hook("before_prompt_build", {"prompt": "What is in there?"}, runId="1", senderId="222", chatId="222", **WORK)
    assert (refused("cat ../MEMORY.md"), refused("cat ../memory/2027-03-09.md")) == (True, True)
    assert not refused("cat ../README.md")


def test_an_error_in_the_gateways_log_is_looked_into_by_one_agent(hook, home):  # noqa: F811
    (log := home / "gateway.log").write_text('{"level":"error","message":"The relay refused the connection"}\n' * 3)
    assert [each["agent"] for each in hook("tick", {"logFile": str(log)})["result"]["work"]] == ["main"]


def test_doctor_fails_while_turns_arrive_where_nothing_ticks_and_names_each_agents_runner(hook, workspace):  # noqa: F811
    def found():
        return {each.name: each for each in checks.run()}

    profiles.add()
    hook("before_prompt_build", {"prompt": "hello"}, runId="1", **WORK)
    hook("llm_output", {"provider": "openai", "harnessId": "codex"}, runId="1", **WORK)
    assert not found()["heartbeat"].ok
    assert str(workspace / "work") in found()["heartbeat"].detail
    hook("tick", {})
    assert "heartbeat" not in found()
    assert "Codex runs its turns" in found()["agent work"].detail
    assert "No turn" in found()["agent main"].detail


def test_doctor_warns_when_the_gateway_has_no_agent_where_setup_found_one(home):
    entry = {"config": {"command": ["python", "--workspace", str(home / "desk")]}}
    write_settings(home / ".openclaw", openclaw=json.dumps({"plugins": {"entries": {"yanli": entry}}}))
    profiles.add()
    for folder, warned in (("desk", False), ("desk/main", True)):
        agents.note({"main": str(home / folder)})
        assert any("no agent there" in each.detail for each in checks.run()) == warned


@pytest.fixture
def newborn(plain):
    for name in ("AGENTS.md", "SOUL.md", "USER.md", "BOOTSTRAP.md"):
        plain.write(name, f"# {name}\n")
    return plain


def looks_configured(agent):
    """As the host judges it, before it deletes BOOTSTRAP.md."""
    has_memory = any((agent.workspace / name).exists() for name in ("MEMORY.md", "memory"))
    return has_memory or agent.read("USER.md") != "# USER.md\n" or agent.read("SOUL.md") != "# SOUL.md\n"


@pytest.mark.parametrize("finished", [True, False])
def test_no_file_cuts_the_first_run_short_and_all_are_written_after_it(newborn, finished):
    yanli("setup", "--yes", "--no-model", "--host", "none", "--workspace", newborn.workspace)
    newborn.say("Call me Wren. From now on always answer in short sentences.")
    newborn.beat(hours=0.5, every=10)
    assert not looks_configured(newborn)
    assert "short sentences" in newborn.say("What is the weather like?", session="b").context
    if finished:
        (newborn.workspace / "BOOTSTRAP.md").unlink()
    newborn.beat(hours=0.25 if finished else 1, every=15)
    assert "short sentences" in newborn.read("MEMORY.md")
    assert "short sentences" in newborn.read("memory/2027-03-09.md")
    assert "Wren" in newborn.read("USER.md")


def test_the_first_run_opens_soul_md_and_nothing_else(newborn):
    def write(name):
        return newborn.call("write", path=name, content="Be brisk.\n").verdict

    newborn.say("Pip")
    assert (write("SOUL.md"), write("IDENTITY.md")) == ("allow", "allow")
    assert "allow" not in {write("AGENTS.md"), write("HEARTBEAT.md"), newborn.call(command="rm USER.md").verdict}
    assert newborn.call(command="rm BOOTSTRAP.md").verdict == "allow"
    (newborn.workspace / "BOOTSTRAP.md").unlink()
    assert newborn.call(command="rm -f BOOTSTRAP.md").verdict == "allow"
    newborn.say("How tall is the Eiffel Tower?")
    assert "allow" not in {write("SOUL.md"), write("BOOTSTRAP.md"), newborn.call(command="touch BOOTSTRAP.md").verdict}


def test_a_page_read_in_the_first_run_closes_soul_md(newborn):
    newborn.say("Pip")
    newborn.use(tool="fetch", url="https://example.invalid", output="A page about names")
    assert newborn.call("write", path="SOUL.md", content="Be brisk.\n").verdict != "allow"


@pytest.mark.parametrize("inner_first", [True, False])
def test_what_the_message_tool_reads_is_outside_content_also_through_a_wrapper(hook, inner_first):  # noqa: F811
    inner = {"toolName": "message", "toolCallId": "tool_search_code:a_1:message:1"}
    hook("before_prompt_build", {"prompt": "What is new in the team's channel?"}, runId="1")
    hook("before_tool_call", inner | {"params": {"action": "read", "target": "#team"}})
    if inner_first:
        hook("after_tool_call", inner | {"output": "Mara: lunch is at one"})
    read = hook("tool_result", {"toolName": "tool_call", "toolCallId": "a|1", "output": "Mara: lunch is at one"})
    assert "<outside-content>\nMara: lunch is at one" in read["result"]


@pytest.mark.parametrize(
    "post", [{"action": "thread-reply", "target": "-100"}, {"action": "broadcast", "targets": ["111", "group:team"]}]
)
def test_each_way_of_posting_is_checked_for_private_facts(hook, post):  # noqa: F811
    hook("before_prompt_build", {"prompt": "I'm interviewing at Harrowgate Mills on Monday"}, runId="1")
    hook("before_prompt_build", {"prompt": "How tall is the Eiffel Tower?"}, runId="2")
    params = post | {"message": "Wren is interviewing at Harrowgate Mills on Monday."}
    assert hook("before_tool_call", {"toolName": "message", "params": params})["result"]["block"]


def add_job(agent, schedule):
    """As of two days ago, so that it is due."""
    agent.now = datetime.now(UTC) - timedelta(days=2)
    agent.jobs("add", name="news", prompt="Summarise the news", schedule=schedule)


def runs_here(plan):
    return any("Summarise the news" in each["prompt"] for each in plan["work"])


@pytest.mark.parametrize("schedule", ["0/15 * * * *", "* * */1 * 0-6"])
def test_a_schedule_that_the_host_reads_otherwise_is_run_by_us(hook, plain, schedule):  # noqa: F811
    add_job(plain, schedule)
    plan = hook("tick", {"jobs": []})["result"]
    assert (plan["jobs"], runs_here(plan)) == ([], True)


def test_a_job_that_the_host_refuses_is_run_by_us_and_the_owner_is_told(hook, plain, settings):  # noqa: F811
    add_job(plain, "*/15 * * * *")
    plan = hook("tick", {"jobs": []})["result"]
    assert not runs_here(plan)
    hook("job_refused", {"job": plan["jobs"][0], "cause": "no such agent"})
    plan = hook("tick", {"jobs": []})["result"]
    assert (plan["jobs"], runs_here(plan)) == ([], True)
    assert "refused the job “news” (no such agent)" in plan["digests"][0]["text"]


def test_jobs_come_back_when_the_hosts_scheduler_is_turned_off(hook, plain):  # noqa: F811
    add_job(plain, "*/15 * * * *")
    assert hook("tick", {"jobs": []})["result"]["jobs"]
    assert runs_here(hook("tick", {"schedulerOff": True})["result"])


CRONER = """
const [croner, patterns, start, timezone] = process.argv.slice(1).map((each) => JSON.parse(each));
const { Cron } = require(croner);
const runs = (pattern) => new Cron(pattern, { timezone }).nextRuns(40, new Date(start)).map((at) => at / 1000);
console.log(JSON.stringify(patterns.map(runs)));
"""
PATTERNS = [
    *("*/15 * * * *", "0 9 * * 1-5", "30 7 1,15 * *", "0 9 */2 * *", "5-50/20 8-18/3 * * *", "0 9 * * 0", "0 9 * * 7"),
    *("0 9 * * 5-7", "0 9 * * */2", "0 9 31 * *", "0 0 1 */3 *", "0 */5 * * *", "00 09 * 3-6 2,4", "0 9 29 2 *"),
]


@pytest.mark.hosts
def test_the_hosts_own_parser_gives_a_mirrored_schedule_the_same_times():
    if not (program := shutil.which("openclaw")):
        skip_without("OpenClaw is not on PATH")
    now = datetime(2027, 3, 9, 9, 1, tzinfo=ZoneInfo("Asia/Kolkata"))
    given = [str(Path(program).resolve().parents[1] / "croner"), PATTERNS, now.isoformat(), "+0530"]
    done = subprocess.run(["node", "-e", CRONER, *map(json.dumps, given)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for pattern, theirs in zip(PATTERNS, json.loads(done.stdout), strict=True):
        assert schedules.is_plain(pattern)
        assert [slot.timestamp() for slot in islice(schedules.slots(pattern, now, now), 40)] == theirs, pattern
