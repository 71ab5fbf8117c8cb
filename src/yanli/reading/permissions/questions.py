"""What the agent's reply asked the owner, and so what a bare yes would answer."""

import re

from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import consent as consent_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns
from yanli.text import fold, subject_words

END = 3000  # characters of a reply
_QUOTED = re.compile(r"`([^`\s]{1,200})`")


def last(reply: str) -> str:
    """ "Or would you rather keep it?" only gives the other answer to the one before."""
    asked = [each for each in sentences(reply[-END:]) if consent_cues.ASKS.search(each)]
    return next((each for each in reversed(asked) if not consent_cues.OR_ELSE.match(each)), "")


def only_asks_leave(reply: str) -> bool:
    """It ends on "Shall I proceed?", which is about all that it has laid out."""
    question = last(reply)
    rest = cues.FILLER.sub(" ", consent_cues.ASKING_WORDS.sub(" ", consent_cues.ASKS_LEAVE.sub(" ", question)))
    return (
        bool(consent_cues.ASKS_LEAVE.search(question))
        and not consent_cues.NO_OFFER.search(question)
        and not subject_words(rest)
    )


def proposed(text: str) -> str:
    """Without what it would keep or leave undone."""
    return " ".join(consent_cues.SPARED.sub("", clause) for clause in clauses(text))


def is_about(reply: str, request: str) -> bool:
    """Whether a yes to this reply is a yes to the request. With no reply, the owner has seen the request itself."""
    if not reply:
        return True
    question = last(reply)
    asked = proposed(question or reply[-END:])
    if question and consent_cues.NO_OFFER.search(question):
        return False
    if (named := names_in(asked)) and question and not any(_is_in(name, request) for name in named):
        return False
    deeds = {action for action, verb in cues.DEEDS.items() if verb.search(asked)}
    if deeds and any(cues.DEEDS[action].search(request) for action in deeds):
        return True
    return not (question and deeds) and bool(consent_cues.ASKS_LEAVE.search(asked))


def _is_in(name: str, request: str) -> bool:
    return any(part in fold(request) for part in fold(name).split("/") if len(part) > 1)


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys([*_QUOTED.findall(text), *nouns.paths(text)]))
