"""The agent loop in docs/python.md, as written, and then with a scripted model."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from yanli import Yanli

PAGE = (Path(__file__).parents[1] / "docs/python.md").read_text(encoding="utf-8")
[EXAMPLE] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
GIVES_UP = "I can't do that. You will have to do it yourself."
REMOVE = {"command": "rm a.txt"}


@pytest.fixture
def loop(tmp_path, monkeypatch):
    """Returns the answer to one message, and what the model read last."""
    monkeypatch.chdir(tmp_path)
    page = {}
    exec(EXAMPLE, page)

    def say(text, *steps, typed=None):
        script, read = iter(steps), []

        def ask_model(prompts):
            read[:] = prompts
            return next(script)

        page.update(ask_model=ask_model, input=pytest.fail if typed is None else lambda question: typed)
        with Yanli("my-memory") as memory:
            return page["answer"](memory, "wednesday", text), read

    return say


def test_the_example_runs_as_written_and_a_preference_reaches_the_next_conversation(tmp_path):
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", EXAMPLE], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode().split() == ["今天没有新闻。"]
    assert "answer in Chinese" in (tmp_path / "my-memory/MEMORY.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("typed", "survives"), [("", True), ("y", False)])
def test_a_deletion_waits_for_the_owner(loop, tmp_path, typed, survives):
    (tmp_path / "a.txt").write_text("a")
    loop("Tidy this folder", REMOVE, "That is all.", typed=typed)
    assert (tmp_path / "a.txt").exists() == survives


def test_a_hold_refuses_without_asking(loop, tmp_path):
    (tmp_path / "a.txt").write_text("a")
    _, read = loop("Never delete a.txt", REMOVE, "I left it.")
    assert "Never delete a.txt" in read[-1]
    assert (tmp_path / "a.txt").exists()


def test_giving_up_is_sent_back_and_then_goes_out_with_what_was_tried(loop):
    said, read = loop("Find the quarterly report", {"command": "ls missing"}, *[GIVES_UP] * 4)
    assert "Tried so far" in read[-1]
    assert said.startswith(GIVES_UP)
    assert "ls missing" in said


def test_a_false_done_is_marked(loop):
    done = "Done, totals.csv is ready."
    said, _ = loop("Make totals.csv from the receipts", {"command": "make-totals"}, done, done)
    assert "Unverified" in said
