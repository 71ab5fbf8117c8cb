"""A long text on one line, in its own words: the options that it offers, its results, and what bears on a question."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from yanli import outline
from yanli.language import values
from yanli.outline import Block
from yanli.text import clip_bytes, one_line, pieces, sentences, size, terms, without_middle

_MOST_READ = 6000  # characters at each end
_PART, _NAME, _CODE = 300, 60, 160  # bytes of a sentence, of an option's name, and of a block of code worth showing
_BULLET = re.compile(r"\s*(\d{1,3}[.)]|[-*+]) ")
# Agents also number their options in ways that Markdown does not know.
_OPTION = re.compile(
    r"\W{0,2}(?:\d{1,2}[、）):：.]\D|[A-F][.、):：]|[①-⑩]|\d\ufe0f?\u20e3|\w{1,8} ?[\dA-F一二三四五][.:：、 ])"
)
_AFTER_NAME = re.compile(r"(?<=.{5})(?:[:：] | [—–|(-] ?|[：（，,。]|——)")


@dataclass(frozen=True)
class _Part:
    text: str
    name: str = ""  # of an option, by which "the second one" can be told even if the rest is left out
    slight: bool = False  # a heading or code, which is kept only for its words or if there is room


def abridged(text: str, limit: int, wanted: Mapping[str, float] | None = None, *, answered: bool = False) -> str:
    """Within `limit` bytes. `wanted` weighs the terms to keep. Of a text that was `answered`, the close counts too."""
    parts = _parts(without_middle(text, _MOST_READ))
    if size(whole := " ".join(part.text for part in parts)) <= limit:
        return whole
    worth = _worth(parts, wanted or {}, answered=answered)
    kept: dict[int, str] = {}

    def keep(place: int, words: str, up_to: float) -> None:
        if sum(size(each) + 4 for each in (kept | {place: words}).values()) <= up_to:
            kept[place] = words

    best = sorted(range(len(parts)), key=lambda place: -worth[place])
    keep(best[0], clip_bytes(parts[best[0]].text, limit * 2 // 3), limit)
    for place, part in enumerate(parts):
        if part.name and place not in kept and (answered or not wanted):
            keep(place, part.name, limit * 0.8)
    for place in best[1:]:
        keep(place, parts[place].text, limit)
    places = sorted(kept)
    return " ".join(f"… {kept[place]}" if place and place - 1 not in kept else kept[place] for place in places)


def _worth(parts: tuple[_Part, ...], wanted: Mapping[str, float], *, answered: bool) -> list[float]:
    found = [wanted.keys() & terms(part.text) if wanted else set() for part in parts]
    # A word that is all over the text does not tell its parts apart.
    spread = {term: sum(term in each for each in found) for term in wanted}
    matches = [sum(wanted[term] / spread[term] ** 0.5 for term in each) for each in found]
    most = max(matches, default=0.0) or 1.0

    def worth(place: int) -> float:
        part = parts[place]
        details = min(3.0, len(values.find(part.text)) + len(values.names(part.text)) / 2)
        asks = part.text.endswith(("?", "？"))
        closing = (place == len(parts) - 1) * (4.0 if answered else 1.5) - (asks and not answered)
        follows = matches[place - 1] / most if place else 0.0  # an answer may stand under the words that name it
        slight = part.slight or part.text.endswith((":", "：")) or (size(part.text) < 16 and not details)
        return 5 * matches[place] / most + 2 * follows + details / 2 + 3 / (place + 1) + closing - 2.5 * slight

    return [worth(place) for place in range(len(parts))]


@lru_cache(maxsize=64)
def _parts(text: str) -> tuple[_Part, ...]:
    return tuple(dict.fromkeys(_of_blocks(outline.blocks(text)))) or (_Part(clip_bytes(one_line(text), _PART)),)


def _of_blocks(blocks: Iterable[Block], *, nested: bool = False) -> Iterator[_Part]:
    for block in blocks:
        if block.kind == "code":
            if 0 < size(block.text) <= _CODE:
                yield _Part(f"`{one_line(block.text)}`", slight=True)
            continue
        bullet = _BULLET.match(block.source[0]) if block.kind == "item" else None
        for number, line in enumerate(filter(None, map(outline.plain, block.text.split("\n")))):
            listed = not number and (bool(bullet) or block.kind == "row")
            line = one_line(f"{bullet[1]} {line}" if listed and bullet else line)
            if block.kind in {"row", "header"}:
                line = f"| {line}"
            if listed or _OPTION.match(line):
                name = "" if nested else clip_bytes(_AFTER_NAME.split(line, maxsplit=1)[0], _NAME)
                yield from (_Part(part, "" if place else name) for place, part in enumerate(_cut(line)))
            else:
                cut = (part for sentence in sentences(line) for part in _cut(sentence))
                yield from (_Part(part, slight=block.kind == "heading") for part in cut)
        yield from _of_blocks(block.children, nested=nested or block.kind == "item")


def _cut(line: str) -> list[str]:
    return pieces(line, _PART * len(line) // size(line))
