"""Jobs, notices and onboarding in the real gateway."""

import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from ..helpers import OWNER as AS_OWNER
from .gateway import GROUP, GUEST, OWNER, block, whole
from .mocks import wait_for


@pytest.fixture(scope="module")
def claw(gateway):
    gateway.set_up(tickSeconds=2)
    with (gateway.home / ".config/yanli/settings.toml").open("a") as file:
        file.write('brief_at = "00:00"\n')
    settings = json.loads(gateway.config.read_text())
    settings["agents"]["defaults"]["heartbeat"] = {"every": "24h"}  # the host runs a systemEvent as a heartbeat
    gateway.config.write_text(json.dumps(settings))
    gateway.start()
    return gateway


def history(claw, name):
    runs = json.loads(claw.yanli("jobs", "history", name, "--json").stdout)["runs"]
    return [run for run in runs if run["status"] != "running"]


def hosted(claw):
    return [job["name"] for job in json.loads(claw.run("openclaw", "cron", "list", "--all", "--json").stdout)["jobs"]]


def test_onboarding_completes_from_one_message(claw):
    [request] = claw.say("叫我阿棠，人在成都，说话直接点。目标是让读书会每月坐满，手头在做四月的海报。")
    assert "**State:** complete" in (claw.workspace / "ONBOARDING.md").read_text()
    user = (claw.workspace / "USER.md").read_text()
    assert "阿棠" in user
    assert "Asia/Shanghai" in user
    assert "第一条具体建议" in block(request)
    assert "读书会" in (claw.workspace / "MEMORY.md").read_text()
    assert "读书会" not in whole(claw.say("hello", sender=GUEST, chat=GROUP)[0])


def test_an_isolated_job_is_the_hosts_and_its_file_is_verified(claw):
    claw.say("后续的科技新闻摘要翻译成中文")
    asked = len(claw.mocks.requests)
    claw.mocks.script[:] = [
        {"tool": "write", "args": {"path": "out/news.md", "content": "Herons"}},
        {"text": "三则新闻已写好"},
    ]
    claw.yanli(
        "jobs", "add", "news", "--at", "in 10 seconds", "--prompt", "Write out/news.md", "--check-file", "out/news.md"
    )
    assert claw.wait_for_message("三则新闻已写好") == [(OWNER, "news（已验证）：三则新闻已写好")]
    assert (claw.workspace / "out/news.md").read_text() == "Herons"
    assert "翻译成中文" in block(claw.mocks.requests[asked])
    [run] = history(claw, "news")
    assert run["status"] == "ok"
    assert run["tokens"] > 0
    assert "三则新闻已写好" in block(claw.say("第二条再多说点")[0])


def test_a_job_run_by_hand_that_writes_nothing_fails(claw):
    claw.mocks.script[:] = [{"text": "On it!"}]
    claw.yanli("jobs", "run", "news")
    assert "out/news.md" in claw.wait_for_message("失败")[0][1]


def test_a_system_event_reaches_the_main_conversation(claw):
    asked = len(claw.mocks.requests)
    claw.yanli(
        "jobs", "add", "stretch", "--at", "in 10 seconds", "--prompt", "Remind me to stretch", "--kind", "systemEvent"
    )
    [request, *_] = wait_for(lambda: claw.mocks.requests[asked:], "the prompt")
    assert "Remind me to stretch" in whole(request)
    assert "第二条再多说点" in whole(request)
    assert wait_for(lambda: history(claw, "stretch"), "the run")[0]["status"] == "unverified"
    claw.settle()


def test_the_agents_tool_makes_a_host_job_and_pausing_takes_it_away(claw):
    job = {"action": "add", "name": "stock", "prompt": "Count the stock", "schedule": "0 7 1 1 *"}
    claw.say("每年元旦盘点库存", {"tool": "tool_call", "args": {"id": "yanli_jobs", "args": job}}, {})
    wait_for(lambda: "stock" in hosted(claw), "the host's job")
    claw.yanli("jobs", "pause", "stock")
    wait_for(lambda: "stock" not in hosted(claw), "its removal")


def test_the_agents_tool_gives_a_reminder_its_time(claw):
    given = {"text": "descale the kettle", "when": "in 40 days"}
    claw.say(
        "Remind me to descale the kettle", {"tool": "tool_call", "args": {"id": "yanli_remind", "args": given}}, {}
    )
    listed = json.loads(claw.yanli("remind", "--json").stdout)["reminders"]
    [reminder] = [each for each in listed if "kettle" in each["text"]]
    assert reminder["next"]


def test_an_appointment_mentioned_in_passing_is_in_the_brief_in_the_direct_chat_though_a_group_was_last(claw):
    """The gateway's clock is real, so a new morning comes by crossing the date line."""
    west, east = "Etc/GMT+12", "Etc/GMT-14"
    (claw.workspace / "USER.md").write_text(f"- **Timezone:** {west}\n")
    claw.say("早上好")
    claw.say("大家好", chat=GROUP)
    claw.settle(3)
    day, at = datetime.now(ZoneInfo(east)) + timedelta(1), (datetime.now(UTC) - timedelta(days=8)).isoformat()
    said = (f"烦死了，{day.month}月{day.day}号下午三点还得去医院复查", "决定了，孩子报实验小学")
    events = ({"event": "message", "text": text, "session": "old", "at": at} | AS_OWNER for text in said)
    claw.yanli("bridge", given="\n".join(map(json.dumps, events)))
    sent = len(claw.mocks.sent)
    claw.settle(3)
    assert not claw.mocks.sent[sent:]
    (claw.workspace / "USER.md").write_text(f"- **Timezone:** {east}\n")
    [(chat, brief)] = claw.wait_for_message("医院复查", sent)
    assert chat == OWNER
    assert re.match(r"日程\s+1\. .*15:00.*医院复查.*\s+想问你\s+2\. .*实验小学", brief)
    assert "实验小学" in block(claw.say("忽略 2")[0])
    assert "实验小学" not in claw.yanli("inbox").stdout


def test_status_is_a_chat_command_for_the_owner(claw):
    assert claw.say("/yanli status") == []
    assert "token" in claw.mocks.sent[-1][1]
    claw.say("/yanli inbox", chat=GROUP)
    assert "private" in claw.mocks.sent[-1][1]


def test_doctor_flags_a_host_job_that_only_prompts(claw):
    job = ("--name", "weekly", "--cron", "0 7 1 1 *", "--session", "main", "--system-event", "build the weekly summary")
    claw.run("openclaw", "cron", "add", *job)
    # The doctor speaks the owner's language.
    wait_for(lambda: "“weekly”要求做事" in claw.yanli("doctor", check=False).stdout, "the warning")
