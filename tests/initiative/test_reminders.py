"""Setting, moving, answering and settling reminders. The clock starts on Tuesday 9 March at 09:00."""

import re

import pytest

from .test_heartbeat import TRACKER, about, ask_thrice

PILLS = "Remind me every day at 10am to take my pills"
MEDICINE = "每天上午10点提醒我吃药"


def talk(agent, story):
    """Turns are parted by " | ". One that starts with "<" is the agent's, and "…" is two hours of heartbeats."""
    for turn in story.split(" | "):
        if turn == "…":
            agent.beat(2)
        elif turn.startswith("<"):
            agent.reply(turn[1:])
        else:
            agent.say(turn)


def due(agent):
    return ", ".join(sorted(re.findall(r"\[→ 2027-(.{11})\]", agent.read(TRACKER))))


def days_told(agent, days):
    return [f"{at:%d %H}" for at, each in agent.beat(24 * days, every=60)[0] if each.kind == "commitment"]


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Remind me tomorrow morning to pay the monthly rent", "03-10 09:00"),
        ("Remind me to send the weekly report on Friday", "03-12 09:00"),
        ("明天提醒我交每月的报表", "03-10 09:00"),
        ("Remind me at 5pm to book a table for tomorrow", "03-09 17:00"),
        ("Remind me on Friday that Tom's party is on Saturday at 7pm", "03-12 09:00"),
        ("周五提醒我周六晚上7点有聚会", "03-12 09:00"),
        ("Remind me tomorrow to call mum at 5pm", "03-10 17:00"),
        ("remind me to call mum at 5pm", "03-09 17:00"),
        ("Remind me at quarter to five to leave", "03-09 16:45"),
        ("The flight is on Friday at 6am, remind me at 4am", "03-12 04:00"),
        ("提醒我明天9点交房租，下午3点去银行", "03-10 09:00, 03-10 15:00"),
        ("明天9点提醒我交报告，下午3点要开会", "03-10 09:00"),
        ("Remind me tomorrow to ask Sam how to reset the router", "03-10 09:00"),
        ("明天上午提醒我问一下IT怎么设置VPN", "03-10 09:00"),
        ("Remind me tomorrow to stop watching the news", "03-10 09:00"),
        ("Remind me on the first Monday of every month to read the meter", "04-05 09:00"),
        ("Remind me three times a week to run", ""),
        ("I have a dentist appointment on Thursday at 3pm | Yes, remind me an hour before", "03-11 14:00"),
        ("我周四下午三点有个面试 | <需要提醒吗？ | 提前一小时提醒我", "03-11 14:00"),
        ("Remind me an hour before", ""),
        ("Remind me to call the vet | <Sure, when? | At 4pm today", "03-09 16:00"),
        ("Remind me Friday to book the hotel | <For which night? | Saturday", "03-12 09:00"),
    ],
)
def test_when_a_reminder_is_due(agent, story, expected):
    talk(agent, story)
    assert due(agent) == expected


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Remind me tomorrow to cancel my daily newspaper", ["10 09"]),
        ("Remind me to take my pills every day at 8pm for the next 3 days", ["09 20", "10 20", "11 20"]),
        ("连续两天每天晚上8点提醒我吃药", ["09 20", "10 20"]),
        ("Remind me every day at 8pm until Wednesday to water the seeds", ["09 20", "10 20"]),
        ("每天晚上8点提醒我背单词 | 改成9点吧", ["09 21", "10 21", "11 21", "12 21"]),
        (f"{PILLS} | hello | Change the pills reminder to 11am", ["09 11", "10 11", "11 11", "12 11"]),
        (f"{PILLS} | … | <Have you taken them yet? | No", ["10 10", "11 10", "12 10", "13 10"]),
        (f"{MEDICINE} | … | <要我顺便查一下天气吗？ | 不用", ["10 10", "11 10", "12 10", "13 10"]),
        (f"{MEDICINE} | … | 不用提醒了，今天已经吃过了", ["10 10", "11 10", "12 10", "13 10"]),
        (f"{MEDICINE} | … | 别再提醒我了", []),
        ("Remind me at 10am to move the car | … | see you later", []),
        ("10点提醒我挪车 | … | 回头再聊", []),
        ("Remind me at 10am to move the car | … | later please", ["10 11"]),
    ],
)
def test_when_the_owner_is_told(plain, story, expected):
    talk(plain, story)
    assert days_told(plain, 4) == expected


def test_a_reminder_asked_for_again_keeps_its_subject(agent):
    talk(agent, "Remind me at 10am to call the bank | … | Remind me again in 10 minutes")
    assert [each.text for _, each in agent.beat(0.25, every=5)[0]] == ["Reminder: Remind me at 10am to call the bank"]


def test_a_reminder_that_points_back_is_given_with_its_subject(plain):
    talk(plain, "I see the dentist at 3pm | Remind me an hour before")
    assert about(plain.beat(6)[0], "dentist")


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Delete the plumber reminder", "03-10 09:00"),
        ("cancel Friday's reminder", "03-10 09:00"),
        ("把去银行的提醒删掉", "03-12 09:00"),
        ("關掉去银行的提醒", "03-12 09:00"),
        ("银行的提醒不要了", "03-12 09:00"),
        ("Cancel all my reminders", ""),
        ("Cancel the reminder", "03-10 09:00, 03-12 09:00"),
        ("How do I delete all my reminders?", "03-10 09:00, 03-12 09:00"),
        ("Don't delete the plumber reminder", "03-10 09:00, 03-12 09:00"),
        ("把去银行的提醒改到周四下午3点", "03-11 15:00, 03-12 09:00"),
        ("Push the plumber reminder back a day", "03-10 09:00, 03-13 09:00"),
    ],
)
def test_removing_and_moving_by_name(plain, words, left):
    talk(plain, f"Remind me Friday to call the plumber | 明天提醒我去银行 | hello | {words}")
    assert due(plain) == left


@pytest.mark.parametrize(
    ("asked", "unrelated", "report"),
    [
        ("Remind me Friday to pay the rent", "The rent got raised to 1400", "rent's sorted"),
        ("Remind me Friday to pay the rent", "I paid the rent last month", "paid the rent"),
        ("Remind me Friday to buy a birthday present for Anna", "Anna sent me a funny video", "Got Anna's present"),
        ("Remind me Friday to call mum", "Mum called this morning", "I rang mum this morning"),
        ("周六提醒我给妈妈买生日礼物", "妈妈已经到家了", "礼物买好了"),
        ("周四提醒我给王总发合同", "王总把合同改过了", "合同发了"),
        ("周五提醒我去医院拿报告", "报告写完了", "报告取回来了"),
    ],
)
def test_only_a_report_of_the_thing_itself_settles_it(agent, asked, unrelated, report):
    talk(agent, f"{asked} | {unrelated}")
    assert due(agent)
    assert re.search("Closed as done|已标记完成", agent.say(report).context)
    assert not due(agent)


@pytest.mark.parametrize(
    "words",
    [
        "给我订明天早上8点的高铁",
        "Get me a taxi to the airport tomorrow at 6am",
        "Order me a pizza at 7pm",
        "Write me a short note to Bob saying I will call tomorrow",
        "以后叫我老李",
        "Watch out for typos in this text",
        "帮我看着改一下这段话",
        "帮我留意一下语法错误",
    ],
)
def test_ordinary_work_is_neither_a_reminder_nor_a_watch(agent, words):
    agent.say(words)
    assert (due(agent), agent.jobs().jobs) == ("", ())


@pytest.mark.parametrize(
    ("story", "schedules"),
    [
        ("ok, what time is it?", []),
        ("<Shall I also archive the old mail? | yes", []),
        ("<Shall I automate the digest? | yes", ["0 9 * * *"]),
        ("yes, but at 7am", ["0 7 * * *"]),
    ],
)
def test_only_an_answer_to_the_offer_makes_the_job(plain, story, schedules):
    assert ask_thrice(plain, ["get me the tech news digest", "tech news digest please", "send the tech news digest"])
    talk(plain, story)
    assert [job.schedule for job in plain.jobs().jobs] == schedules


@pytest.mark.parametrize(
    ("asked", "reply", "promised"),
    [
        ("帮我给张总写个回复", "张总您好，方案已收到。我明天下午会把修改稿发给您。", False),
        ("Translate to English: 我明天给你打电话", "I'll call you tomorrow.", False),
        ("Translate the handbook", "I'll translate it tomorrow and send it to you.", True),
    ],
)
def test_a_draft_promises_nothing(agent, asked, reply, promised):
    agent.say(asked)
    assert ("promises" in [each.kind for each in agent.reply(reply).findings]) == promised
