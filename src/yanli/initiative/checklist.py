"""The owner's own items in HEARTBEAT.md, as jobs. Items with one schedule share one run."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from yanli import durable, outline
from yanli.acts.profile import FileReader
from yanli.desk import Desk
from yanli.initiative import job_list, manners
from yanli.store import jobs
from yanli.store.state import Slot
from yanli.text import tidy

FILE = "HEARTBEAT.md"
_STAMP = Slot[str | None]("checklist", None)


def follow(desk: Desk) -> int:
    """Returns how many groups of items there are."""
    file, journal = desk.journal.workspace / FILE, desk.journal
    stamp, known = durable.stamp(file), _STAMP.get(journal)
    mine = {job.name: job for job in jobs.every(journal) if job.origin == "heartbeat"}
    if stamp == known or (text := desk.read(FILE)) is None:
        return len(mine)
    _STAMP.set(journal, stamp)
    groups = defaultdict(list)
    for schedule, item in _items(desk.reader.files, desk.redact(tidy(text[:100_000]))):
        groups[schedule].append(item)
    start = desk.at if known is not None else desk.local(manners.BEGAN.get(journal) or desk.clock).isoformat()
    for schedule, items in groups.items():
        job = job_list.new(desk, desk.say("checklist_prompt", items="\n".join(items)), schedule, "heartbeat")
        mine.pop(job_list.add(desk, replace(job, name=f"{FILE} ({schedule})", slot=start)).name, None)
    for job in mine.values():
        jobs.delete(journal, job.id)
    return len(groups)


def _items(reader: FileReader, text: str) -> Iterator[tuple[str, str]]:
    """A line's schedule is its own, or that of the line that it is indented under, or its heading's, or daily."""
    of_heading = of_item = None
    for block in outline.blocks(text):
        opened = {each.start: each for each in outline.walk([block]) if each.kind == "item"}
        for number, line in enumerate(block.source, block.start):
            item, body = opened.get(number), line.strip()
            if body.startswith("#") and block.kind != "code":  # a heading, or a comment with no space after its mark
                of_heading = of_item = reader.schedule_of(body)
            elif body.startswith("```") or not any(map(str.isalnum, body)):
                continue
            elif of_item and (block.kind == "code" or line[0].isspace()):
                yield of_item, line
            elif block.kind == "quote" or (item and item.is_ticked) or not reader.is_chore(_words(item, body)):
                of_item = None
            else:
                of_item = reader.schedule_of(body) or of_heading or "every 1d"
                yield of_item, body


def _words(item: outline.Block | None, line: str) -> str:
    return item.text.partition("\n")[0] if item else line
