"""Adding, listing and changing jobs."""

import re
from dataclasses import replace
from datetime import datetime

from yanli.answers import JobInfo, JobsAnswer, RunInfo
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.events import Jobs
from yanli.initiative import manners, runs, schedule_wording, schedules, service_gaps
from yanli.store import jobs, notices, turns
from yanli.store.jobs import Job, Origin, Run
from yanli.store.journal import new_id
from yanli.store.schedules import slots
from yanli.text import clean, clip, fold, one_line
from yanli.wording import tell


def handle(desk: Desk, event: Jobs) -> JobsAnswer:
    if not event.private:
        return JobsAnswer(desk.say("private_only"))
    if event.action == "list":
        return JobsAnswer(hindrance(desk), tuple(describe(desk, job) for job in jobs.every(desk.journal)))
    if event.action == "add":
        job = _add_asked(desk, event)
        advice = [desk.say("only_prompts", name=job.name)] if only_prompts(desk, job.kind, job.prompt) else []
        advice += filter(None, [service_gaps.for_a_job(desk)])
        return JobsAnswer(" ".join([desk.say("job_added", name=job.name), *advice]), (describe(desk, job),))
    if event.action == "history":
        names = {job.id: job.name for job in jobs.every(desk.journal)}
        found = jobs.runs_of(desk.journal, _find(desk, event.name).id if event.name else None, 100)
        return JobsAnswer(runs=tuple(_describe_run(desk, run, names.get(run.job or "", "")) for run in found))
    if event.action == "resume" and event.sender == "owner":
        manners.FAILED_RUNS.set(desk.journal, 0)
        if not event.name:
            return JobsAnswer(desk.say("resumed"))
    job = _find(desk, event.name)
    if event.sender != "owner" and (job.origin != "agent" or (event.action == "run" and not manners.may_spend(desk))):
        return JobsAnswer(desk.say("owner_only"))
    if event.action == "remove":
        remove(desk, job)
    elif event.action == "run":
        jobs.change(desk.journal, job.id, wanted=True)
    elif event.action == "pause" or job.paused:  # slots that pass during a pause are not made up
        jobs.change(desk.journal, job.id, paused=event.action == "pause", failures=0, slot=desk.at)
    if event.action == "pause" and job.wanted:
        jobs.change(desk.journal, job.id, wanted=False)
        return JobsAnswer(desk.say("job_pause_cancels", name=job.name))
    gap = service_gaps.for_a_job(desk) if event.action in {"run", "resume"} else ""
    return JobsAnswer(f"{desk.say(f'job_{event.action}', name=job.name)} {gap}".strip())


def _find(desk: Desk, name: str) -> Job:
    if job := jobs.named(desk.journal, one_line(clean(name))):
        return job
    raise YanliError("not_found", tell("job_not_found", name=repr(name[:80])))


def _add_asked(desk: Desk, event: Jobs) -> Job:
    prompt = desk.redact(clean(event.prompt)).strip()
    if not prompt:
        raise YanliError("bad_field", tell("job_needs_prompt"))
    if event.check_command and event.sender != "owner":
        raise YanliError("bad_field", tell("owner_sets_checks"))
    try:
        re.compile(event.check_output or "")
    except re.error as error:
        raise YanliError("bad_field", tell("bad_check_output", cause=error)) from None
    checks = {name: clean(value) for name, value in vars(event).items() if name.startswith("check_") and value}
    job = new(
        desk, prompt, schedules.parse(desk, clean(event.schedule)), "owner" if event.sender == "owner" else "agent"
    )
    job = replace(job, name=one_line(clean(event.name)) or job.name, kind=event.kind)
    if (old := jobs.named(desk.journal, job.name)) and old.origin != "agent" and job.origin == "agent":
        return old
    added = add(desk, job)
    if added.paused and job.origin == "owner":  # whoever asks for it again wants it to run
        added = replace(added, paused=False, slot=desk.at)
        jobs.change(desk.journal, added.id, paused=False, failures=0, slot=desk.at)
    jobs.change(desk.journal, added.id, **{"kind": job.kind} | checks)
    return replace(added, kind=job.kind)


def new(desk: Desk, prompt: str, schedule: str, origin: Origin, turn: int | None = None) -> Job:
    return Job(new_id(), clip(one_line(prompt), 60), prompt, schedule, desk.at, origin=origin, turn=turn)


def add(desk: Desk, job: Job) -> Job:
    """A job of the same name is changed, and one that does the same at the same times is kept as it is."""
    for old in jobs.every(desk.journal):
        if (fold(old.prompt), old.schedule) == (fold(job.prompt), job.schedule):
            return old
        if old.name == job.name:
            slot = old.slot if old.schedule == job.schedule else job.slot
            jobs.change(desk.journal, old.id, prompt=job.prompt, schedule=job.schedule, slot=slot, origin=job.origin)
            return replace(old, prompt=job.prompt, schedule=job.schedule, slot=slot)
    return jobs.add(desk.journal, job)


def remove(desk: Desk, job: Job) -> None:
    notices.close_about(desk.journal, job.id)
    if job.origin == "heartbeat":  # the file would bring it back
        jobs.change(desk.journal, job.id, paused=True, wanted=False)
    else:
        jobs.delete(desk.journal, job.id)


def next_slot(desk: Desk, job: Job) -> datetime | None:
    """The first that has not been claimed. It may have passed."""
    return next(slots(job.schedule, datetime.fromisoformat(job.slot), desk.now), None)


def describe(desk: Desk, job: Job) -> JobInfo:
    coming = None if job.paused else next_slot(desk, job)
    last = next((run.status for run in jobs.runs_of(desk.journal, job.id, 1)), None)
    at = coming.isoformat(timespec="seconds") if coming else None
    info = JobInfo(job.id, job.name, job.kind, job.schedule, job.prompt, at, bool(job.paused), last)
    when, overdue = schedule_wording.in_words(desk, job.schedule), bool(coming and coming < desk.now)
    return replace(info, when=when, queued=bool(job.wanted), overdue=overdue)


def _describe_run(desk: Desk, run: Run, name: str) -> RunInfo:
    output = turns.get(desk.journal, run.turn) if run.status == "failed" else None
    detail = runs.with_output(desk, run.detail, output.text if output else "")
    return RunInfo(name or run.job or "", run.at, run.status, detail, run.tokens)


def hindrance(desk: Desk) -> str:
    """Why the jobs do not run, with the fix. Empty if they do, or if none is meant to."""
    if manners.is_halted(desk):
        return desk.say("jobs_halted")
    waiting = any(job.wanted or (not job.paused and next_slot(desk, job)) for job in jobs.every(desk.journal))
    return service_gaps.for_the_jobs(desk) if waiting else ""


def only_prompts(desk: Desk, kind: str, prompt: str) -> bool:
    """Work left as a note in the main conversation waits for an agent that is busy with something else."""
    return kind == "systemEvent" and desk.reader.commitments.asks_for_work(prompt)
