"""What is done on the review page reaches the real gateway."""

import json
from contextlib import closing

import pytest

from ..web.browsing import follow, go, press, row
from ..web.conftest import chromium, serving  # noqa: F401
from .gateway import block, whole
from .mocks import wait_for


@pytest.fixture(scope="module")
def claw(gateway):
    gateway.set_up(tickSeconds=2)
    gateway.start()
    return gateway


@pytest.fixture(scope="module")
def page(claw, chromium):  # noqa: F811
    with (
        serving(claw.workspace, "--no-open", terminal=True, env=claw.env) as served,
        closing(chromium.new_context()) as browser,
    ):
        page = browser.new_page()
        page.goto(served.address)
        page.root = page.url.rstrip("/")
        yield page


def hosted(claw):
    return [job["name"] for job in json.loads(claw.run("openclaw", "cron", "list", "--all", "--json").stdout)["jobs"]]


def test_approving_releases_the_held_call_and_the_file_can_be_brought_back(claw, page):
    (file := claw.workspace / "old.txt").write_text("minutes")
    deletes = {"tool": "exec", "args": {"command": "rm old.txt"}}
    claw.say("Tidy up", deletes, {"text": "That step is held."})
    claw.say("How is it going?", deletes, {"text": "That step is still held."})
    assert file.exists()
    go(page, "/inbox")
    assert f"In {claw.workspace}: old.txt" in row(page, "rm old.txt").inner_text()
    press(page, "Approve once")
    claw.say("How is it going?", deletes, {"text": "It has gone."})
    assert not file.exists()

    go(page, "/undo")
    follow(row(page, "old.txt"), "Bring back")
    press(page, "Bring back")
    assert file.read_text() == "minutes"


def test_pause_takes_the_job_out_of_openclaws_scheduler(claw, page):
    claw.yanli("jobs", "add", "stock", "--cron", "0 7 1 1 *", "--prompt", "Count the stock")
    wait_for(lambda: "stock" in hosted(claw), "the host's job")
    go(page, "/jobs")
    assert not page.locator(".banner").count()
    press(row(page, "stock"), "Pause")
    wait_for(lambda: "stock" not in hosted(claw), "its removal")


def test_an_edited_or_forgotten_fact_is_no_longer_given_to_the_model(claw, page):
    def asked():
        """In a new conversation, since the host keeps its own transcript of the old one."""
        claw.say("/new")
        claw.settle(2)
        return claw.say("What is my locker code, and which seat do I like on flights?")[-1]

    claw.say("Remember that my locker code is 48213.")
    claw.say("Remember that I prefer window seats on long flights.")
    before = block(asked())
    assert "48213" in before
    assert "window seats" in before

    go(page, "/memory")
    follow(page, "48213")
    page.get_by_label("Edit").fill("My locker code is 90517.")
    press(page, "Save")
    go(page, "/memory")
    follow(page, "window seats")
    follow(page, "Forget…")
    press(page, "Forget for good")
    after = whole(asked())
    assert "90517" in after
    assert "48213" not in after
    assert "window seats" not in after
