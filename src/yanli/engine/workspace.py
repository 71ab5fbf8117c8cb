"""One workspace's memory while it is open: a transaction for each event, and indexing in the background."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from yanli import durable
from yanli.desk import Desk, Keeper, Reader
from yanli.effects.projects import look_afresh
from yanli.engine import amending, indexing, projects, upgrade
from yanli.engine.backlog import HURRY, Backlog, Take
from yanli.engine.off_record import Unrecorded
from yanli.engine.worker import Worker
from yanli.language import meaning, timezone
from yanli.memory import capture, markdown
from yanli.reading import (
    choices,
    commitments,
    files,
    orders,
    posts,
    privacy,
    proposals,
    sharing,
    statements,
    subjects,
    times,
    unasked,
)
from yanli.security import injection
from yanli.security.secrets import redact
from yanli.settings import Settings, models_folder
from yanli.store import clock, hidden, off_record
from yanli.store.journal import PATIENCE, Journal
from yanli.store.overlay import Overlay
from yanli.store.state import Slot
from yanli.store.vectors import Vectors
from yanli.text import language_of
from yanli.wording import Language

READER = Reader(
    times, statements, choices, files, posts, privacy, proposals, commitments, orders, sharing, subjects, unasked
)
_LANGUAGE = Slot[tuple[Language, int] | None]("language", None)  # and how many messages in a row were in the other


class Workspace:
    def __init__(self, folder: Path, settings: Settings, keepers: Mapping[str, Keeper], take: Take) -> None:
        self.journal = Journal(folder)
        self.meaning = meaning.shared(models_folder())
        self.settings = settings
        self._keepers = keepers
        self._is_first_event = True
        self._vectors = Vectors()
        self.background = indexing.Background()
        self.upkeep = Worker("upkeep")
        self.calendars = Worker("calendars", patience=20)  # a feed that is not read by then is read at the next tick
        self.backlog = Backlog(self, take)
        self.unsaved: set[str] = set()  # sessions whose last message could not be written
        self.unrecorded = Unrecorded()
        self.heard: datetime | None = None  # when the owner last spoke to this process

    @contextmanager
    def desk(
        self,
        at: datetime | None = None,
        *,
        said: str = "",
        thorough: bool = False,
        patience: float = PATIENCE,
        embed_after: bool = True,
        with_pages: bool = True,
    ) -> Iterator[Desk]:
        """Take what waits, merge edits, let the caller work, write the files, and commit.

        `said` is the owner's new text. There may be hundreds of pages, so an event looks at them only once.
        """
        self.meaning.load_soon()
        if not self.journal.is_overlay:
            self.backlog.take(patience)
        desk = self.unlocked_desk(at, patience)
        self.heard = desk.now if said else self.heard
        if thorough:
            indexing.read_all(desk)
        elif self._reads_files and not indexing.before_event(desk, patience, with_pages=with_pages):
            with_pages = False
        with self.journal.transaction(patience):
            if self.meaning.loaded:
                self._vectors.refresh(self.journal)
            desk = replace(desk, language=self._language(said)) if said else desk
            if self._reads_files:
                markdown.read_changes(desk, with_pages=with_pages)
            amending.follow_files(desk)
            upgrade.finish(desk)
            clock.note(self.journal, desk.clock)
            hidden.erase_old(self.journal, desk.settled)
            ended = desk.clock if said else desk.settled  # the owner is not to meet what ran out while they were away
            capture.end_what_has_run_out(desk, ended)
            off_record.tidy(self.journal, ended)
            with self.backlog.taking(desk), self.unrecorded.cover(desk) as covered:
                yield covered
            if (said or thorough or self._is_first_event) and not self.journal.is_overlay:
                self._is_first_event = False
                with desk.failing_open("projects"):
                    projects.keep_up(desk)
            markdown.write_changes(desk)
            behind = embed_after and not self.journal.is_overlay and indexing.is_behind(desk)
        if behind:
            self.background.start(desk)

    @property
    def _reads_files(self) -> bool:
        """They may be ahead of an overlay, since whoever has the lock writes them before the commit."""
        return not (self.journal.is_overlay and self.journal.path.exists())

    def on(self, overlay: Overlay) -> "Workspace":
        overlaid = copy.copy(self)
        overlaid.journal, overlaid._vectors, overlaid.unrecorded = overlay, Vectors(), self.unrecorded.for_an_overlay()
        return overlaid

    def unlocked_desk(self, at: datetime | None = None, patience: float = PATIENCE) -> Desk:
        """For work that takes its own transactions."""
        look_afresh()
        now = at or datetime.now().astimezone()
        now = now.astimezone(timezone.owners_zone(self.settings, self.journal.workspace) or now.tzinfo)
        with self.journal.transaction(patience, write=False):
            language = self._language("")
        return Desk(
            self.journal,
            self._vectors,
            self.meaning,
            self.settings,
            now,
            language,
            redact,
            injection.sign_in,
            self._keepers,
            READER,
        )

    def owners_language(self) -> Language | None:
        """None until the owner has set one, or has said something."""
        with self.journal.transaction(HURRY, write=False):
            return self._language("") if self.settings.language or _LANGUAGE.get(self.journal) else None

    def _language(self, said: str) -> Language:
        """It takes a few messages in the other language to change, so that files do not flip to and fro."""
        if self.settings.language:
            return "zh" if self.settings.language == "zh" else "en"
        known = _LANGUAGE.get(self.journal)
        if len(said) > 3 or (said and not known):
            language, doubts = known or (language_of(said), 0)
            doubts = 0 if language_of(said) == language else doubts + 1
            updated = (language_of(said), 0) if doubts > 4 else (language, doubts)
            if updated != tuple(known or ()):
                _LANGUAGE.set(self.journal, known := updated)
        if not known:
            with suppress(OSError):
                return language_of(durable.read(self.journal.workspace / "MEMORY.md").text)
            return "en"
        return "zh" if known[0] == "zh" else "en"

    def close(self) -> None:
        self.backlog.close()
        self.background.stop()
        self.journal.close()
