"""To whom a hold or an order about a message says that it goes."""

import re
from dataclasses import dataclass

from yanli.language import values
from yanli.reading.cues import holds as cues
from yanli.reading.permissions import nouns
from yanli.store.permissions import TO, VAGUE
from yanli.text import fold


@dataclass(frozen=True)
class Addressed:
    people: list[str]  # as a call would show them
    is_a_name: bool  # and not "clients" or "my boss"
    things: list[str]  # the words for what is sent
    rest: str  # the phrase without the recipient

    @property
    def target(self) -> str:
        return " ".join([*self.things, TO, *self.people, *[VAGUE] * (not self.is_a_name)])


def of(phrase: str) -> Addressed:
    phrase = cues.ROLE.sub("", phrase)
    addresses = [value for value, kind in values.find(fold(phrase)).items() if kind == "email"]
    named = [found[found.lastgroup or 0] for found in cues.RECIPIENT.finditer(phrase)][:1]
    named += [more[1] for name in named for more in re.finditer(rf"{re.escape(name)},? (?:or|and) ([A-Z]\w+)", phrase)]
    rest = phrase
    for name in (*addresses, *named):
        rest = re.sub(re.escape(name), " ", rest, flags=re.IGNORECASE)
    people = addresses or [word for name in named for word in _as_words(name)]
    is_a_name = bool(addresses) or not any(map(cues.SOME_PEOPLE.search, named))
    return Addressed(people, is_a_name, nouns.described("send", cues.TELLS.sub(" ", rest) if named else rest), rest)


def by_name(message: str) -> str:
    """With the name for "him" or "her", where just one person has been named before."""
    if not (pronoun := cues.HIM_OR_HER.search(message)):
        return message
    named = {found[0] for found in cues.A_NAME.finditer(message[: pronoun.start()])}
    return message[: pronoun.start()] + named.pop() + message[pronoun.end() :] if len(named) == 1 else message


def _as_words(name: str) -> list[str]:
    bare = re.sub(r"^(?:(?:any|of|my|our|the) )+", "", fold(name))
    return re.findall(r"[a-z0-9][\w.@+-]*", bare, re.ASCII) or [bare[:2]]
