"""Small learned classifiers, one on wording and one on meaning. training/README.md says how they are made."""

import math
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yanli.language import values
from yanli.language.meaning import Meaning
from yanli.store.vectors import Vector
from yanli.text import CJK, fold
from yanli.wording import DATA, cue

LABELS = {
    "messages": "signal correction proper_noun preference decision draft_change value lasting rule form task resume",
    "intents": "request remind watch settled accept snooze dismiss hold lift",
    "profile": "name timezone style peeves goal vision ideal hours pace projects people personality start later skip",
    "replies": "asks_lost_context gives_up claims_done promises announces",
    "updates": "replaces",
}
READER_LABELS = " ".join(LABELS.values()).split()
BUCKETS = 2**16
_TOKENS = re.compile(f"<[a-z]+>|[{CJK}]|[^\\W_{CJK}]+|[^\\w\\s]")


def grams(text: str) -> set[str]:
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
    found.update(f"#{name}" for name in ("from_now_on", "only_now", "changed") if cue(name).search(text))
    found.update((f"#length {len(tokens).bit_length()}", f"#values {min(3, shaped.count('<'))}"))
    return found


def buckets(features: Iterable[str]) -> NDArray[np.intp]:
    return np.array(sorted({zlib.crc32(feature.encode()) % BUCKETS for feature in features}), np.intp)


@dataclass(frozen=True)
class Network:
    """One hidden layer over dense inputs, beside a linear layer over hashed features."""

    sparse: NDArray[np.int8]
    scale: Vector
    inner: Vector
    inner_bias: Vector
    outer: Vector
    bias: Vector

    def logits(self, features: NDArray[np.intp], dense: Vector) -> Vector:
        hidden = np.maximum(np.einsum("i,ij->j", dense, self.inner) + self.inner_bias, 0)
        linear = self.sparse[features].sum(axis=0) * self.scale / np.sqrt(max(1, len(features)))
        return np.asarray(linear + np.einsum("i,ij->j", hidden, self.outer) + self.bias)


@cache
def _load(subject: str) -> Network:
    with np.load(DATA / "weights" / f"{subject}.npz") as stored:
        return Network(**stored)


def by_wording(subject: str, features: NDArray[np.intp], dense: Vector) -> dict[str, float]:
    return dict(zip(LABELS[subject].split(), _load(subject).logits(features, dense).tolist(), strict=True))


def chances(wording: dict[str, float], reader: list[float] | None, share: float = 0.4) -> dict[str, float]:
    """The two err in different places, so their logits are blended. `share` is the wording's."""
    if reader:
        read = dict(zip(READER_LABELS, reader, strict=True))
        wording = {label: share * logit + (1.1 - share) * read[label] for label, logit in wording.items()}
    return {label: 1 / (1 + math.exp(-max(-30, logit))) for label, logit in wording.items()}


def classify(meaning: Meaning, text: str, *subjects: str) -> dict[str, float]:
    """The chance of each of these subjects' labels."""
    read = meaning.read(text)
    features, no_measures = buckets(grams(text)), np.zeros(0, np.float32)
    wording = {k: v for subject in subjects for k, v in by_wording(subject, features, no_measures).items()}
    return chances(wording, read)
