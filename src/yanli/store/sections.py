"""The marked section that Yanli owns in a Markdown file. docs/memory.md gives the format."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import unquote

from yanli.errors import YanliError
from yanli.store import reflow
from yanli.text import one_line
from yanli.wording import tell

FORMAT = 1
# An editor that wraps lines may break a marker at any space, or join it to the line before.
_BEGIN = re.compile(r"^[ \t]*<!--\s+yanli:begin\s+format=(\d{1,9})(?:\s[^<>]{0,500})?-->[ \t\r]*\n?", re.MULTILINE)
_END = re.compile(r"(?:^[ \t]+)?<!--\s+yanli:end\s+revision=(\d{1,15})\s+-->[ \t\r]*\n?", re.MULTILINE)
_COMMENT = re.compile(r"<!-- yanli(?: (\w+))?((?: \w+=[^\s=]*)+) -->")
_BULLET = re.compile(r"^(?:[-*+]|\d+\.) ")
_UNSAFE = re.compile(r"[\s%=<>]|-(?=-)")
# The working buffer's layout leaves no room for a comment on these lines.
_BUFFER_LAYOUT = re.compile(
    r"[-*_ ]{3,80}|## \\?\[\d{4}-[^]]+\] .{2,24}|(?:\*\*(?:Status|Started|状态|开始时间)[:：]\*\* ?\S+ ?){1,2}"
)
_LOOSE_SPACE = re.compile(r" (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) ")


@dataclass(frozen=True)
class Entry:
    """One of our lines, as found in a file."""

    id: str
    text: str
    provenance: Mapping[str, str]
    edited: bool


@dataclass(frozen=True)
class Parts:
    before: str
    after: str = ""
    inside: str | None = None  # None if the file has no section
    revision: int = 0

    @property
    def entries(self) -> list[Entry]:
        return [entry for row in self._rows if (entry := _entry(row)) and entry.id]

    @cached_property
    def _rows(self) -> list[str]:
        return reflow.undo(self.inside or "", lambda row: (entry := _entry(row)) is not None and not entry.edited)

    @cached_property
    def added(self) -> str:
        """What someone else wrote inside our section. It moves out, unchanged, when we next write."""
        kept, keeping = [], False
        for row in self._rows:
            if row.strip():
                entry = _entry(row)
                keeping = entry.edited and not entry.id if entry else not _BUFFER_LAYOUT.fullmatch(row.strip())
            if keeping:
                kept.append(re.sub(f" ?{_COMMENT.pattern}", "", row))
        return "".join(kept)

    @property
    def owners_text(self) -> str:
        return self.before + self.added + self.after


def is_in(text: str) -> bool:
    return bool(_BEGIN.search(text))


def split(text: str) -> Parts:
    begin = _BEGIN.search(text)
    if not begin:
        return Parts(text)
    if int(begin[1]) > FORMAT:
        raise YanliError("newer_format", tell("file_newer_section", format=begin[1]))
    if end := _END.search(text, begin.end()):
        return Parts(text[: begin.start()], text[end.end() :], text[begin.end() : end.start()], int(end[1]))
    # A torn write lost the closing marker, and may have cut a line short inside its comment.
    whole, _, last = text[begin.end() :].rpartition("\n")
    torn = "<!" in last and "-->" not in last
    return Parts(text[: begin.start()], "", f"{whole}\n" if torn else text[begin.end() :])


def join(parts: Parts, rows: Sequence[str], revision: int, newline: str) -> str:
    before = parts.before + parts.added
    if before and not before.endswith("\n"):
        before += newline
    if before and parts.inside is None:
        before += newline
    section = f"<!-- yanli:begin format={FORMAT} -->\n{ending(revision, rows)}"
    return before + section.replace("\n", newline) + parts.after


def ending(revision: int, rows: Sequence[str] = ()) -> str:
    return "\n".join([*rows, f"<!-- yanli:end revision={revision} -->\n"])


def fixed(text: str, bullet: str = "") -> str:
    """A line with no id, such as a heading. Once edited, it is the editor's own text."""
    return f"{bullet}{_escape(text)} <!-- yanli sum={_checksum(_escape(text))} -->"


def line(text: str, id: str, provenance: Mapping[str, str | None], bullet: str = "- ") -> str:
    """The checksum tells a later edit from what we wrote, whichever revision the file is."""
    shown = _escape(text)
    fields = "".join(f" {name}={_quote(value)}" for name, value in provenance.items() if value)
    return f"{bullet}{shown} <!-- yanli {id}{fields} sum={_checksum(shown)} -->"


@lru_cache(maxsize=2000)
def id_in(row: str) -> str | None:
    comment = _COMMENT.search(row, max(0, row.rfind("<!-- yanli")))
    return comment[1] if comment else None


@lru_cache(maxsize=2000)
def _entry(row: str) -> Entry | None:
    comment = _COMMENT.search(row)
    if not comment:
        return None
    provenance = {name: unquote(value) for name, value in (pair.split("=") for pair in comment[2].split())}
    whole = one_line(row[: comment.start()] + row[comment.end() :])
    shown, checksum = _BULLET.sub("", whole + " ").strip(), provenance.pop("sum", None)
    written = next((each for each in (whole, *reflow.spellings(shown)) if _checksum(each) == checksum), None)
    return Entry(comment[1] or "", _unescape(written or shown), provenance, written is None)


def _escape(text: str) -> str:
    """One line with no HTML, so that nobody's text can end the section or act in a viewer."""
    return re.sub(r"<(?=[!/?a-zA-Z])", "&lt;", re.sub(r"&(?=(?:amp;)*lt;)", "&amp;", one_line(text)))


def _unescape(shown: str) -> str:
    return re.sub(r"&amp;(?=(?:amp;)*lt;)", "&", shown.replace("&lt;", "<"))


def _quote(value: str) -> str:
    return _UNSAFE.sub(lambda unsafe: "".join(f"%{byte:02X}" for byte in unsafe[0].encode()), value)


def _checksum(shown: str) -> str:
    """Editors add and drop spaces beside Chinese, so those do not count."""
    counted = shown if shown.isascii() else _LOOSE_SPACE.sub("", shown)
    return f"{zlib.crc32(counted.encode(errors='replace')) & 0xFFFFFF:06x}"
