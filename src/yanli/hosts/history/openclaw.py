"""OpenClaw's transcripts: one SQLite file for each agent or, from older releases, a JSONL file for each session."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import apsw

from yanli.hosts.coding.transcripts import parsed
from yanli.hosts.history.entries import Entry, Troubles, exchanges, moment, words_in
from yanli.hosts.openclaw import config, speakers
from yanli.hosts.openclaw.sessions import agent_of, is_incognito
from yanli.hosts.openclaw.speakers import Speaker
from yanli.hosts.records import at
from yanli.settings import load_settings

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Older releases name the sender only in an envelope around the text.
_SENDER = re.compile(r'"sender_?id":\s*"?([^",\s]+)|\A\[\w+ [^\]\n]{0,120}?\bid:([^\s\]]+)', re.IGNORECASE)
_GROUP = re.compile(r'"is_group_chat":\s*true|"group_(?:subject|channel)"|"chat_type":\s*"(?:group|channel)')
# Nor do they say what began a turn. The host's own prompt may follow its `System:` lines, or a time stamp.
_AUTOMATIC = re.compile(
    r"^(?:\[[^\]\n]{0,60}\] )?(?:\[(?:cron:|Subagent Context|OpenClaw heartbeat|System Message|Queued announce)"
    r"|Read HEARTBEAT\.md|Pre-compaction memory flush|A new session was started|OpenClaw runtime context"
    r'|A (?:background task|subagent task|cron job) "|A scheduled (?:reminder|cron event)|An async command)'
    r"|reply (?:with )?HEARTBEAT_OK",
    re.MULTILINE,
)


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
    troubles.torn += not event
    return event


def key_of(file: Path) -> str:
    """Of a JSONL transcript, which `sessions.json` beside it has for as long as the session is current."""
    index = file.with_name("sessions.json")
    listed = (parsed(index.read_bytes()) if index.is_file() else None) or {}
    agent = file.parents[1].name if file.parent.name == "sessions" else "main"
    id = file.name.partition(".")[0]
    return next((key for key, each in listed.items() if at(each, "sessionId") == id), f"agent:{agent}:{id}")


def entries(key: str, events: Iterable[dict[str, Any]], troubles: Troubles) -> Iterator[Entry]:
    if is_incognito(key):
        troubles.not_the_owners += 1
        return
    named = [*(at(config.read(), "commands", "ownerAllowFrom") or []), *load_settings().owners]
    for number, event in enumerate(events):
        message = event.get("message")
        role, text, when = at(message, "role"), words_in(at(message, "content")), moment(event.get("timestamp"))
        if role in ("user", "assistant") and text and when:
            speaker = _speaker(key, message, text, named, troubles) if role == "user" else Speaker("system", "shared")
            id = f"{event.get('id') or number}:{when.timestamp():.0f}"
            kind: Any = "message" if role == "user" else "reply"
            yield Entry(key, id, when, kind, text, f"openclaw:{agent_of(key)}", speaker.sender, speaker.audience)


def _speaker(key: str, message: Any, text: str, named: list[object], troubles: Troubles) -> Speaker:
    sender, channel = at(message, "__openclaw", "senderId"), at(message, "__openclaw", "transport", "channel")
    if not sender and (enveloped := _SENDER.search(text[:2000])):
        sender = enveloped[1] or enveloped[2]
    if sender and not channel:
        channel = next((str(each).partition(":")[0] for each in named if str(each).endswith(f":{sender}")), "chat")
    ctx = {"sessionKey": key, "channel": channel, "senderId": sender, "inputProvenance": at(message, "provenance")}
    ctx["trigger"] = "cron" if ":cron:" in key or _AUTOMATIC.search(text) else None
    in_group = bool(_GROUP.search(f"{key} {text[:2000]}"))
    speaker = speakers.of_turn(ctx, named, is_group=in_group, parent_private=False)
    if speaker.sender == "guest" and not any(
        str(each).startswith(f"{channel}:") or ":" not in str(each) for each in named
    ):
        # It may be the owner. Stored now as a guest's, it could never become a fact.
        troubles.unknown_senders += 1
        return Speaker("system", "shared")
    return speaker
