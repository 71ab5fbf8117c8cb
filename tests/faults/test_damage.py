"""A journal that is damaged anywhere is named. `yanli doctor --fix` saves the rest, and says what it lost."""

import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import closing

import apsw
import pytest

from yanli import YanliError
from yanli.store import salvage, schema

from ..conduct.test_healing import MISSING, learn
from ..formats.test_releases import RELEASES, holds_everything, unpack
from ..helpers import Agent, yanli
from .stories import ALLERGY, LOCKER, LOG, Unopened, current, ruin

JOURNAL = ".yanli/journal.sqlite"
COPY = "import shutil, sys; shutil.copytree(*sys.argv[1:])"  # here it would drop this process's locks


@pytest.fixture
def lived(plain):
    plain.say(LOCKER)
    plain.say(ALLERGY, session="b")
    plain.jobs("add", name="seeds", prompt="Check the seed order", schedule="0 9 * * 1")
    plain.write("notes/garden.md", "The shed is green\n")
    plain.tick()
    plain.yanli.close()
    return plain


def run_sql(query):
    def damage(workspace):
        with closing(apsw.Connection(str(workspace / ".yanli/journal.sqlite"))) as connection:
            connection.execute(query)

    return damage


INDEX_FAULTS = {
    "garbled words": run_sql("UPDATE facts_words_data SET block = x'00ff00ff00ff00ff' WHERE id > 10"),
    "garbled structure": run_sql("UPDATE history_words_data SET block = x'ffffffffffff' WHERE id = 10"),
    "emptied": run_sql("INSERT INTO facts_words (facts_words) VALUES ('delete-all')"),
    "a table dropped": run_sql("DROP TABLE history_words"),
    **{
        f"a page of {table}": lambda workspace, table=table: ruin(workspace, table)
        for table in ("facts_words_data", "passages", "vectors", "turns_by_session")
    },
}


@pytest.mark.parametrize("fault", INDEX_FAULTS)
def test_a_damaged_index_is_reported_and_costs_no_record(lived, fault):
    INDEX_FAULTS[fault](lived.workspace)
    found = yanli("doctor", "--workspace", lived.workspace)
    assert (found.returncode, "doctor --fix" in found.stdout) == (1, True), found.stdout + found.stderr
    mended = yanli("doctor", "--fix", "--json", "--workspace", lived.workspace)
    assert json.loads(mended.stdout)["ok"], mended.stdout
    assert (lived.search("locker")[0], lived.search("shed")[0]) == (LOCKER, "The shed is green")
    assert [job.name for job in lived.jobs().jobs] == ["seeds"]


LONG = "Here are my notes. " + "The weather was mild. " * 300 + "The sideboard came from Ghent."


@pytest.fixture(scope="module")
def kept():
    """One workspace for each worker, since a test may copy it in far less time."""
    return {}


@pytest.fixture
def rich(workspace, kept):
    """Something of every kind, and turns on several pages."""
    if not kept:
        with closing((agent := Agent(workspace)).yanli):
            learn(agent)
            for text in (LOCKER, ALLERGY, "Never push to main", "Remind me on 20 March at 10am to renew the permit"):
                agent.say(text, session=text[:4])
            agent.jobs("add", name="seeds", prompt="Check the seed order", schedule="0 9 * * 1")
            agent.say(LONG, session="long")
            for number in range(30):
                agent.reply(f"Bed {number} is dug. " + "It took a while. " * 20, session="long")
            agent.say("My bike is in rack 77123", session="bike")
            agent.say("Forget my bike rack", session="bike")
            agent.tick()
        kept |= {file.relative_to(workspace): file.read_bytes() for file in workspace.rglob("*") if file.is_file()}
    for name, content in kept.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(content)
    return workspace


def rows_in(file):
    with closing(apsw.Connection(str(file))) as connection:
        names = set(schema.names(connection)) - schema.DERIVED
        return {name: Counter(connection.execute(f"SELECT * FROM {name}")) for name in names}


def test_a_bad_page_costs_only_its_own_rows_and_each_is_counted(rich, tmp_path):
    raw, chance = (rich / JOURNAL).read_bytes(), random.Random(0)
    before, torn = rows_in(rich / JOURNAL), set()
    for start in range(0, len(raw), 4096):
        (damaged := tmp_path / "damaged").write_bytes(
            raw[:start] + (chance.randbytes(4096) if start % 8192 else bytes(4096)) + raw[start + 4096 :]
        )
        fresh = tmp_path / str(start)
        losses = {each.table: each.lost for each in salvage.copy_records(damaged, fresh)}
        after = rows_in(fresh)
        after["state"] |= Counter(row for row in before["state"] if row[0] == "scanned")
        torn |= losses.keys()
        if "turns" in losses:
            assert 0 < losses["turns"] == len(before["turns"] - after["turns"]) < len(before["turns"]) / 2, start
            assert after["facts"] == before["facts"], start
            continue
        missing = {name: (before[name] - after[name]).total() for name in before if before[name] - after[name]}
        assert len(missing) <= 1, start
        assert all(name in losses and losses[name] in {count, None} for name, count in missing.items()), start
        assert all(name in missing for name, count in losses.items() if count), start
    assert torn >= {"turns", "facts", "holds", "jobs", "items", "lessons", "state", "forgotten"}


def rewriting(change):
    return lambda workspace: (workspace / JOURNAL).write_bytes(change((workspace / JOURNAL).read_bytes()))


def ruining(table):
    return lambda workspace: ruin(workspace, table)


# Each with what has to be said of it, or None if nothing is lost.
DAMAGE = {
    "the header": (rewriting(lambda raw: bytes(100) + raw[100:]), None),
    "the schema": (rewriting(lambda raw: raw[:100] + bytes(3996) + raw[4096:]), None),
    "the top of the turns": (ruining("turns"), None),
    "the holds": (ruining("holds"), "1 lost, 0 saved. 1 came back"),
    "the jobs": (ruining("jobs"), "paused): 1 lost, 0 saved. 1 came back"),
    "the reminders": (ruining("items"), "items: 1 lost, 0 saved. 1 came back"),
    "the facts": (ruining("facts"), "Facts: "),
    "the lessons": (run_sql("DROP TABLE lessons"), "Lessons: "),
    "what was forgotten": (ruining("forgotten"), "Marks of what was forgotten"),
    "what is hidden": (ruining("hidden"), "could still be undone"),
    "the second half": (rewriting(lambda raw: raw[: len(raw) // 2]), "could not be read"),
    "all but the header": (rewriting(lambda raw: raw[:100]), "unknown number lost"),
    "every byte": (rewriting(lambda raw: b""), "was missing"),
    "the whole folder": (lambda workspace: shutil.rmtree(workspace / ".yanli"), "was missing"),
}


@pytest.mark.parametrize("part", DAMAGE)
def test_repair_brings_back_what_matters_and_says_what_it_lost(rich, part):
    damage, said = DAMAGE[part]
    log = (rich / LOG).read_text(encoding="utf-8")
    damage(rich)
    told = json.loads(yanli("doctor", "--fix", "--json", "--workspace", rich).stdout)
    warnings = " ".join(each["detail"] for each in told["checks"] if each["warning"] and each["name"] == "repair")
    assert told["ok"], told
    assert said in warnings if said else not warnings
    with closing((agent := Unopened(rich)).yanli):
        assert agent.call(command="git push origin main").verdict == "deny"
        assert [job.name for job in agent.jobs().jobs] == ["seeds"]
        assert {ALLERGY, LOCKER} <= set(current(agent))
        assert (agent.search("locker")[0], agent.read(LOG).count(LOCKER)) == (LOCKER, 1)
        assert agent.read(LOG).count(" is dug") == log.count(" is dug") == 30
        assert said or "Ghent" in agent.search("sideboard")[0]
        assert not [hit for hit in agent.search("bike rack") if "77123" in hit]
        assert "magick" in agent.use("convert b.png small.png", ok=False, output=MISSING).context
        agent.wait(days=11)
        assert any("permit" in notice.text for notice in agent.tick().notices)


def refused(send, *text, **fields):
    with pytest.raises(YanliError, match="doctor --fix"):
        send(*text, **fields)


@pytest.mark.parametrize("part", ["the header", "the schema"])
def test_what_is_said_while_the_journal_cannot_be_opened_waits_for_the_repair_unless_it_is_private(lived, part):
    lived.say("/incognito", session="before")
    lived.reply("What is the password for the router?", session="asked")
    lived.yanli.close()
    DAMAGE[part][0](lived.workspace)
    refused(lived.say, "My bike is in rack 77123")
    refused(lived.say, "Never push to main")
    refused(lived.call, command="git push origin main")
    refused(lived.say, "The surprise is a zeppelin", session="before")
    refused(lived.say, "/incognito", session="since")
    refused(lived.say, "The cake is marzipan", session="since")
    refused(lived.say, "Tr0ub4dor-x9", session="asked")
    refused(lived.reply, "What is the password for the printer?", session="b")
    refused(lived.say, "Qu1nce-7jam", session="b")
    private = ("zeppelin", "marzipan", "Tr0ub4dor", "Qu1nce")
    lived.yanli.close()
    assert not [each for each in private if lived.files_holding(each)]
    assert yanli("doctor", "--fix", "--workspace", lived.workspace).returncode == 0
    assert "77123" in lived.search("bike rack")[0]
    assert lived.call(command="git push origin main").verdict == "deny"
    assert not [each for each in private if lived.files_holding(each)]


def test_no_message_is_written_down_where_it_cannot_be_told_what_is_off_the_record(lived):
    lived.say("/incognito")
    lived.yanli.close()
    ruin(lived.workspace, "state")
    refused(lived.say, "The surprise is a zeppelin")
    assert not lived.files_holding("zeppelin")


def test_what_a_crash_left_in_the_write_ahead_log_is_saved_with_the_rest(lived, tmp_path):
    lived.say("Never push to main", session="c")
    subprocess.run([sys.executable, "-c", COPY, lived.workspace / ".yanli", tmp_path / "left"], check=True)
    assert (tmp_path / "left/journal.sqlite-wal").stat().st_size
    with (tmp_path / "left/journal.sqlite").open("r+b") as file:
        file.write(bytes(4096))
    salvage.copy_records(tmp_path / "left/journal.sqlite", tmp_path / "fresh")
    assert len(rows_in(tmp_path / "fresh")["holds"]) == 1


@pytest.mark.parametrize("start", [0, 8192], ids=["the first page", "an index"])
def test_a_damaged_journal_of_the_first_release_is_saved_and_migrated(workspace, start):
    unpack(RELEASES[0], workspace)
    rewriting(lambda raw: raw[:start] + bytes(4096) + raw[start + 4096 :])(workspace)
    assert yanli("doctor", "--fix", "--workspace", workspace).returncode == 0
    with closing((agent := Agent(workspace)).yanli):
        holds_everything(agent)
