"""Events that leave nothing on disk.

Such an event is handled like any other, in a transaction that is then rolled back. So whatever a part writes is
gone unless `_Guards` names it. What the guards need of the conversation waits in this process's memory, and is laid
over the journal again for the next event.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from yanli import events as e
from yanli import host_events as h
from yanli.desk import Desk
from yanli.engine import projects
from yanli.memory import capture
from yanli.security import secrets
from yanli.security.holds import note_met
from yanli.store import actions, acts, conversations, decisions, off_record, turns
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.store.journal import Journal, setting
from yanli.store.off_record import MARK
from yanli.store.permissions import Approval, Hold, approvals, holds
from yanli.store.state import Slot
from yanli.store.turns import Turn

# These belong to the conversation's last message, and are off the record if it was.
_ANSWERS = (e.Reply, e.ToolCall, e.ToolResult, e.Recover, h.History)
_ANSWERING: ContextVar[e.Event[object] | None] = ContextVar("answering", default=None)
_SCREENED = ContextVar("screened", default=False)
# What goes to disk of the conversation and of the journal's state. None of it can hold words.
_OF_CONVERSATION = (*decisions.FLAGS, "since", "last_message", "compacted", "context_used", "run")
_OF_STATE = [Slot[Any](name, None) for name in ("faults", *decisions.STATE)]
_TURNS, _SESSIONS, _SECRETS = 120, 50, 20  # the most that a process keeps in memory


@dataclass
class _Memory:
    """One conversation, since it went off the record."""

    turns: list[Turn] = field(default_factory=list)
    acts: list[tuple[Any, ...]] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # of its holds and approvals, by id
    guesses: list[Hold] = field(default_factory=list)  # holds that are only guessed are never stored
    conversation: Conversation | None = None


@dataclass(frozen=True)
class _Guards:
    holds: dict[str, Hold]
    approvals: dict[str, Approval]
    conversation: Conversation
    state: list[Any]
    last_turn: int


def is_ruled_out(desk: Desk, event: e.Event[object]) -> bool:
    """By the host, the settings or the terminal, whatever is said."""
    return event.incognito or projects.is_excluded(desk, event) or off_record.EVERYWHERE.get(desk.journal)


class Unrecorded:
    """What one process knows of a workspace and may not write down."""

    def __init__(self) -> None:
        self._memories: dict[str, _Memory] = {}
        self._secrets: dict[str, list[str]] = {}

    @contextmanager
    def during(self, event: e.Event[object], *, screened: bool = False) -> Iterator[None]:
        """`screened`: it has waited, and whoever heard it has taken its secrets out."""
        if isinstance(event, e.Reset) and not screened:
            self._secrets.pop(event.session, None)
        kept_from_a_group = isinstance(event, h.TellOwner) and event.kind == "security"
        answering = event if isinstance(event, _ANSWERS) or type(event) is e.Event or kept_from_a_group else None
        # The agent's tools may not know their conversation.
        sessions = list(self._secrets) if isinstance(event, e.Remember) else [event.session]
        known = [each for name in sessions for each in self._secrets.get(name, ())]
        with setting(_ANSWERING, answering), setting(_SCREENED, screened), secrets.also_removing(known):
            yield

    def for_an_overlay(self) -> "Unrecorded":
        """An overlay's turns have numbers of their own. The secrets are shared."""
        copy = Unrecorded()
        copy._memories = {session: replace(each) for session, each in self._memories.copy().items()}
        copy._secrets = self._secrets
        return copy

    def note_secrets(self, session: str, found: list[str]) -> None:
        self._secrets[session] = [*self._secrets.pop(session, ()), *found][-_SECRETS:]
        for oldest in list(self._secrets)[:-_SESSIONS]:
            self._secrets.pop(oldest, None)

    def keep(self, turn: Turn) -> None:
        memory = self._memory(turn.session)
        memory.turns = [*(each for each in memory.turns if each.id != turn.id), turn]

    def drop_from(self, turn: Turn) -> None:
        memory = self._memory(turn.session)
        memory.turns = [each for each in memory.turns if each.number < turn.number]

    def said_before(self, journal: Journal, conversation: Conversation, turn: Turn | None) -> tuple[str, str]:
        """The message before this turn or the next, and the reply to it, on the record or off it."""
        session = conversation.session
        said = [each for each in self._memories.get(session, _Memory()).turns if each.role != "tool"]
        said = [each for each in said if not turn or each.number < turn.number]
        if not said:
            return turns.just_before(journal, session, conversation.since, turn.number if turn else None)
        message = next((each.text for each in reversed(said) if each.role == "message"), "")
        return message, said[-1].text if said[-1].role == "reply" else ""

    def drop(self, session: str) -> None:
        self._memories.pop(session, None)

    def applies(self, desk: Desk, event: e.Event[object]) -> bool:
        mode = off_record.get(desk.journal, event.session).mode
        if mode == "secret" and (event.session in self._secrets or _SCREENED.get()):
            mode = ""
        return is_ruled_out(desk, event) or bool(mode)

    def covers(self, desk: Desk) -> bool:
        """Whether the reply or tool event that is being handled is off the record."""
        return bool((event := _ANSWERING.get()) and self.applies(desk, event))

    @contextmanager
    def cover(self, desk: Desk, event: e.Event[object] | None = None) -> Iterator[Desk]:
        """The desk for this event, or for the reply or tool event that is being handled."""
        event = event or _ANSWERING.get()
        if not event or not self.applies(desk, event):
            yield desk
            return
        journal, memory = desk.journal, self._memory(event.session)
        if not off_record.get(journal, event.session).mode:  # a call's result may not say where it ran
            off_record.put(journal, event.session, "message", desk.clock)
        with journal.rolled_back():
            _lay_over(desk, event.session, memory)
            before = _guards(desk, event.session)
            yield replace(desk, off_record=True)
            after = _guards(desk, event.session)
            _remember(desk, memory, before, after)
        _save(desk, before, after)

    def _memory(self, session: str) -> _Memory:
        self._memories[session] = self._memories.pop(session, _Memory())
        self._memories = dict(list(self._memories.items())[-_SESSIONS:])
        return self._memories[session]


def _guards(desk: Desk, session: str) -> _Guards:
    return _Guards(
        {each.id: each for each in holds.where(desk.journal, "1")},
        {each.id: each for each in approvals.where(desk.journal, "session = ?", session)},
        conversations.get(desk.journal, session),
        [slot.get(desk.journal) for slot in _OF_STATE],
        turns.last_number(desk.journal),
    )


def _with_guards_of(conversation: Conversation, other: Conversation) -> Conversation:
    return replace(conversation, **{name: getattr(other, name) for name in _OF_CONVERSATION})


def _lay_over(desk: Desk, session: str, memory: _Memory) -> None:
    journal = desk.journal
    for turn in memory.turns:
        turns.put(journal, turn)
    acts.put_rows(journal, memory.acts)
    for action in memory.actions:
        actions.put(journal, action)
    for hold in memory.guesses:
        holds.add(journal, hold)
    for id, text in memory.texts.items():
        holds.change(journal, id, text=text)
        approvals.change(journal, id, text=text)
    if memory.conversation:
        stored = conversations.get(journal, session)
        known = replace(memory.conversation, shown=[]) if stored.compacted else memory.conversation
        conversations.save(journal, _with_guards_of(known, stored))


def _remember(desk: Desk, memory: _Memory, before: _Guards, after: _Guards) -> None:
    session, journal = after.conversation.session, desk.journal
    added = [each for each in turns.after(journal, before.last_turn, _TURNS) if each.session == session]
    kept = [*memory.turns, *added]
    # However many calls it takes, the request that they serve stays.
    memory.turns = [each for each in kept[:-_TURNS] if each.number == after.conversation.last_message] + kept[-_TURNS:]
    numbers = [each.number for each in memory.turns]
    memory.acts = acts.rows_of(journal, numbers)
    memory.actions = actions.made_in(journal, session, min(numbers))[-_TURNS:] if numbers else []
    old = {*before.holds, *before.approvals}
    new = {id: each.text for id, each in after.holds.items()} | {id: each.text for id, each in after.approvals.items()}
    memory.texts = {id: text for id, text in new.items() if id in memory.texts or id not in old}
    memory.guesses = [each for each in after.holds.values() if each.until == "guessed" and each.id in memory.texts]
    memory.conversation = after.conversation


def _save(desk: Desk, before: _Guards, after: _Guards) -> None:
    """What the guards must know in any process, without the words."""
    journal = desk.journal
    for hold in (each for id, each in before.holds.items() if id not in after.holds):
        holds.delete(journal, hold.id)
        if hold.until != "next":
            capture.take_back(desk, hold)
    for id, approval in after.approvals.items():
        if approval != before.approvals.get(id):
            known = approvals.get(journal, id)
            approvals.delete(journal, id)
            approvals.add(journal, replace(approval, text=known.text if known else MARK, place=""))
    for slot, old, new in zip(_OF_STATE, before.state, after.state, strict=True):
        if new != old:
            slot.set(journal, new)
    for hold in (each for id, each in after.holds.items() if id not in before.holds and each.until != "guessed"):
        holds.add(journal, replace(hold, text=f"{MARK} {hold.in_brief}"))
        note_met(desk, hold, after.conversation.session)  # its turn will not stay to say where it was made
    stored = conversations.get(journal, after.conversation.session)
    conversations.save(journal, _with_guards_of(stored, after.conversation))
    if message := turns.get(journal, after.conversation.last_message):
        turns.mark_read(journal, message)
    turns.skip_to(journal, after.last_turn)
