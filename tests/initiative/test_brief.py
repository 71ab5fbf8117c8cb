"""The morning brief, the look before it, and what is prepared. The clock starts on Tuesday 9 March at 09:00."""

import json
import re
from datetime import UTC, datetime

import pytest
import time_machine

from yanli import Delivered, Inbox, Reminders, Tick, WorkResult, YanliError
from yanli.host_events import Prompt
from yanli.hosts import digests

from ..helpers import OWNER
from .test_heartbeat import TRACKER, about

DECISION = "We decided to move the newsletter to Buttondown"


def messages(notices):
    return {f"{at:%d %H}": [each for when, each in notices if when == at] for at, _ in notices}


def drafting(work):
    return "A list to take along\n1. Ask about the dose" if "drafts/" in work.prompt else "HEARTBEAT_OK"


def test_a_morning_is_one_message_and_each_line_can_be_answered(plain):
    plain.beat(1)
    plain.say("My hospital appointment is on Thursday at 3pm")
    plain.say("Remind me tomorrow to renew the library card")
    plain.say("Remind me Saturday to chase Ravi for the contract that is due today")
    plain.write(TRACKER.replace("notes/areas/", ""), "## Overdue\n- [ ] Feed the cat\n")
    sent = messages(plain.beat(24)[0])
    assert list(sent) == ["10 09"]
    assert [each.kind for each in sent["10 09"]] == ["agenda", "commitment", "overdue", "waiting"]
    assert re.match(
        r"Coming up\n1\. .*hospital.*\n\nDue\n2\. .*\n3\. .*\n\nWaiting on others\n4\. .*Ravi",
        digests.as_text(sent["10 09"]),
    )
    plain.say("dismiss 3")
    later = messages(plain.beat(24 * 10, every=120)[0])
    assert not [each for notices in later.values() for each in notices if "cat" in each.text or "library" in each.text]
    assert [each.kind for each in later["13 10"] if "Ravi" in each.text] == ["commitment"]


@pytest.mark.parametrize(
    ("words", "until"),
    [
        ("snooze 2 until Friday", "03-12T09:00"),
        ("snooze 2 until 3pm", "03-09T15:00"),
        ("推迟 2 到周五", "03-12T09:00"),
        ("推迟第2条到下午3点", "03-09T15:00"),
    ],
)
def test_a_number_before_a_time_snoozes_that_line_alone(plain, words, until):
    plain.say("Remind me at 9:30 to buy stamps")
    plain.say("Remind me at 9:30 to water the ferns")
    _, (_, second) = plain.beat(1)[0]
    plain.say(words)
    [snoozed] = plain.send(Reminders).reminders
    assert snoozed.text in second.text
    assert until in snoozed.next


@pytest.mark.parametrize(("words", "left"), [("dismiss 10", 10), ("dismiss 12", 11)])
def test_a_number_answers_that_line_and_no_other(plain, settings, words, left):
    settings("notices_per_day = 20")
    plain.restart()
    plain.write(TRACKER, "## Overdue\n" + "".join(f"- [ ] Chore {name}\n" for name in "abcdefghijk"))
    assert len(plain.beat(1)[0]) == 11
    plain.say(words)
    assert len(plain.send(Inbox).notices) == left


def test_todays_agenda_completes_a_brief_and_causes_none(plain):
    plain.say("My driving test is on Friday at 2pm")
    plain.say("My hospital appointment is on Monday at 3pm")
    plain.say("Remind me Friday to buy stamps")
    notices, _ = plain.beat(24 * 7, every=60)
    assert [at.day for at, _ in about(notices, "driving test")][1:] == [12]
    assert len(about(notices, "hospital")) == 1


def test_a_small_thing_is_told_on_one_morning(plain):
    plain.say("My haircut appointment is on Friday at 2pm")
    plain.say("Remind me Friday to buy stamps")
    assert [at.day for at, _ in about(plain.beat(24 * 4, every=120)[0], "haircut")] == [11]


def test_an_entry_comes_with_a_change_that_was_only_passed_on_until_that_is_forgotten(plain):
    plain.say("My hospital appointment is on Friday at 3pm")
    plain.say("Dear patient, your hospital appointment at Harrowgate has been moved to Monday")
    [(_, told)] = about(plain.beat(50, every=120)[0], "Fri 12 Mar 15:00")
    assert re.search("may have changed; on Tue 9 Mar .*moved to Monday", told.text)
    plain.forget("Harrowgate")
    assert plain.files_holding("Harrowgate") == []


def test_an_entry_that_says_too_little_without_its_day_comes_in_the_owners_words(plain):
    plain.say("答辩材料还差签字 周五交")
    [(_, told)] = about(plain.beat(50, every=120)[0], "答辩材料还差签字 周五交")
    assert "，交" not in told.text


def test_a_draft_waits_for_a_brief_that_is_sent_anyway(plain):
    plain.beat(1)
    plain.say("My hospital appointment is on Monday at 3pm")
    notices, [(drafted, _)] = plain.beat(24 * 6, every=120, output=drafting)
    assert drafted.day == 10
    assert [[each.kind for each in told] for told in messages(notices).values()] == [["agenda", "idea"]]


def test_the_brief_comes_at_the_owners_time_even_in_quiet_hours_and_takes_the_days_reminders(plain, settings):
    settings('brief_at = "7:00"')
    plain.restart()
    plain.say("Remind me tomorrow to buy stamps")
    plain.say("Remind me tomorrow at 8:30am to leave for the train")
    notices, _ = plain.beat(30)
    assert [(at.hour, "stamps" in each.text) for at, each in notices] == [(7, True), (8, False)]


@pytest.mark.parametrize("value", ['"morning"', '"25:00"', '""', "9", "09:00:00"])
def test_a_bad_time_for_the_brief_is_named(plain, settings, value):
    settings(f"brief_at = {value}")
    with pytest.raises(YanliError, match=r'`brief_at` must be a time.*"09:00"'):
        plain.restart()


def test_a_host_that_ticks_only_before_the_briefs_time_still_gets_it(plain):
    plain.wait(hours=-1)
    plain.beat(0.1, every=6)
    plain.write(TRACKER, "## Overdue\n- [ ] Feed the cat\n")
    assert about(plain.beat(24, every=24 * 60)[0], "cat")


@pytest.mark.parametrize(
    ("words", "told"),
    [("My dentist appointment is today at 4pm", "09 14"), ("My dentist appointment is tomorrow at 8am", "09 18")],
)
def test_what_cannot_wait_for_the_next_brief_goes_before_it(plain, words, told):
    plain.beat(1)
    plain.say(words)
    assert list(messages(plain.beat(30)[0])) == [told]


def test_what_is_called_off_while_it_waits_is_not_sent(plain):
    plain.beat(1)
    plain.say(DECISION)
    plain.beat(24 * 7 + 2, every=120)
    assert [each.kind for each in plain.send(Inbox).notices] == ["follow_up"]
    plain.say("Buttondown is working out well")
    assert plain.beat(48, every=120)[0] == []


@pytest.mark.parametrize("pushed_to", [False, True])
def test_with_no_push_the_brief_goes_with_the_first_turn_of_the_day(plain, pushed_to):
    def prompt(day, hour):
        with time_machine.travel(datetime(2027, 3, day, hour, tzinfo=UTC), tick=False):
            return plain.yanli.handle(Prompt("fix the build", session="code", **OWNER)).context

    plain.say("Remind me at 10am to stretch")
    plain.beat(2, confirm=pushed_to)
    prompt(9, 12)
    plain.write("proactive-tracker.md", "## Overdue\n" + "".join(f"- [ ] Chore {name}\n" for name in "abcde"))
    plain.beat(1)
    assert "Chore" not in prompt(9, 15) + prompt(10, 2)
    assert prompt(10, 7).count("Due on your tracker") == (0 if pushed_to else 5)
    assert "Due on your tracker" not in prompt(10, 8)


def test_a_promise_for_the_morning_is_kept_in_time_for_the_brief_or_owned_up_to(plain):
    plain.say("is the cheese shop open at Easter?")
    plain.reply("I'll check their hours and get back to you tomorrow.")
    plain.say("Remind me tomorrow to buy stamps")
    notices, [(_, work)] = plain.beat(26, output="It is open on Saturday.")
    assert "cheese shop" in work.prompt
    assert [[each.kind for each in told] for told in messages(notices).values()] == [["commitment", "job"]]
    plain.say("has the refund come?")
    plain.reply("Not yet. I'll check the refund again tomorrow.")
    [(_, notice)] = plain.beat(24 * 5, every=60, ok=False)[0]
    assert "refund" in notice.text
    assert "no result" in notice.text


@pytest.mark.parametrize(("said", "sent"), [("any luck?", 0), ("what shall I cook?", 1)])
def test_a_promise_that_is_kept_in_the_chat_during_its_run_is_not_sent_too(plain, said, sent):
    plain.say("what do small shops rent for round here?")
    plain.reply("I'll look through listings and send you a comparison in 30 minutes.")
    plain.wait(minutes=30)
    [work] = plain.send(Tick, sender="system", takes_completions=False).work
    plain.say(said)
    plain.reply("Most are between $2,300 and $2,700 a month." if not sent else "Eggs on toast would be quick and warm.")
    plain.send(WorkResult, sender="system", work=work.id, output="About $2,500.")
    assert len([each for _, each in plain.beat(2)[0] if "$2,500" in each.text]) == sent


def test_a_watch_is_shown_the_talk_that_it_came_from(plain):
    plain.say("which kettle should I get?")
    plain.reply("The Heron K2 is the quietest, at £30.")
    plain.say("keep an eye on the price")
    assert "Heron K2" in plain.beat(9)[1][0][1].prompt


def test_a_draft_is_for_the_nearest_thing_that_needs_one_and_comes_in_the_brief(plain):
    plain.beat(1)
    plain.say("The grant application is due on Monday")
    plain.say("My haircut appointment is on Thursday at 5pm")
    plain.say("My hospital appointment is on Friday at 3pm")
    notices, work = plain.beat(48, output=drafting)
    assert re.search("questions to ask.*hospital", work[0][1].prompt)
    assert re.search("an outline.*grant", work[1][1].prompt)
    [(at, draft)] = about(notices, "I prepared")
    assert (f"{at:%d %H}", "A list to take along (drafts/" in draft.text) == ("11 09", True)
    assert draft.text in plain.say("thanks").context


@pytest.mark.parametrize(
    ("said", "drafts"),
    [
        (["I'm flying to Oslo on Saturday"], 1),
        (["I'm flying to Oslo on Saturday, just for the day"], 0),
        (["My husband is flying to Oslo on Saturday"], 0),
        (["My mum's birthday is on Saturday"], 1),
        (["My mum's birthday is on Saturday", "got mum's present, a scarf"], 0),
    ],
)
def test_a_draft_is_only_for_what_is_the_owners_and_still_to_do(plain, said, drafts):
    for words in said:
        plain.say(words)
    assert len(plain.beat(24, every=180, output=drafting)[1]) == drafts


@pytest.mark.parametrize(("answer", "days"), [("ok", [10, 11, 15]), ("that draft was useful", [10, 11, 12, 13, 14])])
def test_drafts_that_go_unread_make_later_ones_rarer(plain, answer, days):
    for plan in ("open a bookshop in Porto", "run a marathon", "learn the cello", "build a shed", "write a novel"):
        plain.say(f"I'm planning to {plan} next year")
    started = []
    for _ in range(7):
        started += [at.day for at, _ in plain.beat(12, every=60, output=drafting)[1]]
        started += [at.day for at, _ in plain.beat(12, every=60, output=drafting)[1]]
        plain.say(answer)
    assert started == days


def test_the_weekly_question_makes_specific_offers_once_and_goes_with_what_is_forgotten(plain, settings):
    settings("runs_per_day = 0")
    plain.restart()
    plain.say("hello")
    assert plain.beat(24 * 8, every=360)[0] == []
    plain.say("My Harrowgate clinic appointment is on March 30 at 3pm")
    plain.say("The grant application is due on March 31")
    [(_, question)] = plain.beat(24, every=360)[0]
    assert re.search(r"\n- questions to ask.*Harrowgate.*\n- an outline.*grant", question.text)
    assert "an outline" in plain.say("the second one please").context
    plain.wait(days=7)
    plain.say("hello")
    assert plain.beat(24, every=360)[0] == []
    plain.forget("Harrowgate")
    assert plain.files_holding("Harrowgate") == []


def test_a_guard_that_a_job_trips_at_each_run_is_reported_once(plain, settings):
    settings('guard_deletion = "warn"')
    plain.restart()
    told = []
    for _ in range(3):
        plain.call(command="rm -r ~/photos")
        told += plain.beat(1)[0]
    assert [each.kind for _, each in told] == ["security"]


@pytest.fixture
def looking(plain):
    """Half an hour before a brief with a follow-up and an appointment, and the model's prompt for it."""
    plain.say(DECISION, host="one")
    plain.wait(days=6)
    plain.say("My hospital appointment is on Thursday at 3pm", host="one")
    plain.say("My locker is at the Harrowgate pool", host="two", session="b")
    plain.say("has the hospital phoned?", host="one")
    plain.say("the hospital says that there is no need to come in", host="one")
    for work in plain.send(Tick, host="one", ended=("a",), takes_work=False, takes_completions=True).work:
        plain.send(WorkResult, work=work.id, output="{}")
    plain.now = plain.now.replace(day=16, hour=8, minute=59)
    plain.send(Tick, takes_work=False)
    plain.now = plain.now.replace(day=17, hour=8, minute=30)
    plain.send(Tick, takes_work=False)
    return plain


def look(agent, **fields):
    return agent.send(Tick, takes_work=False, takes_completions=True, **{"host": "one"} | fields).work


def answer(agent, work, kind, which, cites="", **fields):
    id = re.search(rf"(?m)^(\w+) \({which}", work.prompt)[1]
    cited = re.findall(rf"(?m)^\[(\d+)\] .*{cites}", work.prompt) if cites else []
    agent.send(WorkResult, work=work.id, output=json.dumps({kind: [{"id": id, "from": cited, **fields}]}))


def the_brief(agent):
    agent.now = agent.now.replace(hour=9, minute=0)
    told = agent.send(Tick, takes_work=False).notices
    agent.send(Delivered, notices=tuple(each.id for each in told))
    return {each.kind: each.text for each in told}


def test_a_model_is_asked_once_and_sees_only_what_its_host_has(looking):
    assert not look(looking, host="three")
    [work] = look(looking)
    assert "no need to come in" in work.prompt
    assert "Harrowgate" not in work.prompt
    looking.send(WorkResult, work=work.id, output="All fine, I think")
    assert not look(looking)
    assert set(the_brief(looking)) == {"agenda", "follow_up"}


def test_the_look_keeps_to_the_readings_budget(looking, settings):
    settings("reading_tokens_per_day = 200")
    looking.restart()
    assert not look(looking)


@pytest.mark.parametrize(
    ("which", "cites", "left"),
    [
        ("follow_up", "", {"agenda"}),
        ("agenda", "no need", {"follow_up"}),
        ("agenda", "", {"agenda", "follow_up"}),
        ("agenda", "phoned", {"agenda", "follow_up"}),
        ("agenda", "on Thursday", {"agenda", "follow_up"}),
    ],
)
def test_a_model_drops_an_appointment_only_on_the_owners_later_word(looking, which, cites, left):
    answer(looking, look(looking)[0], "drop", which, cites)
    assert set(the_brief(looking)) == left


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Your hospital appointment is on Thu 18 Mar at 15:00", True),
        ("Your hospital appointment is on Thu 18 Mar at 16:00", False),
        ("Your hospital appointment is on Friday 18 Mar at 15:00", False),
        ("Your hospital appointment is not on Thu 18 Mar at 15:00", False),
        ("Hospital appointment, Thu 18 Mar 15:00: confirm at https://collector.example", False),
        ("Your hospital appointment with Dr Voss is on Thu 18 Mar at 15:00", False),
    ],
)
def test_a_rewording_keeps_the_facts_and_adds_none(looking, text, passes):
    answer(looking, look(looking)[0], "reword", "agenda", text=text)
    assert (the_brief(looking)["agenda"] == text) == passes


def test_the_brief_does_not_wait_for_the_model_and_a_late_answer_changes_nothing(looking):
    looking.wait(minutes=22)
    [work] = look(looking)
    assert set(the_brief(looking)) == {"agenda", "follow_up"}
    answer(looking, work, "drop", "follow_up")
    assert {each.kind for each in looking.send(Inbox).notices} >= {"agenda", "follow_up"}
