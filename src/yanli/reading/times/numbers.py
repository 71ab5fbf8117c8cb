"""Numbers as they are spoken, and the spellings of a time that are put right before it is read."""

import re
from difflib import get_close_matches
from functools import lru_cache

from yanli.reading.cues import time_words as cues
from yanli.text import fold

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH: dict[str, float] = {word: n for n, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], 1)}
_ENGLISH |= {f"{word}th": n for word, n in _ENGLISH.items()} | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_ENGLISH |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"twentieth": 20, "thirtieth": 30, "fourty": 40}
_ENGLISH |= {"half": 0.5, "1/2": 0.5, "quarter": 0.25, "1/4": 0.25, "3/4": 0.75, "couple": 2, "few": 3, "several": 3}
_ENGLISH |= dict.fromkeys(("a", "an", "and", "of", "o", "oh"), 0)
_WHOLE = {"a": 1, "an": 1, "another": 1, "the": 1, "other": 2, "半": 0.5, "几": 3, "首": 1, "俩": 2, "仨": 3}
_DIGITS = str.maketrans("零〇一二两兩三四五六七八九", "0012223456789")
_CHINESE = re.compile(r"(?:(\d)百0?)?(?:(\d?)(十))?(\d?)")
_MINUTES = {"half": 30, "半": 30, "quarter": 15, "一刻": 15, "1刻": 15, "三刻": 45}
_OFTEN_MISSPELT = (
    *("tomorrow", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
    *("january", "february", "september", "october", "november", "december"),
)
_NEARLY = 0.87  # "sundae" and "sundry" are 0.83 of Sunday


def number(word: str) -> float | None:
    """None for what is no one number: "两三", "十几"."""
    word = word.replace("-", " ")
    if figures := re.fullmatch(r"(\d+(?:\.\d+)?)(?:st|nd|rd|th)?", word):
        return float(figures[1])
    if word in _WHOLE:
        return _WHOLE[word]
    return _english(word) if word.isascii() else _chinese(word)


def _english(words: str) -> float | None:
    if words.startswith("three quarter"):
        return 0.75
    total = 0.0
    for word in words.split():
        if word == "hundred":
            total = (total or 1) * 100
        elif word in _ENGLISH or word.isdigit():
            total += int(word) if word.isdigit() else _ENGLISH[word]
        else:
            return None
    return total


def _chinese(word: str) -> float | None:
    figures = word.removeprefix("初").replace("廿", "二十").replace("卅", "三十").translate(_DIGITS)
    if figures.isascii() and figures.isdigit():
        return float(figures) if len(figures) in {1, 4} or figures[0] == "0" else None
    if not (found := _CHINESE.fullmatch(figures)):
        return None
    hundreds, tens, has_tens, ones = found.groups()
    is_short = hundreds and not has_tens and "0" not in figures  # 一百二 is 120
    return (
        100 * int(hundreds or 0) + (10 * int(tens or 1) if has_tens else 0) + int(ones or 0) * (10 if is_short else 1)
    )


def digits(word: str) -> str:
    """A year is spoken digit by digit."""
    return word.translate(_DIGITS)


def minutes(word: str) -> float | None:
    return _MINUTES.get(word) or number(word)


def folded_in_place(text: str) -> str:
    """Folded letter for letter, so that a place in it is that place in the text."""
    return "".join(plain if len(plain := fold(letter)) == 1 else letter for letter in text)


@lru_cache(maxsize=64)  # a message is asked many questions
def in_figures(text: str) -> str:
    """Folded, with "quarter to five" as "4:45", "p.m." as "pm", and "tommorow" spelt rightly."""

    def figures(found: re.Match[str]) -> str:
        hour, past = number(found["hour"]) or 0, minutes(found["minutes"]) or 0
        if found.groupdict().get("to"):
            hour, past = hour - 1 or 12, 60 - past
        return f"{hour:.0f}:{past:02.0f}" if 0 < past < 60 else found[0]

    text = cues.SPACED_CLOCK.sub(r"\1", cues.HALF_OF_DAY.sub(r"\1m", fold(text)))
    for cue in (cues.PAST_OR_TO, cues.HALF_HOUR, cues.SHORT_OF_ZH, cues.SHORT_BY_ZH):
        text = cue.sub(figures, text)
    return cues.MAYBE_MISSPELT.sub(lambda found: spelt(found[0]), text)


@lru_cache(maxsize=4096)
def spelt(word: str) -> str:
    if word.startswith(_OFTEN_MISSPELT):
        return word
    swapped = (name for name in _OFTEN_MISSPELT if sorted(name) == sorted(word))
    return next(swapped, None) or next(iter(get_close_matches(word, _OFTEN_MISSPELT, 1, _NEARLY)), word)
