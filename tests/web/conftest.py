"""The real `yanli ui`, and real Chromium that can reach nothing but this machine."""

import http.client
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from ..conftest import skip_without
from ..helpers import Agent
from . import story

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Served:
    def __init__(self, process):
        self.process = process
        self.address = re.search(r"http://\S+", process.stdout.readline())[0]
        self.port = urlsplit(self.address).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def ask(self, address, body=None, **headers):
        """With exactly these headers, which a browser would not allow. A body makes it a POST."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST", address.removeprefix(self.origin), body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response


@contextmanager
def serving(workspace, *options, terminal=False, env=None):
    with ExitStack() as stack:
        keyboard = subprocess.DEVNULL
        if terminal:
            ours, keyboard = pytest.importorskip("pty").openpty()
            stack.callback(os.close, ours)
            stack.callback(os.close, keyboard)
        command = [sys.executable, "-m", "yanli", "ui", "--workspace", workspace, *options]
        process = stack.enter_context(
            subprocess.Popen(command, stdin=keyboard, stdout=subprocess.PIPE, encoding="utf-8", env=env)
        )
        stack.callback(process.kill)
        yield Served(process)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        skip_without("put chromium on PATH")
    bare = {"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("chromium"))}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE, env=bare)


@pytest.fixture
def owner(settings, workspace):
    """An agent whose clock is the real one, less an hour for the events to come."""
    settings(f'timezone = "{story.afternoon_zone()}"')
    agent = Agent(workspace)
    story.ago(agent, hours=1)
    yield agent
    agent.yanli.close()


@pytest.fixture
def busy(owner):
    story.tell(owner)
    return owner


@pytest.fixture
def visit(chromium, workspace):
    """Start the page and open it. Nothing in a test may leave it, run a script or break its own content policy."""
    strays = []

    def visit(*, terminal=False, env=None, **options):
        served = stack.enter_context(serving(workspace, "--no-open", terminal=terminal, env=env))
        page = stack.enter_context(closing(chromium.new_context(**options))).new_page()
        page.on("request", lambda sent: urlsplit(sent.url).hostname == "127.0.0.1" or strays.append(sent.url))
        page.on("response", lambda got: got.status != 500 or strays.append(got.url))
        page.on("console", lambda said: "Content Security Policy" not in said.text or strays.append(said.text))
        page.on("dialog", lambda dialog: (strays.append(dialog.message), dialog.dismiss()))
        page.goto(served.address)
        page.served, page.root = served, page.url.rstrip("/")
        return page

    with ExitStack() as stack:
        yield visit
    assert not strays
