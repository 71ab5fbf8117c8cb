"""Lessons from failures, and errors that keep coming back."""

import apsw

from yanli import Tick

from ..helpers import yanli

LESSONS = "notes/areas/lessons.md"
MISSING = "bash: convert: command not found"


def learn(agent):
    agent.say("Shrink a.png")
    agent.use("convert a.png small.png", ok=False, output=MISSING)
    agent.use("ls")
    agent.use("magick a.png small.png")
    agent.say("Shrink b.png")


def test_a_fix_is_offered_when_the_failure_recurs_and_dropped_when_it_fails(plain):
    learn(plain)
    assert "2027-03-09" in plain.read(LESSONS)
    assert "magick a.png" in plain.use("convert b.png small.png", ok=False, output=MISSING).context
    assert "magick a.png" in plain.reply("I can't do that. You'll have to resize it yourself.").instruction
    plain.use("magick a.png small.png", ok=False, output="segmentation fault")
    assert "magick" not in plain.read(LESSONS)


def test_a_lesson_is_retired_by_success_by_age_or_by_hand(plain):
    for retire in (
        lambda: plain.use("convert a.png small.png"),
        lambda: plain.wait(days=61),
        lambda: plain.delete_line(LESSONS, "magick"),
    ):
        learn(plain)
        assert "magick" in plain.read(LESSONS)
        retire()
        plain.say("Shrink c.png")
        assert plain.use("convert c.png small.png", ok=False, output=MISSING).context is None


def healing(work):
    return [each.prompt for each in work if "keeps coming back" in each.prompt]


def test_a_recurring_error_goes_to_an_isolated_turn_once(plain):
    for number in range(3):
        assert not healing(plain.tick().work)
        plain.say("back up")
        plain.use("backup --all", ok=False, output=f"error: disk /dev/sd{number} is offline")
    [prompt] = healing(plain.tick().work)
    assert "is offline" in prompt
    assert not healing(plain.tick().work)


def test_the_hosts_log_is_read_once(plain, tmp_path):
    log = tmp_path / "host.log"
    log.write_text("INFO no error here\n" * 5 + "2027-03-09 08:00:01 ERROR token refresh failed\n" * 2)
    assert not [healing(plain.send(Tick, log_files=(str(log),)).work) for _ in range(2)][1]
    log.write_text(log.read_text() + "2027-03-09 09:10:44 ERROR token refresh failed\n")
    assert "token refresh" in healing(plain.send(Tick, log_files=(str(log),)).work)[0]


def test_doctor_mends_a_damaged_index_and_a_damaged_journal(plain):
    plain.say("My locker is number 214")
    plain.yanli.close()
    journal = plain.workspace / ".yanli/journal.sqlite"
    with apsw.Connection(str(journal)) as connection:
        connection.execute("UPDATE history_words_data SET block = x'ffffffff' WHERE id > 10")
    connection.close()
    assert "rebuilt" in yanli("doctor", "--fix", "--workspace", plain.workspace).stdout
    assert "214" in yanli("search", "locker", "--workspace", plain.workspace).stdout
    journal.write_bytes(b"not a database" * 100)
    assert yanli("doctor", "--fix", "--workspace", plain.workspace).returncode == 0
    assert "214" in yanli("search", "locker", "--workspace", plain.workspace).stdout
