"""Following a conversation's work: which message set the task, which go on with it, and which are beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import Choose, Resume, State, Task
from yanli.acts.replies import ReplyReading, ReportsProgress
from yanli.desk import SESSION_STATE, Desk
from yanli.effects import steps
from yanli.store import actions, files, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import one_line, overlap, size, subject_words

_EARLIER, _CHOICES = 20, 8
_A_PAUSE = 3 * 3600  # seconds, after which a message no longer leans on the turn before
_WORKED_OUT = 300  # bytes of a reply that is more than a passing answer
_OF_A_TASK = ("task", "step", "progress", "finished", "slight")


def after_message(
    desk: Desk, conversation: Conversation, turn: Turn, acts: Sequence[Act], leans: float
) -> Conversation:
    """Where the words leave it open, the reply will show whether this was work."""
    if turn.sender != "owner":
        return replace(conversation, bearing=None)
    if any(isinstance(each, Resume) and each.sure for each in acts):
        return replace(conversation, bearing="resumes", opener=None)
    if conversation.opener and _has_paused(desk, conversation.opener):
        conversation = replace(conversation, opener=None)
    if any(isinstance(each, Choose) for each in acts):
        return _choose(desk, conversation, turn)
    tasks = [each for each in acts if isinstance(each, Task)]
    sure = any(each.sure for each in tasks)
    bar = thresholds.SAME_WORK_OF_AN_ORDER if sure else thresholds.SAME_WORK
    opener = conversation.opener if _is_vacant(desk, conversation) else None
    follows_opener = bool(opener) and _likeness(desk, turn, opener) + leans >= bar
    goes_on = not follows_opener and _likeness_to_task(desk, conversation, turn, leans) >= bar
    only_tells = _only_tells(desk, turn, acts)
    if sure or (tasks and not only_tells and (not conversation.task or (conversation.finished and not goes_on))):
        files.mark_stale(desk.journal, SESSION_STATE)
        now = conversation if goes_on else begin(conversation, opener if follows_opener else turn.number)
        step = None if now.task == turn.number else turn.number
        return replace(now, step=step, finished=None, opener=None, bearing="asks" if sure else "may_ask")
    if goes_on:
        return replace(conversation, bearing="goes_on", opener=None)
    may_open = not only_tells and len(subject_words(turn.brief)) > 1
    opener = opener if follows_opener else turn.number if may_open else None
    return replace(conversation, bearing="apart" if opener or only_tells else None, opener=opener)


def _only_tells(desk: Desk, turn: Turn, acts: Sequence[Act]) -> bool:
    """ "My dad is diabetic" may lead to work, and is none."""
    lasting = (each for each in acts if isinstance(each, State) and each.tier != "passing")
    is_all = any((each.sure or each.reach == "everywhere") and each.words == one_line(turn.text) for each in lasting)
    return is_all and not desk.reader.statements.is_question(turn.text)


def _choose(desk: Desk, conversation: Conversation, turn: Turn) -> Conversation:
    """A decision shows that what led to it was work."""
    files.mark_stale(desk.journal, SESSION_STATE)
    talk = (each for each in turns.latest(desk.journal, turn.session, 5) if each.number < turn.number)
    reply = next((each.number for each in talk if each.role == "reply"), None)
    if conversation.opener:
        conversation = replace(begin(conversation, conversation.opener), progress=reply)
    choices = [*conversation.choices, [turn.number, reply]][-_CHOICES:] if reply else conversation.choices
    return replace(conversation, choices=choices, finished=None, slight=False, bearing="asks", opener=None)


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
        yield from pieces_of(replace(Conversation(**conversation.before_reset), until=conversation.since + 1))


def last_turn(work: Conversation) -> int:
    return max(work.task or work.topic or 0, work.step or 0, work.progress or 0)


def holds(work: Conversation, turn: Turn) -> bool:
    return turn.session == work.session and (work.task or work.topic or 0) <= turn.number <= last_turn(work)


def _likeness_to_task(desk: Desk, conversation: Conversation, turn: Turn, leans: float) -> float:
    """After a pause, or a question about something else, a message leans on that and not on the task."""
    if not conversation.task:
        return 0.0
    if _has_paused(desk, last_turn(conversation)) or (conversation.opener and _is_vacant(desk, conversation)):
        return _likeness(desk, turn, conversation.task, conversation.step) * thresholds.AFTER_A_PAUSE
    return _likeness(desk, turn, conversation.task, conversation.step, conversation.progress) + leans


def _likeness(desk: Desk, turn: Turn, *numbers: int | None) -> float:
    """A message with no subject of its own is about whatever came before."""
    words = subject_words(turn.brief)
    return overlap(words, _words(desk, *numbers)) if len(words) > 1 else 1.0


def _words(desk: Desk, *numbers: int | None) -> set[str]:
    said = filter(None, (turns.get(desk.journal, number) for number in numbers))
    return {word for turn in said for word in subject_words(turn.brief)}


def _has_paused(desk: Desk, since: int) -> bool:
    last = turns.get(desk.journal, since)
    return not last or desk.clock - last.clock > _A_PAUSE


def _is_vacant(desk: Desk, conversation: Conversation) -> bool:
    is_over = conversation.finished or conversation.slight
    return not conversation.task or bool(is_over) or _has_paused(desk, last_turn(conversation))


def after_reply(desk: Desk, conversation: Conversation, turn: Turn, reading: ReplyReading) -> Conversation:
    if turn.sender != "owner" or not turn.brief or reading.asks_lost_context:
        return conversation
    now, asked, bearing = conversation, conversation.last_message, conversation.bearing
    made = actions.of_request(desk.journal, turn.session, asked)
    changes = sum(not steps.only_looks(each) for each in made[-20:])
    worked = bool(made) or size(turn.text) >= _WORKED_OUT
    left_open = bool(desk.reader.choices.left_open(turn.text))
    counts = bool(reading.sure(ReportsProgress))

    if now.opener and (changes or (worked and _is_vacant(desk, now))):
        now = replace(begin(now, now.opener), step=None if asked == now.opener else asked, opener=None)
    elif bearing == "goes_on" and (changes or (worked and len(_words(desk, asked)) > 1)):
        now = replace(now, step=asked, finished=now.finished if asked == now.step else None)
    elif bearing == "resumes" and not (made or counts or reading.reports_done):
        return now  # it only says where things stand
    elif not now.task or not _tells_of_task(desk, now, turn, reports=counts or reading.reports_done):
        return now if left_open or worked else replace(now, opener=None)

    files.mark_stale(desk.journal, SESSION_STATE)
    matters = changes > 1 or counts or (bearing == "asks" and (worked or left_open or reading.unfinished))
    slight = asked == now.task and (now.slight or not now.progress) and not matters
    finished = turn.number if reading.reports_done and not now.finished else now.finished
    return replace(now, progress=turn.number, finished=finished, slight=slight)


def _tells_of_task(desk: Desk, conversation: Conversation, reply: Turn, *, reports: bool) -> bool:
    """The answer to a passing question or a pleasantry does not."""
    if conversation.bearing in {"asks", "may_ask", "resumes"} or (reports and conversation.bearing != "apart"):
        return True
    named = {word for word in _words(desk, conversation.task, conversation.step) if word.isalpha()}
    is_first = not conversation.progress and conversation.bearing != "apart"
    return is_first or not named.isdisjoint(subject_words(reply.brief))
