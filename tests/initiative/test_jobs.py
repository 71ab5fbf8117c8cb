"""Jobs: one run a slot, and proof that the work was done."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from yanli import YanliError
from yanli.store import calendars, schedules

from ..helpers import Bridge, yanli
from ..openclaw.mocks import wait_for

SUMMARY = {"name": "summary", "prompt": "Refresh out/summary.md", "schedule": "0 10 * * *"}


def statuses(agent):
    return [run.status for run in agent.jobs("history").runs]


@pytest.mark.parametrize(("day", "schedule"), [("2027-03-13", "30 2 * * *"), ("2027-11-06", "30 1 * * *")])
@pytest.mark.parametrize("zone_known", [True, False])
def test_a_change_of_clock_gives_one_run(plain, day, schedule, zone_known):
    zone = ZoneInfo("America/New_York")
    plain.write("USER.md", "Timezone: America/New_York" if zone_known else "")
    plain.now = datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=zone)
    plain.jobs("add", **SUMMARY | {"schedule": schedule})
    moment, days = plain.now.astimezone(UTC), []
    for _ in range(48 * 4):
        moment += timedelta(minutes=15)
        plain.now = datetime.fromisoformat(moment.astimezone(zone).isoformat())  # an offset alone
        days += [at.day for at, _ in plain.beat(1 / 60, every=1)[1]]
    assert days == [int(day[-2:]) + 1, int(day[-2:]) + 2]


def test_sleep_gives_one_catch_up_run_and_a_restart_none(plain):
    plain.jobs("add", **SUMMARY)
    plain.wait(days=2, hours=6)
    assert len(plain.beat(1)[1]) == 1
    plain.restart()
    assert plain.beat(1)[1] == []
    assert statuses(plain) == ["unverified", "missed", "missed"]


def test_rival_schedulers_claim_each_slot_once(plain):
    plain.jobs("add", **SUMMARY | {"schedule": "every 1h"})

    def tick_through_the_day(_):
        with Bridge(plain.workspace) as bridge:
            times = (plain.now + timedelta(hours=hour) for hour in range(1, 21))
            return [work["id"] for at in times for work in bridge.ask({"event": "tick", "at": at.isoformat()})["work"]]

    with ThreadPoolExecutor(3) as pool:
        assert sum(map(len, pool.map(tick_through_the_day, range(3)))) == 20


def test_a_run_that_never_reports_is_unknown_and_not_repeated(plain):
    plain.jobs("add", **SUMMARY)
    assert plain.tick().work
    plain.restart()
    assert plain.beat(12)[1] == []
    assert statuses(plain) == ["unknown"]


def test_a_stampede_runs_in_turn_within_the_cap(plain):
    for number in range(10):
        plain.jobs("add", name=str(number), prompt=f"Chore {number}", schedule="0 10 * * 2")
    plain.wait(hours=4)
    times = [at for at, _ in plain.beat(24, every=10)[1]]
    assert len(times) == len(set(times)) == 10
    assert len([at for at in times if at.day == 9]) == 6


def test_a_job_that_did_nothing_fails_and_the_owner_is_told(plain):
    plain.write("out/summary.md", "last week's")
    plain.jobs("add", **SUMMARY, check_file="out/summary.md")
    [(_, notice)] = plain.beat(3, output="On it!")[0]
    assert "failed" in notice.text
    assert statuses(plain) == ["failed"]

    def recover(_):
        plain.write("out/summary.md", "this week's summary")
        return "The first probe failed with an error, and the second worked."

    assert "verified" in plain.beat(24, output=recover)[0][0][1].text
    assert statuses(plain)[0] == "ok"


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ({"check_output": r"\d+ items"}, "ok"),
        ({"check_output": "^total"}, "failed"),
        ({"check_command": "test -d .yanli"}, "ok"),
        ({"check_command": "test -f nothing"}, "failed"),
    ],
)
def test_other_checks(plain, check, status):
    plain.jobs("add", **SUMMARY | check)
    plain.beat(2, output="12 items")
    assert statuses(plain) == [status]


def test_an_isolated_job_gets_memory_and_its_result_reaches_the_next_turn(plain):
    plain.say("后续的科技新闻摘要翻译成中文")
    plain.jobs("add", name="news", prompt="Find three headlines", schedule="2027-03-09 10:00")
    plain.jobs("add", name="stretch", prompt="Remind me to stretch", schedule="2027-03-09 10:00", kind="systemEvent")
    notices, work = plain.beat(3, output="1. Herons 2. Kettles 3. Ferns")
    assert [each.kind for _, each in work] == ["agent_turn", "system_event"]
    assert "翻译成中文" in work[0][1].prompt
    assert [notice.kind for _, notice in notices] == ["job"]
    assert "Kettles" not in plain.say("More on the second one.", session="g", audience="shared").context
    assert "Kettles" in plain.say("More on the second one.").context.partition("任务结果")[2]


def test_the_same_job_made_on_every_tick_exists_once(plain):
    for number in range(5):
        plain.jobs("add", **SUMMARY | {"name": f"summary {number}"}, sender="system")
    assert len(plain.jobs().jobs) == 1


def test_guests_change_no_job_and_agents_set_no_command(plain):
    assert not plain.jobs("add", **SUMMARY, sender="guest").jobs
    with pytest.raises(YanliError, match="Only the owner"):
        plain.jobs("add", **SUMMARY, check_command="true", sender="system")


@pytest.mark.parametrize(
    ("schedule", "cause"),
    [
        ("61 7 * * *", "minute"),
        ("0 7 * *", "five fields"),
        ("0 0 31 2 *", "day"),
        ("every 5s", "a minute"),
        ("2020-01-01 09:00", "passed"),
        ("2027-02-30 09:00", "day"),
        ("whenever", "no time"),
    ],
)
def test_a_bad_schedule_names_its_cause(plain, schedule, cause):
    with pytest.raises(YanliError, match=cause) as caught:
        plain.jobs("add", **SUMMARY | {"schedule": schedule})
    assert caught.value.code == "bad_schedule"


def test_doctor_flags_work_that_only_prompts(plain):
    plain.jobs("add", name="stretch", prompt="Remind me to stretch", schedule="0 9 * * *", kind="systemEvent")
    assert yanli("doctor", "--workspace", plain.workspace).returncode == 0
    plain.jobs("add", name="weekly", prompt="build the weekly summary", schedule="0 9 * * 1", kind="systemEvent")
    doctor = yanli("doctor", "--workspace", plain.workspace)
    assert doctor.returncode == 1
    assert "yanli jobs add weekly --kind agentTurn" in doctor.stdout


def test_the_daemon_runs_a_job_with_the_owners_agent_and_delivers_the_result(workspace, settings):
    agent = [sys.executable, "-c", "open('out.md', 'w').write(input()); import os; print('Written.', os.getpid())"]
    notify = [sys.executable, "-c", "import sys; open('told.txt', 'a').write(sys.stdin.read())"]
    settings(f"workspace = '{workspace}'\nagent_command = {json.dumps(agent)}\nnotify_command = {json.dumps(notify)}")
    added = yanli("jobs", "add", "once", "--at", "in 2 seconds", "--prompt", "Write it", "--check-file", "out.md")
    assert added.returncode == 0, added.stderr
    with subprocess.Popen([sys.executable, "-m", "yanli", "daemon", "--every", "0.2"]) as daemon:
        try:
            wait_for(
                lambda: (workspace / "told.txt").exists() and "verified" in (workspace / "told.txt").read_text(), "it"
            )
        finally:
            daemon.kill()
    assert "Written." in yanli("jobs", "run", "once").stdout
    assert [run["status"] for run in json.loads(yanli("jobs", "history", "--json").stdout)["runs"]] == ["ok", "ok"]
    assert "2 today" in yanli("status").stdout
    assert "Tracker items due: 0" in yanli("heartbeat").stdout
    assert yanli("jobs", "remove", "once").returncode == 0
    assert "no job" in yanli("jobs", "pause", "once").stderr


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("every year on March 20", ["2027-03-20T09", "2028-03-20T09"]),
        ("on the first Monday of every month", ["2027-04-05T09", "2027-05-03T09"]),
        ("每月最后一个周五下午5点", ["2027-03-26T17", "2027-04-30T17"]),
        ("every other Monday at 7am", ["2027-03-15T07", "2027-03-29T07"]),
        ("every 2 months", ["2027-05-09T09", "2027-07-09T09"]),
        ("每年农历八月十五", ["2027-09-15T09", "2028-10-03T09"]),
        ("0 7 * * * on workday 1", ["2027-04-01T07", "2027-05-06T07"]),
        ("every day at 7am starting Friday", ["2027-03-12T07", "2027-03-13T07"]),
        ("every day at 7am until tomorrow", ["2027-03-10T07", None]),
    ],
)
def test_a_schedule_in_words_is_kept_as_it_was_said(plain, words, first):
    [job] = plain.jobs("add", name="chore", prompt="Tidy up", schedule=words).jobs
    plain.now = datetime.fromisoformat(job.next)
    plain.tick()
    assert [each.next and each.next[:13] for each in (job, *plain.jobs().jobs)] == first


@pytest.mark.parametrize("words", ["three times a week", "every 45 minutes from 9 to 5", "每个季度"])
def test_a_schedule_that_cannot_be_kept_is_refused(plain, words):
    with pytest.raises(YanliError, match=r"cannot repeat|无法按"):
        plain.jobs("add", name="chore", prompt="Tidy up", schedule=words)


def test_a_series_on_chinas_working_days_outlives_the_calendar_and_says_so(plain):
    known = calendars.last_known_year()
    plain.now = datetime.fromisoformat(f"{known}-12-01T12:00+08:00")
    [job] = plain.jobs("add", name="chore", prompt="Tidy up", schedule="每个工作日早上七点").jobs
    assert job.schedule == "0 7 * * * on workdays"
    assert not schedules.is_plain(job.schedule)  # so no host is given it
    assert "holidays" not in str(plain.tick().notices)

    plain.now = datetime.fromisoformat(f"{known}-12-31T12:00+08:00")
    assert sum("holidays" in each.text for _, each in plain.beat(hours=30, every=120)[0]) == 1
    assert f"{known + 1}-01-02" <= plain.jobs().jobs[0].next[:10] <= f"{known + 1}-01-04"
    with pytest.raises(YanliError, match=f"{known}.*{known + 1}"):
        plain.jobs("add", name="other", prompt="Sweep up", schedule="每个工作日早上八点")


@pytest.mark.parametrize(
    "words", ["每年清明提前三天", "每月初一十五", "every 5 months at 9am Tokyo time", "工作日每两小时"]
)
def test_a_schedule_is_taken_again_as_it_is_stored(plain, words):
    """That is how it comes back from the Markdown."""
    [first] = plain.jobs("add", name="one", prompt="Tidy up", schedule=words).jobs
    plain.jobs("add", name="two", prompt="Sweep the yard", schedule=first.schedule)
    assert [(each.schedule, each.next) for each in plain.jobs().jobs] == [(first.schedule, first.next)] * 2
    assert not schedules.is_plain(first.schedule)
