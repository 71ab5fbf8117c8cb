"""Read a safetensors file with numpy alone; the official reader cannot give numpy bfloat16."""

import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


class Weights:
    """Tensors by name, read on demand. No file stays open or mapped, so Windows can delete it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._start = 8 + int.from_bytes(file.read(8), "little")
            if self._start > path.stat().st_size:
                raise ValueError(f"{path.name} is not a safetensors file")
            header = json.loads(file.read(self._start - 8))
        # A model with a classifier nests its encoder under the family's name.
        self._entries = {name.removeprefix("roberta."): header[name] for name in header}

    def shape(self, name: str) -> tuple[int, ...]:
        return tuple(self._entries[name]["shape"])

    def read(self, name: str, rows: slice = slice(None)) -> NDArray[np.float32]:
        entry = self._entries[name]
        height, *rest = entry["shape"]
        first, last, _ = rows.indices(height)
        stored = np.dtype(_STORED_AS[entry["dtype"]])
        row_bytes = math.prod(rest) * stored.itemsize
        with self._path.open("rb") as file:
            file.seek(self._start + entry["data_offsets"][0] + first * row_bytes)
            data = file.read((last - first) * row_bytes)
        if len(data) < (last - first) * row_bytes:
            raise ValueError(f"{self._path.name} is cut short")
        values = np.frombuffer(data, stored).reshape(last - first, *rest)
        if entry["dtype"] == "BF16":  # The upper half of a float32.
            return (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32)
