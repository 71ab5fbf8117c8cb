"""Preparation: one draft a day at most, for something real, and a few offers once a week."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile
from pathlib import Path

from yanli import durable
from yanli.answers import Finding, Work
from yanli.desk import Desk
from yanli.events import ToolCall
from yanli.initiative import aims, brief, manners, runs, second_look, tracker
from yanli.store import conversations, drafts, items, notices
from yanli.store.drafts import FOLDER as DRAFTS
from yanli.store.items import Item
from yanli.store.jobs import Run
from yanli.store.journal import new_id
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import clip, one_line, quote

_KNOWN_DRAFTS = Slot[list[str]]("drafts", [])  # digests of the names of the files that were there before the run
_DRAFT_FOR = Slot[str | None]("draft for", None)  # the agenda's entry that the run is for
_DRAFTED, _OFFERED = aims.Taken("drafted", {}), aims.Taken("offered", {})
_READING_TOOL = re.compile(r"read|fetch|ls|(?:\w+_)?(?:search|get|list)", re.IGNORECASE)
_DRAFTED_AHEAD, _OFFERED_AHEAD, _LONGEST_GAP = 5, 14, 16  # days
_FEWEST_OFFERS, _MOST_OFFERS = 2, 3


def prepare(desk: Desk) -> list[Work]:
    """Each draft in a row that went unread doubles the gap to the next."""
    if not manners.is_time_for(desk, "idea run", 1) or not manners.is_time_for(desk, "look for aims", 1 / 48):
        return []
    manners.mark(desk, "look for aims")
    aim = next(aims.nearest_first(desk, _DRAFTED_AHEAD, _DRAFTED), None)
    if not aim or not manners.is_time_for(desk, "idea run", min(2 ** _unread(desk), _LONGEST_GAP)):
        return []
    if not manners.may_spend(desk):
        return []
    manners.mark(desk, "idea run")
    aims.take(desk, aim, _DRAFTED)
    _DRAFT_FOR.set(desk.journal, aim.entry)
    _KNOWN_DRAFTS.set(desk.journal, [_name_digest(file) for file in drafts.listed(desk.journal)])
    earlier = [each.text for each in tracker.still_open(desk, "idea")][:5]
    prompt = desk.say("idea_prompt", aim=aim.text, known=_listed(aim.known), earlier=_listed(earlier), folder=DRAFTS)
    run = runs.begin(desk, "idea")
    drafts.put(desk.journal, drafts.Draft(run.id, [turn for turn in aim.turns if turn]))
    return [runs.as_work(run, "agent_turn", prompt)]


def _name_digest(file: Path) -> str:
    """A name may say what its draft is about, which may be forgotten."""
    return drafts.digest(file.as_posix().rpartition(f"/{DRAFTS}/")[2].encode(errors="replace"))


def note_files(desk: Desk, run: Run) -> bool:
    """Call when the run ends, however it does. Returns False if what it was for has been forgotten meanwhile."""
    draft = drafts.every(desk.journal).get(run.id, drafts.Draft(run.id, []))
    draft = replace(draft, files=[drafts.digest(file.read_bytes()) for file in _written(desk)])
    drafts.put(desk.journal, draft)
    if draft.forgotten:
        drafts.take_out(desk.journal, [draft])
    return not draft.forgotten


def _written(desk: Desk) -> list[Path]:
    known = _KNOWN_DRAFTS.get(desk.journal)
    return [file for file in drafts.listed(desk.journal) if _name_digest(file) not in known]


def _unread(desk: Desk) -> int:
    """How many of the latest drafts the owner has had time for, and has neither accepted nor spoken of."""
    for item in tracker.still_open(desk, "idea")[:2]:  # the latest may still be waiting for a brief
        told = [note.since for note in notices.about(desk.journal, item.id) if note.state == "delivered"]
        later = second_look.talk_since(desk, item.turn, told[0]) if told else []
        if any(desk.reader.unasked.takes_up_a_draft(each.message.brief) for each in later):
            tracker.close(desk, item, "done")
    latest = takewhile(lambda each: each.status != "done", items.of_kind(desk.journal, "idea", 5))
    return sum(desk.clock - datetime.fromisoformat(each.at).timestamp() > 1.5 * manners.DAY for each in latest)


def _listed(texts: Sequence[str]) -> str:
    return "\n".join(f"- {quote(text, 300)}" for text in dict.fromkeys(texts)) or "-"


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
    written = [file.relative_to(folder).as_posix() for file in _written(desk)]
    if not written:
        written = [f"{run.at[:10]}-{run.id}.md"]
        durable.write(folder / written[0], f"{output.text}\n".encode())
        note_files(desk, run)
    drafts.put(desk.journal, replace(drafts.every(desk.journal)[run.id], output=output.number))
    title = one_line(output.text.strip().partition("\n")[0]).strip("#* ")
    text = f"{clip(title, 200)} ({DRAFTS}/{written[-1]})"
    item = Item(new_id(), "idea", text, desk.at, turn=output.number, source=_DRAFT_FOR.get(desk.journal))
    tracker.add(desk, item)
    notices.add(desk.journal, "idea", desk.say("idea_ready", text=text), item=item.id, turn=output.number)


def ask_weekly(desk: Desk) -> bool:
    """It needs no model. An owner who has been away all week, or of whom too little is known, is left alone."""
    journal = desk.journal
    if not manners.is_time_for(desk, "weekly question", 6.5) or manners.NO_WEEKLY_QUESTION.get(journal):
        return False
    if not conversations.newest(journal, 1, desk.clock - 8 * manners.DAY) or not brief.has_room_for_an_offer(desk):
        return False
    offers = list(islice(aims.nearest_first(desk, _OFFERED_AHEAD, _DRAFTED, _OFFERED), _MOST_OFFERS))
    if len(offers) < _FEWEST_OFFERS:
        return False
    manners.mark(desk, "weekly question")
    notices.close_about(journal, notices.WEEKLY)
    text = desk.say("weekly", offers="\n".join(f"- {each.text}" for each in offers))
    notices.add(journal, "question", text, item=notices.WEEKLY)
    for offer in offers:
        aims.take(desk, offer, _OFFERED)
    for note in notices.about(journal, notices.WEEKLY):
        notices.note_sources(journal, note.id, [turn for offer in offers for turn in offer.turns if turn])
    return True
