"""The words of a phrase that say what it is about."""

import re

from yanli.language import values
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import permissions as cues
from yanli.text import fold, subject

_OF_WORK = {"send", "push", "commit", "merge", "publish"}
_OF_SOFTWARE = {"install", "restart", "publish"}


def names(action: str, phrase: str) -> list[str]:
    """Files, addresses and, for a post, people."""
    found = [value for value, kind in values.find(fold(phrase)).items() if kind in {"email", "url"}]
    found = found or paths(fold(phrase))
    return found or sorted(name for name in values.names(phrase) if action == "send" and words(action, name))


def paths(text: str) -> list[str]:
    return [path[0].rstrip(".") for path in cues.PATH.finditer(text)]


def branches(phrase: str) -> list[str]:
    found = re.findall(r"[a-z][\w/.-]+", bare("push", phrase), re.ASCII)
    named = [name.rstrip(".") for name in found if subject(name)]
    return named or (["main", "master"] if cues.part(cues.DESTINATION, "trunk", phrase) else [])


def things(phrase: str) -> list[str]:
    return [name for name, cue in cues.THINGS.items() if cue.search(phrase)]


def words(action: str, phrase: str) -> list[str]:
    """Whole words, and for Chinese each pair of characters."""
    text = bare(action, phrase)
    latin = {word for word in re.findall(r"[a-z0-9]+", text) if subject(word)}
    return sorted(word for word in latin | {term for term in subject(text) if not term.isascii()} if len(word) > 1)


def described(action: str, phrase: str) -> list[str]:
    """The words that tell it from the others: in "the publisher's contract", whose it is."""
    whose = hold_cues.WHOSE.search(phrase)
    if whose and action == "delete":
        return [fold(whose["owner"])]
    return words(action, hold_cues.MERE_ADJECTIVE.sub(" ", phrase)) or words(action, phrase)


def bare(action: str, phrase: str) -> str:
    """Without the verbs, and without the words that stand for everything of the kind."""
    generic = [cues.ANY_WORK] * (action in _OF_WORK) + [cues.ANY_SOFTWARE] * (action in _OF_SOFTWARE)
    text = fold(phrase)
    for cue in (cues.FORBIDS, cues.DEEDS[action], *generic, cues.FILLER):
        text = cue.sub(" ", text)
    return text
