"""The fast lookups that run on every message: related facts, and passages of turns and notes."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from yanli.desk import Desk
from yanli.language import values
from yanli.memory import days
from yanli.store import facts, index, turns
from yanli.store.facts import Fact
from yanli.store.index import Passage
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import HAN, frozen_subject, keywords, overlap, subject_words, terms

_EFFORT = 300
_NEAREST = 20  # passages. The words of those further off in meaning seldom matter, and take time to compare
_WORD = re.compile("[a-z]+")
_EVERYDAY = 10.0, 13.5  # the rarity of a word that says nothing, and of one that counts in full
_USUAL_LENGTH = 40  # distinct terms of a passage
# A score is closeness in meaning plus a bonus for words in common; unrelated texts score about 0.
CERTAIN, STRONG = 0.5, 0.3
_PASSAGE_BAR = 0.55
_VERSIONS, _GUESSES = 5, 2
_ALIKE = 0.25  # of the shorter one's words


@dataclass(frozen=True)
class Related:
    fact: Fact
    score: float


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    turn: Turn | None
    score: float


@dataclass(frozen=True)
class Lookup:
    """The passages that are near a query in meaning, or have its rarer words."""

    passages: tuple[Passage, ...]
    closeness: Mapping[int, float]  # by passage, unless it has no vector yet
    weights: Mapping[str, float]  # of the query's terms
    days: tuple[str, ...]  # that the query names, each as the start of YYYYMMDD
    distant: frozenset[int]  # passages scored by meaning alone: they are not among the nearest, nor found by words

    def overlap(self, *texts: str) -> float:
        """How much of the query the texts have between them, from 0 to 1. A word counts as far as it is unexpected."""
        return self._overlap(frozenset().union(*map(frozen_subject, texts)))

    def score(self, passage: Passage) -> float:
        return self._scores[passage.number]

    def best_first(self) -> list[Passage]:
        return sorted(self.passages, key=lambda passage: (self._scores[passage.number], passage.number), reverse=True)

    @cached_property
    def _scores(self) -> dict[int, float]:
        scores = {}
        for passage in self.passages:
            overlap = 0.0 if passage.number in self.distant else self._overlap(frozen_subject(passage.text))
            if self.days and passage.at[:10].replace("-", "").startswith(self.days):
                overlap += 0.15
            scores[passage.number] = self.closeness.get(passage.number, 1.2 * overlap) + 0.3 * overlap
        return scores

    def _overlap(self, words: frozenset[str]) -> float:
        if not (common := words.intersection(self.weights)):
            return 0.0
        by_chance = math.log(max(1.0, len(words) / _USUAL_LENGTH))
        shared = sum(max(0.0, self.weights[word] - by_chance * _weight(word)) for word in common)
        return (shared / (shared + 6) + shared / (sum(self.weights.values()) or 1.0)) / 2


def current_form(desk: Desk, fact: Fact | None) -> Fact | None:
    """The fact itself, or what replaced it: a question about the old value's subject finds the new value."""
    for _ in range(100):
        if not fact or fact.status != "replaced":
            break
        fact = facts.get(desk.journal, fact.successor)
    return fact if fact and fact.status == "current" else None


def versions(desk: Desk, fact: Fact) -> list[Fact]:
    """A fact, and the later ones that may have replaced it."""
    found = [fact]
    while found[-1].successor and len(found) < _VERSIONS:
        later = current_form(desk, facts.get(desk.journal, found[-1].successor))
        if not later or later in found:
            break
        found.append(later)
    return found


def with_changes(desk: Desk, fact: Fact, *, asked_about: bool) -> list[Fact]:
    """Most guessed changes are wrong, so a remark with nothing in common is shown only if the fact is asked about."""

    def is_alike(each: Fact) -> bool:
        kinds = set(values.find(each.text).values()) & set(values.find(fact.text).values())
        return bool(kinds - {"number"}) or overlap(subject_words(each.text), subject_words(fact.text)) >= _ALIKE

    later = versions(desk, fact)[1:]
    near = later[:_GUESSES] if asked_about else [each for each in later[:1] if each.tier != "passing"]
    return [fact, *(each for each in later if each in near or is_alike(each))]


def related_facts(desk: Desk, query: str, vector: Vector | None, limit: int) -> list[Related]:
    near = look_up(desk, "facts", query, vector, limit)
    best = near.best_first()[:limit]
    matched = facts.by_passage(desk.journal, [passage.number for passage in best])
    found: dict[str, Related] = {}
    for passage in best:
        if fact := current_form(desk, matched.get(passage.number)):
            found.setdefault(fact.id, Related(fact, near.score(passage)))
    return list(found.values())


def excerpts(desk: Desk, query: str, vector: Vector | None, limit: int) -> list[Excerpt]:
    """Notes and the owner's past messages that match closely."""
    return close_matches(desk, look_up(desk, "history", query, vector, 2 * limit))[:limit]


def close_matches(desk: Desk, found: Lookup) -> list[Excerpt]:
    close = []
    for passage in found.best_first():
        if (score := found.score(passage)) < (_PASSAGE_BAR if found.closeness else STRONG):
            break
        turn = turns.get(desk.journal, passage.turn)
        # A turn that became a fact is shown as that fact, or not at all once it is retired.
        if not turn or (
            turn.sender == "owner" and turn.role == "message" and not facts.of_turn(desk.journal, turn.number)
        ):
            close.append(Excerpt(passage, turn, score))
    return close


def look_up(desk: Desk, shelf: index.Shelf, query: str, vector: Vector | None, limit: int) -> Lookup:
    words, when = _query_terms(query), days.query_terms(desk.reader.times, query, desk.now.date())
    matches = index.match(desk.journal, shelf, [*words, *when], _EFFORT, 40 if vector is None else 16)
    closeness = {} if vector is None else desk.vectors.nearest(shelf, vector, limit)
    distant = frozenset(list(closeness)[_NEAREST:]).difference(matches.scores)
    closeness |= {} if vector is None else desk.vectors.closeness(shelf, vector, matches.scores)
    passages = index.get(desk.journal, {*closeness, *matches.scores})
    everyday = _everyday(desk, query)
    weights = {word: matches.rarity[word] * _weight(word) * everyday.get(word, 1.0) for word in words}
    return Lookup(tuple(passages.values()), closeness, weights, tuple(term[1:].rstrip("x") for term in when), distant)


def _everyday(desk: Desk, query: str) -> dict[str, float]:
    """The share that each counts for. In one person's history "need" can be as rare as a name, and it says far less."""
    spelt = {term: word for word in _WORD.findall(query.lower()) for term in terms(word)}
    rarities = {term: desk.meaning.rarity(spelt.get(term, term)) for term in _query_terms(query)}
    common, telling = _EVERYDAY
    return {term: min(1.0, max(0.1, (each - common) / (telling - common))) for term, each in rarities.items() if each}


def _weight(term: str) -> float:
    """One Chinese character says less than a word, and is counted again in its pairs."""
    return (0.35 if len(term) == 1 else 0.6) if HAN.match(term) else 1.0


@lru_cache(maxsize=8)
def _query_terms(query: str) -> list[str]:
    about = frozen_subject(query)
    words = [word for word in keywords(query) if word in about]
    return words if len(words) <= 48 else words[:32] + words[-16:]
