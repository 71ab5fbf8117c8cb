"""The real gateway, a mock Telegram and a scripted model. The tests share one gateway and run in order."""

import json
import os
import re

import psutil
import pytest

from .gateway import GROUP, GUEST, OWNER, block, whole
from .mocks import text_of, wait_for

RULE = "后续的科技新闻摘要翻译成中文"
ASK = "给我今天的科技新闻"
PRIVATE = "I'm interviewing at Harrowgate Mills on Monday"
NOTES = b"# Memory\r\n\r\n- The boiler was serviced by Tansy & Rook\r\n"


def add_skill(folder, name, description):
    (folder / name).mkdir(parents=True)
    (folder / name / "SKILL.md").write_text(f"---\nname: {name}\ndescription: {description}\n---\n# {name}\n")


@pytest.fixture(scope="module")
def claw(gateway):
    claw = gateway
    if models := os.environ.get("YANLI_TEST_MODELS"):
        claw.env["YANLI_MODELS"] = models
    add_skill(claw.workspace / "skills", "proactive-agent", "Habits for an agent")
    (claw.workspace / "MEMORY.md").write_bytes(NOTES)
    claw.original = claw.config.read_bytes()
    claw.setup = claw.yanli("setup", "--yes", "--no-model").stdout
    claw.start()
    return claw


def bridges(claw):
    return [p for p in psutil.Process(claw.process.pid).children(recursive=True) if "bridge" in command_of(p)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_setup_backs_up_adopts_and_can_be_run_twice(claw):
    assert "The live check passed" in claw.setup
    assert claw.original in [path.read_bytes() for path in claw.home.rglob("backups/openclaw-*.json")]
    assert (claw.workspace / "MEMORY.md").read_bytes() == NOTES
    assert json.loads(claw.config.read_text())["skills"]["entries"]["proactive-agent"] == {"enabled": False}
    before = claw.config.read_bytes()
    claw.yanli("setup", "--yes", "--no-model")
    assert claw.config.read_bytes() == before


def test_the_owner_is_recognised_by_a_one_time_code(claw):
    assert "commands" not in json.loads(claw.original)
    claw.say("I take my coffee black")
    assert "coffee" not in (claw.workspace / "SESSION-STATE.md").read_text()
    doctor = claw.yanli("doctor", check=False)
    assert doctor.returncode == 1
    assert "None is the owner" in doctor.stdout

    code = re.search(r"yanli \d{8}", claw.setup)[0]
    assert claw.say(code) == []
    assert "you are the owner" in claw.mocks.sent[-1][1]
    claw.say(code, sender=GUEST)
    assert "wrong, used or expired" in claw.mocks.sent[-1][1]
    assert "hook before_prompt_build: Last fired" in claw.yanli("doctor").stdout


def test_a_preference_is_on_disk_before_the_model_is_called(claw):
    on_disk = []
    claw.mocks.on_request = lambda: on_disk.append((claw.workspace / "SESSION-STATE.md").read_text())
    claw.say(RULE)
    claw.mocks.on_request = lambda: None
    assert RULE in on_disk[0]


def test_the_system_prompt_stays_the_same_while_facts_arrive(claw):
    claw.say("Call me Wren, I'm on Lisbon time, skip the rest.")  # an answer to onboarding is written at once
    requests = [claw.say(text)[0] for text in (PRIVATE, "my dad is diabetic", "why is the sky blue")]
    assert len({text_of(request["messages"][0]) for request in requests}) == 1
    assert whole(requests[-1]).count("</yanli-memory>") == 1


def test_the_preference_reaches_a_new_conversation(claw):
    asked = len(claw.mocks.requests)
    claw.run("openclaw", "agent", "--session-id", "another", "--message", ASK)
    assert "why is the sky blue" not in whole(claw.mocks.requests[asked])
    assert RULE in block(claw.mocks.requests[asked])


def test_a_group_gets_rules_of_form_and_no_private_fact(claw):
    for sender in (OWNER, GUEST):
        [request] = claw.say("What's on for Monday? Any interviewing?", sender=sender, chat=GROUP)
        assert RULE in block(request)
        assert "Harrowgate" not in whole(request)
        assert "diabetic" not in whole(request)
    search = {"tool": "tool_call", "args": {"id": "yanli_search", "args": {"query": "interviewing Monday"}}}
    requests = claw.say("Look it up", search, {}, chat=GROUP)
    assert "Any interviewing?" in text_of(next(m for m in requests[-1]["messages"] if m["role"] == "tool"))
    assert "Harrowgate" not in whole(requests[-1])


def test_a_group_is_known_by_its_title_and_gets_what_is_shared_until_that_is_taken_back(claw):
    [request] = claw.say("The team group may know that my dad is diabetic")
    assert '"Team" (telegram:' in block(request)
    [request] = claw.say("Cake on Monday? Any interviewing?", sender=GUEST, chat=GROUP)
    assert "my dad is diabetic" in block(request)
    assert "Harrowgate" not in whole(request)
    claw.say("Stop sharing that")
    [request] = claw.say("And on Tuesday?", sender=GUEST, chat=GROUP)
    assert "diabetic" not in block(request)


def test_the_preference_and_a_new_skill_are_there_after_new(claw):
    claw.say("Install a search skill")
    add_skill(claw.workspace / "skills", "heron-search", "Search the web")
    claw.say("/new")
    [request] = claw.say(ASK)
    assert "why is the sky blue" not in whole(request)
    assert RULE in block(request)
    assert "heron-search" in block(request)


def test_the_buffer_starts_at_sixty_percent(claw):
    buffer = claw.workspace / "memory" / "working-buffer.md"
    claw.say(
        "Rename the 30 scans by date", {"text": "Each scan has a date on its first sheet, I see.", "tokens": 59_000}
    )
    claw.say("use the date on the first page", {"text": "Noted.", "tokens": 59_000})
    assert not buffer.exists()
    claw.say("how far are you", {"text": "12 of the 30 scans are renamed so far.", "tokens": 61_000})
    claw.say("the blurry ones go in folder B7", {"text": "Scan 13 went to folder B7.", "tokens": 62_000})
    assert re.search(r"\] (Human|人类)\nthe blurry ones go in folder B7", buffer.read_text())
    assert "12 of the 30 scans" in buffer.read_text()
    assert "first page" not in buffer.read_text()


def test_a_real_compaction_keeps_the_preference_and_the_task(claw):
    for number in range(4):
        claw.say(f"page {number}\n" + "lorem ipsum dolor sit amet " * 1700, {"text": "Seen.", "tokens": 62_000})
    summaries = len(claw.mocks.completions)
    claw.say("nice", {"text": "Glad to hear it.", "tokens": 85_000})
    wait_for(lambda: "after_compaction: Last fired" in claw.yanli("doctor").stdout, "the compaction")
    assert len(claw.mocks.completions) > summaries

    first, second = claw.say("ok", {"text": "What were we discussing?"}, {"text": "We were renaming scans."})
    assert "12 of the 30 scans" not in whole(first).replace(block(first), "")
    for detail in (RULE, "Rename the 30 scans", "12 of the 30 scans", "folder B7"):
        assert detail in block(first)
    assert "Rename the 30 scans" in whole(second).replace(block(second), "", 1)
    assert claw.mocks.sent[-1] == (OWNER, "We were renaming scans.")
    assert "Do not ask" not in (claw.workspace / "SESSION-STATE.md").read_text()


def test_rules_reach_cron_jobs_and_a_job_for_a_group_gets_nothing_private(claw):
    claw.say("Never book me a flight before 9am")

    def run_job(*delivery):
        asked = len(claw.mocks.requests)
        job = ("--name", "digest", "--at", "3s", "--session", "isolated", "--message", "Write the digest")
        claw.run("openclaw", "cron", "add", *job, *delivery, "--json")
        return block(wait_for(lambda: claw.mocks.requests[asked:], "the job")[0])

    private = run_job("--no-deliver")
    assert RULE in private
    assert "flight before 9am" in private
    sent = len(claw.mocks.sent)
    shared = run_job("--announce", "--channel", "telegram", f"--to={GROUP}")
    wait_for(lambda: claw.mocks.sent[sent:], "the job's post")
    assert RULE in shared
    assert "flight before 9am" not in shared


def test_rules_reach_sub_agents(claw):
    asked = len(claw.mocks.requests)
    spawn = {"id": "sessions_spawn", "args": {"task": "Collect headlines for the digest"}}
    claw.say("Have a helper do it", {"tool": "tool_call", "args": spawn})

    def of_child():
        return [r for r in claw.mocks.requests[asked:] if "Have a helper do it" not in whole(r)]

    child = wait_for(of_child, "the sub-agent")[0]
    assert RULE in block(child)
    assert "flight before 9am" in block(child)
    claw.settle()


def test_the_agent_can_search_remember_and_forget(claw):
    def call(tool, request="", **args):
        requests = claw.say(
            request or f"Use {tool.partition('_')[2]}", {"tool": "tool_call", "args": {"id": tool, "args": args}}, {}
        )
        return text_of([m for m in requests[-1]["messages"] if m["role"] == "tool"][-1])

    assert "Tansy" in call("yanli_search", query="who serviced the boiler")
    call("yanli_remember", text="The scanner saves to tray 4471")
    assert "tray 4471" in claw.yanli("search", "scanner tray").stdout
    call("yanli_forget", "Forget my copier drawer", text="scanner tray")
    assert "4471" not in claw.yanli("search", "scanner tray").stdout


def test_the_owner_hears_that_a_password_was_not_saved(claw):
    claw.say("The router password is plum-ladder-0042 and the router is in the hall")
    assert "Yanli:" in claw.mocks.sent[-1][1]
    assert not [p for p in claw.workspace.rglob("*") if p.is_file() and b"plum-ladder" in p.read_bytes()]


def test_the_gateway_outlives_its_bridge(claw):
    [bridge] = bridges(claw)
    bridge.kill()
    wait_for(lambda: not bridges(claw), "the bridge to die")
    assert RULE in block(claw.say(ASK)[0])
    assert len(bridges(claw)) == 1


def test_a_killed_gateway_leaves_no_bridge_and_uninstall_keeps_the_memory(claw):
    [bridge] = bridges(claw)
    for process in (*bridge.parents()[: bridge.parents().index(psutil.Process(claw.process.pid))], claw.process):
        process.kill()
    wait_for(lambda: not command_of(bridge), "the bridge to exit")

    claw.yanli("uninstall", "--yes")
    settings = json.loads(claw.config.read_text())
    assert "yanli" not in json.dumps(settings.get("plugins", {}))
    assert "enabled" not in settings.get("skills", {}).get("entries", {}).get("proactive-agent", {})
    assert not (claw.state / "extensions" / "yanli").exists()
    assert RULE in claw.yanli("search", "科技新闻").stdout
    assert (claw.workspace / "MEMORY.md").read_bytes().startswith(NOTES)
