"""Keeping the verdict on a reply or a tool call, without its secrets."""

from collections.abc import Iterable
from dataclasses import replace

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.store import traces
from yanli.store.traces import Shown, Verdict
from yanli.store.turns import Turn
from yanli.text import clean, clip

_FINDINGS, _REASON = 12, 600  # the most that one turn keeps, and characters in each


def note(desk: Desk, turn: Turn | None, verdict: str, findings: Iterable[Finding | None], told: str | None) -> None:
    """`told` is what the model is given with the verdict. A guard may fail before there is a turn."""
    if not turn:
        return
    found = [replace(each, reason=clip(desk.redact(clean(each.reason)), _REASON)) for each in findings if each]
    traces.save_verdict(desk.journal, Verdict(turn.number, verdict, tuple(found[:_FINDINGS])))
    if told:
        traces.add_context(
            desk.journal, Shown(turn.number, desk.at, clip(desk.redact(clean(told)), traces.LONGEST_TOLD), {})
        )
