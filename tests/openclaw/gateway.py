"""A real OpenClaw gateway in a scratch home, wired to the mocks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from .mocks import Mocks, text_of, wait_for

OWNER, GUEST, GROUP = 111, 222, -100
WINDOW = 100_000


def end(process):
    if process and process.poll() is None:
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            process.kill()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Gateway:
    def __init__(self, home):
        self.home, self.mocks, self.port, self.process = home, Mocks(), free_port(), None
        self.state = home / ".openclaw"
        self.workspace = self.state / "workspace"
        self.config = self.state / "openclaw.json"
        folders = [Path(shutil.which(name)).parent for name in ("node", "openclaw")]
        self.env = {
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": ":".join([*map(str, folders), "/usr/bin", "/bin"]),
            "LANG": "C.UTF-8",
            "OPENCLAW_NO_AUTO_UPDATE": "1",
            "OPENCLAW_DISABLE_BONJOUR": "1",
            "DO_NOT_TRACK": "1",
            "HF_HUB_OFFLINE": "1",
            "TZ": "UTC",
        }
        self.state.mkdir(parents=True)
        self.config.write_text(json.dumps(self.settings(), indent=2))

    def settings(self):
        model = {"id": "m", "name": "m", "contextWindow": WINDOW, "maxTokens": 4096}
        provider = {"baseUrl": f"{self.mocks.url}/v1", "apiKey": "none", "api": "openai-completions"}
        telegram = {
            "enabled": True,
            "botToken": "999:mock",
            "apiRoot": self.mocks.url,
            "dmPolicy": "allowlist",
            "allowFrom": [str(OWNER), str(GUEST)],
            "groupPolicy": "open",
            "groups": {"*": {"requireMention": False}},
        }
        auth = {"mode": "token", "token": "test-only"}
        # A heartbeat or a dream in mid-test would take a step of the script.
        defaults = {"model": {"primary": "mock/m"}, "skipBootstrap": True, "heartbeat": {"every": "0m"}}
        return {
            "update": {"checkOnStart": False},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "logging": {"file": str(self.home / "openclaw.log")},
            "gateway": {"mode": "local", "bind": "loopback", "port": self.port, "auth": auth},
            "models": {
                "catalogRefresh": {"enabled": False},
                "providers": {"mock": provider | {"models": [model]}},
            },
            "agents": {"defaults": defaults},
            "plugins": {"entries": {"memory-core": {"config": {"dreaming": {"enabled": False}}}}},
            "channels": {"telegram": telegram},
        }

    def run(self, *command, check=True, given=""):
        done = subprocess.run(
            command, input=given, env=self.env, cwd=self.home, capture_output=True, text=True, timeout=300
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def yanli(self, *arguments, **options):
        return self.run(sys.executable, "-m", "yanli", *arguments, **options)

    def start(self, *options):
        with (self.home / "gateway.out").open("ab") as log:
            command = ["openclaw", *options, "gateway", "run"]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.home, stdout=log, stderr=log, stdin=subprocess.DEVNULL
            )
        wait_for(self.is_ready, "the gateway to start", 600)

    def is_ready(self):
        assert self.process.poll() is None, (self.home / "gateway.out").read_text()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return opener.open(f"http://127.0.0.1:{self.port}/readyz", timeout=5).status == 200
        except OSError:
            return False

    def stop(self):
        end(self.process)

    def say(self, text, *steps, sender=OWNER, chat=None):
        """Send a Telegram message and wait for the answer. Returns the model's requests."""
        asked, sent = len(self.mocks.requests), len(self.mocks.sent)
        self.mocks.script[:] = steps
        self.mocks.receive(text, sender, chat or sender)
        wait_for(lambda: self.mocks.sent[sent:] and not self.mocks.script, f"an answer to {text!r:.40}")
        time.sleep(1)  # a message sent before the turn has wound down would be folded into it
        return self.mocks.requests[asked:]

    def set_up(self, **plugin):
        """Connect Yanli, with OWNER as the owner."""
        if models := os.environ.get("YANLI_TEST_MODELS"):
            self.env["YANLI_MODELS"] = models
        self.yanli("owner", "--add", f"telegram:{OWNER}")
        self.yanli("setup", "--yes", "--no-model")
        with (self.home / ".config/yanli/settings.toml").open("a") as file:
            file.write('quiet_hours = ""\n')
        settings = json.loads(self.config.read_text())
        settings["plugins"]["entries"]["yanli"]["config"] |= plugin
        self.config.write_text(json.dumps(settings))

    def wait_for_message(self, words, after=0):
        return wait_for(
            lambda: [each for each in self.mocks.sent[after:] if words in each[1]], f"a message with {words}"
        )

    def settle(self, seconds=5):
        """Wait until turns that the gateway starts by itself have ended."""
        seen = None
        while seen != (seen := (len(self.mocks.requests), len(self.mocks.sent))):
            time.sleep(seconds)


def whole(request):
    return "\n".join(map(text_of, request["messages"]))


def block(request):
    """What Yanli put beside the newest message."""
    beside = [text_of(m) for m in request["messages"] if m["role"] == "user"]
    found = [text for text in beside if "<yanli-memory>\n" in text]
    return found[-1].split("<yanli-memory>")[1].split("</yanli-memory>")[0] if found else ""
