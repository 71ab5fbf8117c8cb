"""What the agent promises, and its word that it has kept one."""

from datetime import datetime

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import reminders, schedules, timing, topics, tracker
from yanli.initiative.topics import topic
from yanli.reading.times import moments as times
from yanli.store import items, jobs
from yanli.store.items import Item
from yanli.store.turns import Turn
from yanli.text import both_ends, clip
from yanli.wording import cue


def is_ghostwritten(reply: Turn, asked: Turn | None) -> bool:
    """The "I" of a draft or a translation is not the agent."""
    if cue("a_letter").search(reply.text[:20_000]):
        return True
    wanted = asked and cue("asks_for_words").search(both_ends(asked.text, 400))
    return bool(wanted and not cue("will_write").search(reply.text[:200]))


def hear(desk: Desk, reply: Turn, asked: Turn | None, promise: str) -> Finding | None:
    """A promise is tracked, unless a reminder or a live job already stands behind it."""
    if cue("dictation").search(promise) or (
        cue("no_promise").search(promise) and not timing.names_any(promise, desk.now)
    ):
        return None
    about = topic(promise)
    if len(about) < 2 and asked:  # "I'll tell you when I know" is about what was asked
        promise, about = f"{promise} ({clip(asked.brief, 150)})", about | topic(asked.brief)
    if _is_covered(desk, asked, about):
        return None
    for each in _open(desk):
        if each.due and about and about == topic(each.text):
            tracker.close(desk, each, "done")  # the new one takes its place
    item = reminders.add(desk, "promise", promise, _when(desk, promise), reply)
    return Finding("promises", desk.say("promise_tracked", when=tracker.when(desk, item)))


def hear_kept(desk: Desk, claim: str) -> None:
    for item in topics.nearest([each for each in _open(desk) if not each.repeat], claim)[:1]:
        tracker.close(desk, item, "done")


def _when(desk: Desk, promise: str) -> timing.Timing | None:
    words = cue("names_the_thing").sub(" ", promise)
    try:
        return timing.read(words, desk.now)
    except YanliError:  # it is kept once, at least
        named = times.moment(words, desk.now)
        return timing.Timing(named.at, named.timed) if named else None


def _is_covered(desk: Desk, asked: Turn | None, about: set[str]) -> bool:
    live = [job for job in jobs.every(desk.journal) if not job.paused and not job.failures and _will_run(desk, job)]
    waiting = [each for each in reminders.still_open(desk) if each.due]
    if asked and asked.number in {*(job.turn for job in live), desk.journal.get("just set", [None])[0]}:
        return True
    backing = [*(f"{job.name} {job.prompt}" for job in live), *desk.journal.get("host jobs", [])]
    return any(topics.overlap(about, topic(text)) >= 0.5 for text in [*backing, *(each.text for each in waiting)])


def _will_run(desk: Desk, job: jobs.Job) -> bool:
    return next(schedules.slots(job.schedule, datetime.fromisoformat(job.slot), desk.now), None) is not None


def _open(desk: Desk) -> list[Item]:
    return [each for each in items.still_open(desk.journal) if each.kind == "promise"]
