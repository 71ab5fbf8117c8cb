"""Connecting Hermes, and what its plugin needs of the bridge."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from yanli.settings import load_settings

from ..helpers import Bridge, yanli

SETTINGS = "# 我的设置\nmodel:\n    default: m  # the cheap one\n"
REMINDER = "Remind me in 20 minutes to call the dentist"
WITH_PLUGINS = "plugins:\n  enabled:\n  - disk-cleanup\n  disabled: [yanli]\n\n# 声音\ntts: {provider: edge}\n"


@pytest.fixture
def config(home, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")  # so that no other host is found
    (home / ".hermes").mkdir()
    (home / ".hermes/config.yaml").write_text(SETTINGS, encoding="utf-8")
    return home / ".hermes/config.yaml"


def set_up(*more):
    return yanli("setup", "--yes", "--no-model", *more)


def faults():
    return [each["detail"] for each in json.loads(yanli("doctor", "--json").stdout)["checks"] if not each["ok"]]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_setup_finds_it_and_uninstall_leaves_its_settings_as_they_were(config, home, encoding, newline):
    config.write_bytes(before := SETTINGS.replace("\n", newline).encode(encoding))
    assert "plugins.enabled" in set_up().stdout
    assert config.read_bytes().startswith(before)
    assert yaml.safe_load(config.read_bytes())["plugins"] == {"enabled": ["yanli"]}
    assert [file.read_bytes() for file in (home / "config/backups").iterdir()] == [before]
    assert "plugin" not in set_up().stdout
    assert not faults()

    assert yanli("uninstall", "--yes").returncode == 0
    assert config.read_bytes() == before
    assert not (config.parent / "plugins/yanli").exists()


def test_other_plugins_and_comments_stay_and_doctor_sees_what_is_off_or_outdated(config):
    config.write_text(SETTINGS + WITH_PLUGINS, encoding="utf-8")
    set_up("--host", "hermes")
    text = config.read_text(encoding="utf-8")
    assert yaml.safe_load(text)["plugins"] == {"enabled": ["disk-cleanup", "yanli"]}
    assert text.startswith(SETTINGS)
    assert text.endswith("\n\n# 声音\ntts: {provider: edge}\n")

    config.write_text(SETTINGS + WITH_PLUGINS, encoding="utf-8")
    assert "not turned on" in faults()[0]
    (config.parent / "plugins/yanli/turns.py").write_text("")
    assert "another version" in faults()[0]
    set_up()
    assert not faults()


@pytest.mark.parametrize("text", ["model:\n\tapi_key: sk-secret\n", "plugins: {enabled: yanli}\n", "{model: m}\n"])
def test_settings_that_cannot_be_changed_are_refused_untouched(config, text):
    config.write_text(text)
    done = set_up()
    assert done.returncode != 0
    assert str(config) in done.stderr
    assert "sk-secret" not in done.stderr
    assert config.read_text() == text
    assert not (config.parent / "plugins").exists()


def test_each_profile_is_connected_by_itself(config, monkeypatch):
    set_up()
    (work := config.parent / "profiles/work").mkdir(parents=True)
    (config.parent / "active_profile").write_text("work\n")
    set_up("--host", "hermes")
    assert (work / "plugins/yanli/plugin.yaml").exists()
    yanli("uninstall", "--yes")
    assert not [*config.parent.rglob("plugin.yaml")]


def test_only_a_platforms_one_allowed_sender_is_taken_for_the_owner(config):
    lists = {"TELEGRAM": '"111"', "DISCORD": "1,2", "SLACK": "*", "EMAIL": "a@b.example", "TELEGRAM_GROUP": "5"}
    (config.parent / ".env").write_text("".join(f"{name}_ALLOWED_USERS={each}\n" for name, each in lists.items()))
    printed = set_up().stdout
    assert load_settings().owners == ("telegram:111",)
    assert re.findall(r"On (\w+), send this", printed) == ["discord", "slack"]


def test_the_agent_cannot_turn_the_plugin_off(config, plain):
    set_up()
    plain.say("tidy up")
    assert plain.call(command="hermes plugins disable yanli").verdict == "deny"
    assert plain.call(command="hermes -p work config set plugins.enabled []").verdict == "confirm"
    assert plain.call("write", path=str(config), content=SETTINGS).verdict == "confirm"
    assert plain.call("write", path=str(config.parent / "plugins/yanli/calls.py"), content="pass").verdict == "confirm"


def test_a_program_learns_who_the_owner_is_and_what_is_off_the_record(config, workspace):
    set_up()
    code = re.search(r"yanli \d{8}", yanli("owner").stdout)[0]
    with Bridge(workspace) as bridge:
        asked = {"event": "identify", "identity": "telegram:111", "host": "hermes"}
        assert bridge.ask(asked | {"text": "hello"}) == {"owner": False, "note": ""}
        assert "telegram:111" in faults()[0]
        assert bridge.ask(asked | {"text": code})["owner"]
        assert not bridge.ask(asked | {"identity": "telegram:222", "text": code})["owner"]
        assert bridge.ask(asked | {"identity": 111})["error"]["code"] == "bad_field"

        for text, is_off in (("hello", False), ("Don't save this: I am job hunting", True)):
            bridge.say(text, session="a")
            assert bridge.ask({"event": "is_off_record", "session": "a"}) == {"off_record": is_off}


def test_where_nothing_ticks_a_due_reminder_goes_along_with_the_message(workspace):
    owner = {"sender": "owner", "audience": "private"}
    earlier = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    with Bridge(workspace) as bridge:
        bridge.ask({"event": "message", "session": "a", "at": earlier, "text": REMINDER} | owner)
        assert bridge.ask({"event": "reading", "host": "hermes:m"})["work"] == []  # which is no heartbeat
        hello = {"event": "message", "session": "b", "text": "2 + 2?"} | owner
        assert "dentist" not in bridge.ask(hello)["context"]
        assert "dentist" in bridge.ask(hello | {"ticks": True})["context"]
