"""Keeping the workspace's files and the journal in step: read what changed, then write what is stale."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace

from yanli import durable
from yanli.desk import BUFFER, MEMORY, SESSION_STATE, Desk, log_of
from yanli.errors import YanliError
from yanli.memory import (
    buffer,
    daily_log,
    documents,
    edits,
    elsewhere,
    long_term,
    pages,
    session_state,
    stripped,
    versions,
)
from yanli.store import changes, facts, files, first_run, notices, sections, unindexed
from yanli.store.files import Record
from yanli.store.sections import Entry, Parts

_ALWAYS, _AFTER_A_SYNC = 4, 60  # how many of the newest logs an event looks at. The next scan reads the others


@dataclass(frozen=True)
class Changes:
    to_merge: list[str]  # files that may have lines of ours, in the order to read them in
    filed_away: frozenset[str]  # those of them that are daily logs, moved and not lost
    documents: dict[str, str]  # the stamps of the others


def changed_files(desk: Desk, *, with_pages: bool) -> list[str]:
    """Our live files that have changed. After a sync, also the logs and copies that came with it."""
    journal, live = desk.journal, (log_of(desk.at), BUFFER, MEMORY, SESSION_STATE, *desk.keepers)
    changed = files.changed_among(journal, live)
    folders = {path.rpartition("/")[0] for path in live}
    beside = [path for folder in folders for path in _copies_in(desk, folder)]
    newest = files.listed_in(journal.workspace, "memory")[-(_AFTER_A_SYNC if changed else _ALWAYS) :]
    beside += filter(daily_log.NAME.fullmatch, newest)
    changed += files.changed_among(journal, beside)
    return sorted({*changed, *(pages.changed(desk) if with_pages else ())}, key=_logs_first)


def _copies_in(desk: Desk, folder: str) -> tuple[str, ...]:
    return versions.copies_among(files.listed_in(desk.journal.workspace, folder), _views(desk))


def _views(desk: Desk) -> tuple[str, ...]:
    return SESSION_STATE, MEMORY, *desk.keepers


def _original_of(desk: Desk, path: str) -> str | None:
    return pages.original_of(desk, path) or versions.original_of(path, _views(desk))


def read_changes(desk: Desk, *, with_pages: bool) -> None:
    """Our live files are looked at on every event. `engine/indexing.py` sees to the rest."""
    edited = [_try_to_read(desk, path) for path in changed_files(desk, with_pages=with_pages)]
    if any(edited):  # once we write over that file, nothing else shows what was changed or removed
        desk.journal.commit_so_far()


def find_changes(desk: Desk, known: Mapping[str, str], ours: Set[str], give_way: Callable[[], object]) -> Changes:
    """Needs no lock. `known` has the stamps that we last saw, and `ours` the files that we write in."""
    found = documents.paths(desk.journal.workspace, give_way)
    found |= {path: durable.stamp(desk.journal.workspace / path) for path in known.keys() - found.keys()}
    changed = sorted(path for path, stamp in found.items() if stamp != known.get(path, ""))
    arrived = {path.rpartition("/")[2] for path in changed if path not in known}
    gone_logs = (path for path in changed if not found[path] and daily_log.NAME.fullmatch(path))
    to_merge = {
        path
        for path in changed
        if path in ours or pages.is_page(path) or (_may_be_ours(desk, path) and _has_section(desk, path))
    }
    return Changes(
        sorted(to_merge, key=_logs_first),
        frozenset(path for path in gone_logs if path.rpartition("/")[2] in arrived),
        {path: found[path] for path in changed if path not in to_merge},
    )


def merge(desk: Desk, path: str, *, filed_away: bool) -> None:
    if filed_away:
        files.drop(desk.journal, path)
        unindexed.add(desk.journal, [path])
    else:
        _try_to_read(desk, path)


def _holds_facts(desk: Desk, path: str) -> bool:
    return path in _views(desk) or pages.is_page(path) or bool(daily_log.NAME.fullmatch(path))


def _may_be_ours(desk: Desk, path: str) -> bool:
    return _holds_facts(desk, path) or bool(_original_of(desk, path)) or "working-buffer" in path


def _has_section(desk: Desk, path: str) -> bool:
    try:
        return sections.is_in(durable.read(desk.journal.workspace / path).text)
    except (OSError, YanliError):
        return True  # merging meets the same fault and reports it


def _logs_first(path: str) -> tuple[bool, str]:
    """They hold the most about each fact, should the journal be lost or a crash come before its commit."""
    return not daily_log.NAME.match(f"{path[:17]}.md"), path


def _try_to_read(desk: Desk, path: str) -> bool:
    try:
        return _read(desk, path)
    except (OSError, YanliError) as error:
        desk.note_fault(path, documents.problem_with(desk, path, error))
        return False


def _read(desk: Desk, path: str) -> bool:
    """Returns whether it merged an edit."""
    journal = desk.journal
    file, record = journal.workspace / path, files.get(journal, path)
    if durable.stamp(file) == record.stamp:
        return False
    if record.revision:
        durable.wait_for_editor(file)
    stamp = durable.stamp(file)
    document = durable.read(file) if stamp else durable.Document()
    parts = sections.split(document.text)
    unindexed.add(journal, [path])
    so_far = journal.count_changes()
    if pages.is_page(path) and not pages.take_in(desk, path, parts if stamp else None):
        return False
    if record.revision or (_holds_facts(desk, path) and parts.inside is not None):
        _take_in(desk, replace(record, stamp=stamp, utf8=record.utf8 and document.encoding == "utf-8"), parts)
    elif stamp or record.stale:
        _take_in_copy(desk, path, parts)
        files.save(journal, replace(files.get(journal, path), stamp=stamp))
    else:
        files.drop(journal, path)
    desk.note_fault(path, None)
    return bool(record.revision) and journal.count_changes() > so_far


def _take_in(desk: Desk, record: Record, parts: Parts) -> None:
    """Merge a file that we write in, and see whether it has to be written again."""
    journal, path = desk.journal, record.path
    written = files.written(journal, path)
    is_our_last = parts.revision == record.revision
    _merge_lines(desk, path, parts)
    title, rows = _contents(desk, path)
    had = written if is_our_last or parts.inside is None else ()
    bare = None if parts.fits else stripped.reclaim(desk, path, parts, rows, had)
    if bare or not parts.has_comments:
        deleted = set[str]()
    elif is_our_last and sections.is_counted(parts.revision):
        deleted = written - parts.ids if parts.ids <= written else set()
    else:
        deleted = versions.deleted(parts, written, sections.of_rows(rows).ids)
    if deleted or bare:
        _merge_entries(desk, path, bare.edits if bare else [], deleted)
        title, rows = _contents(desk, path)
    ours = sections.of_rows(rows, changes.count(journal))
    lost = (written & ours.ids) - parts.ids
    is_behind = versions.is_behind(parts, ours, is_log=bool(daily_log.NAME.fullmatch(path)))
    is_old = is_behind and lost and parts.ids <= written and parts.changes <= ours.changes
    is_wiped = not parts.fits and not (parts.inside or "").strip()
    if record.revision and not bare and (is_old or is_wiped):
        notices.add(journal, "health", desk.say("restored", path=path))
    stale = files.get(journal, path).stale or is_behind or not parts.is_sound
    # Another machine's buffer is left as it is, and our next entry is not to be added to it.
    revision = record.revision if stale or path == BUFFER else parts.revision
    files.save(journal, Record(path, record.stamp, revision, stale, record.utf8))
    if not stale:
        files.set_written(journal, path, parts.ids)
    if bare:  # at once, or our lines would be taken for the owner's documents
        files.publish(journal, path, title, rows, bare.parts)


def _take_in_copy(desk: Desk, path: str, parts: Parts) -> None:
    """A sync tool that cannot merge keeps the other machine's file beside ours. We never write a section in it."""
    if original := _original_of(desk, path):
        if versions.is_conflicted_copy(path):
            _merge_lines(desk, original, parts)
            written, due = files.written(desk.journal, original), sections.of_rows(_contents(desk, original)[1]).ids
            if parts.has_comments and not parts.added:
                _merge_entries(desk, original, [], versions.deleted(parts, written, due))
        else:
            _merge_entries(desk, original, [each for each in parts.entries if not each.edited], set())
        if parts.entries or parts.told:
            files.mark_stale(desk.journal, original)
    if forgotten := {id for id in parts.ids if facts.is_forgotten(desk.journal, id)}:
        files.erase_lines(desk.journal, path, forgotten)


def _merge_lines(desk: Desk, path: str, parts: Parts) -> None:
    if daily_log.NAME.fullmatch(path):
        elsewhere.hear(desk, path, parts)
    _merge_entries(desk, path, parts.entries, set())


def _merge_entries(desk: Desk, path: str, entries: list[Entry], deleted: set[str]) -> None:
    if keeper := desk.keepers.get(path):
        keeper.merge(desk, entries, deleted)
    elif _holds_facts(desk, path):
        edits.merge(desk, path, entries, deleted)


def write_changes(desk: Desk) -> list[str]:
    """A file that cannot be written stays stale and is tried again at the next event. Returns why."""
    if desk.off_record or desk.journal.is_overlay:
        return []
    problems: dict[str, str] = {}
    for _ in range(3):  # an edit found in one file can make another stale
        elsewhere.tell(desk)
        with desk.failing_open("pages"):
            if pages.keep_up(desk):
                long_term.UNPROMOTED.set(desk.journal, True)
        stale = set(files.stale(desk.journal)) - problems.keys()
        if not stale and not pages.is_behind(desk):
            break
        # Archives sort before the live buffer, so that its entries are never in neither.
        for path in sorted(stale, key=_logs_first):
            if first_run.would_end(path) and first_run.is_under_way(desk.journal, desk.clock):
                continue
            try:
                _write(desk, path)
            except (OSError, YanliError) as error:
                problems[path] = documents.problem_with(desk, path, error)
            desk.note_fault(path, problems.get(path))
    return [desk.say("file_behind", cause=problem) for problem in problems.values()]


def _write(desk: Desk, path: str) -> None:
    if path == BUFFER:
        buffer.archive_adopted(desk)
    _read(desk, path)
    if pages.is_page(path) and not pages.is_wanted(desk, path):
        pages.remove(desk, path)
        return
    if path == MEMORY:
        long_term.UNPROMOTED.set(desk.journal, False)
    files.publish(desk.journal, path, *_contents(desk, path))


def _contents(desk: Desk, path: str) -> tuple[str, list[str]]:
    """A file's title, and the rows of our section."""
    if path == SESSION_STATE:
        return desk.say("state_title"), session_state.rows(desk)
    if path == MEMORY:
        return desk.say("memory_title"), long_term.rows(desk)
    if pages.is_page(path):
        return pages.contents(desk, path)
    if keeper := desk.keepers.get(path):
        return keeper.title, keeper.rows(desk)
    if day := daily_log.NAME.fullmatch(path):
        return day[1], daily_log.rows(desk, path)
    return desk.say("buffer_title"), buffer.rows(desk, path)
