"""What the owner asks to have watched: a job that reports only changes."""

from collections.abc import Mapping

from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import job_list, reminders, schedules, topics
from yanli.reading.times import moments as times
from yanli.store import jobs
from yanli.store.turns import Turn
from yanli.wording import cue

_USUALLY = "every 8h"


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[str]:
    if not _is_asked(own, chances):
        return []
    words = cue("names_the_thing").sub(" ", own)
    try:
        schedule = schedules.repeating(words, desk.now) if times.repetition(words) else None
    except YanliError:
        return [desk.say("bad_repeat")]
    job = job_list.add(desk, job_list.new(desk, own, schedule or _USUALLY, "watch", turn.number))
    return [desk.say("watching", schedule=job.schedule)]


def _is_asked(own: str, chances: Mapping[str, float]) -> bool:
    """A watch is on something that changes while the owner is away, and not on the work in hand."""
    goes_on = times.repetition(own) or cue("tell_me_when").search(own)
    if cue("work_in_hand").search(own) and not goes_on:
        return False
    likely = chances["watch"] >= max(0.7, chances["remind"])
    if not cue("watch").search(own):
        return likely and not cue("only_mentions").search(own)
    changes = goes_on or cue("may_change").search(own) or not cue("take_care").search(own)
    return reminders.is_meant(own, "watch") and chances["watch"] >= 0.05 and bool(changes)


def end(desk: Desk, name: str) -> list[str]:
    """Those on that subject. With none named, the only one that there is."""
    every, about = [job for job in jobs.every(desk.journal) if job.origin == "watch"], topics.topic(name)
    meant = [job for job in every if about & topics.topic(job.prompt) or (not about and len(every) == 1)]
    for job in meant:
        job_list.remove(desk, job)
    return [desk.say("job_remove", name=job.name) for job in meant]
