"""What the words alone say of whether a later statement makes an earlier one out of date."""

import re
from functools import lru_cache
from itertools import pairwise

from yanli.language import values
from yanli.text import HAN, clip, fold, subject
from yanli.wording import cue


@lru_cache(maxsize=200)
def about(text: str) -> frozenset[str]:
    """A text's keywords, less its values and the words that only announce a change."""
    return frozenset(subject(cue("changed").sub(" ", values.pattern().sub(" ", fold(text)))))


def restates(old: str, new: str) -> bool:
    """The same words, and an announced change of value or a change of side. This needs no classifier."""
    if _moves_on(old, new) or _changes_language(old, new):
        return True
    if not about(old) or about(old) != about(new) or cue("also").search(new):
        return False
    before, after = values.find(old), values.find(new)
    if before.keys() == after.keys():
        return bool(cue("negation").search(old)) != bool(cue("negation").search(new))
    return bool(len(before) == 1 and after and cue("changed").search(new) and not before.keys() & after.keys())


def _moves_on(old: str, new: str) -> bool:
    """ "I live in York" after "I live in Leeds" needs no word of change. A district after its city is no move."""
    before, after = (cue("one_at_a_time").fullmatch(text) for text in (old, new))
    if not before or not after or bool(before["home"]) != bool(after["home"]):
        return False
    return before["what"][:2] != after["what"][:2] and not cue("a_part_of_town").search(
        before["what"] + " " + after["what"]
    )


def _changes_language(old: str, new: str) -> bool:
    """The same thing asked for in another language, with no word of change: "以后都用中文回答"."""
    before, after = ({found.lastgroup for found in cue("in_a_language").finditer(text)} for text in (old, new))
    if len(before) != 1 or len(after) != 1 or before == after:
        return False
    if any(cue(name).search(text) for name in ("also", "negation") for text in (old, new)):
        return False
    rest = [cue("of_answering").sub(" ", cue("in_a_language").sub(" ", text)) for text in (old, new)]
    return about(cue("from_now_on").sub(" ", rest[0])) == about(cue("from_now_on").sub(" ", rest[1]))


def are_siblings(old: str, new: str) -> bool:
    """Whether the subjects differ in a word before a shared one ("marketing budget"), or in a use ("for email")."""
    uses = [cue("used_for").search(text) for text in (old, new)]
    if uses[0] and uses[1] and about(uses[0][1]) and about(uses[1][1]) and not about(uses[0][1]) & about(new):
        return True
    before, after = tokens(cue("changed").sub(" ", head(old))), tokens(cue("changed").sub(" ", new))
    ours = {noun: word for word, noun in pairwise(before) if word not in after and _qualifies(word) and about(noun)}
    return any(noun in ours and word not in before and _qualifies(word) for word, noun in pairwise(after))


def are_numbered(old: str, new: str) -> bool:
    """Whether a value that differs is part of the subject: "room 12 is free", "room 21 is free"."""
    kept = values.find(new)
    for value in values.pattern().finditer(old):
        before, after = old[: value.start()], old[value.end() :]
        states = cue("link_word").search(before) or (HAN.search(before) and len(after) < 4)
        if value[0].lower().strip(" .,") not in kept and (not states or cue("is").search(after)):
            return len(about(old) & about(new)) * 2 > len(about(old) | about(new))
    return False


def _qualifies(word: str) -> bool:
    return word == "一" or bool(about(word))


def tokens(text: str) -> list[str]:
    shaped = values.pattern().sub(lambda value: f" {value.lastgroup}0 ", fold(text))
    return re.findall(r"[a-z0-9]+|\w", shaped)[:120]


def head(text: str) -> str:
    """What comes before the first value or linking word, which is usually the subject."""
    ends = [found.start() for pattern in (values.pattern(), cue("link_word")) if (found := pattern.search(text, 1))]
    return text[: min(ends, default=len(text))]


def topic(old: str, new: str) -> str:
    """The earlier statement with its value blanked, to give "scratch that, NATS" a subject. Empty if unsafe."""
    links = list(cue("link_word").finditer(old, 1))
    blanked = old if links and not values.find(new) else values.pattern().sub("…", old)
    for name in values.names(old):
        blanked = re.sub(re.escape(name), "…", blanked, flags=re.IGNORECASE)
    if blanked == old:
        blanked = f"{old[: links[0].end()]}…" if links else ""
    return clip(blanked, 100)
