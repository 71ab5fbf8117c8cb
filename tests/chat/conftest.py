"""`yanli chat` against a scripted model: as a real process in a pseudo-terminal, or in this one on piped input."""

import signal
import sys
import time

import psutil
import pytest

from ..helpers import yanli
from ..openclaw.mocks import wait_for
from .server import Server

KEY = "scripted-key-0123"
PROMPT = r"(?:\n|\?2004h)> "
both_apis = pytest.mark.parametrize("server", ["openai", "anthropic"], indirect=True)


@pytest.fixture
def server(request, home, workspace, settings, monkeypatch):
    api = getattr(request, "param", "openai")
    server = Server(api)
    monkeypatch.setenv(f"{api.upper()}_BASE_URL", server.url)
    monkeypatch.setenv(f"{api.upper()}_API_KEY", KEY)
    server.settings = f"workspace = '{workspace}'\nmodel = '{api}:scripted'\nmodel_window = 20000\nquiet_hours = ''\n"
    settings(server.settings)
    yield server
    server.release.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def folder(tmp_path):
    """Where the owner starts the chat."""
    (tmp_path / "here").mkdir()
    return tmp_path / "here"


@pytest.fixture
def piped(folder):
    def run(*lines, flags=()):
        done = yanli("chat", *flags, input="\n".join(lines), cwd=folder)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


class Terminal:
    def __init__(self, folder, flags):
        import pexpect

        self.end = pexpect.EOF
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "yanli", "chat", *flags],
            cwd=folder,
            encoding="utf-8",
            timeout=90,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a run in the background ignores Ctrl-C
        )
        self.opening = self.until(PROMPT)

    def until(self, pattern):
        self.child.expect(pattern)
        assert "Traceback" not in self.child.before, self.child.before
        return self.child.before

    def type(self, line, until=PROMPT):
        """Returns what was shown after the line itself."""
        self.child.sendline(line)
        self.child.expect("\n")
        return self.until(until)

    def press(self, key, until=PROMPT):
        # Python misses a signal between printing its prompt and waiting for a key. No finger is that quick.
        wait_for(lambda: psutil.Process(self.child.pid).status() != psutil.STATUS_RUNNING, "the chat to wait")
        time.sleep(0.1)
        self.child.sendcontrol(key)
        return self.until(until)

    def leave(self):
        self.press("d", self.end)
        self.child.close()
        assert self.child.exitstatus == 0


@pytest.fixture
def terminal(folder, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminal of this kind")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LANG", "C.UTF-8")
    started = []

    def start(*flags):
        started.append(Terminal(folder, flags))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)
