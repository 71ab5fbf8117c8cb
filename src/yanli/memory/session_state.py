"""SESSION-STATE.md: for each live conversation the task, what is decided, where it stands and what is next."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from yanli.desk import SESSION_STATE, Desk
from yanli.memory import lines, scope, work
from yanli.store import conversations, facts, files, sections, summaries, turns
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact
from yanli.store.journal import new_line_id
from yanli.store.summaries import Part, SummaryLine, summary_lines
from yanli.store.turns import Turn
from yanli.text import clean, clip, clip_bytes, one_line

_CONVERSATIONS, _LIVE_DAYS = 10, 7
_FACTS, _OF_A_CONVERSATION, _OTHER_FACTS, _UNFINISHED = 100, 8, 20, 2  # looked at, and then listed
_DECIDED, _LINE = 8, 300  # the most lines of a summary, and characters in each
_PROGRESS = 500  # bytes


@dataclass(frozen=True)
class Line:
    """Of the account of a task."""

    part: Part
    label: str
    text: str
    turn: Turn  # that says it, or the last that a summary covers
    id: str = ""  # by which an edit reaches it
    answers: str = ""  # what a choice was among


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


def account(desk: Desk, piece: Conversation, *, private: bool = True) -> list[Line]:
    """A model's summary as far as it goes, and after that the turns' own words."""
    numbers = (piece.task, piece.step, piece.finished, piece.progress)
    task, step, finished, progress = (turns.get(desk.journal, number) for number in numbers)
    summed_up = _summed_up(desk, piece, task) if private else []
    told = {line.part: line for line in summed_up}
    through = summed_up[0].turn.number if summed_up else 0
    found = [told["task"]] if "task" in told else [Line("task", "", task.brief, task, task.id)] if task else []
    if not found:
        return summed_up
    found[0] = replace(found[0], label=desk.say("last_task" if finished else "current_task"))
    if step and step.number > through:
        found.append(Line("stands", desk.say("last_asked"), step.brief, step))
    found += [line for line in summed_up if line.part == "decided"]
    found += [line for line in _choices(desk, piece) if task and line.turn.number > max(through, task.number)]
    newer = progress if progress and (progress.number > through or "stands" not in told) else None
    left_open = desk.reader.choices.left_open(newer.text) if newer and newer.number == _last(piece) else ""
    if finished:
        label = desk.say("finished", time=finished.at[:16].replace("T", " "))
        own = Line("stands", label, _without(finished.brief, left_open), finished)
        found.append(own if newer or "stands" not in told else replace(told["stands"], label=label))
    elif not newer and "stands" in told:
        found.append(told["stands"])
    if newer and newer != finished and newer.brief != left_open:
        found.append(Line("stands", desk.say("progress"), _without(newer.brief, left_open), newer))
    if "next" in told and _last(piece) <= through:
        found.append(told["next"])
    elif newer and left_open:
        found.append(Line("next", desk.say("next_step"), left_open, newer))
    return found


def _last(piece: Conversation) -> int:
    """An answer to what a reply left open has closed that."""
    choices = (message for message, _ in piece.choices if not piece.until or message < piece.until)
    return max(work.last_turn(piece), *choices, 0)


def _without(brief: str, left_open: str) -> str:
    return clip_bytes(brief.replace(left_open, "").strip(" …") or brief, _PROGRESS)


def _summed_up(desk: Desk, piece: Conversation, task: Turn | None) -> list[Line]:
    """A summary is of the task that was in hand when it was made. That may have been taken up from elsewhere."""
    kept = summaries.of(desk.journal, piece)
    if task and not kept and (first := summaries.covering(desk.journal, task.session, task.number)):
        origin = conversations.get(desk.journal, task.session)
        same = next((each for each in work.pieces_of(origin) if each.task == task.number), None)
        kept, piece = summaries.of(desk.journal, replace(origin, since=first.since)) if same else [], same or piece
    in_hand = kept and (piece.task or 0) <= kept[0].through < (piece.until or kept[0].through + 1)
    return _as_lines(desk, kept) if in_hand else []


def _as_lines(desk: Desk, kept: list[SummaryLine]) -> list[Line]:
    """The model that wrote them may have been shown private notes."""
    if not (last := kept and turns.get(desk.journal, kept[0].through)):
        return []
    labels = {"task": "current_task", "decided": "decided", "stands": "progress", "next": "next_step"}
    private = replace(last, private=True)
    return [Line(each.part, desk.say(labels[each.part]), each.text, private, each.id) for each in kept]


def _choices(desk: Desk, piece: Conversation) -> list[Line]:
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


def standing(desk: Desk, conversation: Conversation) -> list[tuple[str, Turn]]:
    """The task and where it stands, each with its label and as a turn's brief."""
    told = (line for line in account(desk, conversation) if line.part in {"task", "stands"})
    return [(line.label, replace(line.turn, brief=line.text)) for line in told]


def rows(desk: Desk) -> list[str]:
    found = [sections.fixed(desk.say("editable"))]
    newest = facts.newest(desk.journal, _FACTS)
    loose = [fact for fact in newest if not _is_folded(desk, fact)]
    shown: set[str] = set()
    for conversation in conversations.newest(desk.journal, _CONVERSATIONS, desk.clock - _LIVE_DAYS * 86400):
        own = [fact for fact in loose if fact.session == conversation.session and fact.turn > conversation.since]
        if not (told := account(desk, conversation)):
            continue
        listed = _newest_of(own, _OF_A_CONVERSATION)
        found += ["", sections.fixed(f"## {_heading(desk, conversation, told)}")]
        found += _rows_of(desk, conversation, told, listed, shown)
        loose = [fact for fact in loose if fact not in listed and (fact not in own or fact.tier != "passing")]
    others = _newest_of(loose, _OTHER_FACTS)
    found += ["", sections.fixed(f"## {desk.say('key_details')}")]
    found += [lines.fact_line(fact, desk.language) for fact in others]
    left_out = len(newest) > sum(fact.id in shown for fact in newest) + len(others)
    return found + (["", sections.fixed(desk.say("older_details"))] if left_out else [])


def _newest_of(newest: list[Fact], limit: int) -> list[Fact]:
    """However much the last message said, all of it is there before the reply."""
    return [fact for place, fact in enumerate(newest) if place < limit or fact.said == newest[0].said]


def _heading(desk: Desk, conversation: Conversation, told: list[Line]) -> str:
    name = desk.say("conversation", session=clip(conversation.session, 80))
    day = max(line.turn.at[:10] for line in told)
    return " · ".join(filter(None, [name, scope.name_of(conversation.project or ""), day]))


def _rows_of(
    desk: Desk, conversation: Conversation, told: list[Line], listed: list[Fact], shown: set[str]
) -> list[str]:
    """Each id stands once in the file, though two conversations may have one task. `shown` has those so far."""

    def row(line: Line, *, labelled: bool = True) -> str:
        text = f"**{line.label}:** {line.text}" if labelled else line.text
        if not line.id or line.id in shown:
            return sections.fixed(text, "- ")
        shown.add(line.id)
        return sections.line(text, line.id, {"task": conversation.session, "at": line.turn.at})

    found = [row(line) for line in told if line.part != "decided"]
    unfinished = (each for each in work.pieces_of(replace(conversation, before_reset=None)) if each.until)
    for piece in islice((each for each in unfinished if not each.finished and not each.slight), _UNFINISHED):
        found += [row(replace(line, label=desk.say("put_by"), id="")) for line in account(desk, piece)[:1]]
    carried = filter(None, (turns.get(desk.journal, number) for number in conversation.carried))
    found += [sections.fixed(f"**{desk.say('carried')}:** {turn.brief}", "- ") for turn in carried]

    summary = _as_lines(desk, summaries.of(desk.journal, conversation))
    through = summary[0].turn.number if summary else 0
    decided = [row(line, labelled=False) for line in summary if line.part == "decided"]
    details = {fact.id: fact for fact in reversed(listed)}
    for line in (each for each in _choices(desk, conversation) if each.turn.number > through):
        stated = [details.pop(fact.id) for fact in listed if fact.turn == line.turn.number]
        decided += [lines.fact_line(replace(fact, topic=line.answers), desk.language) for fact in stated]
        decided += [] if stated else [row(line, labelled=False)]
    written = {True: decided, False: []}
    for fact in details.values():
        written["decision" in fact.kinds].append(lines.fact_line(fact, desk.language))
    shown.update(fact.id for fact in listed)
    for heading, part in (("decided", written[True]), ("group_details", written[False])):
        found += ["", sections.fixed(f"### {desk.say(heading)}"), *part] if part else []
    return found
