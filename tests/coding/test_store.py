"""The plugin, installed from a git URL by Claude Code's and Codex's own commands."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from ..helpers import git
from ..installs import repository, run_install_command, site_packages
from .conftest import residents
from .programs import ClaudeCode, Codex

RULE = "后续的科技新闻摘要翻译成中文"
URL = "http://127.0.0.1:1/yanli.git"  # neither host takes a file URL, so git is told what this one stands for


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return repository(tmp_path_factory.mktemp("published"))


@pytest.fixture(params=[ClaudeCode, Codex])
def store_host(request, published, tmp_path):
    (home := tmp_path / "it's my 家").mkdir()
    host = request.param(home)
    git(home, "config", "--file", ".gitconfig", f"url.{published.as_uri()}.insteadOf", URL)
    yield host
    host.model.shutdown()
    for process in residents(home):
        process.kill()


def install_plugin(host):
    host.run(host.program, "plugin", "marketplace", "add", URL)
    host.run(host.program, "plugin", "add" if host.name == "codex" else "install", "yanli@yanli")


def texts(value):
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in texts(each)]
    return [value] if isinstance(value, str) else []


def missing_command(request):
    [told] = [text for text in texts(json.loads(request)) if "请主人运行: " in text]
    return told.partition("请主人运行: ")[2].splitlines()[0]


def times_heard(host, words):
    rows = (json.loads(line).get("row", {}) for line in host.yanli("export", "--format", "jsonl").stdout.splitlines())
    return sum(row.get("role") == "message" and row["text"] == words for row in rows)


def test_from_the_plugin_alone_to_a_preference_in_a_new_conversation_and_on_to_a_deleted_install(store_host, published):
    host, program = store_host, store_host.home / ".yanli/bin/yanli"
    if host.name == "claude-code":
        for manifest in ("marketplace.json", "plugin.json"):
            host.run("claude", "plugin", "validate", "--strict", published / ".claude-plugin" / manifest)
    install_plugin(host)
    run_install_command(missing_command(host.say("hello")[0]), host.env)

    host.say(RULE)
    (file := host.project / "report.txt").write_text("figures")
    assert RULE in host.say("今天有什么科技新闻", host.shell("rm report.txt"), "May I?")[0]
    assert file.exists()
    assert times_heard(host, RULE) == 1
    assert "yanli@yanli" in host.run(program, "doctor").stdout

    package = site_packages(host.home / ".yanli") / "yanli"
    (package / "__main__.py").write_text("raise SystemExit(2)")
    assert "Yanli did not run" in host.say("note it", host.shell("touch broken"), "Done.")[0]
    assert (host.project / "broken").exists() == (host.name == "codex")
    shutil.rmtree(package)
    assert "not installed" in host.say("note it", host.shell("touch gone"), "Done.")[0]
    assert (host.project / "gone").exists()


def test_beside_setups_hooks_a_message_is_heard_once_and_uninstall_takes_both(store_host):
    host = store_host
    host.yanli("setup", "--yes", "--no-model", "--host", host.name)
    install_plugin(host)
    (program := host.home / ".local/bin/yanli").parent.mkdir(parents=True)
    program.symlink_to(shutil.which("yanli", path=Path(sys.executable).parent))
    host.say(RULE)
    assert times_heard(host, RULE) == 1
    assert "yanli@yanli" in host.run(host.program, "plugin", "list").stdout
    host.yanli("uninstall", "--yes")
    assert RULE not in host.say("今天有什么科技新闻")[0]
