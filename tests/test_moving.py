"""What sharing, restoring and forgetting carry along, and what they leave."""

import json
import zipfile

from yanli import Remember
from yanli.cli import workspaces

from .helpers import Agent, yanli

STAMPED = "[Tue 2027-03-09 09:00 UTC] [message_id: 5]\nNever push to main"


def stored(agent, table):
    return json.loads(yanli("export", "--workspace", agent.workspace).stdout)["tables"][table]


def test_sharing_carries_envelopes_acts_and_incognito_but_nothing_hidden(plain, tmp_path):
    plain.say(STAMPED)
    plain.send(Remember, "My locker number is 214")
    plain.forget("locker number")
    plain.send(Remember, "My locker number is 214")
    plain.send(Remember, "My bike code is zebra7")
    plain.say("Forget my bike code")
    plain.say("/incognito", session="b")
    plain.yanli.close()
    shared = Agent(tmp_path / "shared")
    workspaces.move(plain.workspace, shared.workspace)

    assert STAMPED in [turn["sent"] for turn in stored(shared, "turns")]
    assert "[off the record]" not in [turn["text"] for turn in stored(shared, "turns")]
    assert "Forbid" in [act["kind"] for act in stored(shared, "acts")]
    assert "My locker number is 214" in shared.search("locker")
    shared.say("I work for Northwind", session="b")
    assert shared.files_holding("Northwind") == shared.files_holding("zebra7") == plain.files_holding("zebra7") == []
    shared.yanli.close()


def test_the_copy_kept_by_a_restore_has_nothing_hidden(plain, tmp_path):
    yanli("backup", tmp_path / "backup.zip", "--workspace", plain.workspace)
    plain.send(Remember, "My bike code is zebra7")
    plain.say("Forget my bike code")
    assert yanli("restore", tmp_path / "backup.zip", "--yes", "--workspace", plain.workspace).returncode == 0
    [kept] = plain.workspace.rglob("before-restore-*.zip")
    with zipfile.ZipFile(kept) as archive:
        assert b"zebra7" not in archive.read("journal.sqlite")


def test_forgetting_a_short_word_leaves_envelopes_that_only_have_its_letters(plain):
    plain.say(STAMPED)
    plain.send(Remember, "My age is 41")
    assert plain.forget("my age").forgotten
    assert STAMPED in [turn["sent"] for turn in stored(plain, "turns")]
