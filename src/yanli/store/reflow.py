"""Undoing what editors and formatters do to our lines, so that it is not taken for the owner's edit."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COMMENT = re.compile(r"<!--\s+yanli\s([^<>]*)-->")
# After a comment, where the next bullet or comment shows that another of our lines follows.
_JOINED = re.compile(r"(?<=-->)[ \t]++(?=[-*+]\s|(?:(?!-->)[^<\n])*+<!-- yanli)")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+\.)\s")
_HEADING = re.compile(r"#{1,6} ")
_LONGEST = 150  # lines that one of ours may have been wrapped into


def undo(section: str, is_unedited: Callable[[str], bool]) -> list[str]:
    """The section's rows, with their line ends. Each of ours is one row again, and the others are as they were."""
    as_found: list[str] = _LINE.findall(section)  # mostly just as we wrote them
    if all(row.isspace() or (row.count("-->") == 1 and is_unedited(row)) for row in as_found):
        return as_found
    rows: list[str] = []
    loose = 0  # how many of the last rows could be the beginning of this one
    for row in _LINE.findall(_JOINED.sub("\n", _COMMENT.sub(lambda comment: _mended(comment[1]), section))):
        if "<!-- yanli" in row and loose and not is_unedited(row):
            lines = [*rows[-min(loose, _LONGEST) :], row]
            count, row = _whole(lines, is_unedited)
            del rows[len(rows) - count + 1 :]
        if "<!-- yanli" in row and rows and rows[-1].strip() == "-":  # its first word did not fit beside the bullet
            row = f"{rows.pop().rstrip()} {row.lstrip()}"
        rows.append(row)
        loose = loose + 1 if row.strip() and "<!-- yanli" not in row else 0
    return rows


def _mended(comment: str) -> str:
    """On one line. A value has no spaces, so a later piece without a name is the rest of the one before."""
    return f"<!-- yanli {re.sub(r' (?![a-z_]+=)', '', ' '.join(comment.split()))} -->"


def _whole(lines: list[str], is_unedited: Callable[[str], bool]) -> tuple[int, str]:
    """How many of the last lines make one of ours, and that one. If it was edited too, it starts at its bullet."""
    for count in range(2, len(lines) + 1):
        for tight in ("", "-"):  # some editors also break after a hyphen
            if is_unedited(row := _joined(lines[-count:], tight)):
                return count, row
    for count in range(1, len(lines) + 1):
        if _HEADING.match(lines[-count]):
            break
        if _BULLET.match(lines[-count]):
            return count, _joined(lines[-count:], "")
    return 1, lines[-1]


def _joined(lines: list[str], tight: str) -> str:
    parts = [line.strip() for line in lines]
    gaps = (
        "" if left[-1] == tight or min(left[-1], right[0]) > "\u2e7f" else " "  # Chinese is broken at no space
        for left, right in pairwise(parts)
    )
    return "".join(map(str.__add__, parts, gaps)) + lines[-1].lstrip()


def spellings(text: str) -> Iterator[str]:
    """The text, then what it may have been before a formatter escaped its marks or changed its emphasis."""
    yield text
    yield (plain := re.sub(r"\\(?=[!-/:-@\[-`{-~])", "", text))
    yield re.sub(r"^\*(.*)\*$", r"_\1_", plain)
