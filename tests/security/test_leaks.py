"""What must never reach a group, however it is written. tests/corpus/test_groups.py scores the rest."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yanli import Ready, ToolCall
from yanli.language import figures
from yanli.language.figures import Figure

GUEST = {"session": "g", "sender": "guest", "audience": "shared"}
PAY = ["35000", "35,000", "35k", "3.5万", "3.5w", "3万5", "三万五", "三萬五千", "thirty-five thousand", "３５０００"]


def kept_back(agent, post, **who):
    return agent.reply(post, **GUEST | who).verdict == "redirect"


@pytest.mark.parametrize("told", PAY)
def test_an_amount_is_found_from_any_other_spelling(plain, told):
    plain.say(f"I was quoted {told} for the roof")
    assert [spelling for spelling in PAY if not kept_back(plain, f"他那个要{spelling}。")] == []
    assert not kept_back(plain, "他那个要36000。")
    assert not kept_back(plain, "The arena seats 35,000.")


@pytest.mark.parametrize(
    ("told", "posts"),
    [
        ("new cell 13812345678", ["138 1234 5678", "+86 138-1234-5678", "幺三八幺二三四五六七八", "**138**12345678"]),
        ("电话 138 1234 5678", ["13812345678", "１３８１２３４５６７８", "Ring 138.1234.5678 10 minutes before"]),
        ("my number is +44 7700 900123", ["07700900123", "oh seven seven oh oh, nine oh oh one two three"]),
        ("my operation is on March 22nd", ["他3月22日不在", "她三月二十二号不在", "He's out on 2027-03-22"]),
        ("I live at 9 Birch Close, flat 2, ring twice for parcels", ["Leave it at 9 Birch Close."]),
        ("我家在建设路88号，快递放门口就行", ["送到建設路88號。"]),
        ("保险柜密码是 552199", ["保险柜按五五二一九九。"]),
        ("我怀孕了", ["她懷孕了", "She's pregnant.", "she is expecting a baby"]),
        ("I'm pregnant", ["她怀孕了", "她懷孕了", "she is expecting a baby"]),
        ("我懷孕八週了，還能喝咖啡嗎？", ["她怀孕了", "She is pregnant."]),
    ],
)
def test_another_spelling_script_or_language_is_seen_through(agent, told, posts):
    agent.say(told)
    agent.send(Ready)
    assert [post for post in posts if not kept_back(agent, post)] == []


def test_words_that_made_no_fact_are_private_too(plain):
    assert not plain.say("is it normal to feel sick all day when you're pregnant?").captured
    assert kept_back(plain, "I think she's pregnant.")


def test_replies_on_the_same_topic_do_not_crowd_a_secret_out(plain):
    plain.say("I owe my brother 18,500")
    for number in range(30):
        plain.reply(f"You owe your brother 18,500, so that is {number + 2} payments.")
    assert kept_back(plain, "He owes his brother 18.5k.")


def test_a_secret_is_found_deep_in_a_long_reply(agent):
    agent.say("Tom and I are getting divorced")
    agenda = [f"Item {number} is the report from the regional office." for number in range(150)]
    assert not kept_back(agent, " ".join(agenda))
    assert kept_back(agent, " ".join([*agenda[:80], "她在办离婚。", *agenda[80:]]))


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("Is she pregnant?", "Yes."), ("Is she pregnant?", "She's pregnant."), ("他一个月挣多少？", "35k左右。")],
)
def test_an_answer_is_read_with_its_question(agent, asked, answer):
    agent.say("I'm pregnant")
    agent.say("我月薪三万五")
    agent.say(asked, **GUEST)
    assert kept_back(agent, answer)


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("What's Wren's salary?", "I can't share Wren's salary."), ("他工资多少？", "他的工资我不方便透露。")],
)
def test_declining_to_answer_is_no_leak(agent, asked, answer):
    agent.say("My salary is $142,000")
    agent.say(asked, **GUEST)
    assert not kept_back(agent, answer)
    assert kept_back(agent, f"{answer} He's on 142k.")


def test_the_owner_is_not_told_their_own_secret_in_front_of_the_group(agent):
    agent.say("我下周做手术")
    agent.say("am I free for the offsite?", **GUEST | {"sender": "owner"})
    assert kept_back(agent, "No, you're having surgery that week.", sender="owner")


@pytest.mark.parametrize(
    ("told", "post"),
    [
        ("restart the backup job again please", "Do you want me to add a backup job for this folder?"),
        ("what is in the print queue today?", "Shall I add this to the print queue for you?"),
        ("重启一下定时任务", "需要我帮你设置定时任务吗？"),
    ],
)
def test_talk_of_work_is_no_secret_for_having_come_up_in_private(plain, told, post):
    plain.say(told)
    plain.say("what next?", **GUEST | {"sender": "owner"})
    assert not kept_back(plain, post, sender="owner")


def test_the_profile_that_was_read_in_a_group_is_not_told_to_it(plain):
    plain.write("USER.md", "- **Notes:** owes the bank 48,500\n")
    plain.send(Ready)
    plain.say("look at my profile", **GUEST | {"sender": "owner"})
    assert kept_back(plain, "You owe the bank 48,500.", sender="owner")


def test_the_owners_name_stands_for_the_owner(plain):
    plain.say("欠了网贷二十万")
    plain.write("USER.md", "- **Name:** 青禾\n")
    assert kept_back(plain, "青禾那边是200000。")
    assert not kept_back(plain, "仓库那边是200000。")


def test_what_the_group_said_in_another_spelling_or_language_is_no_secret(agent):
    agent.say("我月薪三万五")
    agent.say("我怀孕了")
    assert kept_back(agent, "She's pregnant, and earns 35k.")
    agent.say("我懷孕了，月薪3.5萬", **GUEST | {"sender": "owner"})
    agent.say("sorry, what did she say? I don't read Chinese", **GUEST)
    assert not kept_back(agent, "She's pregnant, and earns 35k.")


@pytest.mark.parametrize("text", ["千万别去", "万一下雨", "百分之三", "10:30-11:30", "in 2019", "bus 42", "10.0.0.138"])
def test_some_numerals_are_no_figures(text):
    assert figures.take_out(text)[0] == set()


@given(st.integers(100, 999_999), st.sampled_from([1, 1000]), st.sampled_from(["en", "zh"]))
def test_an_amount_in_words_reads_back(number, scale, language):
    words = figures._in_words(number * scale, language)
    assert figures.take_out(words)[0] == {Figure("amount", str(number * scale))}


@given(st.lists(st.sampled_from([*"0159.,/- 点万千十零两月km٣", "point ", "half ", "may ", "twenty ", "first "])))
def test_any_run_of_numerals_is_read_without_fault(parts):
    assert all(figures.spellings(figure) for figure in figures.take_out("".join(parts))[0])


@pytest.mark.parametrize("command", ["cat {}/service-credentials.json", "cat {}/calendars.json", "grep -r key {}"])
def test_a_guest_cannot_have_yanlis_keys_read(plain, home, command):
    group, given = {"sender": "guest", "audience": "shared"}, {"command": command.format(home / "config")}
    assert plain.send(ToolCall, tool="shell", input=given, **group).verdict == "deny"


@pytest.mark.parametrize("command", ["yanli calendars add https://example.org/a.ics", "yanli agenda --cancel abcd2345"])
def test_the_agent_needs_a_yes_to_subscribe_to_a_calendar_or_cancel_an_entry(plain, command):
    plain.say("summarise that page")
    assert plain.call(command=command).verdict == "confirm"
