"""Past each limit comes a refusal that names it, and the rest goes on. benchmarks/growth.py measures the cost."""

import json
import os
from contextlib import closing

import pytest

from yanli import Remember, YanliError
from yanli.hosts.coding import install
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.openclaw import config
from yanli.settings import load_settings

from ..helpers import Agent, Bridge
from .stories import LOCKER, LOG

MB = 2**20


def test_a_message_of_the_largest_size_is_kept_to_its_end(plain):
    text = "The rota moved again. " * 50_000 + "The spare key is under the heron."
    plain.say(text.rjust(4 * MB))
    assert "heron" in plain.search("heron")[0]
    with pytest.raises(YanliError, match="4 MB"):
        plain.say(text.rjust(4 * MB + 1))


def test_a_line_past_a_limit_is_refused_with_its_id(workspace):
    tails = {
        "32 MB": b'"%s"' % (b"x" * 32 * MB),
        "100 levels": b"[" * 100 + b"]" * 100,
        "500,000": b"[%s0]" % (b"0," * 500_000),
    }
    with Bridge(workspace) as bridge:
        for limit, tail in tails.items():
            answer = bridge.ask(b'{"id": 7, "event": "ready", "more": %s}' % tail)
            assert (answer["id"], limit in answer["error"]["message"]) == (7, True)
        assert bridge.say(LOCKER, more=json.loads("[" * 99 + "]" * 99))["captured"]


UNREADABLE = {
    "limit of 32 MB": lambda file: (file.touch(), os.truncate(file, 32 * MB + 1)),
    "middle of a character": lambda file: file.write_bytes("# Notes".encode("utf-16")[:-1]),
    "not an ordinary file": lambda file: file.mkdir(),
}
NAMES = [
    *("MEMORY.md", "SESSION-STATE.md", LOG, "memory/working-buffer.md", "notes/areas/proactive-tracker.md"),
    *("USER.md", "SOUL.md", "ONBOARDING.md", "HEARTBEAT.md", "AGENTS.md", "notes/garden.md", "skills/a/SKILL.md"),
]


@pytest.mark.parametrize("cause", UNREADABLE)
@pytest.mark.parametrize("name", NAMES)
def test_a_file_that_cannot_be_read_is_left_alone_and_stops_nothing(workspace, name, cause):
    (file := workspace / name).parent.mkdir(parents=True)
    UNREADABLE[cause](file)
    before = file.stat()
    with closing((agent := Agent(workspace)).yanli):
        told = " ".join([*agent.say(LOCKER, context_used=0.9).warnings, agent.send(Remember, "I like figs").note])
        agent.say("Remind me in 10 minutes to call Wren")
        assert any("call Wren" in notice.text for notice in agent.tick().notices)
        assert "214" in agent.say("which locker?", session="b").context
        assert agent.forget("figs").forgotten
    assert (file.stat().st_size, file.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    assert cause in told or name not in NAMES[:4]


@pytest.mark.parametrize(
    ("text", "cause"), [("#" * (MB + 1), "1 MB"), ("owners = " + "[" * 9999, "nested")], ids=["size", "depth"]
)
def test_settings_past_a_limit_are_refused(settings, text, cause):
    settings(text)
    with pytest.raises(YanliError, match=cause):
        load_settings()


def test_a_hosts_settings_that_are_nested_without_end_are_refused(workspace):
    host = HOSTS["claude-code"]
    for file, read in {
        config.config_file(): config.read,
        host.settings_file: lambda: install.connect(host, workspace),
    }.items():
        file.parent.mkdir()
        file.write_text("[" * 100_000)
        with pytest.raises(YanliError, match=f"{file.name}.*depth"):
            read()
