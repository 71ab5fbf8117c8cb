"""What the Jobs page says of work that waits, is queued or fails."""

from yanli import Tick, WorkResult

from ..helpers import yanli
from . import story
from .browsing import follow, go, outcome, press, row, text


def started(agent):
    """The runs of jobs that a heartbeat starts."""
    return [each for each in agent.send(Tick, sender="system").work if "the report" in each.prompt]


def listed(agent):
    return yanli("jobs", "list", "--workspace", agent.workspace).stdout


def jobs(visit):
    page = visit()
    go(page, "/jobs")
    return page


def test_with_no_heartbeat_there_is_a_warning_with_the_fix_and_no_next_time_in_the_past(owner, visit):
    story.ago(owner, days=3)
    owner.jobs("add", name="Report", prompt="Write the report", schedule="0 7 * * *")
    page = jobs(visit)
    for shown in (text(page), listed(owner)):
        assert "No heartbeat is running the jobs" in shown
        assert "yanli daemon --install" in shown
        assert "next" not in shown.lower()
    assert "Not run yet" in row(page, "Report").inner_text()
    story.ago(owner, minutes=5)
    assert started(owner)
    page.reload()
    assert "No heartbeat" not in text(page)
    assert "Next: Tomorrow 07:00" in row(page, "Report").inner_text()


def test_halted_runs_are_a_warning_with_a_button_that_resumes_them(owner, visit):
    story.ago(owner, minutes=100)
    owner.jobs("add", name="Report", prompt="Write the report", schedule="every 10m")
    owner.beat(1.5, every=10, ok=False, output="401 Incorrect API key provided")
    page = jobs(visit)
    assert "Five background runs in a row failed" in text(page)
    assert "Next:" not in text(page)
    assert "yanli jobs resume" in listed(owner)
    assert not started(owner)
    press(page, "Resume background runs")
    assert "in a row failed" not in text(page)
    assert started(owner)


def test_run_now_shows_as_queued_and_pause_cancels_it(owner, visit):
    owner.jobs("add", name="Report", prompt="Write the report", schedule="0 9 * * 1#1")
    page = jobs(visit)
    assert "On the 1st Monday of every month at 09:00" in text(page)
    press(page, "Run now")
    assert row(page, "Report").locator(".tag").inner_text() == "Queued"
    assert "queued" in listed(owner)
    press(page, "Pause")
    assert "queued run is cancelled" in outcome(page)
    assert row(page, "Report").locator(".tag").inner_text() == "Paused"
    assert not started(owner)
    press(page, "Run now")  # a paused job can still be run by hand
    assert started(owner)
    press(page, "中文")
    assert "每月第1个周一 09:00" in text(page)


def test_a_run_that_dies_shows_its_cause_and_what_its_check_printed(owner, visit):
    check = {"check_file": "report.md", "check_command": "cat check.log >&2; false"}
    owner.write("check.log", "the total in row 7 is wrong")
    owner.jobs("add", name="Report", prompt="Write the report", schedule="every 30d", **check)
    owner.jobs("run", name="Report")
    [work] = started(owner)
    owner.send(WorkResult, work=work.id, ok=False, output="401 Incorrect API key provided", sender="system")
    page = jobs(visit)
    follow(page, "Report")
    places = [text(page), yanli("jobs", "history", "--workspace", owner.workspace).stdout]
    go(page, "/inbox")
    for shown in (*places, text(page)):
        assert shown.index("ended in an error") < shown.index("401 Incorrect API key") < shown.index("row 7 is wrong")
    assert owner.forget("the total in row 7 is wrong").forgotten
    assert "row 7" not in yanli("jobs", "history", "--workspace", owner.workspace).stdout
    page.reload()
    assert "row 7" not in text(page)
