"""Proposed changes to the agent's own rules, and the owner's say on them."""

from yanli import answers as a
from yanli import events as e
from yanli.conduct import deciding, proposing
from yanli.desk import Remark
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import runs
from yanli.reading.proposals import decision
from yanli.security import approvals
from yanli.store import acts
from yanli.store.proposals import proposals as stored
from yanli.store.turns import Turn
from yanli.text import clean
from yanli.wording import tell


def propose(workspace: Workspace, event: e.Propose) -> a.ProposalsAnswer:
    with workspace.desk(event.at) as desk:
        if not event.private:
            return a.ProposalsAnswer(note=desk.say("private_only"))
        waited = {each.id for each in stored.where(desk.journal, "status = 'waiting'")}
        made = proposing.asked(desk, event)
        if made.check_command and made.status == "waiting" and made.id not in waited:
            approvals.note_check(desk, made.id, made.check_command)
        note = desk.say(f"proposal_{made.status}", id=made.id, verdict=made.verdict)
        return a.ProposalsAnswer((deciding.describe(desk, made),), note)


def proposals(workspace: Workspace, event: e.Proposals) -> a.ProposalsAnswer:
    with workspace.desk(event.at) as desk:
        if event.sender != "owner" or not event.private:
            return a.ProposalsAnswer(note=desk.say("private_only"))
        if event.action == "list":
            return a.ProposalsAnswer(tuple(deciding.listed(desk)))
        asked = stored.get(desk.journal, clean(event.proposal).strip()) if event.action == "approve" else None
        changed = asked and asked.check_command and approvals.note_check(desk, asked.id, asked.check_command)
    if asked and changed:  # outside the desk, so that the next approval is of the new content
        raise YanliError("stale", tell("check_changed", check=asked.check_command, id=asked.id))
    with workspace.desk(event.at) as desk:
        proposal, note = deciding.decide(desk, event.action, clean(event.proposal))
    check = proposal.check_command if event.action == "approve" else None
    if check and not (checked := runs.check(check, workspace.journal.workspace)).passed:
        with workspace.desk(event.at) as desk:
            note = runs.with_output(desk, deciding.roll_back(desk, proposal), desk.redact(checked.printed))
    return a.ProposalsAnswer(note=note)


def decide_spoken(workspace: Workspace, event: e.Message, turn: Turn) -> list[Remark]:
    """ "approve k7q2m9xd", said in a chat. Its check may take a minute, so it is done apart from the other acts."""
    if event.sender != "owner" or event.imported or not event.private or not decision(turn.text):
        return []
    if workspace.journal.is_overlay:  # it changes files, so it waits for the journal
        return []
    with workspace.desk(event.at) as desk:
        said = deciding.spoken(desk, turn.text)
        if not said or not said.proposal:
            return []
        acts.add(desk.journal, turn.number, [said], "wording")
    asked = e.Proposals(said.action, proposal=said.proposal, at=event.at, sender="owner", audience="private")
    try:
        return [Remark("tracked", proposals(workspace, asked).note)]
    except YanliError as error:
        return [Remark("tracked", error.message)]
