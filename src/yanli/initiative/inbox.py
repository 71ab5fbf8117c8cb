"""Notices after they arise: their delivery, and what each answer does."""

from datetime import datetime, timedelta
from typing import Literal

from yanli import answers
from yanli.acts.times import Moment
from yanli.answers import InboxAnswer
from yanli.desk import Desk, Remark
from yanli.errors import YanliError
from yanli.events import Delivered, Inbox
from yanli.initiative import endings, job_list, manners, schedule_wording, schedules, service_gaps, tracker
from yanli.store import items, notices
from yanli.store.items import Item
from yanli.store.notices import Notice
from yanli.store.schedules import DAILY, next_after
from yanli.store.state import Slot
from yanli.text import clean, clip
from yanli.wording import tell

JUST_TOLD = Slot[list[str]]("just told", [])  # only the owner's next message can answer these without naming them
_NUMBERED = Slot[list[str]]("numbered", [])  # the last notices that were sent as a numbered list
_ALONG = 12  # notices that go with one turn: a whole brief
_AFTER_A_SNOOZE = 2 * 86_400


def confirm(desk: Desk, event: Delivered) -> None:
    sent = [clean(id) for id in event.notices]
    told = [notice for id in sent if (notice := notices.get(desk.journal, id)) and notice.state == "offered"]
    if event.ok and told:
        _told(desk, told)
        if len(sent) > 1:
            _NUMBERED.set(desk.journal, sent)


def _told(desk: Desk, told: list[Notice]) -> None:
    for notice in told:
        notices.change(desk.journal, notice.id, state="delivered", since=desk.clock)
    if told:
        JUST_TOLD.set(desk.journal, [notice.id for notice in told])


def along_with_turn(desk: Desk) -> list[Remark]:
    """What could not be pushed, and what should not wait for a push."""
    if JUST_TOLD.get(desk.journal):  # the owner has had their turn to answer
        JUST_TOLD.set(desk.journal, [])
    beating = manners.last("tick").get(desk.journal) is not None and not manners.is_time_for(desk, "tick", 0.1)
    pressing = {"health", "security"} | (set() if beating else {"job", "commitment"})
    waiting = notices.in_state(desk.journal, "waiting", "offered")
    untold = [
        notice
        for notice in waiting
        if notice.state == "offered" or (notice.kind in pressing and notice.since <= desk.clock)
    ]
    _told(desk, untold[:_ALONG])
    if len(untold) > 1:  # the agent lists these in its own way
        _NUMBERED.set(desk.journal, [])
    return [Remark("notices", clip(notice.text, 300)) for notice in untold[:_ALONG]]


def handle(desk: Desk, event: Inbox) -> InboxAnswer:
    if event.sender != "owner" or not event.private:
        return InboxAnswer(note=desk.say("private_only"))
    listed, id = notices.in_state(desk.journal, "waiting", "offered", "delivered"), clean(event.notice).strip()
    if event.action == "list":
        return InboxAnswer(tuple(answers.Notice(notice.id, notice.kind, notice.text) for notice in listed))
    if event.action == "undo":
        return InboxAnswer(note=_undo(desk, id))
    if notice := next((each for each in listed if each.id == id), None):
        return InboxAnswer(note=answer(desk, notice, event.action, _until(desk, clean(event.until))))
    item = items.get(desk.journal, id)
    if event.action == "end" and (endings.goes_on(desk, id) or (item and item.status == "open")):
        return InboxAnswer(note=end(desk, id))
    raise YanliError("not_found", tell("no_such_notice", id=repr(event.notice[:40])))


def _undo(desk: Desk, id: str) -> str:
    """With no id, only the latest dismissal or ending is meant, even if that one can no longer be taken back."""
    dismissed = endings.DISMISSED.get(desk.journal)
    if dismissed and id in {"", dismissed}:
        if notice := notices.get(desk.journal, dismissed):
            notices.change(desk.journal, notice.id, state="delivered")
            endings.DISMISSED.set(desk.journal, "")
            return desk.say("brought_back", text=clip(notice.text, 100))
    elif ended := next((each for each in endings.listed(desk) if id in {"", each.id, each.notice}), None):
        return endings.undo(desk, ended)
    raise YanliError("not_found", tell("nothing_ended" if id else "nothing_to_undo"))


def _until(desk: Desk, typed: str) -> Moment | None:
    """Words are read as they are in a chat."""
    if not typed.strip():
        return None
    if not typed.lstrip()[:4].isdigit() and (said := desk.reader.commitments.snoozed_until(typed, desk.now)):
        return said
    at = next_after(schedules.parse(desk, typed), desk.now)
    return Moment(at, True) if at else None


def just_told(desk: Desk) -> list[Notice]:
    return [notice for id in JUST_TOLD.get(desk.journal) if (notice := _unanswered(desk, id))]


def numbered(desk: Desk) -> dict[int, Notice]:
    """A notice keeps its number when others of its list have been answered."""
    listed = enumerate(_NUMBERED.get(desk.journal), 1)
    return {number: notice for number, id in listed if (notice := _unanswered(desk, id))}


def _unanswered(desk: Desk, id: str) -> Notice | None:
    notice = notices.get(desk.journal, id)
    return notice if notice and notice.state == "delivered" and desk.clock - notice.since < 2 * manners.DAY else None


def answer(desk: Desk, notice: Notice, action: str, when: Moment | None, turn: int | None = None) -> str:
    """`when` says until when to snooze, or on what schedule an offered job should run."""
    item, goes_on = items.get(desk.journal, notice.item), endings.goes_on(desk, notice.item)
    text = clip(item.text if item else notice.text, 100)
    endings.note_other_answer(desk)
    if action == "snooze":
        until = _snooze(desk, notice, item, when)
        holds = goes_on and notice.item != notices.WEEKLY and (when or not item)
        return desk.say("snoozed_series" if holds else "snoozed", text=text, when=f"{until:%Y-%m-%d %H:%M}")
    notices.change(desk.journal, notice.id, state="closed")
    manners.note_answer(desk, notice.kind, dismissed=action != "accept")
    if action == "accept":
        return _accept(desk, notice, item, when)
    stands = item and (item.status == "open" or item.kind == "reminder")  # a timed one is done once it is sent
    if notice.item and (action == "end" if goes_on else stands):
        return end(desk, notice.item, notice=notice.id, turn=turn)
    endings.DISMISSED.set(desk.journal, notice.id)
    return desk.say("dismissed_once" if goes_on else "dismissed", text=text)


def end(desk: Desk, id: str, *, notice: str | None = None, turn: int | None = None) -> str:
    key = "series_ended" if endings.goes_on(desk, id) else "dismissed"
    endings.end(desk, id, notice=notice, turn=turn)
    return desk.say(key, text=clip(endings.listed(desk)[0].text, 100), id=id)


def effect_of_accepting(desk: Desk, notice: Notice) -> Literal["automate", "resume_runs", "done", "seen"]:
    if notice.item == "halted":
        return "resume_runs"
    item = items.get(desk.journal, notice.item)
    return "seen" if not item else "automate" if item.kind == "pattern" else "done"


def _snooze(desk: Desk, notice: Notice, item: Item | None, when: Moment | None) -> datetime:
    """A series is silent until the time that was named. A bare "later" leaves its next time as it is."""
    is_a_series = item and endings.goes_on(desk, item.id)
    until = when or Moment(desk.now + timedelta(1), False)
    at = _its_time_that_day(desk, item, when) if item and is_a_series and when else until.at
    clock = at.timestamp()
    others = [each for each in notices.about(desk.journal, notice.item or "") if each.state == "waiting"]
    for each in (notice, *others):
        notices.change(desk.journal, each.id, state="waiting", since=clock, timed=until.timed or bool(notice.timed))
    if item and is_a_series:
        if when and item.due and item.due < clock:
            coming = next_after(item.repeat or "", at - timedelta(seconds=1))
            tracker.change(desk, item, **{"due": coming.timestamp()} if coming else {"status": "done"})
    elif item and item.kind == "reminder":
        if notice.kind != "waiting":  # that is only a word ahead of its time
            tracker.change(desk, item, status="open", due=clock, repeat=None, nudges=0)
    elif item and item.status == "open" and item.due:  # or it would be raised again as soon as the notice is back
        tracker.change(desk, item, due=max(item.due, clock + _AFTER_A_SNOOZE))
    return at


def _its_time_that_day(desk: Desk, series: Item, until: Moment) -> datetime:
    """Snoozed to a day on which it comes anyway, it comes once, at its own hour."""
    if until.timed or until.at.date() == desk.now.date():
        return until.at
    starts = (until.at.replace(hour=0, minute=0, second=0), until.at - timedelta(seconds=1))
    slots = filter(None, (next_after(series.repeat or "", each) for each in starts))
    that_day = (each for each in slots if each.date() == until.at.date())
    return min(that_day, key=lambda each: abs(each - until.at), default=until.at)


def _accept(desk: Desk, notice: Notice, item: Item | None, when: Moment | None) -> str:
    effect = effect_of_accepting(desk, notice)
    if effect == "resume_runs":
        manners.FAILED_RUNS.set(desk.journal, 0)
        return desk.say("resumed")
    if not item:
        return desk.say("seen", text=clip(notice.text, 100))
    if endings.goes_on(desk, item.id):
        return desk.say("done_this_time", text=clip(item.text, 100), when=tracker.when(desk, item))
    tracker.close(desk, item, "done")
    if effect == "done":
        return desk.say("accepted", text=clip(item.text, 100))
    schedule = (when.repeat if when else None) or item.repeat or DAILY
    job = job_list.add(desk, job_list.new(desk, item.text, schedule, "owner", item.turn))
    added = desk.say("job_added", name=f"{job.name} ({schedule_wording.in_words(desk, job.schedule)})")
    return f"{added} {service_gaps.for_a_job(desk)}".strip()
