"""Every test runs with a scratch HOME and a bare environment, and on keywords unless it asks for the models."""

import ctypes
import os
import socket
import struct

import pytest

from yanli import wording

from .helpers import KEPT, Agent, fetch_models, memory_disk

# A test with one of these fixtures or files gets its marker, and runs only when `-m` asks for it, as `.ci/run` does.
MARKED = {
    "gateway": "hosts",
    "store_host": "hosts",
    "hermes": "hosts",
    "test_programs.py": "hosts",
    "chromium": "browser",
    "faulty_disk": "sweep",
}


def pytest_configure(config):
    if os.environ.get("YANLI_TEST_OWN_NETWORK"):
        leave_the_network()
    if config.option.markexpr != "hosts" and (folder := memory_disk()):  # the real hosts get a real disk
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(folder))


def leave_the_network():
    """Each worker gets a network namespace with loopback alone, so that no host can reach anything else."""
    import fcntl

    assert ctypes.CDLL(None).unshare(0x40000000) == 0  # CLONE_NEWNET
    with socket.socket() as handle:
        fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 0x41))  # SIOCSIFFLAGS: up and running


def pytest_itemcollected(item):
    """The first that fits, so that a test of the page against a host runs once, with the hosts."""
    if name := next((each for each in MARKED if each in {*item.fixturenames, item.path.name}), None):
        item.add_marker(MARKED[name])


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


@pytest.fixture(scope="session")
def models_folder():
    try:
        return fetch_models()
    except ConnectionError as error:
        skip_without(f"No models; set HF_ENDPOINT or YANLI_TEST_MODELS. {str(error).splitlines()[0]}")


@pytest.fixture
def models(home, models_folder, monkeypatch):
    monkeypatch.setenv("YANLI_MODELS", str(models_folder))
    return models_folder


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
