"""Before a call that may go ahead: a copy of what it would destroy, and a note of what it makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from yanli import events as e
from yanli.answers import Finding, ToolCallAnswer
from yanli.conduct import rule_files
from yanli.desk import Desk
from yanli.effects import Effects, disposable, staging, stakes
from yanli.security import controls, own_files, requests, undo
from yanli.security.guard import Objection, Situation
from yanli.store import files
from yanli.store.conversations import Conversation
from yanli.text import clip, digest


def make(
    desk: Desk, event: e.ToolCall, does: Effects, conversation: Conversation, situation: Situation
) -> Iterator[Objection]:
    """Makes the copies, and objects to overwriting a file that could not be copied.

    This comes before any question, since after the host's own prompt the call runs with no second look.
    """
    if not does.losses and not does.arrivals:
        return
    own, workspace = own_files.of(desk, conversation), desk.journal.workspace
    homes = disposable.homes_of(situation.folder, workspace)
    is_made_again = disposable.made_again(does, homes)
    paths = [each for each in stakes.listed(does) if not own.is_new(each) and not is_made_again(each)]
    if not paths:
        return
    if desk.off_record:  # of which nothing is saved
        lost = [*{*paths} - staging.saved_in_git(paths, without=paths).keys()]
    else:
        lost = undo.keep(workspace, paths, _key(event), desk.clock, desk.settings.undo_megabytes)
    for path in (each for each in stakes.overwritten(does) if each in lost):
        is_ordered = situation.by_owner and requests.order_an_edit(desk, conversation, "file", path.name, 2)
        if not (is_ordered or own.is_made(path) or disposable.is_in_a_temporary_folder(path, homes)):
            reason = desk.say("would_overwrite", path=clip(desk.redact(str(path)), 200))
            yield Objection("confirm", Finding("deletion", reason), desk.settings.guard_deletion)


def note_call(desk: Desk, does: Effects, conversation: Conversation, answer: ToolCallAnswer, folder: Path) -> None:
    is_allowed = answer.verdict == "allow"
    if not is_allowed:  # it may still run, after the host's own prompt
        does = replace(does, writes=(), arrivals=tuple(each for each in does.arrivals if each.moved))
    guarded = (each for each in does.writes if controls.is_a_setting(each) or rule_files.is_protected(desk, each))
    for name in (rule_files.name_of(desk, path) for path in does.overwrites if is_allowed):
        if (record := files.get(desk.journal, name)).revision:  # no accident, so the owner is not told of its repair
            files.save(desk.journal, replace(record, revision=0))
    if answer.may_run:
        opened = () if answer.findings else map(rule_files.skill_or_file, guarded)
        own_files.note(desk, conversation, does, opened, folder)


def note_result(desk: Desk, event: e.ToolResult, conversation: Conversation) -> None:
    own_files.note_result(desk, conversation)
    undo.note_result(desk.journal.workspace, _key(event))


def are_guarded(desk: Desk, chosen: Sequence[undo.File]) -> bool:
    """Only the owner brings such files back, or the agent could take a rule or a setting back."""
    paths = (Path(each.path) for each in chosen)
    return any(
        controls.is_yanlis(desk, path) or controls.is_a_setting(path) or rule_files.is_protected(desk, path)
        for path in paths
    )


def _key(event: e.ToolCall | e.ToolResult) -> str:
    return digest(repr((event.session, event.call)))
