"""Train the classifiers that go by wording: `python -m training.wording [SUBJECT ...]`. It needs the `train` extra."""

import random
import sys
from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from training import public
from training.examples import SUBJECTS, Example, labels_of, read
from training.untidy import untidy
from yanli.reading import posts
from yanli.reading.labels import BUCKETS, buckets, grams, pair_grams
from yanli.wording import DATA

Array = NDArray[Any]
FOLDS = 3
_UNTIDY = 8000


def hashed(features: Sequence[Set[str]]) -> Any:
    rows = [buckets(each) for each in features]
    weights = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((weights, np.concatenate(rows), starts), shape=(len(rows), BUCKETS))


def fit(features: Any, truth: Array) -> tuple[Array, float]:
    """Logistic regression on features scaled by how much each leans to one side (Wang and Manning, 2012)."""
    counts = [np.asarray((features[truth == side] > 0).sum(axis=0)).ravel() + 1 for side in (True, False)]
    lean = np.abs(np.log(counts[0] / counts[0].sum()) - np.log(counts[1] / counts[1].sum())) + 0.5
    model = LogisticRegression(C=10, solver="liblinear", dual=True, max_iter=300, random_state=0)
    model.fit(features.multiply(lean).tocsr(), truth)
    return model.coef_[0] * lean, float(model.intercept_[0])


def calibrated(features: Any, truth: Array, folds: Array) -> tuple[Array, float, float]:
    """Weights and bias, scaled by how they did on examples that they had not seen, and the F1 on those."""
    unseen = np.zeros((len(truth), 1))
    for fold in range(FOLDS):
        weights, bias = fit(features[folds != fold], truth[folds != fold])
        unseen[folds == fold, 0] = features[folds == fold] @ weights + bias
    honest = LogisticRegression().fit(unseen, truth)
    weights, bias = fit(features, truth)
    slope = honest.coef_[0, 0]
    return weights * slope, bias * slope + honest.intercept_[0], f1_score(truth, honest.predict(unseen))


def examples_of(subject: str) -> list[tuple[Example, int]]:
    """Each with its fold. An untidy copy stays with its original, or it would count as unseen."""
    found = [(each, each.fold(FOLDS)) for each in read(subject)]
    if subject == "messages":
        chance = random.Random(0)
        found += [(untidy(each, chance), fold) for each, fold in chance.sample(found, _UNTIDY)]
        found += [(each, each.fold(FOLDS)) for each in public.examples()]
    return found


def train(subject: str) -> None:
    (examples, folds), labels = zip(*examples_of(subject), strict=True), labels_of(subject)
    of_one = posts.grams if subject == "posts" else grams
    features = hashed([pair_grams(*e.text.split(" => ")) if subject == "updates" else of_one(e.text) for e in examples])
    fit_and_save(subject, examples, features, np.array(folds), labels)


def fit_and_save(subject: str, examples: Sequence[Example], features: Any, folds: Array, labels: Sequence[str]) -> None:
    fitted = []
    for label in labels:
        known = np.array([label in each.known for each in examples])
        truth = np.array([label in each.labels for each in examples])
        fitted.append(calibrated(features[known], truth[known], folds[known]))
    weights, bias, scores = (np.array(column) for column in zip(*fitted, strict=True))
    print(subject, len(examples), "examples, F1:", *(f"{a} {100 * b:.0f}" for a, b in zip(labels, scores, strict=True)))
    scale = np.abs(weights).max(axis=1) / 127
    np.savez_compressed(
        DATA / "weights" / f"{subject}.npz",
        labels=np.array(labels),
        weights=np.ascontiguousarray(np.rint(weights.T / scale).astype(np.int8)),
        scale=scale.astype(np.float32),
        bias=bias.astype(np.float32),
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or SUBJECTS:
        train(name)
