"""Reminders, watches, answers to notices, and what is to be followed up."""

from yanli.reading.commitments.jobs import asks_for_work, is_nudge, is_silent
from yanli.reading.commitments.message import read
from yanli.reading.commitments.topics import nearest, topic

__all__ = ["asks_for_work", "is_nudge", "is_silent", "nearest", "read", "topic"]
