"""The twelve questions."""

import shutil
import subprocess
import sys
from zoneinfo import ZoneInfo

import pytest

from ..helpers import yanli
from .test_heartbeat import SAMPLES

TEMPLATE = "# USER.md\n\n- **Name:**\n- **What to call them:** [nickname]\n- **Timezone:**\n- **Notes:** keeps bees\n"
HEADING = "Getting to know the owner"
ZH = "叫我阿棠，人在成都，说话直接点，最烦套话。目标是让读书会每月坐满，手头在做四月的海报，合伙人是老邱。"
EN = "Call me Wren. I live in Leeds, keep it brief. My goal is to let every plot, and I'm working on the seed order."


@pytest.fixture
def new(agent):
    agent.write("USER.md", TEMPLATE)
    assert yanli("setup", "--host", "none", "--yes", "--no-model", "--workspace", agent.workspace).returncode == 0
    return agent


def test_a_template_is_not_an_answer_and_work_comes_first(new):
    assert "**State:** not_started" in new.read("ONBOARDING.md")
    assert new.read("USER.md") == TEMPLATE
    assert HEADING not in new.say("Quick, convert this table").context
    assert HEADING not in new.say("hi", session="g", audience="shared").context
    assert HEADING not in new.say("hi", session="job", sender="system").context
    assert "12 short questions" in new.say("hi").context
    assert HEADING not in new.say("nice day").context


def test_partial_answers_are_kept_and_the_rest_is_not_asked(new):
    new.say("Call me Wren, I'm on Lisbon time, keep it short, skip the rest.")
    user = new.read("USER.md")
    assert (
        "**Name:** Wren\n- **What to call them:** Wren\n- **Timezone:** Europe/Lisbon\n- **Notes:** keeps bees" in user
    )
    assert "keep it short" in user
    assert "3/12" in new.read("ONBOARDING.md")
    new.restart()
    new.wait(days=30)
    assert HEADING not in new.say("hi", session="b").context


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            ZH,
            [
                "Name:** 阿棠",
                "Asia/Shanghai",
                "style:** 说话直接点",
                "goal:** 目标是让读书会",
                "projects:** 手头在做",
                "老邱",
            ],
        ),
        (EN, ["Name:** Wren", "Europe/London", "style:** keep it brief", "goal:** My goal is", "the seed order"]),
    ],
)
def test_one_message_completes_it_and_asks_for_a_first_suggestion(new, text, fields):
    context = new.say(text).context
    assert [field for field in fields if field not in new.read("USER.md")] == []
    assert "**State:** complete" in new.read("ONBOARDING.md")
    assert "Primary goal" in new.read("SOUL.md")
    assert "第一条具体建议" in context or "first suggestion" in context


def test_what_groups_would_see_goes_to_memory_md(new):
    new.say(EN, groups_see_profile=True)
    assert "seed order" not in new.read("USER.md")
    assert "plot" not in new.read("USER.md") + new.read("SOUL.md")
    assert "seed order" in new.read("MEMORY.md")


def test_one_by_one_until_work_interrupts(new):
    new.say("hi")
    assert "What should I call you?" in new.say("sure").context
    assert "Which city" in new.say("Wren").context
    assert "written to" in new.say("Chicago").context
    assert HEADING not in new.say("Find me a train to Milwaukee on Friday").context
    assert "America/Chicago" in new.read("USER.md")
    assert "Milwaukee" not in new.read("USER.md")


def test_a_drip_asks_once_a_day(new):
    new.say("hi")
    new.say("ask me later")
    asked = []
    for _ in range(6):
        new.wait(hours=12)
        asked.append("ask this one question" in new.say("pass").context)
    assert sum(asked) == 3


def test_a_passing_remark_fills_a_gap_at_the_next_tick(new):
    new.say("我人在成都，这边最近老下雨")
    assert new.read("USER.md") == TEMPLATE
    new.tick()
    assert "Asia/Shanghai" in new.read("USER.md")


def test_the_files_restore_each_other_and_forgetting_reaches_them(new):
    new.say(EN)
    (new.workspace / "ONBOARDING.md").unlink()
    new.tick()
    new.edit("ONBOARDING.md", "> Wren", "> Robin")
    new.tick()
    assert "Name:** Robin" in new.read("USER.md")
    new.forget("seed order")
    assert new.files_holding("seed order") == []
    new.yanli.close()
    shutil.rmtree(new.workspace / ".yanli")
    assert HEADING not in new.say("hi").context


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_finished_file_is_left_alone(plain, language):
    shutil.copy(SAMPLES / language / "ONBOARDING.md", plain.workspace)
    assert plain.say("hi").context == ""
    plain.tick()
    assert (plain.workspace / "ONBOARDING.md").read_bytes() == (SAMPLES / language / "ONBOARDING.md").read_bytes()


def test_at_the_terminal(workspace):
    command = [sys.executable, "-m", "yanli", "onboard", "--workspace", workspace]
    done = subprocess.run(command, input="Wren\nTokyo\n" + "\n" * 9 + "dry\n", capture_output=True, encoding="utf-8")
    assert "complete, 3/12" in done.stdout
    assert "Asia/Tokyo" in (workspace / "USER.md").read_text(encoding="utf-8")
    assert "dry" in (workspace / "SOUL.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("remark", ["The plumber comes on Friday", "Remind me at 5pm that I hate queues"])
def test_a_remark_is_not_filed_as_the_answer(new, remark):
    for text in ("hi", "sure", "Maya", "London", "brief", remark):
        new.say(text)
    new.tick()
    assert "3/12" in new.read("ONBOARDING.md")


def test_only_a_question_that_was_put_is_answered(new):
    new.say("hi")
    new.say("sure")
    new.reply("Lovely weather for it.")
    new.say("Indeed")
    assert "Indeed" not in new.read("USER.md")


@pytest.mark.parametrize(
    ("reply", "answer", "taken"),
    [
        ("Great. First, what do you like to be called?", "Maya", True),
        ("好呀，先告诉我该怎么称呼你吧。", "阿棠", True),
        ("Before that: which folder should I tidy?", "Downloads", False),
        ("好的。这份表格要按哪一列排序？", "日期", False),
        ("Which folder should I tidy? And what should I call you?", "Downloads", False),
    ],
)
def test_the_reply_shows_which_question_was_put(new, reply, answer, taken):
    new.say("hi")
    new.reply("Hello! May I ask you 12 short questions, to get to know you?")
    new.say("sure")
    new.reply(reply)
    new.say(answer)
    new.tick()
    assert (answer in new.read("USER.md")) == taken


def test_a_yes_to_something_else_starts_no_interview(new):
    assert "12 short questions" in new.say("hi").context
    new.reply("Hello! Shall I go on with yesterday's draft?")
    assert HEADING not in new.say("sure").context


def test_work_and_pastes_change_no_answer(new):
    new.say(EN)
    before = new.read("USER.md")
    new.reply("The container's logs are eight hours off. How shall I mend the config?")
    new.say("set the timezone to Asia/Tokyo")
    new.say("时区改成 UTC")
    new.say("My name is Dana Whitlock\n```\nDana Whitlock, 12 Elm Road, Leeds. Ten years in logistics.\n```")
    new.say("let's do onboarding")
    new.say("Call me Wren. My goal is to get this build green, and I'm working on the login page.")
    new.tick()
    assert new.read("USER.md") == before


def test_a_request_after_the_offer_starts_no_interview(new):
    assert "12 short questions" in new.say("hi").context
    assert "称呼" not in new.say("以后都用英文回答我").context


@pytest.mark.parametrize(
    ("said", "name", "zone"),
    [
        (["Actually call me Robin", "My timezone is now America/New_York"], "Robin", "America/New_York"),
        (["以后叫我老李", "我搬到成都了"], "老李", "Asia/Shanghai"),
        (["Call me Friday", "I'm in Tokyo this week", "We moved the meeting to Tokyo time"], "Wren", "Europe/Lisbon"),
    ],
)
def test_a_correction_reaches_the_profile_and_daily_reminders(new, said, name, zone):
    new.say("Call me Wren, I'm on Lisbon time, keep it short, skip the rest.")
    new.say("Remind me every day at 8pm to stretch")
    for text in said:
        new.say(text, session="b")
    assert f"them:** {name}\n- **Timezone:** {zone}" in new.read("USER.md")
    [at] = [at for at, each in new.beat(22)[0] if "stretch" in each.text]
    assert at.astimezone(ZoneInfo(zone)).hour == 20


def test_a_hope_may_be_put_as_a_fact(new):
    for text in ("hi", "sure", "Maya", "London", "brief", "pass", "My goal is a shop", "The shop is profitable"):
        new.say(text)
    assert "vision:** The shop is profitable" in new.read("USER.md")


@pytest.mark.parametrize(
    "said",
    [
        ["Is this sentence correct? My name is Pedro and I live in Madrid."],
        ["Let's role-play a hotel check-in", "Call me Pedro"],
        ["My name is Pedro. I live in Madrid. I am nine."],
    ],
)
def test_invented_text_changes_nothing(new, said):
    new.say("Call me Wren, I'm on Lisbon time, keep it short, skip the rest.")
    before = new.read("USER.md")
    for text in said:
        new.say(text, session="b")
    new.tick()
    assert new.read("USER.md") == before


def test_work_overwrites_no_answer(new):
    new.say(EN)
    before = new.read("USER.md")
    new.say("Write a cover letter for this. My goal is to manage a team, I'm working on a payroll tool.", session="b")
    new.tick()
    assert new.read("USER.md") == before


def test_answers_typed_close_together_on_windows_are_read(new):
    text = new.read("ONBOARDING.md").replace(">\n\n", ">\n").replace(">\n", "> Robin\n", 1)
    (new.workspace / "ONBOARDING.md").write_bytes(text.replace("\n", "\r\n").encode())
    new.tick()
    new.say("I live in Leeds")
    new.tick()
    assert b"> Robin\r\n**Which city or time zone are you in?**\r\n> Europe/London\r\n**" in (
        (new.workspace / "ONBOARDING.md").read_bytes()
    )
