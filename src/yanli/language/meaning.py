"""The local models, loaded in the background and shared by every workspace in the process."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from yanli.models import catalog
from yanli.store.vectors import Vector
from yanli.wording import DATA

if TYPE_CHECKING:
    from yanli.models.encoder import Embedder, Reader

log = logging.getLogger(__name__)

READER = DATA / "weights" / "reader.onnx"
EARLIER = DATA / "weights" / "earlier.npy"


def centred(vectors: Vector, centre: Vector) -> Vector:
    """All of this model's vectors lean one way. Without that lean, unrelated texts score near zero."""
    moved = vectors - centre
    return np.asarray(moved / np.linalg.norm(moved, axis=-1, keepdims=True), np.float32)


def toward_earlier(vector: Vector) -> Vector:
    """Where the statement that this one changes would lie: "ported over to giffgaff" points at phone networks."""
    aim = np.einsum("i,ij->j", vector, _to_earlier())
    return np.asarray(aim / np.linalg.norm(aim))


@cache
def _to_earlier() -> Vector:
    return np.asarray(np.load(EARLIER), np.float32)


class Meaning:
    """Until a model is loaded, or if it never is, its methods answer None and callers use keywords."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._embedder: Embedder | None = None
        self._reader: Reader | None = None
        # Users' stored vectors are measured from this centre, so it is never made again.
        self._centre = np.load(DATA / "weights" / "centre.npy")
        self._aside = ThreadPoolExecutor(2, "yanli-models")
        self._ahead: dict[object, Future[Any]] = {}  # by what was asked
        self._loading = threading.Lock()
        self.fault: str | None = None

    @property
    def loaded(self) -> bool:
        return self._embedder is not None

    @property
    def reader(self) -> str:
        """Which classifiers read a text now."""
        return "model" if self._reader else "wording"

    @property
    def expected(self) -> bool:
        """Whether the model is installed, and yet to be loaded."""
        return not (self.loaded or self.fault) and catalog.is_installed(catalog.EMBEDDER, self._folder)

    def load_soon(self) -> None:
        if self.expected and not self._loading.locked():
            threading.Thread(target=self.load, name="yanli-models").start()

    def load(self) -> None:
        with self._loading:
            try:
                if not self._embedder and catalog.is_installed(catalog.EMBEDDER, self._folder):
                    from yanli.models.encoder import Embedder, Reader

                    embedder = Embedder(catalog.folder(catalog.EMBEDDER, self._folder))
                    self._reader, self._embedder = Reader(embedder, READER), embedder
            except Exception as error:  # onnxruntime's errors share no base class
                self.fault = f"The models in {self._folder} do not load ({error})."
                log.warning("%s Delete that folder and run `yanli setup`.", self.fault)

    def embed(self, texts: Sequence[str]) -> Vector | None:
        return centred(self._embedder.embed(texts), self._centre) if self._embedder else None

    def embed_one(self, text: str) -> Vector | None:
        vectors = self.embed([text])
        return None if vectors is None else vectors[0]

    def has_word(self, word: str) -> bool:
        """Whether it is one piece of the vocabulary, as everyday Chinese words are and most names are not."""
        return self.rarity(word) is not None

    def rarity(self, word: str) -> float | None:
        """In text at large: about 10 for "need" or 问题, and 14 for "dentist". None for one that is rarer still."""
        return self._embedder.rarity(word) if self._embedder else None

    def get_ahead(self, query: str, text: str, after: str) -> None:
        """Start on what `embed_aside` and `read` will probably be asked next."""
        if self._reader:
            reading = self._aside.submit(self._reader.read, text, after)
            self._ahead = {(text, after): reading, query: self._aside.submit(self.embed_one, query)}

    def embed_aside(self, text: str) -> Future[Vector | None]:
        """On another core, while the caller gets on with something else."""
        return self._ahead.pop(text, None) or self._aside.submit(self.embed_one, text)

    def read(self, text: str, *, after: str = "") -> dict[str, float] | None:
        """The reader's logit for each label. `after` is what was said just before."""
        if started := self._ahead.pop((text, after), None):
            return dict(started.result())
        return self._reader.read(text, after) if self._reader else None

    def compare(self, old: str, new: str) -> dict[str, float] | None:
        return self._reader.compare(old, new) if self._reader else None

    def echoes(self, text: str, passages: Sequence[str]) -> list[float] | None:
        return self._embedder.echoes(text, passages) if self._embedder else None

    def covers(self, question: str, passages: Sequence[str], before: Sequence[str]) -> list[float] | None:
        return self._embedder.covers(question, passages, before) if self._embedder else None


@cache
def shared(folder: Path) -> Meaning:
    return Meaning(folder)
