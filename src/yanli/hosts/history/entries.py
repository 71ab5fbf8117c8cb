"""What the readers of transcripts have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from yanli.events import Audience, Sender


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


@dataclass
class Troubles:
    torn: int = 0  # lines
    unknown_senders: int = 0  # direct messages on a channel whose owner is not known yet
    scripted: int = 0  # conversations that another program may have started
    not_the_owners: int = 0  # those, and the ones that are known to be another program's or incognito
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


def exchanges(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Each person's message, and the last thing that the agent said to it. Automatic turns are left out."""
    asked: Entry | None = None
    reply: Entry | None = None
    for entry in entries:
        if entry.role == "reply":
            reply = asked and replace(entry, sender=asked.sender, audience=asked.audience)
            continue
        yield from filter(None, [reply])
        asked, reply = None if entry.sender == "system" else entry, None
        yield from filter(None, [asked])
    yield from filter(None, [reply])
