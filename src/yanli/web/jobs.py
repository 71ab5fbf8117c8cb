"""The jobs with their runs, and their buttons."""

from yanli import engine
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.events import Jobs
from yanli.initiative import job_list as job_keeping
from yanli.initiative import manners
from yanli.store import browse, jobs, turns
from yanli.web.actions import OWNER, Form, Outcome
from yanli.web.asking import Asked, Values, or_missing


def job_list(desk: Desk, asked: Asked) -> Values:
    described = [job_keeping.describe(desk, each) for each in jobs.every(desk.journal)]
    return {"jobs": described} | _hindrance(desk) | _runs(desk, asked, None)


def job(desk: Desk, asked: Asked) -> Values:
    found = or_missing(jobs.get(desk.journal, asked.id))
    return {"job": found, "info": job_keeping.describe(desk, found)} | _hindrance(desk) | _runs(desk, asked, found.id)


def _hindrance(desk: Desk) -> Values:
    return {"halted": manners.is_halted(desk), "hindrance": job_keeping.hindrance(desk)}


def _runs(desk: Desk, asked: Asked, job_id: str | None) -> Values:
    found = browse.some_runs(desk.journal, asked.span, job_id)
    rows = [(run, jobs.get(desk.journal, run.job), turns.get(desk.journal, run.turn)) for run in found]
    return {"runs": asked.paged(rows)}


def change(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("run", "pause", "resume", "resume_runs")
    with workspace.desk() as desk:
        known = jobs.get(desk.journal, form.id)
    engine.handle(workspace, Jobs(verb.removesuffix("_runs"), name=form.id, **OWNER))
    return Outcome("cancelled" if verb == "pause" and known and known.wanted else verb, known.name if known else "")
