"""What is sent when. Whatever can wait goes in one brief each morning, and with nothing to say there is none."""

from datetime import datetime, time, timedelta

from yanli import answers
from yanli import thresholds as t
from yanli.acts.times import MORNING
from yanli.desk import Desk, Remark
from yanli.initiative import agenda, manners, second_look, tracker
from yanli.store import items, notices
from yanli.store.agenda import Entry
from yanli.store.notices import Notice
from yanli.store.state import Slot
from yanli.text import quote

_GIVEN = Slot[str]("brief", "")  # the last day that had its brief, or had nothing to say
_PUSHED = Slot[tuple[str, int]]("pushed", ("", 0))  # a day, and the notices pushed on it
_FOR_THE_BRIEF = ("overdue", "waiting", "idea", "follow_up", "pattern", "question")
_ORDER = ("security", "health", "agenda", "commitment", "overdue", "waiting", "job", *_FOR_THE_BRIEF[2:])
_ONE_A_DAY = {"follow_up", "pattern"}
_DAWN, _EVENING = time(5), time(18)
_A_FEW_DAYS = timedelta(3)


def _todays(desk: Desk) -> datetime:
    return datetime.combine(desk.now.date(), time.fromisoformat(desk.settings.brief_at), desk.now.tzinfo)


def _was_given(desk: Desk) -> bool:
    return _GIVEN.get(desk.journal) == desk.at[:10]


def next_at(desk: Desk) -> datetime:
    """It has passed if today's brief is late."""
    return _todays(desk) + timedelta(_was_given(desk))


def is_near(desk: Desk) -> bool:
    """In its last hour the brief is got ready, and what arises waits for it."""
    return 0 < next_at(desk).timestamp() - desk.clock <= t.BRIEF_GOT_READY


def is_due(desk: Desk) -> bool:
    """Ask before the tick is noted. A host that only ever ticks before the brief's time gets its brief then."""
    late = (desk.now - _todays(desk)).total_seconds()
    if _was_given(desk) or (manners.is_quiet(desk) and not 0 <= late < t.BRIEF_IN_QUIET_HOURS):
        return False
    ticked = manners.last("tick").get(desk.journal) or manners.BEGAN.get(desk.journal) or desk.clock
    return late >= 0 or ticked < _todays(desk).timestamp() - manners.DAY


def goes_with_this_turn(desk: Desk) -> bool:
    """An owner to whom nothing is pushed gets it with the first turn of their day, however early."""
    pushed = manners.last("push").get(desk.journal) or 0
    return not _was_given(desk) and desk.now.time() >= _DAWN and desk.clock - pushed > t.PUSHES_FOR


def reach(desk: Desk, *, first_turn: bool) -> float:
    """An early brief takes in what is due on its day at no particular time, which would else be a second message."""
    is_todays = first_turn or desk.now >= _todays(desk)
    morning = datetime.combine(desk.now.date(), MORNING, desk.now.tzinfo).timestamp()
    return max(desk.clock, morning) if is_todays else desk.clock


def to_push(desk: Desk, *, morning: bool, first_turn: bool = False) -> list[answers.Notice]:
    """The notices to push now. Each is pushed once, whatever becomes of it."""
    if morning:
        second_look.close_what_is_over(desk)
    chosen = _choose(desk, morning=morning, with_drafts=morning and (first_turn or bool(_reasons(desk))))
    if morning and (chosen or first_turn or desk.now >= _todays(desk)):
        _GIVEN.set(desk.journal, desk.at[:10])
    if morning and not all(notice.timed for notice in chosen):
        chosen += _besides(desk, chosen)
        manners.mark(desk, "brief")
    for notice in chosen:
        notices.change(desk.journal, notice.id, state="offered", since=desk.clock)
    return [answers.Notice(notice.id, notice.kind, notice.text) for notice in _in_order(desk, chosen)]


def has_room_for_an_offer(desk: Desk) -> bool:
    """A brief is about to be sent anyway, or there has been none for days."""
    return _has_long_been_silent(desk) or any(not notice.timed for notice in _reasons(desk))


def _has_long_been_silent(desk: Desk) -> bool:
    return desk.clock - (manners.last("brief").get(desk.journal) or 0) > t.LONG_SILENT


def _waiting(desk: Desk) -> list[Notice]:
    """Without those that are still snoozed."""
    return [each for each in notices.in_state(desk.journal, "waiting") if each.since <= desk.clock]


def _reasons(desk: Desk) -> list[Notice]:
    return [each for each in _waiting(desk) if manners.is_welcome(desk, each) and _is_a_reason(desk, each)]


def _is_a_reason(desk: Desk, notice: Notice) -> bool:
    """A draft waits for other news. At the latest that is its own entry, unless that has been raised already."""
    if notice.kind != "idea" or notice.since:
        return True
    item = items.get(desk.journal, notice.item)
    if not item or not item.source:
        are_read = any(each.status == "done" for each in items.of_kind(desk.journal, "idea", 5))
        return are_read or _has_long_been_silent(desk)
    near = agenda.between(desk, desk.now.date() + timedelta(1), desk.now.date() + _A_FEW_DAYS)
    return any(each.id == item.source and each.raised == each.day for each in near)


def _in_order(desk: Desk, chosen: list[Notice]) -> list[Notice]:
    """By kind, and the agenda's by their time."""
    on = any(notice.kind == "agenda" for notice in chosen)
    coming = [each.id for each in agenda.between(desk, desk.now.date(), desk.now.date() + timedelta(60))] if on else []
    return sorted(chosen, key=lambda notice: (_ORDER.index(notice.kind), [*coming, notice.item].index(notice.item)))


def _choose(desk: Desk, *, morning: bool, with_drafts: bool) -> list[Notice]:
    day, sent = _PUSHED.get(desk.journal)
    sent, cap = sent if day == desk.at[:10] else 0, desk.settings.notices_per_day
    chosen: list[Notice] = []
    for notice in sorted(_waiting(desk), key=lambda each: _ORDER.index(each.kind)):
        if second_look.was_just_told(desk, notice):
            notices.change(desk.journal, notice.id, state="closed")
            continue
        if notice.timed:
            chosen.append(notice)
            continue
        if notice.kind == "idea" and not notice.since and not with_drafts:
            continue
        counts = notice.kind != "agenda"  # a busy day is the one on which none of it may be left out
        has_room = sent < cap if counts else cap > 0
        is_a_second = notice.kind in _ONE_A_DAY and not notice.since and notice.kind in {each.kind for each in chosen}
        is_its_time = morning or (not manners.is_quiet(desk) and not can_wait(desk, notice))
        if not is_its_time or not has_room or is_a_second or not manners.is_welcome(desk, notice):
            continue
        sent += counts
        _PUSHED.set(desk.journal, (desk.at[:10], sent))
        if not notice.since:
            manners.mark(desk, notice.kind)
        chosen.append(notice)
    return chosen


def can_wait(desk: Desk, notice: Notice) -> bool:
    """One that was snoozed comes when the owner said."""
    if notice.timed or notice.since:
        return False
    if notice.kind == "job":
        return is_near(desk)
    if notice.kind == "question" and notice.item != notices.WEEKLY:
        return bool(notice.turn)  # a proposal with no turn is the agent's own, and its work may hang on the answer
    if notice.kind != "agenda":
        return notice.kind in _FOR_THE_BRIEF
    near = agenda.between(desk, desk.now.date(), desk.now.date() + timedelta(1))
    return not any(entry.id == notice.item and _is_pressing(desk, entry) for entry in near)


def _is_pressing(desk: Desk, entry: Entry) -> bool:
    """The next brief would be too late. It goes some hours ahead or on the evening before."""
    start = datetime.combine(entry.first, time.fromisoformat(entry.time) if entry.time else _EVENING, desk.now.tzinfo)
    left = start.timestamp() - desk.clock
    is_close = left <= t.RAISED_AHEAD or desk.now.time() >= _EVENING
    return is_close and left >= 0 and start.timestamp() < next_at(desk).timestamp() + t.TIME_TO_ACT


def _besides(desk: Desk, chosen: list[Notice]) -> list[Notice]:
    """Today's entries that are untold or weighty, and what others owe. They are no reason to send a brief."""
    journal, today, added = desk.journal, desk.now.date(), list[str]()
    for entry in agenda.between(desk, today, today):
        told = notices.about(journal, entry.id)
        is_ahead = entry.first == today and (entry.time or "24:00") >= f"{desk.now:%H:%M}"
        # A change to one that names nothing ("he moved it") is easily missed, so that is not said twice.
        is_clear = not desk.reader.unasked.is_a_fragment(entry.text)
        is_worth_it = not told or (entry.time and desk.reader.unasked.needs_preparing(entry))
        if is_ahead and is_clear and is_worth_it and not any(notice.state == "waiting" for notice in told):
            notices.close_about(journal, entry.id)
            second_look.raise_entry(desk, entry)
            added.append(entry.id)
    for item in tracker.still_open(desk, "reminder"):
        is_soon = item.due and not item.repeat and not item.nudges and item.due - desk.clock < t.WAITING_SHOWN_AHEAD
        is_untold = is_soon and desk.local(item.due or 0).date() > today and not notices.about(journal, item.id)
        if is_untold and desk.reader.unasked.is_overdue(item, desk.now):
            text = desk.say("waiting_for", text=item.text, when=tracker.when(desk, item))
            notices.add(journal, "waiting", text, item=item.id, turn=item.turn)
            added.append(item.id)
    return [notice for id in added for notice in notices.about(journal, id) if notice not in chosen]


def as_asked(just_told: list[Notice]) -> list[Remark]:
    """The host's agent has not seen what was pushed, and the owner's next message may answer it."""
    asked = (notice for notice in just_told if notice.kind in {"follow_up", "idea"} or notice.item == notices.WEEKLY)
    return [Remark("job_output", quote(notice.text, 700)) for notice in asked]
