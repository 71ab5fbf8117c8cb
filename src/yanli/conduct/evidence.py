"""Whether a claim to have done something is borne out. Code checks what code can check."""

import re

from yanli.conduct import attempts, claims, named_files, steps
from yanli.conduct.steps import Step
from yanli.desk import Desk
from yanli.store import jobs
from yanli.store.actions import Action
from yanli.store.turns import Turn
from yanli.text import subject
from yanli.wording import cue


def doubt(desk: Desk, claim: str, reply: str, made: list[Action], request: Turn | None) -> str | None:
    """Why the claim, which is part of the reply, cannot be believed; or None."""
    taken = [step for step in steps.of(made) if step.kind != "idles" and step.action.outcome != "called"]
    done = [step for step in taken if step.ok]
    if cue("claims_job").search(claim) and (problem := _of_job(desk, claim, done)) is not None:
        return problem or None
    if not taken:
        return desk.say("no_evidence")
    admitted = claims.reports_failure(reply)
    failure = _last_failure(taken)
    if failure and not _is_accounted_for(failure, claim, done, admitted=admitted):
        return desk.say("last_failed", action=attempts.describe(failure.action))
    if lack := _lack_of_run(claim, taken, admitted=admitted) or _lack_of_deed(claim, done, request):
        return desk.say(lack)
    return named_files.doubt(desk, claim, done, request)


def _last_failure(taken: list[Step]) -> Step | None:
    """Looking at something after a failure does not mend it, and nor does making a folder."""
    acts = [step for step in taken if step.kind != "looks"]
    if not acts and any(step.ok for step in taken):
        return None
    last = ([step for step in acts if step.kind != "prepares"] or acts or taken)[-1]
    return None if last.ok else last


def _is_accounted_for(failure: Step, claim: str, done: list[Step], *, admitted: bool) -> bool:
    """The reply reports the failure, or the failure is the proof: a server that was stopped does not answer."""
    if done and cue("probe_command").match(failure.text) and claims.asserted(claim, "claims_stopped"):
        return True
    if done or failure.kind in {"tests", "checks"} or cue("tells_of_running").search(claim):
        return admitted
    return admitted and not claims.asserted(claim, "tells_of_change")


def _lack_of_run(claim: str, taken: list[Step], *, admitted: bool) -> str | None:
    """The wording for what should have been run since the last change, and was not."""
    changes = [place for place, step in enumerate(taken) if step.ok and step.edits_behaviour]
    since = taken[changes[-1] + 1 :] if changes else taken
    if claims.asserted(claim, "claims_tests"):
        tests = [step.action for step in since if step.kind == "tests"]
        if not tests or not (_passed(tests[-1]) or (admitted and not claims.claims_every_test(claim))):
            return "tests_not_run"
    runs = [step for step in since if step.kind in {"tests", "checks", "runs"} or step.action.tool == "fetch"]
    if any(step.ok or admitted for step in runs):
        return None
    code = {step.text for step in taken if step.ok and step.edits_code}
    behaves = [each for each in claims.asserted(claim, "claims_working") if not cue("claims_wording").search(each)]
    sweeping = len(code) > 1 and not cue("claims_wording").search(claim)
    return "not_exercised" if sweeping or (code and behaves) or claims.asserted(claim, "claims_build") else None


def _passed(test: Action) -> bool:
    in_doubt = cue("ignores_exit").search(test.text) and not cue("output_passed").search(test.output)
    return test.outcome == "ok" and not in_doubt


def _lack_of_deed(claim: str, done: list[Step], request: Turn | None) -> str | None:
    """The wording for a deed that none of these steps could have done."""
    if request and cue("asks_about_deed").search(request.brief) and not cue("asks_for_deed").search(request.brief):
        return None
    acts = [step for step in done if step.kind != "looks"]
    if not acts and claims.asserted(claim, "claims_change"):
        return "no_evidence"
    unknown_tool = any(step.kind == "runs" and step.action.tool != "shell" for step in acts)
    commands = [step.text for step in acts if step.kind in {"records", "handles", "runs"}]
    for deed in ("commit", "push"):
        could = unknown_tool or any(map(cue(f"may_{deed}").search, commands))
        if not could and claims.asserted(claim, f"claims_{deed}"):
            return f"no_{deed}"
    if claims.asserted(claim, "claims_outward") and not any(step.kind in {"handles", "runs"} for step in acts):
        return "no_evidence"
    reworded = acts and all(step.kind == "edits" and cue("prompt_file").search(step.text) for step in acts)
    return "only_reworded" if reworded and cue("claims_mechanism").search(claim) else None


def _of_job(desk: Desk, claim: str, done: list[Step]) -> str | None:
    """Empty if the job is as claimed; None if it is some other scheduler's, which we cannot see."""
    words = subject(claim)
    named = [
        job
        for job in jobs.every(desk.journal)
        if job.name in claim or len(words & subject(f"{job.name} {job.prompt}")) > 1
    ]
    if named:
        prompting = all(job.kind == "systemEvent" for job in named) and cue("claims_mechanism").search(claim)
        return desk.say("job_only_prompts", name=named[0].name) if prompting else ""
    scheduled = [step.action for step in done if _may_schedule(step, claim)]
    if scheduled and cue("claims_mechanism").search(claim) and re.search(r"system-?event", scheduled[-1].text, re.I):
        return desk.say("only_reworded")
    return None if scheduled or cue("claims_removal").search(claim) else desk.say("no_such_job")


def _may_schedule(step: Step, claim: str) -> bool:
    """A job may live in a scheduler's file, or in the code that the reply says holds it. A script alone is no job."""
    if cue("job_tool").search(f"{step.action.tool} {step.text}"):
        return True
    holds_it = any(name in step.text for name in cue("in_file").findall(claim))
    return step.edits_behaviour and (holds_it or bool(cue("job_file").search(step.text)))
