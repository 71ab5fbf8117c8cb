"""The first step for a message: on disk as it was sent, secrets removed, before anything reads it."""

from dataclasses import dataclass, replace

from yanli import events as e
from yanli.engine.workspace import HURRY, Workspace
from yanli.initiative import runs
from yanli.memory import exchange
from yanli.reading import envelopes
from yanli.security.secrets import REMOVED, redact
from yanli.store import conversations, turns
from yanli.store.turns import Turn
from yanli.text import clean

# Ends each instruction that sends a reply back. Hosts may pass that on as if it were a new message.
AGAIN = "[yanli-again]"


@dataclass(frozen=True)
class Recorded:
    event: e.Message  # with the sender that we take it to be from
    turn: Turn
    text: str  # for the reader
    owner: str  # the two turns before it, by speaker
    agent: str
    warnings: tuple[str, ...]


def message(workspace: Workspace, event: e.Message) -> Recorded | None:
    """None for our own words, handed back by the host."""
    raw = envelopes.without_our_block(clean(event.text))
    sent = redact(raw)
    text = envelopes.unwrap(sent)
    run = runs.started_by(text)
    if run and event.sender == "owner":  # a turn that we started, whatever the host says
        event = replace(event, sender="system")
    said = text if event.sender == "owner" else ""
    with workspace.desk(event.at, said=said, patience=HURRY, embed_after=False) as desk:
        conversation = conversations.get(desk.journal, event.session)
        if AGAIN in raw and conversation.sent_back:
            return None
        if envelopes.follows_compaction(raw) and not event.imported:
            conversation = exchange.compacted(desk, conversation)
        turn = exchange.add_message(desk, event, replace(conversation, run=run), text, sent)
        before = turns.just_before(desk.journal, turn, conversation.since)
        warnings = (desk.say("secret_removed"),) if sent.count(REMOVED) > raw.count(REMOVED) else ()
    return Recorded(event, turn, turn.text, *before, warnings)
