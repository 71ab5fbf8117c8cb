"""What a message does to commitments and notices."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from yanli.acts import Act
from yanli.acts import initiative as a
from yanli.desk import Desk, Remark
from yanli.initiative import brief, inbox, job_list, reminders, runs, service_gaps, tracker
from yanli.store import facts, items, jobs, notices, requests, turns
from yanli.store.items import Item
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import clip, quote

_FRESH = timedelta(hours=3)  # for so long, a short message may lean on the one before
_REVIEW_AFTER = timedelta(7, 1)
_WATCH_USUALLY = "every 8h"


def scene(desk: Desk, turn: Turn) -> a.CommitmentScene:
    journal = desk.journal
    latest = turns.latest(journal, turn.session, 40)
    before = [each for each in latest if each.number < turn.number and each.role in {"message", "reply"}]
    said = next((each for each in before if each.role == "message"), None)
    if said and (said.sender != "owner" or desk.now - datetime.fromisoformat(said.at) >= _FRESH):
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
    )


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    """A guess changes nothing here. In a group, no item is quoted."""
    sure = [each for each in acts if each.sure]
    told = [line for act in sure if (line := _answer(desk, act) or _close(desk, turn, act) or _begin(desk, turn, act))]
    told += [_ask_which(desk, turn, each) for each in acts if isinstance(each, a.WhichReminder)]
    if made := [item for act in sure if (item := _set(desk, turn, act))]:
        reminders.JUST_SET.set(desk.journal, (turn.number, [each.id for each in made]))
        told += [_confirmation(desk, each) for each in made if each.due]
        if any(each.due for each in made) and (gap := service_gaps.for_a_reminder(desk)):
            told.append(gap)
    remarks = [Remark("tracked", each) for each in told]
    remarks += brief.as_asked(inbox.just_told(desk)) if turn.private else []
    return remarks + (inbox.along_with_turn(desk) + runs.recent_results(desk) if turn.private else [])


def _set(desk: Desk, turn: Turn, act: Act) -> Item | None:
    if isinstance(act, a.Remind):
        about = turns.get(desk.journal, act.about)
        text = f"{act.words} ({clip(about.brief, 250)})" if about else act.words
        return reminders.add(desk, "reminder", text, act.when, turn)
    if isinstance(act, a.MoveReminder) and (item := items.get(desk.journal, act.item)):
        return reminders.move(desk, item, act.when)
    return None


def _confirmation(desk: Desk, item: Item) -> str:
    repeats = desk.say("repeats", schedule=item.repeat) if item.repeat else ""
    return desk.say("reminder_set", when=tracker.when(desk, item)) + repeats


def _ask_which(desk: Desk, turn: Turn, act: a.WhichReminder) -> str:
    among = filter(None, (items.get(desk.journal, id) for id in act.items[:5] if turn.private))
    listed = "; ".join(f"{quote(each.text, 60)} ({tracker.when(desk, each) or '-'})" for each in among)
    return desk.say("which_reminder", listed=listed)


def _answer(desk: Desk, act: Act) -> str:
    if isinstance(act, a.AnswerNotice) and (note := notices.get(desk.journal, act.notice)):
        return inbox.answer(desk, note, act.response, act.when)
    return ""


def _close(desk: Desk, turn: Turn, act: Act) -> str:
    if isinstance(act, a.StopWatch) and (job := jobs.get(desk.journal, act.job)):
        job_list.remove(desk, job)
        return desk.say("job_remove", name=job.name)
    if not isinstance(act, a.Settle | a.StopReminder | a.SkipReminder):
        return ""
    if not (item := items.get(desk.journal, act.item)):
        return ""
    if isinstance(act, a.SkipReminder):
        tracker.change(desk, item, due=act.resumes.timestamp())
        notices.close_about(desk.journal, item.id)
        return desk.say("skipped", text=clip(item.text, 100), when=f"{act.resumes:%Y-%m-%d %H:%M}")
    done = isinstance(act, a.Settle)
    tracker.close(desk, item, "done" if done else "dismissed")
    return desk.say("settled" if done else "dismissed", text=clip(item.text if turn.private else act.words, 100))


def _begin(desk: Desk, turn: Turn, act: Act) -> str:
    if isinstance(act, a.Watch):
        about = turns.get(desk.journal, act.about)
        prompt = f"{act.words} ({clip(about.brief, 250)})" if about else act.words
        job = job_list.add(desk, job_list.new(desk, prompt, act.schedule or _WATCH_USUALLY, "watch", turn.number))
        return f"{desk.say('watching', schedule=job.schedule)} {service_gaps.for_a_job(desk)}".strip()
    if isinstance(act, a.Request):
        requests.add(desk.journal, turn.number, desk.clock, act.vector)
    elif isinstance(act, a.FollowUp):
        due = ((act.begins or desk.now) + _REVIEW_AFTER).timestamp()
        for fact in facts.of_turn(desk.journal, turn.number):
            if fact.text == act.words and fact.at == desk.at:  # one that was said before has had its question
                tracker.add(desk, Item(new_id(), "decision", fact.text, desk.at, due, turn=fact.turn, source=fact.id))
    return ""
