"""A screened message becomes a turn in the journal, where it is unread until its acts are applied."""

from dataclasses import dataclass, replace

from yanli import events as e
from yanli.engine.workspace import Workspace
from yanli.memory import exchange, forget
from yanli.store import conversations, off_record, turns
from yanli.store.off_record import MARK
from yanli.store.spool import Entry
from yanli.store.turns import Turn


@dataclass(frozen=True)
class Recorded:
    event: e.Message
    turn: Turn  # with all its words, even if the journal has fewer
    owner: str  # the two turns before it, by speaker
    agent: str
    warnings: tuple[str, ...]
    ended_incognito: bool


def message(workspace: Workspace, entry: Entry) -> Recorded:
    """After a crash it is done again, and finds its turn."""
    kept, event, screening = entry.event, entry.whole or entry.event, entry.screening
    assert isinstance(kept, e.Message)
    assert isinstance(event, e.Message)
    said = event.text if event.sender == "owner" else ""
    with workspace.desk(kept.at, said=said, embed_after=False) as desk:
        journal, unrecorded = desk.journal, workspace.unrecorded
        begun = turns.by_id(journal, entry.turn_id)
        if begun and screening.marked and begun.text != MARK:  # an overlay's reading found it to be off the record
            forget.unrecord(desk, begun)
            begun = turns.get(journal, begun.number)
        known = begun or turns.by_ref(journal, event.session, "message", event.ref)
        conversation = replace(conversations.get(journal, event.session), run=screening.run)
        if screening.follows_compaction:
            conversation = exchange.compacted(desk, conversation)
        before = unrecorded.said_before(journal, conversation, known)

        was, mode, marked = off_record.get(journal, event.session).mode, screening.mode, screening.marked
        if was != screening.was and was in {"conversation", "next"} and not known:  # since the message was screened
            mode, marked = "conversation" if was == "conversation" else mode or "message", True
        if known:
            turn = known
        elif marked:
            turn = exchange.add_mark(desk, event, conversation, entry.turn_id)
        else:
            turn = exchange.add_message(desk, kept, conversation, kept.text, screening.sent or kept.text, entry.turn_id)
        off_record.put(journal, event.session, mode, desk.clock, turn.number if turn.text == MARK else None)
        if mode in {"", "secret"}:
            unrecorded.drop(event.session)
        else:
            unrecorded.keep(turn := exchange.with_words(turn, event, event.text))
        warnings = (desk.say("secret_removed"),) if screening.lost_a_secret else ()
    return Recorded(replace(event, at=kept.at), turn, *before, warnings, screening.was == "conversation" != mode)
