"""The owner's own items in HEARTBEAT.md, as jobs. Items with one schedule share one run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from yanli import durable
from yanli.desk import Desk
from yanli.initiative import job_list
from yanli.reading.times import moments as times
from yanli.store import jobs
from yanli.text import tidy
from yanli.wording import cue

FILE = "HEARTBEAT.md"
_UNREAD = re.compile(r"\A---\n[\s\S]*?\n---\n|<!--[\s\S]*?(?:-->|\Z)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)、]) *(?:\[(?P<tick>.?)\] *)?")


def follow(desk: Desk) -> int:
    """Returns how many groups of items there are."""
    file, journal = desk.journal.workspace / FILE, desk.journal
    stamp, known = durable.stamp(file), journal.get("checklist")
    mine = {job.name: job for job in jobs.every(journal) if job.origin == "heartbeat"}
    if stamp == known or (text := desk.read(FILE)) is None:
        return len(mine)
    journal.set("checklist", stamp)
    groups = defaultdict(list)
    for schedule, item in _items(desk.redact(tidy(text[:100_000]))):
        groups[schedule].append(item)
    start = desk.at if known is not None else desk.local(journal.get("began", desk.clock)).isoformat()
    for schedule, items in groups.items():
        job = job_list.new(desk, desk.say("checklist_prompt", items="\n".join(items)), schedule, "heartbeat")
        mine.pop(job_list.add(desk, replace(job, name=f"{FILE} ({schedule})", slot=start)).name, None)
    for job in mine.values():
        jobs.delete(journal, job.id)
    return len(groups)


def _items(text: str) -> Iterator[tuple[str, str]]:
    """A line's schedule is its own, or that of the line that it is indented under, or its heading's, or daily."""
    of_heading, of_item, fenced = None, None, False
    for line in _UNREAD.sub("", text).split("\n"):
        body = line.strip()
        fenced ^= body.startswith("```")
        if body.startswith("#") and not fenced:
            of_heading = of_item = _schedule(body)
        elif (fenced or line[:1].isspace()) and of_item and re.search(r"\w", body) and not body.startswith("```"):
            yield of_item, line
        elif re.search(r"\w", body) and not body.startswith(("```", "#")):
            bullet = _BULLET.match(body)
            if (bullet and (bullet["tick"] or " ") != " ") or cue("not_an_item").search(
                body[bullet.end() if bullet else 0 :]
            ):
                of_item = None
            else:
                of_item = _schedule(body) or of_heading or "every 1d"
                yield of_item, body


def _schedule(text: str) -> str | None:
    found = times.repetition(text)
    return "every 1d" if found and found.endswith("* * *") and not times.names_a_time(text) else found
