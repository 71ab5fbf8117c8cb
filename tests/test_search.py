"""One search over facts, turns and notes."""

from datetime import date

import pytest

from yanli import Search
from yanli.memory import days
from yanli.reading import times

CAT = "下周把阳台的猫粮搬到储藏室"


def test_short_chinese_words(agent):
    agent.say(CAT)
    for query in ("阳台", "猫", "猫粮放在哪里"):
        assert agent.search(query) == [CAT]
    assert agent.search("地铁") == []


def test_mixed_scripts(agent):
    stored = {"照片都备份到NAS上": ("nas", "ＮＡＳ"), "会議は金曜日です": ("会議",), "회의는 금요일입니다": ("회의",)}
    for text in stored:
        agent.say(text)
    for text, queries in stored.items():
        assert [agent.search(query)[0] for query in queries] == [text] * len(queries)


def test_query_syntax_is_plain_text(agent):
    stored = {"C++": "I write C++ at work", "50%": "the deposit is 50%", 'a"b': 'call it a"b', "NOT": "NOT today"}
    for text in stored.values():
        agent.say(text)
    for query, text in stored.items():
        assert text in agent.search(query)
    assert agent.search("") == agent.search("* ( ^ :") == []


@pytest.mark.parametrize(("query", "expected"), [("garden last Tuesday", "roses"), ("上个月的garden", "fence")])
def test_a_date_in_the_query_picks_the_day(agent, query, expected):
    agent.wait(days=-20)
    agent.say("we talked about the garden fence")
    agent.wait(days=20)
    agent.say("we talked about the garden roses", session="b")
    agent.wait(days=2)
    agent.say("we talked about the garden shed", session="c")
    agent.wait(days=1)
    assert expected in agent.search(query)[0]


def test_the_answer_to_a_matching_question_is_found(agent):
    agent.say("why is the sky blue", session="b")
    agent.say("which dentist did you find for Thursday?", ref="question")
    agent.reply("Osric Vane, on Birch Lane.", ref="answer")
    assert [hit.ref for hit in agent.send(Search, "dentist").hits][:2] == ["question", "answer"]


def test_a_thought_spread_over_short_messages_is_found_whole(plain):
    for text in ("the choir was off key", "the concert on the radio", "our choir needs tenors", "a jazz concert"):
        plain.say(text, session=text)
    for text in ("about the choir", "so", "the concert", "St Aldhelm's church, side door"):
        plain.say(text)
    assert "St Aldhelm's church, side door" in plain.search("where is the choir concert")[:2]


def test_a_word_that_is_looked_up_comes_before_the_talk_around_it(plain):
    plain.say("the boiler")
    plain.reply("It was serviced in May by Tansy, who also bled four radiators and replaced a valve in the loft.")
    assert plain.search("boiler")[0] == "the boiler"


@pytest.mark.parametrize(
    ("dated", "undated", "query"),
    [
        ("Ines ran the marathon last Sunday", "Ines ran the marathon in borrowed shoes", "when was the marathon"),
        ("老周上个月搬家了", "老周搬家累得够呛", "老周啥时候搬家的"),
    ],
)
def test_asking_when_prefers_what_names_a_day(plain, dated, undated, query):
    plain.say(dated, session="b")
    plain.say(undated, session="c")
    assert plain.search(query)[0] == dated


def test_a_name_picks_the_lines_of_that_speaker(plain):
    lines = ["Ines: my allotment has leeks", "Tomas: Ines, my allotment is all weeds and brambles this summer"]
    lines += [f"{name}: the allotment {state}" for name in ("Ines", "Tomas") for state in ("flooded", "froze")]
    for text in lines:
        plain.say(text, session=text)
    assert all(text.startswith("Ines") for text in plain.search("what grows on Ines's allotment")[:3])


def test_a_long_message_does_not_crowd_out_other_hits(plain):
    plain.say("spare key to the shed", session="b")
    plain.say("".join(f"The spare key number {n} opens a drawer. " + "Mind the step. " * 40 for n in range(60)))
    assert len(plain.search("spare key")) == 2


def test_one_hit_for_each_message_with_its_ref(agent):
    agent.say("My locker is number 214. " + "The locker room is cold. " * 80, ref="m7")
    [hit] = agent.send(Search, "locker").hits
    assert (hit.ref, hit.source, hit.at) == ("m7", "owner", "2027-03-09T09:02:00+00:00")


def test_meaning_crosses_languages(semantic):
    for text in ("我对花生过敏", "the boiler was serviced in May", "明天去银行"):
        semantic.say(text, session=text)
    assert semantic.search("peanut allergy")[0] == "我对花生过敏"


def test_one_good_hit_is_not_filled_up_with_others(semantic):
    talk = ("the dentist is Dr Vane on Birch Lane", "always answer briefly", "I drive a blue Skoda")
    for text in (*talk, "deploys go through GitHub Actions", "周报每周五下午发给王总"):
        semantic.say(text)
    assert semantic.search("what car do I have") == ["I drive a blue Skoda"]


def test_the_answer_to_a_question_of_like_meaning_is_found(semantic):
    semantic.say("which dentist did you find?")
    semantic.reply("Osric Vane, on Birch Lane.")
    assert "Osric Vane, on Birch Lane." in semantic.search("牙医")


def test_notes_are_followed_as_they_change(plain):
    plain.write("notes/boiler.md", "# Boiler\n- Serviced by Tansy & Rook\n")
    assert plain.search("who serviced it") == ["Boiler: Serviced by Tansy & Rook"]
    plain.edit("notes/boiler.md", "Tansy & Rook", "Odile")
    assert plain.search("who serviced it") == ["Boiler: Serviced by Odile"]
    (plain.workspace / "notes/boiler.md").unlink()
    assert plain.search("who serviced it") == []


def test_the_hosts_dreams_are_not_notes(plain):
    plain.write("memory/dreaming/rem/2027-03-01.md", "- The owner adores herons")
    assert plain.search("herons") == []


@pytest.mark.parametrize(
    ("text", "explained"),
    [
        ("the day after tomorrow", "day after tomorrow = 2027-03-11"),
        ("due next Friday", "next Friday = 2027-03-19"),
        ("3 days ago", "3 days ago = 2027-03-06"),
        ("下周三交", "下周三 = 2027-03-17"),
        ("上个月", "上个月 = 2027-02-01 to 2027-02-28"),
        ("on 8 May 2023", ""),
    ],
)
def test_relative_dates(text, explained):
    assert days.explain(times, text, date(2027, 3, 9)) == explained
