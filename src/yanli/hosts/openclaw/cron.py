"""The owner's jobs as OpenClaw's own cron jobs. Yanli's list is the master, and the plugin makes the host match it."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from yanli.desk import Desk
from yanli.hosts.openclaw import config
from yanli.initiative import scheduler, schedules
from yanli.store import jobs
from yanli.store.jobs import Job
from yanli.wire import Json

KEY = "yanli:"


def job_id(hosted: Json) -> str | None:
    """From its description, since the host's events leave the key out."""
    named = re.fullmatch(r"Managed by `yanli jobs` as (\w+)", str(hosted.get("description")))
    return named[1] if named else None


def wanted(desk: Desk, agent: str, hosted: list[Json]) -> list[Json]:
    """Also notes what the host's other jobs do, so that a promise which one of them keeps is not tracked."""
    others = [each for each in hosted if not job_id(each) and each.get("enabled", True)]
    healthy = [each for each in others if config.at(each, "state", "lastRunStatus") != "error"]
    for name, value in (
        ("host runs jobs", True),
        ("host jobs", [desk.redact(f"{each.get('name')} {prompt_in(each)}") for each in healthy]),
    ):
        if desk.journal.get(name) != value:
            desk.journal.set(name, value)
    mine = [job for job in jobs.every(desk.journal) if scheduler.is_hosted(desk, job) and not job.paused]
    present, handed = set(map(job_id, hosted)), desk.journal.get("handed to host", [])
    coming = []
    for job in mine:
        slot = next(schedules.slots(job.schedule, datetime.fromisoformat(job.slot), desk.now), None)
        # The host drops a one-off job once it has run. If we missed that, handing it over again would repeat it.
        if (
            slot
            and schedules.once(job.schedule)
            and slot <= desk.now
            and job.id not in present
            and [job.id, job.schedule] in handed
        ):
            scheduler.begin_hosted(desk, job)
        elif slot:
            coming.append(job)
    if (now_handed := [[job.id, job.schedule] for job in coming]) != handed:
        desk.journal.set("handed to host", now_handed)
    return [_as_hosted(desk, job, agent) for job in coming]


def prompt_in(hosted: Json) -> str:
    return str(config.at(hosted, "payload", "text") or config.at(hosted, "payload", "message") or "")


def _as_hosted(desk: Desk, job: Job, agent: str) -> Json:
    prompt = scheduler.prompt_of(desk, job)
    schedule = _schedule(desk, job)
    if job.kind == "systemEvent":
        how: Json = {"sessionTarget": "main", "payload": {"kind": "systemEvent", "text": prompt}}
    else:  # Yanli delivers the result, once it has checked it
        how = {
            "sessionTarget": "isolated",
            "payload": {"kind": "agentTurn", "message": prompt},
            "delivery": {"mode": "none"},
        }
    # A changed job gets a new key, and so replaces the old one.
    version = hashlib.sha256(json.dumps([job.name, job.schedule, schedule.get("tz"), how]).encode()).hexdigest()[:8]
    named = {
        "declarationKey": f"{KEY}{job.id}:{version}",
        "name": job.name,
        "description": f"Managed by `yanli jobs` as {job.id}",
    }
    return named | how | {"agentId": agent, "enabled": True, "wakeMode": "now", "schedule": schedule}


def _schedule(desk: Desk, job: Job) -> Json:
    if at := schedules.once(job.schedule):  # the host refuses a time that has passed
        return {"kind": "at", "at": max(at, desk.now + timedelta(seconds=2)).astimezone(UTC).isoformat()}
    if seconds := schedules.interval(job.schedule):
        anchor = int(datetime.fromisoformat(job.slot).timestamp())
        return {"kind": "every", "everyMs": 1000 * seconds, "anchorMs": 1000 * anchor}
    zone = desk.now.tzinfo
    hours, odd = divmod((desk.now.utcoffset() or timedelta()).total_seconds(), 3600)
    local = desk.now.utcoffset() == datetime.now().astimezone().utcoffset()
    name = zone.key if isinstance(zone, ZoneInfo) else None if local or odd else f"Etc/GMT{-int(hours):+}"
    return {"kind": "cron", "expr": job.schedule, "staggerMs": 0} | ({"tz": name} if name else {})
