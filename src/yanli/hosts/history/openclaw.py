"""OpenClaw's transcripts: one SQLite file for each agent or, from older releases, a JSONL file for each session."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import apsw

from yanli.hosts.coding.transcripts import parsed
from yanli.hosts.history import senders
from yanli.hosts.history.entries import Entry, Troubles, calls_in, exchanges, moment, words_in, zstd
from yanli.hosts.history.senders import Envelope
from yanli.hosts.openclaw import config, speakers
from yanli.hosts.openclaw.sessions import agent_of, is_incognito
from yanli.hosts.openclaw.speakers import Speaker
from yanli.hosts.records import at
from yanli.settings import load_settings

_NOBODY = Speaker("system", "shared")  # whose message is left out, with its reply


def from_database(file: Path, troubles: Troubles) -> Iterator[Entry]:
    # Without `immutable`, reading a database that its gateway has closed would leave files beside it.
    mode = "mode=ro" if Path(f"{file}-wal").exists() else "immutable=1"
    flags = apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI
    with closing(apsw.Connection(f"{file.absolute().as_uri()}?{mode}", flags=flags)) as database:
        database.set_busy_timeout(5000)
        query = "SELECT event_json, event_zstd FROM transcript_events WHERE session_id = ? ORDER BY seq"
        for id, key in list(database.execute("SELECT session_id, session_key FROM session_windows")):
            events = (_event(text, packed, troubles) for text, packed in database.execute(query, (id,)))
            yield from exchanges(entries(str(key), filter(None, events), troubles))


def _event(text: Any, packed: Any, troubles: Troubles) -> dict[str, Any] | None:
    try:
        event = parsed(text or zstd.ZstdDecompressor().decompress(packed, 2**23))
    except zstd.ZstdError:
        event = None
    troubles.passed_over["damaged"] += not event
    return event


def from_file(file: Path, events: Iterable[dict[str, Any]], troubles: Troubles) -> Iterator[Entry]:
    """`sessions.json` beside it has its key, for as long as the session is current."""
    index = file.with_name("sessions.json")
    listed = (parsed(index.read_bytes()) if index.is_file() else None) or {}
    id = file.name.partition(".")[0]
    known = (key for key, each in listed.items() if at(each, "sessionId") in {id, id.partition("-topic-")[0]})
    if key := next(known, None):
        return exchanges(entries(key, events, troubles))
    agent = file.parents[1].name if file.parent.name == "sessions" else "main"
    found = list(entries(f"agent:{agent}:{id}", events, troubles))
    asked = [each.text for each in found if each.role == "message" and each.sender != "system"]
    # The host deletes a sub-agent's session when it is done, and at first put no mark on its one prompt.
    if ".deleted." in file.name and len(asked) == 1 and not senders.is_from_a_chat(asked[0]):
        troubles.passed_over["subagents"] += 1
        return iter(())
    return exchanges(replace(each, key_is_lost=True) for each in found)


def entries(key: str, events: Iterable[dict[str, Any]], troubles: Troubles) -> Iterator[Entry]:
    if is_incognito(key) or ":subagent:" in key:
        troubles.passed_over["not_the_owners" if is_incognito(key) else "subagents"] += 1
        return
    named = [*(at(config.read(), "commands", "ownerAllowFrom") or []), *load_settings().owners]
    agent, last, is_first = f"openclaw:{agent_of(key)}", Envelope(), True
    for number, event in enumerate(events):
        message = event.get("message")
        role, text = at(message, "role"), words_in(at(message, "content"))
        if not (when := moment(event.get("timestamp") or at(message, "timestamp"))):
            troubles.passed_over["undated"] += bool(role == "user" and text)
            continue
        id = f"{event.get('id') or number}:{when.timestamp():.0f}"
        if role == "assistant":
            yield Entry(key, id, when, "reply", text, agent, calls=calls_in(at(message, "content")))
        if role != "user" or not text:
            continue
        if is_first and senders.begins_a_subagent(text):  # every later prompt is its parent's too
            troubles.passed_over["subagents"] += 1
            return
        is_first, said = False, list[tuple[str, Speaker]]()
        for part in senders.queued(text):
            envelope = senders.envelope_of(part)
            if not said:  # with no envelope it was typed at the host's own screen, unless this is a chat's session
                last = envelope or Envelope(in_group=last.in_group)
            elif envelope and said[-1][1].sender != "guest" and said[-1][1] != _NOBODY:  # who could have typed it
                last = envelope
            said.append((part, _speaker(key, message, part, last, named, troubles)))
        if len({speaker for _, speaker in said}) == 1:  # as a hook would have had it
            said = [(text, said[0][1])]
        for place, (part, speaker) in enumerate(said):
            ref = f"{id}:{place}" if place else id
            yield Entry(key, ref, when, "message", part, agent, speaker.sender, speaker.audience)


def _speaker(key: str, message: Any, text: str, envelope: Envelope, named: list[object], troubles: Troubles) -> Speaker:
    """What the host recorded beside the text counts first, then the session's key, and last the envelope."""
    chat = senders.chat_of(key)
    in_group, peer = chat.in_group or envelope.in_group, _as_named(chat.sender, named)
    sender = at(message, "__openclaw", "senderId") or peer or envelope.sender
    channel = at(message, "__openclaw", "transport", "channel") or chat.channel
    if in_group and channel in speakers.LOCAL_CHANNELS - {""}:
        channel, sender = "chat", ""
    is_unread = sender == senders.UNREAD
    if (sender or in_group) and not channel:
        theirs = (str(each) for each in named if sender and not is_unread and str(each).endswith(f":{sender}"))
        channel = next(theirs, envelope.channel or "chat").partition(":")[0]
    # The key may hold a name that the owner gave to several of their accounts.
    is_in_doubt = sender == peer and envelope.sender.lower() not in {"", senders.UNREAD, peer.lower()}
    if is_nameless := in_group and not sender:
        sender = senders.UNREAD
    ctx = {"sessionKey": key, "channel": channel, "senderId": sender, "inputProvenance": at(message, "provenance")}
    ctx["trigger"] = "cron" if ":cron:" in key or senders.is_automatic(text) else None
    speaker = speakers.of_turn(ctx, named, is_group=in_group, parent_private=False)
    troubles.passed_over["automatic"] += speaker.sender == "system"
    has_an_owner = any(str(each).startswith(f"{channel}:") or ":" not in str(each) for each in named)
    is_a_known_guest = is_nameless or (has_an_owner and channel != "chat" and not is_in_doubt)
    if speaker.sender == "owner" and sender == senders.UNREAD:  # even if that was added as an owner
        speaker = Speaker("guest", "shared")
    if speaker.sender == "guest" and (is_unread or not is_a_known_guest):
        # It may be the owner. Stored now as a guest's, it could never become a fact.
        troubles.passed_over["unknown_senders"] += 1
        troubles.unknown_senders[f"{channel}:{sender}"] += 1
        return _NOBODY
    return speaker


def _as_named(peer: str, named: list[object]) -> str:
    """A key is in lower case, and an owner's id need not be."""
    ids = (str(each)[-len(peer) :] for each in named if peer and f":{each}".lower().endswith(f":{peer}"))
    return next(ids, peer)
