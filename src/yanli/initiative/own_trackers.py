"""Trackers that the owner keeps, in any layout and any folder. They are read, never changed."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from yanli.desk import Desk
from yanli.initiative import tracker
from yanli.reading.times import dates
from yanli.reading.times import moments as times
from yanli.store import files, items, sections
from yanli.store.items import Item, Kind
from yanli.text import clip, one_line, tidy
from yanli.wording import cue

_NAME = re.compile(
    r"(?!.*(?:archive|backup|template))(?:.*/)?(?:proactive.tracker|recurring.patterns|outcome.journal)\.md", re.I
)
_UNREAD = re.compile(r"<!--[\s\S]*?(?:-->|\Z)|^ *```[\s\S]*?(?:^ *```|\Z)", re.MULTILINE)
_BULLET = re.compile(r"(?P<indent>\s*)(?:[-*+]|\d{1,3}[.)]) +(?:\[(?P<tick>.?)\] *)?(?P<text>.*)")


@dataclass(frozen=True)
class Listed:
    heading: str  # with those above it
    text: str
    details: str  # its other cells, or the lines under it
    box: bool = False


def follow(desk: Desk) -> None:
    known = desk.journal.get("trackers", {})
    stamps = {path: stamp for path, stamp in files.stamps(desk.journal).items() if _NAME.fullmatch(path)}
    for path in known | stamps:
        if known.get(path) != stamps.get(path):
            _read(desk, path)
    if stamps != known:
        desk.journal.set("trackers", stamps)


def _read(desk: Desk, path: str) -> None:
    if (whole := desk.read(path)) is None:
        return
    text = sections.split(whole).owners_text
    gone = {item.id: item for item in items.from_source(desk.journal, path)}
    for listed in _listed(_UNREAD.sub("", desk.redact(tidy(text[:500_000])))):
        item = _item(desk, path, listed)
        if item and not gone.pop(item.id, None) and not items.get(desk.journal, item.id):
            items.add(desk.journal, item)
    for item in gone.values():
        if item.status == "open":
            tracker.close(desk, item, "done")
            items.delete(desk.journal, item.id)


def _listed(text: str) -> Iterator[Listed]:
    headings: dict[int, str] = {}
    rows = [*text.split("\n"), ""]
    for place, row in enumerate(rows[:-1]):
        heading = " ".join(title for level, title in headings.items() if level > 1 or len(headings) == 1)
        if title := re.match(r"(#{1,6}) +(.*)", row):
            headings = {level: t for level, t in headings.items() if level < len(title[1])} | {len(title[1]): title[2]}
        elif row.lstrip().startswith("|") and not re.fullmatch(
            r"[\s|:-]*(?:--|:-|\|-\|)[\s|:-]*", rows[place + 1].strip()
        ):
            cells = [cell.strip(" *") for cell in row.strip().strip("|").split("|")]
            if first := next((cell for cell in cells if re.search(r"[^\W\d]", cell)), None):
                yield Listed(heading, first, " | ".join(cells[cells.index(first) + 1 :]))
        elif (bullet := _BULLET.match(row)) and not bullet["indent"] and (bullet["tick"] or " ") == " ":
            end = next(n for n in range(place + 1, len(rows)) if not rows[n][:1].isspace())
            yield Listed(
                heading, bullet["text"].replace("**", ""), " ".join(rows[place + 1 : end]), bool(bullet["tick"])
            )


def _item(desk: Desk, path: str, listed: Listed) -> Item | None:
    if cue("placeholder").fullmatch(listed.text.strip()) or cue("closed_row").search(listed.details):
        return None
    named = [p.last for p in dates.find(f"{listed.text} {listed.details}", desk.now.date()) if not p.relative]
    kind: Kind = "task"
    day: date | None = max(named, default=None)
    if cue("patterns_heading").search(listed.heading):
        count = re.match(r"\W*(\d+)", listed.details)
        kind, day = "pattern", desk.now.date() if count and int(count[1]) >= 3 else None
    elif cue("decisions_heading").search(listed.heading):
        kind, day = "decision", day if len(named) > 1 else (day or desk.now.date()) + timedelta(7)
    elif cue("ideas_heading").search(listed.heading):
        kind, day = "idea", None
    elif cue("reverse_heading").search(listed.heading) or not (
        listed.box or day or cue("overdue_heading").search(listed.heading)
    ):
        return None
    elif not day:
        day = desk.now.date() + timedelta(0 if cue("overdue_heading").search(listed.heading) else 7)
    elif cue("began_on").search(f"{listed.text} {listed.details}") and len(named) == 1:
        day += timedelta(7)
    due = datetime.combine(day, datetime.min.time(), desk.now.tzinfo).timestamp() if day else None
    if (
        day
        and day >= desk.now.date()
        and (at := times.moment(f"{listed.text} {listed.details}", desk.now))
        and at.timed
    ):
        due = at.at.timestamp()
    text = clip(one_line(listed.text), 300)
    id = hashlib.sha256(f"{path}\n{text}\n{named if kind == 'task' else ''}".encode()).hexdigest()[:8]
    return Item(id, kind, text, desk.at, due, source=path)
