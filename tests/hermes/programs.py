"""The real Hermes in a scratch home, wired to the scripted model and the Telegram mock."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import psutil
import yaml

from ..conftest import skip_without
from ..openclaw import mocks
from ..openclaw.gateway import GUEST, OWNER, end
from ..openclaw.mocks import wait_for

# `.ci/run` keeps it beside the models. It is not on PATH, where its Python would hide ours.
TOOLS = Path(os.environ.get("YANLI_TEST_MODELS") or Path(__file__).parents[2] / ".cache/models").parent
PROGRAM = TOOLS / "hermes/bin/hermes"


class Handler(mocks.Handler):
    """Hermes' Telegram library posts forms, and Hermes asks what kind of server its model is."""

    def do_POST(self):
        if self.path.startswith("/bot"):
            form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
            form["offset"] = int(form.get("offset", 0))
            if "text" in form:
                form["text"] = form["text"].replace("\\", "")  # Markdown's escapes
            result = self.server.telegram(self.path.rsplit("/", 1)[1], form)
            answer = json.dumps({"ok": True, "result": result}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)
        elif self.path in {"/v1/chat/completions", "/page"}:
            super().do_POST()
        else:
            self.send_error(404)


class Hermes:
    def __init__(self, home):
        if not PROGRAM.exists():
            skip_without("Hermes is not in .cache. `.ci/run` installs it and runs the end-to-end tests")
        self.home, self.mocks, self.process = home, mocks.Mocks(), None
        self.mocks.RequestHandlerClass = Handler
        self.state, self.plugin = home / ".hermes", home / ".hermes/plugins/yanli"
        self.env = {"HOME": str(home), "TMPDIR": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "TZ": "UTC"}
        self.env |= {"HF_HUB_OFFLINE": "1", "DO_NOT_TRACK": "1", "HERMES_TELEGRAM_DISABLE_FALLBACK_IPS": "1"}
        self.state.mkdir(parents=True)
        (self.state / "config.yaml").write_text(yaml.safe_dump(self.settings()))
        telegram = ["BOT_TOKEN=999:mock", f"ALLOWED_USERS={OWNER},{GUEST}", f"HOME_CHANNEL={OWNER}"]
        telegram.append("FALLBACK_IPS=100.64.0.1")  # never used, as they are off; with none it would look some up
        (self.state / ".env").write_text("".join(f"TELEGRAM_{each}\n" for each in telegram))
        # Its update check and its list of models have no switch, and are not made while these are fresh.
        checked = {"ts": time.time(), "behind": 0, "rev": None, "ver": "0.19.0"}
        (self.state / ".update_check").write_text(json.dumps(checked))
        (self.state / "models_dev_cache.json").write_text('{"mock": {"models": {}}}')

    def settings(self):
        model = {"provider": "custom", "default": "m", "base_url": f"{self.mocks.url}/v1", "api_key": "none"}
        return {
            "model": model | {"context_length": 100_000},
            "model_catalog": {"enabled": False},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "approvals": {"mode": "manual", "destructive_slash_confirm": False},
            "compression": {"protect_first_n": 0, "protect_last_n": 2},
            # Each of these would take a step of the script.
            "auxiliary": {"title_generation": {"enabled": False}},
            "curator": {"enabled": False},
            "memory": {"nudge_interval": 0},
            "skills": {"creation_nudge_interval": 0},
            "terminal": {"cwd": str(self.home)},
            "display": {"tool_progress": "off"},
            "platforms": {"telegram": {"enabled": True, "extra": {"base_url": f"{self.mocks.url}/bot"}}},
        }

    def run(self, *command, check=True, **env):
        quiet = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run(command, env=self.env | env, cwd=self.home, **quiet)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def yanli(self, *arguments, **options):
        return self.run(sys.executable, "-m", "yanli", *arguments, **options)

    def change_setup(self, **fields):
        file = self.plugin / "setup.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | fields))

    def once(self, text, *steps, **env):
        """A run of `hermes -z`. Returns what it printed, and the model's requests."""
        asked = len(self.mocks.requests)
        self.mocks.script[:] = steps
        return self.run(PROGRAM, "-z", text, **env), self.mocks.requests[asked:]

    def start(self):
        with (self.home / "gateway.out").open("ab") as log:
            quiet = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen([PROGRAM, "gateway", "run"], env=self.env, cwd=self.home, **quiet)
        wait_for(self.is_ready, "the gateway to start", 300)

    def is_ready(self):
        assert self.process.poll() is None, (self.home / "gateway.out").read_text()
        with suppress(OSError, ValueError):
            return json.loads((self.state / "gateway_state.json").read_text())["gateway_state"] == "running"

    def bridges(self):
        return [each for each in psutil.Process(self.process.pid).children() if "bridge" in each.cmdline()]

    def stop(self):
        end(self.process)

    def say(self, text, *steps, sender=OWNER, chat=None, **fields):
        """Send a Telegram message and wait for the answer. Returns the model's requests."""
        asked, self.before = len(self.mocks.requests), len(self.mocks.sent)
        self.mocks.script[:] = steps
        self.mocks.receive(text, sender, chat or sender, **fields)
        wait_for(lambda: self.mocks.sent[self.before :] and not self.mocks.script, f"an answer to {text[:40]}")
        self.settle()
        return self.mocks.requests[asked:]

    def settle(self):
        seen = None
        while seen != (seen := (len(self.mocks.requests), len(self.mocks.sent))):
            time.sleep(0.7)  # a message sent before the turn has wound down would interrupt it

    def answers(self, chat=OWNER):
        """What has been sent there since the last message."""
        return "\n".join(text for where, text in self.mocks.sent[self.before :] if where == chat)

    def wait_for_answer(self, words, chat=OWNER):
        wait_for(lambda: words in self.answers(chat), f"a message with {words}")
