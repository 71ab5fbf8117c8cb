"""Two small learned classifiers, one on wording and one on meaning. training/README.md says how they are made."""

import math
import re
import zlib
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yanli import thresholds
from yanli.language import values
from yanli.language.meaning import Meaning
from yanli.store.vectors import Vector
from yanli.text import CJK, fold, remembered
from yanli.wording import DATA

Chances = dict[str, float]
# Each subject is a folder of training text. These are about the owner's messages.
OF_MESSAGES = ("messages", "intents", "profile", "permissions", "privacy", "requests")
BUCKETS = 2**16
_LINK, _LONG = re.compile(r"\[([^\]\n]{1,80})\]\((?:\\.|[^)\s]){1,400}\)"), re.compile(r"[!-~]{36,}")
_TOKENS = re.compile(f"<[a-z]+>|[{CJK}]|[^\\W_{CJK}]+|[^\\w\\s]")


def shortened(text: str) -> str:
    """A long address, path or key would drown the words around it."""
    return _LONG.sub(lambda found: "https://a.com" if "://" in found[0] else "src/a.py", _LINK.sub(r"\1", text))


@remembered
def grams(text: str) -> frozenset[str]:
    """Runs of one to three words or characters, parts of words, and the shape of the whole."""
    shaped = values.pattern().sub(lambda value: f" <{value.lastgroup}> ", fold(text))
    tokens = ["^", *_TOKENS.findall(shaped), "$"]
    found = {" ".join(tokens[i : i + n]) for n in (1, 2, 3) for i in range(len(tokens) - n + 1)}
    for word in tokens:
        if len(word) > 3 and word[0] != "<":
            padded = f"_{word}_"
            found.update("~" + padded[i : i + 4] for i in range(len(padded) - 3))
    for before, name in re.findall(r"(\w*)\W{0,2}(?<!^)\b([A-Z][A-Za-z]+)", text, re.ASCII):
        found.update(("#name", f"#{before.lower()} name", f"#name {name.isupper()}"))
    found.update((f"#length {len(tokens).bit_length()}", f"#values {min(3, shaped.count('<'))}"))
    return frozenset(found)


def buckets(features: Iterable[str]) -> NDArray[np.intp]:
    return np.array(sorted({zlib.crc32(feature.encode()) % BUCKETS for feature in features}), np.intp)


def pair_grams(old: str, new: str) -> set[str]:
    """The later text's wording, and what it keeps and drops of the earlier."""
    before, after = ({gram for gram in grams(text) if gram[0] not in "~#"} for text in (old, new))
    kept = before & after
    found = {f"new {gram}" for gram in after} | {f"kept {gram}" for gram in kept if " " not in gram}
    found |= {f"gone {gram}" for gram in before - after if " " not in gram}
    return found | {f"#kept {10 * len(kept) // len(each)} of {side}" for side, each in enumerate((before, after))}


@dataclass(frozen=True)
class _Linear:
    labels: NDArray[np.str_]
    weights: NDArray[np.int8]
    scale: Vector
    bias: Vector


@cache
def _load(subject: str) -> _Linear:
    with np.load(DATA / "weights" / f"{subject}.npz") as stored:
        return _Linear(**stored)


def by_wording(features: Set[str], *subjects: str) -> dict[str, float]:
    """The logit of each of these subjects' labels."""
    rows, found = buckets(features), dict[str, float]()
    for model in map(_load, subjects):
        logits = model.weights[rows].sum(axis=0) * model.scale / math.sqrt(len(rows)) + model.bias
        found.update(zip(model.labels.tolist(), logits.tolist(), strict=True))
    return found


def blend(wording: dict[str, float], read: dict[str, float] | None = None) -> Chances:
    """The chance of each label, from its logit by wording and, if the model has read the text, by that too."""
    blended = {
        label: thresholds.WORDING_SHARE * logit + thresholds.MODEL_SHARE * read[label]
        if read and label in read
        else logit + thresholds.WORDING_ALONE.get(label, 0)
        for label, logit in wording.items()
    }
    return {label: 1 / (1 + math.exp(-max(-30, logit))) for label, logit in blended.items()}


def classify(meaning: Meaning, text: str, *subjects: str, after: str = "") -> Chances:
    """`after` is what was said just before."""
    text = shortened(text)
    return blend(by_wording(grams(text), *subjects), meaning.read(text, after=after))


def replaces(meaning: Meaning, old: str, new: str) -> float:
    """The chance that a later statement makes an earlier one out of date."""
    wording = by_wording(pair_grams(old, new), "updates")
    return blend(wording, meaning.compare(old, new))["replaces"]
