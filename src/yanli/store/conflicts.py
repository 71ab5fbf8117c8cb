"""Taking our section out of the conflicts that a merge left in a file. Those in the owner's text stay."""

import re

_SIDE = r"((?:(?![<|=>]{7}\s).*\n)*+)"
_CONFLICT = re.compile(
    rf"^(<{{7}}\s.*\n){_SIDE}(?:(\|{{7}}(?: .*)?\r?\n){_SIDE})?(={{7}}\r?\n){_SIDE}(>{{7}}(?: .*)?\r?\n?)", re.MULTILINE
)


def settle(text: str, begin: re.Pattern[str], end: re.Pattern[str]) -> str:
    """What the two sides have in the section comes one after the other, each with any markers that it has."""
    settled, done, inside = [], 0, False
    for conflict in _CONFLICT.finditer(text):
        common = text[done : conflict.start()]
        inside = _is_open_after(common, inside, begin, end)
        before, within, after = zip(*(_cut(conflict[n] or "", inside, begin, end) for n in (2, 4, 6)), strict=True)
        settled += [common, _left(conflict, *before), within[0], within[2], _left(conflict, *after)]
        inside, done = _is_open_after(within[0] + within[2], inside, begin, end), conflict.end()
    return "".join(settled) + text[done:]


def _is_open_after(text: str, inside: bool, begin: re.Pattern[str], end: re.Pattern[str]) -> bool:
    markers = [(found.start(), marker is begin) for marker in (begin, end) for found in marker.finditer(text)]
    return max(markers)[1] if markers else inside


def _cut(side: str, inside: bool, begin: re.Pattern[str], end: re.Pattern[str]) -> tuple[str, str, str]:
    """What stands before the section, in it, and after it."""
    start = 0 if inside else found.start() if (found := begin.search(side)) else len(side)
    stop = found.end() if (found := end.search(side, start)) else len(side)
    return side[:start], side[start:stop], side[stop:]


def _left(conflict: re.Match[str], ours: str, base: str, theirs: str) -> str:
    if ours == theirs:
        return ours
    return f"{conflict[1]}{ours}{conflict[3] or ''}{base}{conflict[5]}{theirs}{conflict[7]}"
