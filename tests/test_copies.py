"""Export, backup and restore, through the commands."""

import json
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import apsw
import pytest

from yanli import Remember, YanliError
from yanli.store import backups, restoring
from yanli.store.journal import Journal

from .helpers import OWNER, Agent, Bridge, yanli

LOCKER, LATER = "My locker is number 214", "My bike is in rack 77"


def run(agent, *arguments):
    return yanli(*arguments, "--workspace", agent.workspace)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".sqlite" not in path.name)
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def saved(plain, tmp_path):
    plain.say(LOCKER)
    plain.write("notes/花园.md", "The shed is green\n")
    backups.make(journal := Journal(plain.workspace), tmp_path / "saved.zip")
    journal.close()
    return tmp_path / "saved.zip"


def test_an_export_holds_every_table_and_file_in_either_format(plain, tmp_path):
    plain.send(Remember, '储物柜是"214"号')
    (plain.workspace / "old.md").write_bytes(b"caf\xe9")
    connection = apsw.Connection(str(plain.workspace / ".yanli/journal.sqlite"))
    connection.execute("CREATE TABLE added (raw); INSERT INTO added VALUES (x'00ff')")
    connection.close()
    found = json.loads(run(plain, "export").stdout)["tables"]
    assert [fact["text"] for fact in found["facts"]] == ['储物柜是"214"号']
    assert found["added"] == [{"raw": {"base64": "AP8="}}]
    assert {"path": "MEMORY.md", "text": plain.read("MEMORY.md")} in found["markdown"]

    file = tmp_path / "all.jsonl"
    assert "已导出" in run(plain, "export", "--format", "jsonl", "-o", file).stdout
    header, *rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    assert header["yanli_export"] == 1
    assert rows == [{"table": name, "row": row} for name in found for row in found[name]]
    assert file.stat().st_mode & 0o077 == 0


def test_a_backup_is_private_and_replaces_only_a_backup(plain, saved):
    saved.chmod(0o644)
    assert run(plain, "backup", saved).returncode == 0
    assert saved.stat().st_mode & 0o077 == 0
    assert "Choose another name" in run(plain, "backup", plain.workspace / "notes/花园.md").stderr
    assert plain.read("notes/花园.md") == "The shed is green\n"
    assert "Choose another name" in run(plain, "export", "--output", saved).stderr
    assert zipfile.is_zipfile(saved)
    assert "no memory at" in yanli("backup", "--workspace", saved.parent / "typo").stderr


def test_a_backup_made_among_writers_is_of_one_moment(workspace, tmp_path):
    done = threading.Event()

    def write(bridge):
        while not done.is_set():
            assert bridge.say(LOCKER)["captured"]
            assert "error" not in bridge.say("hello")

    with Bridge(workspace) as bridge, ThreadPoolExecutor() as pool:
        bridge.say("hello")
        writing, journal = pool.submit(write, bridge), Journal(workspace)
        try:
            for number in range(8):
                backups.make(journal, tmp_path / f"{number}.zip")
        finally:
            done.set()
            journal.close()
        writing.result()
    counts = []
    for number in range(8):
        with restoring.checked(tmp_path / f"{number}.zip", workspace) as backup:
            logs = "".join(log.read_text(encoding="utf-8") for log in backup.folder.glob("workspace/memory/2*"))
            connection = apsw.Connection(str(Journal(backup.folder).path))
            # A message reaches the journal first, and the log once it has been read.
            read = "SELECT count(*) FROM turns WHERE text = 'hello' AND number NOT IN (SELECT turn FROM unread)"
            counts.append(connection.execute(read).get)
            connection.close()
        assert logs.count("hello") == counts[-1]
    assert counts[0] < counts[-1]


def test_a_restore_goes_back_and_can_be_undone(plain, saved):
    plain.wait(days=1)
    plain.say(LATER)
    plain.write("notes/花园.md", "The shed is red\n")
    plain.write("notes/new.md", "The gate squeaks\n")
    assert "--yes" in run(plain, "restore", saved).stderr
    assert "is sound" in run(plain, "restore", saved, "--check").stdout
    assert plain.search("bike")[0] == LATER

    [kept] = json.loads(run(plain, "restore", saved, "--yes", "--json").stdout)["kept"]
    assert (plain.search("bike"), plain.search("locker")) == ([], [LOCKER])
    assert (plain.search("shed"), plain.search("gate")) == (["The shed is green"], ["The gate squeaks"])
    assert not plain.tick().notices

    assert run(plain, "restore", kept, "--yes").returncode == 0
    assert (plain.search("bike")[0], plain.search("shed")) == (LATER, ["The shed is red"])


def test_a_running_bridge_goes_on_from_the_restored_state(models, plain, saved):
    with Bridge(plain.workspace) as bridge:
        for number in range(5):
            bridge.say(f"The {number} cakes are in the oven")
        assert bridge.ask({"event": "ready"})["semantic"]
        bridge.say("hello")
        assert run(plain, "restore", saved, "--yes").returncode == 0
        assert bridge.say(LATER)["captured"]
        bridge.ask({"event": "ready"})
        hits = [hit["text"] for hit in bridge.ask({"event": "search", "query": "bicycle"} | OWNER)["hits"]]
    assert hits[0] == LATER
    assert not any("cakes" in hit for hit in hits)
    assert plain.search("bike")[0] == LATER


@pytest.mark.parametrize("loss", ["journal", "everything"])
def test_a_restore_mends_a_ruined_workspace(plain, saved, loss):
    plain.yanli.close()
    (plain.workspace / ".yanli/journal.sqlite").write_bytes(b"ruined" * 999)
    if loss == "everything":
        shutil.rmtree(plain.workspace)
    assert run(plain, "restore", saved, "--yes").returncode == 0
    assert len(plain.files_holding("ruinedruined")) == (loss == "journal")
    agent = Agent(plain.workspace)
    assert agent.search("locker") == [LOCKER]
    agent.yanli.close()


def adding(path):
    def change(members):
        manifest = json.loads(members["backup.json"])
        manifest["markdown"].append(path)
        return {"backup.json": json.dumps(manifest), f"workspace/{path}": "planted"}

    return change


def journal_with(start, raw):
    return lambda found: {
        "journal.sqlite": found["journal.sqlite"][:start] + raw + found["journal.sqlite"][start + len(raw) :]
    }


ESCAPES = ["../out.md", "a/../../out.md", "/out.md", "a\\..\\..\\out.md", "C:/out.md", ".git/a.md", "run.sh"]
BAD_BACKUPS = [
    *((adding(path), "unsafe_backup") for path in [*ESCAPES, "notes/link/out.md", "skills/a/SKILL.md"]),
    (lambda _: {"../out.md": "planted"}, "unsafe_backup"),
    (lambda _: {"backup.json": '{"yanli_backup": 2}'}, "newer_format"),
    (journal_with(60, (999).to_bytes(4)), "newer_format"),  # its user_version
    (journal_with(8192, b"\xff" * 8192), "bad_backup"),
    (lambda _: {"journal.sqlite": ""}, "bad_backup"),
    (lambda _: {"backup.json": "[]"}, "bad_backup"),
    (lambda _: {"workspace/notes/花园.md": None}, "bad_backup"),
]


def test_a_bad_backup_is_refused_before_anything_is_touched(plain, saved, tmp_path):
    (plain.workspace / "notes/link").symlink_to(tmp_path / "home")
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    raw = saved.read_bytes()
    cases = [(raw[:-100], "bad_backup"), (raw[:3000] + b"flip" + raw[3004:], "bad_backup"), (b"", "bad_backup")]
    for change, code in BAD_BACKUPS:
        with zipfile.ZipFile(saved, "w") as archive:
            for name, content in (members | change(members)).items():
                if content is not None:
                    archive.writestr(name, content)
        cases.append((saved.read_bytes(), code))
    for content, code in cases:
        saved.write_bytes(content)
        before = contents(tmp_path)
        with pytest.raises(YanliError, match="Nothing was changed") as caught:
            restoring.checked(saved, plain.workspace).__enter__()
        assert (caught.value.code, contents(tmp_path)) == (code, before)
    assert plain.search("locker") == [LOCKER]
