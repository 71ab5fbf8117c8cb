"""Which jobs are due. Each slot is claimed on disk once, whoever asks."""

from collections import deque
from datetime import datetime, timedelta
from itertools import takewhile

from yanli.answers import Work
from yanli.desk import Desk
from yanli.initiative import manners, runs, wrong_clock
from yanli.store import jobs, schedules
from yanli.store.jobs import Job, Run
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.text import quote

HOST_RUNS_JOBS = Slot[bool]("host runs jobs", False)
REFUSED = Slot[dict[str, str]]("refused by host", {})  # the schedule that it refused, by job
_ON_TIME = 3600


def is_hosted(desk: Desk, job: Job) -> bool:
    """A host's scheduler knows nothing of the daily cap, so it gets only the jobs that are outside it.

    Of those, it gets the ones whose schedule it reads as we do.
    """
    if job.origin != "owner" or not HOST_RUNS_JOBS.get(desk.journal):
        return False
    return schedules.is_plain(job.schedule) and REFUSED.get(desk.journal).get(job.id) != job.schedule


def due(desk: Desk) -> list[Work]:
    """Jobs on time all run. Those that are catching up take turns, within the cap."""
    work = []
    catching_up = any(run.job and run.capped for run in jobs.running(desk.journal))
    for job in jobs.every(desk.journal):
        if job.wanted:
            jobs.change(desk.journal, job.id, wanted=False)
            work.append(_start(desk, job, capped=job.origin == "agent"))
            continue
        passed = [] if job.paused or is_hosted(desk, job) or manners.is_halted(desk) else _passed(desk, job)
        if not passed:
            continue
        late = desk.clock - passed[-1].timestamp() > _ON_TIME
        capped = late or not _is_timed(job)
        resting = not _is_timed(job) and manners.is_quiet(desk)
        if capped and ((late and catching_up) or resting or not manners.may_spend(desk)):
            continue
        catching_up = catching_up or late
        _claim(desk, job, passed)
        work.append(_start(desk, job, capped=capped))
    return work


def begin_hosted(desk: Desk, job: Job) -> Run:
    """The host's own scheduler has started the job."""
    if passed := _passed(desk, job, slack=5):
        _claim(desk, job, passed)
    return runs.begin(desk, "job", job, capped=False)


def prompt_of(desk: Desk, job: Job) -> str:
    if job.kind == "systemEvent":
        return job.prompt
    if job.origin == "watch":
        seen = runs.last_seen(desk, job)
        last = desk.say("watch_last", seen=quote(seen, 1500)) if seen else ""
        return desk.say("watch_prompt", prompt=job.prompt, last=runs.talk_around(desk, job.turn) + last)
    goal = desk.say("job_file", path=job.check_file) if job.check_file else ""
    return desk.say("job_prompt", prompt=job.prompt, goal=goal)


def _is_timed(job: Job) -> bool:
    return job.origin == "owner" or (job.origin == "heartbeat" and not schedules.interval(job.schedule))


def _passed(desk: Desk, job: Job, slack: float = 0) -> list[datetime]:
    """The last of the unclaimed slots up to now."""
    after = datetime.fromisoformat(job.slot)
    if seconds := schedules.interval(job.schedule):  # skip ahead, keeping to the same beat
        after += timedelta(seconds=seconds * max(0, int(desk.clock - after.timestamp()) // seconds - 100))
    elif not schedules.once(job.schedule):
        after = max(after, desk.now - timedelta(35))
    coming = schedules.slots(job.schedule, after, desk.now)
    return list(deque(takewhile(lambda slot: slot.timestamp() <= desk.clock + slack, coming), 100))


def _claim(desk: Desk, job: Job, passed: list[datetime]) -> None:
    wrong_clock.note_step(desk, job, claimed := {"slot": passed[-1].isoformat(timespec="seconds")})
    jobs.change(desk.journal, job.id, **claimed)
    for slot in passed[:-1] if _is_timed(job) else ():
        at = slot.isoformat(timespec="seconds")
        jobs.add_run(desk.journal, Run(new_id(), "job", job.id, at, slot.timestamp(), False, "missed"))


def _start(desk: Desk, job: Job, *, capped: bool) -> Work:
    kind = "system_event" if job.kind == "systemEvent" else "agent_turn"
    return runs.as_work(runs.begin(desk, "job", job, capped=capped), kind, prompt_of(desk, job))
