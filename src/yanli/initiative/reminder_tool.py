"""Reminders that the agent sets with a tool, or the owner with a command."""

import re
from dataclasses import replace

from yanli.acts.initiative import Remind
from yanli.acts.times import Moment
from yanli.answers import Finding, ReminderInfo, RemindersAnswer
from yanli.desk import Desk
from yanli.effects import Effects
from yanli.errors import YanliError
from yanli.events import Reminders, ToolCall
from yanli.initiative import reminders, schedule_wording, schedules, service_gaps, tending, tracker
from yanli.store import conversations, turns
from yanli.store.conversations import Conversation
from yanli.store.items import Item
from yanli.store.schedules import next_after, once
from yanli.store.turns import Turn
from yanli.text import clean, clip, one_line
from yanli.wording import cue, tell

_IN_FIGURES = re.compile(r"\d{4}-\d\d-\d\d|[\d*,/-]+ [\d*,/-]+ \S+ \S+ \S+$")  # an ISO time, or cron
_SAME_TURN = 15 * 60  # seconds


def handle(desk: Desk, event: Reminders) -> RemindersAnswer:
    if event.sender != "owner" or (event.action != "add" and not event.private):
        return RemindersAnswer(desk.say("owner_only" if event.action == "add" else "private_only"))
    if event.action == "list":
        listed = sorted(tracker.still_open(desk, "reminder"), key=lambda each: (each.due is None, each.due))
        return RemindersAnswer(reminders=tuple(_described(desk, each) for each in listed))
    if event.action != "add":
        return RemindersAnswer(tending.handle(desk, event))
    if _may_come_from_outside(desk, conversations.get(desk.journal, event.session)):
        return RemindersAnswer(desk.say("reminder_not_asked_for"))
    asked = _asked(desk, *(clip(one_line(desk.redact(clean(each))), 400) for each in (event.text, event.when)))
    item = reminders.set_for(desk, _message_in_hand(desk, event), asked)
    shown = item if event.private else replace(item, text=asked.text)
    gap = service_gaps.for_a_reminder(desk) if item.due else ""
    return RemindersAnswer(f"{reminders.confirmation(desk, shown)} {gap or ''}".strip(), (_described(desk, shown),))


def refuse(desk: Desk, call: ToolCall, does: Effects, conversation: Conversation, *, by_owner: bool) -> Finding | None:
    """The command and the MCP server cannot tell whose turn it is, so the guard asks for them."""
    lines = [each.line for each in does.calls if cue("remind_command", "guarded").search(each.line[:4000])]
    if not lines and not cue("remind_tool", "guarded").search(call.tool):
        return None
    if not by_owner:
        return Finding("protected_file", desk.say("reminders_are_the_owners"))
    sets_one = call.input.get("when") or any("--when" in line for line in lines)
    if sets_one and _may_come_from_outside(desk, conversation):
        return Finding("injection", desk.say("reminder_not_asked_for"))
    return None


def _may_come_from_outside(desk: Desk, conversation: Conversation) -> bool:
    return (conversation.outside or conversation.flagged) and not reminders.was_asked_for(desk, conversation)


def _asked(desk: Desk, text: str, when: str) -> Remind:
    if not text or not when:
        raise YanliError("bad_field", tell("reminder_needs_both"))
    reader = desk.reader.commitments
    asked = reader.for_a_tool(text, "" if _IN_FIGURES.match(when) else when, desk.now)
    if asked.when or (reader.waits_for_an_event(asked.text) and not _IN_FIGURES.match(when)):
        return asked
    schedule = schedules.parse(desk, when)
    if not (first := next_after(schedule, desk.now)):
        raise YanliError("bad_schedule", tell("bad_schedule", text=repr(when[:80]), cause=tell("time_passed")))
    timed = not re.fullmatch(r"[\d-]{10}", when)
    return replace(asked, when=Moment(first, timed, None if once(schedule) else schedule))


def _message_in_hand(desk: Desk, event: Reminders) -> Turn | None:
    """A command or an MCP server is in no conversation, so there it is the one that has just asked for a reminder."""
    own = conversations.get(desk.journal, event.session).last_message
    found = turns.get(desk.journal, own or reminders.JUST_SET.get(desk.journal)[0])
    return found if found and found.sender == "owner" and (own or reminders.age(desk, found) < _SAME_TURN) else None


def _described(desk: Desk, item: Item) -> ReminderInfo:
    coming = desk.local(item.due).isoformat(timespec="seconds") if item.due else None
    when = schedule_wording.in_words(desk, item.repeat) if item.repeat else ""
    return ReminderInfo(item.id, item.text, coming, item.repeat, when)
