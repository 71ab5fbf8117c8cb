"""What events are answered with. docs/protocol.md describes each field."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Captured:
    id: str
    text: str
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    kind: str
    reason: str


@dataclass(frozen=True)
class Hit:
    text: str
    source: str
    at: str
    score: float
    ref: str | None = None
    fact: str | None = None
    outdated: bool = False


@dataclass(frozen=True)
class Notice:
    id: str
    kind: str
    text: str


@dataclass(frozen=True)
class Work:
    id: str
    kind: str
    prompt: str
    host: str = ""  # of a completion: who saw the conversations that it quotes
    agent: str | None = None


@dataclass(frozen=True)
class Done:
    """The event is on disk, and there is nothing to add."""


@dataclass(frozen=True)
class MessageAnswer:
    captured: tuple[Captured, ...]
    context: str
    recovered: bool
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReplyAnswer:
    verdict: Literal["allow", "revise", "redirect"] = "allow"
    findings: tuple[Finding, ...] = ()
    instruction: str | None = None
    text: str | None = None  # to deliver in the reply's place


@dataclass(frozen=True)
class ToolCallAnswer:
    verdict: Literal["allow", "confirm", "deny"] = "allow"
    findings: tuple[Finding, ...] = ()
    approval: str | None = None  # with `confirm`, unless the host is to ask
    instruction: str | None = None
    approved: bool = False  # the owner has agreed to all that it does, so the host need not ask again

    @property
    def may_run(self) -> bool:
        """Yanli does not see the call again before it runs."""
        return self.verdict == "allow" or (self.verdict == "confirm" and not self.approval)


@dataclass(frozen=True)
class ToolResultAnswer:
    findings: tuple[Finding, ...] = ()
    output: str | None = None  # for the model to read instead
    context: str | None = None


@dataclass(frozen=True)
class ProposalInfo:
    id: str
    at: str
    path: str
    status: str
    diff: str
    reason: str
    check: str | None
    verdict: str
    scores: Mapping[str, int]


@dataclass(frozen=True)
class ProposalsAnswer:
    proposals: tuple[ProposalInfo, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class TickAnswer:
    notices: tuple[Notice, ...]
    work: tuple[Work, ...]
    checks: tuple[Finding, ...] = ()  # what each item of the checklist found
    read_in: float | None = None  # seconds until a tick like this one would get a completion, if any turns wait


@dataclass(frozen=True)
class JobInfo:
    id: str
    name: str
    kind: str
    schedule: str
    prompt: str
    next: str | None
    paused: bool
    last_status: str | None
    when: str = ""  # the schedule in words
    queued: bool = False  # someone has asked for a run now
    overdue: bool = False  # `next` has passed, and that run has not begun


@dataclass(frozen=True)
class RunInfo:
    job: str
    at: str
    status: str
    detail: str
    tokens: int


@dataclass(frozen=True)
class JobsAnswer:
    note: str = ""
    jobs: tuple[JobInfo, ...] = ()
    runs: tuple[RunInfo, ...] = ()


@dataclass(frozen=True)
class AgendaEntry:
    id: str
    kind: str
    text: str
    day: str
    time: str | None  # on the owner's clock
    last_day: str | None
    end_time: str | None
    repeat: str | None
    calendar: str | None  # where it was read from. Its text is then outside content
    line: str  # all of that in words


@dataclass(frozen=True)
class AgendaAnswer:
    entries: tuple[AgendaEntry, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class InboxAnswer:
    notices: tuple[Notice, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class ReminderInfo:
    id: str
    text: str
    next: str | None  # None if it waits for an event, or for a time
    schedule: str | None  # if it repeats
    when: str = ""  # that schedule in words


@dataclass(frozen=True)
class RemindersAnswer:
    note: str = ""
    reminders: tuple[ReminderInfo, ...] = ()


@dataclass(frozen=True)
class RememberAnswer:
    captured: tuple[Captured, ...]
    note: str


@dataclass(frozen=True)
class ForgetAnswer:
    forgotten: tuple[str, ...]
    note: str


@dataclass(frozen=True)
class ReadyAnswer:
    semantic: bool


@dataclass(frozen=True)
class SearchAnswer:
    hits: tuple[Hit, ...]
