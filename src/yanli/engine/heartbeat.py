"""The heartbeat, and what comes back from the work and the notices that it hands out."""

from dataclasses import replace

from yanli import answers as a
from yanli import events as e
from yanli import host_events as h
from yanli.conduct import healing, proposing
from yanli.desk import FAULTS, Desk
from yanli.engine import calendars, indexing, revise
from yanli.engine.workspace import Workspace
from yanli.initiative import brief, heartbeat, ideas, inbox, manners, profile, promises, runs, service_gaps, wrong_clock
from yanli.memory import context, exchange, long_term, repair, skills
from yanli.security import outside, skill_watch
from yanli.store import jobs, readings
from yanli.text import clean

_FOR_NOTES = 0.5  # seconds; a message may be waiting behind a tick


def tick(workspace: Workspace, event: e.Tick, *, scans: bool = True, first_turn: bool = False) -> a.TickAnswer:
    """With `first_turn`, the brief is to go along with the message that is waiting."""
    if scans:  # which notices any file of ours that was lost
        indexing.read_for(workspace.unlocked_desk(event.at), _FOR_NOTES)
    calendars.on_tick(workspace, event.at)
    with workspace.desk(event.at) as desk:
        manners.note_first_event(desk)
        if not wrong_clock.believes(desk):
            return a.TickAnswer((), (), (a.Finding("clock", desk.say("clock_is_behind")),))
        if not isinstance(event, h.OwnTick) or event.recurs:
            service_gaps.note_tick(desk, works=event.takes_work, delivers=getattr(event, "delivers", True))
        reading, read_in = revise.on_tick(desk, event)  # first, since it lets other writers in
        if not event.busy:  # these change files that are in a running chat's system prompt
            long_term.promote_hourly(desk)
            profile.catch_up(desk)
        if "recall" in FAULTS.get(desk.journal) and repair.rebuild_index(desk):
            desk.note_fault("recall", None)
        work: list[a.Work] = []
        found: dict[str, int] = {}
        morning = first_turn or brief.is_due(desk)
        with desk.failing_open("heartbeat"):
            reach = brief.reach(desk, first_turn=first_turn) if morning else None
            work, found = heartbeat.beat(desk, takes_work=event.takes_work, brief_reach=reach)
        with desk.failing_open("heartbeat's checks"):
            installed = skills.installed(desk.journal.workspace, event.skill_folders)
            found["injection"] = outside.attempts_since_last_look(desk)
            found["skills"] = skill_watch.look(desk, [skill.folder for skill in installed])
            found["integrity"] = proposing.from_drift(desk)
            found["corrections"] = proposing.from_corrections(desk)
            troubles = healing.recurring(desk, event.log_files)
            found["errors"] = len(troubles)
            if troubles and event.takes_work and manners.may_spend(desk):
                work.append(runs.as_work(runs.begin(desk, "heal"), "agent_turn", healing.hand_over(desk, troubles[0])))
        found["reading"] = len(reading)
        checks = (a.Finding(name, f"{desk.say(f'check_{name}')}: {int(count)}") for name, count in found.items())
        work = [*(_with_memory(desk, each) for each in work), *reading]
        told = brief.to_push(desk, morning=morning, first_turn=first_turn)
        return a.TickAnswer(tuple(told), tuple(work), tuple(checks), read_in)


def _with_memory(desk: Desk, work: a.Work) -> a.Work:
    known = context.for_work(desk, work.prompt) if work.kind == "agent_turn" else ""
    return replace(work, prompt=f"{known}\n\n{work.prompt}") if known else work


def delivered(workspace: Workspace, event: e.Delivered) -> a.Done:
    with workspace.desk(event.at) as desk:
        inbox.confirm(desk, event)
        if event.ok and event.notices:
            manners.mark(desk, "push")
    return a.Done()


def work_result(workspace: Workspace, event: e.WorkResult) -> a.Done:
    with workspace.desk(event.at) as desk:
        if reading := readings.get(desk.journal, clean(event.work)):
            revise.finish(desk, reading, event)
            return a.Done()
        run = jobs.get_run(desk.journal, clean(event.work))
        job = jobs.get(desk.journal, run.job if run else None)
    command = job.check_command if job else None
    checked = runs.check(command, workspace.journal.workspace) if command else runs.Checked()
    with workspace.desk(event.at) as desk:
        run = jobs.get_run(desk.journal, clean(event.work))
        if run and run.status in {"running", "unknown"}:
            is_wanted = run.purpose != "idea" or ideas.note_files(desk, run)
            said = replace(event, output=runs.with_check(desk, event.output, checked))
            output = exchange.add_output(desk, said) if is_wanted else None
            runs.finish(desk, run, event.ok, output, event.tokens, checked)
            if run.purpose == "idea" and event.ok and output:
                ideas.finish(desk, run, output)
            promises.report(desk, run, output if event.ok else None)
    return a.Done()
