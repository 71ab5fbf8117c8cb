"""What a message needs of the memory: a task to be kept, earlier work to be picked up, and things to be recalled."""

from typing import Literal

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import Foreign, Query, Resume, Task
from yanli.reading.clauses import is_question
from yanli.reading.cues import statements as cues
from yanli.reading.utterance import Utterance
from yanli.text import clip, subject

_CHINESE_TERM = 0.6  # of a word, since its characters are counted again in pairs
_FEW_WORDS, _MANY_WORDS = 3, 12


def read(said: Utterance) -> list[Act]:
    words, chances = clip(said.own, 200), said.chances
    found: list[Act] = []
    if said.pieces and all(each.chances["foreign"] >= thresholds.FOREIGN for each in said.pieces):
        found += [Foreign(words=words)] if len(subject(said.own)) > _FEW_WORDS else []
    bar = thresholds.ASKS_TO_RESUME if is_question(said.own) else thresholds.RESUME
    if len(said.pieces) == 1 and chances["resume"] >= bar:
        found.append(Resume(words=words, asks_where=bool(cues.ASKS_WHERE.search(said.own))))
    elif chances["task"] >= thresholds.GUESSED_TASK and max(chances["remind"], chances["watch"]) < thresholds.TASK:
        found.append(Task(words=words, sure=chances["task"] >= thresholds.TASK))
    return found


def query(said: Utterance) -> Query:
    return Query(said.query, said.vector, _need(said), bool(cues.ABOUT_A_REPLY.search(said.query)))


def _need(said: Utterance) -> Literal["none", "some", "all"]:
    words = sum(1 if word.isascii() else _CHINESE_TERM for word in subject(said.query) if len(word) > 1)
    task, asks, advice = said.chances["task"], is_question(said.query), cues.ASKS_ADVICE.search(said.query)
    if words > _MANY_WORDS or (words > 1 and (task >= thresholds.REQUEST or advice)) or (words > _FEW_WORDS and asks):
        return "all"
    return "some" if words > _FEW_WORDS or (words and (task >= thresholds.MAYBE_REQUEST or asks or advice)) else "none"
