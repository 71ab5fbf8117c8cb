"""Trackers that the owner keeps, in any layout and any folder. They are read, never changed."""

import hashlib
import re
from collections.abc import Iterator
from itertools import takewhile

from yanli import outline
from yanli.acts.profile import Listed
from yanli.desk import Desk
from yanli.initiative import tracker
from yanli.store import files, items, sections
from yanli.store.items import Item
from yanli.store.state import Slot
from yanli.text import clip, one_line, tidy

_NAME = re.compile(
    r"(?!.*(?:archive|backup|template))(?:.*/)?(?:proactive.tracker|recurring.patterns|outcome.journal)\.md", re.I
)
_STAMPS = Slot[dict[str, str]]("trackers", {})


def follow(desk: Desk) -> None:
    known = _STAMPS.get(desk.journal)
    stamps = {path: stamp for path, stamp in files.stamps(desk.journal).items() if _NAME.fullmatch(path)}
    for path in known | stamps:
        if known.get(path) != stamps.get(path):
            _read(desk, path)
    if stamps != known:
        _STAMPS.set(desk.journal, stamps)


def _read(desk: Desk, path: str) -> None:
    if (whole := desk.read(path)) is None:
        return
    text = sections.split(whole).owners_text
    gone = {item.id: item for item in items.from_source(desk.journal, path)}
    for listed in _listed(desk.redact(tidy(text[:500_000]))):
        item = _item(desk, path, listed)
        if item and not gone.pop(item.id, None) and not items.get(desk.journal, item.id):
            items.add(desk.journal, item)
    for item in gone.values():
        if item.status == "open":
            tracker.close(desk, item, "done")
            items.delete(desk.journal, item.id)


def _listed(text: str) -> Iterator[Listed]:
    """Table rows, and items at the margin that are not ticked."""
    for block in outline.walk(each for each in outline.blocks(text) if each.kind != "quote"):
        heading = " ".join(title for level, title in block.headings if level > 1 or len(block.headings) == 1)
        if block.kind == "row":
            cells = [cell.strip(" *") for cell in block.cells]
            if first := next((cell for cell in cells if any(map(str.isalpha, cell))), None):
                yield Listed(heading, first, " | ".join(cells[cells.index(first) + 1 :]))
        elif block.kind == "item" and not block.is_ticked and not block.source[0][0].isspace():
            under = takewhile(lambda line: line[:1].isspace(), block.source[1:])
            yield Listed(heading, block.text.partition("\n")[0].replace("**", ""), " ".join(under), bool(block.tick))


def _item(desk: Desk, path: str, listed: Listed) -> Item | None:
    if not (found := desk.reader.files.tracked(listed, desk.now)):
        return None
    text = clip(one_line(listed.text), 300)
    # A task whose date is edited is a new task.
    id = hashlib.sha256(f"{path}\n{text}\n{list(found.days) if found.kind == 'task' else ''}".encode()).hexdigest()[:8]
    return Item(id, found.kind, text, desk.at, found.due.timestamp() if found.due else None, source=path)
