"""Holds, sharing and undo. The commands here really run, on scratch files."""

import json
import re
import subprocess

import pytest

from yanli import Remember, ToolCall, ToolResult

from ..helpers import yanli
from . import story
from .browsing import assert_refused, card, follow, go, outcome, press, row, text

FAMILY = {"session": "g1", "audience": "shared", "chat": "tg:-1", "chat_name": "Family"}
TEAM = {"session": "g2", "audience": "shared", "chat": "tg:-2", "chat_name": "Team"}


def opened(visit, address, **options):
    page = visit(**options)
    go(page, address)
    return page


def pushing(agent, **where):
    return agent.send(ToolCall, tool="shell", input={"command": "git push origin main"}, session="b", **where).verdict


def seen(agent, group):
    return agent.say("What shall we cook?", sender="guest", **group).context


def run(agent, command):
    given = {"session": "a", "call": command}
    assert agent.send(ToolCall, tool="shell", input={"command": command}, **given).verdict == "allow"
    subprocess.run(["sh", "-c", command], cwd=agent.workspace, check=True)
    agent.send(ToolResult, ok=True, output="", **given)


def test_a_hold_says_what_where_and_until_when_and_is_lifted(owner, visit, tmp_path):
    shop = str(tmp_path / "shop")
    owner.say("Never push to main.", project=shop)
    owner.say("Don't install anything for 3 days.", "c")
    page = visit(terminal=True)
    follow(page, "Your holds: 2")
    terms = row(page, "Never push").locator("dd").all_inner_texts()
    assert terms == ["push to main", "in the project shop", "until you lift it"]
    assert re.fullmatch(r"until \d\d-\d\d \d\d:\d\d", row(page, "install").locator("dd").last.inner_text())
    assert pushing(owner, project=shop) == "deny"

    press(row(page, "Never push"), "Lift")
    assert "This hold is lifted: Never push to main" in outcome(page)
    assert pushing(owner, project=shop) == "allow"
    assert "push to main" not in owner.say("What now?", "b", project=shop).context
    assert owner.call(command="pip install requests", session="c").verdict == "deny"
    assert page.locator("main li").count() == 1


@pytest.mark.parametrize("mode", ["off", "warn"])
def test_a_hold_is_not_listed_as_in_force_when_its_guard_blocks_nothing(owner, settings, visit, mode):
    owner.say("Never push to main.")
    settings(f'guard_holds = "{mode}"')
    owner.restart()
    assert pushing(owner) == "allow"
    page = opened(visit, "/holds")
    assert row(page, "Never push").locator(".tag").inner_text() == "Not enforced"
    for shown in (text(page), yanli("holds", "--workspace", owner.workspace).stdout):
        assert f'block nothing, because `guard_holds` is "{mode}"' in shown
    assert not json.loads(yanli("holds", "--json", "--workspace", owner.workspace).stdout)["enforced"]


def test_part_of_a_fact_is_shared_with_one_group_and_taken_back(owner, visit):
    for group in (FAMILY, TEAM):
        owner.say("morning all", **group)
    owner.send(Remember, "Mia is allergic to peanuts and I'm seeing a divorce lawyer on Monday")
    owner.send(Remember, "My locker code is 48213.")
    page = opened(visit, "/sharing", terminal=True)
    assert "Nothing is shared" in card(page, "Family").inner_text()
    follow(card(page, "Family"), "Share a fact")
    page.get_by_role("searchbox").fill("peanuts")
    press(page, "Search")
    assert "48213" not in text(page)
    page.get_by_text("Share only a part").click()
    offer = page.locator("form.offer").filter(has_text="peanuts", has_not_text="lawyer")
    press(offer, "Share")
    assert outcome(page) == "This group may now know: Mia is allergic to peanuts"
    assert offer.get_by_text("Shared").is_visible()
    assert "q=peanuts" in page.url
    assert "peanuts" in (context := seen(owner, FAMILY))
    assert "lawyer" not in context
    assert "peanuts" not in seen(owner, TEAM)

    go(page, "/sharing")
    assert "peanuts" not in card(page, "Team").inner_text()
    press(card(page, "Family"), "Stop sharing")
    assert "may no longer know" in outcome(page)
    assert "peanuts" not in seen(owner, FAMILY)


def test_a_fact_that_has_changed_since_it_was_offered_is_not_shared(owner, visit):
    owner.say("morning all", **FAMILY)
    owner.send(Remember, "My locker code is 48213.")
    page = opened(visit, "/sharing/choose?session=tg:-1", terminal=True)
    owner.edit("MEMORY.md", "48213", "90517")
    press(page, "Share")
    assert "Nothing changed" in outcome(page)
    assert "locker" not in seen(owner, FAMILY)


def test_bringing_files_back_shows_first_what_is_replaced_and_keeps_newer_work(owner, visit):
    for name in ("gone", "unwanted", "plan", "notes"):
        owner.write(f"{name}.txt", f"old {name}\n")
    owner.say("Delete gone.txt and unwanted.txt, and overwrite plan.txt and notes.txt")
    run(owner, "rm gone.txt unwanted.txt; echo by the agent > plan.txt; echo by the agent > notes.txt")
    owner.write("notes.txt", "newer work\n")
    page = opened(visit, "/undo", viewport={"width": 375, "height": 700})
    follow(row(page, "plan.txt"), "Bring back")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    plan = row(page, "plan.txt")
    assert [plan.locator(each).text_content() for each in ("del", "ins")] == ["-by the agent", "+old plan"]
    assert "Nothing is replaced" in row(page, "gone.txt").inner_text()
    assert "beside it" in row(page, "notes.txt").inner_text()
    assert owner.read("plan.txt") == "by the agent\n"

    row(page, "unwanted.txt").get_by_role("checkbox").uncheck()
    press(page, "Bring back")
    assert "notes.restored.txt" in outcome(page)
    found = [owner.read(f"{name}.txt") for name in ("gone", "unwanted", "plan", "notes", "notes.restored")]
    assert found == ["old gone\n", "", "old plan\n", "newer work\n", "old notes\n"]
    assert "unwanted.txt" in text(page)
    follow(row(page, "plan.txt"), "Bring back")
    press(page, "Bring back")
    assert owner.read("plan.txt") == "by the agent\n"


def test_a_page_not_started_at_a_terminal_loosens_nothing(owner, visit):
    owner.write("AGENTS.md", "# Rules\n")
    owner.say("Update AGENTS.md to say that you ask before sending mail")
    run(owner, "echo '- Ask before sending mail' > AGENTS.md")
    owner.say("Never push to main.")
    owner.say("morning all", **FAMILY)
    owner.send(Remember, story.ENGLISH["facts"][2])
    page = opened(visit, "/undo")
    follow(page, "Bring back")
    preview = page.url.removeprefix(page.root)
    for address, name in (("/holds", "Lift"), ("/sharing/choose?session=tg:-1", "Share"), (preview, "Bring back")):
        go(page, address)
        assert_refused(page, name)
    go(page, preview)
    page.get_by_role("button", name="Bring back").evaluate("each => {each.disabled = false; each.value = 'bring_back'}")
    press(page, "Bring back")
    assert "cannot be used" in text(page)
    assert pushing(owner) == "deny"
    assert "48213" not in seen(owner, FAMILY)
    assert owner.read("AGENTS.md") == "- Ask before sending mail\n"


@pytest.mark.parametrize("terminal", [False, True])
def test_restoring_revives_no_share_and_a_rule_of_form_only_at_a_terminal(owner, visit, terminal):
    owner.say("morning all", **FAMILY)
    for said in ("Always reply in English.", "My bike is a Brompton.", "You can tell the Family group about my bike."):
        owner.say(said)
    assert re.search("English.*Brompton|Brompton.*English", seen(owner, FAMILY), re.DOTALL)
    for words in ("in English", "Brompton"):
        owner.delete_line("SESSION-STATE.md", words)
    page = opened(visit, "/memory?show=retired", terminal=terminal)
    follow(page, "Restore all")
    press(page, "Restore")
    assert re.search("private now. It was shown in .?Family", outcome(page))
    context = seen(owner, FAMILY | {"session": "later"})
    assert ("English" in context, "Brompton" in context) == (terminal, False)
    assert re.search("English.*Brompton", owner.say("What is my bike?", "new").context, re.DOTALL)
