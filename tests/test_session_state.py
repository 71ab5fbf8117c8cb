"""SESSION-STATE.md: what it holds of each conversation, with a model's summary and without."""

import shutil

import pytest

from yanli import Reset
from yanli.memory import session_state
from yanli.memory.session_state import Summary
from yanli.reading import choices
from yanli.store import sections, turns

STATE = "SESSION-STATE.md"


def sum_up(agent, *, back=0, session="a", **parts):
    parts = {"task": "Plan the Lisbon offsite", "decided": (), "stands": "", "next": ""} | parts
    with agent.yanli._workspace.desk(agent.now) as desk:
        through = turns.latest(desk.journal, session, back + 1)[back].number
        return session_state.keep_summary(desk, session, Summary(**parts, through=through))


def offsite(agent):
    agent.say("Help me plan the offsite in Lisbon")
    agent.say("The budget is 4,200 euros")
    agent.reply("I have two hotels in mind.")


def test_a_summary_folds_in_the_lines_that_it_covers(plain):
    offsite(plain)
    plain.say("The dinner is at 19:30")
    assert sum_up(plain, back=1, decided=("Spend at most 4,200 euros",), next="Pick a hotel")
    state = plain.read(STATE)
    assert "Spend at most 4,200 euros" in state.partition("### Decided")[2] and "**Next:** Pick a hotel" in state
    assert "The budget is" not in state and "The dinner is at 19:30" in state

    plain.yanli.close()
    shutil.rmtree(plain.workspace / ".yanli")
    plain.restart()
    assert "The budget is 4,200 euros" in plain.say("What is the budget?", "b").context


def test_a_summary_goes_with_any_turn_that_it_came_from(plain):
    offsite(plain)
    plain.say("The dinner is at 19:30")
    sum_up(plain, decided=("Spend little, since money is tight",))
    plain.forget("The budget is 4,200 euros")
    assert plain.files_holding("money is tight") == []
    assert "The dinner is at 19:30" in plain.read(STATE)


def test_a_late_or_empty_summary_changes_nothing(plain):
    offsite(plain)
    assert sum_up(plain, stands="Two hotels found")
    assert not sum_up(plain, back=1, stands="No hotels yet")
    assert not sum_up(plain, task=" ")
    assert "Two hotels found" in plain.read(STATE)


def lines_of(agent):
    rows = map(sections.words_of, sections.split(agent.read(STATE)).inside.splitlines())
    return [row for row in rows if row][1:]


def talk(agent, *exchanges, session="a", **fields):
    for message, reply in exchanges:
        agent.say(message, session, **fields)
        agent.reply(reply, session, **fields)


def test_a_summary_gives_way_to_what_came_after_it(plain):
    offsite(plain)
    sum_up(plain, decided=("Spend at most 4,200 euros",), stands="Two hotels found", next="Pick a hotel")
    talk(plain, ("Book the offsite hotel by the river", "Three of the 9 rooms are held so far."))
    state = plain.read(STATE)
    assert "Plan the Lisbon offsite" in state and "rooms are held" in state and "Pick a hotel" not in state
    context = plain.say("where were we?", "b").context
    assert "Plan the Lisbon offsite" in context and 'Decided: "Spend at most 4,200 euros"' in context


def test_a_summarys_lines_can_be_changed_and_deleted_and_the_new_words_forgotten(plain):
    offsite(plain)
    sum_up(plain, decided=("Go by train",), next="Pick a hotel")
    plain.edit(STATE, "Go by train", "Fly with Quillair")
    plain.delete_line(STATE, "Pick a hotel")
    context = plain.say("where were we?", "b").context
    assert 'Decided: "Fly with Quillair"' in context and "by train" not in context and "Pick a hotel" not in context
    plain.forget("Fly with Quillair")
    assert plain.files_holding("Quillair") == []


def test_a_groups_summary_is_not_shown_in_the_group(plain):
    talk(plain, ("Help me plan the offsite in Lisbon", "I have two hotels in mind."), audience="shared")
    sum_up(plain, stands="Keep clear of the clinic day")
    plain.compact()
    context = plain.say("ok", audience="shared").context
    assert "offsite in Lisbon" in context and "clinic" not in context


PLANS = "有三个方案：\n1. 自建 NAS，约 3000 元\n2. 阿里云 OSS，每月 12 元\n3. 移动硬盘，每周手动拷贝\n\n你想用哪个？"


def test_a_choice_is_on_file_before_the_reply_with_what_was_chosen(agent):
    talk(agent, ("帮我想想照片怎么备份", PLANS))
    assert "**下一步:** 你想用哪个？" in lines_of(agent)
    agent.say("行 就按你说的第二个方案")
    found = lines_of(agent)
    assert found[1] == "**当前任务:** 帮我想想照片怎么备份" and "**下一步:** 你想用哪个？" not in found
    assert found[found.index("### 已决定") + 1] == "行 就按你说的第二个方案 [→ 关于：2. 阿里云 OSS，每月 12 元]"
    agent.forget("阿里云 OSS", everywhere=True)
    assert agent.files_holding("每月 12 元") == []


LISTED = "Two ways:\n- **Postgres**, which we run already\n- **SQLite**, with no server\n\nWhich do you prefer?"
INLINE = "Option A is the night train at £80. Option B is a flight at £120. Let me know."


@pytest.mark.parametrize(
    ("message", "reply", "has", "lacks"),
    [
        ("the second one", LISTED, "SQLite", "Postgres"),
        ("the last one please", LISTED, "SQLite", "Postgres"),
        ("sqlite then", LISTED, "SQLite, with no server", None),
        ("not the first one, the second", LISTED, "Postgres, which we run already - SQLite", None),
        ("let's go with option B", INLINE, "flight at £120", "train"),
        ("A", INLINE, "night train", "flight"),
        ("3", PLANS, "移动硬盘", "NAS"),
        ("方案一吧", PLANS, "NAS", "OSS"),
        ("听你的", "两家都不错，我建议选城西那家，离地铁近。", "城西那家", None),
        ("yes please", "The export is slow. Shall I add an index on orders.created?", "index on orders", None),
        ("不用了", "已经查到了。要我顺便把周五的票也订了吗？", "周五的票", None),
    ],
)
def test_what_an_answer_settles(message, reply, has, lacks):
    assert choices.settles(message, reply)
    answered = choices.answered(message, reply)
    assert has in answered and not (lacks and lacks in answered)


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("ok", "The file is saved."),
        ("no", "Done. Anything else I can help with?"),
        ("ok thanks", "Done. Want me to deploy it?"),
        ("ok now write the release notes for the team", "Done. Want me to deploy it?"),
        ("what does the second one cost?", LISTED),
        ("行程改到下周", PLANS),
        ("第二个", "今天天气不错。"),
    ],
)
def test_other_messages_settle_nothing(message, reply):
    assert not choices.settles(message, reply)


def test_a_correction_is_on_file_before_the_reply_with_what_it_answers(agent):
    agent.say("帮我汇总一下销售数据")
    agent.reply("已按月汇总：一月 120，二月 135。")
    agent.say("不对，我的意思是按周汇总")
    assert "不对，我的意思是按周汇总 [→ 关于：已按月汇总" in agent.read(STATE)
    agent.forget("一月 120，二月 135")
    assert agent.files_holding("二月 135") == []


@pytest.mark.parametrize(
    ("fact", "reply", "request_"),
    [
        ("my dad is diabetic", "Noted, I will keep that in mind.", "find a hall for his birthday party"),
        ("I'm vegan", "Good to know. " + "Beans and lentils are rich in protein. " * 9, "plan a dinner for Saturday"),
        ("我爸有糖尿病", "记住了，需要我做点什么吗？", "帮我找个地方给他办生日宴"),
    ],
)
def test_what_the_owner_only_tells_is_never_the_task(agent, fact, reply, request_):
    agent.say(fact)
    agent.reply(reply)
    assert f":** {fact}" not in agent.read(STATE)
    agent.say(request_)
    agent.reply("1. Fernhill 2. Oakmere")
    assert request_ in agent.read(STATE).partition("- **")[2].splitlines()[0]


def test_the_task_outlasts_its_steps_and_small_talk(agent):
    agent.say("the login page shows a blank screen on Safari")
    agent.use(tool="write", path="src/login.tsx")
    agent.reply("The login page renders on Safari now.")
    agent.say("make it a bit darker")
    agent.use(tool="write", path="src/login.css")
    agent.reply("The background is darker. Next I will check the signup form.")
    talk(agent, ("ugh, my neighbour is drilling again", "That sounds tiring."), ("thanks", "Any time!"))
    assert lines_of(agent)[1:5] == [
        "**Current task:** the login page shows a blank screen on Safari",
        "**Last asked:** make it a bit darker",
        "**Progress:** The background is darker.",
        "**Next:** Next I will check the signup form.",
    ]


def test_a_long_conversation_lists_only_its_newest_details(plain):
    plain.say("Help me plan the offsite in Lisbon")
    for number in range(14):
        assert plain.say(f"Make the title of slide {number} blue, not red").captured
    assert sum("slide" in line for line in lines_of(plain)) <= 9
    assert "slide 13" in plain.read(STATE) and "slide 0" in plain.read("memory/2027-03-09.md")


def a_busy_day(agent, sessions):
    first, second, third = sessions
    talk(agent, ("Draft the March invoice for Halden", "Two of the 5 items are priced so far."), session=first)
    talk(agent, ("帮我整理一下搬家要带的东西清单", "厨房的已经列好了，还剩卧室和书房。"), session=second)
    talk(agent, ("Translate 'good morning' into French", "Bonjour."), session=third)
    talk(agent, ("my cat knocked a plant off the shelf today", "Cats will be cats!"), session=third)
    agent.wait(days=1)


@pytest.mark.parametrize("sessions", ["abc", "aaa"])
@pytest.mark.parametrize(
    ("message", "task"),
    [
        ("继续昨天那个", "帮我整理"),
        ("where were we?", "帮我整理"),
        ("pick up the invoice thing", "Draft the March invoice"),
        ("let's get back to Halden", "Draft the March invoice"),
        ("接着弄搬家那个", "帮我整理"),
    ],
)
def test_going_back_finds_the_work_and_not_the_last_remark(agent, sessions, message, task):
    a_busy_day(agent, sessions)
    here = "a" if sessions == "aaa" else "new"
    context = agent.say(message, here).context
    assert f'Current task: "{task}' in context.replace("当前任务", "Current task")
    assert "March invoice" in context or "搬家" in message  # as the task, or as what else is open
    assert task in lines_of(agent)[1]


def test_going_back_reaches_past_a_reset_and_not_into_another_project_or_a_group(agent):
    talk(agent, ("Draft the March invoice for Halden", "Two of the 5 items are priced so far."), project="books")
    talk(agent, ("Compare three kettles for the office", "One of the 3 is reviewed so far."), project="books")
    agent.send(Reset, session="a")
    for fields in ({"project": "blog"}, {"audience": "shared"}):
        assert "Halden" not in agent.say("pick up the invoice thing", str(fields), **fields).context
    assert not agent.say("pick up the dry cleaning at five", "b").recovered
    assert "items are priced" in agent.say("pick up the invoice thing", "a", project="books").context


def test_going_on_with_what_is_in_hand_recovers_no_older_task(agent):
    talk(agent, ("Write the tests for the payroll export", "Two of the 5 are written so far."), session="old")
    talk(agent, ("Rename the 30 scans by date", "12 of the 30 are renamed so far, and the tests are still to run."))
    assert not agent.say("carry on with the tests").recovered
    assert "payroll" not in agent.say("where were we?").context.partition("## Search")[0]


def test_a_compaction_after_a_passing_request_still_names_the_work(plain):
    talk(plain, ("Draft the March invoice for Halden", "Two of the 5 items are priced so far."))
    talk(plain, ("Translate 'good morning' into French", "Bonjour."))
    plain.compact()
    assert 'means that\n- 2027-03-09 "Draft the March invoice' in plain.say("ok").context


def test_a_choice_can_be_changed_or_deleted_in_the_file(plain):
    talk(plain, ("Pick a database for the shop", LISTED), ("the last one please", "Good. Shall I set it up in Docker?"))
    plain.say("yes")
    plain.edit(STATE, "- yes", "- not yet")
    plain.delete_line(STATE, "the last one please")
    plain.compact()
    [decided] = [line for line in plain.say("hm").context.splitlines() if line.startswith("- Decided")]
    assert "not yet" in decided and "in Docker?" in decided
