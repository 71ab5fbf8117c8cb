"""The owner's say on proposals: list, approve, reject and undo."""

import json
import re
from typing import Any

from yanli.answers import ProposalInfo
from yanli.conduct import limits, proposing, rule_files
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.store import notices
from yanli.store.proposals import Proposal, Status, proposals
from yanli.text import fold
from yanli.wording import cue, tell

_SPOKEN = re.compile(
    r"\W*(?P<verb>approve|accept|批准|接受|同意|reject|dismiss|拒绝|undo|撤销)"
    r" ?(?:the |这个)?(?:proposal|提案)? ?(?P<id>[a-z0-9]{8})?\W*"
)
_VERBS = {"reject": "reject", "dismiss": "reject", "拒绝": "reject", "undo": "undo", "撤销": "undo"}


def listed(desk: Desk) -> list[ProposalInfo]:
    """Those that wait come first, rivals for one file in order of merit."""
    found = [describe(desk, each) for each in proposals.where(desk.journal, "1 ORDER BY rowid DESC LIMIT 200")]
    waiting = [each for each in found if each.status in {"waiting", "drift"}]
    waiting.sort(key=lambda each: (each.path, limits.rank(each.diff, dict(each.scores))))
    return waiting + [each for each in found if each not in waiting]


def describe(desk: Desk, each: Proposal) -> ProposalInfo:
    diff = desk.redact(rule_files.diff(each.path, each.before, each.after))
    return ProposalInfo(
        each.id,
        each.at,
        each.path,
        each.status,
        diff,
        each.reason,
        each.check_command,
        each.verdict,
        json.loads(each.scores),
    )


def may_be_spoken(text: str) -> bool:
    return len(text) < 40 and bool(_SPOKEN.fullmatch(fold(text)))


def spoken(desk: Desk, text: str) -> tuple[Any, str] | None:
    """The action and the proposal that a chat message names. With no id, it is the only one that waits."""
    said = _SPOKEN.fullmatch(fold(text))
    if not said or not (said["id"] or cue("a_proposal").search(text)):
        return None
    named = (
        [said["id"]]
        if said["id"]
        else [each.id for each in proposals.where(desk.journal, "status IN ('waiting', 'drift')")]
    )
    known = len(named) == 1 and proposals.get(desk.journal, named[0])
    return (_VERBS.get(said["verb"], "approve"), named[0]) if known else None


def decide(desk: Desk, action: str, id: str) -> tuple[Proposal, str]:
    """An approved change is applied here. The caller then runs its check, and calls `roll_back` if that fails."""
    proposal = proposals.get(desk.journal, id.strip())
    allowed = {"applied"} if action == "undo" else {"waiting", "drift"}
    if not proposal or proposal.status not in allowed:
        raise YanliError(
            "not_found",
            tell(
                "no_such_proposal", id=repr(id[:20]), states=" / ".join(tell(f"is_{each}") for each in sorted(allowed))
            ),
        )
    drift = proposal.status == "drift"
    if action == "approve":
        _swap(desk, proposal, proposal.after if drift else proposal.before, proposal.after, "applied")
        return proposal, desk.say("proposal_applied", path=proposal.path, id=proposal.id)
    if action == "undo" or drift:
        _swap(desk, proposal, proposal.after, proposal.before, "undone")
        return proposal, desk.say("proposal_undone", path=proposal.path, id=proposal.id)
    _close(desk, proposal, "rejected")
    return proposal, desk.say("proposal_rejected", id=proposal.id, verdict="")


def roll_back(desk: Desk, proposal: Proposal) -> str:
    _swap(desk, proposal, proposal.after, proposal.before, "rolled_back")
    return desk.say("proposal_rolled_back", path=proposal.path, id=proposal.id)


def _swap(desk: Desk, proposal: Proposal, expected: bytes | None, wanted: bytes | None, status: Status) -> None:
    now = rule_files.content(desk, proposal.path)
    if now not in {expected, wanted}:
        raise YanliError(
            "stale",
            tell("proposal_stale", path=proposal.path, id=proposal.id),
        )
    if now != wanted:
        rule_files.put(desk, proposal.path, wanted)
    proposing.approve_as_is(desk, proposal.path)
    _close(desk, proposal, status)


def _close(desk: Desk, proposal: Proposal, status: Status) -> None:
    proposals.change(desk.journal, proposal.id, status=status)
    notices.close_about(desk.journal, proposal.id)
