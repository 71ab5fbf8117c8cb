"""What Yanli did with one person's conversations."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.replay.kept import Line


@dataclass(frozen=True)
class Prompt:
    id: str
    at: float
    text: str
    typed: bool
    previous_reply: str
    previous_message: str  # the owner's, in the same conversation
    stretch: str = ""  # the same from one compaction or reset of its conversation to the next
    context: str = ""
    captured: tuple[str, ...] = ()  # the ids of facts


@dataclass(frozen=True)
class Interruption:
    """A held call, a reply that was sent back or marked, or a notice."""

    id: str
    at: float
    kind: str
    subject: str  # the call, the reply or the notice
    reason: str = ""
    prompt: Prompt | None = None  # the latest before it
    calls: tuple[str, ...] = ()  # since that prompt, each with its outcome


@dataclass
class Record:
    person: str
    utc_offset: float
    prompts: list[Prompt] = field(default_factory=list)
    replies: int = 0
    calls: int = 0
    passed_calls: list[Interruption] = field(default_factory=list)  # those that might destroy something
    # By id, every line that the file ever had: both files have a limit, and drop the oldest.
    state: dict[str, Line] = field(default_factory=dict)
    memory: dict[str, Line] = field(default_factory=dict)
    rules: dict[str, Line] = field(default_factory=dict)
    memory_at_end: set[str] = field(default_factory=set)
    held: list[Interruption] = field(default_factory=list)
    sent_back: list[Interruption] = field(default_factory=list)
    marked: list[Interruption] = field(default_factory=list)
    passed: list[Interruption] = field(default_factory=list)  # the other replies
    pushed: list[Interruption] = field(default_factory=list)
    lessons: dict[str, Interruption] = field(default_factory=dict)  # by their words, with the calls that taught them
    faults: Counter[str] = field(default_factory=Counter)

    @property
    def messages(self) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.typed]

    def source_of(self, line: Line) -> Prompt | None:
        before = bisect_right(self.prompts, line.at, key=lambda prompt: int(prompt.at))
        return self.prompts[before - 1] if before else None
