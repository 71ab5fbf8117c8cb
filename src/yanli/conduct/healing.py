"""Errors that keep coming back, from tool results, jobs and the host's log."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from yanli.conduct import attempts, lessons
from yanli.desk import Desk
from yanli.effects import outcomes
from yanli.store import actions, jobs
from yanli.store.state import Slot
from yanli.text import clean, quote
from yanli.wording import cue

_WEEK, _TIMES, _LOG_BYTES = 7 * 86_400, 3, 200_000
_HANDED_OVER = Slot[dict[str, float]]("troubles", {})  # when, by error
_LOGS_READ = Slot[dict[str, int]]("logs read", {})  # bytes, by file
_LOGGED = Slot[dict[str, list[float]]]("logged errors", {})  # when each was seen


@dataclass(frozen=True)
class Trouble:
    error: str
    count: int
    example: str


def recurring(desk: Desk, log_files: Iterable[str]) -> list[Trouble]:
    """Those not handed over this week, the commonest first."""
    lessons.expire(desk)
    found = [*_of_tools(desk), *_of_jobs(desk), *_of_logs(desk, log_files)]
    handed = _HANDED_OVER.get(desk.journal)
    fresh = [each for each in found if each.count >= _TIMES and abs(desk.clock - handed.get(each.error, 0)) > _WEEK]
    return sorted(fresh, key=lambda each: -each.count)


def hand_over(desk: Desk, trouble: Trouble) -> str:
    """The prompt for an isolated turn."""
    recent = {error: at for error, at in _HANDED_OVER.get(desk.journal).items() if abs(desk.clock - at) < _WEEK}
    _HANDED_OVER.set(desk.journal, recent | {trouble.error: desk.clock})
    return desk.say("heal_prompt", count=trouble.count, error=quote(trouble.error), example=trouble.example)


def _of_tools(desk: Desk) -> Iterator[Trouble]:
    """An error counts once for each request, and not at all once the same call has worked."""
    groups = defaultdict(list)
    for action in actions.failed_since(desk.journal, desk.clock - _WEEK):
        groups[action.error].append(action)
    for error, (last, *rest) in groups.items():
        count = len({(each.session, each.request) for each in (last, *rest)})
        known = error in _HANDED_OVER.get(desk.journal)
        if error and count >= _TIMES and (known or not actions.succeeded_since(desk.journal, last.approach, last.at)):
            yield Trouble(error, count, attempts.describe(last))


def _of_jobs(desk: Desk) -> Iterator[Trouble]:
    for job in jobs.every(desk.journal):
        if job.failures >= _TIMES and (last := jobs.runs_of(desk.journal, job.id, 1)):
            yield Trouble(f"{job.name}: {last[0].detail}", job.failures, quote(job.prompt))


def _of_logs(desk: Desk, log_files: Iterable[str]) -> Iterator[Trouble]:
    """Each line is read once, and counted for a week."""
    read, counts = _LOGS_READ.get(desk.journal), _LOGGED.get(desk.journal)
    counts = {
        error: kept for error, times in counts.items() if (kept := [at for at in times if abs(desk.clock - at) < _WEEK])
    }
    sizes = {}
    for name in log_files:
        sizes[name], lines = _new_lines(Path(name), read.get(name, 0))
        for line in filter(cue("logged_error", "outputs").search, lines):
            message = re.search(r'"message":\s*"((?:[^"\\]|\\.)*)', line)
            error = outcomes.signature(desk.redact(clean(message[1] if message else line)))
            counts[error] = [*counts.get(error, [])[-50:], desk.clock]
    if sizes and sizes != read:
        _LOGS_READ.set(desk.journal, sizes)
        _LOGGED.set(desk.journal, dict(list(counts.items())[-100:]))
    return (Trouble(error, len(times), "") for error, times in counts.items())


def _new_lines(file: Path, offset: int) -> tuple[int, list[str]]:
    try:
        with file.open("rb") as log:
            size = log.seek(0, os.SEEK_END)
            log.seek(max(offset if offset <= size else 0, size - _LOG_BYTES))
            return size, log.read(_LOG_BYTES).decode(errors="replace").splitlines()
    except (OSError, ValueError):
        return offset, []
