"""Mending Yanli's own faults."""

from contextlib import closing
from pathlib import Path

from yanli import durable
from yanli.acts.times import TimeReader
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.memory import history
from yanli.store import backups, copies, index, salvage
from yanli.store.index import Passage
from yanli.store.journal import Journal
from yanli.store.salvage import Loss
from yanli.text import pieces


def rebuild_index(desk: Desk) -> bool:
    """From the passages, if SQLite finds the keyword index damaged. Returns whether it did."""
    if index.is_intact(desk.journal):
        return False
    for passage in index.start_afresh(desk.journal):
        index.add_words(desk.journal, passage, history.terms_of(desk.reader.times, passage))
    return True


def set_aside(workspace: Path, times: TimeReader) -> tuple[Path, list[Loss]]:
    """A new journal gets every row that can be read. Returns where the damaged one is kept, and what it lost."""
    with backups.scratch(workspace) as folder, closing(Journal(workspace)) as journal:
        try:
            return _replace(journal, folder / "locked", times)
        except YanliError as error:
            if error.code != "damaged":
                raise
        # SQLite cannot open it, so nobody is writing in it either.
        journal.close()
        losses = _salvage(journal.path, fresh := Journal(folder), times)
        kept = journal.set_aside()
        with journal.replaced_by(fresh.path):
            pass
        copies.leave_out_hidden(kept)
        return kept, losses


def _replace(journal: Journal, folder: Path, times: TimeReader) -> tuple[Path, list[Loss]]:
    """Under the write lock and in one commit, so that neither another writer nor a crash can cost a record."""
    with closing(Journal(folder)) as blank, blank.transaction():
        pass
    with journal.replaced_by(blank.path):
        journal.copy_to(damaged := folder / journal.path.name)
        losses = _salvage(damaged, fresh := Journal(folder / "fresh"), times)
        with closing(fresh):
            fresh.copy_to(blank.path)
        (kept := journal.place_aside()).mkdir(mode=0o700)
        durable.hide_from_git(kept)
        damaged.rename(kept / damaged.name)
    copies.leave_out_hidden(kept)
    return kept, losses


def _salvage(damaged: Path, fresh: Journal, times: TimeReader) -> list[Loss]:
    durable.make_private_folder(fresh.path.parent)
    with fresh.explaining():
        losses = salvage.copy_records(damaged, fresh.path)
    with closing(fresh), fresh.transaction():  # which brings an older format up to date
        _index_again(fresh, times)
    return losses


def _index_again(journal: Journal, times: TimeReader) -> None:
    last: dict[str, int] = {}  # each conversation's latest passage
    for text, at, turn, fact, session in salvage.searchable(journal):
        for part in [text] if fact else pieces(text, history.PASSAGE):
            passage = Passage(0, part, at, turn, fact, previous=None if fact else last.get(session))
            last[session] = index.add(journal, passage, history.terms_of(times, passage))
