"""Facts stay true."""

import re
import shutil

import pytest

from yanli import Remember
from yanli.acts import Act
from yanli.wording import table

from .helpers import yanli


@pytest.mark.parametrize(
    ("first", "second", "ask"),
    [
        ("Rehearsal is on Tuesday", "No, rehearsal is Thursday, not Tuesday.", "when is rehearsal?"),
        ("排练是周二", "不对，排练是周四，不是周二", "排练是哪天"),
        ("the marketing budget is $40k", "marketing budget is now $55k", "what is the marketing budget?"),
        ("Remember that my locker is 214", "My locker is now 388", "which is my locker?"),
        ("记住，我的储物柜是214号", "我的储物柜换成388号了", "我的储物柜是几号"),
    ],
)
def test_a_correction_retires_the_old_value_and_keeps_it_as_history(agent, first, second, ask):
    [old] = agent.say(first).captured
    agent.tick()
    agent.say(second)
    context = agent.say(ask, session="b").context
    assert second in context
    assert f'"{first}"' not in context
    assert old.id not in agent.read("MEMORY.md") + agent.read("SESSION-STATE.md")
    history = agent.why(old.id)["history"]
    assert [(each["text"], each["status"]) for each in history] == [(second, "current"), (first, "replaced")]


def test_after_a_change_that_is_only_implied_both_stay_and_the_newer_comes_first(semantic):
    [old] = semantic.say("论文6月6号交").captured
    semantic.say("导师宽限到7月18号了")
    context = semantic.say("论文啥时候交", session="b").context
    assert -1 < context.find("7月18号") < context.find("6月6号")
    assert semantic.why(old.id)["fact"]["status"] == "current"


@pytest.mark.parametrize(
    ("first", "second", "ask"),
    [
        ("I like tea", "I like cocoa.", "tea or cocoa?"),
        ("the marketing budget is $40k", "the engineering budget is $90k", "what is the budget?"),
        ("我妈的生日是3月2日", "我爸的生日是8月9日", "生日是哪天"),
    ],
)
def test_look_alikes_both_stay(agent, first, second, ask):
    agent.say(first)
    agent.say(second)
    context = agent.say(ask, session="b").context
    assert first in context
    assert second in context


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("我对花生过敏", "对了，我对海鲜过敏"),
        ("I'm allergic to wasps", "Actually, I'm allergic to latex"),
        ("My fee is $300", "My cancellation fee is now $50"),
        ("I live in Leeds", "I work at Kestrel"),
        ("我住在杭州", "我住在西湖区"),
        ("我儿子今年8岁", "我女儿5岁"),
        ("我老婆生日是3月8号", "我生日是7月2号"),
        ("The office is in Leeds", "I live in York"),
        ("I was born in Cork", "Call me Wren"),
        ("We use Postgres", "I work at Kestrel"),
        ("我开的是比亚迪", "叫我小林"),
        ("我对青霉素过敏", "我换工作了，现在在腾讯"),
        ("I'm vegetarian", "I quit my job, I'm at Stripe now"),
        ("Always answer in Chinese", "We moved, we're in Bristol now"),
        ("From now on keep answers short", "No, that is wrong, the total is 42"),
        ("choir is on wednesdays", "they wanted to move choir to fridays but it got voted down"),
        ("Remind me in 20 minutes to call the dentist", "Remind me in 3 days to renew my passport"),
        ("i weigh 84 kg", "the dog is down to 19 kg"),
        ("my rent is 1100", "it was 950 when i moved in"),
        ("定金5000", "尾款23000"),
        ("our standup is at 9:30", "the design lot got fed up and moved their standup to 11:00"),
        ("the library shuts at 7pm on weekdays", "saturdays it shuts at 1pm"),
        ("my visa runs out in May 2028", "renewed my passport, good till June 2036"),
        ("去程是K512", "回程改签了 K518"),
        ("my business number is 202-555-0101", "new private number: 202-555-0144"),
        ("staging is on Fly", "moved production, it's on Render now"),
        ("接口部署在阿里云", "博客迁到腾讯云了"),
    ],
)
def test_a_value_with_a_subject_of_its_own_retires_nothing(agent, first, second):
    [old] = agent.send(Remember, first, session="a").captured
    agent.say(second)
    assert old.id in agent.read("SESSION-STATE.md")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("小满在学校的书法比赛中得了二等奖，特别高兴。", "小满在学校的朗诵比赛中得了奖，拿到了奖状，特别高兴。"),
        (
            "My sister Odile has been a huge support this year.",
            "Spent the day with Odile at her new allotment, and her support really got me through this year.",
        ),
    ],
)
def test_a_second_story_on_one_theme_retires_nothing(semantic, first, second):
    semantic.send(Remember, first)
    semantic.send(Remember, second)
    assert semantic.why(first)["fact"]["text"] == first
    assert semantic.why(first)["fact"]["status"] == "current"


def test_a_bare_correction_means_the_last_thing_said(semantic):
    [earlier] = semantic.say("说错了 抽奖号是263 不是236").captured
    [last] = semantic.say("培训在302会议室").captured
    semantic.say("说错了 是517")
    assert earlier.id in semantic.read("SESSION-STATE.md")
    assert last.id not in semantic.read("SESSION-STATE.md")


def test_a_value_can_change_back(agent):
    for text in ("standup is at 9:30", "standup moved to 10:15", "standup moved to 9:30"):
        agent.say(text)
    context = agent.say("when is standup?", session="b").context
    assert "9:30" in context
    assert "10:15" not in context


def test_an_exception_does_not_retire_a_rule(agent):
    agent.say("From now on give me the tech digest in Chinese.")
    agent.say("just this once give me the tech digest in English")
    assert "digest in Chinese" in agent.say("tech digest please", session="b").context


def test_search_puts_the_current_value_first(agent):
    agent.say("my locker is number 214")
    agent.say("my locker is now number 388")
    assert "388" in agent.search("my locker number")[0]


def test_why_tells_why_a_fact_was_left_out(plain):
    plain.say("My locker is number 214")
    plain.say("which locker is mine?", session="b")
    assert plain.why("locker")["last_context"]["reason"] == "Shown: it was related to the message."
    plain.say("which locker is mine?", session="g", audience="shared")
    assert "the chat was a group" in plain.why("locker")["last_context"]["reason"]
    plain.say("why is the sky blue", session="c")
    assert "not close enough" in plain.why("locker")["last_context"]["reason"]


def test_a_question_replaces_nothing(agent):
    agent.say("以后周报都发给简宁")
    for session in "bc":
        assert "简宁" in agent.say("周报发给谁", session=session).context


def test_tastes_that_sound_alike_add_up(agent):
    said = ["I avoid caffeine entirely.", "I avoid dairy products entirely.", "I avoid sports that involve water."]
    for text in said:
        agent.say(text)
    assert all(text in agent.read("SESSION-STATE.md") for text in said)


def test_a_line_edited_by_hand_is_shown_once(semantic):
    semantic.send(Remember, "My locker is number 214")
    semantic.edit("MEMORY.md", "214", "318")
    assert semantic.say("what is my locker number?", session="b").context.count("318") == 1


def test_a_rule_ends_when_it_said_even_after_the_journal_is_lost(agent):
    agent.say("For the next two weeks, always answer in French")
    agent.tick()
    agent.yanli.close()
    shutil.rmtree(agent.workspace / ".yanli")
    agent.restart()
    assert "French" in agent.say("thanks", session="b").context
    agent.wait(days=15)
    assert "French" not in agent.say("thanks", session="c").context + agent.read("MEMORY.md")


def test_why_shows_what_was_understood_with_or_without_a_fact(plain):
    plain.say("My locker is number 214")
    plain.say("my locker is now number 388")
    assert [(act["kind"], act["sure"]) for act in plain.why("388")["understood"]][-1] == ("Replace", True)
    plain.say("write a limerick about geese")
    explained = plain.why("geese")
    assert (explained["fact"], explained["understood"][0]["kind"]) == (None, "Task")
    assert 'Work for the agent (sure): "write a limerick' in yanli("why", "--workspace", plain.workspace).stdout


def test_why_speaks_plain_words_in_the_owners_language(plain):
    plain.say("明天下午3点提醒我交房租")
    assert "一条提醒（2027-03-10 15:00，确定）" in yanli("why", "--workspace", plain.workspace).stdout
    plain.say("我3月18号上午10点去看牙医")
    told = yanli("why", "--workspace", plain.workspace).stdout.partition("理解为")[2]
    assert "一项日程（2027-03-18 10:00，确定）" in told and not re.search("[A-Za-z]", told.partition("历史")[0])
    kinds = [each for kind in Act.__subclasses__() for each in (kind, *kind.__subclasses__())]
    assert {f"act_{kind.__name__}" for kind in kinds} <= table("wording").keys()


def test_a_remark_too_slight_to_keep_is_kept_where_it_changes_a_fact(semantic):
    semantic.say("备用钥匙在鞋柜顶上")
    semantic.wait(days=1)
    semantic.say("备用钥匙我挪到电表箱里了", session="b")
    context = semantic.say("备用钥匙在哪", session="c").context
    assert -1 < context.find("电表箱") < context.find("鞋柜")
