"""A page for each person and project: what goes on it, when it is shown, and what the owner can do with its file."""

import re
import shutil

import pytest

from yanli import Message, Remember

from .helpers import OWNER, locked, yanli
from .test_reading import answer, due, label, note

MUM, ACME = "notes/pages/My-mum.md", "notes/pages/Acme.md"


def pages(agent):
    return sorted(path.name for path in (agent.workspace / "notes/pages").glob("*"))


def shown(agent, text, **fields):
    """The lines of the pages in the context."""
    context = agent.say(text, **{"session": text} | fields).context
    return "".join(re.findall(r"^## .*notes/pages/.*\n(?:- .*\n)+", context, re.MULTILINE))


def keep(agent, *texts, **fields):
    for text in texts:
        agent.send(Remember, text, **fields)


@pytest.fixture
def acme(plain):
    keep(plain, "Acme pays 10,500 for the brochure", "Our client Acme publishes on the 14th")
    keep(plain, "My locker is number 214")
    return plain


def test_a_page_gathers_its_facts_with_their_dates_and_sources(acme):
    assert pages(acme) == ["Acme.md"]
    page = acme.read(ACME)
    assert page.startswith("# Acme\n")
    assert page.index("(../../memory/2027-03-09.md)") < page.index("14th") < page.index("10,500")
    assert "locker" not in page
    assert "[Acme](notes/pages/Acme.md)" in acme.read("MEMORY.md")


def test_it_is_shown_once_when_its_subject_comes_up_and_never_to_a_group(acme):
    assert "10,500" in shown(acme, "how is acme going")
    assert acme.say("When does Acme publish?", session="b").context.count("14th") == 1
    assert not shown(acme, "where is my locker")
    assert "10,500" not in acme.say("How is Acme going?", session="g", audience="shared").context
    with locked(acme):
        assert "10,500" in shown(acme, "And Acme?")


def test_a_corrected_value_leaves_the_page(acme):
    acme.say("Acme publishes on the 17th, not the 14th")
    assert "Our client" not in acme.read(ACME)
    assert "17th" in shown(acme, "Acme?").splitlines()[1]


def test_a_long_page_is_cut_to_what_matches_and_what_is_new(acme):
    keep(acme, *(f"Acme order {n} is for {n * 7} copies of leaflet {chr(65 + n % 26)}{n}" for n in range(1, 41)))
    lines = shown(acme, "What does Acme pay for the brochure?")
    assert len(lines.encode()) <= 1200
    assert "10,500" in lines
    assert "order 40" in lines
    assert acme.read("MEMORY.md").count("Acme order") == 3


def test_she_is_the_one_just_spoken_of(agent):
    agent.say("我妈下周过来住几天")
    agent.reply("好的。")
    agent.say("记住她青霉素过敏")
    agent.say("记住她膝盖不好，爬不了楼")
    agent.wait(hours=2)
    agent.say("记住她只喝温水")
    agent.restart()
    assert "青霉素" in agent.read("notes/pages/我妈.md")
    assert "温水" not in agent.read("notes/pages/我妈.md")
    keep(agent, "我妈的生日是4月11号")
    assert "4月11" in shown(agent, "给老妈订个饭馆")
    assert "我妈" in next(line for line in agent.read("MEMORY.md").splitlines() if "青霉素" in line).partition("<!")[0]
    assert "温水" not in agent.read("MEMORY.md")
    assert "4月11" in shown(agent, "What should my mum avoid?")


@pytest.mark.parametrize(
    "before",
    [
        ["my dad is visiting"],
        ["my mum and my sister are visiting"],
        ["my mum is visiting", "I met a new colleague today"],
        ["my mum is visiting", "lunch with Priya"],
    ],
)
def test_she_is_nobody_where_it_could_be_another(plain, before):
    for text in before:
        plain.say(text)
    plain.say("Remember that she is allergic to penicillin")
    assert "talking of" not in plain.read("SESSION-STATE.md")


def test_she_brings_the_page_too_and_a_rule_for_groups_gets_no_name(plain):
    keep(plain, "My mum was born in 1957", "My mum lives in Leeds")
    plain.say("my mum rang")
    plain.yanli.handle(Message("From now on reply in English", session="a", at=plain.now, **OWNER))
    assert "1957" in shown(plain, "how old is she?", session="a")
    in_a_group = plain.say("hello", session="g", audience="shared").context
    assert "reply in English" in in_a_group
    assert "mum" not in in_a_group


def test_quick_fragments_and_answers_go_with_their_subject(plain):
    def soon(text, seconds):
        plain.wait(seconds=seconds)
        plain.yanli.handle(Message(text, session="a", at=plain.now, **OWNER))

    plain.say("新客户叫云栖，做民宿的")
    soon("记住总价10500", 8)
    plain.reply("好的，对接人是谁？")
    plain.say("记住对接人是赵鹏")
    plain.reply("记下了。")
    plain.say("记住停车费一上午28")
    plain.wait(days=1)
    plain.say("记住赵鹏说14号发稿")
    lines = shown(plain, "云栖那单怎么样了")
    assert [word for word in ("10500", "赵鹏", "14号", "停车") if word in lines] == ["10500", "赵鹏", "14号"]


def test_a_relation_and_a_name_are_one_person_but_two_sisters_are_two(plain):
    keep(plain, "My daughter was born in 2019", "My daughter Mia is in year 3", "Mia swims on Saturdays")
    keep(plain, "My sister Priya lives in Leeds", "My sister Anu is vegan", "Priya has two cats", "Anu is a vet")
    assert all(word in shown(plain, "a present for Mia") for word in ("2019", "year 3", "swims"))
    assert "swims" in shown(plain, "a present for my daughter")
    assert "vegan" not in shown(plain, "a present for Priya")
    assert not shown(plain, "a present for my sister")


def test_a_note_takes_the_place_of_the_words_that_it_restates(plain):
    plain.say("Remember that our client Acme pays 10,500")
    plain.reply("Noted. When do they publish?")
    plain.say("Remember they publish on the 14th")
    work, text = due(plain), "Acme publishes on the 14th"
    answer(plain, work, notes=[note(text, "said", 1, 2, 3, about="Acme", same=[label(work, "the 14th")])])
    assert "Remember they publish on the 14th" not in plain.read(ACME)
    assert text in shown(plain, "Acme?").splitlines()[1]
    plain.delete_line(ACME, text)
    assert "14th" not in shown(plain, "And Acme?")


def test_a_title_or_a_first_name_joins_no_two_people(plain):
    keep(plain, "My dentist is Dr Rao", "My doctor is Dr Quill")
    keep(plain, "My colleague Sam Lee sits upstairs", "My neighbour Sam Ortiz has a ladder", "Sam likes jazz")
    assert pages(plain) == []


def test_capitals_and_everyday_words_make_no_page(agent):
    for _ in range(2):
        agent.wait(days=1)
        day = agent.now.day
        keep(
            agent, f"Postgres runs on port 54{day}", f"I fly to Lisbon on Monday the {day}th", f"厨房那边有{day}个插座"
        )
        keep(agent, f"医生说一天吃{day}片", f"看看说明书第{day}页", f"她爸{day}号回来", f"果果妈{day}号来接")
    assert pages(agent) == []


def test_a_repository_has_a_page_and_its_name_is_no_everyday_word(plain, tmp_path):
    shop = {"project": str(tmp_path / "shop")}
    keep(plain, "This repo deploys to port 5051", "This repo uses pnpm", **shop)
    keep(plain, "This repo is in Rust", "This repo has no tests", project=str(tmp_path / "other" / "Shop"))
    assert pages(plain) == ["Shop-2.md", "shop.md"]
    assert "5051" in shown(plain, "what do we know about this project", **shop)
    assert "Rust" not in shown(plain, "tell me about the shop project", **shop)
    assert "5051" in shown(plain, "how is the shop project going")
    assert not shown(plain, "is the shop open")


@pytest.mark.parametrize(
    ("folder", "name"), [("con", "con-page.md"), ("a:b*c.", "a-b-c.md"), ("AGENTS", "AGENTS-page.md")]
)
def test_a_file_name_is_safe_everywhere(plain, folder, name):
    keep(plain, "This repo deploys to port 5051", "This repo uses pnpm", project=folder)
    assert pages(plain) == [name]


def test_an_edit_wins_and_the_owners_text_is_kept_and_shown(acme):
    acme.edit(ACME, "10,500", "11,000")
    acme.delete_line(ACME, "14th")
    acme.edit(ACME, "# Acme\n", "# Acme\n\naliases: Roadrunner\n\nThey pay late, so ask for half up front.\n")
    lines = shown(acme, "Any news from Roadrunner?")
    assert "pay late" in lines.splitlines()[1]
    assert "11,000" in lines
    assert "10,500" not in lines + acme.read("MEMORY.md")
    assert "14th" not in lines
    keep(acme, "Roadrunner wants matte paper")
    assert "ask for half up front" in acme.read(ACME)
    assert "matte" in acme.read(ACME)
    acme.delete_line(ACME, "aliases")
    assert not shown(acme, "Is Roadrunner on tonight?")


def test_the_owner_can_begin_a_page_and_end_one(acme):
    keep(acme, "Biscuit only eats urinary food")
    acme.write("notes/pages/Biscuit.md", "Our cat, born 2021.\n")
    (acme.workspace / ACME).unlink()
    lines = shown(acme, "Biscuit is sick")
    assert "born 2021" in lines
    assert "urinary" in lines
    keep(acme, "Acme wants matte paper")
    assert pages(acme) == ["Biscuit.md"]
    assert "10,500" in acme.read("MEMORY.md")


def test_a_page_can_be_renamed(acme):
    (acme.workspace / ACME).rename(acme.workspace / "notes/pages/Acme brochure.md")
    keep(acme, "Acme wants matte paper")
    assert pages(acme) == ["Acme brochure.md"]
    assert all(word in acme.read("notes/pages/Acme brochure.md") for word in ("matte", "10,500"))


@pytest.mark.parametrize("lost", [".yanli", "notes"])
def test_either_copy_restores_the_other(acme, lost):
    acme.say("My mum is visiting")
    acme.say("Remember that she is allergic to penicillin")
    acme.say("Remember that she cannot climb stairs")
    acme.yanli.close()
    before = {name: acme.read(name) for name in (ACME, MUM)}
    shutil.rmtree(acme.workspace / lost)
    acme.restart()
    assert "stairs" in shown(acme, "What about my mum?")
    assert {name: acme.read(name) for name in before} == before


def test_a_forgotten_name_goes_with_its_page_and_from_a_backup(plain):
    plain.say("Remember that my colleague Odalys works in Leeds")
    plain.say("Remember that she cannot climb stairs")
    assert pages(plain) == ["Odalys.md"]
    plain.restart()
    assert yanli("backup", plain.workspace / "b.zip", "--workspace", plain.workspace).returncode == 0
    plain.forget("Odalys", everywhere=True)
    plain.restart()
    assert pages(plain) == []
    assert plain.files_holding("Odalys") == []
    assert yanli("restore", plain.workspace / "b.zip", "--check", "--workspace", plain.workspace).returncode == 0


def test_a_hidden_fact_leaves_its_page_and_an_undo_brings_it_back(acme):
    acme.say("forget what I said about the brochure")
    assert "10,500" not in acme.read(ACME)
    acme.say("undo that")
    assert "10,500" in acme.read(ACME)


def test_nothing_off_the_record_or_from_a_guest_makes_a_page(plain):
    for who in ({"incognito": True}, {"sender": "guest", "audience": "shared"}):
        plain.say("Remember that our client Acme pays 10,500", **who)
        plain.say("Remember that our client Acme publishes on the 14th", **who)
    assert pages(plain) == []


@pytest.mark.parametrize("text", ["I'm a Project Manager", "I'm a Client Success Manager", "I love my Nursing job"])
def test_an_occupation_gets_no_page(plain, text):
    for each in (text, f"{text} in Leeds", "The Acme contract is worth £4,000", "The Acme contract ends on 4 June"):
        plain.send(Remember, each)
    assert [page.name for page in (plain.workspace / "notes/pages").iterdir()] == ["Acme.md"]
