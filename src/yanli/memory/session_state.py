"""SESSION-STATE.md: for each live conversation the task, what is decided, where it stands and what is next."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from yanli.desk import SESSION_STATE, Desk
from yanli.memory import account, lines, scope, work
from yanli.memory.account import Line
from yanli.store import conversations, facts, files, sections, summaries, turns
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact
from yanli.store.journal import new_line_id
from yanli.store.summaries import Part, SummaryLine, summary_lines
from yanli.store.turns import Turn
from yanli.text import clean, clip, one_line

_CONVERSATIONS, _LIVE_DAYS = 10, 7
_FACTS, _OF_A_CONVERSATION, _OTHER_FACTS, _UNFINISHED = 100, 8, 20, 2  # looked at, and then listed
_DECIDED, _LINE = 8, 300  # the most lines of a summary, and characters in each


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
    """A note stands where the turns that it came from do."""
    sources = facts.source_turns(desk.journal, fact) if fact.mark else []
    line = summaries.covering(desk.journal, fact.session, max(sources, default=fact.turn))
    return bool(line and fact.said <= datetime.fromisoformat(line.at).timestamp() + 1)


def standing(desk: Desk, conversation: Conversation) -> list[tuple[str, Turn]]:
    """The task and where it stands, each with its label and as a turn's brief."""
    told = (line for line in account.of(desk, conversation) if line.part in {"task", "stands"})
    return [(line.label, replace(line.turn, brief=line.text)) for line in told]


def rows(desk: Desk) -> list[str]:
    found = [sections.fixed(desk.say("editable"))]
    newest = facts.newest(desk.journal, _FACTS)
    summed_up = summaries.sessions_among(desk.journal, {fact.session for fact in newest})
    loose = [fact for fact in newest if not (fact.session in summed_up and _is_folded(desk, fact))]
    shown: set[str] = set()  # the ids so far
    for conversation in conversations.newest(desk.journal, _CONVERSATIONS, desk.clock - _LIVE_DAYS * 86400):
        own = [fact for fact in loose if fact.session == conversation.session and fact.turn > conversation.since]
        if not (told := account.of(desk, conversation)):
            continue
        listed = _newest_of(own, _OF_A_CONVERSATION)
        found += ["", sections.fixed(f"## {_heading(desk, conversation, told)}")]
        found += [*_work_rows(desk, conversation, told, shown), *_written_ahead(desk, conversation, listed, shown)]
        done = {fact.id for fact in listed} | {fact.id for fact in own if fact.tier == "passing"}
        loose = [fact for fact in loose if fact.id not in done]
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


def _work_rows(desk: Desk, conversation: Conversation, told: list[Line], shown: set[str]) -> list[str]:
    unfinished = [each for each in conversation.earlier if each["progress"] and not each["finished"]]
    pieces = work.pieces_of(replace(conversation, earlier=unfinished, before_reset=None))
    earlier = (each for each in pieces if each.until)
    put_by = islice((each for each in earlier if account.was_left_open(desk, each)), _UNFINISHED)
    carried = filter(None, (turns.get(desk.journal, number) for number in conversation.carried))
    found = [line for line in told if line.part != "decided"]
    found += [replace(line, label=desk.say("put_by"), id="") for each in put_by for line in account.of(desk, each)[:1]]
    found += [Line("stands", desk.say("carried"), turn.brief, turn) for turn in carried]
    return [_row(conversation, replace(line, text=f"**{line.label}:** {line.text}"), shown) for line in found]


def _written_ahead(desk: Desk, conversation: Conversation, stated: list[Fact], shown: set[str]) -> list[str]:
    """What is decided and the details, oldest first. A choice that is a fact too stands as that fact."""
    summary = account.of_summary(desk, summaries.of(desk.journal, conversation))
    through = summary[0].turn.number if summary else 0
    chosen = {line.turn.number: line for line in account.choices(desk, conversation) if line.turn.number > through}
    of_facts = {fact.turn for fact in stated}
    decided = [(0, _row(conversation, line, shown)) for line in summary if line.part == "decided"]
    decided += [(turn, _row(conversation, line, shown)) for turn, line in chosen.items() if turn not in of_facts]
    details: list[tuple[int, str]] = []
    for fact in reversed(stated):
        worded = replace(fact, topic=chosen[fact.turn].answers) if fact.turn in chosen else fact
        group = decided if fact.turn in chosen or "decision" in fact.kinds else details
        group.append((fact.turn, lines.fact_line(worded, desk.language)))
        shown.add(fact.id)
    found: list[str] = []
    for heading, group in (("decided", decided), ("group_details", details)):
        in_order = [row for _, row in sorted(group, key=lambda each: each[0])]
        found += ["", sections.fixed(f"### {desk.say(heading)}"), *in_order] if group else []
    return found


def _row(conversation: Conversation, line: Line, shown: set[str]) -> str:
    """Each id stands once in the file, though two conversations may have one task."""
    if not line.id or line.id in shown:
        return sections.fixed(line.text, "- ")
    shown.add(line.id)
    return sections.line(line.text, line.id, {"task": conversation.session, "at": line.turn.at})
