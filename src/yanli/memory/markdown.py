"""Keeping the workspace's files and the journal in step: read what changed, then write what is stale."""

import time
from dataclasses import replace

from yanli import durable
from yanli.desk import BUFFER, MEMORY, SESSION_STATE, Desk, log_of
from yanli.errors import YanliError, explain
from yanli.memory import buffer, daily_log, edits, long_term, notes, session_state
from yanli.store import files, notices, sections
from yanli.store.sections import Parts

_SCAN_EVERY, _SCAN_FOR = 30.0, 0.3


def read_changes(desk: Desk, *, thorough: bool) -> None:
    """Our live files are looked at on every event. The rest, unless `thorough`, now and then and briefly."""
    journal = desk.journal
    scanned, edited = files.SCANNED.get(journal), False
    if thorough or scanned is None:
        edited = _scan(desk, float("inf"))
    elif abs(time.time() - scanned) > _SCAN_EVERY:
        edited = _scan(desk, time.monotonic() + _SCAN_FOR)
    for path in (log_of(desk.at), BUFFER, MEMORY, SESSION_STATE, *desk.keepers):
        edited |= _try_to_read(desk, path)
    if edited:  # once we write over that file, nothing else shows what was changed or removed
        journal.commit_so_far()


def _scan(desk: Desk, deadline: float) -> bool:
    known, found = files.stamps(desk.journal), notes.paths(desk.journal.workspace)
    changed = [path for path in known | found if known.get(path, "") != found.get(path, "")]
    arrived = {path.rpartition("/")[2] for path in changed if path not in known}
    edited = False
    for path in sorted(changed, key=_logs_first):
        if time.monotonic() > deadline:
            return edited
        if daily_log.NAME.fullmatch(path) and path not in found and path.rpartition("/")[2] in arrived:
            files.drop(desk.journal, path)  # filed away, not lost
            notes.reindex(desk, path, "")
        else:
            edited |= _try_to_read(desk, path)
    files.SCANNED.set(desk.journal, time.time())
    return edited


def _logs_first(path: str) -> tuple[bool, str]:
    """They hold the most about each fact, should the journal be lost or a crash come before its commit."""
    return not daily_log.NAME.fullmatch(path), path


def _try_to_read(desk: Desk, path: str) -> bool:
    try:
        return _read(desk, path)
    except (OSError, YanliError) as error:
        desk.note_fault(path, _problem(desk, path, error))
        return False


def _read(desk: Desk, path: str) -> bool:
    """Returns whether it merged an edit."""
    file, record = desk.journal.workspace / path, files.get(desk.journal, path)
    if durable.stamp(file) == record.stamp:
        return False
    if record.revision:
        durable.wait_for_editor(file)
    stamp = durable.stamp(file)
    parts = sections.split(durable.read(file).text) if stamp else Parts("")
    notes.reindex(desk, path, parts.owners_text[: notes.LARGEST])
    holds_facts = path in {SESSION_STATE, MEMORY, *desk.keepers} or daily_log.NAME.fullmatch(path)
    wiped = not (parts.inside or "").strip()
    changes = desk.journal.count_changes()
    deleted = files.written(desk.journal, path) - {entry.id for entry in parts.entries}
    deleted = deleted if parts.revision == record.revision else set()
    if path in desk.keepers and not wiped:
        desk.keepers[path].merge(desk, parts.entries, deleted)
    elif holds_facts and not wiped:
        edits.merge(desk, path, parts.entries, deleted)
    edited = bool(record.revision) and desk.journal.count_changes() > changes
    if record.revision and (wiped or parts.revision < record.revision):
        notices.add(desk.journal, "health", desk.say("restored", path=path))
    stale = bool(record.stale or record.revision or (holds_facts and not wiped))
    if stamp or stale:
        files.save(desk.journal, replace(files.get(desk.journal, path), stamp=stamp, stale=stale))
    else:
        files.drop(desk.journal, path)
    desk.note_fault(path, None)
    return edited


def write_changes(desk: Desk) -> list[str]:
    """A file that cannot be written stays stale and is tried again at the next event. Returns why."""
    if desk.off_record:
        return []
    problems: dict[str, str] = {}
    for _ in range(3):  # an edit found in one file can make another stale
        # Archives sort before the live buffer, so that its entries are never in neither.
        for path in sorted(set(files.stale(desk.journal)) - problems.keys(), key=_logs_first):
            try:
                _write(desk, path)
            except (OSError, YanliError) as error:
                problems[path] = _problem(desk, path, error)
            desk.note_fault(path, problems.get(path))
    return [desk.say("file_behind", cause=problem) for problem in problems.values()]


def _write(desk: Desk, path: str) -> None:
    if path == BUFFER:
        buffer.archive_adopted(desk)
    _read(desk, path)
    if path == SESSION_STATE:
        title, rows = desk.say("state_title"), session_state.rows(desk)
    elif path == MEMORY:
        title, rows = desk.say("memory_title"), long_term.rows(desk)
    elif keeper := desk.keepers.get(path):
        title, rows = keeper.title, keeper.rows(desk)
    elif day := daily_log.NAME.fullmatch(path):
        title, rows = day[1], daily_log.rows(desk, path)
    else:
        title, rows = desk.say("buffer_title"), buffer.rows(desk, path)
    files.publish(desk.journal, path, title, rows)


def _problem(desk: Desk, path: str, error: OSError | YanliError) -> str:
    file = desk.journal.workspace / path
    return explain(error, file).message if isinstance(error, OSError) else f"{file}: {error.message}"
