"""Files as people and their editors save them: the same result as a clean file, or a message with the cause."""

import codecs
import json
import re
import shutil
import textwrap
from contextlib import closing

import pytest

from yanli import Remember, YanliError, durable
from yanli.hosts.coding import install
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.history import importing
from yanli.hosts.history.entries import Troubles
from yanli.hosts.openclaw import config
from yanli.settings import load_settings, settings_file

from ..helpers import Agent
from .stories import ALLERGY, LOG, current


def windows(text):
    return text.replace("\n", "\r\n")


SAVED = {
    "Notepad's UTF-8": lambda text: codecs.BOM_UTF8 + windows(text).encode(),
    "Notepad's Unicode": lambda text: windows(text).encode("utf-16"),
    "Notepad's ANSI in China": lambda text: windows(text).encode("gbk"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
TYPED = {
    "no-break spaces": lambda text: re.sub(r"(?m)^(#+|-) ", "\\1\xa0", text).encode(),
    "stars for bullets": lambda text: re.sub(r"(?m)^- ", "* ", text).encode(),
}
WRAPPED = {
    "wrapped": lambda text: "\n".join(
        textwrap.fill(row, 60, break_long_words=False) for row in text.split("\n")
    ).encode()
}
OWNERS_FILES = {
    "USER.md": "# USER.md\n\n- **称呼：**小林\n- **时区：**Asia/Shanghai\n",
    "HEARTBEAT.md": "---\ntitle: mine\n---\n# HEARTBEAT\n\n## 每周一 10:00\n- 整理本周待办\n",
    "notes/garden.md": "---\ntags: shed\n---\n# Garden\n\n- The shed is green\n- 钥匙在花盆下面\n",
    "notes/proactive-tracker.md": "# Tracker\n\n## 待办\n- [ ] 2027-03-01 之前续签许可证\n",
    "skills/a/SKILL.md": "---\nname: rota\ndescription: 导出排班表\n---\n",
}


def each(*tables):
    ways = {name: save for table in tables for name, save in table.items()}
    return pytest.mark.parametrize("save", ways.values(), ids=list(ways))


@each(SAVED, TYPED)
def test_the_owners_files_are_read_alike(workspace, save):
    for name, text in OWNERS_FILES.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(save(text))
    with closing((agent := Agent(workspace)).yanli):
        assert any("续签许可证" in notice.text for notice in agent.tick().notices)
        assert [job.schedule for job in agent.jobs().jobs] == ["0 10 * * 1"]
        assert (agent.search("shed"), agent.search("花盆")) == (
            ["Garden: The shed is green"],
            ["Garden: 钥匙在花盆下面"],
        )
        assert "导出排班表" in agent.say("帮我导出排班表").context
        assert "+08:00" in agent.read(LOG)


@each(SAVED, TYPED, WRAPPED)
@pytest.mark.parametrize("name", ["MEMORY.md", LOG])
def test_saving_our_section_changes_only_what_was_edited(plain, save, name):
    plain.say(ALLERGY)
    plain.say("记住我的储物柜是214号", session="b")
    plain.tick()
    before, file = current(plain), plain.workspace / name
    file.with_suffix(".new").write_bytes(save(plain.read(name).replace("214号", "388号")))
    file.with_suffix(".new").replace(file)  # as editors that rename on save do
    assert not plain.tick().notices
    assert current(plain) == [text.replace("214", "388") for text in before] != before


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        *((note, "utf-8") for note in ("The rent is €900", "The cellar stays at 12°C", "The boxes are ✅ ✅ ✅")),
        *((note, "gbk") for note in ("钥匙在花盆下面", "The spare key is with 小林")),
        *((note, "cp1252") for note in ("Herr Müller’s café", "The rent is €900", "Don’t ring the bell")),
        ("钥匙在花盆下面", "utf-16"),
    ],
)
def test_a_short_note_is_read_rightly_and_outlasts_our_writing(plain, note, encoding):
    (file := plain.workspace / "MEMORY.md").write_bytes(original := f"- {note}\r\n".encode(encoding))
    for fact in ("José has the van", "储物柜是214号"):
        plain.send(Remember, fact)
        assert file.read_bytes().startswith(original)
        assert note in plain.search(note)
    plain.yanli.close()
    shutil.rmtree(plain.workspace / ".yanli")
    plain.tick()
    assert sorted(current(plain)) == sorted(["José has the van", "储物柜是214号"])


@each(SAVED)
def test_a_file_of_ours_that_is_saved_another_way_is_still_written_rightly(plain, save):
    plain.send(Remember, "储物柜是214号")
    edited = plain.read("MEMORY.md").replace("<!-- yanli:end", "又加了一行\n<!-- yanli:end")
    (file := plain.workspace / "MEMORY.md").write_bytes(save(f"我自己写的一行\n{edited}"))
    encoding = durable.read(file).encoding
    plain.send(Remember, "钥匙在花盆下面")
    document = durable.read(file)
    assert document.encoding == encoding
    assert [document.text.count(words) for words in ("我自己写的一行", "214号", "花盆下面")] == [1, 1, 1]


def test_a_line_added_in_another_encoding_costs_no_fact(plain):
    plain.send(Remember, "储物柜是214号")
    with (plain.workspace / "MEMORY.md").open("ab") as file:
        file.write(added := "- 钥匙在花盆下面\r\n".encode("gbk"))  # as PowerShell's Add-Content does
    plain.send(Remember, "车位是B17")
    assert sorted(current(plain)) == ["储物柜是214号", "车位是B17"]
    assert (plain.workspace / "MEMORY.md").read_bytes().endswith(added)


@each(SAVED)
def test_settings_are_read_alike(settings, save):
    settings_file().write_bytes(save('# 我的设置\nworkspace = "/srv/笔记"\nquiet_hours = "23：00～07：00"\n'))
    assert (load_settings().workspace, load_settings().quiet_hours) == ("/srv/笔记", "23:00-07:00")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("language = “zh”", "curly quotes"),
        ('language："zh"', "full-width"),
        ('language: "zh"', "not with a colon"),
        ('workspace = "C:\\Users\\lin"', "single quotes"),
        ('workspace = "D:\\notes"', "single quotes"),
        ('context_bytes = "5000"', "whole number"),
    ],
)
def test_a_slip_in_the_settings_is_named(settings, line, cause):
    settings(line)
    with pytest.raises(YanliError, match=cause):
        load_settings()


@each(SAVED)
def test_a_hosts_settings_are_read_alike_and_keep_their_encoding(home, workspace, save):
    config.state_folder().mkdir()
    config.config_file().write_bytes(save('// 我的设置\n{agents: {defaults: {workspace: "/srv/笔记"}},\n}\n'))
    assert [folder.name for folder in config.workspaces(config.read())] == ["笔记"]

    host, text = HOSTS["claude-code"], json.dumps({"env": {"NOTE": "我的笔记"}}, ensure_ascii=False, indent=4) + "\n"
    host.folder.mkdir()
    host.settings_file.write_bytes(save(text))
    for change in install.connect(host, workspace):
        change.apply()
    assert next(install.checks(host)).ok
    for change in install.disconnect(host):
        change.apply()
    assert host.settings_file.read_bytes() in {save(text), text.encode()}  # which drops trailing spaces


@each(SAVED)
def test_a_transcript_is_read_alike(tmp_path, save):
    said = {"user": "我的储物柜是214号", "assistant": "记下了"}
    lines = (
        {"type": role, "timestamp": "2027-03-09T09:00:00Z", "message": {"role": role, "content": text}}
        for role, text in said.items()
    )
    (file := tmp_path / "a.jsonl").write_bytes(
        save("".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines))
    )
    assert [entry.text for entry in importing.read(file, Troubles())] == list(said.values())
