"""The commands, run as a person runs them."""

import json
import os

import pytest

from .helpers import yanli, yanli_process


def test_setup_with_no_host_and_no_model_makes_a_working_workspace(workspace):
    for _ in range(2):
        setup = yanli_process("setup", "--host", "none", "--yes", "--no-model", "--workspace", workspace)
        assert setup.returncode == 0, setup.stderr
        assert "The live check passed" in setup.stdout
    assert "科技新闻" not in (workspace / "SESSION-STATE.md").read_text(encoding="utf-8")

    assert yanli("remember", "my locker is number 214").returncode == 0
    assert "214" in (workspace / "MEMORY.md").read_text(encoding="utf-8")
    assert json.loads(yanli("search", "locker", "--json").stdout)["hits"][0]["text"] == "my locker is number 214"
    status = json.loads(yanli("status", "--json").stdout)
    assert (status["facts"], status["semantic"]) == (1, False)
    assert "keywords only" in yanli("status").stdout
    assert "Said by the owner" in yanli("why", "locker").stdout
    assert yanli("index").returncode == yanli("doctor").returncode == 0
    assert "memory stays" in yanli("uninstall", "--yes").stdout
    assert "Erased" in yanli("forget", "locker").stdout
    assert yanli("search", "locker").stdout == "Nothing found.\n"


def test_setup_goes_on_without_the_hub_and_names_the_mirror(workspace):
    setup = yanli(
        "setup", "--host", "none", "--yes", "--workspace", workspace, env=os.environ | {"HF_HUB_OFFLINE": "1"}
    )
    assert setup.returncode == 0
    assert "HF_ENDPOINT" in setup.stdout


@pytest.mark.parametrize("flags", [(), ("--fix",)])
def test_doctor_names_a_folder_that_holds_no_memory_and_leaves_it_alone(tmp_path, flags):
    (folder := tmp_path / "elsewhere").mkdir()
    assert "warn  workspace: There is no workspace" in yanli("doctor", *flags, "--workspace", folder).stdout
    assert not list(folder.iterdir())


def test_a_folder_of_markdown_can_be_searched_without_setup(tmp_path):
    (folder := tmp_path / "vault").mkdir()
    (folder / "garden.md").write_text("The quince is pruned in February.")
    assert "February" in yanli("search", "quince", "--workspace", folder).stdout


def test_a_missing_workspace_is_named_and_not_created(workspace):
    done = yanli_process("search", "x", "--json", "--workspace", workspace)
    assert done.returncode == 1
    assert json.loads(done.stdout)["error"]["code"] == "no_workspace"
    assert not workspace.exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [("timezone = 'Mars/Olympus'", "IANA"), ("context_byte = 5", "not a setting"), ("language = zh", "not TOML")],
)
def test_bad_settings_name_the_file_and_the_cause(plain, settings, line, cause):
    settings(line)
    done = yanli("status", "--workspace", plain.workspace)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "settings.toml" in done.stderr


def test_a_damaged_journal_fails_doctor_with_the_fix(plain):
    plain.yanli.close()
    (plain.workspace / ".yanli/journal.sqlite").write_bytes(b"not a database" * 100)
    done = yanli("doctor", "--workspace", plain.workspace)
    assert done.returncode == 1
    assert "doctor --fix" in done.stdout
