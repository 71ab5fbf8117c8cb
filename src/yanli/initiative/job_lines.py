"""The jobs as lines of Markdown. Whoever writes in that file can start nothing, and change or stop no job."""

import re
from contextlib import suppress
from dataclasses import replace

from yanli.desk import Desk, Keeper
from yanli.errors import YanliError
from yanli.initiative import job_list, schedules
from yanli.store import changes, files, jobs, notices, sections, turns
from yanli.store.jobs import Job, Origin
from yanli.store.sections import Entry
from yanli.text import clean, clip, one_line

FILE = "notes/areas/jobs.md"  # the journal's triggers mark it stale, by this name
_LINE = re.compile(r"(?P<prompt>.+) \[→ (?P<schedule>[^\]]+)\]")
_NEW_LINE = " ↵ "
_ORIGINS: tuple[Origin, ...] = ("owner", "watch", "agent")  # HEARTBEAT.md brings back its own


def _listed(desk: Desk) -> list[Job]:
    return [
        job
        for job in jobs.every(desk.journal)
        if job.origin in _ORIGINS and not changes.is_removed(desk.journal, job.id)
    ]


def _rows(desk: Desk) -> list[str]:
    return [sections.fixed(desk.say("jobs_kept")), *(_line(desk, job) for job in _listed(desk))]


def _line(desk: Desk, job: Job) -> str:
    """A check's command is left out: it would run in a shell, past every guard."""
    told = {name: getattr(job, name) for name in ("name", "kind", "origin", "check_file", "check_output")}
    turn = turns.get(desk.journal, job.turn)
    told |= {"checked": "1" if job.check_command else None, "said": turn.at if turn else None}
    prompt = job.prompt.replace("\n", _NEW_LINE)
    return sections.line(f"{prompt} [→ {job.schedule}]", job.id, told)


def _merge(desk: Desk, entries: list[Entry], _deleted: set[str]) -> None:
    for entry in entries:
        if not jobs.get(desk.journal, entry.id) and not changes.is_removed(desk.journal, entry.id):
            with suppress(YanliError, re.error):
                _restore(desk, entry)
    if {job.id for job in _listed(desk)} - {entry.id for entry in entries}:
        files.mark_stale(desk.journal, FILE)


def _restore(desk: Desk, entry: Entry) -> None:
    """Paused, since anyone may have written the line, and since another machine may be running the job."""
    told = {name: clean(value) for name, value in entry.provenance.items()}
    if not (line := _LINE.fullmatch(desk.redact(clean(entry.text)))):
        return
    re.compile(told.get("check_output", ""))
    prompt = re.sub(" ?↵ ?", "\n", line["prompt"])
    origin: Origin = next((each for each in _ORIGINS if each == told.get("origin")), "agent")
    turn = turns.saying(desk.journal, prompt, told.get("said", ""))
    job = job_list.new(desk, prompt, schedules.parse(desk, line["schedule"]), origin, turn)
    name = clip(one_line(told.get("name", "")), 200) or job.name
    name = f"{name} ({entry.id})" if jobs.named(desk.journal, name) else name
    kind = "systemEvent" if told.get("kind") == "systemEvent" else "agentTurn"
    job = replace(job, id=entry.id, name=name, kind=kind, paused=True)
    jobs.add(desk.journal, replace(job, check_file=told.get("check_file"), check_output=told.get("check_output")))
    notice = desk.say("job_came_back", id=job.id, path=FILE)
    notice += f" {desk.say('job_lost_check')}" if "checked" in told else ""
    notices.add(desk.journal, "health", notice, item=job.id)


def _ended_elsewhere(desk: Desk, id: str) -> None:
    if (job := jobs.get(desk.journal, id)) and job.paused:
        job_list.remove(desk, job)


KEEPER = Keeper("Jobs", _rows, _merge, _ended_elsewhere)
