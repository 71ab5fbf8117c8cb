"""How well a passage answers a search, judged with the talk around it."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from yanli.desk import Desk
from yanli.store.index import Passage
from yanli.store.vectors import Vector
from yanli.text import keywords, terms

# What each sign adds to a score. docs/benchmarks.md says how they were chosen.
_WORDS, _WORDS_OF_A_QUESTION = 1.0, 2.0  # for the passage that has the most of them in or near it
_EVERY_WORD = 2.0  # whoever looks a word up wants to see it, before the talk around it
_MEANING, _ON_THE_DAY = 2.0, 3.0
_SAYS_WHEN = 1.2  # where that is what was asked
_ECHO = 6.0  # for a passage that a long query says all over again
_KINDRED_WORDS = 7.0  # for one that has all of a short query's words, or words like them
_MEANING_OF_THE_TALK = 3.0  # of the passage and its two neighbours as one text
_NEWS, _MOST_NEWS = 0.7, 20  # by the logarithm of its new words: "haha yes" tells nothing
_PARTICULARS, _MOST_PARTICULARS = 0.8, 5  # by the logarithm of its names and numbers, which most questions ask for
_OPENING = 0.12  # for each place before it that is empty. People open with their news, and a note has no neighbours
_ANSWER, _QUESTION = 0.7, -0.5  # a share of the question's score goes to what follows it
_OTHER_PERSON = -3.0
# By distance, with minus for earlier: the share of a neighbour's words that count, and the share of its score.
_NEARBY_WORDS = {-4: 0.4, -3: 0.5, -2: 0.65, -1: 0.8, 0: 1.0, 1: 0.6, 2: 0.5, 3: 0.4}
_NEARBY_SCORE = {-4: 0.2, -3: 0.3, -2: 0.7, -1: 0.4, 1: 0.4, 2: 0.1}
_NEARBY_MEANING = {-1: 0.6, 0: 1.0, 1: 0.4}
REACH = 4
_A_THOUGHT = 100  # characters
_PLAINLY_CLOSE = 0.3  # in meaning. Such a passage is a hit however much better the others are
_SHARE_OF_THE_BEST = 0.4  # the score that any other needs, if it has none of the query's words

Around = Mapping[int, dict[int, int]]  # see `surroundings`

_PARTICULAR = re.compile(r"(?<=[a-z,] )[A-Z][a-z]|\d+")
_OPENER = re.compile(r"\W{0,3}([A-Z][a-z]+|\w{1,12}(?=[:：]))")


@dataclass(frozen=True)
class Clues:
    """A query, and what the index says of passages, each taken alone."""

    query: str
    vector: Vector | None
    rarity: dict[str, float]  # of each of its words
    worded: set[int]  # those that have one of its words or days
    near: dict[int, float]  # those that are close to it in meaning, with how close
    meaning: dict[int, float]
    on_the_day: set[int]
    scores: dict[int, float]  # by words, meaning and day together

    @property
    def rambling(self) -> float:
        """From 0 for a question or a few words, to 1 for a whole message."""
        return min(1.0, max(0.0, (len(self.rarity) - 12) / 20))


def in_context(desk: Desk, clues: Clues, passages: Mapping[int, Passage], around: Around) -> dict[int, float]:
    """`passages` are the best matches and their neighbours. One that is far from any match gets no score."""
    said = {number: set(terms(passage.text)) for number, passage in passages.items()}
    questions = {number for number, passage in passages.items() if desk.reader.statements.is_question(passage.text)}
    covered, of_others = _coverage(clues, said, around), _of_other_people(clues, passages)
    terse = 1 - clues.rambling
    scores = {}
    for number, near in around.items():
        matches = {step: clues.scores[other] for step, other in near.items() if other in clues.scores}
        if not any(abs(step) <= 2 for step in matches):
            continue
        before = [said[other] for step, other in near.items() if step < 0]
        news = sum(len(word) > 1 for word in said[number].difference(*before))
        scores[number] = (
            (_WORDS + _WORDS_OF_A_QUESTION * terse) * covered[number]
            + _EVERY_WORD * said[number].issuperset(clues.rarity)
            + _MEANING * clues.meaning.get(number, 0.0)
            + _ON_THE_DAY * (number in clues.on_the_day)
            + sum(share * matches.get(step, 0.0) for step, share in _NEARBY_SCORE.items())
            + _ANSWER * (near.get(-1) in questions) * matches.get(-1, 0.0)
            + _QUESTION * (number in questions)
            + _NEWS * terse * math.log1p(min(news, _MOST_NEWS))
            + _OPENING * (REACH - len(before))
            + _OTHER_PERSON * (number in of_others)
        )
    return scores


def closer_look(
    desk: Desk, clues: Clues, best: list[Passage], passages: Mapping[int, Passage], around: Around
) -> list[float]:
    """What to add to each score, by the signs that take too long for any but the best of the passages."""
    times, texts, terse = desk.reader.times, [each.text for each in best], 1 - clues.rambling
    particulars = [math.log1p(min(len(_PARTICULAR.findall(text)), _MOST_PARTICULARS)) for text in texts]
    signs: list[tuple[float, Sequence[float] | None]] = [(_PARTICULARS * terse, particulars)]
    if times.asks_when(clues.query):
        signs.append((_SAYS_WHEN, [bool(times.days(each.text, date.fromisoformat(each.at[:10]))) for each in best]))
    if clues.rambling:
        signs.append((_ECHO * clues.rambling, desk.meaning.echoes(clues.query, texts)))
    if terse and clues.vector is not None:
        nearby = [around[each.number] for each in best]
        before = [_said_before(passages, near) for near in nearby]
        signs.append((_KINDRED_WORDS * terse, desk.meaning.covers(clues.query, texts, before)))
        talks = [{near[step]: share for step, share in _NEARBY_MEANING.items() if step in near} for near in nearby]
        signs.append((_MEANING_OF_THE_TALK * terse, desk.vectors.distinctness_together("history", clues.vector, talks)))
    return [sum(weight * max(0.0, sign[place]) for weight, sign in signs if sign) for place in range(len(best))]


def _said_before(passages: Mapping[int, Passage], near: dict[int, int]) -> str:
    """The passage before, or several if they are short."""
    text = ""
    for step in range(-1, -REACH - 1, -1):
        if step in near and len(text) < _A_THOUGHT:
            text = f"{passages[near[step]].text} {text}"
    return text


def related(
    desk: Desk, clues: Clues, passages: Mapping[int, Passage], around: Around, scores: Mapping[int, float]
) -> set[int]:
    """Those that bear on the query. Without this a search with one good hit would be filled up with any others."""
    enough = _SHARE_OF_THE_BEST * max(scores.values(), default=0.0)

    def has_a_tie(number: int) -> bool:
        near = around[number]
        return (
            number in clues.near
            or any(other in clues.worded for step, other in near.items() if abs(step) <= 2)
            or (near.get(-1) in clues.near and desk.reader.statements.is_question(passages[near[-1]].text))
        )

    sure = clues.worded | {number for number, cosine in clues.near.items() if cosine >= _PLAINLY_CLOSE}
    return {number for number, score in scores.items() if number in sure or (score >= enough and has_a_tie(number))}


def surroundings(passages: Mapping[int, Passage]) -> Around:
    """For each passage, those of its conversation by their distance from it."""
    around = {number: {0: number} for number in passages}
    for number, passage in passages.items():
        for step in range(1, REACH + 1):
            if not (earlier := passages.get(passage.previous or 0)):
                break
            around[number][-step], around[earlier.number][step] = earlier.number, number
            passage = earlier
    return around


def _coverage(clues: Clues, said: Mapping[int, set[str]], around: Around) -> dict[int, float]:
    """People spread one thought over several messages, so each word counts once, from wherever it is nearest."""
    point = set(terms(clues.query[-len(clues.query) // 3 :])) if clues.rambling else set()  # it comes at the end
    # A word that half of all passages have says next to nothing.
    weights = {word: max(0.1, rarity - 1) * (2 if word in point else 1) for word, rarity in clues.rarity.items()}
    found = {number: words & weights.keys() for number, words in said.items()}
    covered = {}
    for number, near in around.items():
        shares: dict[str, float] = {}
        for step in near.keys() & _NEARBY_WORDS:
            for word in found[near[step]]:
                shares[word] = max(shares.get(word, 0.0), _NEARBY_WORDS[step])
        covered[number] = math.fsum(weights[word] * share for word, share in shares.items())
    best = max(covered.values(), default=0.0) or 1.0
    return {number: weight / best for number, weight in covered.items()}


def _of_other_people(clues: Clues, passages: Mapping[int, Passage]) -> set[int]:
    """Where many passages open with a name, as in minutes or a pasted chat, a query that has one means that one."""
    openers = {n: frozenset(keywords(found[1])) for n, each in passages.items() if (found := _OPENER.match(each.text))}
    names = {name for name, count in Counter(openers.values()).items() if name and count >= max(3, len(passages) / 20)}
    meant = {name for name in names if name.issubset(terms(clues.query))}
    return {number for number, name in openers.items() if name in names - meant} if meant else set()
