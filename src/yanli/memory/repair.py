"""Mending Yanli's own faults."""

from contextlib import closing
from pathlib import Path

from yanli import durable
from yanli.acts.times import TimeReader
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.memory import history
from yanli.store import backups, index, salvage
from yanli.store.index import Passage
from yanli.store.journal import Journal
from yanli.text import pieces


def rebuild_index(desk: Desk) -> bool:
    """From the passages, if SQLite finds the keyword index damaged. Returns whether it did."""
    if index.is_intact(desk.journal):
        return False
    for passage in index.start_afresh(desk.journal):
        index.add_words(desk.journal, passage, history.terms_of(desk.reader.times, passage))
    return True


def set_aside(workspace: Path, times: TimeReader) -> Path:
    """A damaged journal is kept. If only its index suffered, all else is saved; if not, the Markdown brings it back."""
    with closing(Journal(workspace)) as journal:
        try:
            return _save_records(journal, times)
        except YanliError as error:
            if error.code != "damaged":
                raise
        return journal.set_aside()


def _save_records(journal: Journal, times: TimeReader) -> Path:
    """Under the write lock and in one commit, so that neither another writer nor a crash can cost a record."""
    with backups.scratch(journal.workspace) as folder, closing(Journal(folder)) as fresh:
        with fresh.transaction():  # which makes its tables
            pass
        with journal.replaced_by(fresh.path):
            salvage.copy_records(journal, fresh)
            with fresh.transaction():
                _index_again(fresh, times)
            (kept := journal.place_aside()).mkdir(mode=0o700)
            durable.hide_from_git(kept)
            journal.copy_to(kept / journal.path.name)
    return kept


def _index_again(journal: Journal, times: TimeReader) -> None:
    last: dict[str, int] = {}  # each conversation's latest passage
    for text, at, turn, fact, session in salvage.searchable(journal):
        for part in [text] if fact else pieces(text, history.PASSAGE):
            passage = Passage(0, part, at, turn, fact, previous=None if fact else last.get(session))
            last[session] = index.add(journal, passage, history.terms_of(times, passage))
