"""Notices after they arise: delivery, and the owner's answer in a chat or by command."""

import re
from collections.abc import Mapping
from datetime import timedelta

from yanli.answers import InboxAnswer, Notice
from yanli.desk import Desk, Remark
from yanli.errors import YanliError
from yanli.events import Delivered, Inbox
from yanli.initiative import commitments, job_list, manners, schedules, tracker
from yanli.language import times
from yanli.store import items, jobs, notices
from yanli.store.items import Item
from yanli.store.notices import Note
from yanli.store.turns import Turn
from yanli.text import clean, clip, fold
from yanli.wording import cue, tell

_ALONG = 3  # notices that go with one turn
_ACTIONS = ("accept", "snooze", "dismiss")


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
    until = None
    if event.until:
        coming = schedules.next_after(schedules.parse(clean(event.until), desk.now), desk.now)
        until = times.Moment(coming, True) if coming else None
    return InboxAnswer(note=_answer(desk, note, event.action, until))


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[Remark]:
    """A bare "yes" or "later" answers only what the owner has just been told."""
    just = [note for id in desk.journal.get("just told", []) if (note := notices.get(desk.journal, id))]
    if just:
        desk.journal.set("just told", [])
    just = [note for note in just if note.state == "delivered" and desk.clock - note.since < 2 * manners.DAY]
    if cue("stop_reminding").search(own):
        return _stop(desk, turn, own, just)
    if cue("by_name").search(own) and commitments.topic(own):
        just = notices.in_state(desk.journal, "delivered") if not re.search(r"\d", own) else just
    if not just or len(own) > 80:
        return []
    action = next((name for name in _ACTIONS[::-1] if cue(name).search(own)), None)
    action = action or next((name for name in _ACTIONS if chances[name] >= 0.7), None)
    settled = commitments.reports_settled(own, chances) and not commitments.topic(own)
    if not action and not settled:
        return []
    picked = [just[int(n) - 1] for n in re.findall(r"(?<![\d:])[1-9](?![\d:])", fold(own)) if int(n) <= len(just)]
    until = times.moment(own, desk.now)
    about = commitments.topic(own)
    named = [note for note in just if about & commitments.topic(note.text)]
    chosen = (
        (picked if not until else [])
        or named
        or (just if len(about) < 2 and not (about and cue("by_name").search(own)) else [])
    )
    if action == "accept" and not (picked or named):  # "ok" acknowledges a reminder, and does not finish it
        chosen = [note for note in chosen if note.kind == "pattern" or note.item == "halted"]
        chosen = chosen if len(chosen) == 1 else []
    if not action and len(chosen) > 1:
        return []
    return [Remark("tracked", _answer(desk, note, action or "accept", until)) for note in chosen]


def _stop(desk: Desk, turn: Turn, own: str, just: list[Note]) -> list[Remark]:
    about = commitments.topic(cue("stop_reminding").sub(" ", own))
    item = commitments.nearest(items.still_open(desk.journal), own) if about else commitments.just_set(desk, turn)
    if not about and not item:
        told = notices.in_state(desk.journal, "offered", "delivered")
        reminding = [note for note in told if note.kind in {"commitment", "overdue", "follow_up", "pattern"}] or just
        last = [note for note in reminding if note.since == max(each.since for each in reminding)]
        return [Remark("tracked", _answer(desk, note, "dismiss", None)) for note in last]
    if item:
        tracker.close(desk, item, "dismissed")
        return [Remark("tracked", desk.say("dismissed", text=item.text))]
    watches = [
        job for job in jobs.every(desk.journal) if job.origin == "watch" and about & commitments.topic(job.prompt)
    ]
    for job in watches:
        job_list.remove(desk, job)
    return [Remark("tracked", desk.say("job_remove", name=job.name)) for job in watches]


def _answer(desk: Desk, note: Note, action: str, until: times.Moment | None) -> str:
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
    return _accept(desk, item) if item else desk.say("accepted", text=text)


def _accept(desk: Desk, item: Item) -> str:
    if item.kind == "pattern" or not item.repeat:
        tracker.close(desk, item, "done")
    if item.kind != "pattern":
        return desk.say("accepted", text=clip(item.text, 100))
    job = job_list.add(desk, job_list.new(desk, item.text, item.repeat or schedules.DAILY, "owner", item.turn))
    return desk.say("job_added", name=f"{job.name} ({job.schedule})")
