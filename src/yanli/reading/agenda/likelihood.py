"""Whether a remark tells of something of the owner's that is `coming`, or `asks` what is."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from yanli import thresholds
from yanli.language.meaning import Meaning
from yanli.reading import labels
from yanli.reading.agenda import remarks
from yanli.reading.agenda.remarks import Remark, is_aside, masked, things_of
from yanli.reading.clauses import is_question
from yanli.reading.cues import agenda as cues
from yanli.store.vectors import Vector
from yanli.wording import DATA

LABELS = ("asks", "coming")  # the rows of agenda.npy
_FOR = {"occasion", *cues.KINDS}
_AGAINST = {"their own", "hearsay", "other", "they", "public", "past", "off", "maybe", "code", "habit", "order"}
_NAMES = [*cues.SIGNS, *cues.KINDS, "question"]
_SIGNS = [*_NAMES, *(f"{name} beside" for name in _NAMES), "plain", "plain and own"]
_SIGN_GRAMS, _SIGN_LENGTH = 4, 0.5  # how much a sign weighs beside the words, and beside a vector of length 1


@dataclass(frozen=True)
class Evidence:
    text: str  # without its dates, and without what it goes on to ask of the agent
    signs: frozenset[str]

    @property
    def grams(self) -> frozenset[str]:
        return labels.grams(self.text) | {f"#{sign} {n}" for sign in self.signs for n in range(_SIGN_GRAMS)}

    def with_vector(self, vector: Vector) -> Vector:
        return np.append(vector, [_SIGN_LENGTH * (each in self.signs) for each in _SIGNS]).astype(np.float32)


def evidence(remark: Remark) -> Evidence:
    """A sign in the clause that has the day counts apart from one beside it."""
    dated = remarks.dated(remark)
    core = [each for each in remark if each in dated or not is_aside(each)]
    main = dated if things_of(dated) else core
    signs = _signs_in(main)
    beside = _signs_in([each for each in core if each not in main])
    beside |= _signs_in(remark[: remark.index(dated[-1]) + 1]) & {"text"} | _signs_in(remark) & {"gift"}
    signs -= {"they"} if "gift" in beside else set()
    if (signs | beside) & _FOR and not signs & {*_AGAINST, "question"} and not beside & {"off", "text"}:
        signs |= {"plain", "plain and own"} if (signs | beside) & {"self", "family"} else {"plain"}
    text = labels.shortened(masked(core if things_of(core) else remark))
    return Evidence(text, frozenset(signs | {f"{each} beside" for each in beside}))


def _signs_in(said: Remark) -> set[str]:
    text = masked(said)
    found = {name for name, cue in (cues.SIGNS | cues.KINDS).items() if cue.search(text)}
    return found | {"question"} if is_question(text) else found


def chance(meaning: Meaning, remark: Remark, label: str) -> float:
    found = evidence(remark)
    wording = {label: labels.by_wording(found.grams, "agenda")[label]}
    vector = meaning.embed_one(found.text) if wording[label] > thresholds.AGENDA_WORTH_A_LOOK else None
    if vector is None:
        return labels.blend(wording)[label]
    by_meaning = float(np.append(found.with_vector(vector), 1) @ _weights()[LABELS.index(label)])
    return labels.blend(wording, {label: by_meaning})[label]


@cache
def _weights() -> Vector:
    """For each label: those of a vector's components and of the signs, and then the bias."""
    return np.asarray(np.load(DATA / "weights" / "agenda.npy"))
