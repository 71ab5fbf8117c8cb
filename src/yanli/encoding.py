"""Text in the encodings that people's editors save it in."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # first, since it begins with the mark of UTF-16
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_FOUR_BYTES = re.compile(rb"(?:[\x81-\xfe][0-9]){2}")  # how GB 18030 spells an emoji
_HALVES = bytes(ord("h" if byte > 127 else "l") for byte in range(256))


@dataclass(frozen=True)
class Document:
    """A file's text, with what it takes to write the same bytes back."""

    text: str = ""
    encoding: str = "utf-8"
    mark: bytes = b""
    bare_returns: bool = False  # its lines end in CR alone, which `text` has as LF

    @property
    def newline(self) -> str:
        return "\r\n" if self.text.count("\r\n") * 2 > self.text.count("\n") else "\n"

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", "\r") if self.bare_returns else text
        return self.mark + text.encode(self.encoding, _errors(self.encoding))


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def decode(raw: bytes) -> Document:
    """A byte that fits no encoding is kept as a surrogate, which `clean` reads as Windows-1252."""
    mark, encoding = next((each for each in _MARKS.items() if raw.startswith(each[0])), None) or (b"", _guess(raw))
    try:
        text = raw[len(mark) :].decode(encoding, _errors(encoding))
    except UnicodeDecodeError:
        text, encoding, mark = raw.decode("utf-8", "surrogateescape"), "utf-8", b""
    bare_returns = "\r" in text and "\n" not in text
    return Document(text.replace("\r", "\n") if bare_returns else text, encoding, mark, bare_returns)


def encoding_of(start: bytes) -> str:
    """Of a file that is too long to decode whole, from its first bytes."""
    marked = next((encoding for mark, encoding in _MARKS.items() if start.startswith(mark)), None)
    return marked or _guess(start.rpartition(b"\n")[0] or start)


def clean(text: str) -> str:
    """Text that SQLite, JSON and a terminal all accept: one kind of line end, no control characters."""
    text = _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _UNSTORABLE.sub(_stand_in, text).lstrip("\ufeff")


def tidy(text: str) -> str:
    """Clean, and without the spaces that a person cannot see but that would hide a heading or a bullet from us."""
    spaced = clean(text).replace("\xa0", " ").replace("\u3000", " ")
    return "\n".join(line.rstrip() for line in spaced.split("\n"))


def _stand_in(found: re.Match[str]) -> str:
    """These surrogates are the bytes of a file in no Unicode encoding, most likely Notepad's "ANSI"."""
    byte = ord(found[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", "replace") if 127 < byte < 256 else "\ufffd"


def is_torn(raw: bytes, document: Document) -> bool:
    """It bears the mark of an encoding that it cannot be read in."""
    return raw.startswith(tuple(_MARKS)) and not document.mark


def _guess(raw: bytes) -> str:
    even, odd = raw[:4000:2].count(0), raw[1:4000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(raw), 4000) // 50:  # in UTF-16, each space and line end has one
        return "utf-16-le" if odd > even else "utf-16-be"
    # One torn character does not make a UTF-8 file GBK.
    lenient = raw.decode("utf-8", "replace")
    if lenient.count("\ufffd") * 4 > len(lenient) - len(lenient.encode("ascii", "ignore")):
        halves = _FOUR_BYTES.sub(b"\xff\xff", raw).translate(_HALVES)
        with suppress(UnicodeDecodeError):
            raw.decode("gb18030")
            # Chinese has its high bytes in pairs, where an accented letter stands alone.
            return "gb18030" if halves.count(b"hh") * 3 >= halves.count(b"h") else "utf-8"
    return "utf-8"
