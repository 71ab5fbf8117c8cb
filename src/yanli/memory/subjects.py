"""Whether a statement that gives a value speaks of the same thing as an earlier one, or of something of its own."""

import re
from functools import cache, lru_cache
from typing import Literal

from yanli.language import values
from yanli.memory import updates
from yanli.memory.updates import about
from yanli.text import HAN, fold
from yanli.wording import cue, table

Subject = Literal["same", "likely", "unclear", "other"]
_ALIKE = {"money": "number", "code": "number", "weekday": "date", "path": "url"}  # either may stand for the other


@lru_cache(maxsize=8)  # the classifier and the choice of its bar ask about the same pair
def compare(old: str, new: str) -> Subject:
    """People give the reason first and the value last, so only the clause with the value is asked for its subject.

    After "rent is 1450", "the lease was renewed, so 1520 from May" has none, and "parking went up to 120" has.
    """
    parts = clauses(new)
    clause = _with_the_value(old, new)
    lead, valued = _lead(clause), are_rivals(old, clause)
    if _adds(clause, old, "also", "beside") or _adds(lead, old, "someone_else"):
        return "other"
    if _adds(old, new, "someone_else") and cue("my_own").match(new) and not announces_change(new):
        return "other"
    if (cue("my_own").match(old) or fold(old).startswith("our ")) and cue("their_own").search(new):
        return "other"
    if cue("on_other_days").match(new) and not announces_change(new):  # "sundays it opens at 10"
        return "other"
    if (switched := cue("switches_one").search(new)) and not about(switched[1]) & about(old):  # "switched dentists"
        return "other"
    before, after = values.find(old), values.find(new)
    if are_siblings(old, new) or (before and after and not valued and not announces_change(new)):
        return "other"
    repeats = before and before.keys() <= after.keys()
    if repeats or _adds(new, old, "also", "beside") or updates.are_numbered(old, clause):
        return "unclear"
    if _adds(new, old, "someone_else") and len(parts) < 3:
        return "unclear"
    points_back, own = cue("points_back").search(new), words(lead) - about(old)
    if len(parts) == 1 and not points_back:
        if own and own == words(lead) and lead != clause:
            return "other"
        if own or not (announces_change(new) or _plain(lead) != lead):
            return "unclear"
    if not (valued or points_back or announces_change(new)):
        return "unclear"
    # In English the subject may also follow the value: "350 for the rug".
    trailing = not HAN.search(clause) and words(clause) - about(old) - about(" ".join(values.names(clause)))
    return "likely" if own or trailing or not (valued or points_back) else "same"


@lru_cache(maxsize=8)
def are_siblings(old: str, new: str) -> bool:
    """A reason for the change may use the subject's words freely, so only the first clause and the value's count."""
    if _are_counterparts(old, new):
        return True
    first = clauses(new)[0]
    if first != new and cue("points_back").search(first):
        return False
    return any(updates.are_siblings(_plain(old), _plain(each)) for each in {first, _with_the_value(old, new)})


def _are_counterparts(old: str, new: str) -> bool:
    """The earlier subject is one of a set, such as the way out, and the later text names only another, the way back."""
    before, after = _members(updates.head(old)), _members(new)
    return any(after.get(group, things).isdisjoint(things) for group, things in before.items())


def _members(text: str) -> dict[int, set[int]]:
    folded, found = fold(text), dict[int, set[int]]()
    english = set(re.findall(r"[a-z]+(?:-[a-z]+)?", folded))
    for name, group, thing in _counterparts():
        if name in (english if name.isascii() else folded):
            found.setdefault(group, set()).add(thing)
    return found


@cache
def _counterparts() -> list[tuple[str, int, int]]:
    return [
        (name, group, thing)
        for group, things in enumerate(table("words")["counterparts"].split())
        for thing, names in enumerate(things.split("/"))
        for name in names.split("|")
    ]


def _with_the_value(old: str, new: str) -> str:
    return ([each for each in clauses(new) if are_rivals(old, each)] or clauses(new))[-1]


def clauses(text: str) -> list[str]:
    return [each.strip() for each in cue("between_clauses").split(text) if each.strip()] or [text]


def announces_change(text: str) -> bool:
    return bool(cue("changed").search(text) or cue("shifted").search(text))


def are_rivals(old: str, new: str) -> bool:
    """Whether the later text has another value of a kind that the earlier one has."""
    before = values.find(old)
    kinds = {_ALIKE.get(kind, kind) for kind in before.values()}
    return any(_ALIKE.get(kind, kind) in kinds for value, kind in values.find(new).items() if value not in before)


def _adds(text: str, old: str, *cues: str) -> bool:
    return any(set(cue(name).findall(fold(text))) - set(cue(name).findall(fold(old))) for name in cues)


def _lead(clause: str) -> str:
    """What stands before the value. With none that a pattern knows, before the word that brings it in."""
    if value := values.pattern().search(clause):
        return clause[: value.start()]
    names = ("link_word", "changed", "shifted") if HAN.search(clause) else ("link_word",)
    return clause[: min((found.start() for name in names if (found := cue(name).search(clause))), default=None)]


def _plain(text: str) -> str:
    return cue("no_subject").sub(" is ", cue("shifted").sub(" is ", text))


def words(text: str) -> frozenset[str]:
    """Those that could name a subject."""
    return about(_plain(values.pattern().sub(" ", text)))
