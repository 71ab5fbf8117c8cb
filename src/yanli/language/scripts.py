"""Simplified and Traditional Chinese."""

from functools import cache
from typing import TYPE_CHECKING

from yanli.text import HAN, terms

if TYPE_CHECKING:
    from opencc import OpenCC


def simplified(text: str) -> str:
    return _convert(text, "tw2s")


def traditional(text: str) -> str:
    return _convert(text, "s2tw")


def phrase(text: str) -> str:
    """The terms that stand side by side in the index of any text that has these words. Chinese goes by its pairs."""
    found = terms(text)
    return " ".join([term for term in found if len(term) == 2 and HAN.match(term)] or found)


def _convert(text: str, direction: str) -> str:
    return str(_converter(direction).convert(text)) if HAN.search(text) else text


@cache
def _converter(direction: str) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC(direction)
