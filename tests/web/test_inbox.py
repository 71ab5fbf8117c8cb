"""Notices, approvals and proposals."""

import os
import re

from yanli import Inbox, Proposals, Propose, Reminders, ToolCall

from ..helpers import yanli
from . import story
from .browsing import assert_refused, follow, go, outcome, press, row, text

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


def test_dismissing_takes_one_days_reminder_and_done_takes_no_more(owner, visit):
    story.ago(owner, hours=8)
    for thing in ("stretch", "water the seeds"):
        owner.say(f"Remind me every day at 11am to {thing}")
    owner.beat(7, every=60)
    page = inbox(visit)
    press(row(page, "stretch"), "Dismiss")
    assert "later ones will come" in outcome(page)
    press(row(page, "seeds"), "Mark as done")
    assert "Done this time; the next is at" in outcome(page)
    assert not page.locator(".notice").count()
    told = " ".join(notice.text for _, notice in owner.beat(24, every=120)[0])
    assert "stretch" in told
    assert "seeds" in told


def test_a_daily_reminder_that_is_snoozed_for_a_week_is_silent_for_that_week(owner, visit):
    story.ago(owner, hours=8)
    owner.say("Remind me every day at 11am to stretch")
    owner.beat(7, every=60)
    page = inbox(visit)
    page.get_by_label("How long to snooze").select_option("a week")
    press(page, "Snooze")
    assert "nothing more of it comes until" in outcome(page)
    start = owner.now
    days = [(at - start).days for at, notice in owner.beat(9 * 24, every=180)[0] if "stretch" in notice.text]
    assert min(days) >= 6
    assert len(days) >= 2


def test_dismissing_takes_one_result_of_a_watch_and_ending_stops_it_for_good(owner, visit):
    def results(hours):
        said = owner.beat(hours, every=180, output=lambda work: f"The kettle costs £{owner.now:%j%H}")[0]
        return [notice for _, notice in said if "The kettle costs" in notice.text]

    story.ago(owner, days=6)
    owner.say("Keep an eye on the kettle's price and tell me if it changes")
    assert results(30)
    page = inbox(visit)
    before = page.locator(".notice", has_text="kettle costs").count()
    press(row(page, "kettle costs"), "Dismiss")
    assert page.locator(".notice", has_text="kettle costs").count() == before - 1
    assert results(48)
    page.reload()
    press(row(page, "kettle costs"), "End this job")
    assert "No more will come" in outcome(page)
    assert not results(48)
    assert not owner.jobs().jobs


def test_a_reminder_that_is_marked_as_done_is_closed_and_not_raised_again(owner, visit):
    story.ago(owner, days=2)
    owner.say("Remind me tomorrow to renew my passport")
    owner.beat(46, every=120)
    page = inbox(visit)
    press(row(page, "passport"), "Mark as done")
    assert "Closed as done: renew my passport" in outcome(page)
    assert not owner.send(Reminders).reminders
    assert not [notice for _, notice in owner.beat(5 * 24, every=360)[0] if "passport" in notice.text]


def test_what_was_answered_elsewhere_is_not_answered_twice(busy, visit):
    page = inbox(visit, terminal=True)
    busy.say("no", "telegram:direct")
    press(page, "Approve once")
    assert "Nothing changed" in outcome(page)
    assert delete_scans(busy) == "confirm"


def test_an_approval_is_refused_or_granted_for_one_use(busy, visit):
    page = inbox(visit, terminal=True)
    assert row(page, "scans").locator("pre").inner_text() == "rm -r scans"
    press(page, "Refuse")
    assert "rm -r scans" not in text(page)
    assert delete_scans(busy) == "confirm"
    page.reload()
    press(page, "Approve once")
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
    busy.write("AGENTS.md", f"# My rules\n- Ask before sending mail\n{added}\n- Be brief\n")
    follow(page, "Earlier proposals")
    press(page, "Undo")
    assert "That change is undone" in outcome(page)
    assert busy.read("AGENTS.md") == "# My rules\n- Ask before sending mail\n- Be brief\n"


def test_a_proposal_that_fails_its_check_or_is_stale_changes_nothing(busy, visit):
    loosening = story.ENGLISH["proposal"] | {"old": "- Ask before sending mail"}
    busy.send(Propose, path="AGENTS.md", check="grep -q mail nothing.md", **loosening)
    page = inbox(visit, terminal=True)
    assert page.locator("del").text_content() == "-- Ask before sending mail"
    press(row(page, "nothing.md"), "Approve")
    assert "failed, so AGENTS.md is as it was" in outcome(page)
    assert "nothing.md: No such file" in outcome(page)
    assert busy.read("AGENTS.md") == RULES
    busy.write("AGENTS.md", "# Mine\n")
    press(page, "Approve")
    assert "has changed since" in outcome(page)
    press(page, "Reject")
    assert "AGENTS.md" not in text(page)
    assert busy.read("AGENTS.md") == "# Mine\n"


def test_a_page_not_started_at_a_terminal_cannot_approve(busy, visit):
    page = inbox(visit)
    assert "not started at a terminal" in page.served.process.stdout.readline()
    assert "not started at a terminal" in text(page)
    for name in ("Approve once", "Approve"):
        assert_refused(page, name)
        go(page, "/inbox")
    assert busy.read("AGENTS.md") == RULES
    assert delete_scans(busy) == "confirm"
    press(page, "Refuse")
    assert "Refused" in outcome(page)


def test_held_calls_show_their_folder_and_what_would_go_though_a_group_is_not_told(owner, visit, tmp_path):
    story.ago(owner, minutes=10)
    for name, who in (("shop", {}), ("blog", {"sender": "guest", "audience": "shared"})):
        (tmp_path / name / "data").mkdir(parents=True)
        (tmp_path / name / "data" / f"{name}-2026.csv").write_text("1,2")
        owner.say("Tidy up", name, **who)
        where = {"session": name, "folder": str(tmp_path / name)} | who
        answer = owner.send(ToolCall, tool="shell", input={"command": "rm -r data"}, **where)
    assert "blog-2026.csv" not in answer.instruction
    page = inbox(visit, terminal=True)
    for name in ("shop", "blog"):
        place = f"In {tmp_path / name}: data/ (with {name}-2026.csv)"
        assert text(page).count(place) == yanli("approve", "--workspace", owner.workspace).stdout.count(place) == 1
    press(row(page, "shop-2026.csv"), "Approve once")
    for name, verdict in (("blog", "confirm"), ("shop", "allow")):
        where = {"session": name, "folder": str(tmp_path / name)}
        assert owner.send(ToolCall, tool="shell", input={"command": "rm -r data"}, **where).verdict == verdict


def test_a_held_call_is_shown_whole_with_its_hidden_characters_or_cannot_be_approved(owner, visit):
    owner.write("a\u202etxt.db", "kept")
    story.ago(owner, minutes=4)
    owner.say("Tidy up")
    padding = f'echo "{"long " * 500}"'
    long = f"git reset --hard\n{padding}\n  touch  'quokka … file'\n{padding}"
    huge = f'git reset --hard HEAD~1; echo "{"huge " * 21_000}"'
    owner.call(command=long, description="Start afresh")
    owner.call(command=huge)
    owner.call(command="rm a\u202etxt.db")
    page = inbox(visit, terminal=True)
    assert "a⟨U+202E⟩txt.db" in text(page)
    assert row(page, "quokka").locator("pre").text_content() == long
    assert long in yanli("approve", "--workspace", owner.workspace).stdout
    assert text(page).count("is cut") == row(page, "huge").inner_text().count("is cut") == 1
    button = row(page, "huge").get_by_role("button", name="Approve once")
    assert button.is_disabled()
    button.evaluate("button => button.disabled = false")
    press(row(page, "huge"), "Approve once")
    assert "Not approved" in outcome(page)
    press(row(page, "quokka"), "Approve once")
    assert [owner.call(command=each).verdict for each in (huge, long)] == ["confirm", "allow"]


def test_the_middle_of_a_held_call_keeps_no_secret_and_nothing_off_the_record_or_forgotten(plain):
    def held(middle, **where):
        padding = f'echo "{"long " * 500}"'
        command = f"git reset --hard\n{padding}\n{middle}\n{padding}"
        return plain.send(ToolCall, tool="shell", input={"command": command}, **where).approval

    plain.say("My locker code is 48213.")
    assert held("echo my locker code is 48213; export PASSWORD=hunter2Zq9x", session="a")
    plain.say("Tidy up", "b", incognito=True)
    assert held("touch quokka", session="b", incognito=True)
    plain.forget("locker code")
    plain.restart()
    assert [plain.files_holding(each) for each in ("48213", "hunter2", "quokka")] == [[], [], []]


def test_a_page_started_in_an_agents_shell_cannot_approve_though_it_has_a_terminal(owner, visit):
    story.ago(owner, minutes=4)
    owner.say("Tidy up")
    owner.call(command="git reset --hard")
    page = inbox(visit, terminal=True, env=os.environ | {"OPENCLAW_SHELL": "exec"})
    assert_refused(page, "Approve once")
    assert owner.call(command="git reset --hard").verdict == "confirm"


def test_a_page_not_started_at_a_terminal_takes_no_rule_out_of_an_instruction_file(busy, visit):
    [proposal] = busy.send(Proposals).proposals
    busy.send(Proposals, "approve", proposal=proposal.id)
    busy.write("AGENTS.md", rules := busy.read("AGENTS.md") + "- Never pay for anything\n")
    busy.beat(1, every=60)
    page = inbox(visit)
    assert_refused(row(page, "Never pay"), "Reject")
    go(page, "/inbox?show=decided")
    assert_refused(page, "Undo")
    assert busy.read("AGENTS.md") == rules


def test_an_answer_is_in_the_pages_language(owner, visit):
    story.ago(owner, minutes=90)
    owner.say("My locker code is 48213.")
    owner.say("Remind me every hour to stretch")
    owner.beat(1.2, every=12)
    page = inbox(visit)
    press(page, "中文")
    press(row(page, "stretch"), "忽略这一条")
    assert set(re.findall("[a-z]{3,}", outcome(page))) == {"stretch"}
    go(page, "/memory")
    follow(page, "48213")
    follow(page, "忘掉…")
    press(page, "永久忘掉")
    assert "已从 Yanli 的记忆中抹去" in outcome(page)
    assert not re.search("[一-鿿]", owner.read("SESSION-STATE.md") + owner.read("notes/areas/proactive-tracker.md"))
