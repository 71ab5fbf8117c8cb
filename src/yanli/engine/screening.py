"""What of an event may rest on disk: neither its secrets nor whatever is off the record.

It is settled before the first write, so it takes no lock and no model.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from yanli import events as e
from yanli import host_events as h
from yanli.acts import Act
from yanli.acts.privacy import ForgetLast, ForgetThat, OffRecord, OnRecord, Unforget
from yanli.desk import Desk
from yanli.engine import forgetting
from yanli.engine.off_record import Unrecorded, is_ruled_out
from yanli.initiative import runs
from yanli.reading import envelopes, privacy, voice
from yanli.security import approvals, secrets
from yanli.store import conversations, off_record, turns
from yanli.store.off_record import MARK, Mode
from yanli.store.spool import Entry, Screening
from yanli.text import clean, without_middle

_SCANNED, _KEPT = 20_000, 1000  # characters at each end of a tool's output


@dataclass(frozen=True)
class Unwrapped:
    event: e.Message  # with the sender that we take it to be from
    raw: str
    sent: str  # without the secrets that show by themselves
    text: str  # and without envelopes
    secrets: list[str]
    run: str | None


def unwrap(event: e.Message) -> Unwrapped:
    """The part that is slow on a long text. It needs no journal."""
    raw = envelopes.without_our_block(clean(event.text))
    sent, labelled = secrets.take_out(raw)
    text = envelopes.unwrap(sent)
    run = runs.started_by(text)
    if (run or envelopes.is_automatic(text)) and event.sender == "owner":  # whatever the host says, no person wrote it
        event = replace(event, sender="system")
    return Unwrapped(event, raw, sent, text, labelled, run)


def message(desk: Desk, unrecorded: Unrecorded, given: Unwrapped) -> Entry | None:
    """None for our own words, handed back by the host."""
    event, raw, journal = given.event, given.raw, desk.journal
    conversation = conversations.get(journal, event.session)
    if h.AGAIN in raw and conversation.sent_back:
        return None
    known = turns.by_ref(journal, event.session, "message", event.ref)
    question = unrecorded.said_before(journal, conversation, known)[1]
    standing = off_record.get(journal, event.session)
    was = standing.mode

    answered = secrets.answering(question, given.text, again=was == "secret") if event.sender != "system" else []
    sent, text = secrets.without(given.sent, answered), secrets.without(given.text, answered)
    if answered or given.secrets:
        unrecorded.note_secrets(event.session, [*answered, *given.secrets])

    mode = _mode(desk, event, text, was) or ("message" if known and known.text == MARK else "")
    public = privacy.without_private(sent)
    kept = text if public == sent else envelopes.unwrap(public)
    # A host's summary, or its quotation of an earlier message, would bring back what was kept off the record.
    bare = standing.at or envelopes.follows_compaction(raw) or public == kept
    screening = Screening(
        sent=None if bare else public,
        was=was,
        mode=mode or ("message" if public != sent else "secret" if answered else ""),
        run=given.run,
        follows_compaction=envelopes.follows_compaction(raw) and not event.imported,
        lost_a_secret=sent.count(secrets.REMOVED) > raw.count(secrets.REMOVED),
    )
    whole = None if screening.mode in {"", "secret"} else replace(event, text=privacy.without_tags(text))
    entry = Entry(replace(event, text=kept, at=desk.now), screening, whole=whole)
    return as_a_mark(entry, screening.mode) if mode or (public != sent and not kept) else entry


def as_a_mark(entry: Entry, mode: Mode, text: str = "") -> Entry:
    event = entry.event
    assert isinstance(event, e.Message)
    blank = e.Message(text, **_unrevealing(event), ref=event.ref, imported=event.imported, incognito=event.incognito)
    screening = replace(entry.screening, sent=None, mode=mode, marked=True)
    return replace(entry, event=blank, screening=screening, whole=entry.whole or event)


def request_to_forget(desk: Desk, entry: Entry) -> str:
    """Those words alone. They name what is on disk already, and another process may have to carry it out."""
    whole = entry.whole or entry.event
    assert isinstance(whole, e.Message)
    acts = _glance(desk, whole.session, whole.text)
    asked = (each.words for each in acts if isinstance(each, ForgetThat | ForgetLast | Unforget))
    return " ".join(asked) or ("" if entry.whole else whole.text)


def other(event: e.Event[Any], *, off_the_record: bool) -> Entry:
    """A call waits as the rows that it made, so it needs no words of its own."""
    if off_the_record or isinstance(event, e.ToolCall):
        blank = e.Event[Any](**_unrevealing(event), incognito=off_the_record)
        return Entry(blank, whole=None if isinstance(event, e.ToolCall) else event)
    if isinstance(event, e.ToolResult):
        output = secrets.redact(clean(without_middle(event.output, _SCANNED)))
        return Entry(replace(event, output=without_middle(output, _KEPT)))
    if isinstance(event, e.Remember):
        event = replace(event, text=privacy.without_private(event.text))
    if isinstance(event, e.Reply | e.Remember | h.TellOwner):
        return Entry(replace(event, text=secrets.redact(clean(event.text))))
    return Entry(replace(event, project=None, folder=None))


def _unrevealing(event: e.Event[Any]) -> dict[str, Any]:
    return {name: getattr(event, name) for name in ("session", "at", "sender", "audience")}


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
