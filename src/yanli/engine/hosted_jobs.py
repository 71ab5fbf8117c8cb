"""The owner's jobs on a host's own scheduler. Yanli's list is the master."""

from datetime import datetime

from yanli import host_events as h
from yanli.answers import Done
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.initiative import job_list, scheduler
from yanli.initiative.promises import HOST_JOBS
from yanli.initiative.scheduler import HOST_RUNS_JOBS
from yanli.store import jobs, notices, schedules
from yanli.store.jobs import Job
from yanli.store.state import Slot
from yanli.text import clean, clip, one_line

_HANDED = Slot[list[list[str]]]("handed to host", [])  # each job's id and schedule


def hand_over(workspace: Workspace, event: h.HandOverJobs) -> h.HandOver:
    with workspace.desk(event.at) as desk:
        if not HOST_RUNS_JOBS.get(desk.journal):
            HOST_RUNS_JOBS.set(desk.journal, True)
        if (others := [desk.redact(each) for each in event.others]) != HOST_JOBS.get(desk.journal):
            HOST_JOBS.set(desk.journal, others)
        idle = (id for id, prompt in event.prompts.items() if job_list.only_prompts(desk, "systemEvent", prompt))
        return h.HandOver(desk.now, tuple(_as_hosted(desk, job) for job in _coming(desk, event.ours)), tuple(idle))


def take_back(desk: Desk) -> None:
    HOST_RUNS_JOBS.set(desk.journal, False)
    HOST_JOBS.set(desk.journal, [])
    _HANDED.set(desk.journal, [])


def scheduler_is_off(workspace: Workspace, event: h.TakeJobsBack) -> Done:
    with workspace.desk(event.at) as desk:
        if HOST_RUNS_JOBS.get(desk.journal):
            take_back(desk)
    return Done()


def refused(workspace: Workspace, event: h.JobRefused) -> Done:
    with workspace.desk(event.at) as desk:
        if (job := jobs.get(desk.journal, event.job)) and scheduler.is_hosted(desk, job):
            earlier = {id: was for id, was in scheduler.REFUSED.get(desk.journal).items() if jobs.get(desk.journal, id)}
            scheduler.REFUSED.set(desk.journal, earlier | {job.id: job.schedule})
            told = desk.say(
                "host_refused_job", name=job.name, cause=clip(one_line(desk.redact(clean(event.cause))), 200)
            )
            notices.add(desk.journal, "health", told, turn=job.turn, timed=True)
    return Done()


def _coming(desk: Desk, present: tuple[str, ...]) -> list[Job]:
    handed, coming = _HANDED.get(desk.journal), []
    for job in jobs.every(desk.journal):
        if job.paused or not scheduler.is_hosted(desk, job):
            continue
        slot = job_list.next_slot(desk, job)
        # The host drops a one-off job once it has run. If we missed that, handing it over again would repeat it.
        dropped = job.id not in present and [job.id, job.schedule] in handed
        if slot and slot <= desk.now and dropped and schedules.once(job.schedule):
            scheduler.begin_hosted(desk, job)
        elif slot:
            coming.append(job)
    if (now_handed := [[job.id, job.schedule] for job in coming]) != handed:
        _HANDED.set(desk.journal, now_handed)
    return coming


def _as_hosted(desk: Desk, job: Job) -> h.HostedJob:
    when = schedules.once(job.schedule), schedules.interval(job.schedule), datetime.fromisoformat(job.slot)
    return h.HostedJob(job.id, job.name, job.kind, scheduler.prompt_of(desk, job), job.schedule, *when)


def run(workspace: Workspace, event: h.HostedRun) -> str | None:
    with workspace.desk(event.at) as desk:
        if event.begins and (job := jobs.get(desk.journal, event.job)):
            scheduler.begin_hosted(desk, job)
        return next((each.id for each in jobs.running(desk.journal) if each.job == event.job), None)
