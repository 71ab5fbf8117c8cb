"""Plays the first day's page, through Claude Code's hooks and the command line, and compares what it shows."""

import re
import shlex
import subprocess
import sysconfig

import pytest

from .coding.conftest import Hooks
from .helpers import ROOT, yanli

STEP = re.compile(r"^(\$ yanli |You: |Agent: |Agent runs: |你：|智能体：|智能体运行：)(.*)\n", re.MULTILINE)
# What differs from run to run: a day, an hour, and an id, which the page shows with a digit in it.
VARIES = {
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d[+-]\d\d:\d\d)?)?": r"\d{4}-\d\d-\d\d[T\d:+ -]*",
    r"(?<![a-z\d])(?=[a-z]*\d)(?:[a-z\d]{8}|[a-z\d]{12})(?![a-z\d])": r"[a-z\d]{8,12}",
}


def steps_of(page):
    """Each block is one conversation. A step is followed by what it shows, if the page shows that."""
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    for conversation, block in enumerate(blocks):
        _, *parts = STEP.split(block)
        for who, words, shown in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield str(conversation), who, words, re.sub(r"(?m)^  \| ?", "", shown).strip()


def play(hooks, project, conversation, who, words):
    where = {"session": conversation, "cwd": str(project)}
    if who == "$ yanli ":
        done = yanli(*shlex.split(words), cwd=project)
        assert done.returncode == 0, done.stderr
        return done.stdout
    if who in {"You: ", "你："}:
        return hooks.say(words, **where)
    if who in {"Agent: ", "智能体："}:
        return hooks.fire("Stop", last_assistant_message=words, **where).get("reason", "")
    call = {"tool_name": "Bash", "tool_input": {"command": words}, "tool_use_id": f"t{hooks.calls}"} | where
    told = hooks.fire("PreToolUse", **call).get("hookSpecificOutput", {})
    if told.get("permissionDecision") == "deny":
        return told["permissionDecisionReason"]
    subprocess.run(shlex.split(words), cwd=project, check=True)
    hooks.fire("PostToolUse", **call, tool_response={"stdout": ""})
    return ""


def as_pattern(shown):
    """A line with only "…" stands for any lines."""
    parts = re.split(f"((?m:^…$)\n?|{'|'.join(VARIES)})", shown)
    loose = [next((new for old, new in VARIES.items() if re.fullmatch(old, each)), "(?s:.*)") for each in parts[1::2]]
    return "".join(re.escape(text) + free for text, free in zip(parts[::2], [*loose, ""], strict=True))


@pytest.mark.parametrize(("name", "locale"), [("first-day.md", "C.UTF-8"), ("first-day.zh-CN.md", "zh_CN.UTF-8")])
def test_the_first_day_goes_as_the_page_shows(name, locale, home, models, monkeypatch):
    monkeypatch.setenv("LANG", locale)
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.delenv("YANLI_CONFIG")
    project = home / "shop"
    for folder in (home / ".claude", project / ".git"):
        folder.mkdir(parents=True)
    (project / "notes.txt").write_text("Ask about tax")
    hooks, compared = Hooks(home / ".local/share/yanli/workspace"), 0
    try:
        for conversation, who, words, shown in steps_of(ROOT / "docs" / name):
            printed = play(hooks, project, conversation, who, words).strip()
            printed = printed.replace(str(home), "~").replace(sysconfig.get_path("scripts"), "~/.yanli/bin")
            if shown or who.startswith(("Agent", "智能体")):  # the page hides no refusal
                assert re.fullmatch(as_pattern(shown), printed), f"{who}{words}\n{printed}"
                compared += bool(shown)
    finally:
        hooks.adapter.close()
    assert compared > 10
    assert (project / "notes.txt").read_text() == "Ask about tax"
