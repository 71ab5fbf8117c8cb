"""Bringing one agent's memory into the workspace that several share."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from yanli.desk import Desk
from yanli.effects import projects
from yanli.memory import capture, history, long_term
from yanli.store import (
    acts,
    agenda,
    conversations,
    copies,
    facts,
    files,
    gaps,
    hidden,
    items,
    jobs,
    off_record,
    turns,
)
from yanli.store.journal import Journal
from yanli.store.permissions import holds
from yanli.store.turns import Turn


def bring(desk: Desk, source: Journal) -> None:
    """Turns, facts and their history, holds, jobs, agenda and open items. Ids are kept, so twice adds nothing."""
    numbers: dict[int | None, int] = {}
    last = 0
    while batch := turns.after(source, last, 500):
        numbers |= {turn.number: number for turn in batch if (number := _bring_turn(desk, source, turn))}
        last = batch[-1].number
    _bring_undertakings(desk, source, numbers)
    facts.copy_forgotten(source, desk.journal)  # last, since it also names what was said again or only partly erased
    _stay_off_the_record(desk, source)
    for each in hidden.every(source):  # its journal is put away, where no event would ever erase these
        hidden.erase(source, each.id)
    moved_from = [*copies.MOVED_FROM.get(desk.journal), *copies.MOVED_FROM.get(source), str(source.workspace)]
    copies.MOVED_FROM.set(desk.journal, sorted(set(moved_from)))
    long_term.promote(desk)


def _bring_turn(desk: Desk, source: Journal, turn: Turn) -> int | None:
    journal, stated = desk.journal, facts.of_turn(source, turn.number)
    known = turns.by_id(journal, turn.id) or turns.by_ref(journal, turn.session, turn.role, turn.ref)
    forgotten = any(facts.is_forgotten(journal, name) for name in (turn.id, *(fact.key for fact in stated)))
    if known or forgotten or turn.role == "tool" or turn.text == off_record.MARK:
        return known.number if known else None
    brought = history.add_note(desk, replace(turn, buffer=None))
    turns.copy_sent(source, turn, journal, brought)
    acts.put_rows(journal, [(brought.number, *row[1:]) for row in acts.rows_of(source, [turn.number])])
    for fact in stated:
        twins = (each for each in facts.with_key(journal, fact.key) if each.status == "current")
        repeats = any(each.dates == fact.dates and projects.same(each.project, fact.project) for each in twins)
        if not facts.get(journal, fact.id) and (not repeats or facts.predecessors(source, fact.id)):
            capture.add(desk, replace(fact, turn=brought.number, wording=None, worded_in=None, reviewed=False))
    if brought.log:
        files.mark_stale(journal, brought.log)
    return brought.number


def _bring_undertakings(desk: Desk, source: Journal, numbers: Mapping[int | None, int]) -> None:
    journal = desk.journal
    for hold in holds.where(source, "1"):
        if not holds.get(journal, hold.id):
            holds.add(journal, replace(hold, turn=numbers.get(hold.turn)))
    for job in jobs.every(source):
        if job.origin != "heartbeat" and not jobs.get(journal, job.id):
            name = f"{job.name} ({source.workspace.name})" if jobs.named(journal, job.name) else job.name
            jobs.add(journal, replace(job, name=name, turn=numbers.get(job.turn)))
    for entry in agenda.own(source):
        if not agenda.get(journal, entry.id):
            agenda.add(journal, replace(entry, turn=numbers.get(entry.turn), dated_in=numbers.get(entry.dated_in)))
    for item in items.still_open(source, 100_000):
        if not items.get(journal, item.id):
            items.add(journal, replace(item, turn=numbers.get(item.turn)))
            for path in desk.keepers:
                if files.get(source, path).revision:
                    files.mark_stale(journal, path)


def _stay_off_the_record(desk: Desk, source: Journal) -> None:
    gaps.copy_erased(source, desk.journal)
    off_record.copy_times(source, desk.journal)
    if off_record.EVERYWHERE.get(source):
        off_record.put_everywhere(desk.journal, desk.clock, on=True)
    for session in (each.session for each in conversations.newest(source, -1, after=-1)):
        if (mode := off_record.get(source, session).mode) in {"next", "conversation"}:
            off_record.put(desk.journal, session, mode, desk.clock)


def our_files(journal: Journal) -> list[str]:
    return [path for path in files.stamps(journal) if files.get(journal, path).revision]


def leave(source: Journal, paths: list[str]) -> None:
    """Our sections go, or the host would show facts that a later correction could not reach. The journal is kept."""
    source.close()
    kept = source.path.parent
    kept.rename(kept.with_name(f".yanli-before-sharing-{datetime.now():%Y%m%dT%H%M%S}"))
    for path in paths:
        files.remove_section(source.workspace / path)
