"""Secrets are never stored, and what is forgotten stays gone."""

import pytest

from yanli import Ready, Remember, ToolResult
from yanli.security.secrets import redact

SECRET = "plum-ladder-0042"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"The router password is {SECRET} and the router is in the hall", "hall"),
        (f"路由器密码是{SECRET}，路由器放在客厅", "客厅"),
    ],
)
def test_a_typed_secret_is_in_no_file_and_the_owner_is_told(agent, text, kept):
    answer = agent.say(text, context_used=0.9)
    agent.reply(f"Got it, the password is {SECRET}.")
    agent.send(Remember, text)
    agent.tick()
    assert answer.warnings
    assert answer.warnings[0] in answer.context
    assert agent.files_holding(SECRET) == []
    assert kept in agent.search(kept)[0]


def test_a_token_across_the_length_limit_is_removed_before_the_cut(plain):
    for padding in range(1290, 1345, 6):
        plain.send(ToolResult, output="x" * padding + " Bearer madeUpToken0123456789abcdefghij " + "y" * 5000)
    assert plain.files_holding("madeUp") == plain.files_holding("6789abcdef") == []


@pytest.mark.parametrize(
    "template",
    [
        "export API_KEY={}",
        '{{"token": "{}"}}',
        "postgres://app:{}@db.example.com/main",
        "wifi密码：{}",
        "my password for the bank is {}.",
        "mysql -u root -p{}",
        "Authorization: Bearer {}",
    ],
)
def test_secrets_in_their_usual_places(template):
    assert redact(template.format(SECRET)) == template.format("[secret removed]")


@pytest.mark.parametrize(
    "text",
    [
        "I need a password manager",
        "the password is wrong again",
        "deploy commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "order number 4820-1177-9023",
        "忘记密码怎么办",
    ],
)
def test_what_is_not_a_secret_is_unchanged(text):
    assert redact(text) == text


@pytest.mark.parametrize("spoken", [True, False])
def test_forgetting_erases_every_layer_for_good(agent, spoken):
    agent.say("I'm allergic to shellfish")
    agent.say("My locker is number 214907", context_used=0.9)
    agent.reply("Noted: locker 214907.")
    agent.compact()
    agent.say("thanks", context_used=0.9)  # archives the buffer
    agent.tick()
    stale = agent.read("MEMORY.md")
    note = agent.say("Forget my locker number").context if spoken else agent.forget("my locker number").note
    assert "host's own transcript" in note
    assert agent.files_holding("214907") == []

    agent.write("MEMORY.md", stale)
    agent.restart()
    agent.tick()
    agent.send(Ready)
    agent.compact()
    assert "214907" not in agent.say("where were we with my locker?").context
    assert agent.files_holding("214907") == []
    assert "shellfish" in agent.read("MEMORY.md")


def test_forgetting_takes_earlier_values_too(plain):
    plain.say("my locker is number 214907")
    [fact] = plain.say("my locker is now number 388511").captured
    assert len(plain.forget(fact=fact.id).forgotten) == 2
    assert plain.files_holding("214907") == plain.files_holding("388511") == []


def test_no_match_and_no_right_remove_nothing(plain):
    plain.say("My locker is number 214")
    assert "Nothing removed" in plain.forget("my passport").note
    assert not plain.forget("locker", sender="guest").forgotten
    plain.say("forget it")
    assert plain.search("locker")[0] == "My locker is number 214"


def test_a_forgotten_fact_can_be_told_again(plain):
    plain.say("My locker is number 214")
    plain.forget("locker")
    plain.say("My locker is number 214")
    assert "214" in plain.say("which locker?", session="b").context


@pytest.mark.parametrize(
    ("request_", "erased"), [("忘掉推广预算", True), ("把推广预算忘了吧", True), ("忘记推广预算了", False)]
)
def test_forgetting_by_name_in_chinese(plain, request_, erased):
    plain.say("这个月的推广预算是3000块")
    plain.say(request_)
    assert ("3000" not in plain.read("SESSION-STATE.md")) == erased
