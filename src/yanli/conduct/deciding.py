"""The owner's say on proposals: list, approve, reject and undo."""

import json
from dataclasses import replace

from yanli.acts.replies import Decides
from yanli.answers import ProposalInfo
from yanli.conduct import limits, proposing, rule_files
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.store import notices
from yanli.store.proposals import Proposal, Status, proposals
from yanli.wording import tell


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


def spoken(desk: Desk, text: str) -> Decides | None:
    """What a chat message decides, and of which proposal. With no id, that is the only one that waits."""
    said = desk.reader.conduct.decision(text)
    if not said or said.proposal:
        return said if said and proposals.get(desk.journal, said.proposal) else None
    waiting = proposals.where(desk.journal, "status IN ('waiting', 'drift')")
    return replace(said, proposal=waiting[0].id) if len(waiting) == 1 else None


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
    if now in {expected, wanted}:
        if now != wanted:
            rule_files.put(desk, proposal.path, wanted)
        proposing.approve_as_is(desk, proposal.path)
    else:
        # A change is taken back from whatever the file has become, but is made only to the rules that it was meant for.
        may_merge = status != "applied" or proposing.has_same_rules(now, expected)
        if not may_merge or (merged := rule_files.with_change(now, expected, wanted)) is None:
            key = "proposal_stale" if status == "applied" else "proposal_overwritten"
            raise YanliError("stale", tell(key, path=proposal.path, id=proposal.id))
        rule_files.put(desk, proposal.path, merged)
        proposing.approve_change(desk, proposal.path, expected, wanted)
    _close(desk, proposal, status)


def _close(desk: Desk, proposal: Proposal, status: Status) -> None:
    proposals.change(desk.journal, proposal.id, status=status)
    notices.close_about(desk.journal, proposal.id)
