"""What the owner or the agent asks for outright."""

from yanli import answers as a
from yanli import events as e
from yanli.conduct import deciding, proposing
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import inbox as notices
from yanli.initiative import job_list, profile, runs
from yanli.memory import asked, markdown
from yanli.memory import search as searching
from yanli.memory.workspace import Workspace
from yanli.security.secrets import REMOVED, redact
from yanli.store import index
from yanli.text import clean


def remember(workspace: Workspace, event: e.Remember) -> a.RememberAnswer:
    text = redact(clean(event.text)).strip()
    by_agent = event.by_agent or event.sender == "system"
    with workspace.desk(event.at, said="" if by_agent or event.sender != "owner" else text) as desk:
        if event.sender == "guest" or not text:
            return a.RememberAnswer((), desk.say("owner_only" if text else "nothing_saved"))
        kept = asked.remember(desk, event, text, by_agent=by_agent)
        secret = [desk.say("secret_removed")] if text.count(REMOVED) > event.text.count(REMOVED) else []
        return a.RememberAnswer(
            asked.as_captured(kept), " ".join([desk.say("remembered"), *secret, *markdown.write_changes(desk)])
        )


def forget(workspace: Workspace, event: e.Forget) -> a.ForgetAnswer:
    if event.text is None and event.fact is None:
        raise YanliError("bad_field", "A `forget` event needs `text` or `fact`.")
    with workspace.desk(event.at, thorough=True) as desk:
        answer = asked.erase(desk, event)
        erase_copies(desk)
    workspace.journal.empty_write_ahead_log()
    return answer


def erase_copies(desk: Desk) -> None:
    """What was forgotten may stand in the profile, and so in our copy of SOUL.md."""
    profile.catch_up(desk, only_erasing=True)
    proposing.from_drift(desk)


def search(workspace: Workspace, event: e.Search) -> a.SearchAnswer:
    query = clean(event.query[:4000]).strip()
    workspace.meaning.load(reranker=True)
    vector = workspace.meaning.embed_one(query) if query else None
    with workspace.desk(event.at, thorough=True) as desk:
        only = None if event.private else index.shared_in(desk.journal, event.session)
        candidates = searching.find(desk, query, vector, min(event.limit, 1000), only)
    return a.SearchAnswer(searching.order(workspace.meaning, query, candidates, event.limit))


def ready(workspace: Workspace, event: e.Ready) -> a.ReadyAnswer:
    workspace.meaning.load(reranker=True)
    with workspace.desk(event.at, thorough=True):
        pass
    workspace.catch_up()
    return a.ReadyAnswer(workspace.meaning.loaded)


def jobs(workspace: Workspace, event: e.Jobs) -> a.JobsAnswer:
    with workspace.desk(event.at) as desk:
        return job_list.handle(desk, event)


def inbox(workspace: Workspace, event: e.Inbox) -> a.InboxAnswer:
    with workspace.desk(event.at) as desk:
        return notices.handle(desk, event)


def propose(workspace: Workspace, event: e.Propose) -> a.ProposalsAnswer:
    with workspace.desk(event.at) as desk:
        if not event.private:
            return a.ProposalsAnswer(note=desk.say("private_only"))
        made = proposing.asked(desk, event)
        note = desk.say(f"proposal_{made.status}", id=made.id, verdict=made.verdict)
        return a.ProposalsAnswer((deciding.describe(desk, made),), note)


def proposals(workspace: Workspace, event: e.Proposals) -> a.ProposalsAnswer:
    with workspace.desk(event.at) as desk:
        if event.sender != "owner" or not event.private:
            return a.ProposalsAnswer(note=desk.say("private_only"))
        if event.action == "list":
            return a.ProposalsAnswer(tuple(deciding.listed(desk)))
        proposal, note = deciding.decide(desk, event.action, clean(event.proposal))
    check = proposal.check_command if event.action == "approve" else None
    if check and not runs.passes(check, workspace.journal.workspace):
        with workspace.desk(event.at) as desk:
            note = deciding.roll_back(desk, proposal)
    return a.ProposalsAnswer(note=note)


def decide_spoken(workspace: Workspace, event: e.Message, text: str) -> str | None:
    """ "approve k7q2m9xd", said in a chat. Returns what came of it, or None if it names no proposal."""
    with workspace.desk(event.at) as desk:
        named = deciding.spoken(desk, text) if event.private else None
    try:
        return (
            named
            and proposals(
                workspace, e.Proposals(named[0], proposal=named[1], at=event.at, sender="owner", audience="private")
            ).note
        )
    except YanliError as error:
        return error.message
