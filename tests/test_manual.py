"""The manual's examples run, and it names only what there is."""

import dataclasses
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
import typer

from yanli import wire
from yanli.cli import main
from yanli.settings import Settings, load_settings
from yanli.wording import DATA, table

from . import reference
from .helpers import Bridge, yanli

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
TOP = typer.main.get_command(main.build())
# These wait for a person or a host. Their own tests run them.
SERVERS = {"ui", "chat", "daemon", "bridge", "mcp", "hook"}


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(command=TOP):
    for each in getattr(command, "commands", {}).values():
        yield from [each, *commands(each)]


def typed_in(page):
    return re.findall(r"(?<=`)yanli [a-z-][^`]*|^yanli [a-z].*", page.read_text(encoding="utf-8"), re.MULTILINE)


def headings(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    return re.findall(r"^(#+) (.*)", prose, re.MULTILINE)


def assert_is_a_command(line):
    """Returns the command's name and the flags that it is given."""
    command, words = TOP, shlex.split(line, comments=True)[1:]
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        command = command.commands[words.pop(0)]
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    given = {word for word in words if re.fullmatch(r"--[a-z-]+", word)}
    assert given <= {*flags, "--help"}, line
    return command.name, *sorted(given)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "(?:sh|python|toml)")], ids=lambda p: p.name)
def test_the_examples_run(page, home, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")  # so that no host is found
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("yanli ")]
    if lines:
        assert yanli("setup", "--yes", "--no-model").returncode == 0
    for words in (shlex.split(line, comments=True)[1:] for line in lines):
        if words[0] not in SERVERS:
            done = yanli(*words, cwd=tmp_path)
            assert done.returncode == 0, f"{words}: {done.stdout}{done.stderr}"
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    for text in blocks(page, "toml"):
        (home / "config").mkdir(exist_ok=True)
        (home / "config/settings.toml").write_text(text, encoding="utf-8")
        assert load_settings() != Settings()


def test_the_protocols_example_gets_its_answer(workspace):
    asked, answered = re.findall(r"^[→←] (.*)", (ROOT / "docs/protocol.md").read_text(encoding="utf-8"), re.MULTILINE)
    with Bridge(workspace) as bridge:
        answer, shown = bridge.ask(asked.encode()), wire.read_line(answered.encode())
    assert answer.keys() == shown.keys()
    assert answer["captured"][0] | {"id": ""} == shown["captured"][0] | {"id": ""}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_commands_and_links_exist(page):
    for line in typed_in(page):
        assert_is_a_command(line)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for _, title in headings(target)]


@pytest.mark.parametrize("chinese", sorted(ROOT.glob("docs/*.zh-CN.md")), ids=lambda page: page.name)
def test_a_chinese_page_has_the_sections_and_commands_of_its_english_one(chinese):
    english = chinese.with_name(chinese.name.replace(".zh-CN", ""))
    assert [level for level, _ in headings(chinese)] == [level for level, _ in headings(english)]
    assert set(map(assert_is_a_command, typed_in(chinese))) == set(map(assert_is_a_command, typed_in(english)))
    assert f"]({english.name})" in chinese.read_text(encoding="utf-8")
    assert f"]({chinese.name})" in english.read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "language"), [("troubleshooting.md", "en"), ("troubleshooting.zh-CN.md", "zh")])
def test_troubleshooting_quotes_what_yanli_really_says(name, language):
    quoted = re.findall(r"\*([^*\n]+)\*", (ROOT / "docs" / name).read_text(encoding="utf-8"))
    said = "\n".join(texts[language] for texts in table("wording").values())
    assert quoted
    assert not [words for words in quoted if words not in said]


def test_the_command_reference_is_fresh():
    stale = [file.name for file, text in reference.pages().items() if file.read_text(encoding="utf-8") != text]
    assert not stale, "Run: python -m tests.reference"


def test_every_setting_event_and_field_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    fields = [field.name for kind in (Settings, *wire.EVENTS.values()) for field in dataclasses.fields(kind)]
    assert not [name for name in (*fields, *wire.EVENTS) if f"`{name}`" not in manual]


def test_each_commands_help_has_an_example_and_is_in_chinese_too():
    for command in (each for each in commands() if not each.hidden):
        summary, _, example = command.help.partition(" Example: ")
        assert_is_a_command(example[example.rindex("yanli ") :])
        assert {summary, *(each.help for each in command.params if not each.hidden)} <= table("help").keys()


def test_all_wording_is_in_both_languages_with_the_same_blanks():
    source = "".join(file.read_text(encoding="utf-8") for file in DATA.parent.rglob("*.py"))
    assert set(re.findall(r"\b(?:say|tell)\(\s*[\"'](\w+)[\"']", source)) <= table("wording").keys()
    for key, texts in table("wording").items():
        english, chinese = ({name for _, name, _, _ in Formatter().parse(texts[each])} for each in ("en", "zh"))
        assert english - {None} == chinese - {None}, key


def test_the_terminal_speaks_the_systems_language_until_the_owner_shows_theirs(workspace):
    chinese = os.environ | {"LANG": "zh_CN.UTF-8"}
    assert "搜索记忆" in yanli("search", "--help", env=chinese).stdout
    assert "没有工作区" in yanli("status", "--workspace", workspace, env=chinese).stderr
    yanli("remember", "我的储物柜是214号", "--workspace", workspace)
    assert "时区" in yanli("status", "--workspace", workspace).stdout
    assert "没有名为" in yanli("jobs", "pause", "x", "--workspace", workspace).stderr


def test_the_shell_completes_commands_and_flags():
    for typed, offered in (("yanli mig", "migrate-tool"), ("yanli jobs add --check-f", "--check-file")):
        asked = {"_YANLI_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
        assert yanli(env=os.environ | asked).stdout.split() == [offered]
