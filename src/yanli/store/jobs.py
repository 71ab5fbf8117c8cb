"""Scheduled jobs, and the runs of a model that Yanli causes."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

# The owner chose the times of an "owner" job. The others run within the daily cap.
Origin = Literal["owner", "agent", "watch", "heartbeat"]
Status = Literal["running", "ok", "unverified", "failed", "missed", "unknown"]


@dataclass(frozen=True)
class Job:
    id: str
    name: str
    prompt: str
    schedule: str
    slot: str  # the last one claimed, or when the job began
    kind: str = "agentTurn"
    origin: Origin = "owner"
    check_file: str | None = None
    check_command: str | None = None
    check_output: str | None = None
    paused: bool = False
    failures: int = 0  # in a row
    wanted: bool = False  # someone asked for a run now
    turn: int | None = None
    ended: bool = False  # it is in no list and never runs, and is kept only so that ending it can be undone


@dataclass(frozen=True)
class Run:
    id: str
    purpose: str  # "job", "promise", "idea" and so on
    job: str | None
    at: str
    started: float
    capped: bool  # it counts towards the daily cap
    status: Status = "running"
    detail: str = ""
    file_before: str = ""  # the stamp of the file to be checked
    tokens: int = 0
    turn: int | None = None  # its output


_jobs, _runs = Table("jobs", Job), Table("runs", Run)
get, change, delete = _jobs.get, _jobs.change, _jobs.delete
get_run, add_run, change_run = _runs.get, _runs.add, _runs.change


def add(journal: Journal, job: Job) -> Job:
    journal.rows("DELETE FROM jobs WHERE ended AND (name = ? OR id = ?)", job.name, job.id)
    return _jobs.add(journal, job)


def every(journal: Journal) -> list[Job]:
    return _jobs.where(journal, "NOT ended ORDER BY rowid")


def named(journal: Journal, name: str) -> Job | None:
    return next(iter(_jobs.where(journal, "(id = ?1 OR name = ?1) AND NOT ended", name)), None)


def runs_of(journal: Journal, job: str | None, limit: int) -> list[Run]:
    """Newest first. With no job, those of all jobs."""
    which = "job = ?1" if job else "job IS NOT ?1"
    return _runs.where(journal, f"{which} ORDER BY started DESC, rowid DESC LIMIT ?2", job, limit)


def running(journal: Journal) -> list[Run]:
    return _runs.where(journal, "status = 'running'")


def runs_between(journal: Journal, start: float, end: float) -> list[Run]:
    return _runs.where(journal, "started BETWEEN ? AND ? AND status != 'missed'", start, end)
