"""memory/working-buffer.md: every exchange of a conversation whose context is nearly full."""

import re
from dataclasses import replace

from yanli import durable
from yanli.desk import BUFFER, Desk
from yanli.store import conversations, facts, files, sections, turns
from yanli.store.conversations import Buffer, Conversation
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import both_ends, clip

ARCHIVE = re.compile(r"memory/archive/working-buffer-\d{8}T\d{6}-(\d+)\.md")
# These keep the file, and so the cost of rewriting it, small. Nothing is dropped: it is archived.
_ENTRIES, _PARTS = 200, 6


def measure(desk: Desk, conversation: Conversation, context_used: float | None) -> Conversation:
    """Take a reading of the context meter. A buffer that ran only for want of one ends at the first."""
    if context_used is None:
        return conversation
    if not context_used >= 0:  # the meter has failed, so its last reading says nothing
        return replace(conversation, context_used=None)
    if conversation.context_used is None or context_used * 100 < desk.settings.buffer_percent:
        conversation = end(desk, conversation)
    return replace(conversation, context_used=context_used)


def enter(desk: Desk, conversation: Conversation, turn: Turn) -> tuple[Conversation, Turn]:
    """Put a turn that is about to be journalled in the buffer, if it is on. An unknown meter counts as full."""
    used = conversation.context_used
    if turn.sender == "system" or not turn.brief or (used is not None and used * 100 < desk.settings.buffer_percent):
        return conversation, turn
    if conversation.buffered >= _ENTRIES:
        conversation = end(desk, conversation)
    shown = conversations.shown_buffers(desk.journal)
    mine = next((each for each in shown if each.session == turn.session and each.status == "active"), None)
    if not mine:
        return replace(conversation, buffered=1), replace(turn, buffer=_start(desk, turn.session, shown))
    if mine == shown[-1]:
        files.append(desk.journal, BUFFER, _entry(desk, turn))
    else:
        files.mark_stale(desk.journal, BUFFER)
    return replace(conversation, buffered=conversation.buffered + 1), replace(turn, buffer=mine.number)


def end(desk: Desk, conversation: Conversation) -> Conversation:
    if conversation.buffered:
        for each in conversations.shown_buffers(desk.journal):
            if each.session == conversation.session:
                conversations.mark_buffer(desk.journal, each, "ended")
                files.mark_stale(desk.journal, BUFFER)
    return replace(conversation, buffered=0)


def _start(desk: Desk, session: str, shown: list[Buffer]) -> int:
    running = [each for each in shown if each.status == "active"][-(_PARTS - 1) :]
    for each in shown:
        if each not in running:
            conversations.mark_buffer(desk.journal, each, "archived")
            files.mark_stale(desk.journal, file_of(replace(each, status="archived")))
    files.mark_stale(desk.journal, BUFFER)
    return conversations.start_buffer(desk.journal, session, desk.at)


def file_of(buffer: Buffer) -> str:
    return _archive(buffer.started, str(buffer.number)) if buffer.status == "archived" else BUFFER


def _archive(at: str, name: str) -> str:
    return f"memory/archive/working-buffer-{re.sub('[-:]', '', at[:19])}-{name}.md"


def archive_adopted(desk: Desk) -> None:
    """A buffer from before Yanli is history: it moves aside whole before our first one is written."""
    file = desk.journal.workspace / BUFFER
    if not files.get(desk.journal, BUFFER).revision and file.exists():
        document = durable.read(file)
        durable.write(desk.journal.workspace / _archive(desk.at, f"adopted-{new_id()}"), document.encode(document.text))
        file.unlink()
        files.SCANNED.set(desk.journal, 0)


def rows(desk: Desk, path: str) -> list[str]:
    archived = ARCHIVE.fullmatch(path)
    parts = (
        [conversations.get_buffer(desk.journal, int(archived[1]))]
        if archived
        else conversations.shown_buffers(desk.journal)
    )
    found: list[str] = []
    for buffer in filter(None, parts):
        said = turns.in_buffer(desk.journal, buffer.number)
        changed = turns.changed_in_buffer(desk.journal, buffer.number)
        found += [
            "",
            desk.say("buffer_active" if buffer.status == "active" else "buffer_ended"),
            desk.say("buffer_started", time=buffer.started),
            sections.fixed(f"_{desk.say('conversation', session=clip(buffer.session, 80))}_"),
            "",
            "---",
            *(row for turn in said for row in _entry(desk, _marked(desk, turn) if turn.number in changed else turn)),
        ]
    return found[1:]


def _marked(desk: Desk, turn: Turn) -> Turn:
    """Words that no longer hold. With no fact of its own, it was changed in the log or repeated what was edited."""
    mark, text = f" [→ {desk.say('no_longer_current')}]", turn.text
    if not (stated := facts.of_turn(desk.journal, turn.number)):
        return replace(turn, text=turn.brief or mark.strip())
    for fact in (each for each in stated if each.status != "current"):
        text = text.replace(fact.text, fact.text + mark) if fact.text in text else text.removesuffix(mark) + mark
    return replace(turn, text=text)


def mark_stale(desk: Desk, number: int) -> None:
    """The file that holds this turn is written again, if one does."""
    turn = turns.get(desk.journal, number)
    if turn and turn.buffer and (held_in := conversations.get_buffer(desk.journal, turn.buffer)):
        files.mark_stale_if_written(desk.journal, file_of(held_in))


def _entry(desk: Desk, turn: Turn) -> list[str]:
    speaker = desk.say("buffer_agent" if turn.role == "reply" else f"buffer_{turn.sender}")
    text = turn.brief if turn.role == "reply" else both_ends(turn.text, 4000)
    # A leading # or ``` would be read as part of the layout.
    quoted = re.sub(r"^(?=[#`~>])", r"\\", text)
    return ["", f"## [{turn.at}] {speaker}", sections.line(quoted, turn.id, {}, bullet="")]
