"""A model's summary of each conversation, a line to a row. Triggers drop it when a turn that it covers changes."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from yanli.store.conversations import Conversation
from yanli.store.journal import Journal
from yanli.store.table import Table

Part = Literal["task", "decided", "stands", "next"]


@dataclass(frozen=True)
class SummaryLine:
    id: str
    session: str
    since: int  # it covers the turns after this one
    through: int  # and up to this one
    at: str
    part: Part
    text: str


summary_lines = Table("summaries", SummaryLine)


def of(journal: Journal, conversation: Conversation) -> list[SummaryLine]:
    where = "session = ? AND since = ? ORDER BY rowid"
    return summary_lines.where(journal, where, conversation.session, conversation.since)


def covering(journal: Journal, session: str, turn: int) -> SummaryLine | None:
    where = "session = ?1 AND since < ?2 AND through >= ?2 LIMIT 1"
    return next(iter(summary_lines.where(journal, where, session, turn)), None)


def sessions_among(journal: Journal, sessions: Iterable[str]) -> set[str]:
    """Those that have a summary."""
    query = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM summaries WHERE session = value)"
    return {session for (session,) in journal.rows(query, json.dumps(list(sessions)))}


def every(journal: Journal) -> list[SummaryLine]:
    return summary_lines.where(journal, "1")


def drop_covering(journal: Journal, session: str, turn: int) -> None:
    journal.rows("DELETE FROM summaries WHERE session = ?1 AND since < ?2 AND through >= ?2", session, turn)


def drop(journal: Journal, conversation: Conversation) -> None:
    journal.rows("DELETE FROM summaries WHERE session = ? AND since = ?", conversation.session, conversation.since)
