"""What a message needs of the memory: a task to be kept, earlier work to be picked up, and things to be recalled."""

from typing import Literal

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import Choose, Foreign, Query, Resume, Seeks, Task
from yanli.reading import choices
from yanli.reading.clauses import is_question
from yanli.reading.cues import choices as choice_cues
from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.reading.utterance import Utterance
from yanli.text import clip, one_line, subject, subject_words

_CHINESE_TERM = 0.6  # of a word, since its characters are counted again in pairs
_FEW_WORDS, _MANY_WORDS = 3, 12


def read(said: Utterance) -> list[Act]:
    words, chances = clip(said.own, 200), said.chances
    found: list[Act] = []
    if said.pieces and all(each.chances["foreign"] >= thresholds.FOREIGN for each in said.pieces):
        found += [Foreign(words=words)] if len(subject(said.own)) > _FEW_WORDS else []
    bar = thresholds.ASKS_TO_RESUME if is_question(said.own) else thresholds.RESUME
    resumes = len(said.pieces) == 1 and chances["resume"] >= bar
    about = one_line(choice_cues.NOT_THE_WORK.sub(" ", words))
    about = about if subject_words(about) else ""
    if resumes or (_count(about) <= _FEW_WORDS and len(said.pieces) == 1 and choice_cues.PICKS_UP.search(said.own)):
        sure = resumes or not about  # a bare "continue" can mean nothing else
        found.append(Resume(words=words, sure=sure, asks_where=bool(cues.ASKS_WHERE.search(said.own)), about=about))
    if resumes:
        return found
    if choices.settles(said.own, said.after):
        found.append(Choose(words=words))
    elif chances["task"] >= thresholds.GUESSED_TASK and max(chances["remind"], chances["watch"]) < thresholds.TASK:
        found.append(Task(words=words, sure=chances["task"] >= thresholds.TASK))
    return found


def query(said: Utterance) -> Query:
    asks = is_question(said.query)
    looks_back = bool(asks and cues.LOOKS_BACK.search(said.query))
    seeks = _seeks(said)
    of_life = bool(seeks and cues.OF_LIFE.search(said.query))
    return Query(said.query, said.vector, _need(said), seeks, _leans(said), asks, looks_back, of_life)


def _seeks(said: Utterance) -> Seeks | None:
    if cues.ASKS_ADVICE.search(said.query):
        return "advice"
    if cues.ASKS_HELP.search(said.query):
        return "help"
    about_oneself = is_question(said.query) and common.FIRST_PERSON.search(said.query)
    return "fact" if about_oneself and _count(said.query) <= _FEW_WORDS else None


def _leans(said: Utterance) -> float:
    """A plain order with a subject of its own leans less than its "also" suggests. By wording alone, little does."""
    if choice_cues.MOVES_ON.search(said.own):
        return 0.0
    is_short = _count(said.own) <= _FEW_WORDS + 1
    if not is_short and said.chances["task"] >= thresholds.TASK:
        return said.chances["leans"] * thresholds.ORDER_LEANS
    unread = not any(each.by_model for each in said.pieces)
    return 1.0 if unread and is_short and choice_cues.REFERS_BACK.search(said.own) else said.chances["leans"]


def _count(text: str) -> float:
    return sum(1 if word.isascii() else _CHINESE_TERM for word in subject_words(text))


def _need(said: Utterance) -> Literal["none", "some", "all"]:
    words = _count(said.query)
    task, asks, advice = said.chances["task"], is_question(said.query), _seeks(said) in {"advice", "help"}
    if words > _MANY_WORDS or (words > 1 and (task >= thresholds.REQUEST or advice)) or (words > _FEW_WORDS and asks):
        return "all"
    return "some" if words > _FEW_WORDS or (words and (task >= thresholds.MAYBE_REQUEST or asks or advice)) else "none"
