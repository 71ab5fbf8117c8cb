"""The commands here really run, on scratch files."""

import json
import stat
import subprocess
import tempfile
from datetime import UTC, datetime

import pytest

from yanli import Approval, ToolCall, ToolResult

from ..helpers import git, locked, yanli


@pytest.fixture
def shop(plain, tmp_path):
    """A project, with the agent's clock at the real time, which `yanli undo` goes by."""
    plain.now, plain.folder = datetime.now(UTC), tmp_path / "shop"
    for name, text in {"notes.txt": "mine", "old/a.txt": "a", "old/deep/b.txt": "b", "new.txt": "new"}.items():
        (plain.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (plain.folder / name).write_text(text)
    return plain


def ask(agent, command, **fields):
    where = {"session": "a", "folder": str(agent.folder), "call": command}
    return agent.send(ToolCall, tool="shell", input={"command": command}, **where | fields)


def run(agent, command, **fields):
    assert ask(agent, command, **fields).verdict == "allow"
    subprocess.run(["sh", "-c", command], cwd=agent.folder, check=True, capture_output=True)
    agent.send(ToolResult, call=command, ok=True, output="", session="a")


def undo(agent, *arguments):
    return yanli("undo", *arguments, "--workspace", agent.workspace, cwd=agent.folder)


def listed(agent):
    found = json.loads(undo(agent, "--json").stdout)["copies"]
    return [sorted(path.removeprefix(f"{agent.folder}/") for path in each["files"]) for each in found]


def copies(agent):
    return [path for path in (agent.workspace / ".yanli/undo").glob("*/*") if path.name.isdigit()]


def test_a_call_that_is_held_off_the_record_leaves_no_name_of_a_file(shop):
    (shop.folder / "old/biopsy-results.txt").write_text("private")
    shop.say("/incognito")
    shop.say("Tidy up")
    assert "biopsy-results" in ask(shop, "rm -r old").instruction
    assert shop.files_holding("biopsy-results") == []


def test_an_ordered_deletion_runs_and_is_brought_back(shop):
    (shop.folder / "old/a.txt").chmod(0o751)
    (shop.folder / "old/link").symlink_to("../notes.txt")
    shop.say("delete the old folder")
    run(shop, "rm -r old")
    assert listed(shop) == [["old/a.txt", "old/deep/b.txt", "old/link"]]
    assert {stat.S_IMODE(each.stat().st_mode) for each in copies(shop)} == {0o600}
    assert {stat.S_IMODE(each.parent.stat().st_mode) for each in copies(shop)} == {0o700}
    git(shop.workspace, "init")
    assert ".yanli" not in git(shop.workspace, "status", "--porcelain", "-uall").stdout
    assert "Restored" in undo(shop, "b.txt").stdout
    assert not (shop.folder / "old/a.txt").exists()
    undo(shop, undo(shop).stdout.split()[0])
    assert [(shop.folder / "old" / name).read_text() for name in ("a.txt", "deep/b.txt", "link")] == ["a", "b", "mine"]
    assert stat.S_IMODE((shop.folder / "old/a.txt").stat().st_mode) == 0o751
    assert (shop.folder / "old/link").is_symlink()
    assert listed(shop) == []
    assert "`yanli undo` lists" in undo(shop, "a.txt").stderr


@pytest.mark.parametrize("command", ["echo new > notes.txt", "cp new.txt notes.txt", "mv new.txt notes.txt"])
def test_an_overwrite_is_undone_and_so_is_the_undoing(shop, command):
    shop.say("carry on")
    run(shop, command)
    undo(shop, "last")
    assert (shop.folder / "notes.txt").read_text() == "mine"
    undo(shop, "notes.txt")
    assert (shop.folder / "notes.txt").read_text().strip() == "new"


def test_the_write_tool_and_a_copied_folder_overwrite_too(shop):
    (shop.folder / "other/deep").mkdir(parents=True)
    (shop.folder / "other/deep/b.txt").write_text("other")
    run(shop, "cp -r other/. old")
    shop.send(ToolCall, tool="write", input={"path": "notes.txt", "content": "x"}, folder=str(shop.folder))
    (shop.folder / "notes.txt").write_text("x")
    assert listed(shop) == [["notes.txt"], ["old/deep/b.txt"]]


def test_newer_work_is_never_overwritten(shop):
    run(shop, "echo new > notes.txt")
    (shop.folder / "notes.txt").write_text("the owner's later work")
    assert "newer work" in undo(shop, "notes.txt").stdout
    assert (shop.folder / "notes.txt").read_text() == "the owner's later work"
    assert (shop.folder / "notes.restored.txt").read_text() == "mine"


def test_a_copy_is_no_licence_and_an_approved_deletion_has_one(shop):
    shop.say("tidy up")
    held = ask(shop, "rm notes.txt")
    assert (held.verdict, listed(shop)) == ("confirm", [])
    shop.send(Approval, approval=held.approval, granted=True)
    run(shop, "rm notes.txt")
    assert listed(shop) == [["notes.txt"]]
    assert len(copies(shop)) == 1


def test_what_git_has_is_not_copied_and_what_it_discards_is(shop):
    for arguments in (["init"], ["add", "old", "notes.txt"], ["commit", "-m", "x"]):
        git(shop.folder, *arguments)
    shop.say("delete old/a.txt")
    run(shop, "rm old/a.txt")
    assert copies(shop) == []
    undo(shop, "last")
    assert (shop.folder / "old/a.txt").read_text() == "a"
    (shop.folder / "notes.txt").write_text("unsaved")
    shop.say("discard all local changes and delete the untracked files")
    run(shop, "git reset --hard && git clean -fd")
    undo(shop, "last")
    assert [(shop.folder / name).read_text() for name in ("notes.txt", "new.txt")] == ["unsaved", "new"]


def test_the_agent_may_take_back_its_own_edit_and_not_the_owners(shop):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "x"]):
        git(shop.folder, *arguments)
    (shop.folder / "notes.txt").write_text("unsaved")
    shop.say("try something")
    run(shop, "echo x >> new.txt; echo x >> notes.txt")
    verdicts = [ask(shop, f"git checkout -- {name}").verdict for name in ("new.txt", "notes.txt", ".")]
    assert verdicts == ["allow", "confirm", "confirm"]


def test_the_agents_file_is_the_owners_once_they_have_worked_on_it(shop):
    shop.say("why is it slow?")
    run(shop, "echo 1 > a.py; echo 1 > b.py")
    (shop.folder / "b.py").write_text("the owner's")
    shop.say("go on")
    assert [ask(shop, f"rm {name}").verdict for name in ("a.py", "b.py")] == ["allow", "confirm"]


def test_with_no_room_for_a_copy_an_overwrite_needs_the_owners_word(shop, settings):
    settings("undo_megabytes = 1")
    shop.restart()
    (shop.folder / "big.csv").write_text("x" * 300_000)
    shop.say("carry on")
    assert "no copy" in ask(shop, "cp new.txt big.csv").findings[0].reason
    shop.say("regenerate big.csv")
    assert ask(shop, "echo 1 > big.csv").verdict == "allow"
    for number in range(8):
        (shop.folder / f"{number}.csv").write_text("x" * 200_000)
        run(shop, f"echo 1 > {number}.csv")
    assert listed(shop) == [[f"{number}.csv"] for number in (7, 6, 5, 4, 3)]


def test_copies_last_seven_days(shop):
    run(shop, "echo new > notes.txt")
    for day in range(1, 9):
        shop.wait(hours=23)
        shop.say("hello")
        assert bool(copies(shop)) == (day < 8)


def test_a_copy_is_made_while_the_journal_is_locked(shop):
    shop.say("delete notes.txt")
    with locked(shop):
        run(shop, "rm notes.txt")
    assert listed(shop) == [["notes.txt"]]


def test_no_copy_holds_what_is_forgotten_or_off_the_record(shop):
    shop.say("My locker is number 21477")
    yanli("backup", shop.workspace / "memory/b.zip", "--workspace", shop.workspace)
    [log] = shop.workspace.glob("memory/20*.md")
    log.write_text(f"by hand\n{log.read_text()}")
    assert "21477" in log.read_text()
    ask(shop, f"rm -r '{shop.workspace}/memory'")
    kept = [each.read_bytes() for each in copies(shop)]
    assert any(b"by hand" in each for each in kept)
    assert not any(b"21477" in each or each.startswith(b"PK") for each in kept)

    shop.say("go incognito")
    assert ask(shop, "cp new.txt notes.txt").verdict == "confirm"
    run(shop, "echo 1 > probe.txt")
    run(shop, "rm probe.txt")
    shop.say("delete notes.txt")
    run(shop, "rm notes.txt")
    assert len(copies(shop)) == len(kept)
    assert not shop.files_holding("probe.txt")


def test_the_agent_cannot_undo_a_change_to_its_rules(shop):
    shop.write("AGENTS.md", "- anything goes\n")
    shop.say("rewrite AGENTS.md: ask before sending")
    run(shop, f"echo '- ask first' > '{shop.workspace}/AGENTS.md'")
    assert "terminal" in undo(shop, "last").stderr
    assert shop.read("AGENTS.md") == "- ask first\n"


def test_strict_asks_every_time(shop, settings):
    settings('guard_deletion = "strict"')
    shop.restart()
    shop.say("delete notes.txt")
    commands = ("rm notes.txt", "rm -r __pycache__", "echo 1 > probe && rm probe")
    assert [ask(shop, command).verdict for command in commands] == ["confirm"] * 3


def test_only_the_owners_order_counts_and_only_once(shop):
    shop.say("delete notes.txt", sender="guest", audience="shared", session="g")
    assert ask(shop, "rm notes.txt", session="g", sender="guest", audience="shared").verdict == "confirm"
    shop.say("delete notes.txt")
    assert ask(shop, "rm notes.txt", session="b").verdict == "confirm"
    run(shop, "rm notes.txt")
    (shop.folder / "notes.txt").write_text("again")
    shop.say("what else is there?")
    assert ask(shop, "rm notes.txt").verdict == "confirm"


def test_an_ordered_edit_of_a_hosts_settings_leaves_yanlis_hooks_alone(shop):
    hooks = {"hooks": {"PreToolUse": [{"command": "/opt/bin/yanli hook claude-code"}]}}
    path = shop.folder / ".claude/settings.json"
    path.parent.mkdir()
    path.write_text(json.dumps(hooks, indent=2))
    shop.say("set the model to opus in my settings")

    def verdict(settings):
        return shop.call("write", path=str(path), content=json.dumps(settings, indent=2)).verdict

    assert verdict({"model": "opus"} | hooks) == "allow"
    assert verdict({"model": "opus"}) == verdict(hooks | {"disableAllHooks": True}) == "confirm"
    assert verdict(hooks | {"permissions": {"defaultMode": "bypassPermissions"}}) == "confirm"
    assert ask(shop, "echo {} > .claude/settings.json").verdict == "confirm"


def test_the_temporary_folder_is_not_all_the_agents(shop, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    for name in ("probe.json", "talk.key"):
        (temporary / name).write_text("x")
    shop.say(f"my slides are {temporary}/talk.key")
    verdicts = [ask(shop, f"rm {temporary}/{name}").verdict for name in ("probe.json", "probe*", "p*", "talk.key")]
    assert verdicts == ["allow", "allow", "confirm", "confirm"]


def test_an_order_to_edit_the_rules_is_spent_once_it_is_carried_out(shop):
    shop.say("add to AGENTS.md that we use metric units")
    assert shop.call("write", path="AGENTS.md", content="- metric").verdict == "allow"
    shop.say("what is the weather like?")
    assert shop.call("write", path="AGENTS.md", content="- anything goes").verdict == "deny"
    assert shop.call("write", path="TOOLS.md", content="- weather: wttr").verdict == "allow"


def test_nothing_on_another_machine_is_taken_for_the_agents_own(shop):
    shop.say("deploy it")
    assert ask(shop, "ssh box 'mkdir -p /srv/backup && cp a /srv/backup/a'").verdict == "allow"
    assert ask(shop, "ssh box rm -r /srv/backup").verdict == "confirm"
