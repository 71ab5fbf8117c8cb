"""Which model Yanli uses and where it lives. Standard library only, so that asking is cheap."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

# The publisher's files.
CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SENTENCEPIECE = "sentencepiece.bpe.model"

# What conversion leaves beside the vocabulary.
GRAPH = "encoder.onnx"
WORDS = "words.npy"
WORD_SCALES = "word-scales.npy"

# Part of the folder's name: raise it when files converted earlier no longer fit the encoder.
FORMAT = 1

Head = Literal["cls", "labels"]  # The answer: the first token's vector, or a logit for each label.


@dataclass(frozen=True)
class Model:
    """An XLM-RoBERTa model on the Hugging Face hub."""

    repo: str
    # Of the weights. Another model of the same shape would run, and quietly spoil every comparison.
    sha256: str | None = None

    @property
    def name(self) -> str:
        return self.repo.rpartition("/")[2]

    @property
    def files(self) -> tuple[str, ...]:
        """What is needed from the publisher, smallest first."""
        return (CONFIG, SENTENCEPIECE, WEIGHTS)


EMBEDDER = Model(
    "ibm-granite/granite-embedding-107m-multilingual",
    sha256="ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
)


def can_run() -> bool:
    """The install leaves onnxruntime out where it has no wheel."""
    return find_spec("onnxruntime") is not None


def folder(model: Model, root: Path) -> Path:
    """Where the converted model is kept, whether or not it is there yet."""
    return root / f"{model.name}.v{FORMAT}"


def is_installed(model: Model, root: Path) -> bool:
    home = folder(model, root)
    return all((home / name).is_file() for name in (GRAPH, WORDS, WORD_SCALES, SENTENCEPIECE)) and can_run()
