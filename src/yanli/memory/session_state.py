"""SESSION-STATE.md: each live conversation's task and progress, and the newest facts."""

from collections.abc import Sequence
from dataclasses import replace

from yanli.acts.memory import Task
from yanli.acts.replies import ReplyReading
from yanli.desk import SESSION_STATE, Desk
from yanli.memory import lines
from yanli.store import conversations, facts, files, sections, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import clip, subject

_FACTS, _CONVERSATIONS, _LIVE_DAYS = 100, 10, 7


def after_message(desk: Desk, conversation: Conversation, turn: Turn, tasks: Sequence[Task]) -> Conversation:
    """With none open, a doubtful task is better than none."""
    vacant = conversation.task is None or conversation.finished is not None
    if not any(each.sure or vacant for each in tasks):
        return conversation
    files.mark_stale(desk.journal, SESSION_STATE)
    return replace(conversation, task=turn.number, progress=None, finished=None)


def after_reply(desk: Desk, conversation: Conversation, turn: Turn, reading: ReplyReading) -> Conversation:
    if turn.sender != "owner" or conversation.task is None or not turn.brief or reading.asks_lost_context:
        return conversation
    if (
        conversation.progress
        and not (reading.reports_done or reading.unfinished)
        and _is_aside(desk, conversation, turn)
    ):
        return conversation
    files.mark_stale(desk.journal, SESSION_STATE)
    finished = turn.number if reading.reports_done and not conversation.finished else conversation.finished
    return replace(conversation, progress=turn.number, finished=finished)


def _is_aside(desk: Desk, conversation: Conversation, reply: Turn) -> bool:
    """A passing question or a pleasantry, whose answer says nothing of the task."""
    asked = turns.get(desk.journal, conversation.last_message)
    if not asked or asked.number == conversation.task:
        return False
    work = filter(None, (turns.get(desk.journal, number) for number in (conversation.task, conversation.progress)))
    words = {word for turn in work for word in subject(turn.brief) if len(word) > 1 and word.isalpha()}
    passing = desk.reader.statements.is_question(asked.brief) or not (subject(reply.brief) and subject(asked.brief))
    return bool(passing) and words.isdisjoint(subject(f"{asked.brief} {reply.brief}"))


def standing(desk: Desk, conversation: Conversation) -> list[tuple[str, Turn]]:
    """The task, its outcome and the latest progress, each with its label."""
    numbers = (conversation.task, conversation.finished, conversation.progress)
    task, finished, progress = (turns.get(desk.journal, number) for number in numbers)
    if not task:
        return []
    found = [(desk.say("last_task" if finished else "current_task"), task)]
    if finished:
        found.append((desk.say("finished", time=finished.at[:16].replace("T", " ")), finished))
    if progress and progress != finished:
        found.append((desk.say("progress"), progress))
    return found


def rows(desk: Desk) -> list[str]:
    found = [sections.fixed(desk.say("editable"))]
    for conversation in conversations.newest(desk.journal, _CONVERSATIONS, desk.now.timestamp() - _LIVE_DAYS * 86400):
        carried = filter(None, (turns.get(desk.journal, number) for number in conversation.carried))
        told = {"task": conversation.session}
        part = [
            sections.line(f"**{label}:** {turn.brief or turn.text}", turn.id, told | {"at": turn.at})
            if turn.number == conversation.task
            else sections.fixed(f"**{label}:** {turn.brief}", "- ")
            for label, turn in [*standing(desk, conversation), *((desk.say("carried"), t) for t in carried)]
        ]
        if part:
            heading = desk.say("conversation", session=clip(conversation.session, 80))
            found += ["", sections.fixed(f"## {heading}"), *part]
    newest = facts.newest(desk.journal, _FACTS + 1)
    found += ["", sections.fixed(f"## {desk.say('key_details')}")]
    found += [lines.fact_line(fact, desk.language) for fact in newest[:_FACTS]]
    return found + (["", sections.fixed(desk.say("older_details"))] if newest[_FACTS:] else [])
