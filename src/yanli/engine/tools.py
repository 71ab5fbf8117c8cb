"""A tool call before it runs, and its result before the model reads it."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from yanli import answers as a
from yanli import effects
from yanli import events as e
from yanli.conduct import attempts, lessons, proposing, rule_files
from yanli.desk import Desk
from yanli.effects import Effects
from yanli.engine import posts as group_posts
from yanli.engine import undo_copies
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.initiative import ideas, reminder_tool
from yanli.memory import asked, exchange, verdicts
from yanli.security import approvals, controls, guard, injection, outside, own_files, posts, requests
from yanli.security.guard import Objection, Situation
from yanli.settings import ENFORCING
from yanli.store import actions, conversations, jobs, notices, turns
from yanli.store.conversations import Conversation
from yanli.store.first_run import BOOTSTRAP
from yanli.store.turns import Turn
from yanli.text import clean, clip, quote
from yanli.wording import cue, tell

log = logging.getLogger(__name__)


def call(workspace: Workspace, event: e.ToolCall) -> a.ToolCallAnswer:
    with workspace.desk(event.at) as desk:
        conversation = conversations.get(desk.journal, event.session)
        turn = None
        try:
            turn = exchange.add_tool_use(desk, event, conversation)
            answer = _judge(desk, event, conversation, _situation(desk, event, conversation, turn))
            if answer.approval:
                exchange.keep_whole(desk, event, turn)
        except Exception as error:  # a guard that crashes refuses
            log.exception("The guard failed")
            desk.note_fault("guard", desk.say("part_failed", error=type(error).__name__))
            failed = a.Finding("hold", desk.say("guard_failed"))
            verdicts.note(desk, turn, "deny", [failed], None)
            return a.ToolCallAnswer("deny", (failed,), instruction=failed.reason)
        desk.note_fault("guard", None)
        verdicts.note(desk, turn, answer.verdict, answer.findings, answer.instruction)
    return answer


def _situation(desk: Desk, event: e.ToolCall, conversation: Conversation, turn: Turn) -> Situation:
    folder = event.folder or conversation.folder or event.project or conversation.project
    return Situation(
        private=bool(turn.private),
        unattended="system" in {turn.sender, event.sender},
        by_owner=turn.sender == "owner",
        flagged=conversation.flagged,
        folder=Path(folder) if folder and Path(folder).is_absolute() else desk.journal.workspace,
        turn=turn.number,
    )


def _judge(desk: Desk, event: e.ToolCall, conversation: Conversation, situation: Situation) -> a.ToolCallAnswer:
    """Gathers the objections, decides, and notes what the call is about to do."""
    does = effects.of(event, situation.folder)
    unordered = _unordered_edits(desk, event, does, conversation, situation)
    implied = [each for each in unordered if _is_implied(desk, conversation, each, event, does, situation)]
    found = [
        *guard.objections(desk, event, does, situation),
        *_objections(desk, event, [each for each in unordered if each not in implied], conversation, situation),
    ]
    is_attended = situation.by_owner and not situation.unattended
    if finding := reminder_tool.refuse(desk, event, does, conversation, by_owner=is_attended):
        found.append(Objection("deny", finding))
    if not any(each.verdict == "deny" and each.mode in ENFORCING for each in found):
        found += undo_copies.make(desk, event, does, conversation, situation)
    answer = guard.decide(desk, event, does, found, situation)

    attempts.note_call(desk, event, conversation, situation.turn, refused=answer.verdict != "allow")
    undo_copies.note_call(desk, does, conversation, answer, effects.folder_of(event, situation.folder))
    only_warned = answer.verdict == "allow" and answer.findings
    if answer.may_run and not only_warned:
        for path in does.writes:
            # An edit that was only implied is shown to the owner afterwards, as drift that they can reject.
            if rule_files.is_protected(desk, path) and path not in implied:
                proposing.allow_edit(desk, path)
    return answer


def _objections(
    desk: Desk, event: e.ToolCall, edited: list[Path], conversation: Conversation, situation: Situation
) -> Iterator[Objection]:
    """Those that take more than the security package knows."""
    run = jobs.get_run(desk.journal, conversation.run)
    if run and run.purpose == "idea" and (finding := ideas.refuse(desk, event)):
        yield Objection("deny", finding)
    mode = desk.settings.guard_rules
    for path in edited:
        name = rule_files.name_of(desk, path)
        if proposal := mode == "enforce" and event.tool == "write" and proposing.from_edit(desk, path, event.input):
            yield Objection(
                "deny", a.Finding("protected_file", desk.say("held_as_proposal", path=name, id=proposal.id))
            )
        else:
            yield Objection("confirm", a.Finding("protected_file", desk.say("protected", path=name)), mode)
    if event.tool == "send" and (objection := _leak(desk, event, conversation, situation)):
        yield objection


def _unordered_edits(
    desk: Desk, event: e.ToolCall, does: Effects, conversation: Conversation, situation: Situation
) -> list[Path]:
    if desk.settings.guard_rules == "off":
        return []
    guarded = [each for each in does.writes if rule_files.is_protected(desk, each) or _begins_a_first_run(each, does)]
    may_order = situation.by_owner and not situation.flagged
    return [each for each in guarded if not (may_order and _is_ordered(desk, conversation, each, event, does))]


def _begins_a_first_run(path: Path, does: Effects) -> bool:
    """That is for the host to do, since it opens SOUL.md to the agent."""
    if path.name.lower() != BOOTSTRAP.lower() or path.exists() or not (path.parent / "SOUL.md").is_file():
        return False
    return not does.losses or path in does.overwrites or any(each.path == path for each in does.arrivals)


def _is_implied(
    desk: Desk, conversation: Conversation, path: Path, event: e.ToolCall, does: Effects, situation: Situation
) -> bool:
    """By the owner's own words, with nothing from outside in this request that could have put it there."""
    is_theirs = situation.by_owner and not (situation.unattended or situation.flagged or conversation.outside)
    if not is_theirs or event.tool != "write" or rule_files.name_of(desk, path) not in rule_files.BEHAVIOUR:
        return False
    made = actions.of_request(desk.journal, event.session, conversation.last_message)
    if any(each.tool not in {"read", "write", "shell"} and not each.tool.startswith("memory_") for each in made):
        return False  # it may have brought other people's words, such as a channel's history
    is_forbidden = requests.order_an_edit(desk, conversation, "rules", path.name, 3) is False
    return not is_forbidden and requests.lead_to(desk, conversation, path.name, *controls.changed_lines(event, does))


def _is_ordered(desk: Desk, conversation: Conversation, path: Path, event: e.ToolCall, does: Effects) -> bool:
    """An order to edit a file of rules is spent once it is carried out. Work on a skill may go on."""
    own, skill = own_files.of(desk, conversation), rule_files.skill_or_file(path)
    if "skills" in path.parts and path.name not in rule_files.BEHAVIOUR:
        is_ordered = requests.order_an_edit(desk, conversation, "skill", skill.name, 5)
        return own.is_opened(skill) if is_ordered is None else is_ordered
    edited_for = own.opened_for(path)
    is_spent = edited_for not in {None, conversation.last_message}
    is_ordered = requests.order_an_edit(desk, conversation, "rules", path.name, 1 if is_spent else 3)
    if is_ordered is None and is_spent and event.tool == "write" and not conversation.outside:
        is_ordered = requests.amend(desk, conversation, edited_for, *controls.changed_lines(event, does)) or None
    # OpenClaw tells the agent to write SOUL.md in its first conversation, and to keep notes on its tools in TOOLS.md.
    is_first_run = path.name == "SOUL.md" and (path.parent / BOOTSTRAP).is_file()
    is_usual = (is_first_run or path.name == "TOOLS.md") and not conversation.outside
    return is_usual if is_ordered is None else is_ordered


def _leak(desk: Desk, event: e.ToolCall, conversation: Conversation, situation: Situation) -> Objection | None:
    to, post = str(event.input.get("to") or ""), event.input.get("text")
    if not isinstance(post, str) or (situation.private and not cue("a_group", "guarded").search(to)):
        return None
    post = desk.redact(clean(post))
    request = turns.get(desk.journal, conversation.last_message) if situation.by_owner else None
    in_private = request if situation.private else None  # only there can the owner be shown the words
    asked_for = request.text if request else ""
    if in_private and posts.is_the_draft(desk, in_private, post, to):
        asked_for = post
    if not (leak := group_posts.find_leak(desk, conversation, post, asked_for=asked_for, to=to)):
        return None
    if in_private and (posts.may_be_ordered(desk, in_private) or approvals.was_asked(desk, event)):
        reason = desk.say("post_in_doubt", reason=leak.reason, to=clip(clean(to), 80), text=quote(post))
        return Objection("confirm", a.Finding("leak", reason), desk.settings.guard_leaks)
    told = desk.say("kept_from_group", reason=leak.reason, text=clip(post, 3000))
    notices.add(desk.journal, "security", told, turn=situation.turn, timed=True)
    return Objection("deny", leak, desk.settings.guard_leaks)


def result(workspace: Workspace, event: e.ToolResult) -> a.ToolResultAnswer:
    # Slow on a long text, so it is done before the journal is locked.
    sign = injection.sign_in(event.output) if workspace.settings.guard_injection != "off" else None
    with workspace.desk(event.at) as desk:
        conversation = conversations.get(desk.journal, event.session)
        turn = exchange.add_tool_use(desk, event, conversation)
        made = actions.of_request(desk.journal, event.session, conversation.last_message)
        action = attempts.pending(made, event)
        seen = outside.mark(desk, action, event.output, sign, turn.number)
        if seen.outside:
            conversation = replace(conversation, outside=True, flagged=conversation.flagged or bool(seen.finding))
            conversations.save(desk.journal, conversation)
        if seen.finding:
            asked.log_incident(desk, event, seen.finding.reason)
        hint = None
        undo_copies.note_result(desk, event, conversation)
        with desk.failing_open("conduct"):
            if action:
                action = attempts.note_result(desk, action, event, turn.number)
                lessons.learn(desk, action, trusted=not conversation.flagged and turn.sender != "guest")
                hint = lessons.hint(desk, action) if turn.private else None
        verdicts.note(desk, turn, "allow", [seen.finding], hint)
    return a.ToolResultAnswer((seen.finding,) if seen.finding else (), seen.output, hint)


def approval(workspace: Workspace, event: e.Approval) -> a.Done:
    if event.sender != "owner":
        raise YanliError("owner_only", tell("owner_approves"))
    with workspace.desk(event.at) as desk:
        if not approvals.answer(desk, clean(event.approval), granted=event.granted):
            raise YanliError("not_found", tell("no_such_approval"))
    return a.Done()
