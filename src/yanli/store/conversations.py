"""Where each conversation stands, and its working buffers."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from yanli.store.journal import Journal

Bearing = Literal["asks", "may_ask", "resumes", "goes_on", "apart"]


@dataclass(frozen=True)
class Conversation:
    """Turns are named by number, so that forgetting one leaves no copy here."""

    session: str
    active: float = 0.0  # when a person last wrote
    since: int = 0  # the last turn before the latest reset
    private: bool = False  # whether any of its turns was
    project: str | None = None
    agent: str | None = None
    folder: str | None = None
    last_message: int | None = None
    last_passage: int | None = None
    topic: int | None = None  # the owner's last message that was about something
    task: int | None = None
    step: int | None = None  # the latest request within the task
    progress: int | None = None
    finished: int | None = None  # the reply that reported the task done
    slight: bool = False  # the task was one small exchange
    earlier: list[dict[str, Any]] = field(default_factory=list)  # those five and `until` of each task before
    until: int | None = None  # only on an earlier task: the turn at which it was put by
    bearing: Bearing | None = None  # of the last message on the work
    opener: int | None = None  # a message about something else, which becomes the task if work follows
    choices: list[list[int]] = field(default_factory=list)  # each a message, and the reply that it settled
    carried: list[int] = field(default_factory=list)  # moved here from the buffer
    context_used: float | None = None
    buffered: int = 0  # entries in its open buffer
    compacted: bool = False
    compacted_at: int = 0  # the last turn before the latest compaction
    recap: int | None = None  # the message that last asked where we were
    sent_back: list[str] = field(default_factory=list)  # why replies to its last message were
    tried: int = 0  # distinct approaches, when a reply was last sent back for giving up
    outside: bool = False  # its last message has led to outside content
    flagged: bool = False  # and to injected instructions
    present: list[str] = field(default_factory=list)  # the names of those who have written in it
    run: str | None = None  # the unattended run that its last message started
    before_reset: dict[str, Any] | None = None  # its state then, for "where were we"
    shown: list[str] = field(default_factory=list)  # for hosts that keep injected text


@dataclass(frozen=True)
class Buffer:
    number: int
    session: str
    started: str
    status: Literal["active", "ended", "archived"]


def get(journal: Journal, session: str) -> Conversation:
    state = journal.value("SELECT state FROM conversations WHERE session = ?", session)
    return Conversation(**json.loads(state)) if state else Conversation(session)


def save(journal: Journal, conversation: Conversation) -> None:
    state = json.dumps(vars(conversation))
    journal.rows("REPLACE INTO conversations VALUES (?, ?, ?)", conversation.session, conversation.active, state)


def newest(journal: Journal, limit: int, after: float = 0.0) -> list[Conversation]:
    query = "SELECT state FROM conversations WHERE active > ? ORDER BY active DESC, rowid DESC LIMIT ?"
    return [Conversation(**json.loads(state)) for (state,) in journal.rows(query, after, limit)]


def shown_buffers(journal: Journal) -> list[Buffer]:
    rows = journal.rows("SELECT * FROM buffers INDEXED BY shown_buffers WHERE status != 'archived'")
    return [Buffer(*row) for row in sorted(rows)]


def get_buffer(journal: Journal, number: int) -> Buffer | None:
    return next((Buffer(*row) for row in journal.rows("SELECT * FROM buffers WHERE number = ?", number)), None)


def start_buffer(journal: Journal, session: str, at: str) -> int:
    query = "INSERT INTO buffers (session, started, status) VALUES (?, ?, 'active') RETURNING number"
    return int(journal.value(query, session, at))


def mark_buffer(journal: Journal, buffer: Buffer, status: Literal["ended", "archived"]) -> None:
    journal.rows("UPDATE buffers SET status = ? WHERE number = ?", status, buffer.number)
