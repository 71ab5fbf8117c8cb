"""The three questions before a post to a group: who is here, is one of them discussed, and is anything private."""

import re
from collections.abc import Iterable, Sequence

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.language import values
from yanli.text import fold, sentences, subject
from yanli.wording import cue


def check(
    desk: Desk, post: str, private: Iterable[tuple[str, float]], public: str, present: Sequence[str]
) -> Finding | None:
    """`private` is what memory has near the post, each with its closeness. `public` is what the group has heard."""
    if desk.settings.guard_leaks == "off":
        return None
    new = _words(post) - _words(public)
    if any(_reveals(post, new, text, closeness, fold(public)) for text, closeness in private):
        return Finding("leak", desk.say("leak_private"))
    if cue("confides").search(post):
        return Finding("leak", desk.say("leak_opinion"))
    for sentence in sentences(post[:20_000]):
        named = (
            name
            for name in present
            if len(name) > 1 and re.search(rf"(?<![a-z@]){re.escape(fold(name))}(?![a-z,，:：])", fold(sentence))
        )
        if cue("judges").search(sentence) and (name := next(named, None)):
            return Finding("leak", desk.say("leak_present", name=name))
    return None


def _words(text: str) -> set[str]:
    return {word for word in subject(text[:50_000]) if len(word) > 1}


def _reveals(post: str, new: set[str], secret: str, closeness: float, public: str) -> bool:
    """A telling value of it, or its substance. Talk of a topic in general reveals less than talk of a person."""
    personal = bool(cue("about_a_person").search(post))
    for value, kind in values.find(secret).items():
        amount = kind in {"money", "number"} and len(value) > 3 and closeness >= 0.2 and personal
        said = value not in public and re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])", fold(post))
        if said and (amount or kind in {"email", "phone", "code", "ip"}):
            return True
    words = _words(secret)
    unheard = words - _words(public)
    shared = len(words & new) * (1 if secret.isascii() else 0.6)
    most = shared >= 1.2 and len(words & new) * 2 >= len(unheard)
    if not personal:
        return most and shared >= 1.8 and not cue("a_taste").search(secret) and (closeness >= 0.45 or not closeness)
    mostly_unheard = len(unheard) * 2 > len(words)
    return most or (mostly_unheard and (shared >= 1.8 or (shared > 0 and closeness >= 0.35) or closeness >= 0.5))
