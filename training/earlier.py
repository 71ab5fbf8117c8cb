"""Learn where a statement's earlier version lies: `python -m training.earlier`. It needs the models."""

import sys

import numpy as np

from training.examples import read
from yanli.language.meaning import EARLIER, Meaning
from yanli.settings import models_folder

_RIDGE = 3, 30  # for the later texts and for the earlier


def main() -> None:
    """A ridge regression from the later vector to the earlier, less what most earlier statements have in common."""
    meaning = Meaning(models_folder())
    meaning.load()
    pairs = [each.text.split(" => ") for each in read("updates") if each.labels]
    earlier, later = (meaning.embed(texts) for texts in zip(*pairs, strict=True))
    if earlier is None or later is None:
        sys.exit("The models are not installed. Run `yanli setup`.")
    one = np.eye(earlier.shape[1])
    guess = np.linalg.solve(later.T @ later + _RIDGE[0] * one, later.T @ earlier)
    np.save(EARLIER, (guess @ np.linalg.inv(earlier.T @ earlier + _RIDGE[1] * one)).astype(np.float16))


if __name__ == "__main__":
    main()
