"""Every release's workspace opens whole, and a newer release's is refused."""

import json
import zipfile
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from yanli import Proposals, YanliError
from yanli.store import journal, schema

from ..helpers import Agent, yanli
from .make import NEW_RULE, OWN_NOTES

RELEASES = sorted(Path(__file__).parent.glob("*.zip"))
KEPT = ("turns", "facts", "forgotten", "items", "jobs", "holds", "lessons", "proposals", "buffers")


def unpack(release, workspace):
    """As the release left it, with no help from `yanli restore`."""
    with zipfile.ZipFile(release) as archive:
        archive.extractall(workspace.parent)
    (workspace.parent / "workspace").rename(workspace)
    (workspace / ".yanli").mkdir()
    (workspace.parent / "journal.sqlite").rename(workspace / ".yanli/journal.sqlite")


def connect(workspace):
    return closing(apsw.Connection(str(workspace / ".yanli/journal.sqlite")))


def holds_everything(agent):
    agent.wait(days=2)
    context = agent.say("which locker?", session="new").context
    assert ("388" in context, "214" in context, "翻译成中文" in context) == (True, False, True)
    assert "680" in agent.search("印刷预算")[0]
    assert "Paper Kite" in agent.search("boiler")[0]
    assert not agent.files_holding("marigold")
    assert agent.read("MEMORY.md").startswith(OWN_NOTES)
    assert "Wren" in agent.read("USER.md")
    assert agent.call(command="git push origin main", session="new").findings[0].kind == "hold"
    assert [job.name for job in agent.jobs().jobs] == ["seeds"]
    assert any(NEW_RULE in each.diff for each in agent.send(Proposals).proposals)
    assert "magick" in agent.use("convert b.png c.png", ok=False, output="bash: convert: command not found").context
    agent.compact("poster")
    assert "green border" in agent.say("go on", session="poster").context
    agent.wait(days=9)
    assert any("permit" in notice.text for notice in agent.tick().notices)


def test_there_is_a_workspace_in_the_current_format(tmp_path):
    formats = []
    for release in RELEASES:
        unpack(release, workspace := tmp_path / release.stem / "unpacked")
        with connect(workspace) as connection:
            formats.append(connection.pragma("user_version"))
    assert len(journal.MIGRATIONS) in formats, "run `python -m tests.formats.make`"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
def test_a_releases_workspace_opens_whole(release, workspace, tmp_path):
    unpack(release, workspace)
    with connect(workspace) as connection:
        before = {name: len(list(schema.rows(connection, name))) for name in KEPT}
    assert all(before.values())
    agent = Agent(workspace)
    after = json.loads(yanli("export", "--workspace", workspace).stdout)["tables"]
    assert {name: len(after[name]) for name in KEPT} == before
    holds_everything(agent)
    agent.yanli.close()

    Agent(tmp_path / "new").yanli.close()
    schemas = []
    for each in (workspace, tmp_path / "new"):
        with connect(each) as connection:
            columns = "SELECT s.name, c.name FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c"
            schemas.append(set(connection.execute(columns)))
    assert schemas[0] == schemas[1], "a change to the tables needs a new migration"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
def test_a_releases_backup_restores(release, workspace):
    assert yanli("restore", release, "--workspace", workspace).returncode == 0
    agent = Agent(workspace)
    holds_everything(agent)
    agent.yanli.close()


@pytest.mark.parametrize("running", [True, False])
def test_a_newer_journal_is_refused_and_left_alone(plain, running):
    if not running:
        plain.yanli.close()
    with connect(plain.workspace) as connection:
        connection.execute("CREATE TABLE later (x); PRAGMA user_version=999")
        for _ in range(2):
            with pytest.raises(YanliError, match=r"journal.sqlite \(format 999\). Upgrade Yanli"):
                plain.say("My locker is number 214")
        assert "Upgrade Yanli" in yanli("export", "--workspace", plain.workspace).stderr
        assert connection.execute("SELECT count(*) FROM turns").get == 0


def test_a_newer_section_is_left_alone_and_the_turn_is_saved(plain):
    newer = "<!-- yanli:begin format=2 style=new -->\n- something else\n<!-- yanli:end -->\n"
    plain.write("SESSION-STATE.md", newer)
    [warning] = plain.say("My locker is number 214").warnings
    assert all(words in warning for words in ("SESSION-STATE.md", "format 2", "Upgrade Yanli"))
    assert plain.read("SESSION-STATE.md") == newer
    assert plain.search("locker")[0] == "My locker is number 214"


def test_migrations_are_numbered_without_a_gap():
    assert [file.name for file in journal.MIGRATIONS] == [f"{n + 1:03}.sql" for n in range(len(journal.MIGRATIONS))]


def test_migrations_apply_in_order_once_and_all_or_none(plain, tmp_path, monkeypatch):
    plain.say("My locker is number 214")
    plain.yanli.close()
    released, first, second = len(journal.MIGRATIONS), tmp_path / "first.sql", tmp_path / "second.sql"
    monkeypatch.setattr(journal, "MIGRATIONS", [*journal.MIGRATIONS, first, second])
    first.write_text("CREATE TABLE steps (name); SELECT 1; INSERT INTO steps VALUES ('first');")
    second.write_text("DELETE FROM facts; INSERT INTO missing VALUES (1);")
    with pytest.raises(YanliError):
        plain.say("hello")
    with connect(plain.workspace) as connection:
        assert (connection.pragma("user_version"), "steps" in schema.names(connection)) == (released, False)

    second.write_text("INSERT INTO steps VALUES ('second');")
    plain.restart()
    plain.restart()
    assert "214" in plain.say("which locker?", session="b").context
    with connect(plain.workspace) as connection:
        assert connection.pragma("user_version") == released + 2
        assert connection.execute("SELECT * FROM steps").get == ["first", "second"]
