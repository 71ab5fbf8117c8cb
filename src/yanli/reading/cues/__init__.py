"""Every pattern that reads prose. They are for phrases whose meaning is fixed; the classifiers read the rest.

A reader imports its own file of them as `cues`, and another's as `time_cues` or the like. Look in `common` first.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from yanli.wording import compiled


class Cue:
    """Case is ignored, and a space counts only inside [ ]. It is compiled when first used."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return compiled(self._source)

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self.pattern.match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.pattern.fullmatch(text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text)

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self.pattern.sub(new, text)

    def split(self, text: str) -> list[str]:
        return self.pattern.split(text)
