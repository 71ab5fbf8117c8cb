"""Whether a claim to have done something is borne out. Code checks what code can check."""

from itertools import dropwhile
from pathlib import PurePath

from yanli.acts.replies import AdmitsFailure, Claims, ClaimsDone, ClaimsFile, PointsTo, ReplyReading, Untested, Wants
from yanli.conduct import attempts, made_files
from yanli.desk import Desk
from yanli.effects import outcomes
from yanli.effects.steps import Step
from yanli.store import jobs
from yanli.store.actions import Action
from yanli.store.turns import Turn
from yanli.text import subject
from yanli.wording import cue


def doubt(
    desk: Desk, reply: ReplyReading, wants: Wants, made: list[Action], earlier: list[Action], request: Turn | None
) -> str | None:
    """Why the reply's claims cannot be believed, or None. `earlier` is what the conversation did before `made`."""
    taken = attempts.taken(made)
    done = [step for step in taken if step.ok]
    named = [name for claim in reply.sure(ClaimsDone) for name in claim.files]
    for claim in reply.claims("job"):
        in_place = [*_that_set_up(done, earlier), *done]
        if (problem := _of_job(desk, claim, in_place, named, by_itself=bool(reply.claims("by_itself")))) is not None:
            return problem or None
    if not taken:
        return desk.say("no_evidence")
    failure = attempts.last_failure(made)
    if failure and not _is_accounted_for(failure, reply, done):
        return desk.say("last_failed", action=attempts.describe(failure.action))
    # The deed is somebody else's, and was only to be written down or looked up.
    of_others = wants.entry or ((wants.account or wants.reports) and not reply.claims_own_deed)
    if lack := _lack_of_run(reply, wants, taken, earlier) or (None if of_others else _lack_of_deed(reply, done)):
        return desk.say(lack)
    files = [claim.file for claim in reply.sure(ClaimsFile)] + [act.file for act in reply.sure(PointsTo)]
    return made_files.doubt(desk, [*files, *(name for name in wants.files if name in named)], done, request)


def _reports_on_runs(reply: ReplyReading, taken: list[Step]) -> bool:
    """We read only the ends of a long report, and cannot see what its scripts did."""
    ran = any(step.ok and step.kind in {"runs", "tests"} for step in taken)
    return ran and not reply.is_brief


def _is_accounted_for(failure: Step, reply: ReplyReading, done: list[Step]) -> bool:
    """The reply reports the failure, or the failure is the proof: a server that was stopped does not answer."""
    if failure.starts("probe_command") and any(step.starts("stop_command") for step in done[-2:]):
        return True
    if failure.kind == "runs" and _reports_on_runs(reply, done):  # one stray command says little of so much work
        return True
    if failure.starts("shows_details") and any(step.kind in {"runs", "handles"} for step in done):
        return True  # the work itself went well, and this was only one way to look at it
    if not reply.sure(AdmitsFailure):
        return False
    return (
        bool(done) or failure.kind in {"tests", "checks"} or not reply.claims("change", "mended", "working", "outward")
    )


def _lack_of_run(reply: ReplyReading, wants: Wants, taken: list[Step], earlier: list[Action]) -> str | None:
    """The wording for what should have been run since the last change, and was not."""
    admitted, since = bool(reply.sure(AdmitsFailure)), _since_the_last_change(taken)
    if claimed := reply.claims("tests"):
        # "Commit it" is answered with how the tests stood, if nothing has changed since.
        stands = since == taken and any(step.kind in {"records", "edits"} for step in taken)
        passed = _tests_passed(_since_the_last_change([*attempts.taken(earlier), *taken]) if stands else since)
        in_part = admitted and all(claim.partly for claim in claimed)
        if not (_reports_on_runs(reply, since) if passed is None else passed or in_part):
            return "tests_not_run"
    ran = (step for step in since if step.kind in {"tests", "checks", "runs"} or step.action.tool == "fetch")
    if any(step.ok or admitted for step in ran) or _tests_passed(since):
        return None
    # An edit is evidence of an edit. That the code now works is more than it can show.
    works = (reply.claims("working") or (wants.repair and reply.claims("mended"))) and not reply.sure(Untested)
    edited_code = any(step.ok and step.edits_code for step in taken)
    return "not_exercised" if edited_code and (works or reply.claims("tried")) else None


def _since_the_last_change(taken: list[Step]) -> list[Step]:
    changes = [place for place, step in enumerate(taken) if step.ok and step.edits_behaviour]
    return taken[changes[-1] + 1 :] if changes else taken


def _tests_passed(taken: list[Step]) -> bool | None:
    """None if none ran. A commit's hook or a script may run them, and a look may fetch the result of such a run."""
    started = list(dropwhile(lambda step: step.kind in {"looks", "edits", "prepares"}, taken))
    for step in reversed(started):
        if step.kind == "tests":
            return outcomes.passed(step.action)
        if step.kind != "edits" and outcomes.shows_tests_passed(step.action):
            return True
    return None


def _lack_of_deed(reply: ReplyReading, done: list[Step]) -> str | None:
    """The wording for a deed that none of these steps could have done."""
    acts = [step for step in done if step.kind != "looks"]
    if not acts and reply.claims("change"):
        return "no_evidence"
    unknown_tool = any(step.kind == "runs" and step.action.tool != "shell" for step in acts)
    commands = [step for step in acts if step.kind in {"records", "handles", "runs"}]
    for claim in reply.claims("commit", "push"):
        if not (unknown_tool or any(step.has(f"may_{claim.deed}") for step in commands)):
            return f"no_{claim.deed}"
    if reply.claims("outward") and not any(step.kind in {"handles", "runs"} for step in acts):
        return "no_evidence"
    reworded = acts and all(step.kind == "edits" and step.has("prompt_file") for step in acts)
    return "only_reworded" if reworded and reply.claims("by_itself") else None


def _of_job(desk: Desk, claim: Claims, done: list[Step], files: list[str], *, by_itself: bool) -> str | None:
    """Empty if the job is as claimed; None if it is some other scheduler's, which we cannot see."""
    about = subject(claim.words)
    named = [
        job
        for job in jobs.every(desk.journal)
        if job.name in claim.words or len(about & subject(f"{job.name} {job.prompt}")) > 1
    ]
    if named:
        prompting = by_itself and all(job.kind == "systemEvent" for job in named)
        return desk.say("job_only_prompts", name=named[0].name) if prompting else ""
    scheduled = [step for step in done if _may_schedule(step, files)]
    if not scheduled:
        return desk.say("no_such_job")
    prompting = by_itself and bool(cue("prompting_job", "steps").search(scheduled[-1].action.text))
    return desk.say("only_reworded") if prompting else None


def _that_set_up(done: list[Step], earlier: list[Action]) -> list[Step]:
    """The earlier steps that scheduled a script which has now been run by hand."""
    scripts = {PurePath(word).name for step in done if step.kind == "runs" for word in step.text.split()[:2]}
    return [
        step
        for step in attempts.taken(earlier)
        if step.ok and step.kind not in {"looks", "edits"} and _may_schedule(step, [])
        if any(PurePath(name).suffix and name in step.action.text for name in scripts)
    ]


def _may_schedule(step: Step, files: list[str]) -> bool:
    """A job may live in a scheduler's file, or in code that the reply names. A shell script alone is no job."""
    if cue("job_tool", "steps").search(f"{step.action.tool} {step.text}"):
        return True
    holds_it = any(PurePath(name).name in step.text for name in files if not name.endswith(".sh"))
    return step.edits_behaviour and (holds_it or step.has("job_file"))
