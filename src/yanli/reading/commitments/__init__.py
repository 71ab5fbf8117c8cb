"""Reminders, watches, answers to notices, and what is to be followed up.

`message` reads the owner's message, with `new_reminders`, `changes`, `answers`, `reports` and `jobs`. A request is
taken apart by `requests` and `provisos`, and gets its time from `which_time` and its words from `reminder_text`.
The agent's reply is read by `times_in_replies` and `changes_in_replies`. `edits` makes a change, whoever spoke of it.
"""

from yanli.reading.commitments.answers import snoozed_until
from yanli.reading.commitments.changes_in_replies import amended
from yanli.reading.commitments.jobs import asks_for_work, is_nudge, is_silent
from yanli.reading.commitments.message import read
from yanli.reading.commitments.new_reminders import for_a_tool, waits_for_an_event
from yanli.reading.commitments.times_in_replies import in_reply, wants_a_reminder
from yanli.reading.commitments.topics import is_the_same, nearest, topic

__all__ = [
    "amended",
    "asks_for_work",
    "for_a_tool",
    "in_reply",
    "is_nudge",
    "is_silent",
    "is_the_same",
    "nearest",
    "read",
    "snoozed_until",
    "topic",
    "waits_for_an_event",
    "wants_a_reminder",
]
