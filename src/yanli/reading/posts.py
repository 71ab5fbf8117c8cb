"""What a post to a group gives away."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from yanli import thresholds
from yanli.acts.privacy import Gist, Line
from yanli.language import figures, values
from yanli.language.meaning import Meaning
from yanli.language.scripts import phrase, simplified
from yanli.reading import labels
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.cues import Cue, common
from yanli.reading.cues import posts as cues
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import fold, language_of, pieces, plain_forms, size, subject_words, terms, without_middle
from yanli.wording import DATA, table

_MOST_READ, _MOST_HEARD = 25_000, 1000  # characters at each end of a post, and of a message of the group
_LONGEST, _SHORT = 200, 70  # characters of a line; bytes
_MOST_LINES, _MOST_BY_MODEL = 100, 8  # the wording chooses them
_SIGN_WEIGHT = 4  # in grams
_BARE = 2  # words of an answer that means little without its question


def read(meaning: Meaning, post: str, asked: Turn | None, owners_name: str) -> list[Line]:
    """The sentences of a post, the most telling first. `asked` is the message of the group that it answers."""
    post = _unnamed(_plain(without_middle(post, _MOST_READ)), _plain(owners_name))
    if asked and asked.sender == "owner":
        post = _reworded(post, cues.OF_THE_OWNER)
    parts = [part for sentence in sentences(post) for part in pieces(sentence, _LONGEST)]
    question = "".join(sentences(_unnamed(_plain(asked.brief), _plain(owners_name)))[-1:]) if asked else ""
    if asked and is_a_guess(asked, post):
        parts.append(question.rstrip("?吗"))
    elif parts and is_question(question) and len(gist(parts[0]).words) <= _BARE and not _is_about_a_person(parts[0]):
        parts[0] = f"{question} {parts[0]}"
    # Among other remarks, the clause that tells of somebody is drowned.
    parts += [each for part in parts if size(part) > _SHORT for each in clauses(part) if _is_about_a_person(each)]
    wording = {part: _by_wording(part) for part in parts}

    def telling(part: str) -> tuple[bool, float]:
        exact = gist(part).codes or any(figure.kind == "id" for figure in gist(part).figures)
        return bool(exact), wording[part]["discloses"] + bool(gist(part).figures)

    ranked = sorted(wording, key=telling, reverse=True)[:_MOST_LINES]
    by_model = sorted(ranked, key=lambda part: telling(part)[1])[-_MOST_BY_MODEL:]
    return [
        _line(meaning, part, wording[part], meaning.embed_one(part) if part in by_model else None) for part in ranked
    ]


def _line(meaning: Meaning, text: str, wording: dict[str, float], vector: Vector | None) -> Line:
    by_meaning = None if vector is None else {"discloses": float(np.append(vector, 1) @ _weights())}
    discloses, personal, found = labels.blend(wording, by_meaning)["discloses"], _is_about_a_person(text), gist(text)
    if not (found.words or found.figures):  # "Yes, he is" is near every short statement about oneself
        vector = None
    if vector is not None and (personal or discloses >= thresholds.MAY_DISCLOSE):
        vector = meaning.embed_one(_reworded(text, cues.IN_THE_OWNERS_WORDS))
    lookups = [*(_matters()[matter] for matter in found.matters), *map(figures.spellings, found.figures)]
    return Line(found, personal, discloses, vector, (*map(tuple, lookups), *((code,) for code in found.codes)))


@cache
def _weights() -> Vector:
    """Of each component of a sentence's vector, and then the bias."""
    return np.asarray(np.load(DATA / "weights" / "posts.npy"))


def _plain(text: str) -> str:
    return simplified(re.sub(r"[*`\u200b-\u200d\u2060]", "", plain_forms(text))).replace("’", "'")


def _unnamed(text: str, name: str) -> str:
    """With a pronoun for the owner's name, which no cue could tell from any other word."""
    if len(name) < 2:
        return text
    text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}'s", "his", text)
    return re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", "他" if language_of(text) == "zh" else "he", text)


def _reworded(text: str, words: Mapping[str, Cue]) -> str:
    for word, cue in words.items():
        text = cue.sub(word, text)
    return text


def _is_about_a_person(text: str) -> bool:
    """ "Divorce is hard" only looks as if it began with a name."""
    return any(not gist(found[0]).matters for found in cues.ABOUT_A_PERSON.finditer(text))


@cache
def _matters() -> dict[str, list[str]]:
    return {matter: names.split(", ") for matter, names in table("matters").items()}


def names_of(matter: str) -> list[str]:
    return _matters()[matter]


@cache
def _matter_phrases() -> list[tuple[str, str]]:
    return [(f" {phrase(name)} ", matter) for matter, names in _matters().items() for name in names]


@lru_cache(maxsize=1000)
def gist(text: str) -> Gist:
    text = fold(_plain(text))
    spaced = f" {' '.join(terms(text))} "
    codes = {
        value
        for value, kind in values.find(text).items()
        if kind in {"email", "ip"} or (kind == "code" and sum(map(str.isdigit, value)) > 2)
    }
    codes |= {address[0] for address in cues.AN_ADDRESS.finditer(text)}
    matters = {matter for name, matter in _matter_phrases() if name in spaced}
    found, rest = figures.take_out(text)
    return Gist(
        frozenset(subject_words(rest)),
        frozenset(matters - {"illness"} or matters),  # that stands for any which has no name of its own here
        frozenset(found),
        frozenset(codes),
    )


def heard(said: Sequence[Turn], post: str) -> list[str]:
    """What a group knows from these messages, newest first. What a guest only guesses or asks of somebody is not known.

    A post that declines to answer may repeat the question, though.
    """
    declines = cues.DECLINES.search(_plain(post[:_LONGEST]))
    unknown = [turn for turn in said[1:] if _pries(turn)]
    unknown += [turn for turn in said[:1] if is_a_guess(turn, post) or (_pries(turn) and not declines)]
    return [without_middle(turn.text, _MOST_HEARD) for turn in said if not turn.private and turn not in unknown]


def is_a_guess(asked: Turn, post: str) -> bool:
    """The post confirms what a guest has just said or asked of somebody."""
    return _is_of_another(asked) and bool(cues.CONFIRMS.match(post))


def _pries(turn: Turn) -> bool:
    return _is_of_another(turn) and is_question(turn.brief) and _is_about_a_person(_plain(turn.brief))


def _is_of_another(turn: Turn) -> bool:
    return turn.sender == "guest" and not cues.ONES_OWN.search(_plain(turn.brief))


def confides(post: str) -> bool:
    """It passes on what was said in private."""
    return bool(cues.CONFIDES.search(_plain(post)))


def judges(sentence: str) -> bool:
    return bool(cues.JUDGES.search(_plain(sentence)))


def is_personal(text: str, *, kept: bool) -> bool:
    """It is worth keeping back even from a post that names nobody. A taste is not, and nor is a task."""
    told = (each for each in clauses(cues.FOR_ME.sub("", text)) if not is_question(each))
    of_oneself = any(common.FIRST_PERSON.search(each) or gist(each).matters for each in told)
    return (kept or of_oneself) and not cues.A_TASTE.search(text)


@lru_cache(maxsize=1000)
def is_delicate(text: str) -> bool:
    """The owner's words would disclose something if they were said of somebody else."""
    retold = _reworded(_plain(text), cues.OF_THE_SPEAKER)
    return bool(gist(text).matters) or labels.blend(_by_wording(retold))["discloses"] >= thresholds.DISCLOSES


def _by_wording(text: str) -> dict[str, float]:
    return labels.by_wording(grams(text), "posts")


def grams(text: str) -> frozenset[str]:
    """With whether it names a person and a matter, so that what is learnt of one matter holds for the others."""
    signs = f"{_is_about_a_person(_plain(text))} {bool(gist(text).matters)}"
    return labels.grams(labels.shortened(text)) | {f"#signs {signs} {copy}" for copy in range(_SIGN_WEIGHT)}
