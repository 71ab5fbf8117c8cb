"""The marked section that Yanli owns in a Markdown file. docs/memory.md gives the format."""

import hashlib
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from urllib.parse import unquote

from yanli.errors import YanliError
from yanli.store import conflicts, reflow
from yanli.text import one_line
from yanli.wording import tell

FORMAT = 1
# An editor that wraps lines may break a marker at any space, or join it to the line before.
_BEGIN = re.compile(r"^[ \t]*<!--\s+yanli:begin\s+format=(\d{1,9})(?:\s[^<>]{0,500})?-->[ \t\r]*\n?", re.MULTILINE)
_END = re.compile(r"(?:^[ \t]+)?<!--\s+yanli:end\s+revision=(\d{1,15})\s+-->[ \t\r]*\n?", re.MULTILINE)
_COMMENT = re.compile(r"<!-- yanli(?: (\w+))?((?: \w+=[^\s=]*)+) -->")
_BULLET = re.compile(r"^(?:[-*+]|\d+\.) ")
_UNSAFE = re.compile(r"[\s%=<>]|-(?=-)")
# The working buffer's layout leaves no room for a comment on these lines. The last are what a merge leaves.
_LAYOUT = re.compile(
    r"[-*_ ]{3,80}|## \\?\[\d{4}-[^]]+\] .{2,24}|(?:\*\*(?:Status|Started|状态|开始时间)[:：]\*\* ?\S+ ?){1,2}"
    r"|[<|>]{7}(?: .*)?|={7}"
)
_REVISIONS = 10**14  # those below it were counted, by release 0.1.0
_LOOSE_SPACE = re.compile(r" (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) ")


@dataclass(frozen=True)
class Entry:
    """One of our lines, as found in a file."""

    id: str
    text: str
    provenance: Mapping[str, str]
    edited: bool

    def number(self, name: str) -> int:
        given = self.provenance.get(name, "")
        return int(given) if re.fullmatch("[0-9]{1,9}", given) else 0


@dataclass(frozen=True)
class Parts:
    before: str
    after: str = ""
    inside: str | None = None  # None if the file has no section
    revision: int = 0  # 0 if it is torn, or is two that were merged
    changes: int = 0  # how many its writer had heard of

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self._commented if entry.id]

    @property
    def told(self) -> list[Entry]:
        """The lines that say what became of another."""
        return [entry for entry in self._commented if "about" in entry.provenance]

    @property
    def ids(self) -> set[str]:
        return {entry.id for entry in self.entries}

    @property
    def has_comments(self) -> bool:
        return any(entry.text for entry in self._commented)

    @property
    def fits(self) -> bool:
        """Whether it has the lines that it was written with."""
        return self.revision == revision_of(entry.id for entry in self.entries)

    @property
    def is_sound(self) -> bool:
        """As some Yanli wrote it."""
        return self.fits and not self.added and not any(entry.edited for entry in self._commented)

    def holds(self, rows: Sequence[str]) -> bool:
        """Just these, in any order."""
        return self.is_sound and sorted((self.inside or "").splitlines()) == sorted(rows)

    @cached_property
    def _commented(self) -> list[Entry]:
        return [entry for row in self._rows if (entry := _entry(row))]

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
                keeping = entry.edited and not entry.id if entry else not _LAYOUT.fullmatch(row.strip())
            if keeping:
                kept.append(re.sub(f" ?{_COMMENT.pattern}", "", row))
        return "".join(kept)

    @property
    def owners_text(self) -> str:
        return self.before + self.added + self.after


def is_in(text: str) -> bool:
    return bool(_BEGIN.search(text))


def split(text: str) -> Parts:
    if not is_in(text):
        return Parts(text)
    if (format := max(int(each[1]) for each in _begins(text))) > FORMAT:
        raise YanliError("newer_format", tell("file_newer_section", format=format))
    given, text = text, conflicts.settle(text, _BEGIN, _END) if "<<<<<<<" in text else text
    if not (begin := _BEGIN.search(text)):
        return Parts(text)
    if end := _first_end(text, begin.end()):
        more, after = _rest_of_section(text[end.end() :])
        inside = text[begin.end() : end.start()] + "".join(more)
        inside, doubled = _BEGIN.subn("", inside) if "yanli:begin" in inside else (inside, 0)
        changes = re.search(r"changes=(\d{1,9})", begin[0])
        revision = 0 if more or doubled or text != given else int(end[1])
        return Parts(text[: begin.start()], after, inside, revision, int(changes[1]) if changes else 0)
    # A torn write lost the closing marker, and may have cut a line short inside its comment.
    whole, _, last = text[begin.end() :].rpartition("\n")
    torn = "<!" in last and "-->" not in last
    return Parts(text[: begin.start()], "", f"{whole}\n" if torn else text[begin.end() :])


def _begins(text: str) -> Iterator[re.Match[str]]:
    """The markers' patterns are slow over a whole file, so this and `_first_end` look for the plain words first."""
    return islice(_BEGIN.finditer(text), text.count("yanli:begin"))


def _first_end(text: str, start: int) -> re.Match[str] | None:
    if (words := text.find("yanli:end", start)) < 0:
        return None
    line_before = text.rfind("\n", 0, text.rfind("<!--", 0, words))
    return _END.search(text, max(start, line_before))


def _rest_of_section(text: str) -> tuple[list[str], str]:
    """A merge that kept both sides leaves further markers. Returns what they hold, and the owner's text."""
    more, after, done = [], [], 0
    for end in _END.finditer(text):
        stretch = text[done : end.start()]
        if stretch.count("```") % 2:  # an example
            break
        again = _BEGIN.search(stretch)
        after.append(stretch[: again.start()] if again else "")
        more.append(stretch[again.start() :] if again else stretch)
        done = end.end()
    return more, "".join(after) + text[done:]


def of_rows(rows: Sequence[str], changes: int = 0) -> Parts:
    return Parts("", inside="\n".join(rows), changes=changes)


def revision_of(ids: Iterable[str], so_far: int = 0) -> int:
    """A sum over the lines' ids, so it is the same on every machine, and a line can be added to it."""
    return _REVISIONS + (so_far + sum(map(_weight, ids))) % _REVISIONS


def is_counted(revision: int) -> bool:
    return 0 < revision < _REVISIONS


@lru_cache(maxsize=2000)
def _weight(id: str) -> int:
    return int.from_bytes(hashlib.sha256(id.encode(errors="replace")).digest()[:8])


def join(parts: Parts, rows: Sequence[str], revision: int, newline: str) -> str:
    before = parts.before + parts.added
    if before and not before.endswith("\n"):
        before += newline
    if before and parts.inside is None:
        before += newline
    changes = f" changes={parts.changes}" if parts.changes else ""
    section = f"<!-- yanli:begin format={FORMAT}{changes} -->\n{ending(revision, rows)}"
    return before + section.replace("\n", newline) + parts.after


def ending(revision: int, rows: Sequence[str] = ()) -> str:
    return "\n".join([*rows, f"<!-- yanli:end revision={revision} -->\n"])


@lru_cache(maxsize=500)
def fixed(text: str, bullet: str = "") -> str:
    """A line with no id, such as a heading. Once edited, it is the editor's own text."""
    return f"{bullet}{_escape(text)} <!-- yanli sum={_checksum(_escape(text))} -->"


def line(text: str, id: str, provenance: Mapping[str, str | None], bullet: str = "- ") -> str:
    """The checksum tells a later edit from what we wrote, whichever revision the file is."""
    shown = _escape(text)
    fields = "".join(f" {name}={_quote(value)}" for name, value in provenance.items() if value)
    return f"{bullet}{shown} <!-- yanli {id}{fields} sum={_checksum(shown)} -->"


def about(id: str, provenance: Mapping[str, str | None]) -> str:
    """A line with no text, which tells of another."""
    fields = "".join(f" {name}={_quote(value)}" for name, value in provenance.items() if value)
    return f"<!-- yanli about={id}{fields} sum={_checksum('')} -->"


def words_of(row: str) -> str:
    """Its text, whether or not it still has its comment."""
    return _unescape(_BULLET.sub("", one_line(_COMMENT.sub("", row)) + " ").strip())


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
