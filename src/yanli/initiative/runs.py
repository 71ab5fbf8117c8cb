"""Handing work to a model, and judging what came of it."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.answers import Work
from yanli.desk import Desk, Remark
from yanli.initiative import manners
from yanli.store import jobs, notices, turns
from yanli.store.jobs import Job, Run, Status
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import both_ends, clean, clip, one_line, quote
from yanli.wording import tell

MARKER = re.compile(r"\[yanli-run:(\w{8})\]")
_LOST_AFTER, _CHECK_SECONDS, _HANDED_BACK = 2 * 3600, 60, 3
_AROUND = 4  # turns
_PRINTED, _QUOTED = 2000, 500  # of a failed check's output: the bytes that are kept, and the characters in a notice
_RESULTS = Slot[list[tuple[int, int]]]("results", [])  # each output's turn, and how many more turns are to see it


@dataclass(frozen=True)
class Checked:
    """How a check's command went."""

    passed: bool = True
    printed: str = ""  # the end of its output, if it failed


def begin(desk: Desk, purpose: str, job: Job | None = None, *, capped: bool = True) -> Run:
    """The claim is on disk before the work starts."""
    before = durable.stamp(_checked_file(desk, job)) if job and job.check_file else ""
    run = Run(new_id(), purpose, job.id if job else None, desk.at, desk.clock, capped, file_before=before)
    return jobs.add_run(desk.journal, run)


def as_work(run: Run, kind: str, prompt: str) -> Work:
    return Work(run.id, kind, prompt if kind == "completion" else f"{prompt}\n[yanli-run:{run.id}]")


def started_by(text: str) -> str | None:
    """The id of the run whose prompt this is."""
    marker = MARKER.search(text)
    return marker[1] if marker else None


def talk_around(desk: Desk, number: int | None) -> str:
    """For a run's prompt: the turns that led to this one, without which "it" or "the price" means nothing."""
    turn = turns.get(desk.journal, number)
    before = [each for each in turns.spoken_before(desk.journal, turn, _AROUND) if each.brief] if turn else []
    said = [each for each in reversed(before) if each.sender == "owner" and not desk.suspect(each.brief)]
    lines = (f"{desk.say('agent' if each.role == 'reply' else 'owner')}: {quote(each.brief, 400)}" for each in said)
    return desk.say("talk_around", talk="\n".join(lines)) if said else ""


def give_up_on_lost(desk: Desk) -> list[Run]:
    """It may or may not have happened, so it is not run again."""
    lost = [run for run in jobs.running(desk.journal) if abs(desk.clock - run.started) > _LOST_AFTER]
    for run in lost:
        jobs.change_run(desk.journal, run.id, status="unknown", detail=desk.say("outcome_unknown"))
    return lost


def check(command: str, folder: Path) -> Checked:
    """Slow, so call it with the journal unlocked. The owner wrote the command, for a shell."""
    # A file, since a process that the command leaves running would keep a pipe open.
    with tempfile.TemporaryFile() as log:
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        try:
            if subprocess.run(command, shell=True, cwd=folder, timeout=_CHECK_SECONDS, **streams).returncode == 0:
                return Checked()
            ending = ""
        except subprocess.TimeoutExpired:
            ending = tell("check_timed_out", seconds=_CHECK_SECONDS)
        except OSError as error:
            ending = str(error)
        start = max(0, log.seek(0, os.SEEK_END) - _PRINTED)
        log.seek(start)
        if start:  # half a line may hold half a secret, which would not be known for one
            log.readline()
        return Checked(False, clean(f"{durable.decode(log.read(_PRINTED)).text}\n{ending}").strip())


def with_check(desk: Desk, output: object, checked: Checked) -> object:
    """What the check printed is kept in the run's own turn, where secrets are removed and forgetting reaches it."""
    if not checked.printed:
        return output
    return f"{output if isinstance(output, str) else ''}\n\n{desk.say('check_printed', text=checked.printed)}"


def with_output(desk: Desk, detail: str, output: str) -> str:
    return desk.say("run_output", detail=detail, text=quote(both_ends(output, _QUOTED))) if output else detail


def finish(desk: Desk, run: Run, ok: bool, output: Turn | None, tokens: int, checked: Checked) -> Status:
    job = jobs.get(desk.journal, run.job)
    status, detail = _judge(desk, run, job, ok, output.text if output else "", checked.passed)
    jobs.change_run(desk.journal, run.id, status=status, detail=detail, tokens=tokens, turn=output and output.number)
    failed = 0 if ok else manners.FAILED_RUNS.get(desk.journal) + 1
    manners.FAILED_RUNS.set(desk.journal, failed)
    if failed == manners.MOST_FAILURES:
        cause = clip(one_line(output.text), 200) if output else ""
        notices.add(desk.journal, "health", desk.say("halted", cause=cause), item="halted")
    if job:
        # What the agent says of a run that failed its check is no news. An error, or what the check printed, is.
        cause = desk.redact(checked.printed) if ok else output.text if output else ""
        _report(desk, job, status, with_output(desk, detail, cause), output)
    elif (
        ok and output and run.purpose not in {"idea", "promise"} and not desk.reader.commitments.is_silent(output.text)
    ):
        hand_back(desk, "job", output.text, output)
    return status


def _checked_file(desk: Desk, job: Job) -> Path:
    return desk.journal.workspace / Path(job.check_file or "").expanduser()


def _judge(desk: Desk, run: Run, job: Job | None, ok: bool, output: str, command_passed: bool) -> tuple[Status, str]:
    """A declared check decides, whatever the agent says and whatever went wrong on the way."""
    if not job or not (job.check_file or job.check_command or job.check_output):
        return ("unverified", "") if ok else ("failed", desk.say("run_failed"))
    stamp = durable.stamp(_checked_file(desk, job))
    if job.check_file and (stamp in {"", run.file_before} or stamp.startswith("0:")):
        fault = desk.say("file_unchanged", path=job.check_file)
    elif job.check_command and not command_passed:
        fault = desk.say("command_failed", command=job.check_command)
    elif job.check_output and not (ok and re.search(job.check_output, output[:100_000])):
        fault = desk.say("output_differs", pattern=job.check_output)
    else:
        return "ok", ""
    return "failed", fault if ok else f"{desk.say('run_failed')} {fault}"


def _report(desk: Desk, job: Job, status: Status, detail: str, output: Turn | None) -> None:
    failures = job.failures + 1 if status == "failed" else 0
    # While all runs are halted, the fault is not this job's.
    paused = failures >= manners.MOST_FAILURES and not manners.is_halted(desk)
    jobs.change(desk.journal, job.id, failures=failures, paused=job.paused or paused)
    if job.ended:  # while it ran
        return
    if paused or failures == 1:
        told = desk.say("job_paused" if paused else "job_failed", name=job.name, cause=detail)
        turn = output.number if output else job.turn  # so that it is forgotten with what it quotes
        if not _joins_a_snooze(desk, job.id, told, turn):
            notices.add(desk.journal, "job", told, item=job.id, turn=turn)
    if failures or not output or desk.reader.commitments.is_silent(output.text) or job.kind != "agentTurn":
        return
    if job.origin == "watch" and one_line(output.text) == one_line(last_seen(desk, job, before=output)):
        return
    told = desk.say("job_result" if status == "ok" else "job_unverified", name=job.name, output=output.text)
    hand_back(desk, "job", told, output, item=job.id, timed=job.origin == "owner")


def last_seen(desk: Desk, job: Job, before: Turn | None = None) -> str:
    """What a job last had to say."""
    good = [run for run in jobs.runs_of(desk.journal, job.id, 200) if run.status in {"ok", "unverified"}]
    outputs = (turns.get(desk.journal, run.turn) for run in good)
    return next(
        (turn.text for turn in outputs if turn and turn != before and not desk.reader.commitments.is_silent(turn.text)),
        "",
    )


def hand_back(desk: Desk, kind: str, text: str, output: Turn, *, item: str | None = None, timed: bool = False) -> None:
    """A result goes to the owner, and into their next turns, so that "more on the second one" makes sense."""
    if item and _joins_a_snooze(desk, item, clip(text, 3500), output.number):
        return
    notices.add(desk.journal, kind, clip(text, 3500), item=item, turn=output.number, timed=timed)
    _RESULTS.set(desk.journal, [*_RESULTS.get(desk.journal), (output.number, _HANDED_BACK)][-3:])


def _joins_a_snooze(desk: Desk, job: str, text: str, turn: int | None) -> bool:
    """A snoozed job goes on running, and its newest result is the one that comes when the snooze is over."""
    snoozed = [each for each in notices.about(desk.journal, job) if each.state == "waiting" and each.since > desk.clock]
    for note in snoozed[-1:]:
        notices.change(desk.journal, note.id, text=text, turn=turn)
    return bool(snoozed)


def recent_results(desk: Desk) -> list[Remark]:
    results = _RESULTS.get(desk.journal)
    if not results:
        return []
    _RESULTS.set(desk.journal, [(number, left - 1) for number, left in results if left > 1])
    outputs = filter(None, (turns.get(desk.journal, number) for number, _ in reversed(results)))
    return [Remark("job_output", f"{each.at[:16].replace('T', ' ')} {quote(each.text, 700)}") for each in outputs]
