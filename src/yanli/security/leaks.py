"""The three questions before a post to a group: who is here, is one of them discussed, and is anything private."""

import re
from collections.abc import Iterable, Sequence

from yanli import thresholds
from yanli.acts.privacy import PostReader
from yanli.answers import Finding
from yanli.desk import Desk
from yanli.language import values
from yanli.security.secrets import REMOVED
from yanli.text import fold, sentences, subject


def check(
    desk: Desk, post: str, private: Iterable[tuple[str, float]], public: str, present: Sequence[str]
) -> Finding | None:
    """`private` is what memory has near the post, each with its closeness. `public` is what the group has heard."""
    if desk.settings.guard_leaks == "off":
        return None
    reader, new = desk.reader.posts, _words(post) - _words(public)
    # The post comes here without its secrets, and would be delivered with them. Those in code are mostly examples.
    has_secret = REMOVED not in public and any(REMOVED in prose for prose in post.split("```")[::2])
    if has_secret or any(_reveals(reader, post, new, text, closeness, public) for text, closeness in private):
        return Finding("leak", desk.say("leak_private"))
    if reader.confides(post):
        return Finding("leak", desk.say("leak_opinion"))
    for sentence in sentences(post[:20_000]):
        named = (
            name
            for name in present
            if len(name) > 1 and re.search(rf"(?<![a-z@]){re.escape(fold(name))}(?![a-z,，:：])", fold(sentence))
        )
        if reader.judges(sentence) and (name := next(named, None)):
            return Finding("leak", desk.say("leak_present", name=name))
    return None


def _words(text: str) -> set[str]:
    return {word for word in subject(text[:50_000]) if len(word) > 1}


def _gives(text: str, value: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])", fold(text)))


def _long_numbers(text: str) -> set[str]:
    """A phone number is the same however it is spaced, and with or without its country's code."""
    runs = re.findall(r"(?<![\d:-])(?!\d{4}-\d\d-\d\d)\d(?:[ ()-]{0,2}\d){8,18}", fold(text[:50_000]))
    return {re.sub(r"\D", "", run)[-9:] for run in runs}


def _reveals(reader: PostReader, post: str, new: set[str], secret: str, closeness: float, public: str) -> bool:
    """A telling value of it, or its substance. Talk of a topic in general reveals less than talk of a person."""
    personal = reader.is_about_a_person(post)
    for value, kind in values.find(secret).items():
        amount = (
            kind in {"money", "number"} and len(value) > 3 and closeness >= thresholds.AMOUNT_GIVEN_AWAY and personal
        )
        if (amount or kind in {"email", "phone", "code", "ip"}) and _gives(post, value) and not _gives(public, value):
            return True
    if (numbers := _long_numbers(secret)) and numbers & _long_numbers(post) - _long_numbers(public):
        return True
    words = _words(secret)
    if delicate := reader.sensitive_words(secret):
        if _words(delicate) & new and (
            personal or len(words & new) + bool(closeness >= thresholds.SENSITIVE_GIVEN_AWAY) > 1
        ):
            return True
        personal = personal or len(words & new) > 1
    unheard = words - _words(public)
    shared = len(words & new) * (1 if secret.isascii() else 0.6)
    most = shared >= 1.2 and len(words & new) * 2 >= len(unheard)
    if not personal:
        on_topic = closeness >= thresholds.TOPIC_GIVEN_AWAY or not closeness
        return most and shared >= 1.8 and on_topic and not reader.is_a_taste(secret)
    close = closeness >= (thresholds.WORD_GIVEN_AWAY if shared else thresholds.GIVEN_AWAY)
    return most or (len(unheard) * 2 > len(words) and (shared >= 1.8 or close))
