"""Whether a sentence says again what is to be forgotten, or only shares its words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from yanli.acts.privacy import ForgettingReader, Tone
from yanli.language import figures, values
from yanli.language.scripts import simplified
from yanli.text import HAN, fold, subject

_STEM = 6  # letters that count, so that "allergy" meets "allergic"
READ = 1000  # characters of a sentence
_DIGITS_COUNT = {"number", "money", "phone", "percent", "date", "time"}


@dataclass(frozen=True)
class Content:
    """What a sentence is made of, for comparing it with another. A word is a stem or a Chinese character."""

    words: frozenset[str]
    telling: frozenset[str]  # without "dad" and the like, who come up in many other matters
    terms: frozenset[str]  # the same, with pairs of characters, since two texts share a single one by chance
    values: frozenset[str]
    weekdays: frozenset[str]
    digits: frozenset[str]  # each run of them, however it is spaced
    tone: Tone


@dataclass(frozen=True)
class Claim:
    """A fact, or a sentence of a turn."""

    text: str
    turn: int
    topic: str
    is_fact: bool
    content: Content
    sensitive: frozenset[str]  # words
    names: frozenset[str]
    rare: frozenset[str]  # values that seldom come up by chance
    unique: frozenset[str]  # and those that never do


def content_of(reader: ForgettingReader, text: str) -> Content:
    text = text[:READ]
    found = values.find(text)
    days = {value[:3] if value.isascii() else value[-1] for value, kind in found.items() if kind == "weekday"}
    plain = reader.in_plain_words(values.pattern().sub(" ", text))
    telling = _stems(reader.without_people(plain))
    pairs = {term for term in telling if len(term) > 1}
    return Content(
        _words(_stems(plain)),
        _words(telling),
        frozenset(pairs | {each for each in telling if HAN.match(each) and not any(each in pair for pair in pairs)}),
        frozenset(_plain(value, kind) for value, kind in found.items() if kind != "weekday"),
        frozenset(days),
        frozenset(re.sub(r"\D", "", run) for run in re.findall(r"\d(?:[ ()-]{0,2}\d)*", text)),
        reader.tone(text),
    )


def claim_of(reader: ForgettingReader, text: str, turn: int, topic: str = "", *, is_fact: bool = False) -> Claim:
    """`topic` says what a bare answer or correction is about."""
    content = content_of(reader, text)
    if topic and not content.terms:
        content = replace(content_of(reader, topic), values=content.values, weekdays=content.weekdays)
    rarity = {_plain(value, kind): _rarity(value, kind) for value, kind in values.find(text[:READ]).items()}
    return Claim(
        text,
        turn,
        topic,
        is_fact,
        content,
        _words(_stems(content.tone.sensitive)),
        _words(_stems(" ".join(values.names(text[:READ])))) & content.telling,
        frozenset(value for value, rank in rarity.items() if rank),
        frozenset(value for value, rank in rarity.items() if rank > 1),
    )


def _stems(text: str) -> set[str]:
    return {term[:_STEM] for term in subject(text)}


def _words(stems: Iterable[str]) -> frozenset[str]:
    return frozenset(stem for stem in stems if len(stem) == 1 or not HAN.match(stem))


def _plain(value: str, kind: str) -> str:
    """The same for "$40,000" and "40k"."""
    if kind == "money" and value.endswith(("k", "m", "w", "千", "万", "萬")):
        value = f"{figures.amount(simplified(value)).normalize():f}"
    return (re.sub(r"\D", "", value) if kind in _DIGITS_COUNT else "") or value


def _rarity(value: str, kind: str) -> int:
    digits = len(re.sub(r"\D", "", value).strip("0"))
    if kind in {"email", "phone"} or (kind in {"code", "number"} and digits >= 8):
        return 2
    return int((kind in {"code", "number", "money", "ip"} and digits >= 5) or (kind == "code" and len(value) >= 8))


def _weight(words: Iterable[str]) -> float:
    return sum(0.5 if HAN.match(word) else 1 for word in words)


def _share(claim: Claim, said: Content) -> float:
    shared = claim.content.telling & said.telling if claim.content.terms & said.terms else ()
    return _weight(shared) / (_weight(claim.content.telling) or 1)


def shared_with(claim: Claim, said: Content) -> frozenset[str]:
    """What makes the sentence look like a repeat."""
    return (claim.content.telling & said.telling) | _values_in(claim, said)


def _values_in(claim: Claim, said: Content) -> frozenset[str]:
    return (claim.content.values & said.values) | (claim.rare & said.digits)


def is_the_same(claim: Claim, said: Content) -> bool:
    ours, theirs = ((each.words, each.values, each.weekdays) for each in (claim.content, said))
    return ours == theirs and sum(map(_weight, ours)) > 1


def repeats(
    claim: Claim, said: Content, *, known: bool = False, asked: Content | None = None, agent: bool = False
) -> bool:
    """`known` is whether its writer had seen the claim. `asked` is the message that the `agent` answers."""
    own, given = claim.content, _values_in(claim, said)
    if is_the_same(claim, said) or given & (claim.rare if known else claim.unique):
        return True
    if own.weekdays and said.weekdays and not own.weekdays & said.weekdays:
        return False
    if given:
        return _gives_its_value(claim, said, asked, known=known)
    return bool(_share(claim, said)) and _says_it_in_words(claim, said, asked, known=known, agent=agent)


def _gives_its_value(claim: Claim, said: Content, asked: Content | None, *, known: bool) -> bool:
    """A value counts beside its subject, or alone as the answer to a question about that."""
    own, share, given = claim.content, _share(claim, said), _values_in(claim, said)
    if not share:
        return bool(asked and own.terms & asked.terms and _weight(said.telling - asked.telling) <= 1)
    if max(map(len, given)) > 2:
        return known or share > 0.5 or bool(given & claim.rare)
    # A small number turns up everywhere.
    is_brief = _weight(said.telling - own.telling) <= 1
    return (share > 0.5 or (known and share == 0.5)) and (is_brief or said.tone.of_a_person or said.tone.of_oneself)


def _says_it_in_words(claim: Claim, said: Content, asked: Content | None, *, known: bool, agent: bool) -> bool:
    own, share = claim.content, _share(claim, said)
    sensitive = bool(claim.sensitive & said.words) and (share >= 0.5 or not HAN.search(claim.text))
    if sensitive and own.words <= said.words and not own.values:
        return True
    if not agent or (own.values and not sensitive) or (own.weekdays and not said.weekdays):
        return False
    if asked and _completes(own, said, asked):
        return True
    of_them = said.tone.builds_on or (said.tone.of_a_person and (own.tone.of_oneself or sensitive))
    if not known:
        return of_them and share == 1 and own.words <= said.words | (asked.words if asked else frozenset())
    if said.tone.builds_on and (share >= 0.5 or claim.names & said.words):
        return True
    return (of_them and (sensitive or share > 0.7)) or (share == 1 and _weight(own.telling) >= 3)


def _completes(own: Content, said: Content, asked: Content) -> bool:
    """The owner names its subject, as in "who is my dentist?", and the answer has the rest."""
    subject_named = own.words & asked.words - (set() if asked.tone.asks else {"like"})
    missing = own.words - asked.words - said.words
    is_named = bool(subject_named - own.telling or subject_named & own.terms or own.terms & asked.terms - {"like"})
    about_them = is_named and own.tone.of_oneself and asked.tone.of_oneself
    return about_them and bool(own.terms & said.terms - asked.terms) and _weight(missing) * 4 <= _weight(own.words)


def takes_up(claim: Claim, said: Content, *, prose: bool) -> bool:
    """For what directly answers the claim, where one word in common is no chance. A tool's text is not `prose`."""
    share = _share(claim, said)
    return share > (0 if prose else 0.5) or repeats(claim, said, known=True, asked=claim.content)


def clues(claim: Claim) -> list[list[str]]:
    """Groups of texts to search for. What repeats the claim, unless the claim was known, holds all of one."""
    words = sorted(spellings(claim), key=len, reverse=True)[:4]
    return [*([clue] for clue in value_clues(claim)), *([words] if words else [])]


def spellings(claim: Claim) -> list[str]:
    """The start of each telling word, as it may be written."""
    return sorted(word.removesuffix("i") or word for word in claim.content.telling if word != "like")


def value_clues(claim: Claim) -> list[str]:
    """A part of each value that stands in it however its digits are grouped."""
    return sorted(value[-3:] if value.isdigit() else fold(value) for value in claim.content.values)
