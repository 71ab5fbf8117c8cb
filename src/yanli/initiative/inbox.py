"""Notices after they arise: their delivery, and what each answer does."""

import re
from datetime import timedelta

from yanli.answers import InboxAnswer, Notice
from yanli.desk import Desk, Remark
from yanli.errors import YanliError
from yanli.events import Delivered, Inbox
from yanli.initiative import job_list, manners, schedules, tracker
from yanli.reading.times import moments as times
from yanli.store import items, jobs, notices
from yanli.store.items import Item
from yanli.store.notices import Note
from yanli.text import clean, clip
from yanli.wording import tell

_ALONG = 3  # notices that go with one turn


def confirm(desk: Desk, event: Delivered) -> None:
    known = (notices.get(desk.journal, clean(id)) for id in event.notices)
    if event.ok:
        _told(desk, [note for note in known if note and note.state == "offered"])


def _told(desk: Desk, told: list[Note]) -> None:
    for note in told:
        notices.change(desk.journal, note.id, state="delivered", since=desk.clock)
    if told:
        desk.journal.set("just told", [note.id for note in told])


def along_with_turn(desk: Desk) -> list[Remark]:
    """What could not be pushed, and what should not wait for a push."""
    beating = desk.journal.get("last tick") is not None and not manners.is_time_for(desk, "tick", 0.1)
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
    until = schedules.next_after(schedules.parse(clean(event.until), desk.now), desk.now) if event.until else None
    return InboxAnswer(note=_answer(desk, note, event.action, times.Moment(until, True) if until else None, ""))


def take_just_told(desk: Desk) -> list[Note]:
    """Only the owner's next message can answer these without naming them."""
    just = [note for id in desk.journal.get("just told", []) if (note := notices.get(desk.journal, id))]
    if just:
        desk.journal.set("just told", [])
    return [note for note in just if note.state == "delivered" and desk.clock - note.since < 2 * manners.DAY]


def answer(desk: Desk, note: Note, action: str, words: str = "") -> str:
    """The owner's `words` may say until when to snooze, or at what time an offered job should run."""
    return _answer(desk, note, action, times.moment(re.sub(r"\bfor\b", "in", words), desk.now), words)


def _answer(desk: Desk, note: Note, action: str, until: times.Moment | None, words: str) -> str:
    item, job = items.get(desk.journal, note.item), jobs.get(desk.journal, note.item)
    notices.change(desk.journal, note.id, state="closed")
    text = clip(item.text if item else note.text, 100)
    if action == "snooze":
        until = until or times.Moment(desk.now + timedelta(1), False)
        notices.change(desk.journal, note.id, state="waiting", since=until.at.timestamp(), timed=until.timed)
        return desk.say("snoozed", text=text, when=f"{until.at:%Y-%m-%d %H:%M}")
    manners.note_answer(desk, note.kind, dismissed=action == "dismiss")
    if action == "dismiss":
        if item:
            tracker.close(desk, item, "dismissed")
        if job and job.origin == "watch":
            job_list.remove(desk, job)
        if note.item == "weekly":
            desk.journal.set("no weekly question", True)
        return desk.say("dismissed", text=text)
    if note.item == "halted":
        desk.journal.set("failed_runs", 0)
        return desk.say("resumed")
    return _accept(desk, item, words) if item else desk.say("accepted", text=text)


def _accept(desk: Desk, item: Item, words: str) -> str:
    if item.kind == "pattern" or not item.repeat:
        tracker.close(desk, item, "done")
    if item.kind != "pattern":
        return desk.say("accepted", text=clip(item.text, 100))
    schedule = item.repeat or schedules.DAILY
    if times.names_a_time(words) or times.repetition(words):
        schedule = schedules.changed(schedule, words, schedules.next_after(schedule, desk.now) or desk.now, desk.now)
    job = job_list.add(desk, job_list.new(desk, item.text, schedule, "owner", item.turn))
    return desk.say("job_added", name=f"{job.name} ({job.schedule})")
