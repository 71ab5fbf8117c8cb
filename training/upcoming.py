"""Train what reads remarks for the agenda: `python -m training.upcoming`. It needs the `train` extra and the models."""

import sys
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
from sklearn.linear_model import LogisticRegression

from training import wording
from training.examples import Example, conversations, read
from yanli.language.meaning import Meaning
from yanli.reading.agenda import remarks
from yanli.reading.agenda.likelihood import LABELS, Evidence, evidence
from yanli.settings import models_folder
from yanli.wording import DATA

_NOW = datetime(2027, 1, 6, 8, tzinfo=UTC)
_SHORT, _UNDATED = 200, 40  # bytes of a borrowed message; one in so many of those with no day is learnt


def examples() -> dict[Evidence, Example]:
    """Those of `agenda/`, and as examples with no label, other folders' messages that name no occasion."""
    found = {_evidence(each.text): each for each in read("agenda")}
    others = {each.text: each for each in (*conversations(), *read("intents"), *read("requests"))}
    for place, each in enumerate(others.values()):
        if len(each.text.encode()) > _SHORT or each.labels & {"other", "remind", "foreign"}:
            continue
        if place % _UNDATED and not any(clause.days for clause in _clauses(each.text)):
            continue
        seen = _evidence(each.text)
        if each.labels & {"invented", "wants_text"} or not seen.signs & {"plain", "occasion", "occasion beside"}:
            found.setdefault(seen, replace(each, labels=frozenset(), known=frozenset(LABELS)))
    return found


def _clauses(text: str) -> list[remarks.Clause]:
    return [clause for remark in remarks.split(text, _NOW) for clause in remark]


def _evidence(text: str) -> Evidence:
    return evidence(_clauses(text))


def main() -> None:
    found = examples()
    folds = np.array([each.fold(wording.FOLDS) for each in found.values()])
    wording.fit_and_save("agenda", [*found.values()], wording.hashed([each.grams for each in found]), folds, LABELS)
    meaning = Meaning(models_folder())
    meaning.load()
    vectors = meaning.embed([each.text for each in found])
    if vectors is None:
        sys.exit("The models are not installed. Run `yanli setup`.")
    features, rows = [each.with_vector(vector) for each, vector in zip(found, vectors, strict=True)], []
    for label in LABELS:
        model = LogisticRegression(C=10, max_iter=1000).fit(features, [label in each.labels for each in found.values()])
        rows.append(np.append(model.coef_[0], model.intercept_))
    np.save(DATA / "weights" / "agenda.npy", np.array(rows, np.float32))


if __name__ == "__main__":
    main()
