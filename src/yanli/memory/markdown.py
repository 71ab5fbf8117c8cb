"""Keeping the workspace's files and the journal in step: read what changed, then write what is stale."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from yanli import durable
from yanli.desk import BUFFER, MEMORY, SESSION_STATE, Desk, log_of
from yanli.errors import YanliError
from yanli.memory import buffer, daily_log, edits, long_term, notes, session_state
from yanli.store import files, notices, sections, unindexed
from yanli.store.sections import Parts


@dataclass(frozen=True)
class Changes:
    to_merge: list[str]  # files that may have lines of ours, in the order to read them in
    filed_away: frozenset[str]  # those of them that are daily logs, moved and not lost
    notes: dict[str, str]  # the stamps of the others


def live_files(desk: Desk) -> tuple[str, ...]:
    return log_of(desk.at), BUFFER, MEMORY, SESSION_STATE, *desk.keepers


def read_changes(desk: Desk) -> None:
    """Our live files are looked at on every event. `engine/indexing.py` sees to the rest."""
    edited = [_try_to_read(desk, path) for path in live_files(desk)]
    if any(edited):  # once we write over that file, nothing else shows what was changed or removed
        desk.journal.commit_so_far()


def find_changes(desk: Desk, known: Mapping[str, str], ours: Set[str]) -> Changes:
    """Needs no lock. `known` has the stamps that we last saw, and `ours` the files that we write in."""
    found = notes.paths(desk.journal.workspace)
    found |= {path: durable.stamp(desk.journal.workspace / path) for path in known.keys() - found.keys()}
    changed = sorted(path for path, stamp in found.items() if stamp != known.get(path, ""))
    arrived = {path.rpartition("/")[2] for path in changed if path not in known}
    gone_logs = (path for path in changed if not found[path] and daily_log.NAME.fullmatch(path))
    to_merge = {path for path in changed if path in ours or (_holds_facts(desk, path) and _has_section(desk, path))}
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
    return path in {SESSION_STATE, MEMORY} or path in desk.keepers or bool(daily_log.NAME.fullmatch(path))


def _has_section(desk: Desk, path: str) -> bool:
    try:
        return sections.is_in(durable.read(desk.journal.workspace / path).text)
    except (OSError, YanliError):
        return True  # merging meets the same fault and reports it


def _logs_first(path: str) -> tuple[bool, str]:
    """They hold the most about each fact, should the journal be lost or a crash come before its commit."""
    return not daily_log.NAME.fullmatch(path), path


def _try_to_read(desk: Desk, path: str) -> bool:
    try:
        return _read(desk, path)
    except (OSError, YanliError) as error:
        desk.note_fault(path, notes.problem_with(desk, path, error))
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
    unindexed.add(desk.journal, [path])
    holds_facts = _holds_facts(desk, path)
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
    if desk.off_record or desk.journal.is_draft:
        return []
    problems: dict[str, str] = {}
    for _ in range(3):  # an edit found in one file can make another stale
        # Archives sort before the live buffer, so that its entries are never in neither.
        for path in sorted(set(files.stale(desk.journal)) - problems.keys(), key=_logs_first):
            try:
                _write(desk, path)
            except (OSError, YanliError) as error:
                problems[path] = notes.problem_with(desk, path, error)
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
