"""The same examples as hurried people type them, so that being untidy tells the reader nothing."""

import random
import re
from dataclasses import replace

from training.examples import Example
from yanli.text import language_of

_STOPS = re.compile(r"[，。！？、；：]|[,.!?;:](?= |$)")
_NAMES = ("@helper_bot", "@ops2_bot", "@小助手", "@Mika", "@运营助理")


def untidy(example: Example, chance: random.Random) -> Example:
    text = example.text
    if chance.random() < 0.7:
        gap = chance.choice(("", " ", " ", " ，")) if language_of(text) == "zh" else chance.choice(("", "", "", " ,"))
        text = _STOPS.sub(gap, text)
    if language_of(text) == "en":
        words = text.replace("'", chance.choice(("", "'"))).split()
        text = " ".join(_mistyped(word, chance) if chance.random() < 0.1 else word for word in words)
        text = chance.choices((text, text.lower(), text.upper()), (30, 66, 4))[0]
    if chance.random() < 0.08:
        text = " ".join(chance.sample([text, chance.choice(_NAMES)], 2))
    return replace(example, text=text.strip() or example.text)


def _mistyped(word: str, chance: random.Random) -> str:
    if len(word) < 4 or not word.isalpha():
        return word
    at = chance.randrange(1, len(word) - 1)
    swapped, dropped = word[at + 1] + word[at], word[at + 1]
    slips = (swapped, dropped, word[at] * 2 + dropped, chance.choice("abdeinorst") + dropped)
    return word[:at] + chance.choice(slips) + word[at + 2 :]
