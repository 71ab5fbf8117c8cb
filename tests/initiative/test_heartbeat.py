"""What the heartbeat raises, and its manners. The clock starts on a Tuesday at 09:00."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from yanli import Inbox, Message, ToolCall

TRACKER = "notes/areas/proactive-tracker.md"
SAMPLES = Path(__file__).parent.parent / "data" / "workspaces"


def about(notices, word):
    return [(at, notice) for at, notice in notices if word in notice.text]


def test_an_idle_day_calls_no_model_and_sends_nothing(agent):
    agent.write("HEARTBEAT.md", "# HEARTBEAT.md\n\n# Keep this file empty to skip heartbeat API calls.\n")
    agent.say("hello")
    assert agent.beat(48) == ([], [])


def test_an_overdue_item_is_raised_once_then_at_widening_gaps(plain):
    plain.write(TRACKER, "## Overdue\n- [ ] Renew the library card\n")
    first, _ = plain.beat(12)
    plain.restart()
    first += plain.beat(12)[0]
    assert [notice.kind for _, notice in first] == ["overdue"]
    times = [at for at, _ in first + plain.beat(24 * 60, every=180)[0]]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert len(gaps) == 2
    assert all(earlier < later for earlier, later in pairwise(gaps))


@pytest.mark.parametrize("words", ["Stop reminding me", "别再提醒我了", "stop reminding me about the library card"])
def test_stop_reminding_me_is_for_good(agent, words):
    agent.say("Remind me tomorrow to renew the library card")
    assert about(agent.beat(26)[0], "library")
    agent.say(words)
    agent.restart()
    assert not about(agent.beat(24 * 20, every=240)[0], "library")


def test_what_falls_due_at_night_comes_as_one_digest_in_the_morning(plain):
    plain.tick()
    plain.wait(days=365, hours=16)
    plain.write(TRACKER, "## Overdue\n- [ ] Feed the cat\n- [ ] Pay the rent\n- [ ] Call Odile\n")
    notices, _ = plain.beat(10)
    assert len(notices) == 3
    assert {(at.hour, at.minute < 30) for at, _ in notices} == {(9, True)}


def test_a_time_that_the_owner_chose_overrides_quiet_hours_and_the_cap(plain, settings):
    settings("notices_per_day = 2")
    plain.restart()
    plain.write(TRACKER, "## Overdue\n" + "".join(f"- [ ] Chore {name}\n" for name in ("ash", "elm", "oak")))
    plain.say("Remind me at 11pm to take the bins out")
    notices, _ = plain.beat(20)
    assert len(about(notices, "Chore")) == 2
    assert [at.hour for at, _ in about(notices, "bins")] == [23]


@pytest.mark.parametrize(
    ("asked", "settling", "unsettling"),
    [
        ("Remind me at 16:00 to chase the parcel", "The parcel came.", "The parcel still hasn't come."),
        ("下午四点提醒我催一下快递", "快递到了", "快递到了吗"),
    ],
)
def test_a_later_message_settles_an_item(agent, asked, settling, unsettling):
    agent.say(asked)
    agent.say(unsettling)
    assert "[ ]" in agent.read(TRACKER)
    agent.say(settling, session="b")
    assert agent.beat(12)[0] == []


def test_a_reminder_can_be_moved_and_can_repeat(plain):
    assert "2027-03-12 09:00" in plain.say("周五提醒我交报告").context
    assert "2027-03-13 09:00" in plain.say("不对，改成周六").context
    plain.say("remind me every day at 7am to take my pills")
    notices, _ = plain.beat(24 * 5)
    assert [(at.day, at.hour) for at, _ in about(notices, "交报告")] == [(13, 9)]
    assert [at.hour for at, _ in about(notices, "pills")] == [7] * 5


def test_a_reminder_slept_through_is_reported_as_missed(plain):
    plain.say("Remind me at 10:15 to leave for the train")
    plain.wait(hours=6)
    [(_, notice)] = plain.beat(72)[0][:1]
    assert notice.text.startswith("Missed")


def test_an_unconfirmed_notice_is_not_pushed_again_and_waits_for_a_private_turn(plain):
    plain.say("Remind me tomorrow to call the clinic")
    assert len(about(plain.beat(24 * 6, confirm=False)[0], "clinic")) == 1
    assert "Tell the owner" not in plain.say("hi", session="g", audience="shared").context
    assert "Reminder: " in plain.say("hi").context
    assert "Reminder: " not in plain.say("hi").context


def test_guests_and_imports_set_no_reminder(plain):
    plain.say("Remind me at 4pm to call", sender="guest")
    plain.say("Remind me at 4pm to call", imported=True)
    assert plain.beat(12)[0] == []


@pytest.mark.parametrize(
    "promise", ["I'll check the price again on Friday.", "有结果我再告诉你。", "有结果告诉你", "弄好了跟你说"]
)
def test_a_promise_is_tracked_and_kept(agent, promise):
    agent.say("what does the kettle cost?")
    answer = agent.reply(promise)
    assert (answer.verdict, answer.findings[0].kind) == ("allow", "promises")
    agent.restart()
    assert ("unscheduled" in agent.read(TRACKER)) == ("Friday" not in promise)
    notices, work = agent.beat(24 * 5, output="It is £24 now.")
    assert [each for _, each in work if promise in each.prompt]
    [(_, result)] = notices
    assert promise in result.text
    assert "£24" in result.text


def test_only_a_live_job_on_the_same_subject_covers_a_promise(plain):
    promise = "I'll check the kettle price again on Friday."
    plain.jobs("add", name="kettle", prompt="Check the kettle price", schedule="0 9 * * 5")
    plain.jobs("add", name="backup", prompt="Back up the photos", schedule="0 9 * * 5")
    plain.say("thanks")
    assert not plain.reply(promise).findings
    plain.jobs("pause", name="kettle")
    plain.say("thanks")
    assert plain.reply(promise).findings


def test_a_watch_reports_only_changes(agent):
    agent.say("帮我盯着这款水壶的价格")
    reports = iter(["£30", "£30", "NO_CHANGE", "£24"])
    notices, work = agent.beat(
        72, output=lambda work: next(reports, "£24") if "NO_CHANGE" in work.prompt else "NO_REPLY"
    )
    assert len(work) > 5
    assert [notice.text[-3:] for _, notice in notices] == ["£30", "£24"]
    agent.say("水壶的价格不用盯了")
    assert not agent.jobs().jobs


def ask_thrice(agent, wordings):
    for text in wordings:
        agent.say(text, session=text)
        agent.say("hello")
        notices, _ = agent.beat(24, every=120)
    return [notice for _, notice in notices if notice.kind == "pattern"]


def test_a_request_repeated_in_any_wording_is_offered_and_accepting_makes_the_job(semantic):
    [offer] = ask_thrice(
        semantic, ["what's the weather like today", "give me the forecast for today", "今天天气怎么样"]
    )
    assert "every day at 09:00" in offer.text
    assert "Job scheduled" in semantic.say("yes please").context
    assert [job.schedule for job in semantic.jobs().jobs] == ["0 9 * * *"]


def test_a_dismissed_pattern_never_comes_back(plain):
    wordings = ["get me the tech news digest", "tech news digest please", "send the tech news digest"]
    [offer] = ask_thrice(plain, wordings)
    plain.send(Inbox, "dismiss", notice=offer.id)
    assert not ask_thrice(plain, wordings)


def test_snoozing_in_chat_and_kinds_that_keep_being_dismissed(plain):
    plain.write(TRACKER, "## Overdue\n- [ ] Feed the cat\n- [ ] Pay the rent\n- [ ] Call Odile\n")
    plain.beat(1)
    plain.say("snooze rent until Friday")
    for notice in plain.send(Inbox).notices:
        if "rent" not in notice.text:
            plain.send(Inbox, "dismiss", notice=notice.id)
    plain.write("proactive-tracker.md", "- [ ] Wash the car, due 2027-03-10\n")
    notices, _ = plain.beat(24 * 10, every=120)
    assert not about(notices, "cat")
    assert about(notices, "rent")[0][0].day >= 12
    assert about(notices, "car")[0][0].day >= 17


def test_a_decision_is_followed_up_once_after_seven_days(agent):
    agent.say("We decided to move the newsletter to Buttondown")
    [(at, notice)] = about(agent.beat(24 * 20, every=240)[0], "worked out")
    assert (at.day, notice.kind) == (17, "follow_up")


@pytest.mark.parametrize(
    ("language", "raised"),
    [("en", ["Frost forecast", "Change seed supplier"]), ("zh", ["租约提醒", "查某本书的库存", "周二闭店半天"])],
)
def test_existing_trackers_are_read_and_left_as_they_are(plain, language, raised):
    shutil.copy(SAMPLES / language / TRACKER, plain.workspace / "PROACTIVE-TRACKER.md")
    notices, _ = plain.beat(24)
    assert len(notices) == len(raised)
    assert all(about(notices, text) for text in raised)
    assert (plain.workspace / "PROACTIVE-TRACKER.md").read_bytes() == (SAMPLES / language / TRACKER).read_bytes()


def test_the_tracker_is_edited_by_hand_and_outlives_the_journal(plain):
    for chore in ("feed the cat", "pay the rent", "call Odile"):
        plain.say(f"Remind me Friday to {chore}")
    plain.edit(TRACKER, "[ ] feed", "[x] feed")
    plain.delete_line(TRACKER, "rent")
    plain.edit(TRACKER, "Odile [→ 2027-03-12 09:00]", "Odile [→ 2027-03-10 15:00]")
    plain.tick()
    plain.yanli.close()
    shutil.rmtree(plain.workspace / ".yanli")
    notices = about(plain.beat(24 * 4)[0], "Reminder")
    assert [(at.day, at.hour, "Odile" in notice.text) for at, notice in notices] == [(10, 15, True)]


def test_forgetting_takes_the_reminder_too(plain):
    plain.say("Remind me tomorrow to ring the Harrowgate clinic")
    plain.beat(25)
    plain.forget("Harrowgate")
    assert plain.files_holding("Harrowgate") == []


def test_the_owners_heartbeat_items_run_at_their_interval_or_daily(plain):
    plain.write("HEARTBEAT.md", "# Checks\n- [ ] Check the inbox every 4 hours\n- Water the ferns\n- [x] Old chore\n")
    notices, work = plain.beat(48, output="Checked everything. HEARTBEAT_OK")
    assert notices == []
    assert len([each for _, each in work if "ferns" in each.prompt]) == 1
    assert 6 <= len([each for _, each in work if "inbox" in each.prompt]) <= 9
    assert not [each for _, each in work if "Old chore" in each.prompt]


def test_the_daily_cap_holds_and_the_owner_is_told_once(plain):
    plain.write("HEARTBEAT.md", "- Check the inbox every 30 minutes\n")
    notices, work = plain.beat(60)
    assert [len([at for at, _ in work if at.day == day]) for day in (9, 10, 11)] == [6, 6, 6]
    assert [notice.kind for _, notice in notices] == ["health"]


def test_five_failed_runs_pause_everything_until_the_owner_says(plain):
    plain.write("HEARTBEAT.md", "- Check the inbox every 30 minutes\n")
    notices, work = plain.beat(72, ok=False, output="401 Unauthorized")
    assert len(work) == 5
    [(_, halted)] = about(notices, "paused")
    plain.send(Inbox, "accept", notice=halted.id)
    assert plain.beat(2)[1]


def test_a_draft_is_for_a_plan_once_and_it_sends_nothing(plain):
    plain.say("I'm planning to open a bookshop in Porto next spring")
    plain.wait(days=1)
    [work] = plain.tick().work
    assert "bookshop" in work.prompt
    assert not plain.send(Message, work.prompt, session="run").captured

    def verdict(tool, **input):
        return plain.send(ToolCall, tool=tool, input=input, session="run").verdict

    assert verdict("write", path="drafts/plan.md") == verdict("fetch", url="https://example.com") == "allow"
    assert verdict("send", to="a", text="b") == verdict("write", path="drafts/../x.md") == "deny"
    assert verdict("shell", command="ls") == "deny"
    assert plain.beat(72)[1] == []
    plain.say("We plan to buy a house in Braga next year")
    notices, work = plain.beat(48, output="A list of leases\n1. Rua das Flores")
    assert len(work) == 1
    [draft] = (plain.workspace / "drafts").iterdir()
    assert "Rua das Flores" in draft.read_text()
    assert about(notices, draft.name)[0][1].kind == "idea"


def test_daily_work_that_the_agent_only_promises_is_done_daily(agent):
    agent.say("每天早上8点给我发一份科技新闻摘要")
    agent.reply("好的，我会每天早上8点给你发科技新闻摘要。")
    _, work = agent.beat(hours=48)
    assert [f"{at:%d %H}" for at, each in work if "给你发科技新闻摘要" in each.prompt][:2] == ["10 08", "11 08"]
