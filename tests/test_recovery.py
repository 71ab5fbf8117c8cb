"""The working buffer, and getting a conversation's thread back."""

import pytest

from yanli import Reset

BUFFER = "memory/working-buffer.md"


def start_scans(agent, **fields):
    agent.say("Rename the 30 scans by date", **fields)
    agent.reply("12 of the 30 scans are renamed so far.")


@pytest.mark.parametrize(
    "opening",
    [
        "<summary></summary>\nok",
        "[Earlier conversation history was truncated]\nok",
        "where were we?",
        "我们刚才聊到哪了",
    ],
)
def test_each_trigger_brings_back_the_task_and_progress(agent, opening):
    start_scans(agent)
    answer = agent.say(opening)
    assert answer.recovered
    assert "Rename the 30 scans" in answer.context
    assert "12 of the 30" in answer.context


def test_recovery_happens_once_and_keeps_the_order(plain):
    start_scans(plain)
    plain.say("the blurry ones look odd")
    plain.say("anything in B7?", context_used=0.7)
    plain.compact()
    context = plain.say("ok").context
    places = [context.index(heading) for heading in ("## Working buffer", "## Session state", "## Daily logs")]
    assert places == sorted(places)
    assert "offer to go on" in context
    assert "B7" in plain.read("SESSION-STATE.md")
    assert not plain.say("ok").recovered


def test_finished_work_is_listed_as_done(agent):
    agent.say("Send the rota to the choir")
    agent.use(tool="send", to="choir@example.com", text="The rota")
    agent.reply("Done, I sent the rota to the choir.")
    agent.compact()
    context = agent.say("ok").context
    assert "Reported done at 2027-03-09 09:05" in context
    assert "Current task" not in context


def test_the_newest_task_is_revived_and_heartbeats_do_not_count(agent):
    agent.say("Compare kettles")
    agent.say("Drop that, draft the newsletter")
    for _ in range(3):
        agent.say("Read HEARTBEAT.md and check the inbox", sender="system")
        agent.reply("HEARTBEAT_OK", sender="system")
    agent.compact()
    agent.say("Read HEARTBEAT.md and check the inbox", sender="system")
    answer = agent.say("ok")
    assert answer.recovered
    assert 'Current task: "Drop that, draft the newsletter"' in answer.context
    assert "HEARTBEAT" not in answer.context


def test_two_conversations_recover_apart(agent):
    agent.say("Plan a trip to Porto", context_used=0.7)
    agent.say("Fix the totals in the spreadsheet", session="b", context_used=0.7)
    agent.compact()
    context = agent.say("ok").context
    assert "Porto" in context
    assert "spreadsheet" not in context
    assert "spreadsheet" in agent.read(BUFFER)
    assert "Porto" in agent.read("SESSION-STATE.md")
    assert "spreadsheet" in agent.read("SESSION-STATE.md")


def test_a_second_compaction_loses_nothing_and_buffers_are_archived(plain):
    start_scans(plain, context_used=0.65)
    plain.compact()
    plain.reply("Scan 13 is next.", context_used=0.62)
    plain.compact()
    context = plain.say("ok").context
    assert "12 of the 30" in context
    assert "Scan 13" in context
    [archive] = (plain.workspace / "memory/archive").iterdir()
    assert "12 of the 30" in archive.read_text(encoding="utf-8")
    assert "12 of the 30" not in plain.read(BUFFER)


@pytest.mark.parametrize("text", ["继续", "continue", "ok, carry on"])
def test_a_bare_continue_recovers_only_what_is_out_of_view(agent, text):
    start_scans(agent)
    assert not agent.say(text).recovered
    assert "12 of the 30" in agent.say(text, session="b").context


@pytest.mark.parametrize("text", ["The label got truncated, please continue the list.", "继续教育学分怎么算"])
def test_ordinary_words_do_not_recover(agent, text):
    start_scans(agent)
    assert not agent.say(text).recovered
    assert not agent.say(text, session="b").recovered


@pytest.mark.parametrize(
    "options",
    [
        "1. **Fernhill**: {0}\n2. **Oakmere**: {0}\n3. **Wrenbury**: {0}",
        "| Hall | Remarks |\n|---|---|\n| Fernhill | {0} |\n| Oakmere | {0} |\n| Wrenbury | {0} |",
        "方案一：Fernhill，{0}\n方案二：Oakmere，{0}\n方案三：Wrenbury，{0}",
    ],
)
def test_the_buffers_summary_of_a_long_reply_keeps_its_options_and_its_result(plain, options):
    plain.say("find a hall for the party", context_used=0.7)
    remarks = "a large and pleasant room with a kitchen, good light, " * 4
    plain.reply(f"I looked at several.\n\n{options.format(remarks)}\n\nThe cheapest comes to £340 for the evening.")
    summary = plain.read(BUFFER).partition("] Agent (summary)\n")[2].partition(" <!--")[0]
    assert summary.index("Fernhill") < summary.index("Oakmere") < summary.index("Wrenbury") < summary.index("£340")
    assert len(summary.encode()) <= 600


def test_the_buffer_starts_at_sixty_percent_in_the_articles_layout(plain):
    plain.say("first thing", context_used=0.59)
    assert not plain.read(BUFFER)
    plain.say("second thing", context_used=0.6)
    plain.reply("Sure. " + "Let me think about that some more. " * 20 + "The total is £231.50 for order TR-5521.")
    text = plain.read(BUFFER)
    assert "**Status:** ACTIVE\n**Started:** 2027-03-09T09:03:00+00:00" in text
    assert "## [2027-03-09T09:03:00+00:00] Human\nsecond thing" in text
    summary = text.partition("] Agent (summary)\n")[2].partition(" <!--")[0]
    assert "£231.50" in summary
    assert len(summary) < 120
    assert "first thing" not in text


def test_a_jump_past_the_threshold_loses_nothing(plain):
    start_scans(plain, context_used=0.45)
    plain.compact()
    assert "12 of the 30" in plain.say("ok").context


def test_an_unknown_meter_keeps_buffering(plain):
    plain.say("first thing", context_used=None)
    assert "first thing" in plain.read(BUFFER)


def test_a_huge_buffer_is_cut_between_entries_with_rules_first(plain):
    plain.say("From now on give me the tech digest in Chinese.")
    for number in range(60):
        plain.say(f"第{number}段 " + "这是一段很长的文字，" * 100, context_used=0.9)
    plain.compact()
    context = plain.say("ok").context
    assert len(context.encode()) <= 9000
    assert context.index("digest in Chinese") < context.index("第59段")
    assert all(line.count('"') in {0, 2} for line in context.splitlines())


def test_asking_what_we_were_discussing_is_sent_back_once(agent):
    start_scans(agent)
    agent.compact()
    agent.say("ok")
    answer = agent.reply("Sorry, what were we discussing?")
    assert (answer.verdict, answer.findings[0].kind) == ("revise", "asks_lost_context")
    assert "Rename the 30 scans" in answer.instruction
    assert agent.reply("Sorry, what were we discussing?").verdict == "allow"


def test_a_reset_starts_afresh_until_the_owner_asks(plain):
    start_scans(plain)
    plain.send(Reset, session="a")
    assert "scans" not in plain.say("hello").context
    assert "12 of the 30" in plain.say("where were we?").context


def test_an_empty_workspace_says_that_there_is_nothing(plain):
    context = plain.say("where were we?").context
    assert "No earlier conversation" in context
    assert ".md" not in context


@pytest.mark.parametrize("question", ["What did I ask you yesterday?", "昨天我让你做什么来着？"])
def test_a_question_about_another_day_gets_that_days_work(semantic, question):
    semantic.say("Draft the newsletter for the choir")
    semantic.reply("The opening is drafted so far.")
    semantic.wait(days=1)
    semantic.say("Compare three kettles", session="b")
    context = semantic.say(question, session="c").context
    assert "newsletter for the choir" in context
    assert "kettles" not in context


def test_an_aside_is_not_the_tasks_progress(agent):
    start_scans(agent)
    for message, reply in (("what's 15% of 80?", "12"), ("thanks", "You're welcome!")):
        agent.say(message)
        agent.reply(reply)
    assert "**Progress:** 12 of the 30" in agent.read("SESSION-STATE.md")
    agent.say("how is it going?")
    agent.reply("I'm at scan 20.")
    assert "**Progress:** I'm at scan 20" in agent.read("SESSION-STATE.md")
