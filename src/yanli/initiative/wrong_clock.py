"""A tick far ahead looks just like one after weeks away. So it catches up, and is taken back if the clock returns."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from yanli.desk import Desk
from yanli.initiative import manners, tracker
from yanli.store import clock, items, jobs, notices, schedules
from yanli.store.items import Item
from yanli.store.jobs import Job
from yanli.store.state import Slot
from yanli.thresholds import CLOCK_GAP, CLOCK_HOLDS

# When a tick moved a job or an item on, its id, and the fields before and after.
_STEPS = Slot[list[tuple[float, str, dict[str, Any], dict[str, Any]]]]("steps", [])
_GAPS = Slot[list[tuple[float, float]]]("gaps", [])  # the ticks on either side
_LATEST = Slot[float | None]("latest tick", None)
_BEHIND = Slot[float | None]("behind", None)  # the first of the ticks that have come from the past
_STEPS_KEPT, _GAPS_KEPT = 500, 20


def note_step(desk: Desk, moved: Item | Job, after: Mapping[str, object]) -> None:
    step = (desk.clock, moved.id, {name: getattr(moved, name) for name in after}, dict(after))
    _STEPS.set(desk.journal, [*_STEPS.get(desk.journal), step][-_STEPS_KEPT:])


def believes(desk: Desk) -> bool:
    """Whether this tick is to run. One from the past waits until its time has held, unless it ends a short leap."""
    journal, gaps = desk.journal, _GAPS.get(desk.journal)
    latest = _LATEST.get(journal) or min(manners.BEGAN.get(journal) or desk.clock, desk.settled)
    # Where it has come back to a time that the ticks leapt over, the leap was the mistake.
    leap = next((end for start, end in gaps if start - CLOCK_HOLDS <= desk.clock < end - CLOCK_HOLDS), None)
    if desk.clock - latest > CLOCK_GAP:
        _GAPS.set(journal, [*gaps, (latest, desk.clock)][-_GAPS_KEPT:])
    elif leap or latest - desk.clock > manners.DAY:
        since = min(_BEHIND.get(journal) or desk.clock, desk.clock)
        if desk.clock - since < CLOCK_HOLDS and not (leap and latest - leap <= CLOCK_HOLDS):
            _BEHIND.set(journal, since)
            return False
        _GAPS.set(journal, [(start, end) for start, end in gaps if end <= desk.clock])
        _go_back(desk, never_was=leap is not None)
        latest = desk.clock
    _LATEST.set(journal, max(latest, desk.clock))
    _BEHIND.set(journal, None)
    return True


def _go_back(desk: Desk, *, never_was: bool) -> None:
    """Whatever repeats goes on from now. What was told once is told again only if its time `never_was`."""
    journal, steps = desk.journal, _STEPS.get(desk.journal)
    for _, id, before, after in reversed([step for step in steps if step[0] > desk.clock]):
        item, job = items.get(journal, id), jobs.get(journal, id)
        if job and _is_ahead(desk, job):
            jobs.change(journal, id, **before)
        elif not item or any(getattr(item, name) != value for name, value in ({"status": "open"} | after).items()):
            continue  # the owner has had a say since
        elif never_was:
            tracker.change(desk, item, **before)
            notices.close_about(journal, id)
        elif item.repeat and "due" in after and (coming := schedules.next_after(item.repeat, desk.now)):
            tracker.change(desk, item, due=coming.timestamp())
    for job in jobs.every(journal):
        if _is_ahead(desk, job):
            jobs.change(journal, job.id, slot=desk.at)
    _STEPS.set(journal, [step for step in steps if step[0] <= desk.clock])
    clock.turn_back(journal, desk.clock)
    if never_was:
        clock.date_again(journal, desk.now)


def _is_ahead(desk: Desk, job: Job) -> bool:
    return datetime.fromisoformat(job.slot) > desk.now
