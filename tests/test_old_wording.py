"""What follows an edit in a file: the old wording is current nowhere, and no guard is loosened."""

import pytest

from yanli import Inbox, Search

LOG = "memory/2027-03-09.md"


def edit_fact(agent, old, new):
    """The fact's own line, and not the task's."""
    lines = agent.read("SESSION-STATE.md").splitlines(True)
    assert any(old in line and "tier=" in line for line in lines)
    agent.write("SESSION-STATE.md", "".join(line.replace(old, new) if "tier=" in line else line for line in lines))


def assert_current_nowhere(agent, old, question):
    assert old not in agent.say(question, "new").context
    agent.finish_upkeep()
    assert all(hit.outdated for hit in agent.send(Search, f"{question} {old}").hits if old in hit.text)
    assert all(" [→ " in line for line in agent.read(LOG).splitlines() if old in line)
    assert old not in agent.read("SESSION-STATE.md") + agent.read("MEMORY.md")


@pytest.mark.parametrize(
    ("said", "again", "echo", "question"),
    [
        (
            "My locker code is 48213.",
            "my locker code is 48213",
            "Noted: your locker code is 48213.",
            "My locker code?",
        ),
        (
            "我的储物柜号码是 48213。",
            "我的储物柜号码是 48213",
            "好的，你的储物柜号码是 48213。",
            "我的储物柜号码是多少？",
        ),
        (
            "My locker code is 48213. I'm allergic to peanuts.",
            "My locker code is 48213. Is the pool open?",
            "Noted.",
            "My locker code?",
        ),
    ],
)
def test_a_fact_that_was_said_twice(plain, said, again, echo, question):
    for session, words in (("a", said), ("b", again)):
        plain.say(words, session)
        plain.reply(f"{echo} Swimming starts at noon.", session)
    edit_fact(plain, "48213", "90517")
    assert_current_nowhere(plain, "48213", question)
    assert "90517" in plain.say(question, "newer").context
    assert "Swimming starts at noon" in " ".join(plain.search("swimming"))
    plain.forget("90517")
    assert plain.files_holding("48213") == plain.files_holding("90517") == []


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("line", ["fact", "task"])
def test_a_fact_that_is_the_task(plain, times, line):
    for session in "ba"[-times:]:
        plain.say("Write the report for Acme with a budget of $4,000.", session)
    if line == "fact":
        edit_fact(plain, "$4,000", "$6,500")
    else:
        plain.edit(
            "SESSION-STATE.md",
            "** Write the report for Acme with a budget of $4,000",
            "** Write the report for Acme with a budget of $6,500",
        )
    assert_current_nowhere(plain, "$4,000", "What is the budget of the Acme report?")
    assert "**Current task:** Write the report for Acme with a budget of $6,500." in plain.read("SESSION-STATE.md")
    plain.compact()
    context = plain.say("go on").context
    assert "$6,500" in context
    assert "$4,000" not in context


def test_an_edited_rule_blocks_more_and_never_less(plain):
    plain.say("Never push to main.")
    edit_fact(plain, "main.", "release.")
    for branch, verdict in (("release", "deny"), ("main", "deny"), ("docs", "allow")):
        assert plain.call(command=f"git push origin {branch}").verdict == verdict
    assert any("Still blocked: push to main" in each.text for each in plain.send(Inbox).notices)


def test_a_reworded_rule_keeps_its_one_hold(plain):
    plain.say("Never push to main.")
    edit_fact(plain, "Never push to main.", "Never push to the main branch.")
    assert plain.call(command="git push origin main").verdict == "deny"
    assert not plain.send(Inbox).notices
    plain.say("You can push to main now.")
    assert plain.call(command="git push origin main").verdict == "allow"
    assert "Never push" not in plain.say("hello", "new").context


def test_the_owner_hears_that_an_edited_rule_has_left_the_groups(plain):
    plain.say("Always reply in English.")
    assert "English" in plain.say("hello", "club", audience="shared", sender="guest").context
    edit_fact(plain, "English", "French")
    assert "French" not in plain.say("hello", "choir", audience="shared", sender="guest").context
    assert any("only in private" in each.text for each in plain.send(Inbox).notices)


@pytest.mark.parametrize("times", [1, 2])
def test_the_working_buffer_and_recovery_do_not_give_the_old_words_back_unmarked(plain, times):
    plain.say("Help me plan the move to the new gym", context_used=0.8)
    for _ in range(times):
        plain.say("My locker code is 48213.", context_used=0.8)
        plain.reply("Noted: your locker code is 48213.")
    edit_fact(plain, "48213", "59324")
    plain.compact()
    context = plain.say("go on").context
    assert "59324" in context and "48213" not in context
    plain.finish_upkeep()
    held = [line for line in plain.read("memory/working-buffer.md").splitlines() if "48213" in line]
    assert held and all("[→ no longer current]" in line for line in held)
