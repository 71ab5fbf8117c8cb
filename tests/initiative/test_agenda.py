"""The agenda: when an entry is raised, its file, what erases it, and a model's say in it."""

import json
import re
import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest

from yanli import Agenda, Message, Tick, WorkResult, YanliError
from yanli.initiative.agenda_lines import FILE

from ..helpers import Agent, yanli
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
