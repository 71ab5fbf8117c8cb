"""Notices after they arise: their delivery, and what each answer does."""

from datetime import timedelta

from yanli.acts.times import Moment
from yanli.answers import InboxAnswer, Notice
from yanli.desk import Desk, Remark
from yanli.errors import YanliError
from yanli.events import Delivered, Inbox
from yanli.initiative import job_list, manners, schedules, service_gaps, tracker
from yanli.store import items, jobs, notices
from yanli.store.items import Item
from yanli.store.notices import Note
from yanli.store.schedules import DAILY, next_after
from yanli.store.state import Slot
from yanli.text import clean, clip
from yanli.wording import tell

JUST_TOLD = Slot[list[str]]("just told", [])  # only the owner's next message can answer these without naming them
_ALONG = 12  # notices that go with one turn: a whole brief


def confirm(desk: Desk, event: Delivered) -> None:
    known = (notices.get(desk.journal, clean(id)) for id in event.notices)
    if event.ok:
        _told(desk, [note for note in known if note and note.state == "offered"])


def _told(desk: Desk, told: list[Note]) -> None:
    for note in told:
        notices.change(desk.journal, note.id, state="delivered", since=desk.clock)
    if told:
        JUST_TOLD.set(desk.journal, [note.id for note in told])


def along_with_turn(desk: Desk) -> list[Remark]:
    """What could not be pushed, and what should not wait for a push."""
    if JUST_TOLD.get(desk.journal):  # the owner has had their turn to answer
        JUST_TOLD.set(desk.journal, [])
    beating = manners.last("tick").get(desk.journal) is not None and not manners.is_time_for(desk, "tick", 0.1)
    pressing = {"health", "security"} | (set() if beating else {"job", "commitment"})
    waiting = notices.in_state(desk.journal, "waiting", "offered")
    untold = [
        note for note in waiting if note.state == "offered" or (note.kind in pressing and note.since <= desk.clock)
    ]
    _told(desk, untold[:_ALONG])
    return [Remark("notices", clip(note.text, 300)) for note in untold[:_ALONG]]


def handle(desk: Desk, event: Inbox) -> InboxAnswer:
    if event.sender != "owner" or not event.private:
        return InboxAnswer(note=desk.say("private_only"))
    listed = notices.in_state(desk.journal, "waiting", "offered", "delivered")
    if event.action == "list":
        return InboxAnswer(tuple(Notice(note.id, note.kind, note.text) for note in listed))
    if not (note := next((each for each in listed if each.id == event.notice.strip()), None)):
        raise YanliError("not_found", tell("no_such_notice", id=repr(event.notice[:40])))
    until = next_after(schedules.parse(desk, clean(event.until)), desk.now) if event.until else None
    return InboxAnswer(note=answer(desk, note, event.action, Moment(until, True) if until else None))


def just_told(desk: Desk) -> list[Note]:
    just = [note for id in JUST_TOLD.get(desk.journal) if (note := notices.get(desk.journal, id))]
    return [note for note in just if note.state == "delivered" and desk.clock - note.since < 2 * manners.DAY]


def answer(desk: Desk, note: Note, action: str, when: Moment | None) -> str:
    """`when` says until when to snooze, or on what schedule an offered job should run."""
    item, job = items.get(desk.journal, note.item), jobs.get(desk.journal, note.item)
    notices.change(desk.journal, note.id, state="closed")
    text = clip(item.text if item else note.text, 100)
    if action == "snooze":
        until = when or Moment(desk.now + timedelta(1), False)
        notices.change(desk.journal, note.id, state="waiting", since=until.at.timestamp(), timed=until.timed)
        return desk.say("snoozed", text=text, when=f"{until.at:%Y-%m-%d %H:%M}")
    manners.note_answer(desk, note.kind, dismissed=action == "dismiss")
    if action == "dismiss":
        if item:
            tracker.close(desk, item, "dismissed")
        if job and job.origin == "watch":
            job_list.remove(desk, job)
        if note.item == "weekly":
            manners.NO_WEEKLY_QUESTION.set(desk.journal, True)
        return desk.say("dismissed", text=text)
    if note.item == "halted":
        manners.FAILED_RUNS.set(desk.journal, 0)
        return desk.say("resumed")
    return _accept(desk, item, when) if item else desk.say("accepted", text=text)


def _accept(desk: Desk, item: Item, when: Moment | None) -> str:
    if item.kind == "pattern" or not item.repeat:
        tracker.close(desk, item, "done")
    if item.kind != "pattern":
        return desk.say("accepted", text=clip(item.text, 100))
    schedule = (when.repeat if when else None) or item.repeat or DAILY
    job = job_list.add(desk, job_list.new(desk, item.text, schedule, "owner", item.turn))
    added = desk.say("job_added", name=f"{job.name} ({job.schedule})")
    return f"{added} {service_gaps.for_a_job(desk)}".strip()
