"""Following a conversation's work: which message set the task, which go on with it, and which are beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import Choose, Query, Resume, Task
from yanli.acts.replies import ReplyReading, ReportsProgress
from yanli.desk import SESSION_STATE, Desk
from yanli.effects import steps
from yanli.store import actions, files, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import overlap, size, subject_words

_EARLIER, _CHOICES = 20, 8
_A_PAUSE = 3 * 3600  # seconds, after which a message no longer leans on the turn before
_WORKED_OUT = 300  # bytes of a reply that is more than a passing answer
_OF_A_TASK = ("task", "step", "progress", "finished", "slight")


def after_message(
    desk: Desk, conversation: Conversation, turn: Turn, acts: Sequence[Act], query: Query, *, previous: int | None
) -> Conversation:
    """`previous` is the message before. Where the words leave it open, the reply will show whether this was work."""
    if any(isinstance(each, Resume) and each.sure for each in acts):
        return replace(conversation, bearing="resumes")
    if any(isinstance(each, Choose) for each in acts):
        return _choose(desk, conversation, turn, previous)
    goes_on = _goes_on(desk, conversation, turn, query.leans, previous)
    tasks = [each for each in acts if isinstance(each, Task)]
    sure = any(each.sure for each in tasks)
    if sure or (tasks and (not conversation.task or (conversation.finished and not goes_on))):
        files.mark_stale(desk.journal, SESSION_STATE)
        now = replace(conversation, step=turn.number, finished=None) if goes_on else begin(conversation, turn.number)
        return replace(now, bearing="asks" if sure else "may_ask")
    has_subject = turn.sender == "owner" and len(subject_words(turn.brief)) > 1
    return replace(conversation, bearing="goes_on" if goes_on else "apart" if has_subject else None)


def _choose(desk: Desk, conversation: Conversation, turn: Turn, previous: int | None) -> Conversation:
    """A decision shows that what led to it was work."""
    files.mark_stale(desk.journal, SESSION_STATE)
    talk = (each for each in turns.latest(desk.journal, turn.session, 5) if each.number < turn.number)
    reply = next((each.number for each in talk if each.role == "reply"), None)
    if previous and (not conversation.task or (conversation.bearing == "apart" and _is_vacant(desk, conversation))):
        conversation = replace(begin(conversation, previous), progress=reply)
    choices = [*conversation.choices, [turn.number, reply]][-_CHOICES:] if reply else conversation.choices
    return replace(conversation, choices=choices, finished=None, slight=False, bearing="asks")


def begin(conversation: Conversation, task: int | None) -> Conversation:
    """The task before is put by, so that the owner can come back to it."""
    ended = {name: getattr(conversation, name) for name in _OF_A_TASK} | {"until": task}
    earlier = [ended, *conversation.earlier][:_EARLIER] if conversation.task and task else conversation.earlier
    return replace(conversation, task=task, step=None, progress=None, finished=None, slight=False, earlier=earlier)


def take_up(conversation: Conversation, source: Conversation, message: int) -> Conversation:
    """Earlier work goes on here. The message that asked for that is no task of its own."""
    if conversation.task == source.task:
        return conversation
    now = conversation if conversation.task == message else begin(conversation, message)
    earlier = [each for each in now.earlier if each["task"] != source.task]
    return replace(now, earlier=earlier, **{name: getattr(source, name) for name in _OF_A_TASK})


def restated(conversation: Conversation, old: int, new: int | None) -> Conversation:
    """After the owner has changed the line of a task or a choice, or deleted it."""
    if conversation.task == old:
        return replace(conversation, task=new, step=None, progress=None, finished=None, slight=False)
    choices = ((new if message == old else message, reply) for message, reply in conversation.choices)
    return replace(conversation, choices=[[message, reply] for message, reply in choices if message])


def pieces_of(conversation: Conversation) -> Iterator[Conversation]:
    """The conversation as it stood at the end of each of its tasks, newest first."""
    yield conversation
    yield from (replace(conversation, carried=[], **each) for each in conversation.earlier)
    if conversation.before_reset:
        yield from pieces_of(Conversation(**conversation.before_reset | {"until": conversation.since + 1}))


def last_turn(work: Conversation) -> int:
    return max(work.task or work.topic or 0, work.step or 0, work.progress or 0)


def holds(work: Conversation, turn: Turn) -> bool:
    return turn.session == work.session and (work.task or work.topic or 0) <= turn.number <= last_turn(work)


def _goes_on(desk: Desk, conversation: Conversation, turn: Turn, leans: float, previous: int | None) -> bool:
    if not conversation.task:
        return False
    words, asked = subject_words(turn.brief), (conversation.task, conversation.step)
    if (previous or 0) > last_turn(conversation) or _has_paused(desk, conversation):
        likeness = overlap(words, _words(desk, *asked))
    else:
        likeness = overlap(words, _words(desk, *asked, conversation.progress)) + leans
    return len(words) < 2 or likeness >= thresholds.SAME_WORK


def _words(desk: Desk, *numbers: int | None) -> set[str]:
    said = filter(None, (turns.get(desk.journal, number) for number in numbers))
    return {word for turn in said for word in subject_words(turn.brief)}


def _has_paused(desk: Desk, conversation: Conversation) -> bool:
    last = turns.get(desk.journal, last_turn(conversation))
    return not last or desk.clock - datetime.fromisoformat(last.at).timestamp() > _A_PAUSE


def _is_vacant(desk: Desk, conversation: Conversation) -> bool:
    is_over = conversation.finished or conversation.slight
    return not conversation.task or bool(is_over) or _has_paused(desk, conversation)


def after_reply(desk: Desk, conversation: Conversation, turn: Turn, reading: ReplyReading) -> Conversation:
    if turn.sender != "owner" or not turn.brief or reading.asks_lost_context:
        return conversation
    asked, bearing = conversation.last_message, conversation.bearing
    made = actions.of_request(desk.journal, turn.session, asked)
    changes = sum(not steps.only_looks(each) for each in made[-20:])
    worked = bool(made) or size(turn.text) >= _WORKED_OUT
    reports = reading.reports_done or bool(reading.sure(ReportsProgress))
    now = conversation
    if bearing == "apart" and asked != now.task and (changes or (worked and _is_vacant(desk, now))):
        now = begin(now, asked)
    elif not now.task:
        return conversation
    elif bearing == "goes_on" and asked and (changes or (worked and len(_words(desk, asked)) > 1)):
        now = replace(now, step=asked, finished=None if asked != now.step else now.finished)
    elif bearing == "resumes" and not (made or reports):
        return conversation  # it only says where things stand
    elif bearing not in {"asks", "may_ask", "resumes"} and not (reports and bearing != "apart"):
        named = {word for word in _words(desk, now.task, now.step) if word.isalpha()}
        if now.progress and named.isdisjoint(subject_words(turn.brief)):
            return conversation
    files.mark_stale(desk.journal, SESSION_STATE)
    leaves_more = worked or reading.unfinished or bool(desk.reader.choices.left_open(turn.text))
    matters = changes > 1 or bool(reading.sure(ReportsProgress)) or (bearing == "asks" and leaves_more)
    slight = asked == now.task and (now.slight or not now.progress) and not matters
    finished = turn.number if reading.reports_done and not now.finished else now.finished
    return replace(now, progress=turn.number, finished=finished, slight=slight)
