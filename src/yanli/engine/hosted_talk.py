"""What adapters need of a conversation besides its turns, and the rules that hold for all of them."""

from typing import Any

from yanli import answers as a
from yanli import events as e
from yanli import host_events as h
from yanli.acts.privacy import AsksToForget
from yanli.conduct import deciding
from yanli.desk import Desk
from yanli.engine import erasing, indexing, replies
from yanli.engine.workspace import Workspace
from yanli.memory import block, context, matching, recovery
from yanli.reading import envelopes
from yanli.security import approvals, holds
from yanli.store import acts, conversations, facts, hidden, turns
from yanli.store.off_record import MARK
from yanli.text import clean, fold, quote

_NOTES, _CONVERSATIONS, _ALL = 20, 2000, -1
_FOR_NOTES = 5.0  # seconds


def history(workspace: Workspace, event: h.History) -> tuple[h.Said, ...]:
    """A reply with no ref was sent back, and a note is no part of the talk."""
    with workspace.desk(event.at) as desk:
        found = turns.latest(desk.journal, event.session, _ALL, conversations.get(desk.journal, event.session).since)
    talked = (turn for turn in reversed(found) if (turn.ref or turn.role == "tool") and turn.text != MARK)
    return tuple(h.Said(turn.id, turn.role, turn.ref, turn.text) for turn in talked)


def hidden_in(workspace: Workspace, event: h.Hidden) -> frozenset[str]:
    with workspace.journal.transaction(write=False):
        return frozenset(each.id for each in hidden.every(workspace.journal) if each.session == event.session)


def sessions(workspace: Workspace, event: h.Conversations) -> tuple[str, ...]:
    with workspace.desk(event.at) as desk:
        return tuple(each.session for each in conversations.newest(desk.journal, _CONVERSATIONS) if each.last_message)


def briefing(workspace: Workspace, event: h.Briefing) -> str:
    asking = e.Message("", **common_fields(event))
    workspace.meaning.load()
    indexing.read_for(workspace.unlocked_desk(event.at), _FOR_NOTES)
    with workspace.desk(event.at) as desk:
        page = block.Block(desk, desk.settings.recovery_bytes, ("holds", *recovery.SECTIONS))
        held = (block.Item(hold.id, quote(hold.text, 200)) for hold in holds.shown(desk, asking))
        page.fill("holds", held, page.room // 8)
        notes = facts.of_session(desk.journal, event.session, _NOTES)
        page.fill("from_state", (block.of_fact(desk, note) for note in notes), page.room // 3)
        source = recovery.where_we_were(desk, asking, conversations.get(desk.journal, event.session))
        recovery.fill(desk, page, asking, source, turns.last_number(desk.journal) + 1)
        return f"{context.for_work(desk, clean(event.topic))}\n{page.text()}".strip()


def last_words(workspace: Workspace, event: h.LastWords) -> a.ReplyAnswer:
    return a.ReplyAnswer() if envelopes.follows_compaction(event.text) else replies.reply(workspace, event)


def agent_forgets(workspace: Workspace, event: h.AgentForgets) -> a.ForgetAnswer:
    """A model erases only what the owner has asked for in this very request, and never a hold."""
    text = clean(event.text)
    with workspace.desk(event.at, thorough=True) as desk:
        if not _was_asked_to_forget(desk, event):
            return a.ForgetAnswer((), desk.say("owner_only"))
        which: dict[str, Any] = {"fact": text} if matching.by_id(desk, text).facts else {"text": text}
    return erasing.erase(workspace, e.Forget(**which, cautious=True, **common_fields(event)))


def _was_asked_to_forget(desk: Desk, event: h.AgentForgets) -> bool:
    if event.sender != "owner" or event.ref is None:
        return event.sender == "owner"
    request = turns.by_ref(desk.journal, event.session, "message", event.ref)
    return bool(request and acts.of_kind(desk.journal, request.number, AsksToForget))


def would_approve(workspace: Workspace, event: h.WouldApprove) -> bool:
    with workspace.desk(event.at) as desk:
        waiting = approvals.live(desk, "waiting")
        return bool(deciding.spoken(desk, event.text)) or any(each.id in fold(event.text) for each in waiting)


def common_fields(event: e.Event[Any]) -> dict[str, Any]:
    """The fields that every event has."""
    return {name: getattr(event, name) for name in vars(e.Event())}
