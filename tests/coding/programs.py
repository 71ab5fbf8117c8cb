"""The real coding hosts, each in a scratch home and wired to the scripted model."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect

from ..chat.server import Call, Say
from ..conftest import skip_without
from ..openclaw.mocks import wait_for
from .model import Model


class Program:
    name = program = ""

    def __init__(self, home):
        if not (found := shutil.which(self.program)):
            skip_without(f"{self.program} is not on PATH. `.ci/run` installs it and runs the end-to-end tests")
        self.home, self.model, self.project = home, Model(), home / "code" / "shop 商店"
        (self.project / ".git").mkdir(parents=True, exist_ok=True)
        folders = [Path(each).parent for each in (found, shutil.which("node")) if each]
        self.env = {
            "HOME": str(home),
            "PATH": ":".join([*map(str, folders), "/usr/bin", "/bin"]),
            "LANG": "C.UTF-8",
            "DO_NOT_TRACK": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_AUTOUPDATER": "1",
            "HF_HUB_OFFLINE": "1",
            "YANLI_SPEAKER": "owner",  # a test is a script
        }
        if models := os.environ.get("YANLI_TEST_MODELS"):
            self.env["YANLI_MODELS"] = models
        self.configure()

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")

    def run(self, *command, check=True):
        options = {"env": self.env, "cwd": self.project, "stdin": subprocess.DEVNULL, "timeout": 300}
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def yanli(self, *arguments, **options):
        return self.run(sys.executable, "-m", "yanli", *arguments, **options)

    def say(self, text, *steps, resume=False):
        """One turn. Returns the model's requests, as text."""
        asked = len(self.model.requests)
        self.model.steps.clear()
        self.model.script(*steps)
        self.printed = self.run(*self.command(text, resume)).stdout
        return [json.dumps(each, ensure_ascii=False) for each in self.model.requests[asked:]]

    def terminal(self, program, *arguments):
        self.model.steps.clear()
        self.asked = len(self.model.requests)
        env = self.env | {"TERM": "xterm"}
        return pexpect.spawn(program, [*arguments], env=env, cwd=self.project, dimensions=(50, 200), timeout=200)

    def next_request(self, terminal):
        """The model's first since the terminal was opened, as text."""

        def has_come():
            if terminal.expect([pexpect.TIMEOUT, r"\x1b\[6n"], timeout=0.2):  # it asks where the cursor is
                terminal.send("\x1b[1;1R")
            return self.model.requests[self.asked :]

        return json.dumps(wait_for(has_come, "a request", 200)[0], ensure_ascii=False)

    def shell(self, command):
        return Call("Bash", command=command, description="A step")

    def search(self, query):
        return Call("mcp__yanli__search", query=query)

    def compact(self):
        self.say("/compact", resume=True)

    def stop(self, *which):
        self.yanli("uninstall", "--yes", *which)
        self.model.shutdown()


class ClaudeCode(Program):
    name, program = "claude-code", "claude"

    def configure(self):
        self.env |= {"ANTHROPIC_BASE_URL": self.model.root, "ANTHROPIC_API_KEY": "none"}
        self.env |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
        self.write(".claude/settings.json", {"permissions": {"allow": ["Bash"]}})

    def command(self, text, resume):
        return ["claude", "-p", text, "--model", "claude-sonnet-4-5", "--permission-mode", "default", *["-c"] * resume]

    def interactive(self, text):
        seen = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["none"]}}
        seen |= {"projects": {str(self.project): {"hasTrustDialogAccepted": True}}}
        so_far = json.loads((self.home / ".claude.json").read_text(encoding="utf-8"))  # it names the search tool
        self.write(".claude.json", so_far | seen)
        return ["claude", "--permission-mode", "default", text]


class CodeBuddy(Program):
    name, program = "codebuddy", "codebuddy-headless"

    def configure(self):
        model = {"id": "m", "name": "m", "vendor": "OpenAI", "apiKey": "none", "supportsToolCall": True}
        model |= {"url": f"{self.model.root}/v1/chat/completions", "maxInputTokens": 200_000, "maxOutputTokens": 4096}
        self.write(".codebuddy/models.json", {"models": [model]})
        self.write(".codebuddy/settings.json", {"model": "m", "permissions": {"allow": ["Bash"]}})

    def command(self, text, resume):
        return [self.program, "-p", text, *["-c"] * resume]


class Codex(Program):
    name = program = "codex"

    def configure(self):
        self.env["MOCK_KEY"] = "none"
        self.write(
            ".codex/config.toml",
            f"""
            model = "m"
            model_provider = "mock"
            model_context_window = 200000
            sandbox_mode = "danger-full-access"  # so that nothing but Yanli saves the scratch file
            check_for_update_on_startup = false
            analytics.enabled = false
            [model_providers.mock]
            name = "mock"
            base_url = "{self.model.root}/v1"
            env_key = "MOCK_KEY"
            wire_api = "responses"
            [projects."{self.project}"]
            trust_level = "trusted"
            """,
        )

    def command(self, text, resume):
        # A person trusts the hooks once, in /hooks. This flag is Codex's way to test one's own.
        flags = ["--skip-git-repo-check", "--dangerously-bypass-hook-trust"]
        return ["codex", "exec", *flags, *["resume", "--last"] * resume, text]

    def interactive(self, text):
        return ["codex", "--dangerously-bypass-hook-trust", text]

    def shell(self, command):
        return Call("exec_command", cmd=command, yield_time_ms=30_000)

    def compact(self):
        """It has no command for that when headless, and compacts before the turn that follows a full one."""
        self.say("ok", Say("Good.", tokens=195_000), resume=True)
