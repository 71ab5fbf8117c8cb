"""What a message does to commitments and notices."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from yanli.acts import Act
from yanli.acts import initiative as a
from yanli.desk import Desk, Remark
from yanli.initiative import (
    amendments,
    brief,
    endings,
    entry_reminders,
    inbox,
    job_list,
    reminders,
    runs,
    schedule_wording,
    service_gaps,
    tracker,
)
from yanli.store import facts, items, jobs, notices, requests, turns
from yanli.store.items import Item
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import clip, quote

_REVIEW_AFTER = timedelta(7, 1)
_WATCH_USUALLY = "every 8h"


def scene(desk: Desk, turn: Turn) -> a.CommitmentScene:
    journal = desk.journal
    latest = turns.latest(journal, turn.session, 40)
    before = [each for each in latest if each.number < turn.number and each.role in {"message", "reply"}]
    said = next((each for each in before if each.role == "message"), None)
    if said and (said.sender != "owner" or desk.now - datetime.fromisoformat(said.at) >= reminders.FRESH):
        said = None
    return a.CommitmentScene(
        now=desk.now,
        private=turn.private,
        said=said,
        reply=before[0] if before and before[0].role == "reply" else None,
        just_set=reminders.set_by(desk, said),
        just_told=inbox.just_told(desk) if turn.private else [],
        last_told=lambda: notices.last_told(journal) if turn.private else [],
        delivered=lambda: notices.in_state(journal, "delivered"),
        items=cache(lambda: items.still_open(journal)),
        watches=lambda: [job for job in jobs.every(journal) if job.origin == "watch"],
        ended=lambda: endings.listed(desk) if turn.private else [],
        in_question=reminders.in_question(desk, said),
        numbered=lambda: inbox.numbered(desk) if turn.private else {},
        replies=[each for each in before if each.role == "reply"],
    )


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    """A guess changes nothing here. In a group, no item is quoted."""
    sure = [each for each in acts if each.sure]
    done = (_answer(desk, turn, act) or _close(desk, turn, act) or _begin(desk, turn, act) for act in sure)
    told = list(filter(None, done))
    told += [_ask_which(desk, turn, each) for each in acts if isinstance(each, a.WhichReminder)]
    told += _set_all(desk, turn, entry_reminders.without_those_moved(desk, sure))
    remarks = [Remark("tracked", each) for each in told]
    remarks += [remark for act in acts if isinstance(act, a.ComeUp) and (remark := _come_up(desk, act))]
    remarks += brief.as_asked(inbox.just_told(desk)) + amendments.what_stands(desk) if turn.private else []
    return remarks + (inbox.along_with_turn(desk) + runs.recent_results(desk) if turn.private else [])


def _set_all(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[str]:
    made = [(item, act.loose if isinstance(act, a.Remind) else "") for act in acts if (item := _set(desk, turn, act))]
    if made:
        reminders.note_set(desk, turn, made)
    told = []
    for item, loose in made:
        if item.due or desk.reader.commitments.waits_for_an_event(item.text):
            shown = item if turn.private or item.turn == turn.number else replace(item, text="")
            may_change = desk.say("reminder_is_loose") if item.due and loose == "day" else ""
            told.append(reminders.confirmation(desk, shown) + may_change)
    if any(item.due for item, _ in made) and (gap := service_gaps.for_a_reminder(desk)):
        told.append(gap)
    return told


def _set(desk: Desk, turn: Turn, act: Act) -> Item | None:
    if isinstance(act, a.Remind):
        return reminders.add(desk, "reminder", act.text, act.when, turn)
    if isinstance(act, a.MoveReminder) and (item := items.get(desk.journal, act.item)):
        return reminders.move(desk, item, act.when)
    return None


def _come_up(desk: Desk, act: a.ComeUp) -> Remark | None:
    """A guess is shown too, and closes nothing."""
    if not (item := items.get(desk.journal, act.item)) or item.status != "open":
        return None
    if act.sure and not act.stays:
        tracker.close(desk, item, "done")
    return Remark(
        "notices", desk.say("reminder_came_up" if act.sure else "reminder_may_come_up", text=quote(item.text))
    )


def _ask_which(desk: Desk, turn: Turn, act: a.WhichReminder) -> str:
    among = filter(None, (items.get(desk.journal, id) for id in act.items if turn.private))
    return desk.say("which_reminder", listed=amendments.listed(desk, [*among]))


def _answer(desk: Desk, turn: Turn, act: Act) -> str:
    if isinstance(act, a.AnswerNotice) and (note := notices.get(desk.journal, act.notice)):
        return inbox.answer(desk, note, act.response, act.when, turn.number)
    if isinstance(act, a.BringBack):
        return " ".join(endings.undo(desk, each) for each in endings.listed(desk) if each.id == act.ended)
    return ""


def _close(desk: Desk, turn: Turn, act: Act) -> str:
    if isinstance(act, a.StopWatch) and jobs.get(desk.journal, act.job):
        return inbox.end(desk, act.job, turn=turn.number)
    if not isinstance(act, a.Settle | a.StopReminder | a.SkipReminder):
        return ""
    if not (item := items.get(desk.journal, act.item)):
        return ""
    text = clip(item.text if turn.private else act.words, 100)
    if isinstance(act, a.SkipReminder):
        reminders.skip(desk, item, act)
        return desk.say("skipped", text=text, when=f"{act.resumes:%Y-%m-%d %H:%M}")
    if isinstance(act, a.Settle):
        tracker.close(desk, item, "done")
        endings.note_other_answer(desk)
        return desk.say("settled", text=text)
    ended = inbox.end(desk, item.id, turn=turn.number)
    return ended if turn.private else desk.say("dismissed", text=text)


def _begin(desk: Desk, turn: Turn, act: Act) -> str:
    if isinstance(act, a.Watch):
        about = turns.get(desk.journal, act.about)
        prompt = f"{act.words} ({clip(about.brief, 250)})" if about else act.words
        job = job_list.add(desk, job_list.new(desk, prompt, act.schedule or _WATCH_USUALLY, "watch", turn.number))
        watching = desk.say("watching", schedule=schedule_wording.in_words(desk, job.schedule))
        return f"{watching} {service_gaps.for_a_job(desk)}".strip()
    if isinstance(act, a.Request):
        requests.add(desk.journal, turn.number, desk.clock, act.vector)
    elif isinstance(act, a.FollowUp):
        due = ((act.begins or desk.now) + _REVIEW_AFTER).timestamp()
        for fact in facts.of_turn(desk.journal, turn.number):
            if fact.text == act.words and fact.at == desk.at:  # one that was said before has had its question
                tracker.add(desk, Item(new_id(), "decision", fact.text, desk.at, due, turn=fact.turn, source=fact.id))
    return ""
