"""SESSION-STATE.md: each live conversation's task and progress, and the newest facts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from yanli.acts.memory import Task
from yanli.acts.replies import ReplyReading
from yanli.desk import SESSION_STATE, Desk
from yanli.memory import lines
from yanli.store import conversations, facts, files, sections, summaries, turns
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact
from yanli.store.journal import new_line_id
from yanli.store.summaries import Part, SummaryLine, summary_lines
from yanli.store.turns import Turn
from yanli.text import clean, clip, one_line, subject

_FACTS, _CONVERSATIONS, _LIVE_DAYS = 100, 10, 7
_DECIDED, _LINE = 8, 300  # the most lines, and characters in each
_LABELS: dict[Part, str] = {"task": "current_task", "decided": "decided", "stands": "progress", "next": "next_step"}


@dataclass(frozen=True)
class Summary:
    """A model's account of a whole conversation. Any part may be empty."""

    task: str
    decided: tuple[str, ...]
    stands: str
    next: str
    through: int  # the number of the last turn that it covers


def keep_summary(desk: Desk, session: str, summary: Summary) -> bool:
    """It takes the place of the one before. Returns False, and changes nothing, if it is empty or has come too late."""
    conversation = _holding(desk, session, summary.through)
    earlier = summary_of(desk, conversation) if conversation else None
    parts: list[tuple[Part, str]] = [("task", summary.task)]
    parts += [("decided", text) for text in dict.fromkeys(summary.decided[-_DECIDED:])]
    parts += [("stands", summary.stands), ("next", summary.next)]
    parts = [(part, clip(one_line(desk.redact(clean(text))), _LINE)) for part, text in parts if text.strip()]
    if not conversation or not parts or (earlier and earlier.through > summary.through):
        return False
    summaries.drop(desk.journal, conversation)
    for part, text in parts:
        line = SummaryLine(new_line_id(), session, conversation.since, summary.through, desk.at, part, text)
        summary_lines.add(desk.journal, line)
    files.mark_stale(desk.journal, SESSION_STATE)
    return True


def summary_of(desk: Desk, conversation: Conversation) -> Summary | None:
    if not (kept := summaries.of(desk.journal, conversation)):
        return None
    texts = {line.part: line.text for line in kept}
    decided = tuple(line.text for line in kept if line.part == "decided")
    return Summary(texts.get("task", ""), decided, texts.get("stands", ""), texts.get("next", ""), kept[0].through)


def _holding(desk: Desk, session: str, number: int) -> Conversation | None:
    """The conversation that this turn is part of, which a reset may have ended since."""
    turn, conversation = turns.get(desk.journal, number), conversations.get(desk.journal, session)
    if number <= conversation.since and conversation.before_reset:
        conversation = Conversation(**conversation.before_reset)
    return conversation if turn and turn.session == session and conversation.since < number else None


def _is_folded(desk: Desk, fact: Fact) -> bool:
    line = summaries.covering(desk.journal, fact.session, fact.turn)
    return bool(line and fact.said <= datetime.fromisoformat(line.at).timestamp() + 1)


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
        if summed_up := summaries.of(desk.journal, conversation):
            part = [sections.fixed(f"**{desk.say(_LABELS[each.part])}:** {each.text}", "- ") for each in summed_up]
        if part:
            heading = desk.say("conversation", session=clip(conversation.session, 80))
            found += ["", sections.fixed(f"## {heading}"), *part]
    newest = facts.newest(desk.journal, _FACTS + 1)
    found += ["", sections.fixed(f"## {desk.say('key_details')}")]
    found += [lines.fact_line(fact, desk.language) for fact in newest[:_FACTS] if not _is_folded(desk, fact)]
    return found + (["", sections.fixed(desk.say("older_details"))] if newest[_FACTS:] else [])
