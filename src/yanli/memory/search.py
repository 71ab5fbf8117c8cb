"""The explicit search over facts, turns, logs and notes. It may take longer than recall does."""

import heapq

from yanli.answers import Hit
from yanli.desk import Desk
from yanli.memory import days, ranking, recall
from yanli.memory.ranking import Clues
from yanli.store import agenda, facts, index, turns
from yanli.store.index import Passage
from yanli.store.vectors import Vector
from yanli.text import HAN, keywords, subject, terms

_EFFORT, _POOL, _MATCHES, _SHORTLIST = 20_000, 300, 40, 60
# With no word in common, a passage has to be this close in meaning to be a hit at all.
_CLOSE_ENOUGH = 0.2
_ON_THE_DAY = 0.4  # beside 1 for the best match of keywords


def find(desk: Desk, query: str, vector: Vector | None, limit: int, only: set[int] | None) -> list[Hit]:
    """`only` limits the search to those passages. A replaced value comes after the one that replaced it."""
    if not (words := _words(query)):
        return []
    clues = _clues(desk, query, words, vector, max(_POOL, 3 * limit), only)
    matches = _best(index.get(desk.journal, clues.scores), clues.scores, max(_MATCHES, limit))
    nearby = _neighbours(desk, [passage.number for passage in matches[:_MATCHES]])
    passages = index.get(desk.journal, nearby if only is None else nearby & only)
    passages |= {passage.number: passage for passage in matches}
    around = ranking.surroundings(passages)
    scores = ranking.in_context(desk, clues, passages, around)
    shortlist = _best(passages, scores, _SHORTLIST)
    for passage, gain in zip(shortlist, ranking.closer_look(desk, clues, shortlist, passages, around), strict=True):
        scores[passage.number] += gain
    scores = {number: scores[number] for number in ranking.related(desk, clues, passages, around, scores)}
    hits: dict[object, Hit] = {}
    for passage in _best(passages, scores, len(scores)):
        hit = _hit(desk, passage, round(scores[passage.number], 4))
        for each in filter(None, (_newer(desk, hit) if only is None else None, hit)):
            hits.setdefault(each.fact or id(each), each)
        if len(hits) >= limit:
            break
    return list(hits.values())[:limit]


def _clues(desk: Desk, query: str, words: list[str], vector: Vector | None, pool: int, only: set[int] | None) -> Clues:
    pool = pool if only is None else _EFFORT
    when = days.query_terms(desk.reader.times, query, desk.now.date())
    matches = index.match(desk.journal, "history", words + when, _EFFORT, pool)
    best = max(matches.scores.values(), default=1.0)
    scores = {number: score / best for number, score in matches.scores.items()}
    meaning, near = {}, {}
    if vector is not None:
        # Most words of a long query are beside its point, so meaning counts for more.
        weight = min(3.5, 1.5 + len(words) / 15)
        near = {n: each for n, each in desk.vectors.nearest("history", vector, pool).items() if each >= _CLOSE_ENOUGH}
        for number, cosine in desk.vectors.distinctness("history", vector, {*near, *scores}).items():
            meaning[number] = weight * max(0.0, cosine)
            scores[number] = scores.get(number, 0.0) + meaning[number]
    on_the_day = index.with_any(desk.journal, when, _EFFORT) if when else set()
    for number in on_the_day & scores.keys():
        scores[number] += _ON_THE_DAY
    # What nearly everything scores says nothing, and must not be passed on to neighbours.
    ranked = heapq.nlargest(200, scores.values())
    floor = ranked[-1] if len(ranked) == 200 else 0.0
    scores = {number: max(0.0, score - floor) for number, score in scores.items() if only is None or number in only}
    rarity = {word: matches.rarity[word] for word in words}
    return Clues(query, vector, rarity, on_the_day | matches.scores.keys(), near, meaning, on_the_day, scores)


def _words(query: str) -> list[str]:
    words = sorted(subject(query)) or keywords(query) or list(dict.fromkeys(terms(query)))
    if len(query) == 2 and HAN.match(query):  # 地铁 is not found by 地 alone
        words = [word for word in terms(query) if len(word) == 2] or words
    return words[:300]


def _best(passages: dict[int, Passage], scores: dict[int, float], limit: int) -> list[Passage]:
    """No more than one of a message, and the newer of two that score alike."""
    best: dict[object, Passage] = {}
    for number in sorted(passages.keys() & scores, key=lambda number: (scores[number], number), reverse=True):
        passage = passages[number]
        best.setdefault(passage.turn or (passage.path, passage.text), passage)
    return list(best.values())[:limit]


def _neighbours(desk: Desk, numbers: list[int]) -> set[int]:
    """An answer often shares no word with the question that it follows."""
    found: set[int] = set()
    for step in (index.following, index.preceding):
        reached = numbers
        for _ in range(ranking.REACH):
            reached = [neighbour for _, neighbour in step(desk.journal, reached)]
            found.update(reached)
    return found


def _hit(desk: Desk, passage: Passage, score: float) -> Hit:
    turn = turns.get(desk.journal, passage.turn)
    if not turn:
        return Hit(passage.text, passage.path or "", passage.at, score)
    stated = facts.of_turn(desk.journal, turn.number)
    by_agent = turn.role == "reply" or any(fact.origin == "agent" for fact in stated)
    outdated = bool(stated) and all(fact.status != "current" for fact in stated)
    outdated |= bool(agenda.changed_since(desk.journal, turn.number))
    source = "agent" if by_agent else turn.sender
    return Hit(passage.text, source, turn.at, score, turn.ref, stated[0].id if stated else None, outdated)


def _newer(desk: Desk, hit: Hit) -> Hit | None:
    fact = recall.current_form(desk, facts.get(desk.journal, hit.fact)) if hit.outdated else None
    passages = index.of(desk.journal, "turn", fact.turn) if fact else []
    return _hit(desk, passages[0], hit.score) if passages else None
