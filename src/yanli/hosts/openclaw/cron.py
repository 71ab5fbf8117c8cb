"""The owner's jobs as OpenClaw's own cron jobs. Yanli's list is the master, and the plugin makes the host match it."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from yanli.host_events import HandOverJobs, HostedJob
from yanli.hosts.records import at
from yanli.wire import Json

KEY = "yanli:"


def job_id(hosted: Json) -> str | None:
    """From its description, since the host's events leave the key out."""
    named = re.fullmatch(r"Managed by `yanli jobs` as (\w+)", str(hosted.get("description")))
    return named[1] if named else None


def as_event(hosted: list[Json]) -> HandOverJobs:
    others = [each for each in hosted if not job_id(each) and each.get("enabled", True)]
    healthy = [each for each in others if at(each, "state", "lastRunStatus") != "error"]
    prompting = [each for each in others if at(each, "payload", "kind") == "systemEvent"]
    return HandOverJobs(
        ours=tuple(filter(None, map(job_id, hosted))),
        others=tuple(f"{each.get('name')} {_prompt_in(each)}" for each in healthy),
        prompts={each["id"]: _prompt_in(each) for each in prompting if not each.get("declarationKey")},
    )


def _prompt_in(hosted: Json) -> str:
    return str(at(hosted, "payload", "text") or at(hosted, "payload", "message") or "")


def as_hosted(job: HostedJob, agent: str, now: datetime) -> Json:
    schedule = _schedule(job, now)
    if job.kind == "systemEvent":
        how: Json = {"sessionTarget": "main", "payload": {"kind": "systemEvent", "text": job.prompt}}
    else:  # Yanli delivers the result, once it has checked it
        how = {
            "sessionTarget": "isolated",
            "payload": {"kind": "agentTurn", "message": job.prompt},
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


def _schedule(job: HostedJob, now: datetime) -> Json:
    if job.once:  # the host refuses a time that has passed
        return {"kind": "at", "at": max(job.once, now + timedelta(seconds=2)).astimezone(UTC).isoformat()}
    if job.every:
        return {"kind": "every", "everyMs": 1000 * job.every, "anchorMs": 1000 * int(job.since.timestamp())}
    zone = now.tzinfo
    hours, odd = divmod((now.utcoffset() or timedelta()).total_seconds(), 3600)
    local = now.utcoffset() == datetime.now().astimezone().utcoffset()
    offset = f"{now:%z}"[:5] if odd else f"Etc/GMT{-int(hours):+}"
    name = zone.key if isinstance(zone, ZoneInfo) else None if local else offset
    return {"kind": "cron", "expr": job.schedule, "staggerMs": 0} | ({"tz": name} if name else {})
