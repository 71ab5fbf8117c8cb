"""A clock that is wrong for a while does no lasting harm, and a machine that was really off catches up."""

from contextlib import contextmanager
from datetime import timedelta

import pytest

from yanli import Inbox

from ..conduct.test_healing import MISSING, learn

errors = pytest.mark.parametrize("days", [365, -365])


@contextmanager
def clock_off(agent, days):
    agent.now += timedelta(days)
    yield
    agent.now -= timedelta(days)


def one_tick(agent, days):
    with clock_off(agent, days):
        return agent.beat(hours=1 / 60, every=1)


def times(found, word):
    return [f"{at:%d %H}" for at, each in found if word in str(each)]


@pytest.fixture
def planned(plain):
    plain.jobs("add", name="daily", prompt="Write the summary", schedule="0 12 * * *")
    plain.jobs("add", name="beat", prompt="Sweep the queue", schedule="every 2d")
    plain.jobs("add", name="once", prompt="Order the cake", schedule="2027-03-11T15:00")
    plain.say("Remind me every day at 8pm to take my pills")
    plain.say("Remind me on 11 March at 10am to renew the permit")
    plain.say("Remind me today at 2pm to call the vet")
    return plain


def goes_on_as_planned(agent):
    notices, work = agent.beat(hours=44)
    assert (times(notices, "pills"), times(notices, "permit")) == (["10 20", "11 20"], ["11 10"])
    assert (times(notices, "vet"), times(notices, "issed")) == ([], [])
    assert (times(work, "the summary"), times(work, "the cake")) == (["10 12", "11 12"], ["11 15"])
    assert times(work, "the queue") == ["11 09"]
    assert "missed" not in {run.status for run in agent.jobs("history").runs}


@pytest.mark.parametrize("days", [365, 20, -365, -20_000])
def test_one_wrong_tick_changes_no_schedule(planned, days):
    planned.beat(hours=24)
    one_tick(planned, days)
    goes_on_as_planned(planned)


def test_a_clock_that_is_ahead_for_hours_is_taken_back_too(planned):
    planned.beat(hours=20)
    with clock_off(planned, 365):
        planned.beat(hours=4)
    goes_on_as_planned(planned)


def test_two_different_wrong_ticks_are_taken_back(planned):
    planned.beat(hours=24)
    for days in (365, 3650, -365):
        one_tick(planned, days)
    goes_on_as_planned(planned)


@errors
def test_the_very_first_tick_may_be_wrong(planned, days):
    one_tick(planned, days)
    assert times(planned.beat(hours=24)[0], "vet") == ["09 14"]
    goes_on_as_planned(planned)


def test_a_clock_in_the_wrong_time_zone_costs_no_reminder(planned):
    planned.beat(hours=1)
    one_tick(planned, 8 / 24)
    assert times(planned.beat(hours=6)[0], "vet") == ["09 14"]


def test_what_was_never_missed_leaves_the_inbox_and_what_was_ended_stays_so(planned):
    planned.beat(hours=24)
    notices, _ = one_tick(planned, 365)
    planned.send(Inbox, "end", notice=next(each.id for _, each in notices if "pills" in each.text))
    planned.tick()
    assert not [each for each in planned.send(Inbox, "list").notices if "permit" in each.text]
    assert not times(planned.beat(hours=24)[0], "pills")


def test_a_clock_that_stays_behind_goes_on_with_what_repeats(planned):
    planned.beat(hours=24)
    with clock_off(planned, -3653):  # as with a flat battery
        notices, work = planned.beat(hours=24)
    assert (len(times(notices, "pills")), len(times(work, "the summary"))) == (1, 1)
    notices, work = planned.beat(hours=24)
    assert (times(notices, "vet"), times(notices, "permit"), times(notices, "pills")[-1]) == ([], ["11 10"], "11 20")


def test_weeks_away_are_caught_up_once(planned):
    planned.beat(hours=24)
    planned.wait(days=21)
    first, _ = planned.beat(hours=0.5)
    one_tick(planned, -365)
    notices, work = planned.beat(hours=12)
    assert [each.text for _, each in first if "permit" in each.text and "issed" in each.text]
    assert (times(notices, "permit"), len(times(notices, "pills")), len(times(work, "the cake"))) == ([], 1, 1)


@errors
def test_nothing_is_erased_for_an_age_that_it_has_not_reached(plain, days):
    learn(plain)
    plain.say("Don't push anything until Friday")
    plain.say("My locker is number 214907", session="b")
    plain.say("Forget my locker number", session="b")
    plain.tick()
    rules = plain.read("SESSION-STATE.md")
    one_tick(plain, days)
    plain.tick()
    assert "until Friday" in rules
    assert "until Friday" in plain.read("SESSION-STATE.md")
    plain.say("undo that", session="b")
    assert "214907" in plain.search("locker")[0]
    assert plain.call(command="git push").verdict == "deny"
    assert "magick" in plain.use("convert b.png small.png", ok=False, output=MISSING).context


def test_a_message_with_a_wrong_clock_ends_no_hold_and_no_rule(plain):
    plain.say("Don't push anything until Friday")
    plain.say("From now on answer in bullet points until Friday")
    with clock_off(plain, 365):  # which may as well be the first message after a year away
        assert "bullet points" not in plain.say("hello", session="b").context
    assert "bullet points" in plain.say("hello", session="c").context
    assert plain.call(command="git push").verdict == "deny"
    assert all(rule in plain.read("SESSION-STATE.md") for rule in ("bullet points", "push anything"))
    plain.wait(days=5)
    assert "bullet points" not in plain.say("hello", session="d").context


def test_after_weeks_away_what_was_forgotten_is_erased_once_the_time_has_held(plain):
    plain.say("My locker is number 214907")
    plain.say("Forget my locker number")
    plain.wait(days=21)
    plain.beat(hours=1)
    assert plain.files_holding("214907") == []
