"""Each change to a fact, checked against what the model is given next and what the guards then decide."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from ..initiative.test_agenda import drafting
from .browsing import card, follow, go, outcome, press, row, text
from .story import afternoon_zone, ago
from .test_memory import edit, open_fact, search

GROUP = {"audience": "shared", "sender": "guest"}


def pushes(owner):
    return [owner.call(command=f"git push origin {name}", session="work").verdict for name in ("main", "release")]


def test_forgetting_takes_what_is_listed_and_nothing_else(owner, visit):
    owner.say("Use Python for this one.")
    owner.say("Write me a cover letter", "letter")
    owner.reply("Dear Ms Okafor, I have five years of experience with Python. I use Python daily.", "letter")
    owner.say("我喜欢喝咖啡。", "coffee")
    owner.say("帮我排一下下周的计划", "plan")
    owner.reply("周一：跑步，喝咖啡。周二：读书。周三：和朋友喝咖啡。", "plan")
    owner.say("My dad is diabetic.", "dad")
    owner.say("What should I cook for my dad's birthday?", "meal")
    owner.reply("Since he is diabetic, I would skip the cake.", "meal")
    page = visit()
    go(page, "/memory")
    for words in ("Use Python", "我喜欢喝咖啡", "diabetic"):
        row(page, words).get_by_role("checkbox").check()
    press(page, "Forget ticked…")
    assert "Since he is diabetic" in text(page)
    assert "Okafor" not in text(page)
    assert "周一" not in text(page)
    owner.say("And for dessert?", "meal")
    owner.reply("As your dad is diabetic, serve berries.", "meal")
    press(page, "Forget for good")
    assert "Nothing is erased yet" in outcome(page)
    assert "serve berries" in text(page)
    press(page, "Forget for good")
    assert owner.files_holding("diabetic") == owner.files_holding("我喜欢喝咖啡") == []
    assert "I use Python daily" in " ".join(owner.search("Okafor"))
    assert "和朋友喝咖啡" in " ".join(owner.search("周三"))
    assert "diabet" not in owner.say("Can my dad eat cake?", "new").context


def test_what_was_unticked_stays_so_when_the_list_is_shown_again(owner, visit):
    owner.say("My locker code is 48213.")
    owner.reply("Noted: your locker code is 48213.")
    page = visit()
    open_fact(page, "48213")
    follow(page, "Forget…")
    page.get_by_label("Reply").uncheck()
    owner.say("What is my locker code?", "later")
    owner.reply("Your locker code is 48213, as you said.", "later")
    press(page, "Forget for good")
    assert "Nothing is erased yet" in outcome(page)
    press(page, "Forget for good")
    go(page, "/turns?q=48213")
    assert "Noted:" in text(page)
    assert "as you said" not in text(page)


@pytest.mark.parametrize("kept", [False, True])
def test_a_draft_is_listed_with_what_it_was_for_and_can_be_kept(owner, visit, kept):
    owner.now -= timedelta(owner.now.weekday() + 6)  # a Tuesday gone by
    drafting(owner)()
    page = visit()
    go(page, "/turns?session=a")
    follow(page, "I have an oncology appointment")
    follow(page, "Forget…")
    assert "drafts/oncology.md" in text(page)
    page.get_by_label("Draft, the whole file").set_checked(not kept)
    press(page, "Forget for good")
    assert "Forgotten" in outcome(page)
    assert bool(owner.read("drafts/oncology.md")) == kept
    assert not owner.files_holding("Questions for oncology")


def test_many_are_forgotten_and_restored_without_leaving_the_search(owner, visit):
    owner.say("I'm allergic to peanuts.")
    for number in range(4):
        owner.say(f"Remember that shelf {number + 100} holds box {number + 7001}.", f"s{number}")
    for box in ("7001", "7002"):
        owner.delete_line("SESSION-STATE.md", box)
    assert "7001" not in owner.say("Which box does shelf 100 hold?", "before").context
    page = visit()
    go(page, "/memory")
    press(page, "Forget ticked…")
    assert "Nothing is ticked" in text(page)
    go(page, "/memory?show=retired&q=shelf")
    follow(page, "Restore all 2")
    page.get_by_label("7002").uncheck()
    press(page, "Restore")
    assert urlsplit(page.url).query == "show=retired&q=shelf"
    assert page.locator("main a.said").all_inner_texts() == ["Remember that shelf 101 holds box 7002."]
    assert "7001" in owner.say("Which box does shelf 100 hold?", "after").context
    follow(page, "Current")
    follow(page, "Forget all 3")
    page.get_by_label("7004").uncheck()
    press(page, "Forget for good")
    assert page.get_by_role("searchbox").input_value() == "shelf"
    assert page.locator("main a.said").all_inner_texts() == ["Remember that shelf 103 holds box 7004."]
    assert owner.files_holding("box 7001") == owner.files_holding("box 7003") == []
    assert "7004" in owner.say("Which box does shelf 103 hold?", "last").context


def test_only_the_new_wording_of_a_repeated_fact_or_a_task_is_current(owner, visit):
    for session in "ab":
        owner.say("My locker code is 48213.", session)
        owner.reply("Noted: your locker code is 48213.", session)
    owner.say("Write the report for Acme with a budget of $4,000.", "work")
    page = visit()
    for old, new in (
        ("48213", "My locker code is 90517."),
        ("Acme", "Write the report for Acme with a budget of $6,500."),
    ):
        open_fact(page, old)
        edit(page, new)
    owner.compact("work")
    asked = owner.say("What is my locker code?", "new").context + owner.say("go on", "work").context
    for seen in (asked, owner.read("SESSION-STATE.md")):
        assert "90517" in seen
        assert "48213" not in seen
        assert "$6,500" in seen
        assert "$4,000" not in seen


def test_a_hold_follows_an_edit_only_for_the_owner_at_a_terminal(owner, visit):
    owner.say("Never push to main.")
    page = visit(terminal=True)
    open_fact(page, "Never push")
    assert "Blocked: push to main" in text(page)
    edit(page, "Never push to release.")
    assert "No longer blocked: push to main" in outcome(page)
    assert pushes(owner) == ["allow", "deny"]
    edit(page, "Be careful with branches.")
    assert "Still blocked: push to release" in outcome(page)
    assert pushes(owner) == ["allow", "deny"]


def test_a_page_that_an_agent_may_have_started_loosens_no_hold(owner, visit):
    owner.say("Never push to main.")
    page = visit()
    open_fact(page, "Never push")
    edit(page, "Never push to release.")
    assert "Still blocked: push to main" in outcome(page)
    assert pushes(owner) == ["deny", "deny"]
    follow(page, "Forget…")
    assert "goes on blocking" in text(page)
    press(page, "Forget for good")
    assert pushes(owner) == ["deny", "deny"]


def test_editing_what_groups_see_asks(owner, visit):
    owner.say("Always reply in English.")
    page = visit(terminal=True)
    open_fact(page, "Always reply")
    page.get_by_label("Edit").fill("Always reply in French.")
    page.get_by_role("button", name="Save").click()
    assert page.locator("[name=groups]:invalid").count() == 2
    page.get_by_label("Yes, show").check()
    press(page, "Save")
    assert "French" in owner.say("hello", "club", **GROUP).context

    page = visit()
    open_fact(page, "Always reply")
    assert page.get_by_label("Yes, show").is_disabled()
    page.get_by_label("No, keep").check()
    edit(page, "Always reply in German.")
    assert "private now" in outcome(page)
    assert "Always reply" not in owner.say("hello", "choir", **GROUP).context
    assert "German" in owner.say("hello", "new").context


def test_a_retired_fact_is_restored_and_a_turn_tells_why_it_was_missing(owner, visit):
    owner.say("My locker code is 48213.")
    owner.say("Actually, my locker code is 90517, not 48213.")
    owner.say("We decided to use PostgreSQL for the booking system.", "shop", project="/code/shop")
    owner.say("I'm allergic to peanuts.", "food")
    owner.say("What is my locker code?", "asking", project="/code/blog")
    owner.say("My bike is a Brompton.", "bike")
    page = visit()
    go(page, "/memory?show=retired")
    follow(page, "48213")
    press(page, "Restore")
    assert '"My locker code is 48213."' in owner.say("What is my locker code?", "new").context
    assert "My locker code is 48213." in owner.read("SESSION-STATE.md")

    go(page, "/turns?session=asking")
    follow(page, "What is my locker")
    for words, reason in {
        "is 48213": "retired by then",
        "90517": "Shown: it was related",
        "PostgreSQL": "another project",
        "peanuts": "not close enough",
        "Brompton": "only after that message",
        "zeppelin": "No fact has these words",
    }.items():
        search(page, words)
        assert reason in card(page, "Why was a fact missing?").inner_text()


def test_a_doubt_is_settled_either_way(owner, visit):
    said = [owner.say(each, each).captured[0].id for each in ("I live in Leeds.", "My bike is a Brompton.")]
    later = [owner.say(each, each).captured[0].id for each in ("I work in Zurich.", "My car is a Skoda.")]
    with owner.yanli._workspace.desk(owner.now) as desk:
        for old, new in zip(said, later, strict=True):
            desk.journal.rows("UPDATE facts SET successor = ? WHERE id = ?", new, old)
    assert "Zurich" in owner.say("Leeds?", "before").context
    page = visit()
    for words, button in (("Leeds", "It is still true"), ("Brompton", "Retire it")):
        open_fact(page, words)
        press(page, button)
        assert "May be out of date" not in text(page)
    context = owner.say("Leeds?", "after").context
    assert "I live in Leeds" in context
    assert "Zurich" not in context
    assert '"My bike is a Brompton."' not in owner.say("What is my bike?", "bike").context


def test_pinning_says_what_will_happen(owner, settings, visit):
    settings(f'timezone = "{afternoon_zone()}"\nrule_bytes = 500')
    owner.restart()
    owner.say("We decided to use PostgreSQL for the booking system.", "shop", project="/code/shop")
    for name in ("Anna", "Boris", "Clara"):
        owner.say(f"Remember that {name} takes the key home{', and the spare key too' * 6}.", name)
    page = visit()
    go(page, "/memory")
    press(row(page, "PostgreSQL"), "Pin")
    assert "belongs to shop, so other projects never get it" in outcome(page)
    ago(owner, minutes=0)
    assert "PostgreSQL" in owner.say("thanks", "one", project="/code/shop").context
    assert "PostgreSQL" not in owner.say("thanks", "two", project="/code/blog").context
    for name in ("Anna", "Boris", "Clara"):
        press(row(page, name), "Pin")
    assert "no longer fit" in outcome(page)
    assert "Anna" in outcome(page)
    context = owner.say("thanks", "three").context
    assert "Clara" in context
    assert "Anna" not in context
    follow(page, "Anna")
    assert "no room for it" in text(page)
    press(page, "Unpin")
    assert "also in MEMORY.md" in outcome(page)
    assert "Anna" in owner.read("MEMORY.md")


def test_an_edit_is_shared_on_request_and_can_be_gone_back_on(owner, visit):
    owner.say("hello all", "club", audience="shared")
    owner.say("My bike is a Brompton.")
    owner.say("You can tell the club group about my bike.")
    assert "Brompton" in owner.say("whose bike?", "club", **GROUP).context
    page = visit(terminal=True)
    open_fact(page, "Brompton")
    page.get_by_label("Yes, show").check()
    edit(page, "My bike is a Moulton.")
    assert "Moulton" in owner.say("which bike?", "club", **GROUP).context
    follow(card(page, "History"), "Brompton")
    press(page, "Restore")
    assert "private now" in outcome(page)
    assert "My bike" not in owner.say("and now?", "club", **GROUP).context
    context = owner.say("What is my bike?", "new").context
    assert "Brompton" in context
    assert "Moulton" not in context


def test_a_lifted_rule_blocks_again_once_it_is_restored(owner, visit):
    owner.say("Never push to main.")
    owner.say("You can push to main now.")
    assert pushes(owner) == ["allow", "allow"]
    page = visit()
    go(page, "/memory?show=retired")
    follow(page, "Never push")
    press(page, "Restore")
    assert "Blocked: push to main" in outcome(page)
    assert pushes(owner) == ["deny", "allow"]
