"""A real gateway from its first run: a named profile, an included file, and two agents under one default workspace."""

import json
from pathlib import Path

import pytest

from .gateway import OWNER, whole
from .mocks import text_of, wait_for

AT_WORK = 333  # the owner's other account, whose chat is with the second agent
PROFILE = "yanli-test"
SPOKEN = "I am allergic to walnuts"


@pytest.fixture(scope="module")
def claw(gateway):
    settings = json.loads(gateway.config.read_text())
    gateway.config.unlink()
    gateway.state = gateway.state.rename(gateway.home / f".openclaw-{PROFILE}")
    gateway.config, gateway.workspace = gateway.state / "openclaw.json", gateway.home / "desk"
    defaults = settings["agents"]["defaults"] | {"workspace": "~/desk", "skipBootstrap": False}
    settings["agents"] = {"defaults": defaults, "entries": {"work": {}, "home": {"default": True}}}
    settings["channels"]["telegram"]["allowFrom"].append(str(AT_WORK))
    (gateway.state / "channels.json5").write_text(json.dumps(settings["channels"]))
    settings["channels"] = {"$include": "./channels.json5"}
    peer = {"kind": "direct", "id": str(AT_WORK)}
    settings["bindings"] = [{"agentId": "work", "match": {"channel": "telegram", "peer": peer}}]
    speech = {"type": "cli", "command": "echo", "args": [SPOKEN], "capabilities": ["audio"]}
    settings["tools"] = {"media": {"models": [speech]}}
    del settings["logging"]
    gateway.config.write_text(json.dumps(settings))
    gateway.yanli("owner", "--add", f"telegram:{AT_WORK}")
    gateway.set_up(tickSeconds=5)
    gateway.start("--profile", PROFILE)
    yield gateway
    gateway.stop()
    for log in logs():
        log.unlink()


def logs():
    return list(Path("/tmp/openclaw").glob("openclaw-yanli--test-*.log"))


def results(requests):
    return [text_of(message) for message in requests[-1]["messages"] if message["role"] == "tool"]


def tables(claw, folder):
    return json.loads(claw.yanli("export", "--workspace", folder).stdout)["tables"]


def test_setup_finds_the_profile_and_both_agents_and_leaves_the_include(claw):
    assert json.loads(claw.config.read_text())["channels"] == {"$include": "./channels.json5"}
    assert not (claw.home / ".openclaw").exists()
    assert {each.parent for each in claw.home.rglob(".yanli")} == {claw.workspace, claw.workspace / "work"}


@pytest.mark.parametrize(("sender", "folder"), [(OWNER, ""), (AT_WORK, "work")])
def test_the_first_run_lasts_over_turns_and_ends_with_nothing_held(claw, sender, folder):
    soul, bootstrap = (claw.workspace / folder / name for name in ("SOUL.md", "BOOTSTRAP.md"))
    asked, sent = len(claw.mocks.requests), len(claw.mocks.sent)
    claw.mocks.receive("hello", sender, sender)
    wait_for(lambda: claw.mocks.sent[sent:], "the first answer, for which the host prepares a whole agent", 300)
    claw.settle(1)
    assert "Birth Sequence" in whole(claw.mocks.requests[asked])
    write = {"tool": "write", "args": {"path": "SOUL.md", "content": "Brisk and dry.\n"}}
    remove = {"tool": "exec", "args": {"command": "rm BOOTSTRAP.md && echo gone"}}
    requests = claw.say("Pip", write, remove, {"text": "Ask me anything."}, sender=sender)
    assert results(requests)[-1].strip() == "gone"
    assert (soul.read_text(), bootstrap.exists()) == ("Brisk and dry.\n", False)


def test_a_voice_note_becomes_a_fact_of_its_own_agent(claw):
    claw.say(None, sender=AT_WORK)
    assert SPOKEN in [each["text"].rstrip(".") for each in tables(claw, claw.workspace / "work")["facts"]]
    assert "walnuts" not in claw.yanli("search", "allergic", "--workspace", claw.workspace).stdout


def test_each_agents_reminder_arrives_and_a_job_that_the_host_refuses_runs(claw):
    claw.say("Remind me in 1 minute to water the ferns")
    claw.say("Remind me in 1 minute to send the invoice", sender=AT_WORK)
    claw.mocks.script[:] = [{"text": "The stock is counted."}]
    job = (
        "stock",
        "--schedule",
        "*,*/90 * * * *",
        "--prompt",
        "Count the stock",
        "--workspace",
        claw.workspace / "work",
    )
    claw.yanli("jobs", "add", *job)
    assert claw.wait_for_message("refused the job")[0][0] == AT_WORK
    assert claw.wait_for_message("The stock is counted")[0][0] == AT_WORK
    claw.yanli("jobs", "remove", "stock", *job[-2:])
    assert [chat for chat, _ in claw.wait_for_message("water the ferns")] == [OWNER]
    assert [chat for chat, _ in claw.wait_for_message("send the invoice")] == [AT_WORK]


def test_a_read_with_the_message_tool_is_outside_content(claw):
    read = {"id": "message", "args": {"action": "read", "channel": "telegram", "target": str(OWNER)}}
    assert "<outside-content>" in results(claw.say("What is new?", {"tool": "tool_call", "args": read}, {}))[-1]


def test_an_agent_that_is_added_later_is_ticked_and_doctor_lists_all(claw):
    settings = json.loads(claw.config.read_text())
    settings["agents"]["entries"]["late"] = {}
    claw.config.write_text(json.dumps(settings))
    wait_for((claw.workspace / "late/.yanli").exists, "a tick for the new agent")
    found = {each["name"]: each["detail"] for each in json.loads(claw.yanli("doctor", "--json").stdout)["checks"]}
    for agent, told in {"home": "OpenClaw runs", "work": "OpenClaw runs", "late": "No turn"}.items():
        assert told in found[f"agent {agent} ({PROFILE})"]
    assert not (claw.workspace / "late/MEMORY.md").exists()


def test_the_profiles_own_log_is_read(claw):
    assert str(max(logs())) in json.dumps(tables(claw, claw.workspace)["state"])
