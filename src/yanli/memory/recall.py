"""The fast lookups that run on every message: related facts, and closely matching passages."""

from dataclasses import dataclass
from functools import lru_cache

from yanli.desk import Desk
from yanli.memory import days
from yanli.store import facts, index, turns
from yanli.store.facts import Fact
from yanli.store.index import Passage
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import HAN, keywords, subject

_EFFORT, _USUAL_RARITY = 300, 4.0
# A score is closeness in meaning plus a bonus for words in common; unrelated texts score about 0.
CERTAIN, STRONG, WEAK = 0.5, 0.3, 0.04
_PASSAGE_BAR = 0.55
_VERSIONS = 5


@dataclass(frozen=True)
class Related:
    fact: Fact
    score: float


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    turn: Turn | None
    score: float


def current_form(desk: Desk, fact: Fact | None) -> Fact | None:
    """The fact itself, or what replaced it: a question about the old value's subject finds the new value."""
    for _ in range(100):
        if not fact or fact.status != "replaced":
            break
        fact = facts.get(desk.journal, fact.successor)
    return fact if fact and fact.status == "current" else None


def versions(desk: Desk, fact: Fact) -> list[Fact]:
    """A fact, and the later ones that may have replaced it. It is never shown without them."""
    found = [fact]
    while found[-1].successor and len(found) < _VERSIONS:
        later = current_form(desk, facts.get(desk.journal, found[-1].successor))
        if not later or later in found:
            break
        found.append(later)
    return found


def related_facts(desk: Desk, query: str, vector: Vector | None, limit: int) -> list[Related]:
    scores = scores_of(desk, "facts", query, vector, limit)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
    matched = facts.by_passage(desk.journal, best)
    found: dict[str, Related] = {}
    for number in best:
        if fact := current_form(desk, matched.get(number)):
            found.setdefault(fact.id, Related(fact, scores[number]))
    return list(found.values())


def excerpts(desk: Desk, query: str, vector: Vector | None, limit: int, *, replies: bool = False) -> list[Excerpt]:
    """Notes and the owner's past messages that match closely. The agent's replies count only with `replies`."""
    scores = scores_of(desk, "history", query, vector, 2 * limit)
    bar = STRONG if vector is None else _PASSAGE_BAR
    best = sorted((n for n in scores if scores[n] >= bar), key=scores.__getitem__, reverse=True)[: 3 * limit]
    passages = index.get(desk.journal, best)
    roles = {"message", "reply"} if replies else {"message"}
    found = []
    for passage in (passages[number] for number in best if number in passages):
        turn = turns.get(desk.journal, passage.turn)
        # A turn that became a fact is shown as that fact, or not at all once it is retired.
        if not turn or (turn.sender == "owner" and turn.role in roles and not facts.of_turn(desk.journal, turn.number)):
            found.append(Excerpt(passage, turn, scores[passage.number]))
    return found[:limit]


def scores_of(desk: Desk, shelf: index.Shelf, query: str, vector: Vector | None, limit: int) -> dict[int, float]:
    words, when = _query_terms(query), days.query_terms(desk.reader.times, query, desk.now.date())
    scores = {} if vector is None else desk.vectors.nearest(shelf, vector, limit)
    if shelf == "history" and scores and not when and index.count_unembedded(desk.journal, 20) < 20:
        # Words alone could not lift a passage to its bar, so only the near ones are worth a look.
        matched, rarity = [n for n, cosine in scores.items() if cosine >= STRONG], dict.fromkeys(words, _USUAL_RARITY)
        matched += [passage.number for passage in index.unembedded(desk.journal, 20) if not passage.fact]
    else:
        matches = index.match(desk.journal, shelf, [*words, *when], _EFFORT, 40 if vector is None else 10)
        matched, rarity = list(matches.scores), matches.rarity
        scores |= {} if vector is None else desk.vectors.closeness(shelf, vector, matched)
    weights = {word: rarity[word] * _weight(word) for word in words}
    whole = sum(weights.values()) or 1.0
    for number, passage in index.get(desk.journal, matched).items():
        shared = sum(weights[word] for word in _subject(passage.text) & weights.keys())
        dated = bool(when) and any(passage.at[:10].replace("-", "").startswith(t[1:].rstrip("x")) for t in when)
        overlap = (shared / (shared + 6) + shared / whole) / 2 + 0.15 * dated
        scores[number] = scores[number] + 0.3 * overlap if number in scores else 1.5 * overlap
    return scores


def _weight(term: str) -> float:
    """One Chinese character says less than a word, and is counted again in its pairs."""
    return (0.35 if len(term) == 1 else 0.6) if HAN.match(term) else 1.0


@lru_cache(maxsize=8)
def _query_terms(query: str) -> list[str]:
    about = _subject(query)
    words = [word for word in keywords(query) if word in about]
    return words if len(words) <= 48 else words[:32] + words[-16:]


@lru_cache(maxsize=1000)
def _subject(text: str) -> frozenset[str]:
    return frozenset(subject(text))
