"""Today: trouble comes first, and the buttons of the agenda and the tracker do what they say."""

import re
from datetime import datetime, timedelta

import pytest

from yanli import Agenda, Reminders, YanliError
from yanli.hosts import pulse
from yanli.hosts.records import write_record

from .browsing import card, follow, go, outcome, press, row, text
from .test_looks import SMALL

PHONE = {"width": 375, "height": 667}


def day(agent, ahead):
    return (agent.yanli._workspace.unlocked_desk().now + timedelta(ahead)).date()


def put_on_the_agenda(agent, **days):
    """As lines from another machine, which needs no model."""
    lines = [f"- [ ] {when} {name} <!-- yanli {name:a<12} kind={kind} -->" for name, (kind, when) in days.items()]
    agent.write("notes/areas/agenda.md", "\n".join(["<!-- yanli:begin format=1 -->", *lines, "<!-- yanli:end -->\n"]))
    agent.restart()


def move(page, name, to, time):
    row(page, name).get_by_role("button", name="Move…").click()
    box = page.get_by_role("dialog")
    assert page.viewport_size != PHONE or page.evaluate(SMALL) == []
    box.get_by_label("Day").fill(str(to))
    box.get_by_label("Time").fill(time)
    with page.expect_navigation():
        box.get_by_label("Day").press("Enter")


def told(agent, days):
    return [(at, notice.text) for at, notice in agent.beat(hours=24 * days, every=120)[0]]


def test_trouble_is_on_a_phones_first_screen_with_its_fix(owner, visit):
    owner.say("Remind me tomorrow at 9am to water the beans")
    page = visit(viewport=PHONE)
    first, second = page.locator(".trouble").all()
    assert re.search("No host is connected.*yanli setup", first.inner_text())
    assert re.search("reminders will be late.*yanli daemon --install", second.inner_text())
    assert first.bounding_box()["y"] + first.bounding_box()["height"] < 667
    assert second.bounding_box()["y"] < card(page, "Coming up").bounding_box()["y"]
    write_record("openclaw-setup", {"workspace": str(owner.workspace)})
    page.reload()
    assert re.search("OpenClaw is connected, but has not called Yanli.*yanli doctor", first.inner_text())
    pulse.note("openclaw", "hooks", "before_prompt_build")
    press(row(page, "water the beans"), "Remove")
    assert page.locator(".trouble").count() == 0


def test_an_entry_is_moved_ticked_off_removed_and_brought_back(owner, visit):
    put_on_the_agenda(
        owner,
        dentist=("appointment", f"{day(owner, 3)} 15:00–15:45"),
        grant=("deadline", day(owner, 4)),
        chicago=("trip", f"{day(owner, 5)} – {day(owner, 7)}"),
    )

    def context():
        return owner.say("what's on my agenda?", session=str(owner.now)).context

    page = visit(viewport=PHONE)
    move(page, "dentist", day(owner, 9), "10:30")
    assert f"Moved to {day(owner, 9)} 10:30" in outcome(page)
    assert re.search(rf"\b{day(owner, 9).day} \w+( \d+)? 10:30–11:15 .dentist", context())
    move(page, "chicago", day(owner, 10), "")
    assert f"{day(owner, 10)} – {day(owner, 12)} chicago" in owner.read("notes/areas/agenda.md")
    move(page, "grant", day(owner, -2), "")
    assert "not a time to come" in outcome(page)
    assert "grant" in context()

    press(row(page, "grant"), "Done")
    assert "grant" not in context()
    follow(page, "Agenda")
    press(row(page, "dentist"), "Remove")
    assert "dentist" not in context()
    press(page, "Undo")
    assert "dentist" in context()
    assert "/agenda" in page.url


def test_a_calendars_entry_has_no_buttons(owner, visit):
    owner.write("notes/areas/agenda.md", f"- {day(owner, 2)} 14:00 choir practice\n")
    owner.send(Agenda)
    listed = row(visit(), "choir practice")
    assert "change it there" in listed.inner_text()
    assert listed.get_by_role("button").count() == 0


def test_a_reminder_comes_as_its_buttons_said(owner, visit):
    for thing in ("water the beans", "ring the bank", "post the parcel", "feed the cat"):
        owner.send(Reminders, "add", text=thing, when=f"{day(owner, 1)}T12:00")
    page = visit()
    press(row(page, "water the beans"), "Done")
    press(row(page, "ring the bank"), "Remove")
    for button in ("Done", "Remove"):
        press(row(page, "feed the cat"), button)
        assert "feed the cat" not in card(page, "Being followed up").inner_text()
        press(page, "Undo")
    move(page, "post the parcel", day(owner, 2), "14:00")
    zone = owner.yanli._workspace.unlocked_desk().now.tzinfo
    came = [
        (at.astimezone(zone).date(), said) for at, said in told(owner, 3) if re.search("beans|bank|parcel|cat", said)
    ]
    assert [(when, said.split()[-1]) for when, said in came] == [(day(owner, 1), "cat"), (day(owner, 2), "parcel")]


def test_a_series_skips_or_moves_one_time_and_ends_only_by_its_own_button(owner, visit):
    owner.send(Reminders, "add", text="take the tablet", when="0 8 * * *")

    def coming():
        return [
            (f"{datetime.fromisoformat(each.next):%F %R}", each.schedule) for each in owner.send(Reminders).reminders
        ]

    page = visit()
    go(page, "/agenda?show=items")
    press(page, "Skip one")
    assert coming() == [(f"{day(owner, 2)} 08:00", "0 8 * * *")]
    move(page, "take the tablet", day(owner, 1), "11:00")
    assert coming() == [(f"{day(owner, 1)} 11:00", "0 8 * * *")]
    press(page, "End series")
    assert coming() == []
    assert "Nothing is being followed up" in text(page)


def test_only_the_owner_in_private_changes_a_reminder_and_a_bad_time_changes_nothing(plain):
    [set_] = plain.send(Reminders, "add", text="ring the bank", when="2027-03-12T09:00").reminders
    for fields in ({"sender": "guest"}, {"audience": "shared"}):
        assert "bank" not in plain.send(Reminders, "done", item=set_.id, **fields).note
    for when in ("2020-01-01", "0 8 * * *", "purple", ""):
        with pytest.raises(YanliError):
            plain.send(Reminders, "move", item=set_.id, when=when)
    assert plain.send(Reminders).reminders == (set_,)
