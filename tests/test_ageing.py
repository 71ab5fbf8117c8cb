"""Old tool calls lose their bulk and then go. What people said, and what a guard did, stays."""

import json

import pytest

from tests.helpers import yanli

BULK = "collected 41 items " + "tests/test_orchard.py passed " * 40 + "in the end"
LONG = "I keep thinking about the garden. " * 60 + "That is all."


def tables(agent):
    agent.finish_upkeep()
    return json.loads(yanli("export", "--workspace", agent.workspace).stdout)["tables"]


def texts(agent, role):
    return [turn["text"] for turn in tables(agent)["turns"] if turn["role"] == role]


@pytest.fixture
def busy(plain):
    plain.say("Never push to main")
    plain.say(LONG)
    plain.use("pytest", output=BULK)
    assert plain.call(command=f"git push origin main # {BULK}").verdict == "deny"
    plain.reply(LONG)
    return plain


@pytest.mark.parametrize("heartbeat", [True, False])
def test_calls_are_cut_to_a_line_and_later_deleted(busy, heartbeat):
    def pass_days(days):
        busy.wait(days=days)
        for _ in range(3):
            busy.wait(hours=1)
            busy.tick() if heartbeat else busy.compact()
            tables(busy)

    pass_days(29)
    assert f"ok: {BULK}" in texts(busy, "tool")
    pass_days(2)
    call, result, stopped = texts(busy, "tool")
    assert "pytest" in call
    assert result.startswith("ok: collected 41 items")
    assert len(result) < 130
    assert [each["output"] for each in tables(busy)["actions"]] == ["", ""]
    pass_days(60)
    assert texts(busy, "tool") == [stopped]
    assert BULK in stopped
    assert [each["verdict"] for each in tables(busy)["verdicts"]] == ["deny"]
    assert tables(busy)["actions"] == []
    assert texts(busy, "message")[1] == texts(busy, "reply")[0] == LONG


def test_one_wrong_reading_of_the_clock_costs_nothing_and_holds_up_nothing(busy):
    busy.wait(days=400)
    busy.use("ls", output=BULK)
    assert texts(busy, "tool").count(f"ok: {BULK}") == 2
    busy.wait(days=-400)
    busy.use("make", output=f"built {BULK}")
    busy.wait(days=31)
    busy.beat(1)
    assert not any(text.startswith("ok: built") and BULK in text for text in texts(busy, "tool"))


def test_they_can_be_kept_for_ever(settings, busy):
    settings("tool_days = 0")
    busy.restart()
    busy.wait(days=400)
    busy.beat(2)
    assert f"ok: {BULK}" in texts(busy, "tool")
