"""Specific values in a text: numbers, dates, amounts, ids, paths and addresses."""

import re
from collections.abc import Mapping
from functools import cache

from yanli.text import remembered
from yanli.wording import table


@cache
def pattern() -> re.Pattern[str]:
    """Each match's `lastgroup` is the kind of value."""
    kinds = "|".join(f"(?P<{kind}>{source})" for kind, source in table("values").items())
    return re.compile(kinds, re.VERBOSE | re.IGNORECASE | re.ASCII)


@remembered
def find(text: str) -> Mapping[str, str]:
    """Each value, in lower case, with its kind."""
    return {match[0].lower().strip(" .,"): match.lastgroup or "" for match in pattern().finditer(text)}


def names(text: str) -> set[str]:
    """Latin words written as names are: capitalised within a sentence, or standing among Chinese."""
    within = re.findall(r"(?<=[a-z,;:] )[A-Z][A-Za-z]+|\b[A-Za-z]+[A-Z][A-Za-z]*\b", text, re.ASCII)
    among = re.findall(r"(?<=[\u4e00-\u9fff]) ?([A-Za-z]{2,})", text)
    return {name.lower() for name in [*within, *among]}
