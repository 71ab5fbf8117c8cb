"""Work that no message waits for: finishing a forget, and ageing old tool calls.

What is left to do is in the journal and each step is a short commit, so any process goes on where another stopped.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from yanli.desk import Desk
from yanli.engine import forgetting, old_copies
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Event, Tick
from yanli.memory import forget, markdown, old_wording
from yanli.memory.provenance import Cut, Target
from yanli.security import undo
from yanli.store import ageing, copies, facts, files, hidden, index, notices
from yanli.store.clock import settled
from yanli.store.facts import Fact
from yanli.store.hidden import Hidden
from yanli.store.journal import PATIENCE

log = logging.getLogger(__name__)

_WAIT = 0.7  # seconds that an event waits for an erasure which it has begun, and a tick for ageing.
_LOOK, _EMPTYING = 0.05, 0.5  # seconds of waiting for the journal, which the indexing thread may be using
_BETWEEN_STEPS = 0.02  # seconds, in which other writers get in
_RETIRED_AT_ONCE = 20


def finish_erasing(
    workspace: Workspace, at: datetime | None, goes_on: Callable[[], bool] = lambda: True
) -> dict[Path, bool]:
    """Returns each copy that held something, with whether that could be changed."""
    journal, reached = workspace.journal, dict[Path, bool]()
    while goes_on():
        with journal.transaction(write=False):
            waiting, purging = hidden.unfinished(journal), index.TO_PURGE.get(journal)
            retired = hidden.RETIRED.get(journal)
        if retired:
            _follow_retired(workspace.unlocked_desk(at), retired[:_RETIRED_AT_ONCE])
        elif any(each.records.steps for each in waiting):
            _take_steps(workspace.unlocked_desk(at))
        elif untraced := next((each for each in waiting if each.records.trail), None):
            _follow_trail(workspace.unlocked_desk(at), untraced)
        elif strayed := next((each for each in waiting if each.records.strays), None):
            _erase_strays(workspace, strayed)
        elif purging:
            with journal.transaction():
                index.purge_a_little(journal)
        elif not waiting:
            break
        else:
            reached |= _erase_from_copies(workspace.unlocked_desk(at), waiting[-1])
    return reached


def _take_steps(desk: Desk) -> None:
    with desk.journal.transaction():
        if first := next((each for each in hidden.unfinished(desk.journal) if each.records.steps), None):
            rest = forget.take_steps(desk, first.records.steps)
            hidden.change(desk.journal, first.id, replace(first.records, steps=rest))
        markdown.write_changes(desk)


def _follow_trail(desk: Desk, begun: Hidden) -> None:
    journal, records = desk.journal, begun.records
    with journal.transaction():
        reach = forgetting.plan(desk, lambda _: Target(trail=records.trail, unsaid=records.wanted.unsaid))
        # Meanwhile it may have been undone, or finished by another process.
        for now in (each for each in hidden.unfinished(journal) if each.id == begun.id and each.records.trail):
            found = forgetting.take_out(desk, forget.sparing_holds(desk, reach), for_good=now.at == hidden.FOR_GOOD)
            hidden.change(journal, now.id, now.records.then(found))
        markdown.write_changes(desk)


def _follow_retired(desk: Desk, ids: list[str]) -> None:
    """Hides what repeats a fact whose line was deleted or changed. Nothing is erased, since anyone can edit a line."""
    journal = desk.journal
    with journal.transaction():
        retired = [fact for id in ids if (fact := facts.get(journal, id))]
        if removed := [fact for fact in retired if fact.status == "removed"]:
            forget.put_out_of_sight(desk, _from_retired(desk, removed))
        for old in retired:
            if new := old_wording.edit_of(desk, old):
                forget.put_out_of_sight(desk, old_wording.echoes(_from_retired(desk, [old]), old, new))
        hidden.RETIRED.set(journal, [id for id in hidden.RETIRED.get(journal) if id not in ids])
        markdown.write_changes(desk)


def _from_retired(desk: Desk, retired: list[Fact]) -> list[Cut]:
    return forgetting.plan(desk, lambda _: Target(retired, unsaid=True, retired=True)).cuts


def _erase_strays(workspace: Workspace, strayed: Hidden) -> None:
    journal, wanted = workspace.journal, strayed.records.wanted
    with journal.transaction(write=False):
        ours = files.with_sections(journal)
    copies.erase_lines(journal, ours, {*wanted.facts, *wanted.cuts})
    with journal.transaction():
        for now in (each for each in hidden.unfinished(journal) if each.records.wanted == wanted):
            hidden.change(journal, now.id, replace(now.records, strays=False))


def _erase_from_copies(desk: Desk, done: Hidden) -> dict[Path, bool]:
    """The last step. A copy that cannot be changed is reported, since waiting for it would keep the words here."""
    with desk.journal.explaining(), copies.work_folder(desk.journal, PATIENCE) as folder:
        if not folder:
            return {}
        reached = dict(old_copies.erase_from_all(desk, done.records.wanted, folder))
    with desk.journal.transaction():
        hidden.erase(desk.journal, done.id)
        for file in (each for each, erased in reached.items() if not erased):
            notices.add(desk.journal, "health", desk.say("copy_not_erased", file=file))
    return reached


def _age(workspace: Workspace, at: datetime | None) -> None:
    """Even a process that ends at once takes one step."""
    journal, days, clock = workspace.journal, workspace.settings.tool_days, (at or datetime.now()).timestamp()
    while True:
        with journal.transaction(write=False):
            if not ageing.is_due(journal, clock, days):
                return
        with journal.transaction():
            ageing.take_a_step(journal, clock, days)
        if workspace.upkeep.stopping.wait(_BETWEEN_STEPS):
            return


def after_event(workspace: Workspace, event: Event[Any]) -> None:
    """Many hosts have no heartbeat, so any event starts what is due."""
    journal, at = workspace.journal, event.at
    clock = (at or datetime.now()).timestamp()
    if workspace.upkeep.is_busy or not journal.path.exists():
        return
    erasing = ages = unknown = False
    try:
        with journal.transaction(_LOOK, write=False):
            erasing = hidden.any_unfinished(journal) or bool(index.TO_PURGE.get(journal))
            ages = ageing.is_due(journal, clock, workspace.settings.tool_days)
            undo.expire(journal.workspace, settled(journal, clock))
    except YanliError as error:
        unknown = error.code == "busy"  # the next event may be days away, so the thread finds out
    if erasing or ages or unknown:
        workspace.upkeep.start(partial(_work, workspace, at))
        workspace.upkeep.wait(_WAIT if erasing or isinstance(event, Tick) else 0)


def _work(workspace: Workspace, at: datetime | None) -> None:
    stopping = workspace.upkeep.stopping
    try:
        finish_erasing(workspace, at, lambda: not stopping.is_set())
        workspace.journal.empty_log_if_owed(_EMPTYING)
        _age(workspace, at)
    except YanliError as error:  # the next event starts it again
        log.warning("Upkeep is behind: %s", error.message)
