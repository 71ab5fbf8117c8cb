"""Removes passwords, keys and card numbers from text before it is stored or shortened."""

import re
from functools import cache

from yanli.wording import table

REMOVED = "[secret removed]"
_PASSES = 8  # one label may introduce several passwords, and a pass finds the next. The limit keeps the time linear.


def redact(text: str) -> str:
    data = table("secrets")
    sources = data["anywhere"] | (data["in_sentences"] if _pattern("<<speaks_of_login>>").search(text) else {})
    for _ in range(_PASSES):
        before = text
        for name, source in sources.items():
            text = _pattern(source).sub(_remove_card if name == "card" else _remove, text)
        if text == before:
            break
    return text


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(_with_parts(source), re.VERBOSE | re.IGNORECASE | re.ASCII)


def _with_parts(source: str) -> str:
    return re.sub(r"<<(\w+)>>", lambda part: f"(?:{_with_parts(table('secrets')['parts'][part[1]])})", source)


def _remove(match: re.Match[str]) -> str:
    """Replace the pattern's last group, so that the label before it stays."""
    start, end = match.span(match.lastindex or 0)
    return match.string[match.start() : start] + REMOVED + match.string[end : match.end()]


def _remove_card(match: re.Match[str]) -> str:
    digits = [int(digit) for digit in reversed(re.sub(r"\D", "", match[match.lastindex or 0]))]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return _remove(match) if luhn % 10 == 0 else match[0]
