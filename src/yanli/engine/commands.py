"""What the owner or the agent asks for outright."""

from contextlib import suppress

from yanli import answers as a
from yanli import events as e
from yanli import host_events as h
from yanli.engine import erasing, forgetting, hosted_talk, indexing, upgrade
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import inbox as notices
from yanli.initiative import job_list, reminder_tool
from yanli.memory import asked, markdown, pages, shared
from yanli.memory import search as searching
from yanli.reading import privacy
from yanli.security.secrets import REMOVED, redact
from yanli.store import hidden, index, off_record
from yanli.text import clean

_FOR_NOTES, FOR_THE_LOCK = 5.0, 0.3  # seconds that a search gives to new notes, and waits to write


def refusal(workspace: Workspace, event: e.Event[object]) -> object | None:
    """The answer to an event that is there to save something, if its conversation is off the record."""
    adds = isinstance(event, e.Jobs | e.Reminders) and event.action == "add"
    if not isinstance(event, e.Remember | e.Propose) and not adds:
        return None
    with workspace.desk(event.at) as desk:
        if not workspace.unrecorded.applies(desk, event):
            return None
        note = desk.say("not_kept")
    if isinstance(event, e.Remember):
        return a.RememberAnswer((), note)
    if isinstance(event, e.Reminders):
        return a.RemindersAnswer(note)
    return a.ProposalsAnswer(note=note) if isinstance(event, e.Propose) else a.JobsAnswer(note)


def incognito(workspace: Workspace, session: str | None, *, on: bool) -> str:
    """For one conversation, or for all."""
    with workspace.desk() as desk:
        if session is None:
            off_record.put_everywhere(desk.journal, desk.clock, on=on)
            return desk.say("incognito_everywhere" if on else "incognito_off_everywhere")
        off_record.put(desk.journal, session, "conversation" if on else "message", desk.clock)
        return desk.say("incognito_on" if on else "incognito_off")


def remember(workspace: Workspace, event: e.Remember) -> a.RememberAnswer:
    text = redact(privacy.without_private(clean(event.text))).strip()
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
    if event.asked_in is not None:
        asking = h.AgentForgets(event.fact or event.text or "", event.asked_in, **hosted_talk.common_fields(event))
        return hosted_talk.agent_forgets(workspace, asking)
    return erasing.erase(workspace, event)


def undo_forget(workspace: Workspace) -> str:
    with workspace.desk(thorough=True) as desk:
        if not (waiting := hidden.every(desk.journal)):
            raise YanliError("not_found", desk.say("nothing_hidden"))
        return forgetting.undo(desk, waiting[0])


def search(workspace: Workspace, event: e.Search) -> a.SearchAnswer:
    query = clean(event.query[:4000]).strip()
    workspace.meaning.load()
    vector = workspace.meaning.embed_one(query) if query else None
    desk = workspace.unlocked_desk(event.at)
    with suppress(YanliError):  # a journal that is locked or cannot be written answers with what it has
        indexing.finish_turns(desk, FOR_THE_LOCK)
        indexing.read_for(desk, _FOR_NOTES, FOR_THE_LOCK)
        with workspace.desk(event.at, patience=FOR_THE_LOCK):
            pass
    with desk.journal.transaction(write=False):
        if vector is not None:
            desk.vectors.refresh(desk.journal)
        only = None if event.private else index.shared_in(desk.journal, event.session)
        hits = searching.find(desk, query, vector, min(event.limit, 1000), only)
        allowed = [] if event.private else shared.hits(desk, event.session, query, vector)
    return a.SearchAnswer((*allowed, *hits)[: event.limit])


def ready(workspace: Workspace, event: e.Ready) -> a.ReadyAnswer:
    workspace.meaning.load()
    indexing.read_all(workspace.unlocked_desk(event.at))
    upgrading = True
    while upgrading:
        with workspace.desk(event.at, embed_after=False) as desk:
            upgrading = upgrade.is_owed(desk) or pages.is_behind(desk)
    indexing.embed_all(desk)
    return a.ReadyAnswer(workspace.meaning.loaded)


def jobs(workspace: Workspace, event: e.Jobs) -> a.JobsAnswer:
    with workspace.desk(event.at) as desk:
        return job_list.handle(desk, event)


def reminders(workspace: Workspace, event: e.Reminders) -> a.RemindersAnswer:
    with workspace.desk(event.at) as desk:
        return reminder_tool.handle(desk, event)


def inbox(workspace: Workspace, event: e.Inbox) -> a.InboxAnswer:
    with workspace.desk(event.at) as desk:
        return notices.handle(desk, event)
