"""What the readers of transcripts have in common."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from yanli.events import Audience, Sender
from yanli.hosts.coding.transcripts import parsed
from yanli.hosts.records import at

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

# Each has its wording as `passed_over_<reason>`.
Reason = Literal[
    "damaged", "undated", "automatic", "subagents", "not_the_owners", "scripted", "unknown_senders", "other_files"
]
_NO_TIME = timedelta(milliseconds=50)  # in which no model answers
Call = tuple[str, str]  # a tool, and its command or path


@dataclass(frozen=True)
class Entry:
    session: str  # the key that the host's hooks give the same conversation
    id: str
    at: datetime
    role: Literal["message", "reply"]
    text: str
    agent: str
    sender: Sender = "owner"
    audience: Audience = "private"
    folder: str = ""
    key_is_lost: bool = False  # so `session` is made up
    calls: tuple[Call, ...] = ()  # of a reply: what the agent did to answer


@dataclass
class Troubles:
    passed_over: Counter[Reason] = field(default_factory=Counter)
    unknown_senders: Counter[str] = field(default_factory=Counter)  # messages, by `channel:id`
    unreadable: dict[Path, str] = field(default_factory=dict)


def moment(stamp: object) -> datetime | None:
    """From ISO 8601 or milliseconds, in this machine's zone."""
    try:
        if isinstance(stamp, int | float):
            return datetime.fromtimestamp(stamp / 1000, UTC).astimezone()
        return datetime.fromisoformat(str(stamp)).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def words_in(content: object) -> str:
    """Without tool calls, their results, thinking or images."""
    if isinstance(content, list):
        parts = (part for part in content if isinstance(part, dict))
        content = "\n".join(
            str(p.get("text", "")) for p in parts if p.get("type") in {"text", "input_text", "output_text"}
        )
    return content.strip()[:1_000_000] if isinstance(content, str) else ""


def calls_in(parts: object) -> tuple[Call, ...]:
    """Of a reply's content, or of lines that are each one call."""
    found = []
    for part in parts if isinstance(parts, list) else ():
        if str(kind := at(part, "type")).endswith(("tool_use", "toolCall", "_call")):
            given = part.get("input") or part.get("arguments") or part.get("action")
            given = parsed(given) if isinstance(given, str) else given
            command, path = at(given, "command") or at(given, "cmd"), at(given, "file_path") or at(given, "path")
            if command:
                found.append(("shell", str(command[-1] if isinstance(command, list) else command)))
            else:
                found.append((str(at(given, "toolName") or part.get("name") or kind).lower(), str(path or "")))
    return tuple(found)


def exchanges(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Each person's message, and the last thing that the agent said to it. Automatic turns are left out."""
    asked: Entry | None = None
    reply: Entry | None = None
    calls: list[Call] = []  # since the last reply that was kept
    for entry in entries:
        calls += entry.calls
        if entry.role == "reply":
            if asked and entry.text:
                reply = replace(entry, sender=asked.sender, audience=asked.audience)
            continue
        if reply:
            yield replace(reply, calls=tuple(calls))
            calls = []
        asked, reply = None if entry.sender == "system" else entry, None
        yield from filter(None, [asked])
    if reply:
        yield replace(reply, calls=tuple(calls))


def oldest_first(entries: Iterable[Entry]) -> list[Entry]:
    """Without the turns that a coding host wrote again on resuming, under new ids. Their replies took no time."""
    found, copying = sorted(entries, key=lambda each: each.at), set[tuple[str, datetime]]()
    first = {(each.agent, each.role, each.text): each.at for each in reversed(found)}

    def is_said_again(entry: Entry) -> bool:
        return first[entry.agent, entry.role, entry.text] != entry.at

    asked: dict[str, datetime] = {}
    for each in (each for each in found if not each.agent.startswith("openclaw:")):  # which may stamp a turn at its end
        if each.role == "message":
            asked[each.session] = each.at
        elif each.session in asked and each.at - asked[each.session] < _NO_TIME and is_said_again(each):
            copying |= {(each.session, asked[each.session]), (each.session, each.at)}
    return [each for each in found if not (is_said_again(each) and (each.session, each.at) in copying)]
