"""Whether a claim to have done something is borne out. Code checks what code can check."""

import re
from pathlib import Path

from yanli.conduct import attempts
from yanli.desk import Desk
from yanli.language import values
from yanli.store import conversations, jobs, turns
from yanli.store.actions import Action
from yanli.store.turns import Turn
from yanli.text import subject
from yanli.wording import cue


def doubt(desk: Desk, claim: str, made: list[Action], request: Turn | None) -> str | None:
    """Why the claim cannot be believed, or None."""
    real = [each for each in made if not attempts.is_idle(each) and each.outcome != "called"]
    done = [each for each in real if each.outcome == "ok"]
    if cue("claims_job").search(claim) and (problem := _of_job(desk, claim, done)) is not None:
        return problem or None
    if not done:
        return desk.say("last_failed", action=attempts.describe(real[-1])) if real else desk.say("no_evidence")
    # Looking at something after a failure does not mend it.
    acts = [each for each in real if not attempts.only_looks(each)]
    weighty = [each for each in acts if not cue("preparing_command").match(each.text)] or acts
    if weighty and weighty[-1].outcome != "ok":
        return desk.say("last_failed", action=attempts.describe(weighty[-1]))
    edits = [each for each in done if _edits(each)]
    after = real[real.index(edits[-1]) :] if edits else real
    if cue("claims_tests").search(claim) and not _tests_passed(after):
        return desk.say("tests_not_run")
    code = [each for each in edits if cue("code_file").search(each.text)]
    ran = [
        each for each in after[1:] if each.outcome == "ok" and (each.tool == "fetch" or not attempts.only_looks(each))
    ]
    if (
        code
        and not ran
        and not _tests_passed(after)
        and (cue("claims_working").search(claim) or len({each.text for each in code}) > 1)
    ):
        return desk.say("not_exercised")
    if (
        cue("claims_mechanism").search(claim)
        and acts
        and all(cue("prompt_file").search(each.text) and each in edits for each in acts)
    ):
        return desk.say("only_reworded")
    problem = _of_files(desk, claim, done, request)
    return problem or (None if acts or not cue("claims_change").search(claim) else desk.say("no_evidence"))


def _edits(action: Action) -> bool:
    return action.tool == "write" or (action.tool == "shell" and bool(cue("editing_command").search(action.text)))


def _tests_passed(made: list[Action]) -> bool:
    runs = [each for each in made if each.tool == "shell" and cue("test_command").search(each.text)]
    runs = [each for each in runs if not cue("looking_command").match(each.text)]
    if not runs or runs[-1].outcome != "ok" or cue("tests_failed").search(runs[-1].output):
        return False
    return not cue("masks_failure").search(runs[-1].text) or "pass" in runs[-1].output.lower()


def _of_job(desk: Desk, claim: str, done: list[Action]) -> str | None:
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
    scheduled = [each for each in done if cue("job_tool").search(f"{each.tool} {each.text}")]
    if scheduled and cue("claims_mechanism").search(claim) and re.search(r"system-?event", scheduled[-1].text, re.I):
        return desk.say("only_reworded")
    return None if scheduled or cue("claims_removal").search(claim) else desk.say("no_such_job")


def _of_files(desk: Desk, claim: str, done: list[Action], request: Turn | None) -> str | None:
    """A file is looked for only where we know the folder that the agent worked in."""
    elsewhere = any(
        each.tool not in {"shell", "read", "write", "fetch"} or re.search(r"\b(?:cd|ssh|docker)\s", each.text)
        for each in done
    )
    if elsewhere or cue("claims_removal").search(claim):
        return None
    places = [request.project, conversations.get(desk.journal, request.session).folder] if request else []
    roots = [desk.journal.workspace, *(Path(each) for each in places if each)]
    found = (value[0] for value in values.pattern().finditer(claim) if value.lastgroup == "path")
    for name in (each.rstrip(".") for each in found if re.search(r"\.\w+$", each.rstrip("."))):
        leaf = Path(name).name
        if re.fullmatch(r"[A-Z]\w+\.js", name):  # a product, such as Node.js
            continue
        if any(leaf in each.text for each in done if each.tool == "write" or attempts.only_looks(each)):
            continue
        spelt = {
            name,
            *(
                word
                for each in done
                for word in re.findall(r"[^\s'\">=]+", f"{each.text} {each.output}")
                if word.endswith(leaf)
            ),
        }
        files = [file for root in roots for each in spelt if (file := root / Path(each).expanduser()).is_file()]
        if not files:
            return desk.say("file_missing", path=name)
        if request and max(file.stat().st_mtime for file in files) < turns.arrival(desk.journal, request) - 2:
            return desk.say("file_stale", path=name)
    return None
