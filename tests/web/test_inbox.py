"""Notices, approvals and proposals."""

import re

from yanli import Inbox, Propose, Reminders

from . import story
from .browsing import follow, go, outcome, press, row, text

RULES = story.ENGLISH["rules"]


def delete_scans(agent):
    return agent.call(command="rm -r scans", session="telegram:direct").verdict


def inbox(visit, **options):
    page = visit(**options)
    go(page, "/inbox")
    return page


def test_a_notice_is_accepted_snoozed_or_dismissed(owner, visit):
    for days in (12, 11, 10):
        story.ago(owner, days=days)
        owner.say("get me the tech news digest", f"digest-{days}")
    story.tell(owner)
    page = inbox(visit)
    before = int(page.locator(".count").inner_text())
    assert before == page.locator("main article, main .notice").count()

    press(row(page, "three different days"), "Make it a job")
    assert "Job scheduled" in outcome(page)
    assert "get me the tech news digest" in [job.prompt for job in owner.jobs().jobs]
    press(row(page, "Weekly report"), "Dismiss")
    assert not any("Weekly report" in each.text for each in owner.send(Inbox).notices)
    row(page, "dentist").get_by_label("How long to snooze").select_option("3 days")
    press(row(page, "dentist"), "Snooze")
    assert "Snoozed until" in outcome(page)
    assert not page.locator(".notice", has_text="dentist").count()
    assert int(page.locator(".count").inner_text()) == before - 3

    follow(page, "Snoozed")
    assert "dentist" in text(page)
    for hours, told in ((70, False), (4, True)):
        assert any("dentist" in notice.text for _, notice in owner.beat(hours, every=120)[0]) == told


def test_a_series_is_ended_by_its_own_button_and_brought_back(owner, visit):
    story.ago(owner, minutes=90)
    owner.say("Remind me every hour to stretch")
    owner.beat(1.2, every=12)
    page = inbox(visit)
    press(row(page, "stretch"), "End this and all later ones")
    assert not owner.send(Reminders).reminders
    follow(page, "Ended")
    press(row(page, "stretch"), "Undo")
    assert "Brought back: stretch" in outcome(page)
    assert owner.send(Reminders).reminders


def test_what_was_answered_elsewhere_is_not_answered_twice(busy, visit):
    page = inbox(visit, terminal=True)
    busy.say("no", "telegram:direct")
    press(page, "Grant once")
    assert "Nothing changed" in outcome(page)
    assert delete_scans(busy) == "confirm"


def test_an_approval_is_refused_or_granted_for_one_use(busy, visit):
    page = inbox(visit, terminal=True)
    assert 'shell {"command": "rm -r scans"}' in text(page)
    press(page, "Refuse")
    assert "rm -r scans" not in text(page)
    assert delete_scans(busy) == "confirm"
    page.reload()
    press(page, "Grant once")
    assert [delete_scans(busy), delete_scans(busy)] == ["allow", "confirm"]


def test_a_proposal_shows_its_diff_and_scores_and_is_applied_and_undone(busy, visit):
    page = inbox(visit, terminal=True)
    proposal, added = row(page, "AGENTS.md"), story.ENGLISH["proposal"]["new"]
    assert proposal.locator("ins").text_content() == f"+{added}"
    scores = re.findall(r"(\d+)/10 × (\d)", proposal.inner_text())
    assert len(scores) == 4
    assert f"Score {sum(int(score) * int(weight) for score, weight in scores)}/100" in proposal.inner_text()
    assert "grep -q -e --text AGENTS.md" in proposal.inner_text()
    press(page, "Approve")
    assert busy.read("AGENTS.md") == f"{RULES}{added}\n"
    follow(page, "Earlier proposals")
    press(page, "Undo")
    assert busy.read("AGENTS.md") == RULES


def test_a_proposal_that_fails_its_check_or_is_stale_changes_nothing(busy, visit):
    loosening = story.ENGLISH["proposal"] | {"old": "- Ask before sending mail"}
    busy.send(Propose, path="AGENTS.md", check="test -f nothing", **loosening)
    page = inbox(visit, terminal=True)
    assert page.locator("del").text_content() == "-- Ask before sending mail"
    press(row(page, "test -f nothing"), "Approve")
    assert "check failed" in outcome(page)
    assert busy.read("AGENTS.md") == RULES
    busy.write("AGENTS.md", "# Mine\n")
    press(page, "Approve")
    assert "edited since" in outcome(page)
    press(page, "Reject")
    assert "AGENTS.md" not in text(page)
    assert busy.read("AGENTS.md") == "# Mine\n"


def test_a_page_not_started_at_a_terminal_cannot_approve(busy, visit):
    page = inbox(visit)
    assert "not started at a terminal" in page.served.process.stdout.readline()
    assert "not started at a terminal" in text(page)
    for name in ("Grant once", "Approve"):
        button = page.get_by_role("button", name=name)
        assert button.is_disabled()
        button.evaluate("button => button.disabled = false")
        press(page, name)
        assert "This page cannot approve" in text(page)
        go(page, "/inbox")
    assert busy.read("AGENTS.md") == RULES
    assert delete_scans(busy) == "confirm"
    press(page, "Refuse")
    assert "Refused" in outcome(page)


def test_a_held_call_shows_hidden_characters_and_says_when_it_is_cut(owner, visit):
    owner.write("a\u202etxt.db", "kept")
    story.ago(owner, minutes=4)
    owner.say("Tidy up")
    owner.call(command=f"git reset --hard # {'long ' * 1000}")
    owner.call(command="rm a\u202etxt.db")
    page = inbox(visit)
    assert "a⟨U+202E⟩txt.db" in text(page)
    assert "is cut" in row(page, "git reset").inner_text()
    assert "is cut" not in row(page, "txt.db").inner_text()
