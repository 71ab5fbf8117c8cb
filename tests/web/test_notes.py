"""People and projects, notes with their exchange, guesses, and what a model's reading changed."""

import re

from yanli import Agenda, Remember, Reminders
from yanli.hosts.records import write_record
from yanli.store import agenda, facts

from ..test_reading import CHOSEN, answer, choose_a_host, due, label, note, stored
from . import story
from .browsing import assert_refused, card, follow, go, outcome, press, row, text
from .test_looks import SMALL
from .test_today import PHONE, day, put_on_the_agenda


def asked(agent, question):
    return agent.say(question, session=str(agent.now)).context


def guess(agent, said):
    """Which sentences are guesses depends on the local models, so the test makes one."""
    agent.say(said, session=said)
    with agent.yanli._workspace.desk(agent.now) as desk:
        [fact] = [each for each in facts.newest(desk.journal, 9) if each.text == said]
        facts.change(desk.journal, fact.id, tier="passing", guessed=True)


def read_a_choice(agent):
    story.ago(agent, hours=10)
    choose_a_host(agent)
    answer(agent, due(agent), model="small-1", notes=[note(CHOSEN, "agreed", 3, about="Maureen")])


def test_a_person_has_a_page_whose_note_opens_to_its_exchange(owner, visit):
    read_a_choice(owner)
    owner.say("My colleague Maureen is allergic to walnuts.", "b")
    owner.edit("notes/pages/Maureen.md", "<!-- yanli:begin", "She sings alto.\n\naliases: Mo\n\n<!-- yanli:begin")
    page = visit(viewport=PHONE)
    go(page, "/pages?q=mo")
    follow(page, "Maureen")
    assert "aureen" not in page.url + page.title()
    assert card(page, "What you wrote").locator("p").all_inner_texts() == ["She sings alto."]
    assert "walnuts" in text(page)
    agreed = row(page, CHOSEN)
    assert "Netlify" not in agreed.inner_text()
    agreed.get_by_text("The exchange it came from").click()
    assert re.search(r"you agreed.*Agent.*Netlify.*You\s+3 then.*Good call", agreed.inner_text(), re.DOTALL)
    assert page.evaluate(SMALL) == []
    go(page, "/memory?show=notes")
    assert "walnuts" not in text(page)
    follow(page, CHOSEN)
    assert re.search(r"Netlify.*3 then", card(page, "Source").inner_text(), re.DOTALL)


def test_a_confirmed_guess_lasts_and_a_rejected_one_is_no_longer_given(owner, visit):
    for said in ("I prefer window seats.", "I'm allergic to peanuts.", "I love jazz.", "I hate olives."):
        guess(owner, said)
    guess(owner, "Never push to main.")  # its hold stands for it
    assert "window seats" in asked(owner, "book a flight, which seats do I prefer?")
    page = visit()
    follow(page, "Guesses to confirm: 4")
    press(row(page, "window seats"), "Reject")
    assert "window seats" not in asked(owner, "book a flight, which seats do I prefer?")
    assert "peanuts" not in owner.read("MEMORY.md")
    for each in ("peanuts", "olives"):
        row(page, each).get_by_role("checkbox").check()
    press(page, "Confirm ticked")
    assert outcome(page) == "Guesses confirmed: 2"
    assert "peanuts" in asked(owner, "suggest somewhere for dinner")
    assert re.findall("peanuts|olives|jazz|seats", owner.read("MEMORY.md")) == ["olives", "peanuts"]
    guess(owner, "I like quiet hotels.")
    page.reload()
    follow(page, "Tick all 2")
    press(page, "Reject ticked")
    assert "love jazz" not in asked(owner, "do I like jazz?")
    assert "No guess is waiting" in text(page)


def test_a_guessed_hold_is_confirmed_or_rejected_only_at_a_terminal(owner, visit):
    def verdicts(command):
        return [owner.call(command=command, session=each).verdict for each in ("work", "other")]

    for said in ("Bob said don't commit", "Bob said don't push"):
        owner.say(said, "work")
    page = visit()
    for button in ("Confirm", "Reject"):
        go(page, "/guesses")
        assert_refused(card(page, "Did you mean to forbid this?"), button)
    assert verdicts("git commit -m x") == verdicts("git push") == ["confirm", "allow"]
    page = visit(terminal=True, viewport=PHONE)
    go(page, "/guesses")
    assert page.evaluate(SMALL) == []
    press(row(page, "May not commit"), "Confirm")
    assert "Blocked: commit" in outcome(page)
    press(row(page, "May not push"), "Reject")
    assert verdicts("git commit -m x") + verdicts("git push") == ["deny", "deny", "allow", "allow"]
    assert "don't commit" in owner.read("notes/areas/holds.md")


def test_only_a_page_started_at_a_terminal_makes_a_rule_of_a_note_or_a_later_fact(owner, visit):
    read_a_choice(owner)
    for said in ("Always use metric units.", "I love jazz."):
        owner.say(said, session=said)
    known = stored(owner)
    rule, later = known["Always use metric units."], known["I love jazz."]
    with owner.yanli._workspace.desk(owner.now) as desk:
        facts.change(desk.journal, rule.id, successor=later.id)
    page = visit()
    for fact, button in ((known[CHOSEN], "Pin"), (rule, "Retire it")):
        go(page, f"/memory/{fact.id}")
        assert_refused(page, button)
    assert [each.text for each in stored(owner).values() if each.is_rule] == [rule.text]
    page = visit(terminal=True)
    go(page, f"/memory/{known[CHOSEN].id}")
    press(page, "Pin")
    assert CHOSEN in asked(owner, "thanks")


def test_a_model_does_not_undo_what_the_owner_has_confirmed(owner, visit):
    story.ago(owner, hours=10)
    guess(owner, "I'm allergic to peanuts.")
    page = visit()
    go(page, "/guesses")
    press(page, "Confirm")
    work = due(owner)
    answer(owner, work, junk=[label(work, "peanuts")])
    assert stored(owner)["I'm allergic to peanuts."].tier == "lasting"


def test_a_guessed_change_and_a_guessed_entry_are_settled_either_way(owner, visit):
    pairs = {"I prefer green tea.": "I prefer black coffee.", "I love jazz.": "I love opera."}
    for said in (*pairs, *pairs.values()):
        owner.say(said, session=said)
    known, soon = stored(owner), str(day(owner, 3))
    with owner.yanli._workspace.desk(owner.now) as desk:
        for old, new in pairs.items():
            facts.change(desk.journal, known[old].id, successor=known[new].id)
        for name in ("vet", "barber"):
            agenda.add(desk.journal, agenda.Entry(name, "appointment", name, desk.at, soon, status="guessed"))
    page = visit()
    go(page, "/guesses")
    for name, button in (("green tea", "Confirm"), ("jazz", "Reject"), ("vet", "Confirm"), ("barber", "Reject")):
        press(row(page, name), button)
    context = asked(owner, "do I prefer green tea?")
    assert ("black coffee" in context, "I prefer green tea." in context) == (True, False)
    assert "I love jazz." in asked(owner, "do I love jazz?")
    context = asked(owner, "what's on my agenda?")
    assert ("vet" in context, "barber" in context, "in passing" in context) == (True, False, False)
    assert "No guess is waiting" in text(page)


def test_a_reading_shows_its_cost_and_a_note_is_taken_back(owner, visit):
    read_a_choice(owner)
    assert CHOSEN in asked(owner, "where is the choir's website hosted?")
    page = visit()
    go(page, "/readings")
    spent = page.get_by_role("meter").get_attribute("aria-valuenow")
    assert f"{int(spent):,} of today's 150,000 tokens" in text(page)
    assert re.search(rf"small-1.*Messages read: 2.*{int(spent):,} tokens.*Added", text(page), re.DOTALL)
    press(page, "Take back")
    assert CHOSEN not in asked(owner, "where is the choir's website hosted?") + owner.read("MEMORY.md")
    assert "Taken back or changed since" in text(page)
    assert page.get_by_role("button", name="Take back").count() == 0


def test_what_a_reading_retired_withdrew_or_moved_is_put_back(owner, visit):
    story.ago(owner, hours=10)
    put_on_the_agenda(owner, dentist=("appointment", f"{day(owner, 3)} 15:00"))
    [bank] = owner.send(Reminders, "add", text="ring the bank", when=f"{day(owner, 2)}T12:00").reminders
    owner.send(Remember, "My plumber is Osric Vane")
    owner.say("I've switched, my plumber will be the one you found, Mr Quill")
    owner.say("I hate olives.")
    owner.say("all good on the bank front")
    owner.say("tooth stopped hurting so I won't trouble the dentist")
    work = due(owner)
    entry = re.search(r"^(\w+) .*dentist", work.prompt.partition("# Agenda")[2], re.MULTILINE)[1]
    answer(
        owner,
        work,
        notes=[note("My plumber is Mr Quill", "said", 1, replaces=[label(work, "Osric")])],
        junk=[label(work, "olives")],
        reminders=[{"from": [3], "id": label(work, "ring the bank"), "done": True}],
        agenda=[{"from": [4], "id": entry, "off": True}],
    )
    assert "Osric" not in asked(owner, "who is my plumber?")
    assert not owner.send(Reminders).reminders + owner.send(Agenda).entries
    page = visit(viewport=PHONE)
    go(page, "/readings")
    assert page.evaluate(SMALL) == []
    for change in ("Retired", "not worth keeping", "Reminder closed", "Taken off the agenda"):
        press(page.locator(".row").filter(has_text=change), "Take back")
        assert "as it was before" in outcome(page)
    assert "Osric" in asked(owner, "who is my plumber?")
    assert "olives" in owner.read("MEMORY.md")
    assert owner.send(Reminders).reminders == (bank,)
    assert "dentist" in asked(owner, "what's on my agenda?")
    owner.forget("olives")
    page.reload()
    assert "not worth keeping" not in text(page)


def test_a_reminder_that_a_reading_set_or_moved_is_taken_back_and_not_announced(owner, visit):
    story.ago(owner, hours=10)
    [permit] = owner.send(Reminders, "add", text="renew the permit", when=f"{day(owner, 20)}T12:00").reminders
    owner.say("the permit office only opens tomorrow it turns out")
    owner.say("the library books go back soon")
    owner.reply("Would a reminder in 3 days help?")
    owner.say("that would be grand")
    work = due(owner)
    moved = {"from": [1], "id": label(work, "renew the permit"), "when": "tomorrow"}
    answer(owner, work, reminders=[moved, {"from": [2, 3, 4], "text": "library books", "when": "in 3 days"}])
    assert [each.next[:10] for each in owner.send(Reminders).reminders] == [str(day(owner, 1)), str(day(owner, 3))]
    page = visit()
    go(page, "/readings")
    for change in ("Reminder moved", "Reminder set"):
        press(page.locator(".row").filter(has_text=change), "Take back")
    assert owner.send(Reminders).reminders == (permit,)
    assert "On reading our conversation again" not in asked(owner, "good morning")


def test_the_page_says_how_to_turn_reading_on(owner, settings, visit):
    write_record("claude-code-setup", {"workspace": str(owner.workspace)})
    page = visit()
    go(page, "/readings")
    assert re.search("off for Claude Code.*yanli setup --host claude-code --borrow", text(page))
    settings('borrow_from = ["claude-code"]')
    page.reload()
    assert "is off" not in text(page)
    settings('borrow_from = ["claude-code"]\nreading_tokens_per_day = 0')
    page.reload()
    assert re.search("Reading is off.*reading_tokens_per_day", text(page))
