"""The first step for a message: on disk as it was sent, less its secrets and whatever is off the record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yanli import events as e
from yanli.acts import Act
from yanli.acts.privacy import ForgetLast, ForgetThat, OffRecord, OnRecord, Unforget
from yanli.desk import Desk
from yanli.engine import forgetting
from yanli.engine.off_record import is_ruled_out
from yanli.engine.workspace import HURRY, Workspace
from yanli.host_events import AGAIN
from yanli.initiative import runs
from yanli.memory import exchange
from yanli.reading import envelopes, privacy, voice
from yanli.security import approvals, secrets
from yanli.store import conversations, off_record, turns
from yanli.store.off_record import MARK, Mode
from yanli.store.turns import Turn
from yanli.text import clean


@dataclass(frozen=True)
class Recorded:
    event: e.Message  # with the sender that we take it to be from
    turn: Turn  # with all its words, even if the journal has fewer
    text: str  # for the reader
    owner: str  # the two turns before it, by speaker
    agent: str
    warnings: tuple[str, ...]
    ended_incognito: bool


def message(workspace: Workspace, event: e.Message) -> Recorded | None:
    """None for our own words, handed back by the host."""
    raw = envelopes.without_our_block(clean(event.text))
    sent, labelled = secrets.take_out(raw)
    text = envelopes.unwrap(sent)
    run = runs.started_by(text)
    if (run or envelopes.is_automatic(text)) and event.sender == "owner":  # whatever the host says, no person wrote it
        event = replace(event, sender="system")
    said = text if event.sender == "owner" else ""
    with workspace.desk(event.at, said=said, patience=HURRY, embed_after=False) as desk:
        journal, unrecorded = desk.journal, workspace.unrecorded
        conversation = replace(conversations.get(journal, event.session), run=run)
        if AGAIN in raw and conversation.sent_back:
            return None
        if envelopes.follows_compaction(raw) and not event.imported:
            conversation = exchange.compacted(desk, conversation)
        known = turns.by_ref(journal, event.session, "message", event.ref)
        before = turns.just_before(journal, event.session, conversation.since, known.number if known else None)
        before = unrecorded.just_before(event.session) or before
        standing = off_record.get(journal, event.session)
        was = standing.mode

        given = secrets.answering(before[1], text, again=was == "secret") if event.sender != "system" else []
        sent, text = secrets.without(sent, given), secrets.without(text, given)
        if given or labelled:
            unrecorded.note_secrets(event.session, [*given, *labelled])

        mode = _mode(desk, event, text, was) or ("message" if known and known.text == MARK else "")
        public = privacy.without_private(sent)
        kept = text if public == sent else envelopes.unwrap(public)
        if mode or (public != sent and not kept):
            turn = known or exchange.add_mark(desk, event, conversation)
        else:
            # A host's summary, or its quotation of an earlier message, would bring back what was kept off the record.
            bare = standing.at or envelopes.follows_compaction(raw)
            turn = exchange.add_message(desk, event, conversation, kept, kept if bare else public)
        mode = mode or ("message" if public != sent else "secret" if given else "")
        off_record.put(journal, event.session, mode, desk.clock, turn.number if turn.text == MARK else None)
        if mode in {"", "secret"}:
            unrecorded.drop(event.session)
        else:
            unrecorded.keep(turn := exchange.with_words(turn, event, privacy.without_tags(text)))
        removed = sent.count(secrets.REMOVED) > raw.count(secrets.REMOVED)
        warnings = (desk.say("secret_removed"),) if removed else ()
    return Recorded(event, turn, turn.text, *before, warnings, was == "conversation" != mode)


def _mode(desk: Desk, event: e.Message, text: str, was: Mode) -> Mode:
    """Decided before anything is written, so by cues and wording alone."""
    acts = _glance(desk, event.session, text) if event.sender == "owner" else []
    if was == "next" and (event.sender != "owner" or not text):
        return was
    if was == "message" and event.sender == "owner" and not text:  # the host reports on the work that it began
        return was
    lingers = was == "next" or (was == "message" and _was_held(desk, event.session)) or is_ruled_out(desk, event)
    return mode_after(was if was == "conversation" else "", acts) or ("message" if lingers else "")


def _glance(desk: Desk, session: str, text: str) -> list[Act]:
    """Words that may be somebody else's keep this one message off the record, and do no more."""
    scene = forgetting.scene(desk, session)
    if not (acts := privacy.glance(text, scene)):
        return []
    sure = privacy.glance(voice.surely_own(text), scene)
    return [each for each in acts if each in sure] or [OffRecord(words="")] * bool(mode_after("", acts))


def _was_held(desk: Desk, session: str) -> bool:
    """The owner's answer to a call that was held off the record leads to that very call."""
    last = conversations.get(desk.journal, session).last_message or 0
    return any(each.session == session and (each.turn or 0) > last for each in approvals.live(desk, "waiting"))


def mode_after(mode: Mode, acts: Sequence[Act]) -> Mode:
    for act in acts:
        if isinstance(act, OnRecord):
            mode = "" if act.at_once else "message"
        elif isinstance(act, OffRecord) and mode != "conversation":
            mode = act.lasts
        elif isinstance(act, ForgetThat | ForgetLast | Unforget):  # the request names what it wants gone
            mode = mode if mode in {"next", "conversation"} else "message"
    return mode
