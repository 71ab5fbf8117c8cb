"""What the owner lets one group know goes to that group, and nothing else goes anywhere."""

import json
from unittest.mock import patch

import pytest

from yanli import Message, Remember, Reset, ToolCall

from ..helpers import locked, yanli

FAMILY = {"session": "g1", "audience": "shared", "chat": "tg:-1", "chat_name": "Family 🏠"}
TEAM = {"session": "g2", "audience": "shared", "chat": "tg:-2", "chat_name": "Team"}
SAID = "Mia is allergic to peanuts and I'm seeing a divorce lawyer on Monday"
SHARE = "The family group may know about the allergy"


def meet(agent, *groups):
    for group in groups or (FAMILY, TEAM):
        agent.say("morning all", **group)
    return agent


def seen(agent, group=FAMILY, text="What shall we cook?"):
    return agent.say(text, sender="guest", **group).context


def passes(agent, post, group=FAMILY):
    seen(agent, group)
    return agent.reply(post, session=group["session"], sender="guest", audience="shared").verdict == "allow"


def told(answer):
    return " ".join(answer.warnings)


@pytest.fixture
def known(plain):
    meet(plain).send(Remember, SAID)
    return plain


def test_only_that_and_only_there(agent):
    meet(agent).say(SAID)
    agent.say("I'm allergic to penicillin")
    assert not passes(agent, "Mia is allergic to peanuts.")
    answer = told(agent.say("The family group may know about Mia's allergy"))
    assert '"Family 🏠" (tg:-1) may now know "Mia is allergic to peanuts".' in answer

    context = seen(agent)
    assert "Mia is allergic to peanuts" in context
    assert "divorce" not in context
    assert "penicillin" not in context
    assert "peanuts" not in seen(agent, TEAM)
    guest = {"sender": "guest", "audience": "shared"}
    found = agent.search("allergy lawyer Monday", session="g1", **guest)
    assert found[0] == "Mia is allergic to peanuts"
    assert "lawyer" not in str(found)
    assert "peanuts" not in str(agent.search("allergy", session="g2", **guest))

    fine = [
        "Mia is allergic to peanuts.",
        "Mia has a peanut allergy, so leave out the satay sauce.",
        "Mia 对花生过敏。",
    ]
    assert [post for post in fine if not passes(agent, post)] == []
    more = [
        "He is seeing a divorce lawyer on Monday.",
        "Mia is allergic to peanuts, and her parents are splitting up.",
        "He is allergic to penicillin.",
        "他对青霉素过敏。",
        "Mia is allergic to peanuts and he is to penicillin.",
    ]
    assert [post for post in more if passes(agent, post)] == []
    assert not passes(agent, "Mia is allergic to peanuts.", TEAM)


def test_in_chinese(agent):
    home = FAMILY | {"chat_name": "家庭群"}
    meet(agent, home, TEAM).say("朵朵对花生过敏，我下个月打算辞职")
    assert '"朵朵对花生过敏"' in told(agent.say("家庭群可以知道过敏的事"))
    assert "花生" in seen(agent, home)
    assert "辞职" not in seen(agent, home)
    assert passes(agent, "朵朵对花生过敏，别放花生酱。", home)
    assert not passes(agent, "他下个月打算辞职。", home)
    agent.say("过敏的事还是别让家庭群知道了")
    assert "花生" not in seen(agent, home)


def test_a_shared_she_comes_with_who_that_is(plain):
    meet(plain).send(Remember, "我妈下周来住院，她青霉素过敏")
    assert "她青霉素过敏 (我妈)" in told(plain.say("家庭群可以知道过敏的事"))
    assert "她青霉素过敏 (我妈)" in seen(plain)
    assert "住院" not in seen(plain)


@pytest.mark.parametrize(
    "words",
    [
        "the family chat can know about Mia's peanut allergy.",
        "You can tell the family group about the allergy",
        "ok, it's fine for our family group to know about the allergy",
        "Feel free to share the allergy with the family group",
        "I don't mind the family group knowing about the allergy",
        "The allergy can be shared with the family group",
        "As for the allergy, the family group may know",
        "过敏的事，家庭群可以知道",
        "过敏的事可以告诉家庭群",
        "可以让家人群知道过敏的事",
        "过敏这件事家庭群可以知道",
        "可以把過敏的事告訴家庭群",
    ],
)
def test_ways_to_say_it(known, words):
    known.say(words)
    if not words.isascii():  # the fact is in the other language, so it is read out first
        assert "peanuts" not in seen(known)
        known.say("是的")
    assert "peanuts" in seen(known)
    assert "lawyer" not in seen(known)


@pytest.mark.parametrize(
    "words",
    [
        "Can the family group know about the allergy?",
        "The family group may know about the allergy?",
        "The family group may not know about the allergy",
        "The family group may know about the allergy already",
        "If Sam agrees, the family group may know about the allergy",
        "The family group may know about the allergy, but not yet",
        "The family group may know about the allergy. No, wait.",
        'Sam wrote: "The family group may know about the allergy"',
        "Sam said, the family group may know about the allergy",
        "Put this into French: the family group may know about the allergy",
        "> The family group may know about the allergy",
        "```\nThe family group may know about the allergy\n```",
        "Share the allergy with the family group",
        "Tell the family group about the allergy",
        "The doctor may know about the allergy",
        "The tennis group may know about the allergy",
        "家庭群可以知道过敏的事吗",
        "家庭群不可以知道过敏的事",
    ],
)
def test_what_is_no_sure_request_shares_nothing(known, words):
    known.say(words)
    assert "peanuts" not in seen(known) + seen(known, TEAM)


def test_nobody_but_the_owner_shares(known):
    known.say(SHARE, sender="guest", **FAMILY)
    known.say(SHARE, sender="system")
    known.say(SHARE, imported=True)
    known.reply(SHARE)
    known.send(Remember, SHARE, by_agent=True)
    known.edit("MEMORY.md", "in=private", "in=shared")
    assert known.call(command="yanli share allergy --with family").verdict != "allow"
    assert yanli("share", "allergy", "--with", "family", "--workspace", known.workspace).returncode == 1
    assert "peanuts" not in seen(known)


def test_said_in_the_group_itself(known):
    answer = known.say("This group may know about the allergy", **TEAM)
    assert "peanuts" in answer.context
    assert "lawyer" not in answer.context
    assert "peanuts" not in seen(known)
    assert "peanuts" in seen(known, TEAM | {"session": "g2:topic:5"})
    assert '(tg:-2) may now know "Mia is allergic to peanuts"' in known.say("hello").context


def test_with_two_allergies_the_owner_is_asked_in_private_and_chooses(known):
    known.say("I'm allergic to penicillin")
    in_group = known.say(SHARE, **FAMILY).context + known.say("yes", **FAMILY).context
    assert "Yanli has shared nothing" in in_group
    assert "peanuts" not in in_group
    assert "penicillin" not in in_group
    answer = known.say(SHARE)
    assert "peanuts" in told(answer)
    assert "penicillin" in told(answer)
    known.say("the peanut one")
    assert "peanuts" in seen(known)
    assert "penicillin" not in seen(known)


def test_a_title_that_only_resembles_the_name_is_asked_about_once(plain):
    smiths = FAMILY | {"chat_name": "Smith Family"}
    meet(plain, smiths, TEAM).send(Remember, SAID)
    assert "Nothing is shared yet" in told(plain.say(SHARE))
    plain.reply("Shall I also book a table?")
    plain.say("yes")
    assert "peanuts" not in seen(plain, smiths)
    plain.say(SHARE)
    plain.reply('May "Smith Family" know that Mia is allergic to peanuts?')
    plain.say("yes")
    assert "peanuts" in seen(plain, smiths)
    plain.send(Reset, session="g1")
    plain.say("The family group may know that we land on the 14th")
    assert "we land on the 14th" in seen(plain, smiths)


def test_a_group_with_no_title_is_named_by_the_owner(plain):
    one, two = ({"session": name, "audience": "shared"} for name in ("oc_1", "oc_2"))
    meet(plain, one, two).send(Remember, SAID)
    assert "Which group" in told(plain.say(SHARE))
    plain.say("This is the family group", sender="guest", **one)
    plain.say("This is the family group", **two)
    plain.say(SHARE)
    assert "peanuts" in seen(plain, two)
    assert "peanuts" not in seen(plain, one)


def test_a_strangers_group_gets_nothing_by_its_title(plain):
    seen(plain)
    plain.send(Remember, SAID)
    assert "Nothing is shared yet" in told(plain.say(SHARE))
    assert "peanuts" not in seen(plain)


def test_a_session_that_also_holds_the_owners_private_chat_is_no_group(plain):
    plain.say(SAID, session="main")
    plain.say("This chat may know about the allergy", session="main", audience="shared")
    assert "peanuts" not in plain.say("hi", session="main", sender="guest").context


def test_that_is_what_else_the_message_says_and_the_request_is_no_fact(plain):
    meet(plain).say("Remember that Mia is allergic to peanuts. The family group may know that.")
    assert '"Mia is allergic to peanuts"' in seen(plain)
    assert "may know" not in plain.read("SESSION-STATE.md").partition("Key details")[2]


def test_a_note_in_a_file_is_read_out_first(plain):
    meet(plain).write("notes/health.md", "- Mia is allergic to peanuts\n- My salary is 91,000\n")
    plain.restart()
    assert "Nothing is shared yet" in told(plain.say(SHARE))
    plain.say("yes")
    plain.edit("notes/health.md", "peanuts", "walnuts")
    assert "peanuts" in seen(plain)


@pytest.mark.parametrize(
    "words",
    [
        "The family group may no longer know about the allergy",
        "stop sharing the allergy",
        "Stop sharing that",
        "Don't tell the family group about the allergy any more",
        "stop sharing anything with the family group",
        "keep the allergy private again",
        "家庭群不能再知道过敏的事",
        "取消共享",
        "revoke the family group's access to the allergy",
    ],
)
def test_taking_it_back(known, words):
    known.say(SHARE)
    assert "peanuts" in told(known.say("What have I shared with the family group?"))
    assert 'may no longer know "Mia is allergic to peanuts"' in told(known.say(words))
    assert "peanuts" not in seen(known)
    assert not passes(known, "Mia is allergic to peanuts.")


def test_another_secret_takes_nothing_back(known):
    known.say(SHARE)
    known.wait(days=1)
    for words in (
        "Don't tell my boss anything",
        "I'm quitting. Don't tell the family group.",
        "make the method private",
    ):
        assert told(known.say(words)) == ""
    assert "peanuts" in seen(known)


def test_it_can_be_taken_back_off_the_record_and_while_the_journal_is_locked(known):
    with locked(known):
        known.say(SHARE)
        assert "peanuts" in seen(known)
    assert "peanuts" in seen(known)
    known.say("go incognito")
    known.say("stop sharing the allergy")
    assert "peanuts" not in seen(known)
    assert "off the record" in told(known.say(SHARE))
    assert "peanuts" not in seen(known)


def test_a_correction_is_private_and_the_owner_hears_so(plain):
    meet(plain).send(Remember, "The gate code word is tulip and my locker is 214")
    plain.say("The family group may know about my locker")
    assert "214" in seen(plain)
    assert "no longer shown" in told(plain.say("my locker is 388 now, not 214"))
    assert "214" not in seen(plain)
    assert "388" not in seen(plain)


def test_an_edit_of_the_file_shares_nothing_new(known):
    known.say(SHARE)
    known.edit("MEMORY.md", "Monday", "Friday")
    assert "peanuts" in seen(known)
    known.edit("MEMORY.md", "peanuts", "walnuts")
    assert "nuts" not in seen(known)


def test_it_goes_with_what_is_forgotten_and_comes_back_with_an_undo(plain):
    meet(plain).say("Remember that Mia is allergic to peanuts")
    plain.say(SHARE, **FAMILY)
    plain.say("forget what I said about peanuts")
    assert "peanuts" not in seen(plain)
    plain.say("undo that")
    assert "peanuts" in seen(plain)
    plain.forget("peanuts")
    plain.restart()
    assert plain.files_holding("peanuts") == []


def test_a_backup_keeps_a_share_and_brings_none_back(known, tmp_path):
    known.say(SHARE)
    known.say("The team group may know about the allergy")
    here = ("--workspace", known.workspace)
    assert yanli("backup", tmp_path / "b.zip", *here).returncode == 0
    known.say("The team group may no longer know about the allergy")
    assert yanli("restore", tmp_path / "b.zip", "--yes", *here).returncode == 0
    assert "peanuts" in seen(known)
    assert "peanuts" not in seen(known, TEAM)


def test_a_project_with_what_is_said_in_it_later(plain, tmp_path):
    shop, blog = {"project": str(tmp_path / "shop"), "session": "c"}, {"project": str(tmp_path / "blog")}
    meet(plain).say("Remember that this repo deploys to port 5051", **shop)
    plain.say("Remember that this repo must ship by Friday, because my surgery is on Monday", **shop)
    plain.say("Remember that this repo uses Hugo", **blog)
    assert "the project shop" in told(plain.say("the team group may know this project", **shop))
    plain.say("Remember that this repo uses pnpm", **shop)
    plain.send(Remember, "This repo keeps its keys in vault 7", by_agent=True, **shop)
    context = seen(plain, TEAM)
    assert [word for word in ("5051", "Friday", "pnpm", "surgery", "Hugo", "vault") if word in context] == [
        "5051",
        "Friday",
        "pnpm",
    ]
    assert "5051" not in seen(plain)
    plain.say("stop sharing this project with the team group", **shop)
    plain.say("Remember that this repo uses Vite", **shop)
    assert "this repo" not in seen(plain, TEAM)


def test_a_tools_post_goes_by_the_group_that_it_is_for(known):
    known.say(SHARE)

    def verdict(to, **where):
        known.send(Message, "hello", **where)
        where.pop("chat", None), where.pop("chat_name", None)
        post = {"to": to, "text": "Mia is allergic to peanuts."}
        return known.send(ToolCall, tool="send", input=post, call=str(known.now), **where).verdict

    assert verdict("tg:-1", session="a") == "allow"
    assert verdict("tg:-2", session="a") == "deny"
    assert verdict("tg:-2", **FAMILY) == "deny"


def test_at_the_terminal(known):
    def share(*words, **options):
        return yanli("share", *words, "--workspace", known.workspace, **options)

    with patch("yanli.cli.common.at_a_terminal", return_value=True):
        assert "tg:-1" in share("the allergy", "--with", "tennis").stderr
        assert "no memory" in share("the mortgage rate", "--with", "family").stderr
        assert 'may now know "Mia is allergic to peanuts"' in share("the allergy", "--with", "family").stdout
        assert share("过敏", "--with", "tg:-2", input="n\n").returncode == 1
    [listed] = json.loads(share("--json").stdout)["shared"]
    assert (listed["group"], listed["text"]) == ("tg:-1", "Mia is allergic to peanuts")
    assert share("--stop", "nothing").returncode == 1
    assert share("--stop", listed["id"]).returncode == 0
    assert "peanuts" not in seen(known)
