"""What each turn does to its conversation: journal, task, buffer and log."""

import json
from dataclasses import replace

from yanli.acts.replies import ReplyReading
from yanli.desk import SESSION_STATE, Desk
from yanli.effects import projects
from yanli.events import Event, Message, Reply, Sender, ToolCall, ToolResult, WorkResult
from yanli.memory import buffer, daily_log, history, long_term, work
from yanli.store import conversations, facts, files, off_record, readings, turns
from yanli.store.conversations import Conversation
from yanli.store.keys import key_of
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import both_ends, clean

_TOOL_TEXT, _HELD_CALL = 2000, 100_000  # characters that are kept


def add_message(desk: Desk, event: Message, conversation: Conversation, text: str, sent: str, id: str = "") -> Turn:
    """`sent` is the text with its envelopes. The message waits to be read."""
    if event.imported and facts.any_forgotten(desk.journal) and facts.is_forgotten(desk.journal, key_of(text)):
        text = sent = ""
    turn = history.new_turn(desk, event, "message", text)
    conversation, turn = _journal(desk, event, conversation, replace(turn, id=id or turn.id))
    turns.add_sent(desk.journal, turn, sent)
    conversations.save(desk.journal, conversation)
    return turn


def add_mark(desk: Desk, event: Message, conversation: Conversation, id: str) -> Turn:
    """In place of a message that is off the record."""
    mark = replace(history.new_turn(desk, event, "message", MARK), id=id, project=None, log=None)
    turn = turns.add(desk.journal, mark)
    turns.add_sent(desk.journal, turn, MARK)
    conversations.save(desk.journal, conversation)
    return turn


def with_words(turn: Turn, event: Message, text: str) -> Turn:
    return replace(turn, text=text, brief=both_ends(text, history.BRIEF), project=projects.name_of(event.project))


def add_reply(
    desk: Desk, event: Reply, conversation: Conversation, text: str, reading: ReplyReading
) -> tuple[Conversation, Turn]:
    sender, private = addressee(desk, event, conversation)
    turn = replace(history.new_turn(desk, event, "reply", text, sender), private=private, brief=reading.summary)
    if restored := turns.by_id(desk.journal, turn.id):  # from its line in the log, which a crash left ahead of us
        history.remove(desk, restored)
    conversation, turn = _journal(desk, event, conversation, turn)
    daily_log.add(desk, turn)
    return conversation if event.imported else work.after_reply(desk, conversation, turn, reading), turn


def add_output(desk: Desk, event: WorkResult) -> Turn | None:
    """What a background run answered. It is searchable, as the agent's words."""
    if not isinstance(event.output, str) or not event.output.strip():
        return None
    text = desk.redact(clean(event.output)).strip()
    return history.add_note(
        desk, replace(history.new_turn(desk, event, "reply", text, "system"), session="jobs", private=True)
    )


def addressee(desk: Desk, event: Event[object], conversation: Conversation) -> tuple[Sender, bool]:
    """What the agent says or does belongs to the message that it answers, and is as private as that was."""
    asked = turns.get(desk.journal, conversation.last_message)
    if not asked or (event.sender == "owner" and asked.sender == "guest" and event.private):
        return event.sender, event.private
    return asked.sender, asked.private or event.private


def _journal(desk: Desk, event: Message | Reply, conversation: Conversation, turn: Turn) -> tuple[Conversation, Turn]:
    if desk.off_record:
        return conversation, turns.add(desk.journal, turn)
    if not event.imported:
        conversation = buffer.measure(desk, conversation, event.context_used)
        conversation, turn = buffer.enter(desk, conversation, turn)
    turn = turns.add(desk.journal, turn)
    if turn.brief:
        last_passage = history.make_searchable(desk, turn, conversation.last_passage)
        conversation = replace(conversation, last_passage=last_passage)
    return replace(conversation, private=conversation.private or turn.private), turn


def add_tool_use(desk: Desk, event: ToolCall | ToolResult, conversation: Conversation) -> Turn:
    """Recovery shows these, so that work already done is not done again."""
    told = _as_text(event) if isinstance(event, ToolCall) else f"{'ok' if event.ok else 'failed'}: {event.output}"
    ends = told if len(told) < 40_000 else f"{told[:20_000]}\n{told[-20_000:]}"
    text = both_ends(desk.redact(clean(ends)), _TOOL_TEXT)  # in this order, or half a secret would be left
    sender, private = addressee(desk, event, conversation)
    turn = history.new_turn(desk, event, "tool", text, sender)
    return turns.add(desk.journal, replace(turn, private=private, brief=both_ends(text, 120)))


def keep_whole(desk: Desk, call: ToolCall, turn: Turn) -> None:
    """The owner is asked about this call, and must see all of it. The mark of a cut is escaped, since it has none."""
    if len(told := _as_text(call)) <= _HELD_CALL:
        turns.rewrite(desk.journal, turn, desk.redact(clean(told)).replace(" … ", r" \u2026 "), turn.brief)


def _as_text(call: ToolCall) -> str:
    return f"{call.tool} {json.dumps(dict(call.input), ensure_ascii=False, default=str)}"


def compacted(desk: Desk, conversation: Conversation) -> Conversation:
    long_term.promote(desk)  # the prompt cache is lost anyway
    readings.close(desk.journal, conversation.session)
    emptied = None if conversation.context_used is None else 0.0
    ended = replace(buffer.end(desk, conversation), compacted_at=turns.last_number(desk.journal))
    return replace(ended, compacted=True, shown=[], context_used=emptied)


def reset(desk: Desk, conversation: Conversation) -> Conversation:
    ended = compacted(desk, conversation)
    files.mark_stale(desk.journal, SESSION_STATE)
    off_record.end(desk.journal, ended.session, desk.clock)
    before = vars(replace(ended, before_reset=None)) if ended.task or ended.topic else ended.before_reset
    since = turns.last_number(desk.journal)
    return Conversation(ended.session, ended.active, since, context_used=ended.context_used, before_reset=before)
