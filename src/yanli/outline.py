"""The one parser of Markdown: markdown-it-py, made tolerant of what people and agents really write."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

Kind = Literal["heading", "paragraph", "item", "header", "row", "code", "quote", "rule"]

_WINDOW = 1000  # lines parsed at once, since tokens take a hundred times the room of their text
_LONGEST_INLINE = 2000  # characters of a line in which links and code spans are looked for
_KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "list_item_open": "item",
    "row": "row",
    "fence": "code",
    "blockquote_open": "quote",
    "hr": "rule",
}
_FRONT_MATTER = re.compile(r"\s*---\n(.*?)\n---", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+)[:：][ >|+-]*(.*(?:\n[ \t]+.*)*)", re.MULTILINE)
# Front matter is skipped only if every line fits, since a note may also open with a rule.
_UNREAD = re.compile(r"\A---\n(?:(?:[\w -]+:.*|[ -].*)\n(?<!\n---\n))++---\n|<!--[\s\S]*?(?:-->|\Z)")
_TICK = re.compile(r"\[(.?)\](?!\() *")
_NUMBERED = re.compile(r"\d{1,3}[.)] ")
_UNDER_A_HEADER = re.compile(r"(?=.*(?:--|:-|\|-\|))[\s|:-]*")


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str  # with its inline markup and line breaks, and without its bullet, box or children
    headings: tuple[tuple[int, str], ...]  # the level and title of each heading that it stands under
    start: int  # its first line, counted from 0
    source: tuple[str, ...]  # its lines as written, with those of its children
    tick: str | None = None  # what is in an item's box
    children: tuple["Block", ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def is_ticked(self) -> bool:
        return bool(self.tick and self.tick.strip())

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in re.split(r"(?<!\\)\|", self.text)]


def blocks(text: str, *, code: bool = True) -> Iterator[Block]:
    """The outermost blocks, without front matter and comments. With `code` off, a fence is a line like any other."""
    lines = _UNREAD.sub(lambda unread: "\n" * unread[0].count("\n"), text.replace("\r\n", "\n")).split("\n")
    headings: tuple[tuple[int, str], ...] = ()
    start, size = 0, _WINDOW
    while start < len(lines):
        window = lines[start : start + size]
        found = _parse(window, start, code)
        if start + size >= len(lines) or not found:
            start += size
        elif found[-1].start > start:  # the last block may go on, so it opens the next window
            start, size = found.pop().start, _WINDOW
        elif found[-1].kind == "code" and found[-1].end >= start + size - 1:
            size *= 2  # cut in two, its closing fence would open another
            continue
        else:
            start, size = start + size, _WINDOW
        for block in found:
            if block.kind == "heading":
                level = len(block.source[0].lstrip()) - len(block.source[0].lstrip().lstrip("#"))
                headings = (*(above for above in headings if above[0] < level), (level, block.text))
            yield _under(block, headings)


def walk(outermost: Iterable[Block]) -> Iterator[Block]:
    """Each block, then its children."""
    for block in outermost:
        yield block
        yield from walk(block.children)


def prose(text: str) -> str:
    """What a text itself says, line by line: no markup, code blocks or quotations."""
    return "\n".join(_said(blocks(text)))


def front_matter(text: str) -> dict[str, str]:
    """Its fields, each on one line. People's front matter is often not valid YAML."""
    found = _FRONT_MATTER.match(text)
    fields = _FIELD.findall(found[1]) if found else []
    return {name: " ".join(value.split()).strip("\"'") for name, value in reversed(fields)}


@cache
def _parser(code: bool) -> MarkdownIt:
    """People indent freely, and draw a rule under a line without meaning a heading, so those two rules stay off."""
    parser = MarkdownIt("zero", {"maxNesting": 40})
    parser.enable(["heading", "list", "blockquote", "hr", "backticks", "link", "image", *(["fence"] if code else [])])
    parser.block.ruler.before("paragraph", "row", _row, {"alt": ["paragraph"]})
    parser.block.ruler.before("paragraph", "numbered", _numbered, {"alt": ["paragraph"]})
    # A line with no ">" ends a quotation. By the standard it would go on.
    parser.block.ruler.before("paragraph", "unquoted", lambda _s, _l, _e, silent: silent, {"alt": ["blockquote"]})
    return parser


def _numbered(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Any number ends a paragraph and opens a list. By the standard only 1 does."""
    return silent and bool(_NUMBERED.match(state.src, state.bMarks[line] + state.tShift[line]))


def _row(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Any line that opens with a bar. The standard rule drops extra cells, and rows that follow a blank line."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if text.startswith("|") and not silent:
        token = state.push("row", "tr", 0)
        token.content, token.map, state.line = text, [line, line + 1], line + 1
    return text.startswith("|")


def _parse(lines: Sequence[str], offset: int, code: bool) -> list[Block]:
    tokens: list[Token] = []
    _parser(code).block.parse("\n".join(lines) + "\n", _parser(code), {}, tokens)
    remaining = iter(tokens)

    def inside() -> list[Block]:
        """The blocks up to the token that closes the one that was just opened."""
        found: list[Block] = []
        for token in remaining:
            if token.nesting < 0:
                break
            kind = _KINDS.get(token.type)
            if not kind or not token.map:  # a list, whose items stand for themselves
                found += inside()
                continue
            text, children = token.content, list[Block]()
            if kind in {"heading", "paragraph"}:
                text, _closing = next(remaining).content, next(remaining)
            elif token.nesting:
                children = inside()
            source = tuple(lines[token.map[0] : token.map[1]])
            block = Block(kind, text.strip("\n"), (), offset + token.map[0], source, children=tuple(children))
            if kind == "item":
                block = _with_its_text(block)
            elif kind == "row" and _UNDER_A_HEADER.fullmatch(text):
                block = replace(block, kind="rule", text="")
                if found and found[-1].kind == "row" and found[-1].end == block.start:
                    found[-1] = replace(found[-1], kind="header")
            elif kind == "row":
                block = replace(block, text=text.strip(" |\t"))
            found.append(block)
        return found

    return inside()


def _with_its_text(item: Block) -> Block:
    if not item.children or item.children[0].kind != "paragraph":
        return item
    text, box = item.children[0].text, _TICK.match(item.children[0].text)
    return replace(item, text=text[box.end() if box else 0 :], tick=box[1] if box else None, children=item.children[1:])


def _under(block: Block, headings: tuple[tuple[int, str], ...]) -> Block:
    children = tuple(_under(child, headings) for child in block.children)
    return Block(block.kind, block.text, headings, block.start, block.source, block.tick, children)


def _said(found: Iterable[Block]) -> Iterator[str]:
    for block in found:
        if block.kind not in {"code", "quote"}:
            yield from filter(None, map(plain, block.text.split("\n")))
            yield from _said(block.children)


def plain(line: str) -> str:
    """Of emphasis only ** goes: the standard rules miss it beside Chinese, and would maim __init__.py and 2*3*4."""
    words, address = list[str](), ""
    for token in _parser(True).parseInline(line[:_LONGEST_INLINE])[0].children or []:
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close" and address.startswith("http") and address not in words[-1:]:
            words.append(f" ({address})")
        else:
            words.append(token.content if token.type == "code_inline" else token.content.replace("**", ""))
    return f"{''.join(words)}{line[_LONGEST_INLINE:]}".strip()
