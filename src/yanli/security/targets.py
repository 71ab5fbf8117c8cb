"""Whether a call names what a hold is about."""

import re

from yanli.store.permissions import EXCEPT, TO, VAGUE
from yanli.text import fold, subject
from yanli.wording import patterns


def things(names: str) -> list[str]:
    return [thing for thing, pattern in patterns("things").items() if pattern.search(names)]


def is_among(target: str, names: str) -> bool:
    """Whether one of the target's words is there, or another name for the same thing."""
    folded = fold(names)
    found = {*subject(folded), *re.findall(r"\w+", folded), *things(names)}
    return any(
        _forms(word) & found if word.isalnum() else re.search(rf"(?<![a-z0-9]){_as_pattern(word)}(?![a-z0-9])", folded)
        for word in target.split()
        if word not in {VAGUE, EXCEPT, TO}
    )


def _forms(word: str) -> set[str]:
    return {word, word.removesuffix("s"), *things(word), *(subject(word) if word.isascii() else ())}


def _as_pattern(name: str) -> str:
    return re.escape(re.sub(r"^[~.]/|^\*|/\**$", "", name) or name).replace(r"\*", r"[^\s/]{0,80}")
