"""Every test runs with a scratch HOME and a bare environment, and on keywords unless it asks for the models."""

import ctypes
import os
import socket
import struct
from pathlib import Path

import pytest

from yanli import wording

from .helpers import KEPT, Agent


def pytest_configure():
    """Move into a network namespace with loopback alone, so that no host can reach anything else."""
    if os.environ.get("YANLI_TEST_OWN_NETWORK"):
        import fcntl

        assert ctypes.CDLL(None).unshare(0x40000000) == 0  # CLONE_NEWNET
        with socket.socket() as handle:
            fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 0x41))  # SIOCSIFFLAGS: up and running


def skip_without(what):
    """CI installs everything, so a skip there would hide a test that never ran."""
    (pytest.fail if os.environ.get("YANLI_TEST_EVERYTHING") else pytest.skip)(what)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in set(os.environ) - KEPT:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C.UTF-8")
    wording.speak("en")
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("YANLI_CONFIG", str(home / "config"))
    monkeypatch.setenv("YANLI_MODELS", str(home / "models"))
    return home


@pytest.fixture
def models(home, monkeypatch):
    folder = os.environ.get("YANLI_TEST_MODELS")
    if not folder:
        skip_without("set YANLI_TEST_MODELS to the folder where `yanli setup` put the models")
    monkeypatch.setenv("YANLI_MODELS", folder)
    return Path(folder)


@pytest.fixture
def settings(home):
    """Write the settings file. An agent reads it when it restarts."""
    (home / "config").mkdir()
    return lambda text: (home / "config/settings.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def workspace(tmp_path):
    return tmp_path / "My Notes 笔记"


@pytest.fixture(params=["keywords", "semantic"])
def agent(request, home, workspace):
    """Behaviour holds with the embedding model and without it."""
    if request.param == "semantic":
        request.getfixturevalue("models")
    agent = Agent(workspace)
    yield agent
    agent.yanli.close()


@pytest.fixture
def plain(home, workspace):
    agent = Agent(workspace)
    yield agent
    agent.yanli.close()


@pytest.fixture
def semantic(models, workspace):
    agent = Agent(workspace)
    yield agent
    agent.yanli.close()
