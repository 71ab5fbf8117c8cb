"""What the owner asks to be reminded of."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from yanli.acts.initiative import Looseness, MoveReminder, Remind, RewordReminder, SkipReminder
from yanli.acts.revisions import ReviseReminder
from yanli.acts.times import Moment
from yanli.answers import Finding
from yanli.desk import Desk
from yanli.initiative import schedule_wording, tracker
from yanli.store import acts, items, notices, schedules, turns
from yanli.store.conversations import Conversation
from yanli.store.items import Item, Kind
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import HAN, clip, fold, one_line, quote

# A message, and the reminders that it set or moved. The next message may change these without naming them.
JUST_SET = Slot[tuple[int | None, list[str]]]("just set", (None, []))
# By id, what the owner left open about the time of each. One that a tool has set is not in it.
_LOOSE = Slot[dict[str, Looseness]]("loose", {})
_ABOUT_AN_OLD_ONE = {"AnswerNotice", "SkipReminder", "StopReminder", "WhichReminder", "BringBack", "Watch"}
FRESH = timedelta(hours=3)  # for so long, a short message may lean on the one before
_SAME_TIME = 120  # seconds
_STILL_ASKING = 8  # turns, for which the agent may be settling a reminder's time


def add(
    desk: Desk, kind: Kind, text: str, when: Moment | None, turn: Turn | None, *, source: str | None = None
) -> Item:
    """With no time, it stays listed and is not raised."""
    at, number = (turn.at, turn.number) if turn else (desk.at, None)
    item = _at(Item(new_id(), kind, clip(one_line(text), 400), at, turn=number, source=source), when)
    for old in tracker.still_open(desk, kind):
        if (fold(old.text), old.due) == (fold(item.text), item.due):
            return old
    return tracker.add(desk, item)


def move(desk: Desk, item: Item, when: Moment) -> Item:
    moved = _at(item, when)
    tracker.change(desk, item, due=moved.due, timed=moved.timed, repeat=moved.repeat)
    notices.close_about(desk.journal, item.id)
    return moved


def skip(desk: Desk, item: Item, act: SkipReminder) -> None:
    """A schedule cannot leave out a day in its middle, so the series becomes one up to that day and one after it."""
    if act.pauses and item.repeat:
        rule, start, end = schedules.parts(item.repeat)
        tracker.change(desk, item, repeat=schedules.joined(rule, start, act.pauses))
        later = schedules.joined(rule, act.resumes, end)
        tracker.add(desk, replace(item, id=new_id(), due=act.resumes.timestamp(), repeat=later))
    else:
        tracker.change(desk, item, due=act.resumes.timestamp())
        notices.close_about(desk.journal, item.id)


def note_set(desk: Desk, message: Turn, made: Sequence[tuple[Item, Looseness]]) -> None:
    JUST_SET.set(desk.journal, (message.number, [item.id for item, _ in made]))
    _LOOSE.set(desk.journal, {item.id: loose for item, loose in made})


def set_for(desk: Desk, message: Turn | None, asked: Remind) -> Item:
    """On the agent's word. One that the message has already set for that thing is put right, and not doubled."""
    loose, earlier = _LOOSE.get(desk.journal), set_by(desk, message)
    unclaimed = [*(each for each in earlier if each.id in loose), *_untimed(desk, message)]
    old = _already_set(desk, asked, unclaimed)
    if not old:
        item = add(desk, "reminder", asked.text, asked.when, message)
    elif not asked.when:
        item = replace(old, text=asked.text, due=None)
        tracker.change(desk, item, text=item.text, due=None)
    else:
        item = old if old.repeat and not asked.when.repeat else move(desk, old, asked.when)
    if message:
        JUST_SET.set(desk.journal, (message.number, [*dict.fromkeys(each.id for each in (*earlier, item))]))
        _LOOSE.set(desk.journal, {id: each for id, each in loose.items() if id != item.id})
    return item


def _already_set(desk: Desk, asked: Remind, unclaimed: Sequence[Item]) -> Item | None:
    """In doubt there is none, since a second reminder does less harm than a lost one."""
    reader, when = desk.reader.commitments, asked.when

    def comes_then(item: Item) -> bool:
        if when and item.repeat and not when.repeat:
            return when.at == schedules.next_after(item.repeat, when.at - timedelta(seconds=1))
        return when is not None and item.due == when.at.timestamp()

    def may_be_it(item: Item) -> bool:
        """It names nothing, as an alarm does, or the agent has put it in the other language."""
        return not reader.topic(item.text) or bool(HAN.search(item.text)) != bool(HAN.search(asked.text))

    at_that_time = list(filter(comes_then, tracker.still_open(desk, "reminder")))
    movable = [each for each in unclaimed if not each.repeat or (when and when.repeat)]
    undated = {each.id: each for each in unclaimed if each.due is None}.values()
    found = [each for each in at_that_time if reader.is_the_same(each.text, asked.text, or_more=True)]
    found += [each for each in movable if reader.is_the_same(each.text, asked.text)]
    found += reader.nearest(undated, asked.text)
    found += [each for each in unclaimed if may_be_it(each) and (each in at_that_time or [each] == [*undated])]
    return next(iter(found), None)


def was_asked_for(desk: Desk, conversation: Conversation) -> bool:
    """Whether the owner's latest message asks for a reminder, says when one should come, or takes up an offer."""
    message = turns.get(desk.journal, conversation.last_message)
    if not message or message.sender != "owner":
        return False
    reply = turns.just_before(desk.journal, message.session, conversation.since, message.number)[1]
    return bool(set_by(desk, message)) or desk.reader.commitments.wants_a_reminder(message.text, reply)


def follow_reply(desk: Desk, reply: Turn, request: Turn | None) -> list[Finding]:
    """The owner goes by the time that the agent has told them, so that counts where they named none themselves."""
    if not request or request.sender != "owner" or desk.off_record:
        return []
    loose, just_set = _LOOSE.get(desk.journal), set_by(desk, request)
    pending: list[tuple[Item, Looseness]] = [(each, loose.get(each.id, "")) for each in just_set]
    pending = pending or [(each, "day") for each in _untimed(desk, request)]
    found = desk.reader.commitments.in_reply(reply.text, request.brief, pending, desk.now)
    made = []
    for act in found:
        if isinstance(act, MoveReminder) and (item := items.get(desk.journal, act.item)):
            made += [move(desk, item, act.when)] if item.due != act.when.at.timestamp() else []
        elif isinstance(act, RewordReminder) and (item := items.get(desk.journal, act.item)):
            tracker.change(desk, item, text=clip(act.text, 400))
        elif isinstance(act, Remind) and act.when and not _is_covered(desk, request, act.when):
            made.append(add(desk, "reminder", act.text, act.when, request))
    if made:
        acts.add(desk.journal, reply.number, found, desk.meaning.reader)
        note_set(desk, request, [(each, "") for each in {each.id: each for each in (*just_set, *made)}.values()])
    return [Finding("promises", desk.say("reminder_confirmed", when=tracker.when(desk, each))) for each in made]


def _is_covered(desk: Desk, request: Turn, when: Moment) -> bool:
    """The reply tells of a reminder that there is already, or that the agent has set with the host's own tools."""
    latest = turns.latest(desk.journal, request.session, _STILL_ASKING)
    used_a_tool = any(each.role == "tool" and each.number > request.number for each in latest)
    dues = (each.due for each in items.still_open(desk.journal) if each.due)
    return (
        used_a_tool
        or was_about_an_old_one(desk, request)
        or any(abs(due - when.at.timestamp()) < _SAME_TIME for due in dues)
    )


def was_about_an_old_one(desk: Desk, message: Turn) -> bool:
    """Then the reply's "I'll remind you" tells of what Yanli did, such as a snooze."""
    return bool(_ABOUT_AN_OLD_ONE & acts.kinds_of(desk.journal, message.number))


def in_question(desk: Desk, message: Turn | None) -> list[Item]:
    """Those among which the agent was told to ask, after this message."""
    found = acts.of_turn(desk.journal, message.number) if message else []
    ids = {id for each in found if each.kind == "WhichReminder" for id in each.details["items"]}
    return [each for each in items.still_open(desk.journal) if each.id in ids] if ids else []


def _untimed(desk: Desk, message: Turn | None) -> list[Item]:
    """Those of this conversation's last few turns whose time the agent was to ask for."""
    lately = {each.number for each in turns.latest(desk.journal, message.session, _STILL_ASKING)} if message else set()
    undated = (each for each in tracker.still_open(desk, "reminder") if each.due is None and each.turn in lately)
    return [each for each in undated if not each.nudges and not desk.reader.commitments.waits_for_an_event(each.text)]


def confirmation(desk: Desk, item: Item) -> str:
    if item.due is None:
        return desk.say("reminder_waits", text=quote(item.text, 200))
    repeats = desk.say("repeats", schedule=schedule_wording.in_words(desk, item.repeat)) if item.repeat else ""
    return (
        desk.say("reminder_set", when=tracker.when(desk, item))
        + repeats
        + (f" {quote(item.text, 80)}" if item.text else "")
    )


def age(desk: Desk, turn: Turn) -> float:
    return desk.clock - datetime.fromisoformat(turn.at).timestamp()


def revise(desk: Desk, act: ReviseReminder) -> bool:
    """On a model's word, so the owner is told. Returns whether anything changed."""
    item = items.get(desk.journal, act.item)
    if item and act.when:
        item, told = move(desk, item, act.when), "reminder_moved_later"
    elif item:
        tracker.close(desk, item, "done")
        told = "reminder_settled_later"
    elif act.item or not act.when or _is_set(desk, act, act.when):
        return False
    else:
        for untimed in (each for each in tracker.still_open(desk, "reminder") if each.turn == act.turn.number):
            tracker.close(desk, untimed, "dismissed")
        item, told = add(desk, "reminder", act.words, act.when, act.turn), "reminder_added_later"
    text = desk.say(told, when=tracker.when(desk, item), text=clip(item.text, 200))
    notices.add(desk.journal, "health", text, turn=item.turn or act.turn.number)
    return True


def _is_set(desk: Desk, act: ReviseReminder, when: Moment) -> bool:
    """Or was, and the owner has called it off."""
    every = [*tracker.still_open(desk, "reminder"), *items.closed(desk.journal, 50)]
    topic = desk.reader.commitments.topic
    alike = (each for each in every if each.due == when.at.timestamp() and topic(each.text) & topic(act.words))
    return any(alike) or any(each.turn == act.turn.number and each.due for each in every if each.kind == "reminder")


def _at(item: Item, when: Moment | None) -> Item:
    return replace(item, due=when.at.timestamp(), timed=when.timed, repeat=when.repeat) if when else item


def set_by(desk: Desk, message: Turn | None) -> list[Item]:
    number, ids = JUST_SET.get(desk.journal)
    if not message or message.number != number:
        return []
    return [item for id in ids if (item := items.get(desk.journal, id)) and item.status == "open"]
