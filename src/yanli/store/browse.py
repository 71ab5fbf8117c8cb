"""Long lists a page at a time, and totals by day, for a person to look through."""

from dataclasses import dataclass
from typing import Any

from yanli.store import facts, jobs, notices, turns
from yanli.store.facts import Fact
from yanli.store.jobs import Run
from yanli.store.journal import Journal
from yanli.store.notices import Notice
from yanli.store.turns import Turn

FACT_FILTERS = {
    "current": "status = 'current'",
    "pinned": "status = 'current' AND tier IN ('rule', 'form')",
    "lasting": "status = 'current' AND tier = 'lasting'",
    "passing": "status = 'current' AND tier = 'passing'",
    "notes": "status = 'current' AND mark NOT NULL",
    "retired": "status != 'current'",
}
TURN_FILTERS = {
    "all": "1",
    "captured": "number IN (SELECT turn FROM facts)",
    "stopped": "number IN (SELECT turn FROM verdicts WHERE verdict != 'allow')",
    "flagged": "number IN (SELECT turn FROM verdicts WHERE verdict = 'allow' AND findings != '')",
}
# "~" sorts after the "T" that follows a date.
_BETWEEN_DAYS = "at BETWEEN ? AND ? || '~'"
# Takes the time, and whether to give the snoozed ones. An approval or a proposal is shown in place of its notice.
_OPEN_NOTICES = """state != 'closed' AND (state = 'waiting' AND since > ?) = ?
    AND NOT EXISTS (SELECT 1 FROM proposals WHERE proposals.id = item)
    AND NOT EXISTS (SELECT 1 FROM approvals WHERE approvals.id = item)"""


@dataclass(frozen=True)
class Day:
    date: str
    messages: int = 0
    replies: int = 0
    tools: int = 0  # calls and their results
    stopped: int = 0

    @property
    def turns(self) -> int:
        return self.messages + self.replies + self.tools


def _ids(journal: Journal, table: str, conditions: list[str], values: list[Any], order: str, span: range) -> list[str]:
    query = f"SELECT id FROM {table} WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT ? OFFSET ?"
    return [id for (id,) in journal.rows(query, *values, len(span), span.start)]


def _holding(words: list[str]) -> list[str]:
    return ["instr(lower(text), lower(?))"] * len(words)


def some_facts(journal: Journal, span: range, show: str, words: list[str]) -> list[Fact]:
    """Newest first by when it was first said, so that pinning moves no row. `show` names a filter."""
    ids = _ids(journal, "facts", [FACT_FILTERS[show], *_holding(words)], words, "at DESC, number DESC", span)
    return [fact for id in ids if (fact := facts.get(journal, id))]


def some_turns(journal: Journal, span: range, show: str, words: list[str], day: str, session: str) -> list[Turn]:
    """Newest first by when it was said, since imported turns arrive late. An empty day or session means any."""
    conditions, values = [TURN_FILTERS[show], *_holding(words)], [*words]
    for condition, given in ((_BETWEEN_DAYS, [day, day]), ("session = ?", [session])):
        if given[0]:
            conditions.append(condition)
            values += given
    ids = _ids(journal, "turns", conditions, values, "at DESC, number DESC", span)
    return [turn for id in ids if (turn := turns.by_id(journal, id))]


def neighbours(journal: Journal, turn: Turn) -> list[str | None]:
    """The ids of the turns before and after it in its conversation."""
    query = "SELECT id FROM turns WHERE session = ? AND number {} ? ORDER BY number {} LIMIT 1"
    return [journal.value(query.format(*way), turn.session, turn.number) for way in (("<", "DESC"), (">", "ASC"))]


def some_notices(journal: Journal, span: range, clock: float, *, snoozed: bool) -> list[Notice]:
    """Newest first."""
    ids = _ids(journal, "notices", [_OPEN_NOTICES], [clock, snoozed], "rowid DESC", span)
    return [notice for id in ids if (notice := notices.get(journal, id))]


def count_unanswered(journal: Journal, clock: float) -> int:
    """The notices that are not snoozed, and the undecided proposals."""
    due = journal.value(f"SELECT count(*) FROM notices WHERE {_OPEN_NOTICES}", clock, False)
    return int(due + journal.value("SELECT count(*) FROM proposals WHERE status IN ('waiting', 'drift')"))


def some_runs(journal: Journal, span: range, job: str | None) -> list[Run]:
    """Newest first. With no job, background work of every kind."""
    ids = _ids(journal, "runs", ["job = ?" if job else "1"], [job] if job else [], "started DESC, rowid DESC", span)
    return [run for id in ids if (run := jobs.get_run(journal, id))]


def activity(journal: Journal, dates: list[str]) -> list[Day]:
    """One for each of the dates, which are in order."""
    query = f"""SELECT substr(at, 1, 10), sum(role IN ('message', 'note')), sum(role = 'reply'), sum(role = 'tool'),
        count(nullif(verdict, 'allow')) FROM turns LEFT JOIN verdicts ON turn = number
        WHERE {_BETWEEN_DAYS} GROUP BY 1"""
    busy = {row[0]: Day(*row) for row in journal.rows(query, dates[0], dates[-1])}
    return [busy.get(date, Day(date)) for date in dates]


def last_said(journal: Journal, words: str) -> int | None:
    """The number of the owner's newest message that holds these words."""
    where = "sender = 'owner' AND role = 'message' AND brief != '' AND instr(lower(text), lower(?))"
    number: int | None = journal.value(f"SELECT number FROM turns WHERE {where} ORDER BY number DESC LIMIT 1", words)
    return number
