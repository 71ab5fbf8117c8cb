"""Forgetting takes what came from the thing, by every door and from every copy, and nothing else."""

import json
import threading
import zipfile

import apsw
import pytest

from tests.helpers import OWNER, Agent, yanli
from yanli import Message, Remember, Reply
from yanli.cli import workspaces
from yanli.engine import forgetting, upkeep
from yanli.host_events import AgentForgets, Import
from yanli.memory import provenance, repeats
from yanli.reading import privacy

LOCKER = "My locker is number 214"


def table(agent, name):
    return json.loads(yanli("export", "--workspace", agent.workspace).stdout)["tables"][name]


def said(agent):
    return [turn["text"] for turn in table(agent, "turns")]


def run(agent, *arguments):
    return yanli(*arguments, "--workspace", agent.workspace)


def talk(agent, exchanges, session):
    for message, reply in exchanges:
        agent.say(message, session=session)
        agent.reply(reply, session=session)


# The fact, exchanges that must stay word for word, and exchanges whose reply must lose the last word given.
CASES = [
    (
        "My dentist is Dr Patel",
        [("Who wrote Stuffed and Starved?", "Raj Patel."), ("Does my dentist open late?", "Most close at six.")],
        [("Who is my dentist?", "That is Dr Patel.", "Dr Patel")],
    ),
    (
        "My flight is at 9:30 on Friday",
        [("When does the bakery open?", "At 9:30 on Friday."), ("Anna needs Rome", "Her flight is at 9:30 on Monday.")],
        [("When should I leave?", "Your flight is at 9:30, so leave at 7.", "so leave")],
    ),
    (
        "My phone number is 555-0142",
        [("Ring the pizzeria", "Their phone number is 555-0199.")],
        [("Text the plumber", "I told him to call 555 0142.", "555 0142")],
    ),
    (
        LOCKER,
        [
            ("How do I get to the airport?", "Take bus 214 from the station; it runs every ten minutes."),
            ("And to the gym, where my locker is?", "Take bus number 214."),
            ("What is 200 plus 14?", "214"),
            ("Do stations have lockers?", "Most do. Your locker there opens with a number on the receipt."),
        ],
        [("which locker is mine?", "It's 214.", "It's 214"), ("I'm off", "Your bag is in locker 214.", "locker 214")],
    ),
    (
        "Use Python for this one.",
        [
            ("Write a cover letter", "Dear Ms Hale, I use Python daily, and yours is the one team I want to join."),
            ("Which one should I use, Python or Go?", "For scripts, use Python."),
        ],
        [],
    ),
    (
        "My dad is diabetic",
        [
            ("What does insulin do?", "It lowers blood sugar, so diabetic patients inject it."),
            ("My cat has diabetes, any tips?", "Since she is diabetic, feed her at fixed times."),
            ("A gift for dad?", "Your dad might like a watch."),
        ],
        [("What cake should I bake for dad?", "Since he is diabetic, try an almond cake.", "he is diabetic, try")],
    ),
    (
        "我喜欢喝咖啡。",
        [
            ("帮我排一下这周的计划", "周一写报告。周三上午和客户喝咖啡。周五健身。"),
            ("我同事喜欢喝咖啡吗", "这个我不清楚。"),
        ],
        [("推荐一个周末去处", "既然你喜欢咖啡，可以去永康路。", "你喜欢咖啡")],
    ),
    (
        "我的储物柜是214号",
        [("去机场怎么走", "坐214路公交，十分钟一班。"), ("会议室在哪", "在214号房间。")],
        [("我的储物柜是几号", "214号。", "214号。")],
    ),
    (
        "我爸有糖尿病",
        [("胰岛素有什么用", "它能降血糖，糖尿病患者常用。"), ("送我爸什么礼物好", "你爸可能会喜欢手表。")],
        [("给我爸做什么菜好", "考虑到他有糖尿病，建议清蒸鱼。", "他有糖尿病")],
    ),
    (
        "My budget for the kitchen is $12,000",
        [("What does a used Golf cost?", "About $12,000."), ("Tidy the kitchen list", "Done: tiles, sink, oven.")],
        [("Can I afford a marble kitchen?", "Not on a kitchen budget of 12k.", "of 12k")],
    ),
]


@pytest.mark.parametrize("session", ["a", "other"])
@pytest.mark.parametrize(("fact", "unrelated", "repeating"), CASES)
def test_what_repeats_a_fact_goes_and_what_shares_its_words_stays(plain, fact, unrelated, repeating, session):
    plain.say(fact)
    plain.send(Remember, fact)
    plain.reply("Very well, Harbinger.")
    talk(plain, [each[:2] for each in repeating], session)
    talk(plain, unrelated, session)
    assert plain.forget(fact).forgotten
    left = said(plain)
    assert [text for exchange in unrelated for text in exchange if text not in left] == []
    for words in [fact.rstrip(".。"), "Harbinger", *(each[2] for each in repeating)]:
        assert plain.files_holding(words) == [], words


@pytest.mark.parametrize("door", ["spoken", "event", "id", "terminal", "tool"])
def test_every_door_takes_the_same(plain, door):
    [fact] = plain.say(LOCKER).captured
    plain.reply("Noted.")
    talk(plain, [("which locker is mine?", "Yours is locker 214."), ("and the airport?", "Take bus 214.")], "b")
    {
        "spoken": lambda: plain.say("forget my locker number", session="c"),
        "event": lambda: plain.forget("locker 214"),
        "id": lambda: plain.forget(fact=fact.id),
        "terminal": lambda: run(plain, "forget", "locker"),
        "tool": lambda: plain.send(AgentForgets, "my locker number", ref=None),
    }[door]()
    left = [text for text in said(plain) if text != "[off the record]"]
    assert left == ["which locker is mine?", "and the airport?", "Take bus 214."]


def test_a_deleted_line_takes_its_repeats_out_of_sight_and_erases_nothing(plain):
    plain.send(Remember, "My dad is diabetic")
    exchanges = [("What cake for dad?", "Since he is diabetic, almond."), ("What is insulin?", "Diabetics need it.")]
    talk(plain, exchanges, "b")
    plain.delete_line("MEMORY.md", "diabetic")
    plain.tick()
    upkeep.finish_erasing(plain.yanli._workspace, plain.now)
    assert not [name for name in plain.files_holding("is diabetic") if name.endswith(".md")]
    assert "Diabetics need it." in plain.search("diabetic")
    assert "Since he is diabetic, almond." not in plain.search("diabetic")
    assert "Since he is diabetic, almond." in said(plain)


def test_the_rest_of_a_message_stays_with_what_it_made(plain):
    plain.say("My locker is number 214907. Never push to main. Remind me tomorrow at 9am to ring Harrowgate.")
    assert table(plain, "items")
    plain.reply("Locker 214907, noted. I will not push, and the reminder is set.")
    plain.say("Forget my locker number")
    assert said(plain)[:2] == [
        "Never push to main. Remind me tomorrow at 9am to ring Harrowgate.",
        "I will not push, and the reminder is set.",
    ]
    assert plain.call(command="git push origin main", session="b").verdict == "deny"
    assert any("Harrowgate" in notice.text for _, notice in plain.beat(30, every=120)[0])
    assert plain.files_holding("214907") == []


@pytest.mark.parametrize(
    ("text", "request_", "rest"),
    [
        (
            "I live in Lisbon and my locker is 214907. I'm allergic to nuts.",
            "forget my locker",
            "I live in Lisbon. I'm allergic to nuts.",
        ),
        ("I have a locker at the gym. The code is 214907. I'm vegan.", "forget my locker", "I'm vegan."),
        ("我的储物柜是214907号，我对花生过敏。", "忘掉我的储物柜", "我对花生过敏。"),
        ("My wife's locker is 388 and my locker is 214907", "forget my locker", "My wife's locker is 388"),
    ],
)
def test_what_else_a_fact_says_stays_a_fact(plain, text, request_, rest):
    plain.send(Remember, text)
    plain.say(request_)
    assert [each["text"] for each in table(plain, "facts")] == [rest]
    assert rest in plain.read("MEMORY.md")
    plain.say("undo that")
    assert [each["text"] for each in table(plain, "facts")] == [text]
    plain.forget(request_)
    assert plain.files_holding("214907") == []
    assert rest in plain.read("MEMORY.md")


def test_a_long_reply_loses_only_the_line_and_gets_it_back(plain):
    plan = "Monday: lentil soup.\nTuesday: since he is diabetic, no dessert.\nWednesday: baked trout with leeks.\n"
    plan += "Thursday: mushroom risotto.\nFriday: roast chicken and greens."
    plain.send(Remember, "My dad is diabetic")
    talk(plain, [("Plan the meals for dad's visit", plan)], "b")
    plain.say("Forget that my dad is diabetic")
    assert not any("diabetic" in text for text in said(plain))
    assert any("lentil soup" in text and "roast chicken" in text for text in said(plain))
    plain.say("undo that")
    assert plan in said(plain)


@pytest.mark.parametrize(
    ("facts", "request_", "kept"),
    [
        (["My budget for the kitchen is $12,000", "The marketing budget is 40k"], "forget my budget", [1]),
        (["我的装修预算是12万", "市场部预算是40万"], "忘掉我的预算", [1]),
        (["The kitchen budget is $12,000", "The marketing budget is 40k"], "forget my budget", [0, 1]),
        (["My gym locker is 214", "My office locker is 388"], "forget my locker", [0, 1]),
        (["My phone is 555-0142", "My phone is a Pixel 8"], "forget my phone number", [1]),
        (["我的储物柜是214", "我的储物柜在三楼"], "忘掉我的储物柜号码", [1]),
        (["My wife's car is a Volvo", "My brother's car is a Saab"], "forget my wife's car", [1]),
    ],
)
def test_a_request_takes_the_nearest_fact_or_asks(plain, facts, request_, kept):
    for text in facts:
        plain.send(Remember, text, session=text)
    assert plain.say(request_).warnings
    assert [each["text"] for each in table(plain, "facts")] == [facts[place] for place in kept]


@pytest.mark.parametrize(("short", "long"), [("$40k", "$40,000"), ("$1.5m", "$1,500,000"), ("3.5萬", "35000元")])
def test_an_amount_is_the_same_however_it_is_written(short, long):
    assert repeats.content_of(privacy, short).values == repeats.content_of(privacy, long).values != frozenset()


def test_a_name_or_everywhere_takes_every_sentence_that_has_it(plain):
    plain.send(Remember, "I work at Harrowgate")
    plain.send(Remember, LOCKER)
    talk(
        plain,
        [("any news?", "Harrowgate is hiring. Lockers are on sale. The weather is fine all through the week.")],
        "b",
    )
    plain.use("cat news", output="Harrowgate shares rise", session="b")
    plain.forget("Harrowgate")
    plain.forget("locker", everywhere=True)
    assert plain.files_holding("Harrowgate") == plain.files_holding("Lockers") == []
    assert "The weather is fine all through the week." in said(plain)


@pytest.mark.parametrize(
    "first", ["Forget what I said about the passport", "Please wipe the passport thing from memory"]
)
def test_a_request_that_found_nothing_is_not_what_the_next_one_hides(plain, first):
    plain.say(first)
    plain.reply("I have nothing about a passport.")
    for _ in range(2):
        assert "Nothing removed" in plain.say("Forget what I said about the passport").warnings[0]


def test_the_terminal_lists_all_that_goes_and_can_keep_some(plain):
    plain.say("Remind me tomorrow at 9am to empty locker 214907")
    plain.reply("I will remind you.")
    talk(plain, [("where is my bag?", "It is in locker 214907.")], "b")
    before = said(plain)
    listed = json.loads(run(plain, "forget", "locker 214907", "--dry-run", "--json").stdout)["records"]
    assert {"message", "reply", "items"} <= {each["kind"] for each in listed}
    assert said(plain) == before
    [kept] = [each["id"] for each in listed if each["text"] == "I will remind you."]
    shown = run(plain, "forget", "locker 214907", "--keep", kept).stdout
    assert all(each["text"] in shown for each in listed if each["id"] != kept)
    assert said(plain) == ["I will remind you.", "where is my bag?"]


def copies_holding(folder, words):
    def contents(file):
        if file.suffix != ".zip":
            return [file.read_bytes()]
        with zipfile.ZipFile(file) as archive:
            return [archive.read(name) for name in archive.namelist()]

    files = (each for each in folder.rglob("*") if each.is_file() and each.parent != folder / ".yanli")
    files = [*files, *folder.glob(".yanli/*.zip")]
    return sorted(file.name for file in files if any(words.encode() in each for each in contents(file)))


def set_aside(agent, name):
    (folder := agent.workspace / f".yanli-aside-{name}").mkdir()
    source = apsw.Connection(str(agent.workspace / ".yanli/journal.sqlite"))
    source.execute("VACUUM INTO ?", (str(folder / "journal.sqlite"),))
    source.close()
    return folder / "journal.sqlite"


@pytest.mark.parametrize("spoken", [False, True])
def test_forgetting_reaches_the_copies_in_the_workspace(plain, tmp_path, spoken):
    plain.say("My locker is number 214907", context_used=0.9)
    plain.reply("Noted: locker 214907.")
    plain.say("I'm allergic to shellfish")
    plain.tick()
    run(plain, "backup", tmp_path / "outside.zip")
    run(plain, "restore", tmp_path / "outside.zip", "--yes")
    run(plain, "backup", plain.workspace / "inside.zip")
    run(plain, "export", "--output", plain.workspace / "export.json")
    run(plain, "export", "--format", "jsonl", "--output", plain.workspace / "notes/export.jsonl")
    plain.write("memory/old/log.md", plain.read("memory/2027-03-09.md"))
    set_aside(plain, "sound")
    damaged = set_aside(plain, "damaged")
    damaged.write_bytes(b"\0" * 4096 + damaged.read_bytes()[4096:])
    others = copies_holding(plain.workspace, "shellfish")

    if spoken:
        plain.say("Forget my locker number")
        plain.wait(days=1)
        plain.tick()
        upkeep.finish_erasing(plain.yanli._workspace, plain.now)
    else:
        assert "inside.zip" in plain.forget("my locker number").note
    assert copies_holding(plain.workspace, "214907") == plain.files_holding("214907") == []
    assert set(others) <= set(copies_holding(plain.workspace, "shellfish"))
    assert json.loads(plain.read("export.json"))["tables"]["turns"]
    [point] = plain.workspace.glob(".yanli/before-restore-*.zip")
    assert run(plain, "restore", point, "--yes").returncode == 0
    assert plain.search("locker") == []
    assert plain.search("shellfish")


@pytest.mark.parametrize("page", ["header", "runs"])
def test_a_repair_leaves_nothing_hidden_or_later_forgotten_in_the_damaged_journal(plain, page):
    plain.say("My locker is number 214907")
    plain.reply("Noted: locker 214907. " * 400)
    plain.say("My bike code is 388511")
    plain.say("Forget my locker number")
    upkeep.finish_erasing(plain.yanli._workspace, plain.now)
    plain.yanli.close()
    connection = apsw.Connection(str(file := plain.workspace / ".yanli/journal.sqlite"))
    [(root,)] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'runs'")
    connection.close()
    with file.open("r+b") as opened:
        opened.seek(0 if page == "header" else (root - 1) * 4096)
        opened.write(b"\xff" * 90)
    run(plain, "doctor", "--fix")
    assert copies_holding(plain.workspace, "214907") == []
    assert "journal.sqlite" in copies_holding(plain.workspace, "388511")
    plain.restart()
    assert "214907" in plain.say("undo that").warnings[0]
    plain.forget("my bike code")
    assert plain.files_holding("388511") == []


def test_what_only_a_restore_point_holds_can_be_forgotten(plain, tmp_path):
    plain.say("hello")
    run(plain, "backup", tmp_path / "early.zip")
    plain.say("My locker is number 214907")
    run(plain, "restore", tmp_path / "early.zip", "--yes")
    assert copies_holding(plain.workspace, "214907")
    assert "Erased" in plain.forget("my locker number").note
    assert copies_holding(plain.workspace, "214907") == []


def test_forgetting_reaches_the_journal_that_sharing_left_behind(plain, tmp_path):
    plain.say("My locker is number 214907")
    plain.yanli.close()
    shared = Agent(tmp_path / "shared")
    workspaces.move(plain.workspace, shared.workspace)
    assert plain.files_holding("214907")
    shared.forget("my locker number")
    assert plain.files_holding("214907") == []
    shared.yanli.close()


def test_what_the_owner_keeps_is_kept_in_a_copy_too(plain):
    talk(plain, [("My locker is number 214907", "Good to know, Harbinger.")], "a")
    [reply] = [turn["id"] for turn in table(plain, "turns") if turn["role"] == "reply"]
    run(plain, "backup", plain.workspace / "inside.zip")
    plain.forget("locker", keep=(reply,))
    assert copies_holding(plain.workspace, "214907") == []
    with zipfile.ZipFile(plain.workspace / "inside.zip") as archive:
        assert b"Harbinger" in archive.read("journal.sqlite")


def test_a_copy_that_cannot_be_read_is_named(plain):
    plain.say(LOCKER)
    plain.write(".yanli/before-restore-1.zip", "cut short")
    assert "before-restore-1.zip could not be" in plain.forget("locker").note


def test_in_a_long_journal_a_spoken_forget_follows_repeats_afterwards_and_undoes_them(plain, monkeypatch):
    monkeypatch.setattr(forgetting, "_AT_ONCE", 0)
    monkeypatch.setattr(upkeep, "_WAIT", 60)
    talk(plain, [("My dad is diabetic", "Noted."), ("any cake?", "Since he is diabetic, almond.")], "a")
    talk(plain, [("What is insulin?", "Diabetics need it.")], "b")
    before = said(plain)
    plain.say("Forget that my dad is diabetic", session="c")
    assert said(plain) == ["any cake?", "What is insulin?", "Diabetics need it.", "[off the record]"]
    plain.say("undo that", session="c")
    assert said(plain)[:6] == before


def test_a_message_goes_on_while_a_forget_looks_through_the_journal(plain, monkeypatch):
    plain.say(LOCKER)
    trace, answers = provenance.trace, []

    def interrupted(desk, target, far):
        speaker = threading.Thread(target=lambda: answers.append(plain.say("I'm allergic to shellfish", session="b")))
        speaker.start()
        speaker.join()
        return trace(desk, target, far=far)

    monkeypatch.setattr(provenance, "trace", interrupted)
    assert plain.forget("locker").forgotten
    assert answers[0].captured


def test_an_interrupted_forget_is_finished_by_a_later_event(plain, monkeypatch):
    plain.say("My locker is number 214907")
    for number in range(20):
        plain.reply(f"Step {number} is in locker 214907.", session=str(number))
    with monkeypatch.context() as patched:
        patched.setattr(upkeep, "finish_erasing", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            plain.forget("my locker number")
    assert plain.files_holding("is in locker 214907")
    monkeypatch.setattr(upkeep, "_WAIT", 60)
    plain.restart()
    assert plain.files_holding("214907") == []


@pytest.mark.parametrize(
    ("fact", "named", "word", "repeat"),
    [
        ("My cardiologist is Dr Marlowe", "cardiologist", "Marlowe", "Your cardiologist is Dr Marlowe, so ring him."),
        ("我的储物柜是214907号", "储物柜", "214907", "你的储物柜是214907号，在二楼。"),
    ],
)
def test_an_import_leaves_out_a_missed_turn_that_repeats_what_was_forgotten(plain, fact, named, word, repeat):
    plain.say(fact)
    assert plain.forget(named).forgotten
    missed = [(Message, "What next?"), (Reply, repeat), (Message, f"{fact}, as I said"), (Message, "Plan the garden")]
    fields = OWNER | {"session": "missed", "at": plain.now, "imported": True}
    plain.send(Import, turns=[kind(text, ref=str(n), **fields) for n, (kind, text) in enumerate(missed)])
    assert (plain.files_holding(word), bool(plain.files_holding("Plan the garden"))) == ([], True)
