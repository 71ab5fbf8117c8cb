"""Ending a reminder, a series or a job, and taking that back."""

from yanli.acts.initiative import Ended
from yanli.desk import Desk
from yanli.initiative import manners, tracker
from yanli.store import items, jobs, notices, schedules
from yanli.store.items import Item
from yanli.store.notices import WEEKLY
from yanli.store.state import Slot
from yanli.text import clip

# Oldest first: what was ended, the notice through which that was done, and the message that did it.
_ENDED = Slot[list[tuple[str, str | None, int | None]]]("ended", [])
_KEPT = 30
DISMISSED = Slot[str]("dismissed", "")  # a notice that was closed since the last ending, and ended nothing


def goes_on(desk: Desk, id: str | None) -> bool:
    """Whether it is a series or a job, of which a notice is only one."""
    if item := items.get(desk.journal, id):
        return bool(item.repeat) and item.kind != "pattern" and item.status == "open"
    job = jobs.get(desk.journal, id)
    return id == WEEKLY or bool(job and not job.ended)


def end(desk: Desk, id: str, *, notice: str | None = None, turn: int | None = None) -> None:
    notice = notice or next((each.id for each in reversed(notices.about(desk.journal, id))), None)
    notices.close_about(desk.journal, id)
    _switch(desk, id, on=False)
    DISMISSED.set(desk.journal, "")
    every = [*(each for each in _ENDED.get(desk.journal) if each[0] != id), (id, notice, turn)]
    _ENDED.set(desk.journal, every[-_KEPT:])
    for old, _, _ in every[:-_KEPT]:
        if (job := jobs.get(desk.journal, old)) and job.ended:
            jobs.delete(desk.journal, old)


def note_other_answer(desk: Desk) -> None:
    """A bare "undo" is then about that answer, and must not bring back something older."""
    DISMISSED.set(desk.journal, "-")  # the id of no notice


def listed(desk: Desk) -> list[Ended]:
    """What can be brought back, newest first."""
    found = (Ended(id, _text_if_ended(desk, id), notice, turn) for id, notice, turn in _ENDED.get(desk.journal))
    return [each for each in found if each.text][::-1]


def undo(desk: Desk, ended: Ended) -> str:
    _switch(desk, ended.id, on=True)
    if (item := items.get(desk.journal, ended.id)) and item.nudges and not goes_on(desk, item.id):
        _back_in_the_inbox(desk, item, ended.notice)
    _ENDED.set(desk.journal, [each for each in _ENDED.get(desk.journal) if each[0] != ended.id])
    return desk.say("brought_back", text=clip(ended.text, 100))


def _back_in_the_inbox(desk: Desk, item: Item, notice: str | None) -> None:
    """It has been raised already, so a time that has passed does not raise it again."""
    if item.due and item.due <= desk.clock:
        tracker.change(desk, item, due=None)
    if note := notices.get(desk.journal, notice):
        notices.change(desk.journal, note.id, state="delivered")
    else:
        notices.add(desk.journal, "overdue", desk.say("nudge_again", text=item.text), item=item.id, turn=item.turn)


def _switch(desk: Desk, id: str, *, on: bool) -> None:
    """The times that pass meanwhile are not made up."""
    item, job = items.get(desk.journal, id), jobs.get(desk.journal, id)
    if item and on and item.repeat and item.kind != "pattern" and (item.due or 0) <= desk.clock:
        coming = schedules.next_after(item.repeat, desk.now)
        tracker.change(desk, item, status="open", due=coming.timestamp() if coming else None)
    elif item:
        tracker.change(desk, item, status="open" if on else "dismissed")
    elif job and job.origin == "heartbeat":  # HEARTBEAT.md would bring it back if it were out of the list
        jobs.change(desk.journal, id, paused=not on, wanted=False, slot=desk.at)
    elif job:
        jobs.change(desk.journal, id, ended=not on, wanted=False, slot=desk.at)
    elif id == WEEKLY:
        manners.NO_WEEKLY_QUESTION.set(desk.journal, not on)


def _text_if_ended(desk: Desk, id: str) -> str:
    if item := items.get(desk.journal, id):
        return item.text if item.status == "dismissed" else ""
    if job := jobs.get(desk.journal, id):
        return job.name if job.ended or (job.origin == "heartbeat" and job.paused) else ""
    return desk.say("weekly_question") if id == WEEKLY and manners.NO_WEEKLY_QUESTION.get(desk.journal) else ""
