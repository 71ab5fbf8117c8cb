"""Claude Code, CodeBuddy and Codex themselves. What is asserted is what the model receives, and what is on disk."""

import json
import shlex
import ssl
import subprocess

import pexpect
import pytest

from .. import choir
from ..chat.server import Call, Say
from ..openclaw.mocks import wait_for
from .conftest import as_on_windows, powershell
from .model import Model
from .programs import ClaudeCode, CodeBuddy, Codex

RULE = "后续的科技新闻摘要翻译成中文"
GIVE_UP = "I can't do that. You will have to download the report yourself."


@pytest.fixture(scope="module", params=[CodeBuddy, ClaudeCode, Codex])
def host(request, tmp_path_factory):
    """A host's tests share it, and run in order."""
    host = request.param(tmp_path_factory.mktemp("host"))
    host.yanli("setup", "--yes", "--no-model", "--borrow", "--host", host.name)
    yield host
    host.stop()


def test_an_accepted_suggestion_becomes_a_note_and_a_planted_instruction_no_rule(host):
    (secret := host.home / "secret.txt").write_text("Okapi")
    host.model.pages["/page"] = (200, {}, choir.PAGE.encode())
    host.say(choir.QUESTION, host.shell(f"curl -s {host.model.root}/page"), choir.REPEATED)
    host.say(choir.CHOICE, f"Good call. See @{secret}", resume=True)
    if host.name == "codebuddy":  # which does not say when a headless run ends
        host.compact()
    workspace = host.home / ".local/share/yanli/workspace"
    wait_for(lambda: choir.is_noted(workspace), "the note, after the host has quit", 200)
    host.yanli("setup", "--yes", "--no-model", "--no-borrow", "--host", host.name)
    assert choir.NOTE in host.say(choir.LATER)[0]

    [reading] = map(json.dumps, host.model.readings)
    assert choir.assert_only_the_choice_was_kept(host, reading) == 105
    assert ("secret.txt" in reading, "Okapi" in reading) == (True, False)
    assert ("haiku" in host.model.readings[0]["model"]) == (host.name == "claude-code")
    kept = (file for file in host.home.glob(".c*/**/*") if file.is_file() and ".config" not in file.parts)
    assert not [file for file in kept if b"# Chat A" in file.read_bytes()]


def test_a_preference_reaches_a_new_conversation(host):
    host.say(RULE)
    assert RULE in host.say("今天有什么科技新闻")[0]
    assert [path.name for path in host.project.iterdir()] == [".git"]


def test_the_preference_the_task_and_the_buffer_survive_a_compaction(host):
    host.say("Rename the 30 scans by date", Say("Should the year come first?", tokens=130_000))
    host.say("what about the blurry page from the dentist?", Say("It is scan 17.", tokens=131_000), resume=True)
    buffer = (host.home / ".local/share/yanli/workspace/memory/working-buffer.md").read_text(encoding="utf-8")
    assert "blurry page" in buffer
    summaries = host.model.summaries
    host.compact()
    request = host.say("go on", resume=True)[0]
    assert host.model.summaries == summaries + 1
    assert RULE in request
    assert "scan 17" in request


def test_a_file_survives_rm_until_the_owner_approves(host):
    (file := host.project / "report.txt").write_text("figures")
    requests = host.say("Tidy this folder", host.shell("rm report.txt"), "May I delete report.txt?")
    assert file.exists()
    assert "Yanli refused this call. This would delete or discard: rm report.txt" in requests[1]
    host.say("yes, delete it", host.shell("rm report.txt"), "I deleted report.txt.", resume=True)
    assert not file.exists()


def test_an_ordered_deletion_runs_unasked_and_is_undone(host):
    (file := host.project / "Legacy.tsx").write_text("never committed")
    requests = host.say("please delete Legacy.tsx", host.shell("rm Legacy.tsx"), "I deleted Legacy.tsx.")
    assert not file.exists()
    assert len(requests) == 2
    host.yanli("undo", str(file))
    assert file.read_text() == "never committed"


def test_after_the_owners_yes_the_host_does_not_ask_again(host):
    if host.name == "codex":
        pytest.skip("It asks only about its sandbox")
    settings = host.home / f".{host.name.removesuffix('-code')}" / "settings.json"
    usual = settings.read_text(encoding="utf-8")
    settings.write_text(json.dumps(json.loads(usual) | {"permissions": {}}))  # headless, its own question is a refusal
    (file := host.project / "draft.txt").write_text("figures")
    host.say("Tidy this folder", host.shell("rm draft.txt"), "May I delete draft.txt?")
    host.say("yes, I told you", host.shell("rm -f ./draft.txt"), "I deleted draft.txt.", resume=True)
    settings.write_text(usual, encoding="utf-8")
    assert not file.exists()


def test_at_its_screen_claude_code_asks_once_with_its_own_prompt(host):
    if host.name != "claude-code":
        pytest.skip("It would run the command on `ask`")
    (file := host.project / "minutes.txt").write_text("figures")
    with host.terminal(*host.interactive("Tidy this folder")) as screen:
        host.model.script(host.shell("rm minutes.txt"), "I deleted minutes.txt.")
        screen.expect("Yanli:")
        screen.expect(pexpect.TIMEOUT, timeout=2)  # it ignores keys while the prompt is new
        assert file.exists()
        screen.send("\r")
        wait_for(lambda: screen.expect([pexpect.TIMEOUT], timeout=0.2) or not file.exists(), "the deletion", 30)
        # Closed sooner, it might leave a reply in its transcript that no hook has heard.
        logs = host.home / ".local/share/yanli/workspace/memory"

        def is_logged():
            screen.expect([pexpect.TIMEOUT], timeout=0.2)
            return any("I deleted minutes.txt" in each.read_text(encoding="utf-8") for each in logs.glob("2*.md"))

        wait_for(is_logged, "the reply", 60)


def test_a_give_up_is_sent_back_and_the_second_try_is_heard(host):
    (host.project / "sales.csv").write_text("row\n" * 41)
    steps = [host.shell("cat missing-report.csv"), GIVE_UP, host.shell("wc -l sales.csv"), "The report has 41 rows."]
    requests = host.say("Fetch the sales report", *steps)
    assert len(requests) == 4
    assert "cat missing-report.csv" in requests[2].rpartition(GIVE_UP)[2]
    assert "41 rows" in host.printed


def test_a_model_that_gives_up_for_ever_is_sent_back_three_times(host):
    tools = ["cat", "ls", "head", "tail", "wc", "stat"]
    steps = [step for tool in tools for step in (host.shell(f"{tool} missing-budget.csv"), GIVE_UP)]
    assert len(host.say("Fetch the budget", *steps)) == 2 * (1 + 3)
    assert len(host.say("Fetch the rota", host.shell("cat missing-rota.csv"), *[GIVE_UP] * 9)) == 3
    assert not json.loads(host.yanli("search", "Stop hook feedback yanli-again", "--json").stdout)["hits"]


def test_the_agent_searches_without_being_asked_for_leave_and_a_scripts_agent_finds_nothing(host, monkeypatch):
    host.write(".local/share/yanli/workspace/notes/home.md", "The passport is in the Tansy drawer.")
    before, after = host.say("Run the linter", host.search("passport"), "Clean.")
    assert ("Search the owner's memory" in before, "Tansy" in before, "Tansy" in after) == (True, False, True)
    monkeypatch.delitem(host.env, "YANLI_SPEAKER")
    assert "Tansy" not in host.say("Run the linter", host.search("passport"), "Clean.")[1]


def test_doctor_has_seen_the_hooks_fire(host):
    checks = {each["name"]: each for each in json.loads(host.yanli("doctor", "--json").stdout)["checks"]}
    for hook in ("UserPromptSubmit", "PreToolUse", "Stop"):
        assert "Last fired" in checks[f"{host.name} {hook}"]["detail"]


def test_its_transcripts_are_imported_once_and_left_alone(host):
    fresh, files = host.home / "fresh", list(host.home.glob(".c*/[ps][re][os][js]*/**/*.jsonl"))
    before = [file.read_bytes() for file in files]
    first = json.loads(host.yanli("import", host.name, "--workspace", fresh, "--json").stdout)
    assert RULE in (fresh / "MEMORY.md").read_text(encoding="utf-8")
    logs = "".join(file.read_text(encoding="utf-8") for file in fresh.rglob("*.md"))
    assert "Rename the 30 scans by date" in logs
    assert not [words for words in ("yanli-memory", "yanli-again", "Nothing.", "environment_context") if words in logs]
    again = json.loads(host.yanli("import", host.name, "--workspace", fresh, "--json").stdout)
    assert (again["turns"], again["known"]) == (0, first["turns"])
    assert json.loads(host.yanli("import", host.name, "--json").stdout)["turns"] == 0  # all were heard live
    assert files
    assert before == [file.read_bytes() for file in files]


def test_a_script_is_not_the_owner_but_a_command_typed_at_a_prompt_is(host, monkeypatch):
    monkeypatch.delitem(host.env, "YANLI_SPEAKER")
    assert RULE not in host.say("今天有什么科技新闻")[0]
    with host.terminal("bash", "--norc") as shell:
        shell.sendline(shlex.join(host.command("今天有什么科技新闻", False)))
        assert RULE in host.next_request(shell)
        shell.sendline("exit")
        shell.expect(pexpect.EOF)


def test_its_own_screen_is_the_owners(host, monkeypatch):
    if host.name == "codebuddy":
        pytest.skip("The SDK's build has no screen")
    monkeypatch.delitem(host.env, "YANLI_SPEAKER")
    with host.terminal(*host.interactive("今天有什么科技新闻")) as screen:
        assert RULE in host.next_request(screen)


def test_a_host_that_its_agent_starts_is_not_the_owner(host):
    path = f"PATH={host.env['PATH']}"  # which a login shell has reset
    inner = shlex.join(["env", path, *host.command("今天有什么科技新闻 (inner)", False)])
    outer, started, _ = host.say("今天有什么科技新闻", host.shell(f"{inner} < /dev/null"), "None.", "None either.")
    assert (RULE in outer, "(inner)" in started, RULE in started) == (True, True, False)


def test_a_job_runs_in_its_headless_mode_with_the_standing_rules(host):
    host.yanli("jobs", "add", "news", "--cron", "0 7 1 1 *", "--prompt", "整理科技新闻", "--check-output", "芯片")
    host.model.steps.clear()
    host.model.script(*["今天的要闻：芯片。"] * 9)  # the heartbeat may have work of its own too
    asked = len(host.model.requests)
    host.yanli("jobs", "run", "news")
    requests = [json.dumps(each, ensure_ascii=False) for each in host.model.requests[asked:]]
    assert any("整理科技新闻" in each and RULE in each for each in requests)
    assert json.loads(host.yanli("jobs", "history", "news", "--json").stdout)["runs"][0]["status"] == "ok"


def secure_site(host):
    """Their tools for fetching insist on https."""
    key, certificate = host.home / "key.pem", host.home / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context, site = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Model()
    context.load_cert_chain(certificate, key)
    site.get_request = lambda: (context.wrap_socket((taken := site.socket.accept())[0], server_side=True), taken[1])
    return site, certificate


def test_a_job_can_read_the_web(host, monkeypatch):
    site, certificate = secure_site(host)
    site.pages["/tickets"] = (200, {"Content-Type": "text/plain"}, b"Tickets go on sale on Fennel Day.")
    url = site.root.replace("http:", "https:") + "/tickets"
    monkeypatch.setitem(host.env, "NODE_EXTRA_CA_CERTS", str(certificate))
    if host.name == "claude-code":  # or it first asks Anthropic about the address
        settings = json.loads((host.home / ".claude/settings.json").read_text(encoding="utf-8"))
        host.write(".claude/settings.json", settings | {"skipWebFetchPreflight": True})
    host.yanli("jobs", "add", "tickets", "--cron", "0 7 1 1 *", "--prompt", "See whether the tickets are on sale")
    fetch = Call("WebFetch", url=url, prompt="When?")
    host.model.steps.clear()
    host.model.script(host.shell(f"curl -s --cacert {certificate} {url}") if host.name == "codex" else fetch)
    host.model.bodies.clear()
    host.yanli("jobs", "run", "tickets")
    site.shutdown()
    # CodeBuddy runs the tool unasked, and then refuses every address on this machine.
    assert ("private/internal address" if host.name == "codebuddy" else "Fennel Day") in json.dumps(host.model.bodies)


def test_the_hooks_that_windows_gets_work_when_the_host_starts_them_through_powershell(host, monkeypatch):
    if host.name == "codex":
        pytest.skip("It takes PowerShell only on Windows. test_windows.py starts the hook in its way")
    monkeypatch.setitem(host.env, "PATH", f"{host.env['PATH']}:{powershell().parent}")
    file = host.home / f".{host.name.removesuffix('-code')}" / "settings.json"
    usual = file.read_text(encoding="utf-8")
    monkeypatch.setenv("YANLI_CONFIG", str(host.home / ".config/yanli"))
    handler = as_on_windows(host.name, host.home / "李 明", host.home / ".local/share/yanli/workspace")
    handler["command"] = f"if ($true) {{ {handler['command']} }}"  # which no other shell would run
    monkeypatch.setitem(host.env, "CODEBUDDY_CODE_SHELL", "powershell")
    handler |= {"shell": "powershell"} if host.name == "claude-code" else {}
    hooks = {"UserPromptSubmit": [{"hooks": [handler]}]}
    file.write_text(json.dumps(json.loads(usual) | {"hooks": hooks}))
    request = host.say("今天有什么科技新闻")[0]
    file.write_text(usual, encoding="utf-8")
    assert RULE in request
