"""What the model was shown at each turn, and the verdict on each reply and tool call."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from yanli.answers import Finding
from yanli.store.journal import Journal
from yanli.store.table import holding_one_group

CONTEXTS_KEPT = 2000
LONGEST_TOLD = 9000  # characters that are kept of what the model is told with a verdict


@dataclass(frozen=True)
class Shown:
    turn: int
    at: str
    text: str
    reasons: dict[str, str]  # wording keys, by fact id


@dataclass(frozen=True)
class Verdict:
    turn: int
    verdict: str
    findings: tuple[Finding, ...]


def _contexts(journal: Journal, where: str, *values: object) -> list[Shown]:
    rows = journal.rows(f"SELECT turn, at, text, reasons FROM contexts WHERE {where}", *values)
    return [Shown(turn, at, text, json.loads(reasons)) for turn, at, text, reasons in rows]


def add_context(journal: Journal, shown: Shown) -> None:
    query = "REPLACE INTO contexts (turn, at, text, reasons) VALUES (?, ?, ?, ?) RETURNING number"
    number = journal.value(query, shown.turn, shown.at, shown.text, json.dumps(shown.reasons, separators=(",", ":")))
    journal.rows("DELETE FROM contexts WHERE number <= ?", number - CONTEXTS_KEPT)


def context_of(journal: Journal, turn: int) -> Shown | None:
    return next(iter(_contexts(journal, "turn = ?", turn)), None)


def owners_last_context(journal: Journal) -> Shown | None:
    theirs = "SELECT 1 FROM turns WHERE turns.number = contexts.turn AND sender = 'owner' AND role = 'message'"
    return next(iter(_contexts(journal, f"EXISTS ({theirs}) ORDER BY number DESC LIMIT 1")), None)


def note_reason(journal: Journal, fact: str, reason: str, *, since: str) -> None:
    """In the contexts after that time, unless they have a reason for it already."""
    query = "UPDATE contexts SET reasons = json_insert(reasons, ?, ?) WHERE unixepoch(at) >= unixepoch(?)"
    journal.rows(query, f'$."{fact}"', reason, since)


def contexts(journal: Journal) -> list[Shown]:
    """Newest first."""
    return _contexts(journal, "1 ORDER BY number DESC")


def rewrite_context(journal: Journal, turn: int, text: str) -> None:
    journal.rows("UPDATE contexts SET text = ? WHERE turn = ?", text, turn)


def erase_from_contexts(journal: Journal, words: str) -> None:
    journal.rows("UPDATE contexts SET text = replace(text, ?1, '…') WHERE instr(text, ?1)", words)
    journal.owe_emptying()


def _verdicts(journal: Journal, where: str, *values: object) -> list[Verdict]:
    return [
        Verdict(turn, verdict, tuple(Finding(*each) for each in json.loads(findings or "[]")))
        for turn, verdict, findings in journal.rows(f"SELECT * FROM verdicts WHERE {where}", *values)
    ]


def save_verdict(journal: Journal, verdict: Verdict) -> None:
    pairs = [(each.kind, each.reason) for each in verdict.findings]
    findings = json.dumps(pairs, ensure_ascii=False) if pairs else ""
    journal.rows("REPLACE INTO verdicts VALUES (?, ?, ?)", verdict.turn, verdict.verdict, findings)


def verdict_of(journal: Journal, turn: int) -> Verdict | None:
    return next(iter(_verdicts(journal, "turn = ?", turn)), None)


def with_findings(journal: Journal) -> list[Verdict]:
    return _verdicts(journal, "findings != ''")


def envelopes(journal: Journal, groups: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    """By turn, what the host put around a message, where that holds all of one group."""
    where, words = holding_one_group("sent", groups)
    return journal.rows(f"SELECT number, replace(sent, text, '') FROM turns WHERE sent NOTNULL AND {where}", *words)


def drop_envelope(journal: Journal, turn: int) -> None:
    journal.rows("UPDATE turns SET sent = NULL WHERE number = ?", turn)
