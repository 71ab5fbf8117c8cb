"""`yanli daemon`: the heartbeat for a workspace whose host has no scheduler."""

import logging
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from yanli import answers as a
from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts import digests, launching, pulse, readings
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.records import read_record

log = logging.getLogger(__name__)

_AGENT_SECONDS, _NOTIFY_SECONDS = 1800, 60


def can_run(workspace: Workspace) -> bool:
    """A coding host stands in only where OpenClaw, with the owner's skills and channels, does not run the jobs."""
    hosted = engine.handle(workspace, h.Status()).host_runs_jobs
    return bool(workspace.settings.agent_command or workspace.settings.model or (not hosted and _host_command()))


def _host_command() -> tuple[str, ...]:
    """It reads a prompt on standard input and prints the answer. Empty if no connected host can."""
    for host in HOSTS.values():
        # Setup noted the path, since a service's PATH is short.
        if program := shutil.which(read_record(f"{host.name}-setup").get("program") or ""):
            return (program, *host.headless)
    return ()


def beat(workspace: Workspace, *, recurs: bool = True, delivers: bool = True) -> a.TickAnswer:
    """One tick and its work. The notices are the caller's to deliver."""
    tick = h.OwnTick(sender="system", takes_completions=False, recurs=recurs, delivers=delivers)
    answer = engine.handle(workspace, replace(tick, takes_work=can_run(workspace)))
    pulse.note_tick(engine.handle(workspace, h.Status()).folder)
    for work in answer.work:
        engine.handle(workspace, _do(workspace, work))
    if not answer.work:
        return answer
    results = engine.handle(workspace, replace(tick, takes_work=False)).notices
    return a.TickAnswer((*answer.notices, *results), answer.work, answer.checks)


def have_read(workspace: Workspace, reader: readings.Readings) -> None:
    """The conversations of Yanli's chat, and of programs that name no host. An agent has tools, so none reads."""
    own = readings.configured(workspace, workspace.settings) if workspace.settings.model else None
    for host in (readings.CHAT, ""):
        reader.look(workspace, host, own)


def _do(workspace: Workspace, work: a.Work) -> e.WorkResult:
    if work.kind == "system_event":  # there is no conversation to put it in until the owner next writes
        engine.handle(workspace, h.TellOwner("job", work.prompt))
        return e.WorkResult(work=work.id, sender="system")
    settings = workspace.settings
    if settings.model and not settings.agent_command:
        from yanli.hosts.chat import unattended  # the model libraries take over a second to load

        return unattended.do(workspace, work, settings)
    ok, output = _run(workspace, settings.agent_command or _host_command(), work.prompt, _AGENT_SECONDS)
    return e.WorkResult(work=work.id, ok=ok, output=output, sender="system")


def notify(workspace: Workspace, notices: Sequence[a.Notice]) -> None:
    """Unless a command takes them, notices go along with the owner's next turn."""
    if notices and (command := workspace.settings.notify_command):
        ok, output = _run(workspace, command, digests.as_text(notices), _NOTIFY_SECONDS)
        engine.handle(workspace, e.Delivered(notices=tuple(each.id for each in notices), ok=ok, sender="system"))
        if not ok:
            log.warning("`notify_command` failed: %s", output)


def _run(workspace: Workspace, command: Sequence[str], given: str, seconds: int) -> tuple[bool, str]:
    try:
        done = subprocess.run(
            [shutil.which(command[0]) or command[0], *command[1:]],  # Windows finds npm's `.cmd` in no other way
            input=given,
            cwd=engine.handle(workspace, h.Status()).folder,
            env=os.environ | {"YANLI_UNATTENDED": "1"},  # tells a host's hooks that this is not the owner
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
            creationflags=launching.NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    # Claude Code reports a refused key on standard output, and others on standard error.
    output = done.stdout if done.returncode == 0 else f"{done.stdout}\n{done.stderr}".strip()
    return done.returncode == 0, output[-200_000:]


def beat_and_notify(workspace: Workspace) -> None:
    try:
        notify(workspace, beat(workspace, delivers=bool(workspace.settings.notify_command)).notices)
    except YanliError as error:  # a full disk may pass, so the daemon stays
        log.warning("%s", error.message)
