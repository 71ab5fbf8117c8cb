"""Searching, editing, pinning and forgetting."""

import re

import pytest

from . import story
from .browsing import card, follow, go, outcome, press, row, text


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return page.locator("main a.said").all_inner_texts()


def open_fact(page, words):
    go(page, "/memory")
    follow(page, words)


def edit(page, new):
    page.get_by_label("Edit").fill(new)
    press(page, "Save")


def test_search_finds_facts_in_both_languages_and_keeps_its_filter(busy, visit):
    busy.say("我喜欢喝龙井茶。")
    page = visit()
    go(page, "/memory")
    assert search(page, "SEATS window") == ["I prefer window seats on long flights."]
    assert search(page, "龙井") == ["我喜欢喝龙井茶。"]
    current = search(page, "budget 4,000")
    assert current[0] == "Actually, the venue budget is $5,500, not $4,000."
    assert "The venue budget is $4,000." not in current
    follow(page, "Retired")
    assert search(page, "venue") == ["The venue budget is $4,000."]
    assert search(page, "scans") == []
    follow(page, "Look for this in the conversations too")
    assert "Clean up the old scans folder" in text(page)


def test_search_finds_by_meaning_too(models, owner, visit):
    owner.say("I'm allergic to peanuts.")
    owner.say("We decided to use PostgreSQL for the booking system.")
    page = visit()
    go(page, "/memory")
    assert search(page, "我对花生过敏") == ["I'm allergic to peanuts."]


def test_a_fact_has_its_source_and_history(busy, visit):
    page = visit()
    open_fact(page, "$5,500")
    assert re.search(r"\$5,500.*Current.*is \$4,000.*Replaced", card(page, "History").inner_text(), re.DOTALL)
    assert re.search(r"You said it.*In private.*telegram:direct", card(page, "Source").inner_text(), re.DOTALL)
    follow(card(page, "Source"), "$5,500")
    assert page.locator("h1").inner_text() == "Your message"


def test_an_edit_reaches_the_files_and_the_model(busy, visit):
    page = visit()
    open_fact(page, "window seats")
    edit(page, "I prefer aisle seats\non long flights.")
    assert page.locator("h1").inner_text() == "I prefer aisle seats on long flights."
    assert re.search(r"aisle.*Edited.*window.*Replaced", card(page, "History").inner_text(), re.DOTALL)
    for seen in (busy.read("MEMORY.md"), busy.say("Which seats do I prefer on flights?", "new").context):
        assert "aisle seats" in seen
        assert "window seats" not in seen


def test_an_edit_that_cannot_be_saved_says_why_and_loses_nothing(busy, visit):
    page = visit()
    open_fact(page, "window seats")
    for blank in ("  ", "\u200b", "<!-- -->"):
        edit(page, blank)
        assert "I prefer window seats on long flights." in busy.read("MEMORY.md")
        assert "needs some words" in outcome(page)
    page.get_by_label("Edit").evaluate("box => box.removeAttribute('maxlength')")
    edit(page, "long " * 500)
    assert "too long" in outcome(page)
    assert page.get_by_label("Edit").input_value() == "long " * 500
    edit(page, "I prefer window seats on long flights.")
    assert "nothing changed" in outcome(page)
    busy.edit("MEMORY.md", "window seats", "middle seats")
    edit(page, "I prefer the front row.")
    assert re.search(r"Nothing changed.*I prefer the front row", outcome(page))
    assert "middle seats" in busy.read("MEMORY.md")


def test_a_secret_typed_into_an_edit_is_not_kept(busy, visit):
    page = visit()
    open_fact(page, "PostgreSQL")
    edit(page, "We use PostgreSQL, and the password is hunter2!Zq9x")
    assert "We use PostgreSQL" in page.locator("h1").inner_text()
    assert busy.files_holding("hunter2") == []


def test_a_pinned_fact_is_on_every_private_turn_and_no_shared_one(busy, visit):
    page = visit()
    go(page, "/memory")
    assert "5,500" not in busy.say("thanks", "one").context
    press(row(page, "$5,500"), "Pin")
    assert "5,500" in busy.say("thanks", "two").context
    assert "5,500" in busy.read("MEMORY.md")
    assert "5,500" not in busy.say("thanks", "group", audience="shared").context
    follow(page, "Pinned")
    press(row(page, "$5,500"), "Unpin")
    assert "$5,500" not in text(page)
    assert "5,500" not in busy.say("thanks", "three").context


@pytest.mark.parametrize("listed", ["/memory", "/turns?show=captured"])
@pytest.mark.parametrize("words", [story.ENGLISH, story.CHINESE], ids=["en", "zh"])
def test_forgetting_erases_from_every_file_and_page(owner, visit, listed, words):
    story.tell(owner, words)
    assert "48213" in owner.say("locker code? 储物柜号码？", "new").context
    page = visit()
    press(page, "English")
    go(page, listed)
    follow(page, "48213")
    follow(page, "Forget…")
    follow(page, "Keep it")
    assert "journal.sqlite" in " ".join(owner.files_holding("48213"))
    follow(page, "Forget…")
    press(page, "Forget for good")
    assert "Forgotten." in outcome(page)
    assert owner.files_holding("48213") == []
    go(page, "/turns?q=48213")
    assert "Nothing matches" in text(page)
    go(page, "/turns?session=new")
    follow(page, "locker code?")
    assert "<yanli-memory>" in text(page)
    assert "48213" not in page.content()
    assert "PostgreSQL" in owner.read("MEMORY.md")


def test_the_question_names_every_version_that_will_go(busy, visit):
    page = visit()
    go(page, "/turns?q=5,500")
    follow(page, "$5,500")
    follow(page, "Forget…")
    assert "The venue budget is $4,000." in page.locator("blockquote").all_inner_texts()
    press(page, "Forget for good")
    assert busy.files_holding("4,000") == busy.files_holding("5,500") == []


def test_what_is_unticked_stays(owner, visit):
    [fact] = owner.say("My locker is number 214907").captured
    owner.reply("Good to know. Lockers there are roomy.")
    owner.say("where is my bag?", "b")
    owner.reply("It is in <b>locker 214907</b>.", "b")
    page = visit()
    go(page, f"/forget/{fact.id}")
    assert "It is in <b>locker 214907</b>." in page.locator("blockquote").all_inner_texts()
    page.get_by_label("Reply").first.uncheck()
    press(page, "Forget for good")
    assert owner.files_holding("214907") == []
    assert owner.files_holding("Lockers there are roomy")


def test_a_turn_that_gave_no_fact_can_be_forgotten(owner, visit):
    owner.say("what rhymes with zugzwang?")
    owner.reply("Little rhymes with zugzwang.")
    owner.use("cat diary", output="quokka sighting")
    owner.say("is it raining in marrakesh?", "group", sender="guest", audience="shared")
    page = visit()
    for said, word in (("what rhymes", "zugzwang"), ("quokka", "quokka"), ("is it raining", "marrakesh")):
        assert owner.files_holding(word)
        go(page, "/turns")
        follow(page, said)
        follow(page, "Forget…")
        press(page, "Forget for good")
        assert owner.files_holding(word) == []
    assert "cat diary" in text(page)
