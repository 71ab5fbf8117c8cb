"""What Yanli's own adapters ask beyond the public events. None of these is in the public API or on the bridge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from yanli.answers import Done, ForgetAnswer, TickAnswer
from yanli.events import Event, Message, Reply, Tick
from yanli.wording import Language

# Ends each instruction that sends a reply back. Hosts may pass that on as if it were a new message.
AGAIN = "[yanli-again]"


# The workspace


@dataclass(frozen=True)
class StatusAnswer:
    folder: Path
    now: datetime  # in the owner's time zone
    language: Language
    owners_language: Language | None  # None until they have set one, or have said something
    spent: str  # on background work, as a sentence
    host_runs_jobs: bool


@dataclass(frozen=True)
class Status(Event[StatusAnswer]):
    pass


@dataclass(frozen=True, kw_only=True)
class LoadModels(Event[Done]):
    wait: bool = True


@dataclass(frozen=True, kw_only=True)
class TickIfStill(Event[Done]):
    """A tick that takes no work, unless another program has ticked within so many seconds."""

    seconds: float


@dataclass(frozen=True, kw_only=True)
class NextReading(Event[TickAnswer]):
    """A tick for completions alone. It takes no notice from the program that delivers them."""

    reads_all: bool = False
    ended: tuple[str, ...] = ()


@dataclass(frozen=True)
class TellOwner(Event[Done]):
    """For what an adapter cannot deliver itself. It goes with the next digest, or the owner's next turn."""

    kind: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Shared(Event[str]):
    """What the groups may know, with ids, for the owner to read. With `stop`, that one is taken back instead."""

    stop: str = ""


# Conversations


@dataclass(frozen=True)
class Said:
    id: str
    role: str  # "message", "reply" or "tool"
    ref: str | None
    text: str


@dataclass(frozen=True)
class History(Event[tuple[Said, ...]]):
    """What the journal holds of a conversation since its last reset, oldest first."""


@dataclass(frozen=True)
class Hidden(Event[frozenset[str]]):
    """An id for each time that the owner had something forgotten in this conversation, while that can be undone."""


@dataclass(frozen=True)
class IsOffRecord(Event[bool]):
    """Whether the work on the conversation's last message goes unsaved."""


@dataclass(frozen=True)
class Conversations(Event[tuple[str, ...]]):
    """The sessions in which someone has written, newest first."""


@dataclass(frozen=True)
class Briefing(Event[str]):
    """Holds, notes and the last task, for an agent whose conversation Yanli does not see."""

    topic: str = ""


@dataclass(frozen=True, kw_only=True)
class OwnTick(Tick):
    """A plain `Tick` is taken to come again by itself, and to push its notices. This one says whether it does."""

    recurs: bool = False
    delivers: bool = False


@dataclass(frozen=True)
class Prompt(Message):
    """A message where nothing else may run the heartbeat. Once it is on disk, a tick raises its turn's notices."""


@dataclass(frozen=True)
class LastWords(Reply):
    """What a model wrote before it stopped. That is its reply, unless it was summarising for a compaction."""


@dataclass(frozen=True)
class ImportAnswer:
    turns: int
    facts: int
    known: int  # or passed over
    passed_over: dict[str, int]  # messages, by reason


@dataclass(frozen=True, kw_only=True)
class Import(Event[ImportAnswer]):
    """Turns from the hosts' transcripts, oldest first. Each has an id as its `ref`, and the session of its hooks."""

    turns: list[Message | Reply]
    calls: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)  # by a reply's id: tool, and its text
    made_up: frozenset[str] = frozenset()  # sessions whose key the host has not kept
    progress: Callable[[int], object] = int


@dataclass(frozen=True)
class AgentForgets(Event[ForgetAnswer]):
    """A model has called its forget tool, with a fact's id or some of its words."""

    text: str
    ref: str | None = ""  # of the message that it is working on. None where Yanli sees no messages


@dataclass(frozen=True)
class WouldApprove(Event[bool]):
    """Whether this text, sent as the owner's message, would decide a proposal or a held call."""

    text: str


# A host's own scheduler


@dataclass(frozen=True)
class HostedJob:
    id: str
    name: str
    kind: str
    prompt: str
    schedule: str  # a cron expression, unless one of the next two is set
    once: datetime | None
    every: int | None  # seconds, counted from `since`
    since: datetime


@dataclass(frozen=True)
class HandOver:
    now: datetime  # in the owner's time zone
    jobs: tuple[HostedJob, ...]
    only_prompting: tuple[str, ...]  # those of `prompts` that ask for work, which a prompt will not get done


@dataclass(frozen=True, kw_only=True)
class HandOverJobs(Event[HandOver]):
    """Which of the owner's jobs the host is to run, given what it runs now."""

    ours: tuple[str, ...] = ()  # by id
    others: tuple[str, ...] = ()  # what its own healthy jobs do: a promise that one of them keeps is not tracked
    prompts: Mapping[str, str] = field(default_factory=dict)  # of its jobs that only prompt a conversation, by id


@dataclass(frozen=True, kw_only=True)
class JobRefused(Event[Done]):
    """The host would not take a job. The owner is told, and ticks run it from now on."""

    job: str
    cause: str


@dataclass(frozen=True)
class TakeJobsBack(Event[Done]):
    """The host's scheduler is off, so ticks run every job."""


@dataclass(frozen=True, kw_only=True)
class HostedRun(Event[str | None]):
    """The id for the `WorkResult` of a job that the host is running. None if this workspace knows of no such run."""

    job: str
    begins: bool = False


# The guards


@dataclass(frozen=True)
class Redact(Event[str]):
    """The text without its secrets."""

    text: str


@dataclass(frozen=True)
class Locate(Event[Path]):
    """The file that the guards take a tool's path to mean, starting from `folder`."""

    path: str


@dataclass(frozen=True)
class VetAnswer:
    verdict: str
    signs: tuple[str, ...]  # the worst first, each with its file and line


@dataclass(frozen=True)
class Vet(Event[VetAnswer]):
    path: str  # of a skill


@dataclass(frozen=True)
class Skills(Event[tuple[str, ...]]):
    """The names of the skills in the workspace and in these folders."""

    folders: tuple[str, ...] = ()
