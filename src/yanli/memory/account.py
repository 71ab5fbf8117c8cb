"""The account of one task: what it is, what is decided, where it stands and what is next."""

from dataclasses import dataclass, replace

from yanli.acts.replies import ReportsProgress
from yanli.desk import Desk
from yanli.memory import old_wording, work
from yanli.store import acts, conversations, facts, summaries, turns
from yanli.store.conversations import Conversation
from yanli.store.summaries import Part, SummaryLine
from yanli.store.turns import Turn
from yanli.text import clip_bytes

_ASKED, _PROGRESS = 400, 500  # bytes


@dataclass(frozen=True)
class Line:
    part: Part
    label: str
    text: str
    turn: Turn  # that says it, or the last that a summary covers
    id: str = ""  # by which an edit reaches it
    answers: str = ""  # what a choice was among


def of(desk: Desk, piece: Conversation, *, private: bool = True) -> list[Line]:
    """A model's summary as far as it goes, and after that the turns' own words. The task comes first."""
    task, step = (old_wording.as_edited(desk, turns.get(desk.journal, each)) for each in (piece.task, piece.step))
    summed_up = _summed_up(desk, piece, task) if private else []
    told = {line.part: line for line in summed_up}
    through = summed_up[0].turn.number if summed_up else 0
    if not (first := told.get("task") or (task and Line("task", "", clip_bytes(task.brief, _ASKED), task, task.id))):
        return summed_up
    finished = turns.get(desk.journal, piece.finished)
    found = [replace(first, label=desk.say("last_task" if finished else "current_task"))]
    if step and step.number > through and step.brief != first.turn.brief:
        found.append(Line("stands", desk.say("last_asked"), clip_bytes(step.brief, _ASKED), step))
    found += [line for line in summed_up if line.part == "decided"]
    found += [line for line in choices(desk, piece) if line.turn.number > max(through, piece.task or 0)]
    if "stands" in told and (piece.progress or 0) <= through:
        found.append(replace(told["stands"], label=_done_at(desk, finished)) if finished else told["stands"])
    else:
        found += _from_replies(desk, piece, finished)
    if "next" in told and _last(piece) <= through:
        found = [*(line for line in found if line.part != "next"), told["next"]]
    return found


def was_left_open(desk: Desk, piece: Conversation) -> bool:
    """Many a task is done and never said to be. This one's last reply told how far it had come, or what was next."""
    latest = None if piece.finished or piece.slight else turns.get(desk.journal, piece.progress)
    counted = latest and acts.of_kind(desk.journal, latest.number, ReportsProgress)
    return bool(latest and (counted or desk.reader.choices.left_open(latest.text)))


def _from_replies(desk: Desk, piece: Conversation, finished: Turn | None) -> list[Line]:
    latest = turns.get(desk.journal, piece.progress)
    left_open = desk.reader.choices.left_open(latest.text) if latest and latest.number == _last(piece) else ""
    found = (
        [Line("stands", _done_at(desk, finished), _without(finished.brief, left_open), finished)] if finished else []
    )
    if latest and latest != finished and latest.brief != left_open:
        found.append(Line("stands", desk.say("progress"), _without(latest.brief, left_open), latest))
    if latest and left_open:
        found.append(Line("next", desk.say("next_step"), left_open, latest))
    return found


def _done_at(desk: Desk, reply: Turn) -> str:
    return desk.say("finished", time=reply.at[:16].replace("T", " "))


def _last(piece: Conversation) -> int:
    """An answer to what a reply left open has closed that."""
    chosen = (message for message, _ in piece.choices if not piece.until or message < piece.until)
    return max(work.last_turn(piece), *chosen, 0)


def _without(brief: str, left_open: str) -> str:
    return clip_bytes(brief.replace(left_open, "").strip(" …") or brief, _PROGRESS)


def _summed_up(desk: Desk, piece: Conversation, task: Turn | None) -> list[Line]:
    """A summary is of the task that was in hand when it was made. That may have been taken up from elsewhere."""
    kept = summaries.of(desk.journal, piece)
    if kept and not piece.until and (piece.task or 0) > kept[0].through:  # its decisions still stand
        return of_summary(desk, [line for line in kept if line.part == "decided"])
    if task and not kept and (first := summaries.covering(desk.journal, task.session, task.number)):
        origin = conversations.get(desk.journal, task.session)
        same = next((each for each in work.pieces_of(origin) if each.task == task.number), None)
        kept, piece = summaries.of(desk.journal, replace(origin, since=first.since)) if same else [], same or piece
    in_hand = kept and (piece.task or 0) <= kept[0].through < (piece.until or kept[0].through + 1)
    return of_summary(desk, kept) if in_hand else []


def of_summary(desk: Desk, kept: list[SummaryLine]) -> list[Line]:
    """The model that wrote them may have been shown private notes."""
    if not (last := kept and turns.get(desk.journal, kept[0].through)):
        return []
    labels = {"task": "current_task", "decided": "decided", "stands": "progress", "next": "next_step"}
    private = replace(last, private=True)
    return [Line(each.part, desk.say(labels[each.part]), each.text, private, each.id) for each in kept]


def choices(desk: Desk, piece: Conversation) -> list[Line]:
    found = []
    for numbers in piece.choices:
        message, reply = (turns.get(desk.journal, number) for number in numbers)
        stated = facts.of_turn(desk.journal, numbers[0])
        retired = stated and all(fact.status != "current" for fact in stated)
        if message and message.brief and not retired and message.number < (piece.until or message.number + 1):
            answered = desk.reader.choices.answered(message.text, reply.text) if reply and reply.brief else ""
            remark = desk.say("about", topic=answered.replace("]", ")"))
            text = f"{message.brief} [→ {remark}]" if answered else message.brief
            private = replace(message, private=message.private or bool(reply and reply.private))
            found.append(Line("decided", desk.say("decided"), text, private, message.id, answered))
    return found
