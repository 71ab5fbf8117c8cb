"""Lessons as they appear in their file, and the lines of briefings."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.replay.record import Record
from benchmarks.replay.steps import Json, stable_id
from yanli.text import both_ends

_LESSON = re.compile(r"^- \d{4}-\d\d-\d\d (`.*`) <!-- yanli ", re.MULTILINE)
_BRIEFING = re.compile(r"^## (?:Earlier in this project|这个项目之前的情况)\n((?:- .*\n)+)", re.MULTILINE)
_EARLIER = 8  # messages


def lessons_in(workspace: Path) -> list[str]:
    file = workspace / "notes/areas/lessons.md"
    return _LESSON.findall(file.read_text(encoding="utf-8")) if file.exists() else []


def briefing_in(context: str) -> list[str]:
    found = _BRIEFING.search(context)
    return [row[2:] for row in found[1].splitlines()] if found else []


def briefing_rows(record: Record) -> Iterator[Json]:
    """Each line once, where it was first shown."""
    seen: set[str] = set()
    messages = record.messages
    for place, message in enumerate(messages):
        earlier = messages[max(0, place - _EARLIER) : place]
        for line in (each for each in briefing_in(message.context) if each not in seen):
            seen.add(line)
            row: Json = {"id": stable_id(record.person, line), "person": record.person, "line": line}
            row["earlier_messages"] = [both_ends(each.text, 200) for each in earlier]
            yield row | {"message": both_ends(message.text, 600)}
