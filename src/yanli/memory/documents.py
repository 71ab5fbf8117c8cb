"""The owner's own Markdown, cut into passages for search. It is read, never changed."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from yanli import durable, outline
from yanli.desk import FAULTS, Desk
from yanli.errors import YanliError, explain
from yanli.memory import history
from yanli.outline import Block
from yanli.store import facts, files, index, notices, sections, unindexed
from yanli.store.index import Passage
from yanli.store.keys import key_of
from yanli.store.state import Slot
from yanli.store.unindexed import Waiting
from yanli.text import clip, one_line, pieces, tidy

LARGEST = 8 * 2**20
_SHORT = 3000  # characters
_STEP = 40  # passages
# Instructions for the agent, code, and what the host writes in its sleep are not the owner's documents.
_OTHER_FILES = {"AGENTS", "SOUL", "TOOLS", "IDENTITY", "HEARTBEAT", "BOOT", "BOOTSTRAP", "ONBOARDING"}
_OTHER_FILES |= {"DREAMS", "SKILL"}
_QUARANTINED = Slot[list[int]]("quarantined", [])  # checksums of the entries that the owner was told of
# The hash of a forgotten passage is stored, so where a passage begins and what it leaves out are part of the format.
_DREAMT = re.compile(r"<!-- openclaw:dreaming[^>]*start -->[\s\S]*?(?:end -->|\Z)")
# Within a paragraph, a label or a deeply indented bullet opens a passage too.
_NEW_POINT = re.compile(r"(?:[-*+]|\d{1,3}[.)]) +|(?=\*\*[^*]{1,40}\*\*|(?:user|assistant):)")
_EMPTY = re.compile(
    r"[\W_]*|[_*]*(?:\[[^\]]*\]|\(none[^)]*\)|none(?: yet| active)?|暂无|无)[_*]*|```\w*", re.IGNORECASE
)


@dataclass(frozen=True)
class _New:
    passage: Passage
    part: str  # its text without the heading
    terms: list[str]
    sign: str | None  # of injected instructions


@dataclass(frozen=True)
class Step:
    """A little of what the index needs to catch up with one file."""

    path: str
    version: int
    following: int | None  # the version of the next step. None after the last
    new: Sequence[_New] = ()
    gone: Sequence[Passage] = ()
    problem: str | None = None


def paths(workspace: Path, give_way: Callable[[], object]) -> dict[str, str]:
    """Each document's path and stamp."""
    return {
        path: stamp
        for path, stamp in files.markdown_in(workspace, give_way).items()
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


def short_of(desk: Desk, path: str) -> list[str]:
    """The first passages of a file as it is now, as search would have them but without their headings."""
    text = sections.split(desk.read(path) or "").owners_text[:_SHORT]
    items = _items(path, desk.redact(tidy(text)))
    found = [_new(desk, Passage(0, f"{heading}: {item}", desk.at), item) for heading, item in items]
    return [each.part for each in found if not each.sign and not _is_forgotten(desk, each)]


def _lines(block: Block) -> list[str]:
    if block.kind in {"code", "quote"}:
        return []
    box = "" if block.tick is None else f"[{block.tick}] "
    text = block.source[0] if block.kind == "heading" else box + block.text
    return [line.strip(" |\t") for line in text.split("\n")]


def size_of(desk: Desk, path: str) -> int:
    try:
        return (desk.journal.workspace / path).stat().st_size
    except OSError:
        return 0


def read(desk: Desk, document: Waiting, known: Sequence[Passage]) -> Iterator[Step]:
    """Needs no lock. Passages that did not change keep their place and their vector."""
    path, version = document.path, document.version
    try:
        text = sections.split(durable.read(desk.journal.workspace / path).text).owners_text[:LARGEST]
    except (OSError, YanliError) as error:
        yield Step(path, version, None, problem=problem_with(desk, path, error))
        return
    unchanged = {passage.text: passage.number for passage in known}
    kept, seen, new, at = set[int](), set[str](), list[_New](), _date_of(desk, path)
    for heading, item in _items(path, desk.redact(tidy(text))):
        for part in pieces(item, history.PASSAGE):
            labelled = f"{heading}: {part}" if heading else part
            if labelled in seen:
                continue
            seen.add(labelled)
            if labelled in unchanged:
                kept.add(unchanged[labelled])
            else:
                new.append(_new(desk, Passage(0, labelled, at, path=path), part))
            if len(seen) % _STEP == 0:
                yield Step(path, version, version := unindexed.new_version(), new)
                new = []
    gone = [passage for passage in known if passage.number not in kept]
    while len(gone) > _STEP:
        yield Step(path, version, version := unindexed.new_version(), gone=gone[-_STEP:])
        del gone[-_STEP:]
    yield Step(path, version, None, new, gone)


def _new(desk: Desk, passage: Passage, part: str) -> _New:
    sign = desk.suspect(part) if desk.settings.guard_injection == "enforce" else None
    return _New(passage, part, [] if sign else history.terms_of(desk.reader.times, passage), sign)


def write(desk: Desk, steps: Sequence[Step]) -> None:
    """A step is dropped if its file has changed since, or if another process has taken it."""
    journal = desk.journal
    faults, forgets = FAULTS.get(journal), facts.any_forgotten(journal)
    new: list[_New] = []
    for step in steps:
        if not unindexed.advance(journal, step.path, step.version, step.following):
            continue
        new += (each for each in step.new if not (forgets and _is_forgotten(desk, each)))
        index.remove(journal, step.gone)
        if step.problem:
            files.save(journal, replace(files.get(journal, step.path), stamp="unread"))  # the next scan tries again
        if step.problem or (step.path in faults and not files.get(journal, step.path).stale):
            desk.note_fault(step.path, step.problem)
    index.add_all(journal, [(each.passage, each.terms) for each in new if not each.sign])
    for each in new:
        if each.sign:
            _quarantine(desk, each.passage.path or "", each.part, each.sign)


def _is_forgotten(desk: Desk, new: _New) -> bool:
    return any(facts.is_forgotten(desk.journal, key_of(text)) for text in {new.part, new.passage.text})


def problem_with(desk: Desk, path: str, error: OSError | YanliError) -> str:
    file = desk.journal.workspace / path
    return explain(error, file).message if isinstance(error, OSError) else f"{file}: {error.message}"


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
