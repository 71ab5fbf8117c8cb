"""The handlers of `host_events`: their table, and those that only look something up or pass it on."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from yanli import effects
from yanli import events as e
from yanli import host_events as h
from yanli.answers import Done, MessageAnswer, TickAnswer
from yanli.engine import heartbeat, hosted_jobs, hosted_talk, importing, revise, sharing, talk, to_read
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import brief, manners, runs, scheduler, wrong_clock
from yanli.memory import skills
from yanli.security import secrets, vetting
from yanli.store import notices
from yanli.store.journal import hurried
from yanli.text import clean

_STILL = 300  # seconds without a tick, after which a prompt brings one


def _status(workspace: Workspace, event: h.Status) -> h.StatusAnswer:
    chosen = workspace.owners_language()
    with workspace.desk(event.at) as desk:
        spent = f"{desk.say('spent', **manners.spent(desk))} {desk.say('reading_spent', **to_read.spent(desk))}"
        hosted = scheduler.HOST_RUNS_JOBS.get(desk.journal)
        return h.StatusAnswer(desk.journal.workspace, desk.now, desk.language, chosen, spent, hosted)


def _load_models(workspace: Workspace, event: h.LoadModels) -> Done:
    if event.wait:
        workspace.meaning.load()
    else:
        workspace.meaning.load_soon()
    return Done()


def _tick_if_still(workspace: Workspace, event: h.TickIfStill, *, with_turn: bool = False) -> Done:
    if not workspace.journal.path.exists():  # a workspace that was deleted stays so
        return Done()
    with hurried(0):  # a message may be waiting, and the next tick will do as well
        desk = workspace.unlocked_desk()
        with workspace.journal.transaction(write=False):
            due = manners.has_been_still(workspace.journal, event.seconds)
            first_turn = with_turn and brief.goes_with_this_turn(desk)
        if due or first_turn:
            heartbeat.tick(workspace, h.OwnTick(sender="system", takes_work=False), scans=False, first_turn=first_turn)
    return Done()


def _next_reading(workspace: Workspace, event: h.NextReading) -> TickAnswer:
    if not workspace.journal.path.exists():
        return TickAnswer((), ())
    tick = e.Tick(host=event.host, reads_all=event.reads_all, ended=event.ended)
    with workspace.desk(event.at) as desk:
        work, read_in = revise.on_tick(desk, tick) if wrong_clock.believes(desk) else ([], None)
    return TickAnswer((), tuple(work), read_in=read_in)


def _prompt(workspace: Workspace, event: h.Prompt) -> MessageAnswer:
    def tick() -> None:
        with suppress(YanliError):  # the message matters more
            _tick_if_still(workspace, h.TickIfStill(seconds=_STILL), with_turn=event.private)

    return talk.message(workspace, event, tick)


def _tell_owner(workspace: Workspace, event: h.TellOwner) -> Done:
    with workspace.desk() as desk:
        notices.add(desk.journal, event.kind, desk.redact(clean(runs.MARKER.sub("", event.text))).strip(), timed=True)
    return Done()


def _shared(workspace: Workspace, event: h.Shared) -> str:
    with workspace.desk(event.at) as desk:
        return sharing.stop(desk, event.stop) if event.stop else sharing.with_ids(desk)


def _is_off_record(workspace: Workspace, event: h.IsOffRecord) -> bool:
    return workspace.backlog.look(event, lambda desk, unrecorded: unrecorded.applies(desk, event))


def _redact(workspace: Workspace, event: h.Redact) -> str:
    return secrets.redact(event.text)


def _locate(workspace: Workspace, event: h.Locate) -> Path:
    return effects.resolve(Path(event.folder or workspace.journal.workspace), event.path)


def _vet(workspace: Workspace, event: h.Vet) -> h.VetAnswer:
    report = vetting.vet(Path(event.path), workspace.settings)
    return h.VetAnswer(report.verdict, report.doubts)


def _skills(workspace: Workspace, event: h.Skills) -> tuple[str, ...]:
    return tuple(skill.name for skill in skills.installed(workspace.journal.workspace, event.folders))


HANDLERS: dict[type, Callable[[Workspace, Any], Any]] = {
    h.Status: _status,
    h.LoadModels: _load_models,
    h.OwnTick: heartbeat.tick,
    h.TickIfStill: _tick_if_still,
    h.NextReading: _next_reading,
    h.Prompt: _prompt,
    h.TellOwner: _tell_owner,
    h.Shared: _shared,
    h.History: hosted_talk.history,
    h.Hidden: hosted_talk.hidden_in,
    h.IsOffRecord: _is_off_record,
    h.Conversations: hosted_talk.sessions,
    h.Briefing: hosted_talk.briefing,
    h.LastWords: hosted_talk.last_words,
    h.Import: importing.run,
    h.AgentForgets: hosted_talk.agent_forgets,
    h.WouldApprove: hosted_talk.would_approve,
    h.HandOverJobs: hosted_jobs.hand_over,
    h.JobRefused: hosted_jobs.refused,
    h.TakeJobsBack: hosted_jobs.scheduler_is_off,
    h.HostedRun: hosted_jobs.run,
    h.Redact: _redact,
    h.Locate: _locate,
    h.Vet: _vet,
    h.Skills: _skills,
}
