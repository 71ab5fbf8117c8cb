"""Removes passwords, keys and card numbers from text before it is stored or shortened."""

import re

from yanli.wording import patterns

REMOVED = "[secret removed]"


def redact(text: str) -> str:
    for name, pattern in patterns("secrets").items():
        text = pattern.sub(_remove_card if name == "card" else _remove, text)
    return text


def _remove(match: re.Match[str]) -> str:
    """Replace the pattern's last group, so that the label before it stays."""
    start, end = match.span(match.lastindex or 0)
    return match.string[match.start() : start] + REMOVED + match.string[end : match.end()]


def _remove_card(match: re.Match[str]) -> str:
    digits = [int(digit) for digit in reversed(re.sub(r"\D", "", match[match.lastindex or 0]))]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return _remove(match) if luhn % 10 == 0 else match[0]
