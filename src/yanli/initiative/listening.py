"""What a live turn means for commitments, notices, patterns and onboarding."""

from collections.abc import Mapping, Sequence

from yanli.answers import Finding
from yanli.desk import Desk, Remark
from yanli.initiative import answering, decisions, inbox, moving, promises, reminders, runs, settling, stopping, watches
from yanli.store import requests
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.store.vectors import Vector


def hear_owner(
    desk: Desk, turn: Turn, own: str, chances: Mapping[str, float], vector: Vector | None, stated: Sequence[Fact]
) -> list[Remark]:
    told = _hear_request(desk, turn, own, chances)
    if not told and own:
        told = settling.hear(desk, turn, own)
        decisions.hear(desk, () if told else stated)
        states = chances["draft_change"] >= 0.4 or any(fact.tier in {"rule", "form"} for fact in stated)
        if max(chances["request"], chances["task"]) >= 0.3 and not states and len(own) < 300:
            requests.add(desk.journal, turn.number, desk.clock, vector)
    remarks = [Remark("tracked", each) for each in told]
    return remarks + (inbox.along_with_turn(desk) + runs.recent_results(desk) if turn.private else [])


def _hear_request(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[str]:
    """The first reading that fits is the only one. Returns what was done."""
    just = inbox.take_just_told(desk) if turn.private else []
    if stopping.is_asked(own):
        stop, anew = stopping.split(own)
        return (stopping.hear(desk, turn, stop) if turn.private else []) + reminders.hear(desk, turn, anew, chances)
    return (
        stopping.take_back(desk, turn, own)
        or (answering.hear(desk, turn, own, chances, just) if turn.private else [])
        or moving.hear(desk, turn, own)
        or watches.hear(desk, turn, own, chances)
        or reminders.hear(desk, turn, own, chances)
    )


def hear_reply(desk: Desk, reply: Turn, asked: Turn | None, parts: Mapping[str, str]) -> list[Finding]:
    """Only what is promised to the owner is tracked: a job's promise would start another job, and so on."""
    if reply.sender != "owner" or promises.is_ghostwritten(reply, asked):
        return []
    if "promises" in parts:
        return list(filter(None, [promises.hear(desk, reply, asked, parts["promises"])]))
    if "claims_done" in parts:
        promises.hear_kept(desk, parts["claims_done"])
    return []
