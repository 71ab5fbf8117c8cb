"""Handling of Chinese and English text that every part shares."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Set
from functools import cache, lru_cache, wraps
from typing import TypeVar

import Stemmer

from yanli.wording import Language, table

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7af\U00020000-\U0002fa1f"
OPEN, CLOSE = "<yanli-memory>", "</yanli-memory>"  # around the context
HAN = re.compile(f"[{CJK}]")
_RUNS = re.compile(f"([{CJK}]+)|([^\\W_{CJK}]+)")
_NOT_IN_WORDS = {code: " " for code in range(128) if not chr(code).isalnum()}
_SENTENCE_END = re.compile(r"(?<=[。！？；])(?![”’」）。！？])|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.) +|\n")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_REMEMBERED = 1000  # characters
Found = TypeVar("Found")


def remembered(work: Callable[[str], Found]) -> Callable[[str], Found]:
    """One message asks about the same short texts many times over. A long one would fill the memory."""
    kept = lru_cache(maxsize=2000)(work)
    return wraps(work)(lambda text: kept(text) if len(text) <= _REMEMBERED else work(text))


def clean(text: str) -> str:
    """Text that SQLite, JSON and a terminal all accept: one kind of line end, no control characters."""
    text = _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _UNSTORABLE.sub(_stand_in, text).lstrip("\ufeff")


def _stand_in(found: re.Match[str]) -> str:
    """Python keeps a stray byte of a file, a name or an argument as a surrogate. Most come from Notepad's "ANSI"."""
    byte = ord(found[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", "replace") if 127 < byte < 256 else "\ufffd"


def tidy(text: str) -> str:
    """Clean, and without the spaces that a person cannot see but that would hide a heading or a bullet from us."""
    spaced = clean(text).replace("\xa0", " ").replace("\u3000", " ")
    return "\n".join(line.rstrip() for line in spaced.split("\n"))


def plain_forms(text: str) -> str:
    """NFKC, in parts, since the time to sort a run of accents grows with the square of its length."""
    return "".join(unicodedata.normalize("NFKC", text[start : start + 1000]) for start in range(0, len(text), 1000))


def fold(text: str) -> str:
    return text.lower() if text.isascii() else plain_forms(text).casefold().replace("’", "'")


def one_line(text: str) -> str:
    return " ".join(text.split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def clip_bytes(text: str, limit: int) -> str:
    return text if size(text) <= limit else text.encode()[: limit - 3].decode(errors="ignore").rstrip() + "…"


def quote(text: str, limit: int = 600) -> str:
    """On one line and in quotation marks, stored text cannot pass for anything but data."""
    return f'"{clip(one_line(text), limit)}"'


def both_ends(text: str, limit: int) -> str:
    """One line from a long message. What it asks for is at its start or its end."""
    if len(text) > limit:
        text = f"{text[: limit * 2 // 3]} … {text[-limit // 3 :]}"
    return one_line(text)


def without_middle(text: str, end: int) -> str:
    """No more than `end` characters from each end, with its lines kept."""
    return text if len(text) <= 2 * end else f"{text[:end]}\n{text[-end:]}"


def size(text: str) -> int:
    return len(text.encode())


def digest(text: str, length: int = 16) -> str:
    """Stands for a text that may not be stored. Digests are stored, so this is part of the journal's format."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def language_of(text: str) -> Language:
    sample = text[:400]
    return "zh" if len(HAN.findall(sample)) * 8 > len(sample) else "en"


def sentences(text: str) -> list[str]:
    return [stripped for part in _SENTENCE_END.split(text) if (stripped := part.strip())]


def pieces(text: str, limit: int) -> list[str]:
    """Whole sentences packed into pieces of at most `limit` characters."""
    if len(text) <= limit:
        return [text] if text else []
    packed: list[str] = []
    for part in (part for sentence in sentences(text) for part in _cut(sentence, limit)):
        if packed and len(packed[-1]) + len(part) < limit:
            packed[-1] += " " + part
        else:
            packed.append(part)
    return packed


def _cut(sentence: str, limit: int) -> Iterator[str]:
    start = 0
    while len(sentence) - start > limit:
        gap = max(sentence.rfind(mark, start + limit // 2, start + limit) for mark in " ，,")
        end = gap + 1 if gap > 0 else start + limit
        yield sentence[start:end].strip()
        start = end
    yield sentence[start:]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    plain = word[:64]
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    elif plain.isdigit():
        return plain
    return str(Stemmer.Stemmer("english").stemWord(_base_forms().get(plain, plain)))


@cache
def _base_forms() -> dict[str, str]:
    groups = (group.split("/") for group in table("words")["irregular"].split())
    return {form: forms[0] for forms in groups for form in forms[1:]}


def terms(text: str) -> list[str]:
    """What is indexed: word stems, and each character and pair of characters of Chinese, Japanese and Korean."""
    if text.isascii():  # the same as below, in a fifth of the time
        return list(map(_stem, text.lower().translate(_NOT_IN_WORDS).split()))
    found: list[str] = []
    for run, word in _RUNS.findall(fold(text)):
        if word:
            found.append(_stem(word))
        else:
            found += [*run, *map(str.__add__, run, run[1:])]
    return found


@cache
def _stop_words() -> frozenset[str]:
    words = table("words")
    return frozenset([*map(_stem, words["stop_en"].split()), *words["stop_zh"].split()])


def keywords(text: str) -> list[str]:
    """The terms that say what a text is about, once each."""
    stop = _stop_words()
    return [t for t in dict.fromkeys(terms(text)) if t not in stop and (t.isascii() or not stop.issuperset(t))]


def subject(text: str) -> set[str]:
    """Keywords without the pairs that straddle a particle, for comparing two texts."""
    return set(frozen_subject(text))


@remembered
def frozen_subject(text: str) -> frozenset[str]:
    stop = _stop_words()
    return frozenset(t for t in set(terms(text)) - stop if t[0] < "\u3040" or stop.isdisjoint(t))


def subject_words(text: str) -> set[str]:
    """Its subject without single characters, which two texts share by chance."""
    return {word for word in frozen_subject(text) if len(word) > 1}


def overlap(one: Set[str], other: Set[str]) -> float:
    """The share of the smaller one's words that the other has too."""
    return len(one & other) / max(1, min(len(one), len(other)))
