"""The order in which each event visits the parts of Yanli. Start with `talk`, then `tools`, then `heartbeat`."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

from yanli import events as e
from yanli import host_events as h
from yanli.conduct import lessons
from yanli.desk import TRACKER
from yanli.engine import agenda, commands, heartbeat, hosting, proposals, replies, talk, tools, upkeep
from yanli.engine.backlog import finishing
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import agenda_lines, job_lines, tracker
from yanli.memory import long_term
from yanli.security import hold_lines
from yanli.settings import load_settings
from yanli.store.journal import hurried
from yanli.store.spool import Entry
from yanli.text import clean

_HANDLERS: dict[type, Callable[[Workspace, Any], Any]] = {
    e.Message: talk.message,
    e.Reply: replies.reply,
    e.Compaction: talk.start_over,
    e.Recover: talk.recover,
    e.Reset: talk.start_over,
    e.ToolCall: tools.call,
    e.ToolResult: tools.result,
    e.Approval: tools.approval,
    e.Tick: heartbeat.tick,
    e.Delivered: heartbeat.delivered,
    e.WorkResult: heartbeat.work_result,
    e.Remember: commands.remember,
    e.Forget: commands.forget,
    e.Search: commands.search,
    e.Ready: commands.ready,
    e.Jobs: commands.jobs,
    e.Inbox: commands.inbox,
    e.Reminders: commands.reminders,
    e.Agenda: agenda.handle,
    e.Propose: proposals.propose,
    e.Proposals: proposals.proposals,
    **hosting.HANDLERS,
}
# A turn is waiting for these, so they are answered from an overlay when the journal cannot be had.
_TO_KEEP = (e.Reply, e.ToolCall, e.ToolResult, e.Approval, e.Compaction, e.Reset, e.Remember, h.TellOwner)
_TO_ANSWER = (
    *(e.Search, e.Recover, h.Status, h.Briefing),
    *(h.History, h.Hidden, h.Conversations, h.IsOffRecord, h.WouldApprove),
)


class Yanli:
    """The memory of one workspace. Threads and processes may share a workspace."""

    def __init__(self, workspace: str | os.PathLike[str]) -> None:
        self._workspace = open_workspace(Path(workspace))

    def handle(self, event: e.Event[e.AnswerT]) -> e.AnswerT:
        """When this returns, a message is on disk. If it raises YanliError, the event may not have been kept."""
        return handle(self._workspace, event)

    def close(self) -> None:
        close(self._workspace)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_workspace(folder: Path) -> Workspace:
    keepers = {
        TRACKER: tracker.KEEPER,
        agenda_lines.FILE: agenda_lines.KEEPER,
        lessons.FILE: lessons.KEEPER,
        hold_lines.FILE: hold_lines.KEEPER,
        job_lines.FILE: job_lines.KEEPER,
    }
    return Workspace(folder.expanduser().absolute(), load_settings(), keepers, _take)


def close(workspace: Workspace) -> None:
    """The last batch goes to MEMORY.md now, since a host that runs one turn and exits never ticks."""
    workspace.upkeep.stop()
    workspace.calendars.stop()
    if workspace.heard:
        with suppress(YanliError), hurried(0), workspace.desk(workspace.heard) as desk:
            long_term.promote(desk)
    workspace.close()
    workspace.heard = None


def handle(workspace: Workspace, event: e.Event[e.AnswerT]) -> e.AnswerT:
    if type(event) not in _HANDLERS:
        raise YanliError("unknown_event", f"{type(event).__name__} is not an event. Pass one such as Message.")
    names = {
        name: value
        for name in ("session", "project", "agent", "host", "folder", "ref")
        if (value := getattr(event, name, None))
    }
    if any(value != clean(value) for value in names.values()):
        escaped: dict[str, Any] = {name: ascii(value) for name, value in names.items()}
        event = replace(event, **escaped)
    with workspace.unrecorded.during(event), workspace.background.giving_way():
        if isinstance(event, _TO_KEEP + _TO_ANSWER):
            answer = workspace.backlog.answer(event, _answer, keep=isinstance(event, _TO_KEEP))
        else:
            answer = _answer(workspace, event)
    upkeep.after_event(workspace, event)
    return cast(e.AnswerT, answer)


def _answer(workspace: Workspace, event: e.Event[Any], entry: Entry | None = None) -> Any:
    if refused := commands.refusal(workspace, event):
        return refused
    with finishing(entry):
        return _HANDLERS[type(event)](workspace, event)


def _take(workspace: Workspace, entry: Entry) -> None:
    """An event that has waited, here or in another process."""
    event = entry.whole or entry.event
    with workspace.unrecorded.during(event, screened=not entry.whole):
        if isinstance(event, e.Message):
            talk.take(workspace, entry, shown=False)
        elif type(event) in _HANDLERS:
            _answer(workspace, event, entry)
        else:  # all that is left of it is what the guards decided
            with finishing(entry), workspace.desk(event.at):
                pass
