"""Which models Yanli uses and where they live. Standard library only, so that asking is cheap."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

# The publisher's files. A model has one of the two vocabularies.
CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"

# What conversion leaves beside the vocabulary.
GRAPH = "encoder.onnx"
WORDS = "words.npy"
WORD_SCALES = "word-scales.npy"

# Part of the folder's name: raise it when files converted earlier no longer fit the encoder.
FORMAT = 1

Head = Literal["cls", "mean", "score", "labels"]


@dataclass(frozen=True)
class Model:
    """A BERT or XLM-RoBERTa model on the Hugging Face hub."""

    repo: str
    head: Head  # The answer: the first token's vector, the mean of all tokens, one logit, or one for each label.
    vocabulary: str = SENTENCEPIECE
    # Of the weights. Another model of the same shape would run, and quietly spoil every comparison.
    sha256: str | None = None

    @property
    def name(self) -> str:
        return self.repo.rpartition("/")[2]

    @property
    def files(self) -> tuple[str, ...]:
        """What is needed from the publisher, smallest first."""
        return (CONFIG, self.vocabulary, WEIGHTS)


EMBEDDER = Model(
    "ibm-granite/granite-embedding-107m-multilingual",
    head="cls",
    sha256="ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
)
RERANKER = Model(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    head="score",
    vocabulary=TOKENIZER,
    sha256="821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
)


def can_run() -> bool:
    """The install leaves onnxruntime out where it has no wheel."""
    return find_spec("onnxruntime") is not None


def folder(model: Model, root: Path) -> Path:
    """Where the converted model is kept, whether or not it is there yet."""
    return root / f"{model.name}.v{FORMAT}"


def is_installed(model: Model, root: Path) -> bool:
    home = folder(model, root)
    return all((home / name).is_file() for name in (GRAPH, WORDS, WORD_SCALES, model.vocabulary)) and can_run()
