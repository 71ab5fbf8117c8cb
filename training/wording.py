"""Train the classifiers that go by wording: `python -m training.wording`. It needs the `train` extra."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.neural_network import MLPClassifier

from training.examples import fold, read
from yanli.language.classifier import BUCKETS, LABELS, Network, buckets, grams
from yanli.memory import pairs
from yanli.wording import DATA

Array = NDArray[Any]
FOLDS = 4


@dataclass(frozen=True)
class Examples:
    hashed: Any  # a sparse matrix
    dense: Array
    truth: Array

    def only(self, rows: Array) -> "Examples":
        return Examples(self.hashed[rows], self.dense[rows], self.truth[rows])


def hashed(features: list[set[str]]) -> Any:
    rows = [buckets(each) for each in features]
    weights = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((weights, np.concatenate(rows), starts), shape=(len(rows), BUCKETS))


def fit_linear(examples: Examples) -> tuple[Array, Array]:
    """Logistic regression on features scaled by how much each leans to one side (Wang and Manning, 2012)."""
    present = examples.hashed > 0
    columns, biases = [], []
    for truth in examples.truth.T:
        counts = [np.asarray(present[truth == side].sum(axis=0)).ravel() + 1 for side in (True, False)]
        lean = np.abs(np.log(counts[0] / counts[0].sum()) - np.log(counts[1] / counts[1].sum())) + 0.5
        model = LogisticRegression(C=10, solver="liblinear", random_state=0)
        model.fit(examples.hashed.multiply(lean).tocsr(), truth)
        columns.append(model.coef_[0] * lean)
        biases.append(model.intercept_[0])
    return np.stack(columns, axis=1), np.array(biases)


def fit_hidden(examples: Examples, seeds: int) -> list[Array]:
    """Several small networks side by side, averaged, as one wider network."""
    width, labels = examples.dense.shape[1], examples.truth.shape[1]
    if not width:
        return [np.zeros((0, 0)), np.zeros(0), np.zeros((0, labels)), np.zeros(labels)]
    truth = examples.truth if labels > 1 else examples.truth[:, 0]
    networks = [
        MLPClassifier((128,), alpha=0.15, max_iter=30, learning_rate_init=0.002, random_state=seed).fit(
            examples.dense, truth
        )
        for seed in range(seeds)
    ]
    return [
        np.hstack([each.coefs_[0] for each in networks]),
        np.hstack([each.intercepts_[0] for each in networks]),
        np.vstack([each.coefs_[1] for each in networks]) / seeds,
        np.mean([each.intercepts_[1] for each in networks], axis=0),
    ]


def both_logits(train: Examples, test: Examples) -> Array:
    weights, bias = fit_linear(train)
    inner, inner_bias, outer, outer_bias = fit_hidden(train, seeds=1)
    hidden = np.maximum(test.dense @ inner + inner_bias, 0)
    return np.stack([test.hashed @ weights + bias, hidden @ outer + outer_bias], axis=-1)


def train(name: str, labels: list[str], examples: Examples, folds: Array) -> None:
    """The two halves are blended, label by label, by how they did on examples that they had not seen."""
    unseen = np.zeros((*examples.truth.shape, 2))
    for part in range(FOLDS):
        unseen[folds == part] = both_logits(examples.only(folds != part), examples.only(folds == part))
    blends = [LogisticRegression().fit(unseen[:, i], truth) for i, truth in enumerate(examples.truth.T)]
    scores = [f1_score(examples.truth[:, i], blend.predict(unseen[:, i])) for i, blend in enumerate(blends)]
    print(
        name,
        len(folds),
        "examples, F1:",
        *(f"{a} {100 * b:.0f}" for a, b in zip(labels, scores, strict=True)),
    )

    linear_share, hidden_share = np.array([blend.coef_[0] for blend in blends]).T
    weights, bias = fit_linear(examples)
    inner, inner_bias, outer, outer_bias = fit_hidden(examples, seeds=3)
    scale = np.abs(weights * linear_share).max(axis=0) / 127
    network = Network(
        sparse=np.rint(weights * linear_share / scale).astype(np.int8),
        scale=scale.astype(np.float32),
        inner=inner.astype(np.float32),
        inner_bias=inner_bias.astype(np.float32),
        outer=(outer * hidden_share).astype(np.float32),
        bias=(bias * linear_share + outer_bias * hidden_share + [b.intercept_[0] for b in blends]).astype(np.float32),
    )
    np.savez_compressed(DATA / "weights" / f"{name}.npz", **vars(network))


def main(subjects: list[str]) -> None:
    for subject in subjects:
        labelled, labels = read(subject), LABELS[subject].split()
        truth = np.array([[label in found for label in labels] for found in labelled.values()])
        if subject == "updates":
            found = [pairs.features(*text.split(" => ")) for text in labelled]
            examples = Examples(hashed([each[0] for each in found]), np.array([each[1] for each in found]), truth)
        else:
            examples = Examples(hashed([grams(text) for text in labelled]), np.zeros((len(truth), 0)), truth)
        train(subject, labels, examples, np.array([fold(text, FOLDS) for text in labelled]))


if __name__ == "__main__":
    main(sys.argv[1:] or list(LABELS))
