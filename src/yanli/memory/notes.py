"""The owner's own Markdown, cut into passages for search. It is read, never changed."""

import re
import zlib
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path

from yanli import outline
from yanli.desk import Desk
from yanli.memory import history
from yanli.outline import Block
from yanli.store import facts, files, index, notices
from yanli.store.index import Passage
from yanli.store.keys import key_of
from yanli.store.state import Slot
from yanli.text import clip, one_line, pieces, tidy

LARGEST = 8 * 2**20
# Instructions for the agent, code, and what the host writes in its sleep are not the owner's notes.
_OTHER_FILES = {
    "AGENTS",
    "SOUL",
    "TOOLS",
    "IDENTITY",
    "HEARTBEAT",
    "BOOT",
    "BOOTSTRAP",
    "ONBOARDING",
    "DREAMS",
    "SKILL",
}
_QUARANTINED = Slot[list[int]]("quarantined", [])  # checksums of the entries that the owner was told of
# The hash of a forgotten passage is stored, so where a passage begins and what it leaves out are part of the format.
_DREAMT = re.compile(r"<!-- openclaw:dreaming[^>]*start -->[\s\S]*?(?:end -->|\Z)")
# Within a paragraph, a label or a deeply indented bullet opens a passage too.
_NEW_POINT = re.compile(r"(?:[-*+]|\d{1,3}[.)]) +|(?=\*\*[^*]{1,40}\*\*|(?:user|assistant):)")
_EMPTY = re.compile(
    r"[\W_]*|[_*]*(?:\[[^\]]*\]|\(none[^)]*\)|none(?: yet| active)?|暂无|无)[_*]*|```\w*", re.IGNORECASE
)


def paths(workspace: Path) -> dict[str, str]:
    """Each note's path and stamp."""
    return {
        path: stamp
        for path, stamp in files.markdown_in(workspace).items()
        if path.rpartition("/")[2][:-3] not in _OTHER_FILES and "/dreaming/" not in f"/{path}"
    }


def _items(path: str, text: str) -> Iterator[tuple[str, str]]:
    """Each paragraph, list item and table row, with its heading. Templates' placeholders are skipped."""
    text = _DREAMT.sub("", text.replace("\\n- ", "\n- "))
    heading, lines, follows = "", list[str](), 0
    # Code is searched like any other text, except in the working buffer, where it is an example of the layout.
    for block in outline.walk(outline.blocks(text, code="working-buffer" in path)):
        for number, line in enumerate(_lines(block), block.start):
            titles = block.kind == "heading" and not block.source[0].startswith(" ")  # or else a comment in code
            opens = titles or (number == block.start and block.kind in {"item", "header", "row"})
            point = None if opens else _NEW_POINT.match(line)
            if lines and (opens or point or number > follows):
                yield heading, one_line(" ".join(lines))
                lines = []
            follows = number + 1
            if titles:
                heading = clip(block.text, 80)
            elif not _EMPTY.fullmatch(body := line[point.end() if point else 0 :]):
                lines.append(body)
    if lines:
        yield heading, one_line(" ".join(lines))


def _lines(block: Block) -> list[str]:
    if block.kind in {"code", "quote"}:
        return []
    box = "" if block.tick is None else f"[{block.tick}] "
    text = block.source[0] if block.kind == "heading" else box + block.text
    return [line.strip(" |\t") for line in text.split("\n")]


def reindex(desk: Desk, path: str, text: str) -> None:
    """Passages that did not change keep their place and their vector."""
    stale = {passage.text: passage for passage in index.of(desk.journal, "path", path)}
    seen: set[str] = set()
    at = _date_of(desk, path)
    for heading, item in _items(path, desk.redact(tidy(text))):
        for part in pieces(item, history.PASSAGE):
            labelled = f"{heading}: {part}" if heading else part
            if labelled in seen or any(facts.is_forgotten(desk.journal, key_of(t)) for t in (part, labelled)):
                continue
            seen.add(labelled)
            if stale.pop(labelled, None):
                continue
            if sign := desk.settings.guard_injection == "enforce" and desk.suspect(part):
                _quarantine(desk, path, part, sign)
            else:
                history.add_passage(desk, Passage(0, labelled, at, path=path))
    index.remove(desk.journal, stale.values())


def _quarantine(desk: Desk, path: str, entry: str, sign: str) -> None:
    """The owner is told once of each entry."""
    known, mark = _QUARANTINED.get(desk.journal), zlib.crc32(entry.encode())
    if mark not in known:
        _QUARANTINED.set(desk.journal, [*known[-500:], mark])
        notices.add(desk.journal, "security", desk.say("quarantined", path=path, sign=sign))


def _date_of(desk: Desk, path: str) -> str:
    """The date in a file's name, or else when it changed. Dates written inside are often wrong."""
    try:
        named = re.search(r"(?:19|20)\d\d-\d\d-\d\d", path)
        moment = datetime.combine(date.fromisoformat(named[0] if named else ""), datetime.min.time(), desk.now.tzinfo)
    except ValueError:
        file = desk.journal.workspace / path
        moment = datetime.fromtimestamp(file.stat().st_mtime, desk.now.tzinfo) if file.exists() else desk.now
    return moment.isoformat(timespec="seconds")
