"""Turn a publisher's XLM-RoBERTa weights into an int8 ONNX graph.

The graph reads one text at a time. That needs no padding or mask, and keeps a text's result
independent of its neighbours in a batch, which would share its int8 scale.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yanli.models import onnx_file
from yanli.models.catalog import CONFIG, GRAPH, SENTENCEPIECE, WEIGHTS, WORD_SCALES, WORDS, Head
from yanli.models.weights import Weights

_FUSED = "com.microsoft"  # The domain of onnxruntime's own operators.
_WORD_TABLE = "embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8192


def convert(source: Path, target: Path) -> None:
    """Fill the folder `target`. Unusable files in `source` raise ValueError, KeyError or TypeError."""
    config = json.loads((source / CONFIG).read_bytes())
    if config["model_type"] != "xlm-roberta" or config["hidden_act"] != "gelu":
        raise ValueError(f"{CONFIG} does not describe XLM-RoBERTa")
    weights = Weights(source / WEIGHTS)
    (target / GRAPH).write_bytes(graph_of(weights, config, "cls"))
    _write_words(weights, target)
    shutil.copyfile(source / SENTENCEPIECE, target / SENTENCEPIECE)


def graph_of(weights: Weights, config: dict[str, Any], head: Head) -> bytes:
    return _build(_Graph(weights, config), head)


def quantize(rows: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within the limit, and the scale that restores each row."""
    scales = (np.maximum(np.abs(rows).max(axis=1), 1e-12) / limit).astype(np.float32)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def _write_words(weights: Weights, target: Path) -> None:
    """Most of a multilingual model is this table. Kept out of the graph, it can stay on disk."""
    shape = weights.shape(_WORD_TABLE)
    table, scales = np.empty(shape, np.int8), np.empty(shape[0], np.float32)
    for first in range(0, shape[0], _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        table[rows], scales[rows] = quantize(weights.read(_WORD_TABLE, rows), 127)
    np.save(target / WORDS, table)
    np.save(target / WORD_SCALES, scales)


class _Graph:
    """Collects nodes. Each method takes the names of its inputs and returns the name of its output."""

    def __init__(self, weights: Weights, config: dict[str, Any]) -> None:
        self.weights = weights
        self.config = config
        self.nodes: list[bytes] = []
        self.constants: list[bytes] = []

    def constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(onnx_file.tensor(name, value))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights.read(name))

    def op(self, kind: str, *inputs: str, domain: str = "", **attributes: onnx_file.Attribute) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(onnx_file.node(kind, inputs, output, domain, attributes))
        return output

    def linear(self, x: str, name: str, *, bias: bool = True) -> str:
        # Seven bits: without VNNI, x86 sums pairs of products in 16 bits, and eight would overflow.
        matrix, scales = quantize(self.weights.read(f"{name}.weight"), 63)
        inputs = [x, self.constant(matrix.T), self.constant(scales)]
        if bias:
            inputs += ["", self.weight(f"{name}.bias")]  # The gap is the zero point, which is 0.
        return self.op("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def levelled_linear(self, x: str, name: str) -> str:
        """All tokens share one int8 scale, and in the feed-forward part a few huge ones drown the rest.

        Bringing them to one size first cuts a vector's error to a quarter.
        """
        peaks = self.op("ReduceMax", self.op("Abs", x), axes=[2])
        peaks = self.op("Max", peaks, self.constant(np.array(1e-6, np.float32)))
        product = self.linear(self.op("Div", x, peaks), name, bias=False)
        return self.op("Add", self.op("Mul", product, peaks), self.weight(f"{name}.bias"))

    def exact_linear(self, x: str, name: str) -> str:
        return self.op("Gemm", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def add_and_norm(self, x: str, skip: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        epsilon = float(self.config["layer_norm_eps"])
        return self.op("LayerNormalization", self.op("Add", x, skip), gain, bias, epsilon=epsilon)


def _build(graph: _Graph, head: Head) -> bytes:
    x = _embeddings(graph)
    layers = graph.config["num_hidden_layers"]
    for layer in range(layers):
        x = _layer(graph, x, f"encoder.layer.{layer}", first_only=head == "cls" and layer == layers - 1)
    x = graph.op("ReduceMean", x, axes=[1], keepdims=0)  # Of a single token, where only the first is kept.
    if head == "labels":
        x = graph.exact_linear(x, "labels")
    inputs = [
        onnx_file.port("words", "float32", [1, "tokens", graph.config["hidden_size"]]),
        onnx_file.port("positions", "int64", [1, "tokens"]),
        onnx_file.port("segments", "int64", [1, "tokens"]),
    ]
    output = onnx_file.port(x, "float32", [1, "width"])
    return onnx_file.model(
        onnx_file.graph("encoder", graph.nodes, graph.constants, inputs, output), {"": 17, _FUSED: 1}
    )


def _embeddings(graph: _Graph) -> str:
    # RoBERTa counts positions from just after its padding id.
    first = graph.config["pad_token_id"] + 1
    table = graph.weights.read("embeddings.position_embeddings.weight", slice(first, None))
    positions = graph.op("Gather", graph.constant(table), "positions")
    segments = graph.op("Gather", graph.weight("embeddings.token_type_embeddings.weight"), "segments")
    return graph.add_and_norm("words", graph.op("Add", positions, segments), "embeddings")


def _layer(graph: _Graph, x: str, name: str, *, first_only: bool) -> str:
    keys = graph.linear(x, f"{name}.attention.self.key")
    values = graph.linear(x, f"{name}.attention.self.value")
    if first_only:  # Nothing will read the other tokens, so most of the last layer's work can go.
        x = graph.op("Gather", x, graph.constant(np.zeros(1, np.int64)), axis=1)
    queries = graph.linear(x, f"{name}.attention.self.query")
    heads = graph.config["num_attention_heads"]
    seen = graph.op("MultiHeadAttention", queries, keys, values, domain=_FUSED, num_heads=heads)
    seen = graph.linear(seen, f"{name}.attention.output.dense")
    x = graph.add_and_norm(seen, x, f"{name}.attention.output")
    wide = graph.op("Gelu", graph.levelled_linear(x, f"{name}.intermediate.dense"), domain=_FUSED)
    return graph.add_and_norm(graph.levelled_linear(wide, f"{name}.output.dense"), x, f"{name}.output")
