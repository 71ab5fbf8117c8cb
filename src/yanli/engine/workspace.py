"""One workspace's memory while it is open: a transaction for each event, and embedding in the background."""

import atexit
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from yanli import durable
from yanli.desk import Desk, Keeper, Reader
from yanli.engine import upgrade
from yanli.engine.off_record import Unrecorded
from yanli.errors import YanliError
from yanli.language import meaning, timezone
from yanli.memory import capture, markdown
from yanli.reading import commitments, files, posts, privacy, proposals, statements, times
from yanli.security import injection
from yanli.security.secrets import redact
from yanli.settings import Settings, models_folder
from yanli.store import hidden, index, off_record, vectors
from yanli.store.journal import PATIENCE, Journal
from yanli.store.state import Slot
from yanli.store.vectors import Vectors
from yanli.text import language_of
from yanli.wording import Language

log = logging.getLogger(__name__)

# A host is waiting for the answer to a turn, so it waits less than two seconds for a locked journal.
HURRY = 1.7
READER = Reader(times, statements, files, posts, privacy, proposals, commitments)
_LANGUAGE = Slot[tuple[Language, int] | None]("language", None)  # and how many messages in a row were in the other


class Workspace:
    def __init__(self, folder: Path, settings: Settings, keepers: Mapping[str, Keeper]) -> None:
        self.journal = Journal(folder)
        self.meaning = meaning.shared(models_folder())
        self.settings = settings
        self._keepers = keepers
        self._vectors = Vectors()
        self._embedding = threading.Lock()
        self._closing = False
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
    ) -> Iterator[Desk]:
        """Merge edits, let the caller work, write the files, and commit. `said` is the owner's new text."""
        self.meaning.load_soon()
        now = at or datetime.now().astimezone()
        now = now.astimezone(timezone.owners_zone(self.settings, self.journal.workspace) or now.tzinfo)
        self.heard = now if said else self.heard
        with self.journal.transaction(patience):
            if self.meaning.loaded:
                self._vectors.refresh(self.journal)
            desk = Desk(
                self.journal,
                self._vectors,
                self.meaning,
                self.settings,
                now,
                self._language(said),
                redact,
                injection.sign_in,
                self._keepers,
                READER,
            )
            markdown.read_changes(desk, thorough=thorough)
            upgrade.finish(desk)
            capture.end_what_has_run_out(desk)
            hidden.erase_old(self.journal, desk.clock)
            off_record.tidy(self.journal, desk.clock)
            with self.unrecorded.cover(desk) as covered:
                yield covered
            markdown.write_changes(desk)
            behind = embed_after and self.meaning.loaded and index.unembedded(self.journal, 1)
        if behind and not self._embedding.locked():
            threading.Thread(target=self._catch_up_quietly, name="yanli-index", daemon=True).start()

    def owners_language(self) -> Language | None:
        """None until the owner has set one, or has said something."""
        with self.journal.transaction(write=False):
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

    def catch_up(self, progress: Callable[[int], object] = int) -> None:
        """Embed whatever is not yet. The journal is locked only between batches."""
        with self._embedding:
            while self.meaning.loaded and not self._closing:
                with self.journal.transaction(write=False):
                    batch = index.unembedded(self.journal, 32)
                embedded = self.meaning.embed([passage.text for passage in batch])
                if not batch or embedded is None:
                    return
                with self.journal.transaction():
                    for passage, vector in zip(batch, embedded, strict=True):
                        vectors.save(self.journal, "facts" if passage.fact else "history", passage.number, vector)
                progress(len(batch))

    def _catch_up_quietly(self) -> None:
        atexit.register(self.close)  # a thread that is still inside the model at exit aborts the process
        try:
            self.catch_up()
        except YanliError as error:
            log.warning("The search index is behind: %s", error.message)
        finally:
            atexit.unregister(self.close)

    def close(self) -> None:
        self._closing = True
        with self._embedding:
            self.journal.close()
            self._closing = False
