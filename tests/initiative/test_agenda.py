"""The agenda: when an entry is raised, its file, what erases it, and a model's say in it."""

import json
import re
import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest

from yanli import Agenda, Message, Search, Tick, WorkResult, YanliError
from yanli.initiative.agenda_lines import FILE
from yanli.reading.agenda import remarks

from ..helpers import START, Agent, yanli
from ..test_two_machines import copy, settle
from ..web.conftest import serving
from ..web.test_access import enter

DENTIST = "I have a dentist appointment on the 18th at 3pm"
GRANT = "the grant application is due on March 25"


def listed(agent, days=60):
    return [(each.day, each.time, each.text) for each in agent.send(Agenda, days=days).entries]


def days(agent):
    return [day for day, _, _ in listed(agent)]


def raised(agent, days):
    return [(f"{at:%m-%d}", each.text) for at, each in agent.beat(24 * days, every=360)[0] if each.kind == "agenda"]


def lose_the_journal(agent):
    agent.yanli.close()
    shutil.rmtree(agent.workspace / ".yanli")
    agent.restart()


# Raising


def test_each_entry_is_raised_once_in_time_to_act_with_its_real_date(plain):
    plain.say("I have a dentist appointment next Thursday at 3pm")
    plain.say(GRANT, session="b")
    assert raised(plain, 20) == [
        ("03-17", "Thu 18 Mar 15:00: I have a dentist appointment"),
        ("03-23", "Thu 25 Mar: the grant application is due"),
    ]


def test_what_was_just_said_is_not_echoed(plain):
    plain.say("I have a dentist appointment tomorrow at 3pm")
    assert [day for day, _ in raised(plain, 3)] == ["03-10"]


def test_nothing_is_raised_after_it_has_begun(plain):
    plain.say(DENTIST)
    plain.now = datetime(2027, 3, 17, 2, tzinfo=UTC)  # in quiet hours, so the notice waits
    assert not plain.tick().notices
    plain.now = datetime(2027, 3, 18, 15, tzinfo=UTC)
    assert not raised(plain, 2)


def test_a_move_is_raised_for_its_new_day_and_a_cancellation_never(plain):
    plain.say(DENTIST)
    plain.say(GRANT)
    assert len(raised(plain, 8)) == 1
    plain.say("the dentist has moved to the 30th", session="b")
    plain.say("submitted the grant application", session="b")
    assert raised(plain, 15) == [("03-29", "Tue 30 Mar 15:00: I have a dentist appointment")]


@pytest.mark.parametrize("way", ["chat", "event", "file"])
@pytest.mark.parametrize("moves", [True, False])
def test_the_message_that_gave_the_old_day_is_recalled_with_what_became_of_it(plain, way, moves):
    plain.say(DENTIST)
    plain.reply("Noted. Shall I look up the way there?")
    [entry] = plain.send(Agenda, days=60).entries
    if way == "chat":
        plain.say("the dentist has moved to the 30th" if moves else "the dentist is cancelled", session="b")
    elif way == "event":
        plain.send(Agenda, action="move" if moves else "cancel", entry=entry.id, start="2027-03-30")
    elif moves:
        plain.edit(FILE, "2027-03-18", "2027-03-30")
    else:
        plain.delete_line(FILE, "dentist")
    plain.compact()
    for session in ("new", "a"):
        context = plain.say("what did I say about the dentist appointment?", session).context
        old = [line for line in context.splitlines() if "the 18th" in line]
        assert old and all(("moved to 2027-03-30" if moves else "taken off the agenda") in line for line in old)
    assert [hit.outdated for hit in plain.send(Search, "dentist").hits if "18th" in hit.text] == [True]


def test_what_has_a_reminder_is_not_raised_as_well(plain):
    plain.say(DENTIST)
    plain.say("remind me on the 17th at 6pm about the dentist")
    assert not raised(plain, 12)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("my daughter's birthday is on 14 September", ["2027-09-14", "2028-09-14", "2029-09-14"]),
        ("我妈生日是农历八月十五", ["2027-09-15", "2028-10-03", "2029-09-22"]),
    ],
)
def test_an_anniversary_comes_round_and_outlives_the_journal(plain, said, expected):
    plain.say(said)
    lose_the_journal(plain)
    assert [day for day, _, _ in listed(plain, 3 * 365)] == expected
    for day in expected[:2]:
        plain.now = datetime.fromisoformat(f"{day}T09:00+00:00")
        plain.wait(days=-5)
        assert len(raised(plain, 4)) == 1


def test_a_reminder_that_led_to_an_appointment_does_not_silence_it(plain):
    plain.say("remind me at 10am today to call the dentist")
    plain.beat(2)
    plain.say("I have a dentist appointment on Friday at 3pm")
    assert [day for day, _ in raised(plain, 4)] == ["03-11"]


@pytest.mark.parametrize(
    ("hour", "when", "comes"),
    [(19, "tomorrow at 7am", False), (12, "tomorrow at 7am", True), (9, "today at 11am", False)],
)
def test_the_agent_is_told_whether_there_is_time_to_raise_it(plain, hour, when, comes):
    plain.now = plain.now.replace(hour=hour)
    context = plain.say(f"My flight to Berlin is {when}").context
    assert ("will raise it" in context, "Offer a reminder" in context) == (comes, not comes)
    assert any(each.kind == "agenda" for _, each in plain.beat(20)[0]) == comes


@pytest.mark.parametrize(
    ("said", "later", "reply", "comes"),
    [
        ("flat inspection on the 18th at 4pm", "told him 16th", "Inspection on the 16th at 4.", False),
        ("18号晚上六点跟阿敏吃饭", "阿敏要加班 饭不吃了", "好的。", False),
        (DENTIST, "ugh thats off", "Shame about the dentist.", False),
        (DENTIST, "where's the dentist", "They moved it to the 25th.", False),
        (DENTIST, "where's the dentist", "They moved it to the 18th.", True),
        (DENTIST, "should I cancel the dentist?", "I would go.", True),
        (DENTIST, "what's coming up", "The dentist on the 18th, and the bins on the 20th.", True),
        ("the grant application is due on March 18", "I'll work on the grant application tomorrow", "Good.", True),
        ("my mum's scan is on the 18th at 3pm", "mum cancelled her newspaper", "Fair enough.", True),
    ],
)
def test_an_entry_that_later_talk_puts_in_doubt_is_listed_and_not_raised(plain, said, later, reply, comes):
    plain.say(said)
    plain.wait(days=1)
    plain.say(later, session="b")
    plain.reply(reply, session="b")
    assert "2027-03-18" in days(plain)
    plain.wait(days=5)
    assert bool(raised(plain, 3)) == comes


@pytest.mark.parametrize(("reply", "comes"), [("Nothing, but the dentist is tomorrow.", False), ("Nothing.", True)])
def test_what_the_agent_has_just_told_of_is_not_raised(plain, reply, comes):
    plain.say(DENTIST)
    plain.now = datetime(2027, 3, 17, 2, tzinfo=UTC)
    assert not plain.tick().notices
    plain.wait(hours=6)
    plain.say("anything today", session="b")
    plain.reply(reply, session="b")
    assert any(each.kind == "agenda" for _, each in plain.beat(8, every=60)[0]) == comes


# What changes it


@pytest.mark.parametrize(
    "said",
    [
        "Is this a scam? Hi, your dentist appointment has been moved to Monday at 9am.",
        "What does this text mean? Your dentist appointment on the 18th has been cancelled.",
        "The dentist appointment has been moved to Monday at 9am. Is this legit?",
        "Your dentist appointment has been cancelled",
        'got this: "dentist appointment moved to Monday at 9am"',
    ],
)
def test_a_paste_only_makes_the_agent_ask(plain, said):
    plain.say(DENTIST)
    assert "seem to be somebody else's" in plain.say(said, session="b").context
    assert days(plain) == ["2027-03-18"]
    plain.say("thanks for your help, the dentist has moved to the 30th", session="b")
    assert days(plain) == ["2027-03-30"]


def test_other_texts_add_and_change_nothing(plain):
    plain.say("我18号下午三点去看牙医")
    for said in (
        'fix the typo: "Subscriptions renew on March 15"',
        "check the spelling: my passport expires on March 15",
        "这是诈骗吗？牙医预约改到周一上午九点了",
        "您预约的牙医门诊已取消",
    ):
        plain.say(said, session=said)
    assert days(plain) == ["2027-03-18"]


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("We moved mum's birthday dinner to 22 March", "2028-03-20"),
        ("We moved mum's birthday to 22 March", "2028-03-20"),
        ("mum's birthday dinner is on 20 March at 7pm", "2028-03-20"),
        ("sorry, mum's birthday is actually on 22 March", "2028-03-22"),
    ],
)
def test_a_birthday_can_be_corrected_and_does_not_move_with_its_party(plain, said, day):
    plain.say("My mum's birthday is on 20 March")
    plain.say(said)
    assert [each[:2] for each in listed(plain, 400) if each[0] > "2028"] == [(day, None)]


def test_a_group_changes_only_what_was_said_there(plain):
    group = {"session": "group", "audience": "shared"}
    plain.say("I have a meeting with the bank on Friday at 3pm")
    for said in ("Friday's meeting is cancelled", "I have a meeting with the printers on Friday at 10am"):
        plain.say(said, **group)
    assert [time for _, time, _ in listed(plain)] == ["10:00", "15:00"]
    plain.say("Friday's meeting is cancelled", **group)
    assert [time for _, time, _ in listed(plain)] == ["15:00"]


@pytest.mark.parametrize(
    ("said", "day", "text"),
    [
        ("交剧本周四截止", "03-11", "交剧本截止"),
        ("我飞日本周四出发", "03-11", "我飞日本出发"),
        ("线上周四面试", "03-11", "线上面试"),
        ("线下周四面试", "03-11", "线下面试"),
        ("线下下周四面试", "03-18", "线下面试"),
        ("项目上线下周四验收", "03-18", "项目上线验收"),
        ("my interview is a week from tomorrow", "03-17", "my interview"),
        ("my exam is two weeks on Friday", "03-26", "my exam"),
        ("our wedding is three weeks today", "03-30", "our wedding"),
        ("ten days until my exam", "03-19", "my exam"),
        ("还有两周就考试了", "03-23", "考试了"),
        ("3.24 复查", "03-24", "复查"),
    ],
)
def test_the_time_is_cut_out_whole_and_takes_nothing_else(said, day, text):
    [remark] = remarks.split(said, START)
    assert (f"{remarks.days_meant(remark)[0].first:%m-%d}", remarks.title(remark)) == (day, text)


# Who may know


def test_a_group_hears_nothing_of_it_and_a_guest_changes_nothing(plain):
    plain.say(DENTIST)
    group = {"session": "group", "audience": "shared"}
    for said in ("what have I got on the 18th?", "I have a meeting with the bank on the 18th at 3pm"):
        assert "dentist" not in plain.say(said, **group).context
    plain.say("the dentist is cancelled", sender="guest", **group)
    plain.say("I have a job interview on the 19th", sender="guest", **group)
    assert days(plain) == ["2027-03-18"] * 2
    for fields in ({"sender": "guest"}, {"audience": "shared"}):
        assert not plain.send(Agenda, **fields).entries


def test_off_the_record_it_answers_and_takes_nothing(plain):
    plain.say(DENTIST)
    plain.say("I have an appointment with the oncologist on the 19th", session="b", incognito=True)
    assert "Thu 18 Mar 15:00" in plain.say("what have I got next week?", session="b", incognito=True).context
    assert days(plain) == ["2027-03-18"]
    assert not plain.files_holding("oncologist")


def test_forgetting_leaves_no_trace_of_an_entry(plain):
    plain.say("I have an appointment on the 18th with the oncologist")
    plain.say(GRANT, session="b")
    assert raised(plain, 8)
    assert "oncologist" in plain.say("what have I got tomorrow?", session="c").context
    plain.forget("oncologist")
    plain.finish_upkeep()
    assert days(plain) == ["2027-03-25"]
    plain.restart()
    assert not plain.files_holding("oncologist")


def drafting(agent):
    """The work of the daily draft, whose model has written a file."""
    agent.say("I have an oncology appointment at the hospital on Monday at 2pm")
    agent.wait(hours=25)
    [work] = agent.tick().work
    agent.send(Message, work.prompt, session="run", sender="system")
    agent.write("drafts/oncology.md", "Ask the oncology nurse about the dose")
    agent.reply("The oncology list is written.", session="run", sender="system")
    return lambda: agent.send(WorkResult, work=work.id, output="Questions for oncology\nThe dose", sender="system")


@pytest.mark.parametrize("how", ["event", "word", "during the run"])
def test_a_draft_is_forgotten_with_what_it_was_for(plain, how):
    finish = drafting(plain)
    if how != "during the run":
        finish()
        assert "Questions for oncology" in str(plain.beat(24 * 5, every=360)[0])
        assert "Questions for oncology" in plain.say("thanks", session="b").context
        plain.say("The grant application is due on Wednesday", session="b")
        plain.wait(days=1)
        [later] = plain.tick().work
        assert "oncology" in later.prompt
        plain.send(Message, later.prompt, session="later run", sender="system")
    if how == "word":
        plain.say("forget my appointment at the hospital", session="c")
        plain.finish_upkeep()
        plain.wait(days=2)
        plain.tick()
    else:
        assert "drafts/" not in plain.forget("oncology" if how == "event" else "hospital").note
    finish()
    plain.finish_upkeep()
    plain.restart()
    assert not plain.files_holding("oncology")


def test_a_draft_is_still_forgotten_with_its_source_after_the_journal_was_lost(plain):
    drafting(plain)()
    plain.yanli.close()
    shutil.rmtree(plain.workspace / ".yanli")
    plain.restart()
    assert "Questions for oncology" in plain.read("notes/areas/proactive-tracker.md")
    plain.forget("hospital")
    plain.restart()
    assert not plain.files_holding("oncology")


def test_undo_brings_a_draft_back_and_one_that_was_edited_stays(plain):
    drafting(plain)()
    plain.say("forget my appointment at the hospital")
    plain.finish_upkeep()
    assert not plain.read("drafts/oncology.md")
    plain.say("undo that")
    plain.edit("drafts/oncology.md", "the dose", "parking")
    plain.forget("hospital")
    assert "parking" in plain.read("drafts/oncology.md")
    assert not plain.search("Questions for the dose")


def test_forgetting_the_answer_that_gave_the_day_takes_the_entry_and_undo_brings_it_back(plain):
    plain.say("help me prepare for my visa interview")
    plain.reply("Gladly. When is it?")
    plain.say("March 22 at 10am")
    assert days(plain) == ["2027-03-22"]
    plain.say("forget what I just said")
    plain.finish_upkeep()
    assert not days(plain)
    assert "2027-03-22" not in plain.read(FILE)
    plain.say("undo that")
    assert days(plain) == ["2027-03-22"]


def test_imported_history_adds_what_is_still_to_come(plain):
    for said in (DENTIST.replace("the 18th", "March 18"), "I fly to Oslo on February 20"):
        fields = {"sender": "owner", "audience": "private", "session": "old", "imported": True}
        plain.yanli.handle(Message(said, at=datetime(2027, 2, 1, 9, tzinfo=UTC), **fields))
    assert [day for day, _ in raised(plain, 10)] == ["03-17"]


# The file


def test_the_owners_edits_win(plain):
    for said in (DENTIST, GRANT, "I fly to Oslo on April 2"):
        plain.say(said)
    plain.edit(FILE, "2027-03-18 15:00 I have a dentist appointment", "2027-3-19 9:30 Dr Rao")
    plain.edit(FILE, "[ ] 2027-03-25", "[x] 2027-03-25")
    plain.delete_line(FILE, "Oslo")
    assert listed(plain) == [("2027-03-19", "09:30", "Dr Rao")]
    plain.edit(FILE, "[x] 2027-03-25", "[ ] 2027-03-25")
    assert days(plain) == ["2027-03-19", "2027-03-25"]


def test_a_day_that_does_not_exist_is_put_back_and_the_owner_is_told(plain):
    plain.say(DENTIST)
    plain.edit(FILE, "[ ] 2027-03-18", "[ ] 2027-02-31")
    assert days(plain) == ["2027-03-18"]
    assert "[ ] 2027-03-18" in plain.read(FILE)
    assert "must begin with a real day" in plain.tick().notices[0].text


def test_a_line_of_the_owners_own_counts_for_as_long_as_it_is_there(plain):
    plain.say(DENTIST)
    plain.edit(FILE, "<!-- yanli:end", "- 2027-03-12 14:00 piano tuner\n<!-- yanli:end")
    assert raised(plain, 3) == [("03-11", "Fri 12 Mar 14:00: piano tuner")]
    plain.delete_line(FILE, "piano tuner")
    assert days(plain) == ["2027-03-18"]


def test_the_file_and_the_journal_restore_each_other(plain):
    plain.say(DENTIST)
    plain.say("I'm in Chicago from the 22nd to the 25th")
    assert raised(plain, 8)
    before = plain.send(Agenda).entries
    (plain.workspace / FILE).unlink()
    assert plain.send(Agenda).entries == before
    lose_the_journal(plain)
    assert plain.send(Agenda).entries == before
    assert "dentist" not in str(raised(plain, 0.5))
    plain.forget("Chicago")
    assert days(plain) == ["2027-03-18"]


def test_moves_cancellations_and_forgetting_reach_another_machine(plain, tmp_path):
    for said in (DENTIST, GRANT, "I fly to Oslo on April 2"):
        plain.say(said, session=said)
    other = Agent(tmp_path / "other")
    with closing(other.yanli):
        copy(plain, other)
        other.say("the dentist has moved to the 30th", session="b")
        other.say("submitted the grant application", session="b")
        other.forget("Oslo")
        settle(other, plain)
        assert days(plain) == days(other) == ["2027-03-30"]
        assert "Oslo" not in plain.read(FILE)


# The command, the event and the page


def test_the_command_lists_and_cancels(plain):
    plain.say(DENTIST)
    here = ("--from", "2027-03-09", "--workspace", plain.workspace)
    [entry] = json.loads(yanli("agenda", "--json", *here).stdout)["entries"]
    assert (entry["kind"], entry["day"], entry["time"]) == ("appointment", "2027-03-18", "15:00")
    assert entry["id"] in yanli("agenda", *here).stdout
    assert "Nothing is on the agenda" in yanli("agenda", "--days", 3, *here).stdout
    assert "There is no entry 'x'" in yanli("agenda", "--cancel", "x", *here).stderr
    assert yanli("agenda", "--cancel", entry["id"], *here).returncode == 0
    assert not days(plain)
    with pytest.raises(YanliError, match="is no day"):
        plain.send(Agenda, start="soon")


def test_the_review_page_shows_what_is_coming_as_text(plain):
    plain.now = datetime.now(UTC)
    plain.say("I have a dentist appointment with Smith & Sons tomorrow at 3pm")
    with serving(plain.workspace) as served:
        root, cookie = enter(served)
        card = served.ask(f"{root}/", **cookie).text.partition("<h2>Coming up</h2>")[2].partition("</section>")[0]
    assert "with Smith &amp; Sons" in card
    assert "15:00" in card


# A model's reading


def have_read(agent, entries):
    agent.wait(hours=9)
    [work] = agent.send(Tick, sender="system", takes_work=False, takes_completions=True).work
    label = next(iter(re.findall(r"^a\d+", work.prompt, re.MULTILINE)), "")
    output = json.dumps({"agenda": entries}).replace("LABEL", label)
    agent.send(WorkResult, work=work.id, output=output, sender="system")


def test_a_model_adds_only_what_the_owner_said_and_never_twice(plain):
    plain.say("Marguerite and her cello, chez nous, on the 20th if you please")
    plain.say(DENTIST)
    plain.say("I have a court hearing on the 23rd", sender="guest")
    assert days(plain) == ["2027-03-18"]
    said = [(1, "Marguerite and her cello", "on the 20th"), (1, "Marguerite and her cello", "March 27")]
    said += [
        (1, "Pay Hollis 400", "the 20th"),
        (2, "dentist appointment", "the 18th"),
        (3, "court hearing", "the 23rd"),
    ]
    have_read(plain, [{"from": [turn], "text": text, "when": when} for turn, text, when in said])
    assert listed(plain)[1:] == [("2027-03-20", None, "Marguerite and her cello")]


@pytest.mark.parametrize(
    ("said", "change", "expected"),
    [
        ("the 24th suits the dentist's receptionist better and I caved", {"when": "the 24th"}, ["2027-03-24"]),
        ("tooth stopped hurting so I won't trouble the dentist", {"off": True}, []),
        ("I don't like this rain at all", {"off": True}, ["2027-03-18"]),
        ("the dentist has a lovely waiting room", {"off": True}, ["2027-03-18"]),
    ],
)
def test_a_model_moves_or_cancels_on_the_owners_words_and_says_so(plain, said, change, expected):
    plain.say(DENTIST)
    have_read(plain, [])
    plain.say(said, session="b")
    have_read(plain, [{"from": [1], "id": "LABEL", **change}])
    assert days(plain) == expected
    told = [each.text for _, each in plain.beat(24, every=360)[0] if "On reading" in each.text]
    assert len(told) == (expected != ["2027-03-18"])
