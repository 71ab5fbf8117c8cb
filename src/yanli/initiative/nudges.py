"""Raising the tracker's items as they fall due."""

from datetime import datetime, timedelta

from yanli.acts.times import MORNING
from yanli.answers import Work
from yanli.desk import Desk
from yanli.initiative import brief, manners, promises, schedule_wording, second_look, tracker, wrong_clock
from yanli.store import items, notices, schedules
from yanli.store.items import Item

# Days between repeats. After the last, an item stays listed and is not raised.
_GAPS = {"task": (2, 6), "reminder": (2,)}
_STALE = 2 * 3600
_KINDS = {
    "reminder": "commitment",
    "promise": "commitment",
    "task": "overdue",
    "decision": "follow_up",
    "pattern": "pattern",
}


def raise_due(desk: Desk, *, takes_work: bool, brief_reach: float | None) -> tuple[list[Item], list[Work]]:
    raised, work = [], []
    reach = brief_reach or desk.clock
    for item in items.due(desk.journal, brief.next_at(desk).timestamp() if brief.is_near(desk) else reach):
        if _is_back_from_a_snooze(desk, item):
            tracker.change(desk, item, **_next(desk, item, acts=False))
            continue
        # The agent keeps its own promise, unless all that it promised was to remind. Only the result is sent.
        acts = takes_work and item.kind == "promise" and not desk.reader.commitments.is_nudge(item.text)
        is_early = (item.due or 0) > reach and not (acts and not item.nudges)  # a run's result is to be in the brief
        if is_early or not _is_its_turn(desk, item, morning=bool(brief_reach)):
            continue
        if second_look.is_over(desk, item):
            tracker.close(desk, item, "done")
            continue
        if item.nudges and second_look.is_on_their_mind(desk, item):
            tracker.change(desk, item, due=None)
            continue
        if acts := acts and not item.nudges and manners.may_spend(desk):
            work.append(promises.keep(desk, item))
        else:
            _tell(desk, item)
        wrong_clock.note_step(desk, item, after := _next(desk, item, acts=acts))
        tracker.change(desk, item, **after)
        raised.append(item)
    return raised, work


def _is_back_from_a_snooze(desk: Desk, item: Item) -> bool:
    """Then the notice that was snoozed tells of it, and no second one is needed."""
    if item.kind != "reminder" or item.repeat or item.nudges or not item.due or item.due > desk.clock:
        return False
    return any(each.kind != "waiting" and each.since >= item.due for each in notices.about(desk.journal, item.id))


def _is_its_turn(desk: Desk, item: Item, *, morning: bool) -> bool:
    """What only the brief will carry may be raised at night, since it waits there."""
    untold = any(each.state != "delivered" and each.kind != "waiting" for each in notices.about(desk.journal, item.id))
    if item.kind == "idea" or (untold and not item.repeat):
        return False
    if item.timed:
        return (item.due or 0) <= desk.clock
    return morning or not manners.is_quiet(desk) or bool(item.nudges) or item.kind not in {"reminder", "promise"}


def _tell(desk: Desk, item: Item) -> None:
    due = desk.local(item.due or 0)
    missed = item.timed and not item.nudges and desk.clock - due.timestamp() > _STALE
    key = "missed" if missed else "again" if item.nudges else item.kind
    text = desk.say(f"nudge_{key}", text=item.text, day=item.at[:10], due=f"{due:%Y-%m-%d %H:%M}")
    if item.kind == "pattern":
        text += desk.say("pattern_offer", schedule=schedule_wording.in_words(desk, item.repeat or schedules.DAILY))
    kind = "overdue" if item.nudges and item.kind != "decision" else _KINDS[item.kind]
    notices.close_about(desk.journal, item.id)
    timed = bool(item.timed) and not missed and not item.nudges
    notices.add(desk.journal, kind, text, item=item.id, turn=item.turn, timed=timed)


def _next(desk: Desk, item: Item, *, acts: bool) -> dict[str, object]:
    if item.repeat and item.kind != "pattern":
        later = schedules.slots(item.repeat, desk.local(item.due or desk.clock), desk.now)
        coming = next((slot for slot in later if slot.timestamp() > max(desk.clock, item.due or 0)), None)
        return {"due": coming.timestamp()} if coming else {"status": "done"}
    if acts or (item.timed and item.kind != "task"):  # "leave for the train" is of no use two days later
        return {"status": "done", "nudges": item.nudges + 1}
    gaps = _GAPS.get(item.kind, ())[item.nudges :]
    again = datetime.combine(desk.now.date() + timedelta(gaps[0]), MORNING, desk.now.tzinfo) if gaps else None
    return {"due": again.timestamp() if again else None, "nudges": item.nudges + 1}
