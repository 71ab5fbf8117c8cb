"""The events that a host sends. docs/protocol.md describes each field."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Generic, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from yanli.answers import (
    AgendaAnswer,
    Done,
    ForgetAnswer,
    InboxAnswer,
    JobsAnswer,
    MessageAnswer,
    ProposalsAnswer,
    ReadyAnswer,
    RememberAnswer,
    RemindersAnswer,
    ReplyAnswer,
    SearchAnswer,
    TickAnswer,
    ToolCallAnswer,
    ToolResultAnswer,
)
from yanli.errors import YanliError

Sender = Literal["owner", "guest", "system"]
Audience = Literal["private", "shared"]
Kind = Literal["correction", "proper_noun", "preference", "decision", "draft_change", "value"]

MAX_TEXT_BYTES = 4 * 2**20


AnswerT = TypeVar("AnswerT", covariant=True)


@dataclass(frozen=True, kw_only=True)
class Event(Generic[AnswerT]):
    """The defaults are the least trusted: a guest, in a shared chat."""

    session: str = "default"
    at: datetime | None = None
    imported: bool = False
    project: str | None = None
    agent: str | None = None  # which of several that share a workspace
    host: str = ""  # whose model sees the conversation; on a tick, whose conversations it can read
    folder: str | None = None  # where the agent's tools run; else the project, or the workspace
    sender: Sender = "guest"
    audience: Audience = "shared"
    incognito: bool = False  # nothing of it is to be saved

    def __post_init__(self) -> None:
        for name, expected in _field_types(cast(type, type(self))):
            _check(name, getattr(self, name), expected)

    @property
    def private(self) -> bool:
        """Whether private memory may be shown. A guest's direct chat counts as shared."""
        return self.audience == "private" and self.sender != "guest"


@dataclass(frozen=True)
class Message(Event[MessageAnswer]):
    text: str
    _: KW_ONLY
    ref: str | None = None
    context_used: float | None = None
    keeps_context: bool = False
    host_shows: tuple[str, ...] = ()
    skill_folders: tuple[str, ...] = ()
    groups_see_profile: bool = False
    sender_name: str | None = None
    chat: str | None = None  # the id of a group that has several sessions, or that tools address
    chat_name: str | None = None


@dataclass(frozen=True)
class Reply(Event[ReplyAnswer]):
    text: str
    _: KW_ONLY
    ref: str | None = None
    context_used: float | None = None


@dataclass(frozen=True, kw_only=True)
class ToolCall(Event[ToolCallAnswer]):
    tool: str
    call: str = ""
    input: Mapping[str, Any] = field(default_factory=dict)
    host_asks: bool = False  # the host can put a `confirm` to the owner itself, and runs the call on a yes


@dataclass(frozen=True, kw_only=True)
class ToolResult(Event[ToolResultAnswer]):
    call: str = ""
    ok: bool = True
    output: str = ""


@dataclass(frozen=True, kw_only=True)
class Approval(Event[Done]):
    approval: str
    granted: bool = False


@dataclass(frozen=True, kw_only=True)
class Propose(Event[ProposalsAnswer]):
    path: str
    new: str
    old: str = ""
    evidence: str = ""
    saving: str = ""
    check: str = ""


@dataclass(frozen=True)
class Proposals(Event[ProposalsAnswer]):
    action: Literal["list", "approve", "reject", "undo"] = "list"
    _: KW_ONLY
    proposal: str = ""


@dataclass(frozen=True)
class Compaction(Event[Done]):
    pass


@dataclass(frozen=True)
class Recover(Event[MessageAnswer]):
    pass


@dataclass(frozen=True)
class Reset(Event[Done]):
    pass


@dataclass(frozen=True, kw_only=True)
class Tick(Event[TickAnswer]):
    busy: bool = False
    takes_work: bool = True
    takes_completions: bool | None = None  # where that differs from `takes_work`
    reads_all: bool = False  # the owner has named the model, so it may read every host's conversations
    ended: tuple[str, ...] = ()  # sessions, which need not go quiet before they are read
    log_files: tuple[str, ...] = ()
    skill_folders: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Delivered(Event[Done]):
    notices: tuple[str, ...]
    ok: bool = True


@dataclass(frozen=True, kw_only=True)
class WorkResult(Event[Done]):
    work: str
    ok: bool = True
    output: object = ""  # whatever the model returned: a wrong shape is that work's failure, not a bad event
    tokens: int = 0
    model: str = ""


@dataclass(frozen=True)
class Jobs(Event[JobsAnswer]):
    action: Literal["add", "list", "run", "pause", "resume", "remove", "history"] = "list"
    _: KW_ONLY
    name: str = ""
    prompt: str = ""
    schedule: str = ""
    kind: Literal["agentTurn", "systemEvent"] = "agentTurn"
    check_file: str | None = None
    check_command: str | None = None
    check_output: str | None = None


@dataclass(frozen=True)
class Inbox(Event[InboxAnswer]):
    action: Literal["list", "accept", "snooze", "dismiss", "end", "undo"] = "list"
    _: KW_ONLY
    notice: str = ""
    until: str = ""


@dataclass(frozen=True)
class Reminders(Event[RemindersAnswer]):
    action: Literal["add", "list", "done", "move", "reopen"] = "list"
    _: KW_ONLY
    text: str = ""
    when: str = ""
    item: str = ""  # the id of a reminder, or of another item of the tracker


@dataclass(frozen=True)
class Agenda(Event[AgendaAnswer]):
    action: Literal["list", "cancel", "move", "confirm"] = "list"
    _: KW_ONLY
    start: str = ""  # a day, as 2027-03-12; else today
    days: int = 30
    entry: str = ""
    time: str = ""  # as 14:30, where an entry moves to


@dataclass(frozen=True)
class Remember(Event[RememberAnswer]):
    text: str
    _: KW_ONLY
    by_agent: bool = False


@dataclass(frozen=True)
class Forget(Event[ForgetAnswer]):
    text: str | None = None
    _: KW_ONLY
    fact: str | None = None
    cautious: bool = False
    everywhere: bool = False  # every sentence that has the words, wherever it came from
    keep: tuple[str, ...] = ()  # the ids of records that are to stay
    asked_in: str | None = None  # for a model's request: the ref of the message that it is working on


@dataclass(frozen=True)
class Ready(Event[ReadyAnswer]):
    pass


@dataclass(frozen=True)
class Search(Event[SearchAnswer]):
    query: str
    _: KW_ONLY
    limit: int = 10


_NAMES: dict[object, str] = {
    str: "text",
    bool: "true or false",
    int: "a whole number from 0 up",
    float: "a number",
    datetime: "an ISO 8601 time with an offset, such as 2027-03-09T22:30:00+08:00",
    tuple: "a list of texts",
    Mapping: "an object",
}


@cache
def _field_types(event: type) -> list[tuple[str, Any]]:
    hints = get_type_hints(event)
    return [(each.name, hints[each.name]) for each in fields(event)]


def _check(name: str, value: object, expected: Any) -> None:
    if isinstance(expected, UnionType):
        if value is None:
            return
        [expected] = [option for option in get_args(expected) if option is not NoneType]
    kind = get_origin(expected) or expected
    if kind is Literal:
        if value not in get_args(expected):
            raise YanliError("bad_field", f"`{name}` must be one of {', '.join(get_args(expected))}.")
    elif not _fits(value, kind):
        raise YanliError("bad_field", f"`{name}` must be {_NAMES[kind]}.")
    if isinstance(value, str) and len(value.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise YanliError("too_large", f"`{name}` is over the limit of 4 MB. Send it in parts.")


def _fits(value: object, kind: type) -> bool:
    if kind is datetime:
        return isinstance(value, datetime) and value.tzinfo is not None and 1900 < value.year < 9000
    if kind is tuple:
        return isinstance(value, tuple | list) and all(isinstance(each, str) for each in value)
    if kind is int:
        return type(value) is int and value >= 0
    if kind is float:
        return isinstance(value, int | float) and not isinstance(value, bool)
    return isinstance(value, kind)
