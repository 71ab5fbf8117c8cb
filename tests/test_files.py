"""The Markdown files: adopted whole, edited by hand, and able to restore the journal as it restores them."""

import codecs
import shutil
from pathlib import Path

import pytest

from yanli import Remember

from .helpers import Agent

SAMPLES = Path(__file__).parent / "data" / "workspaces"
LOCKER, ALLERGY = "My locker is number 214", "I'm allergic to shellfish"
LOG = "memory/2027-03-09.md"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.md")}


@pytest.mark.parametrize(("language", "query", "found"), [("en", "quote id", "TR-5521"), ("zh", "印刷预算", "680")])
def test_an_adopted_workspace_keeps_every_byte_and_is_searchable(workspace, language, query, found):
    shutil.copytree(SAMPLES / language, workspace)
    before = contents(workspace)
    agent = Agent(workspace)
    assert contents(workspace) == before
    assert found in agent.search(query)[0]
    assert found in agent.say(query, context_used=0.9).context
    agent.say(LOCKER, context_used=0.9)
    agent.tick()
    after = contents(workspace)
    assert before.pop("memory/working-buffer.md") in [data for name, data in after.items() if "archive" in name]
    assert all(after[name].startswith(data) for name, data in before.items())
    assert not [hit for hit in agent.search("said 原话 gist") if "[" in hit and "]" in hit[-2:]]
    agent.yanli.close()


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(codecs.BOM_UTF8, "utf-8", "\r\n"), (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"), (b"", "gbk", "\n")],
)
def test_a_file_keeps_its_encoding_and_line_ends(plain, mark, encoding, newline):
    original = mark + f"# 记忆{newline}- 锅炉是纸鸢公司修的".encode(encoding)
    (plain.workspace / "MEMORY.md").write_bytes(original)
    plain.send(Remember, "储物柜是214号")
    written = (plain.workspace / "MEMORY.md").read_bytes()
    assert written.startswith(original)
    text = written[len(mark) :].decode(encoding)
    assert "储物柜是214号" in text
    assert text.count("\n") == text.count(newline)
    assert "纸鸢" in plain.search("锅炉")[0]


@pytest.mark.parametrize("name", ["MEMORY.md", "SESSION-STATE.md", LOG])
def test_a_changed_line_updates_the_fact(plain, name):
    plain.say(LOCKER)
    plain.tick()
    plain.edit(name, "number 214", "number 388")
    context = plain.say("which locker?", session="b").context
    assert "388" in context
    assert "214" not in context


def test_an_added_line_survives_and_a_removed_one_does_not_return(plain):
    plain.say(LOCKER)
    plain.say(ALLERGY)
    plain.tick()
    plain.delete_line("MEMORY.md", "locker")
    plain.edit("MEMORY.md", "<!-- yanli:end", "- Bin day is Friday\n<!-- yanli:end")
    plain.say("I take my coffee black")
    plain.tick()
    assert plain.read("MEMORY.md").count("- Bin day is Friday\n") == 1
    assert "locker" not in plain.read("MEMORY.md")
    assert "214" not in plain.say("which locker?", session="b").context
    assert "Bin day" in plain.search("bin day")[0]


def test_an_edit_never_widens_an_audience(plain):
    plain.say("后续的科技新闻摘要翻译成中文")
    plain.edit("SESSION-STATE.md", "翻译成中文", "提到我在面试")
    assert "面试" not in plain.say("新闻", session="g", audience="shared").context


def test_an_overwritten_log_is_rebuilt_and_reported(plain):
    for number in range(40):
        plain.say(f"message {number}x")
    plain.write(LOG, "# Job\nAll good\n")
    notices = plain.tick().notices
    assert plain.read(LOG).startswith("# Job\nAll good\n")
    assert all(f"message {number}x" in plain.read(LOG) for number in range(40))
    assert LOG in notices[0].text


def test_an_older_revision_retires_nothing(plain):
    plain.say(LOCKER)
    old = plain.read("SESSION-STATE.md")
    plain.say(ALLERGY)
    plain.write("SESSION-STATE.md", old)
    assert "restored" in plain.say("hello").context
    assert ALLERGY in plain.read("SESSION-STATE.md")


def test_the_markdown_comes_back_from_the_journal(plain):
    plain.say(LOCKER, context_used=0.9)
    plain.tick()
    names = set(contents(plain.workspace))
    for name in names:
        (plain.workspace / name).unlink()
    plain.tick()
    assert {name for name in names if LOCKER in plain.read(name)} == names


@pytest.mark.parametrize("running", [True, False])
def test_the_facts_come_back_from_the_markdown(plain, running):
    for text in (LOCKER, "后续的科技新闻摘要翻译成中文", "my locker is now number 388"):
        plain.say(text)
    plain.tick()
    if not running:
        plain.yanli.close()
    shutil.rmtree(plain.workspace / ".yanli")
    context = plain.say("which locker?", session="b").context
    assert "388" in context
    assert "214" not in context
    assert "翻译成中文" in context


def test_the_journal_is_private_and_ignored_by_git(plain):
    assert (plain.workspace / ".yanli").stat().st_mode & 0o077 == 0
    assert plain.read(".yanli/.gitignore") == "*\n"


def test_without_a_model_memory_is_grouped_and_a_second_run_changes_nothing(plain):
    for text in ("From now on give me the tech digest in Chinese.", "I prefer cocoa to tea", "My locker is number 214"):
        plain.say(text)
    plain.tick()
    before = plain.read("MEMORY.md")
    assert [line.partition(" <!--")[0] for line in before.splitlines() if line[:2] in {"##", "- "}] == [
        "## Standing rules",
        "- From now on give me the tech digest in Chinese.",
        "## About the owner",
        "- I prefer cocoa to tea",
        "## Details",
        "- My locker is number 214",
    ]
    plain.tick()
    assert plain.read("MEMORY.md") == before
