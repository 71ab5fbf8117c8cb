"""Train what reads posts to a group: `python -m training.disclosures`. It needs the `train` extra and the models."""

import sys

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from training import wording
from training.examples import read
from yanli.language.meaning import Meaning
from yanli.language.scripts import simplified
from yanli.settings import models_folder
from yanli.wording import DATA


def main() -> None:
    wording.train("posts")
    meaning = Meaning(models_folder())
    meaning.load()
    examples = read("posts")
    vectors = meaning.embed([simplified(each.text) for each in examples])
    if vectors is None:
        sys.exit("The models are not installed. Run `yanli setup`.")
    truth, model = [bool(each.labels) for each in examples], LogisticRegression(C=10, max_iter=1000)
    print(f"by meaning, F1: {100 * cross_val_score(model, vectors, truth, scoring='f1').mean():.0f}")
    model.fit(vectors, truth)
    np.save(DATA / "weights" / "posts.npy", np.append(model.coef_[0], model.intercept_).astype(np.float32))


if __name__ == "__main__":
    main()
