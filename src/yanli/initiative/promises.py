"""The agent's promises, as items on the tracker."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.initiative import KeepPromise, Promise
from yanli.acts.times import MORNING, Moment
from yanli.answers import Finding, Work
from yanli.desk import Desk
from yanli.initiative import job_list, reminders, runs, tracker
from yanli.store import items, jobs, notices
from yanli.store.items import Item
from yanli.store.jobs import Run
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import clip, overlap

HOST_JOBS = Slot[list[str]]("host jobs", [])  # the names and prompts of those that the host runs by itself


def apply(desk: Desk, reply: Turn, request: Turn | None, acts: Sequence[Act]) -> list[Finding]:
    """Only what is promised to the owner is tracked: a job's promise would start another job, and so on."""
    findings = []
    for act in acts if reply.sender == "owner" else ():
        if isinstance(act, Promise) and (item := _track(desk, reply, request, act)):
            if request and act.when:  # "make it half past seven" is then about this
                reminders.JUST_SET.set(desk.journal, (request.number, [item.id]))
            told = desk.say("promise_tracked" if item.due else "promise_listed", when=tracker.when(desk, item))
            findings.append(Finding("promises", told))
        elif isinstance(act, KeepPromise) and act.sure:
            once = [each for each in tracker.still_open(desk, "promise") if not each.repeat]
            for item in desk.reader.commitments.nearest(once, act.words)[:1]:
                tracker.close(desk, item, "done")
    return findings


def _track(desk: Desk, reply: Turn, request: Turn | None, promise: Promise) -> Item | None:
    """Unless a reminder or a live job already stands behind it."""
    if reminders.set_by(desk, request):
        return None
    is_about_an_old_one = any(reminders.was_about_an_old_one(desk, each) for each in (request, reply) if each)
    if is_about_an_old_one and desk.reader.commitments.is_nudge(promise.words):
        return None
    text = f"{promise.words} ({clip(request.brief, 150)})" if promise.leans and request else promise.words
    about = desk.reader.commitments.topic(text)
    if _is_covered(desk, request, about, waits=promise.waits):
        return None
    for each in tracker.still_open(desk, "promise"):
        if (each.due or not each.nudges) and about and about == desk.reader.commitments.topic(each.text):
            tracker.close(desk, each, "done")  # the new one takes its place
    if promise.waits and not promise.when:  # there is no day on which a word about it would be welcome
        return reminders.add(desk, "promise", text, None, reply)
    review = Moment(datetime.combine(desk.now.date() + timedelta(1), MORNING, desk.now.tzinfo), False)
    source = None if promise.when else items.UNSCHEDULED
    return reminders.add(desk, "promise", text, promise.when or review, reply, source=source)


def keep(desk: Desk, item: Item) -> Work:
    run = runs.begin(desk, "promise")
    tracker.change(desk, item, source=run.id)
    prompt = desk.say("promise_prompt", text=item.text, day=item.at[:10]) + runs.talk_around(desk, item.turn)
    return runs.as_work(run, "agent_turn", prompt)


def report(desk: Desk, run: Run, output: Turn | None) -> None:
    """The result comes with the promise, so that it is understood alone. With none, the owner hears of that."""
    for item in items.from_source(desk.journal, run.id):
        if not output:
            told = desk.say("promise_not_kept", text=item.text, day=item.at[:10])
            notices.add(desk.journal, "commitment", told, item=item.id, turn=item.turn)
        elif not desk.reader.commitments.is_silent(output.text):
            told = output.text if item.repeat else desk.say("promise_kept", text=item.text, output=output.text)
            runs.hand_back(desk, "job", told, output, item=item.id, timed=bool(item.timed))


def _is_covered(desk: Desk, request: Turn | None, about: frozenset[str], *, waits: bool) -> bool:
    healthy = (job for job in jobs.every(desk.journal) if not job.paused and not job.failures)
    live = [job for job in healthy if job_list.next_slot(desk, job)]
    if request and request.number in {job.turn for job in live}:
        return True
    if waits and any(job.origin == "watch" and about & desk.reader.commitments.topic(job.prompt) for job in live):
        return True
    backing = [*(f"{job.name} {job.prompt}" for job in live), *HOST_JOBS.get(desk.journal)]
    backing += [each.text for each in tracker.still_open(desk, "reminder") if each.due]
    return any(overlap(about, desk.reader.commitments.topic(text)) >= thresholds.COVERS_A_PROMISE for text in backing)
