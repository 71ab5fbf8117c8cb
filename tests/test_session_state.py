"""SESSION-STATE.md: what it holds of each conversation, with a model's summary and without."""

import shutil

from yanli.memory import session_state
from yanli.memory.session_state import Summary
from yanli.store import turns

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
    assert "**Decided:** Spend at most 4,200 euros" in state and "**Next:** Pick a hotel" in state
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
