"""What the model was shown at each turn, and the verdict on each reply and tool call. Only the newest are kept."""

import json
from dataclasses import dataclass

from yanli.answers import Finding
from yanli.store.journal import Journal

CONTEXTS_KEPT = 2000
VERDICTS_KEPT = 50_000  # counted in turns of any kind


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


def context_texts(journal: Journal) -> dict[int, str]:
    """By turn."""
    return dict(journal.rows("SELECT turn, text FROM contexts"))


def rewrite_context(journal: Journal, turn: int, text: str) -> None:
    journal.rows("UPDATE contexts SET text = ? WHERE turn = ?", text, turn)


def _verdicts(journal: Journal, where: str, *values: object) -> list[Verdict]:
    return [
        Verdict(turn, verdict, tuple(Finding(*each) for each in json.loads(findings or "[]")))
        for turn, verdict, findings in journal.rows(f"SELECT * FROM verdicts WHERE {where}", *values)
    ]


def save_verdict(journal: Journal, verdict: Verdict) -> None:
    pairs = [(each.kind, each.reason) for each in verdict.findings]
    findings = json.dumps(pairs, ensure_ascii=False) if pairs else ""
    journal.rows("REPLACE INTO verdicts VALUES (?, ?, ?)", verdict.turn, verdict.verdict, findings)
    journal.rows("DELETE FROM verdicts WHERE turn <= ?", verdict.turn - VERDICTS_KEPT)


def verdict_of(journal: Journal, turn: int) -> Verdict | None:
    return next(iter(_verdicts(journal, "turn = ?", turn)), None)


def with_findings(journal: Journal) -> list[Verdict]:
    return _verdicts(journal, "findings != ''")
