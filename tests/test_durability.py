"""Rival writers and disks that refuse, against real bridge processes."""

import os
import resource
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from yanli import Search, Yanli
from yanli.store.journal import Journal

from .helpers import OWNER, Bridge


def fact(name):
    return f"Remember that shelf {name} is taken"


def stored(workspace):
    with Yanli(workspace) as yanli:
        return [hit.text for hit in yanli.handle(Search("shelf", limit=1000, **OWNER)).hits]


def logs(workspace):
    return "".join(path.read_text(encoding="utf-8") for path in workspace.glob("memory/2*.md"))


def test_four_processes_lose_nothing(workspace):
    def say(bridge, writer, number):
        answer = bridge.say(fact(f"W{writer}N{number}"), session=str(writer))
        assert "error" not in answer, answer
        return answer["captured"][0]["text"]

    def write(writer):
        with Bridge(workspace) as bridge:
            return [say(bridge, writer, number) for number in range(100)]

    with ThreadPoolExecutor(4) as pool:
        written = [text for texts in pool.map(write, range(4)) for text in texts]
    assert sorted(stored(workspace)) == sorted(written)
    log = logs(workspace)
    assert [log.count(text) for text in written] == [1] * 400


def test_half_a_line_from_a_dead_writer_needs_no_clean_up(plain):
    plain.say(fact("A1"))
    log = "memory/2027-03-09.md"
    plain.write(log, plain.read(log).partition("<!-- yanli:end")[0] + "- 09:03 Remember th")
    plain.say(fact("B2"))
    assert plain.read(log).count(fact("A1")) == plain.read(log).count(fact("B2")) == 1


def test_a_full_disk_is_named_and_loses_nothing(workspace):
    with Bridge(workspace) as bridge:
        bridge.say(fact("A1"))
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
        error = bridge.say(fact("B2"))["error"]
        assert "full" in error["message"]
        assert str(workspace) in error["message"]
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert bridge.say(fact("C3"))["captured"]
    assert {fact("A1"), fact("C3")} <= set(stored(workspace))


def without_roots_powers():
    """Root ignores permissions until it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        import ctypes

        assert ctypes.CDLL(None).prctl(24, 1) == 0


def test_a_read_only_folder_is_named_and_loses_nothing(workspace):
    with Bridge(workspace) as bridge:
        bridge.say(fact("A1"))
    modes = {path: path.stat().st_mode for path in (workspace, *workspace.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    with Bridge(workspace, preexec_fn=without_roots_powers) as bridge:
        assert bridge.say(fact("B2"))["error"]["code"] == "read_only"
        for path, mode in modes.items():
            path.chmod(mode)
        assert bridge.say(fact("C3"))["captured"]
    assert sorted(stored(workspace)) == [fact("A1"), fact("B2"), fact("C3")]


def test_a_read_only_file_catches_up_later(workspace):
    with Bridge(workspace, preexec_fn=without_roots_powers) as bridge:
        bridge.say(fact("A1"))
        state = workspace / "SESSION-STATE.md"
        state.chmod(0o400)
        assert "read-only" in bridge.say(fact("B2"))["warnings"][0]
        state.chmod(0o600)
        assert not bridge.say("hello")["warnings"]
    assert fact("B2") in state.read_text(encoding="utf-8")


def test_forgetting_names_a_file_that_still_holds_it(workspace):
    with Bridge(workspace, preexec_fn=without_roots_powers) as bridge:
        bridge.say(fact("A1"))
        (state := workspace / "SESSION-STATE.md").chmod(0o400)
        assert state.name in bridge.ask({"event": "forget", "text": "shelf"} | OWNER)["note"]
        state.chmod(0o600)
        bridge.say("hello")
    assert "shelf" not in state.read_text(encoding="utf-8")


@pytest.mark.parametrize("shares_the_connection", [False, True])
@pytest.mark.parametrize("in_one_transaction", [False, True])
def test_a_job_of_many_steps_lets_a_waiting_writer_in(workspace, shares_the_connection, in_one_transaction):
    job, steps, done = Journal(workspace), [], threading.Event()
    writer = job if shares_the_connection else Journal(workspace)

    def work():
        while not done.is_set():
            with job.transaction():
                steps.append(time.sleep(0.02))
                while in_one_transaction and not done.is_set():
                    job.commit_so_far()
                    steps.append(time.sleep(0.02))

    with closing(job), closing(writer), ThreadPoolExecutor(1) as pool:
        working, waited = pool.submit(work), []
        try:
            for _ in range(9):
                time.sleep(0.03)
                before = len(steps)
                with writer.transaction(5):
                    waited.append(len(steps) - before)
        finally:
            done.set()
        working.result()
    assert statistics.median(waited) == 1
