"""The agenda as lines of Markdown, which the owner may change, tick, delete or add to."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, get_args

from yanli import durable, outline
from yanli.desk import Desk, Keeper
from yanli.initiative import agenda, own_calendars
from yanli.store import agenda as stored
from yanli.store import changes, facts, files, notices, sections, turns
from yanli.store.agenda import Entry, Kind, Repeat
from yanli.store.state import Slot
from yanli.text import clean, clip, plain_forms, tidy

FILE = "notes/areas/agenda.md"  # the journal's triggers mark it stale, by this name
_STAMP = Slot[str]("agenda file", "")
_DAY, _HOUR, _TO = r"\d{4}[-/.]\d\d?[-/.]\d\d?", r"\d\d?[:：]\d\d", r" ?[-–—~～] ?"
_LINE = re.compile(
    rf"(?:\[(?P<tick>.?)\] ?)?(?:(?P<day>{_DAY})(?: (?P<time>{_HOUR})(?:{_TO}(?P<end_time>{_HOUR}))?)?"
    rf"(?:{_TO}(?P<last_day>{_DAY}))?[:：]? ?)?(?P<text>.*?)(?P<repeats> ?\[→ [^\]]*\])?"
)
_KEPT = timedelta(7)  # for which an entry that is over stays listed
_LONGEST = 300


def _rows(desk: Desk) -> list[str]:
    listed = stored.own(desk.journal, desk.now.date() - _KEPT)
    return [sections.fixed(desk.say("agenda_editable")), *(_line(desk, each) for each in listed)]


def _line(desk: Desk, entry: Entry) -> str:
    hours = "–".join(filter(None, (entry.time, entry.end_time)))
    when = " – ".join(filter(None, (f"{entry.day} {hours}".strip(), entry.last_day)))
    repeats = f" [→ {desk.say(f'agenda_{entry.repeat}')}]" if entry.repeat else ""
    said, dated = (turns.get(desk.journal, number) for number in (entry.turn, entry.dated_in))
    told = {"kind": entry.kind, "at": entry.at, "repeat": entry.repeat, "raised": entry.raised}
    told |= {"said": said.at if said else None, "dated": dated.at if dated and dated != said else None}
    told |= {"edition": str(changes.get(desk.journal, entry.id).edition or "")}
    return sections.line(f"[{' ' if entry.status == 'open' else 'x'}] {when} {entry.text}{repeats}", entry.id, told)


def _when(line: re.Match[str]) -> dict[str, Any] | None:
    """None unless it begins with a day that exists."""

    def numbers(name: str) -> list[int]:
        return [int(each) for each in re.findall(r"\d+", plain_forms(line[name] or ""))]

    try:
        days = {name: date(*numbers(name)) if line[name] else None for name in ("day", "last_day")}
        hours = {
            name: time(numbers(name)[0], numbers(name)[1]) if line[name] else None for name in ("time", "end_time")
        }
    except ValueError:
        return None
    if not days["day"] or not 1900 < days["day"].year < 2200 or (days["last_day"] or date.max) < days["day"]:
        return None
    found = {name: each and str(each) for name, each in days.items()}
    return found | {name: each and f"{each:%H:%M}" for name, each in hours.items()}


def _merge(desk: Desk, lines: list[sections.Entry], deleted: set[str]) -> None:
    for each in lines:
        known, line = stored.get(desk.journal, each.id), _LINE.fullmatch(desk.redact(clean(each.text)))
        if not line or facts.is_forgotten(desk.journal, each.id) or (known and known.calendar):
            continue
        if not known:
            _restore(desk, each, line)
        elif each.edited or _is_newer(desk, each, known, line):
            _update(desk, each, line, known)
        else:
            continue
        if not each.edited:
            changes.set_edition(desk.journal, each.id, each.number("edition"))
    for id in deleted:
        if (known := stored.get(desk.journal, id)) and known.status == "open" and not known.calendar:
            agenda.change(desk, id, status="off")


def _is_ticked(line: re.Match[str]) -> bool:
    return (line["tick"] or " ") != " " or not line["text"]


def _is_newer(desk: Desk, each: sections.Entry, known: Entry, line: re.Match[str]) -> bool:
    """It was changed on another machine. The day that was given later wins, and in a tie calling it off."""
    theirs = datetime.fromisoformat(_said_at(desk, each)), each.number("edition"), _is_ticked(line)
    return theirs > (
        datetime.fromisoformat(known.at),
        changes.get(desk.journal, known.id).edition,
        known.status == "off",
    )


def _said_at(desk: Desk, each: sections.Entry) -> str:
    try:
        return datetime.fromisoformat(each.provenance.get("at", "")).astimezone(desk.now.tzinfo).isoformat()
    except (ValueError, OverflowError):
        return desk.at


def _update(desk: Desk, each: sections.Entry, line: re.Match[str], known: Entry) -> None:
    if not (when := _when(line)) and not _is_ticked(line):
        problem = desk.say("agenda_bad_line", path=FILE, line=agenda.line(desk, known))
        notices.add(desk.journal, "health", problem, turn=known.turn)
        files.mark_stale(desk.journal, FILE)
        return
    values = (when or {}) | {"text": clip(line["text"], _LONGEST) or known.text, "repeat": _repeat(each, line)}
    values |= {"status": "off" if _is_ticked(line) else "open"}
    if not each.edited:
        values |= {"at": _said_at(desk, each), "raised": each.provenance.get("raised")}
    agenda.change(desk, known.id, **values)


def _repeat(each: sections.Entry, line: re.Match[str]) -> Repeat | None:
    return None if not line["repeats"] else "lunar" if each.provenance.get("repeat") == "lunar" else "yearly"


def _restore(desk: Desk, each: sections.Entry, line: re.Match[str]) -> None:
    """The journal was lost, or the file came from another machine."""
    if not (when := _when(line)) or not line["text"]:
        return
    told = each.provenance
    kind: Kind = next((kind for kind in get_args(Kind) if kind == told.get("kind")), "appointment")
    said, dated = (turns.saying(desk.journal, "", told.get(name, told.get("said", ""))) for name in ("said", "dated"))
    entry = Entry(each.id, kind, clip(line["text"], _LONGEST), _said_at(desk, each), raised=told.get("raised"), **when)
    entry = replace(entry, turn=said, dated_in=dated)
    stored.add(desk.journal, replace(entry, repeat=_repeat(each, line), status="off" if _is_ticked(line) else "open"))


def follow(desk: Desk) -> None:
    """The lines that the owner has added stay theirs, and are read as a calendar is."""
    stamp = durable.stamp(desk.journal.workspace / FILE)
    if stamp == _STAMP.get(desk.journal) or (text := desk.read(FILE)) is None:
        return
    _STAMP.set(desk.journal, stamp)
    blocks = outline.walk(outline.blocks(tidy(sections.split(text).owners_text[:200_000])))
    listed = (each.text.partition("\n")[0] for each in blocks if each.kind == "item" and not each.is_ticked)
    found = []
    for line in filter(None, map(_LINE.fullmatch, listed)):
        if (when := _when(line)) and line["text"]:
            kind: Kind = "anniversary" if line["repeats"] else "appointment"
            found.append(Entry(line[0], kind, line["text"], "", repeat="yearly" if line["repeats"] else None, **when))
    own_calendars.put(desk, FILE, found)


KEEPER = Keeper("Agenda", _rows, _merge)
