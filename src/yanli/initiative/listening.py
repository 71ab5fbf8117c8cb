"""What a live turn means for commitments, notices, patterns and onboarding."""

from collections.abc import Mapping, Sequence

from yanli.answers import Finding
from yanli.desk import Desk, Remark
from yanli.initiative import commitments, inbox, runs
from yanli.store import requests
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.store.vectors import Vector


def hear_owner(
    desk: Desk, turn: Turn, own: str, chances: Mapping[str, float], vector: Vector | None, stated: Sequence[Fact]
) -> list[Remark]:
    remarks = inbox.hear(desk, turn, own, chances) if turn.private else []
    remarks = remarks or commitments.hear_request(desk, turn, own, chances)
    if not remarks and own:
        if commitments.reports_settled(own, chances):
            commitments.settle(desk, turn, own, ("reminder", "promise", "task", "decision"))
        commitments.hear_decisions(desk, stated)
        states = any(fact.tier in {"rule", "form"} or "draft_change" in fact.kinds for fact in stated)
        if max(chances["request"], chances["task"]) >= 0.3 and not states and len(own) < 300:
            requests.add(desk.journal, turn.number, desk.clock, vector)
    return remarks + (inbox.along_with_turn(desk) + runs.recent_results(desk) if turn.private else [])


def hear_reply(desk: Desk, reply: Turn, asked: Turn | None, parts: Mapping[str, str]) -> list[Finding]:
    """Only what is promised to the owner is tracked: a job's promise would start another job, and so on."""
    if reply.sender != "owner":
        return []
    if "promises" in parts:
        return list(filter(None, [commitments.hear_promise(desk, reply, asked, parts["promises"])]))
    if "claims_done" in parts:
        commitments.settle(desk, reply, parts["claims_done"], ("promise",))
    return []
