"""Write the few kinds of record that our graphs need, as onnx.proto numbers their fields.

The `onnx` package would add 19 MB to every install for this, and older Macs have no build of it.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

Attribute = int | float | list[int]
_TYPES = {"float32": 1, "int8": 3, "int64": 7}
_IR_VERSION = 8


def tensor(name: str, values: NDArray[Any]) -> bytes:
    data = values.astype(values.dtype.newbyteorder("<")).tobytes()
    return _field(1, *values.shape) + _field(2, _TYPES[values.dtype.name]) + _field(8, name) + _field(9, data)


def node(kind: str, inputs: Sequence[str], output: str, domain: str, attributes: Mapping[str, Attribute]) -> bytes:
    written = (_attribute(name, value) for name, value in sorted(attributes.items()))
    head = _field(1, *inputs) + _field(2, output) + _field(4, kind) + _field(5, *written)
    return head + (_field(7, domain) if domain else b"")


def port(name: str, kind: str, shape: Sequence[int | str]) -> bytes:
    """An input or an output. A size that varies is given as a name."""
    sizes = (_field(2 if isinstance(size, str) else 1, size) for size in shape)
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES[kind]) + _field(2, _field(1, *sizes))))


def graph(name: str, nodes: list[bytes], constants: list[bytes], inputs: list[bytes], output: bytes) -> bytes:
    return _field(1, *nodes) + _field(2, name) + _field(5, *constants) + _field(11, *inputs) + _field(12, output)


def model(graph: bytes, operator_sets: Mapping[str, int]) -> bytes:
    sets = (_field(1, domain) + _field(2, version) for domain, version in operator_sets.items())
    return _field(1, _IR_VERSION) + _field(7, graph) + _field(8, *sets)


def _attribute(name: str, value: Attribute) -> bytes:
    """Field 20 says which of the others holds the value."""
    if isinstance(value, list):
        return _field(1, name) + _field(8, *value) + _field(20, 7)
    if isinstance(value, float):
        return _field(1, name) + _field(2, value) + _field(20, 1)
    return _field(1, name) + _field(3, value) + _field(20, 2)


def _field(number: int, *values: int | float | str | bytes) -> bytes:
    """In the wire format of protocol buffers, where a list is its field once for each value."""
    parts = []
    for value in values:
        if isinstance(value, int):
            parts += [_whole_number(number << 3), _whole_number(value)]
        elif isinstance(value, float):
            parts += [_whole_number(number << 3 | 5), struct.pack("<f", value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [_whole_number(number << 3 | 2), _whole_number(len(data)), data]
    return b"".join(parts)


def _whole_number(value: int) -> bytes:
    """Seven bits to a byte, lowest first. The eighth says that more follow."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _whole_number(value >> 7)
