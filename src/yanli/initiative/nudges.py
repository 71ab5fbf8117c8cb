"""Raising the tracker's items as they fall due."""

from yanli.answers import Work
from yanli.desk import Desk
from yanli.initiative import manners, runs, tracker, wrong_clock
from yanli.store import facts, items, notices, schedules
from yanli.store.items import Item

_GAPS = (2, 4, 8, 16)  # days between repeats; after the last, an item stays listed and is not raised
_STALE = 2 * 3600
_KINDS = {
    "reminder": "commitment",
    "promise": "commitment",
    "task": "overdue",
    "decision": "follow_up",
    "pattern": "pattern",
}


def raise_due(desk: Desk, *, takes_work: bool) -> tuple[list[Item], list[Work]]:
    raised, work = [], []
    for item in items.due(desk.journal, desk.clock):
        if item.kind == "decision" and (fact := facts.get(desk.journal, item.source)) and fact.status != "current":
            tracker.close(desk, item, "done")
            continue
        untold = [each for each in notices.about(desk.journal, item.id) if each.state != "delivered"]
        if item.kind == "idea" or (manners.is_quiet(desk) and not item.timed) or (untold and not item.repeat):
            continue
        # The agent keeps its own promise, unless all that it promised was to remind.
        acts = item.kind == "promise" and not item.nudges and not desk.reader.commitments.is_nudge(item.text)
        if acts := acts and takes_work and manners.may_spend(desk):
            prompt = desk.say("promise_prompt", text=item.text, day=item.at[:10])
            work.append(runs.as_work(runs.begin(desk, "promise"), "agent_turn", prompt))
        _tell(desk, item, acts=acts)
        wrong_clock.note_step(desk, item, after := _next(desk, item, acts=acts))
        tracker.change(desk, item, **after)
        raised.append(item)
    return raised, work


def _tell(desk: Desk, item: Item, *, acts: bool) -> None:
    due = desk.local(item.due or 0)
    missed = item.timed and not item.nudges and desk.clock - due.timestamp() > _STALE
    key = "keeping_promise" if acts else "missed" if missed else "again" if item.nudges else item.kind
    text = desk.say(f"nudge_{key}", text=item.text, day=item.at[:10], due=f"{due:%Y-%m-%d %H:%M}")
    if item.kind == "pattern":
        text += desk.say("pattern_offer", schedule=_in_words(desk, item.repeat or schedules.DAILY))
    kind = "overdue" if item.nudges and item.kind != "decision" else _KINDS[item.kind]
    notices.close_about(desk.journal, item.id)
    timed = bool(item.timed) and not missed and not item.nudges
    notices.add(desk.journal, kind, text, item=item.id, turn=item.turn, timed=timed)


def _next(desk: Desk, item: Item, *, acts: bool) -> dict[str, object]:
    if item.repeat and item.kind != "pattern":
        later = schedules.slots(item.repeat, desk.local(item.due or desk.clock), desk.now)
        coming = next((slot for slot in later if slot.timestamp() > desk.clock), None)
        return {"due": coming.timestamp()} if coming else {"status": "done"}
    if acts or (item.timed and item.kind != "task"):  # "leave for the train" is of no use two days later
        return {"status": "done", "nudges": item.nudges + 1}
    repeats = item.kind in {"reminder", "promise", "task"} and item.nudges < len(_GAPS)
    return {"due": desk.clock + _GAPS[item.nudges] * manners.DAY if repeats else None, "nudges": item.nudges + 1}


def _in_words(desk: Desk, schedule: str) -> str:
    if len(parts := schedule.split()) != 5:
        return schedule
    minute, hour, day, _, weekday = parts
    period = "every_month" if day != "*" else "every_week" if weekday != "*" else "every_day"
    return desk.say(period, time=f"{hour:0>2}:{minute:0>2}")
