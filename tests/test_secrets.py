"""Secrets are never stored, and what is forgotten stays gone."""

import json
from pathlib import Path

import pytest

from yanli import Ready, Remember, ToolResult
from yanli.security.secrets import redact
from yanli.wording import table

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
    ("template", "secret"),
    [
        ("账号密码是 admin / {}", "Tiger2027!"),
        ("用戶名和密碼分別是 admin 和 {}", "Tiger2027!"),
        ("My Netflix login is jo@example.invalid / {}", "Rose!2027"),
        ("my gmail app password is {} for the laptop", "abcd efgh ijkl mnop"),
        ("The wifi password is {}, all lower case", "purple otter lamp"),
        ("The wifi password is {} if you need it", "sunflower"),
        ("QQ邮箱授权码是 {}", "qwhxkzplmnbvtrds"),
        ("密码我改了，新的是 {}", "Qing#2027ab"),
        ("密码改了，旧的是{0}，新的是{0}", "Qing#2027ab"),
        ("I changed my password yesterday. The new one is {}.", "maple2027"),
        ("Use {} as the password", "Lily!2027"),
        ("{}是我的邮箱密码", "Lily2027"),
        ("密码是{}", "2027-03-15"),
        ("PASSWORD={}", "xK9(mq2!z"),
        ('token = login(password="{}")', "sunflower"),
    ],
)
def test_the_whole_password_goes_however_it_is_told(template, secret):
    redacted = template.format("[secret removed]")
    assert redact(template.format(secret)) == redact(redacted) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "I need a password manager",
        "the password is wrong again",
        "deploy commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "order number 4820-1177-9023",
        "忘记密码怎么办",
        "密码学考试是2027-03-15",
        "我的密码都存在1Password里",
        "密码锁是2026年买的",
        "密码改了，房间号是 A1203",
        "My password was stolen last week",
        "The password is taped to the router",
        "1Password is my password manager",
        "My login is jo@example.invalid",
        "const token = getToken();",
        "const apiKey = process.env.OPENAI_API_KEY;",
        'password = request.form["password"]',
        "Client(api_key=api_key, password=password)",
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
    if spoken:
        assert "214907" in note
        assert all(name.startswith("journal.sqlite") for name in agent.files_holding("214907"))
        agent.wait(days=1)
        agent.tick()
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


@pytest.mark.parametrize(
    ("mine", "others", "request_"),
    [
        ("My phone number is 555-0142", ["My wife's phone number is 555-0177"], "Forget my phone number"),
        ("我的手机号是13800001111", ["我老婆的手机号是13900002222"], "忘掉我的手机号"),
        (
            "My address is 8 Tansy Close",
            ["Mum's address is 51 Pollard Row", "My email address is wren@example.com"],
            "Delete my address from your memory",
        ),
        ("我工资是18000", ["我妈的工资是4200"], "把我的工资从记忆里删掉"),
    ],
)
def test_forgetting_what_is_mine_keeps_look_alikes_and_says_so(plain, mine, others, request_):
    for text in (mine, *others):
        plain.send(Remember, text, session=text)
    assert str(len(others)) in plain.say(request_).warnings[0]
    plain.wait(days=1)
    plain.tick()
    assert plain.files_holding(mine) == []
    assert all(text in plain.read("MEMORY.md") for text in others)


def test_forgetting_reaches_our_copy_of_the_rule_files(semantic):
    semantic.say("Call me Wren, I live in Lisbon, my goal is to pay off my 48000 debt")
    semantic.beat(2)
    assert "SOUL.md" in semantic.files_holding("48000")
    semantic.say("Forget my debt")
    assert not any(name.endswith(".md") for name in semantic.files_holding("48000"))
    semantic.say("undo that")
    assert "SOUL.md" in semantic.files_holding("48000")
    semantic.say("Forget my debt")
    semantic.beat(25, every=300)
    assert semantic.files_holding("48000") == []


@pytest.mark.parametrize(
    ("question", "answer", "secret"),
    [
        ("What is the admin password?", "Sunflower!2291", "Sunflower!2291"),
        ("I need the wifi password to go on.", "it's marmalade", "marmalade"),
        ("请把短信验证码发给我", "收到了，482913", "482913"),
    ],
)
@pytest.mark.parametrize("restart", [False, True])
def test_a_secret_given_in_answer_is_in_no_file_though_the_agent_repeats_it(plain, question, answer, secret, restart):
    plain.say("log in for me", context_used=0.9)
    plain.reply(question)
    assert plain.say(answer, context_used=0.9).warnings
    if restart:
        plain.restart()
    plain.use(f"./connect admin {secret}", output=f"accepted {secret}")
    plain.reply(f"{secret} worked. I'll try {secret} again tomorrow at 9am.")
    assert plain.files_holding(secret) == []
    assert bool(plain.files_holding("./connect admin")) != restart


def test_an_answer_with_no_secret_is_kept(plain):
    plain.reply("What is the database password?")
    assert not plain.say("it's in the .env file").warnings
    assert plain.search(".env file")[0] == "it's in the .env file"


@pytest.mark.parametrize(
    ("template", "number"),
    [
        ("pay with {}", "4111111111111111"),
        ("use {} please", "3782 822463 10005"),
        ("帮我填一下 {}", "11010519491231002X"),
        ("mine is {}", "536-90-4399"),
        ("My passport number is {}", "K4417820"),
    ],
)
def test_card_and_identity_numbers(template, number):
    assert redact(template.format(number)) == template.format("[secret removed]")


@pytest.mark.parametrize("text", ["order number 4111111111111111", "at 1711111111111118", "110105194912310021"])
def test_other_long_numbers_stay(text):
    assert redact(text) == text


def test_a_key_goes_though_its_label_is_only_at_the_head_of_a_table():
    keys = ["q7RvT2mXk9LpZ4aBn8WcY3dHs6FjU1eG", "Zk4pW9sQ2xLm7TbV5nRc8YhD3"]
    kept = ["9fceb02d0ae598e95dc970b74767f19372d61af8", "refreshOAuth2SessionBeforeItExpires"]
    left = redact(f"name | app secret | commit\nshop | {keys[0]} | {kept[0]}\ndesk | {keys[1]} | {kept[1]}")
    assert [each for each in (*keys, *kept) if each in left] == kept


def test_the_words_that_a_pattern_needs_spare_no_secret(monkeypatch):
    rows = Path(__file__).with_name("corpus").joinpath("secrets.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [step["say"] for row in rows for step in json.loads(row).get("steps", ()) if "say" in step]
    texts += [each.upper() for each in texts]
    quickly = list(map(redact, texts))
    monkeypatch.setitem(table("secrets"), "needs", {})
    assert quickly == list(map(redact, texts)) != texts
