"""What every part of Yanli is handed for one event."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from yanli import durable
from yanli.acts.initiative import CommitmentReader
from yanli.acts.memory import ChoiceReader, StatementReader
from yanli.acts.orders import OrderReader
from yanli.acts.privacy import ForgettingReader, PostReader
from yanli.acts.profile import FileReader
from yanli.acts.replies import ConductReader
from yanli.acts.sharing import SharingReader
from yanli.acts.subjects import SubjectReader
from yanli.acts.times import TimeReader
from yanli.acts.unasked import UnaskedReader
from yanli.errors import explain
from yanli.language.meaning import Meaning
from yanli.settings import Settings
from yanli.store import clock
from yanli.store.journal import DISK_FAULTS, Journal
from yanli.store.sections import Entry
from yanli.store.state import Slot
from yanli.store.vectors import Vectors
from yanli.wording import Language, say

SESSION_STATE = "SESSION-STATE.md"
MEMORY = "MEMORY.md"
BUFFER = "memory/working-buffer.md"
TRACKER = "notes/areas/proactive-tracker.md"
FAULTS = Slot[dict[str, str]]("faults", {})  # by part or file


@dataclass(frozen=True)
class Reader:
    """For prose that comes in no message, such as the owner's files. The parts read none themselves."""

    times: TimeReader
    statements: StatementReader
    choices: ChoiceReader
    files: FileReader
    posts: PostReader
    forgetting: ForgettingReader
    conduct: ConductReader
    commitments: CommitmentReader
    orders: OrderReader
    sharing: SharingReader
    subjects: SubjectReader
    unasked: UnaskedReader


@dataclass(frozen=True)
class Keeper:
    """How a part outside the memory keeps its own section of a Markdown file."""

    title: str
    rows: Callable[["Desk"], list[str]]
    merge: Callable[["Desk", list[Entry], set[str]], None]  # the lines found, and the ids of those deleted on purpose
    ended_elsewhere: Callable[["Desk", str], None] | None = None  # where that is not the same as deleting its line


@dataclass(frozen=True)
class Remark:
    """A line that a part outside the memory wants the model to see, under one of the context's headings."""

    section: str
    text: str
    id: str = ""  # of the fact that it shows, if any


@dataclass(frozen=True)
class Desk:
    journal: Journal
    vectors: Vectors
    meaning: Meaning
    settings: Settings
    now: datetime  # the event's time, in the owner's time zone
    language: Language
    redact: Callable[[str], str]  # for text that comes from files
    suspect: Callable[[str], str | None]  # the same: names a sign of injected instructions
    keepers: Mapping[str, Keeper]  # by path
    reader: Reader
    off_record: bool = False  # what is written to the journal is rolled back, and no file may be written

    @property
    def at(self) -> str:
        return self.now.isoformat(timespec="seconds")

    @property
    def clock(self) -> float:
        return self.now.timestamp()

    @property
    def settled(self) -> float:
        """The clock for whatever is erased by its age. After a leap it stays behind for a while."""
        return clock.settled(self.journal, self.clock)

    def local(self, clock: float) -> datetime:
        return datetime.fromtimestamp(clock, self.now.tzinfo)

    def say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def is_clean(self, text: str) -> bool:
        """It has neither a secret nor a sign of injected instructions."""
        return self.redact(text) == text and not self.suspect(text)

    def read(self, name: str) -> str | None:
        """A file of the owner's. None if it cannot be read, which `yanli doctor` will show."""
        try:
            text = durable.read(self.journal.workspace / name).text
        except OSError as error:
            self.note_fault(name, explain(error, self.journal.workspace / name).message)
            return None
        self.note_fault(name, None)
        return text

    def note_fault(self, part: str, problem: str | None) -> None:
        """Keep a fault where `yanli doctor` will show it. None clears it."""
        faults = FAULTS.get(self.journal)
        if faults.get(part) != problem:
            FAULTS.set(self.journal, {name: text for name, text in (faults | {part: problem}).items() if text})

    @contextmanager
    def failing_open(self, part: str) -> Iterator[None]:
        """The turn is saved, and goes on without this part, none of whose writes are kept."""
        try:
            with self.journal.savepoint():
                yield
            self.note_fault(part, None)
        except DISK_FAULTS:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("%s failed", part)
            self.note_fault(part, self.say("part_failed", error=type(error).__name__))


def log_of(at: str) -> str:
    return f"memory/{at[:10]}.md"
