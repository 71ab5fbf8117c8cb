"""Embeddings: stored as bytes in the journal, and searched from a copy in memory."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from yanli.store.index import WIDTH, Shelf
from yanli.store.journal import Journal

Vector = NDArray[np.float32]
_SCALE = 400.0  # components of a unit vector of this width stay within ±0.32
_SHORTLIST = 600


def save(journal: Journal, shelf: Shelf, passage: int, vector: Vector) -> None:
    # The passage may have been forgotten, or embedded by another process, in the meantime.
    if journal.value("UPDATE passages SET embedded = 1 WHERE number = ? AND NOT embedded RETURNING 1", passage):
        packed = np.clip(np.rint(vector * _SCALE), -127, 127).astype(np.int8).tobytes()
        journal.rows("INSERT INTO vectors (passage, shelf, vector) VALUES (?, ?, ?)", passage, shelf, packed)


def _signs(vectors: NDArray[np.generic]) -> NDArray[np.uint64]:
    return np.packbits(np.signbit(vectors), axis=-1).view(np.uint64)


def _unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class _Rack:
    def __init__(self) -> None:
        self.count = 0
        self.passages = np.zeros(0, np.int64)
        self.vectors = np.zeros((0, WIDTH), np.int8)
        self.signs = np.zeros((WIDTH // 64, 0), np.uint64)
        self.places: dict[int, int] = {}
        self.total = np.zeros(WIDTH)

    def extend(self, passages: list[int], packed: bytes) -> None:
        start, end = self.count, self.count + len(passages)
        if end > len(self.passages):
            more = end + end // 4 + 256 - len(self.passages)
            self.passages = np.pad(self.passages, (0, more))
            self.vectors = np.pad(self.vectors, ((0, more), (0, 0)))
            self.signs = np.pad(self.signs, ((0, 0), (0, more)))
        self.passages[start:end] = passages
        self.vectors[start:end] = np.frombuffer(packed, np.int8).reshape(-1, WIDTH)
        self.signs[:, start:end] = _signs(self.vectors[start:end]).T
        self.places.update(zip(passages, range(start, end), strict=True))
        self.total += self.vectors[start:end].sum(axis=0)
        self.count = end

    def common(self) -> Vector:
        return (self.total / (self.count + 30)).astype(np.float32)  # a few passages have little in common

    def cosines(self, places: NDArray[np.intp], query: Vector) -> Vector:
        return np.asarray(np.einsum("ij,j->i", self.vectors[places], query / _SCALE))


class Vectors:
    """Deleted passages stay in the copy; a caller drops them when it looks their numbers up."""

    def __init__(self) -> None:
        self._racks = {"history": _Rack(), "facts": _Rack()}
        self._opening = self._last = 0

    def refresh(self, journal: Journal) -> None:
        """Call before a transaction's own writes, which could yet be rolled back."""
        if self._opening != journal.openings:
            self._racks, self._opening, self._last = (
                {"history": _Rack(), "facts": _Rack()},
                journal.openings,
                0,
            )
        query = "SELECT number, shelf, passage, vector FROM vectors WHERE number > ? ORDER BY number LIMIT 20000"
        while rows := journal.rows(query, self._last):
            for shelf, rack in self._racks.items():
                if mine := [row for row in rows if row[1] == shelf and len(row[3]) == WIDTH]:
                    rack.extend([row[2] for row in mine], b"".join(row[3] for row in mine))
            self._last = rows[-1][0]

    def nearest(self, shelf: Shelf, query: Vector, limit: int) -> dict[int, float]:
        """Comparing signs costs a fiftieth of comparing vectors, and keeps the near ones on a shortlist."""
        rack, shortlist = self._racks[shelf], max(_SHORTLIST, limit * 20)
        places = np.arange(rack.count)
        if rack.count > shortlist:
            distance = np.zeros(rack.count, np.int16)
            for column, word in zip(rack.signs, _signs(query), strict=True):
                distance += np.bitwise_count(column[: rack.count] ^ word)
            places = np.argpartition(distance, shortlist)[:shortlist]
        cosines = rack.cosines(places, query)
        best = np.argsort(-cosines, kind="stable")[:limit]
        return dict(zip(rack.passages[places[best]].tolist(), cosines[best].tolist(), strict=True))

    def closeness(self, shelf: Shelf, query: Vector, passages: Iterable[int]) -> dict[int, float]:
        rack = self._racks[shelf]
        known = [passage for passage in passages if passage in rack.places]
        places = np.array([rack.places[passage] for passage in known], np.intp)
        return dict(zip(known, rack.cosines(places, query).tolist(), strict=True))

    def distinctness(self, shelf: Shelf, query: Vector, passages: Iterable[int]) -> dict[int, float]:
        """Closeness once what the whole shelf has in common, such as a language or a name, is taken away."""
        rack = self._racks[shelf]
        known = [passage for passage in passages if passage in rack.places]
        common = rack.common()
        moved = rack.vectors[[rack.places[passage] for passage in known]] - common
        cosines = np.einsum("ij,j->i", _unit(moved), _unit(query * _SCALE - common))
        return dict(zip(known, cosines.tolist(), strict=True))

    def distinctness_together(self, shelf: Shelf, query: Vector, groups: list[dict[int, float]]) -> list[float]:
        """The same for each group of passages taken as one text. A group gives the share of each of its passages."""
        rack = self._racks[shelf]
        common = rack.common()
        sums = np.zeros((len(groups), WIDTH), np.float32)
        for total, shares in zip(sums, groups, strict=True):
            for passage in shares.keys() & rack.places.keys():
                total += shares[passage] * _unit(rack.vectors[rack.places[passage]] - common)
        return [float(cosine) for cosine in np.einsum("ij,j->i", _unit(sums), _unit(query * _SCALE - common))]
