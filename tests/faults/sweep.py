"""One story, with each fault at each of its calls: `python -m tests.faults.sweep STORY FOLDER [every]`."""

import itertools
import logging
import os
import shutil
import signal
import sys
import traceback
from contextlib import closing
from pathlib import Path

from yanli import YanliError, durable
from yanli.engine import backlog
from yanli.language import meaning
from yanli.store import journal

from ..helpers import Agent
from . import disk
from .stories import STORIES, Unopened


def attempt(story, workspace, fault, nth):
    """A process that outlives the fault must go on by itself. One that dies is followed by another."""
    try:
        (run_and_die if fault == disk.KILLED else run)(story, workspace, fault, nth)
    except Exception:
        traceback.print_exc()
        return False
    return True


def run_and_die(story, workspace, fault, nth):
    if not (child := os.fork()):
        try:
            meaning.shared.cache_clear()  # its thread did not come along
            signal.alarm(120)
            run(story, workspace, fault, nth)
            os._exit(0)  # ids are random, so this run may have written a page or two fewer
        finally:
            os._exit(1)
    if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) == 0:
        return
    assert status == -signal.SIGKILL
    with closing((agent := Unopened(workspace)).yanli):
        story.recover(agent)
        story.check(agent, acknowledged=False)


def run(story, workspace, fault=None, nth=0):
    with closing((agent := Unopened(workspace)).yanli):
        with disk.watching(workspace, fault, nth) as calls:
            try:
                story.act(agent)
                acknowledged = True
            except (YanliError, *story.raises):
                assert fault
                acknowledged = False
        story.recover(agent)
        story.check(agent, acknowledged)
    return calls


def check_flushes(calls):
    """What a power cut would show: a file is flushed before its rename and its folder after, as is each commit."""
    for place, (call, path) in enumerate(calls):
        if call == "rename" and path.endswith("-tmp"):
            assert calls[place - 1] == ("flush", path)
            assert calls[place + 1] == ("flush", str(Path(path).parent))
        if call == "write" and path.endswith(".json"):  # a message, in the spool before the journal is touched
            assert calls[place + 1 : place + 3] == [("flush", path), ("flush", str(Path(path).parent))]
    logged = [call for call, path in calls if path.endswith("-wal") and call in {"write", "flush"}]
    assert logged[-1:] != ["write"]


def places(calls, every):
    """SQLite writes a commit's pages in a long row. Unless `every`, its two ends and its middle stand for the row."""
    for _, group in itertools.groupby(range(len(calls)), calls.__getitem__):
        row = list(group)
        yield from row if every else sorted({row[0], row[len(row) // 2], row[-1]})


def main(name, folder, every=False):
    logging.disable()
    durable._SAVING = 0  # no editor is at work here, so there is none to wait for
    backlog.HURRY = journal._AT_LEAST = 0.02  # nor is a rival ever going to let go
    backlog._RETRY = 60  # a thread that wrote by itself would shift the numbers of the calls
    story, prepared, workspace = STORIES[name](), Path(folder, "prepared"), Path(folder, "workspace").resolve()
    with closing((agent := Agent(prepared)).yanli):
        story.prepare(agent)

    def afresh():
        shutil.rmtree(workspace, ignore_errors=True)
        return shutil.copytree(prepared, workspace) if prepared.exists() else workspace

    calls = run(story, afresh())
    assert {"write", "flush", "rename"} <= {call for call, _ in calls}
    check_flushes(calls)
    tried = list(itertools.product(places(calls, every), disk.FAULTS))
    failed = [(nth, fault) for nth, fault in tried if not attempt(story, afresh(), fault, nth)]
    print(f"{name}: {len(calls)} calls, {len(tried)} faults, {len(failed)} failed")
    for nth, fault in failed:
        print(f"  {fault} at call {nth}:", *calls[nth])
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
