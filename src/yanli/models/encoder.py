"""Run a converted model. Instances hold no changing state, so threads may share them."""

import os
from collections.abc import Sequence
from copy import copy
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yanli.models import tokens
from yanli.models.catalog import GRAPH, WORD_SCALES, WORDS

# onnxruntime reports to Microsoft by default, and only this, set before it loads, stops all of it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_EMPTY_WORDS = 100  # the commonest, which say nothing
_DOUBT = 4  # the weight of one more word: "OK, thanks" is easily echoed, and means little
_SAID_BEFORE = 0.8  # what a word counts for when it is in the passage before

Ids = NDArray[np.int64]


def _weights(ids: Ids) -> NDArray[np.float64]:
    """Words are numbered from the commonest, so the number tells how much one says."""
    return np.asarray(np.log(np.maximum(ids / _EMPTY_WORDS, 1)))


class Embedder:
    """Turns texts into vectors whose dot product measures how alike they are in meaning."""

    def __init__(self, folder: Path) -> None:
        self._network = _Network(folder)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit-length row for each text, from its first 256 tokens."""
        vectors = np.empty((len(texts), self._network.width), np.float32)
        for row, text in enumerate(texts):
            vector = self._network.run(tokens.single(self._network.vocabulary, text))
            vectors[row] = vector / np.linalg.norm(vector)
        return vectors

    def echoes(self, text: str, passages: Sequence[str]) -> list[float]:
        """How much of each passage the text says too, in the same or kindred words, from 0 to 1. No layer runs."""
        said, *others = map(self._ids, (text, *passages))
        found = []
        for ids, likeness in zip(others, self._likeness(said, others), strict=True):
            weights = _weights(ids)
            found.append(float(likeness.max(axis=1) @ weights / (weights.sum() + _DOUBT)))
        return found

    def covers(self, question: str, passages: Sequence[str], before: Sequence[str]) -> list[float]:
        """The other way round: how much of the question each passage has, with what was said before it."""
        if not passages:
            return []
        asked, texts = np.unique(self._ids(question)), list(dict.fromkeys([*passages, *before]))
        likenesses = self._likeness(asked, [self._ids(text) for text in texts])
        nearest = {text: likeness.max(axis=0) for text, likeness in zip(texts, likenesses, strict=True)}
        own, earlier = (np.array([nearest[text] for text in each]) for each in (passages, before))
        weights = _weights(asked) * (1.01 - own.mean(axis=0))  # a word that all of them have tells none apart
        shares = np.maximum(own, _SAID_BEFORE * earlier) * weights / (weights.sum() or 1)
        return [float(share) for share in shares.sum(axis=1)]

    def _ids(self, text: str) -> Ids:
        return np.array(tokens.single(self._network.vocabulary, text).ids)

    def _likeness(self, said: Ids, others: Sequence[Ids]) -> list[NDArray[np.float32]]:
        """For each of the others, how like each of its words (a row) is to each that was said (a column)."""
        used = np.unique(np.concatenate([said, *others]))
        words = self._network.words(used)
        words /= np.linalg.norm(words, axis=1, keepdims=True)
        likeness = np.einsum("ij,kj->ik", words, words[np.searchsorted(used, np.unique(said))]).clip(0)
        return [likeness[np.searchsorted(used, ids)] for ids in others]

    def rarity(self, word: str) -> float | None:
        return self._network.vocabulary.rarity(word)


class Reader:
    """The embedder's layers, tuned to label a text or a pair. It borrows the embedder's table of words."""

    def __init__(self, embedder: Embedder, graph: Path) -> None:
        self._network = copy(embedder._network)
        self._network.session = _open_session(graph)
        self._labels = self._network.session.get_modelmeta().description.split()

    def read(self, text: str, after: str) -> dict[str, float]:
        return self._logits(tokens.in_context(self._network.vocabulary, text, after))

    def compare(self, old: str, new: str) -> dict[str, float]:
        return self._logits(tokens.compared(self._network.vocabulary, old, new))

    def _logits(self, text: tokens.Tokens) -> dict[str, float]:
        return dict(zip(self._labels, self._network.run(text).tolist(), strict=True))


class _Network:
    def __init__(self, folder: Path) -> None:
        self.vocabulary = tokens.Vocabulary(folder)
        self._words = np.load(folder / WORDS, mmap_mode="r")
        self._scales = np.load(folder / WORD_SCALES)
        self.session = _open_session(folder / GRAPH)
        self.width: int = self._words.shape[1]

    def words(self, ids: Ids) -> NDArray[np.float32]:
        return np.asarray(self._words[ids] * self._scales[ids, None])

    def run(self, text: tokens.Tokens) -> NDArray[np.float32]:
        ids = np.array([text.ids])
        inputs = {
            "words": self.words(ids),
            "positions": np.arange(ids.size, dtype=np.int64)[None],
            "segments": np.array([text.segments], np.int64),
        }
        output: NDArray[np.float32] = self.session.run(None, inputs)[0][0]
        return output


def _open_session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # For older Windows builds, which ignore the variable.
    options = onnxruntime.SessionOptions()
    # Work happens on the caller's thread: no pool competes with the user's programs or spins when idle.
    options.intra_op_num_threads = 1
    options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every length of text.
    options.log_severity_level = 3  # Errors only.
    slower = ["SkipLayerNormFusion"]  # The fused operator is slower than its two parts.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower)
