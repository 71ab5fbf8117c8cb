"""Anticipation: one useful draft a day at most, and a question once a week."""

import re
from pathlib import Path

from yanli import durable
from yanli.acts.initiative import AnswerNotice, Remind, SkipReminder, StopReminder, StopWatch, Watch
from yanli.answers import Finding, Work
from yanli.desk import Desk
from yanli.events import ToolCall
from yanli.initiative import manners, profile, runs, tracker
from yanli.store import acts, conversations, facts, notices, turns
from yanli.store.facts import Fact
from yanli.store.items import Item
from yanli.store.jobs import Run
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import clip, one_line, quote

DRAFTS = "drafts"
_KNOWN_DRAFTS = Slot[list[str]]("drafts", [])  # the files that were there before the run
_READING_TOOL = re.compile(r"read|fetch|ls|(?:\w+_)?(?:search|get|list)", re.IGNORECASE)
_ERRANDS = {each.__name__ for each in (AnswerNotice, Remind, SkipReminder, StopReminder, Watch, StopWatch)}


def prepare(desk: Desk) -> list[Work]:
    if not manners.is_time_for(desk, "idea run", 1):
        return []
    since = manners.last("idea run").get(desk.journal) or 0
    stated = [fact for fact in facts.newest(desk.journal, 15) if fact.origin != "agent" and _is_news(desk, fact)]
    live = (turns.get(desk.journal, each.task) for each in conversations.newest(desk.journal, 5, since))
    tasks = [turn for turn in live if turn and turn.at > desk.local(since).isoformat()]
    if not (tasks or any(fact.said > since for fact in stated)) or not manners.may_spend(desk):
        return []
    manners.mark(desk, "idea run")
    _KNOWN_DRAFTS.set(desk.journal, sorted(file.name for file in (desk.journal.workspace / DRAFTS).glob("*")))
    answers = profile.load(desk).answers
    known = [*(answers[field] for field in ("goal", "vision", "projects") if field in answers)]
    known += [*(fact.text for fact in stated), *(turn.brief for turn in tasks)]
    earlier = [each.text for each in tracker.still_open(desk, "idea")][:5]
    prompt = desk.say("idea_prompt", known=_listed(known), earlier=_listed(earlier) or "-", folder=DRAFTS)
    return [runs.as_work(runs.begin(desk, "idea"), "agent_turn", prompt)]


def _is_news(desk: Desk, fact: Fact) -> bool:
    return fact.tier != "form" and _ERRANDS.isdisjoint(each.kind for each in acts.of_turn(desk.journal, fact.turn))


def _listed(texts: list[str]) -> str:
    return "\n".join(f"- {quote(text, 300)}" for text in dict.fromkeys(texts))


def refuse(desk: Desk, call: ToolCall) -> Finding | None:
    """Unasked work may read anything and write drafts. It sends, buys, publishes and runs nothing."""
    drafts = (desk.journal.workspace / DRAFTS).resolve()
    path = call.input.get("path")
    if call.tool == "write" and isinstance(path, str) and path.isprintable():
        allowed = (desk.journal.workspace / Path(path).expanduser()).resolve().is_relative_to(drafts)
    else:
        allowed = bool(_READING_TOOL.fullmatch(call.tool))
    return None if allowed else Finding("hold", desk.say("drafts_only", folder=DRAFTS))


def finish(desk: Desk, run: Run, output: Turn) -> None:
    """A model that calls no tool still leaves a draft: its answer."""
    if desk.reader.commitments.is_silent(output.text):
        return
    folder = desk.journal.workspace / DRAFTS
    known = _KNOWN_DRAFTS.get(desk.journal)
    written = sorted(file.name for file in folder.glob("*") if file.name not in known)
    if not written:
        written = [f"{run.at[:10]}-{run.id}.md"]
        durable.write(folder / written[0], f"{output.text}\n".encode())
    text = f"{clip(one_line(output.text), 200)} ({DRAFTS}/{written[-1]})"
    item = tracker.add(desk, Item(new_id(), "idea", text, desk.at, turn=output.number))
    runs.hand_back(desk, "idea", desk.say("idea_ready", text=text), output, item=item.id)


def ask_weekly(desk: Desk) -> bool:
    """Reverse prompting. It needs no model, and an owner who has been away all week is left alone."""
    since = manners.last("weekly question").get(desk.journal) or 0
    if not manners.is_time_for(desk, "weekly question", 7) or manners.NO_WEEKLY_QUESTION.get(desk.journal):
        return False
    if not conversations.newest(desk.journal, 1, since):
        return False
    manners.mark(desk, "weekly question")
    focus = profile.load(desk).focus
    text = desk.say("weekly_about", focus=clip(focus, 100)) if focus else desk.say("weekly")
    notices.close_about(desk.journal, "weekly")
    notices.add(desk.journal, "question", text, item="weekly")
    return True
