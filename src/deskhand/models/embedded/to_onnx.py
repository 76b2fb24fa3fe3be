"""Convert the embedding model's GGUF file into an ONNX file of 8-bit integers, which runs faster on a CPU.

The graph takes the token numbers of one window of text, and gives a vector for each token. The file's metadata holds
the tokenizer.
"""

import base64
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper
from sentencepiece import sentencepiece_model_pb2

_RUNTIME_OPERATORS = "com.microsoft"
# An x86 processor without VNNI adds pairs of products in 16 bits, which weights of the full 8 bits would overflow.
_LARGEST_WEIGHT = 63


def convert(source: Path, target: Path) -> None:
    reader = _GgufReader(source)
    graph = _Graph(reader)
    states = _embeddings(graph, "tokens")
    for layer in range(graph.setting("block_count")):
        states = _attention(graph, states, f"blk.{layer}")
        states = _feed_forward(graph, states, f"blk.{layer}")
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])]
    outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, {"tokenizer": base64.b64encode(_tokenizer(reader)).decode()})
    onnx.save(model, target, format="protobuf")


class _GgufReader(gguf.GGUFReader):
    def _get(self, offset: int, dtype: DTypeLike, count: int = 1, override_order: str | None = None) -> NDArray[Any]:
        """Return a plain array.

        The library makes a `memmap` of each value, which takes gigabytes for this vocabulary.
        """
        return np.frombuffer(self.data, dtype, int(count), offset)


class _Graph:
    """An ONNX graph that is being built. As an input, a string names an earlier result, and an array is a constant."""

    def __init__(self, reader: gguf.GGUFReader) -> None:
        self._reader = reader
        self._tensors = {tensor.name: tensor for tensor in reader.tensors}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def setting(self, name: str) -> Any:
        return self._reader.fields[f"bert.{name}"].contents()

    def tensor(self, name: str) -> NDArray[np.float32]:
        return gguf.dequantize(self._tensors[name].data, self._tensors[name].tensor_type)

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name


def _embeddings(graph: _Graph, tokens: str) -> str:
    table, scales = _quantise(graph.tensor("token_embd.weight"), 127)
    rows = graph.add("Cast", graph.add("Gather", table, tokens), to=TensorProto.FLOAT)
    words = graph.add("Mul", rows, graph.add("Gather", scales, tokens))
    positions = graph.tensor("position_embd.weight") + graph.tensor("token_types.weight")[0]
    used = graph.add("Slice", positions, np.zeros(1, np.int64), graph.add("Shape", tokens, start=1))
    return _normalised_sum(graph, words, used, "token_embd_norm")


def _attention(graph: _Graph, states: str, layer: str) -> str:
    projections = [_linear(graph, states, f"{layer}.attn_{part}") for part in "qkv"]
    heads = graph.setting("attention.head_count")
    attended = graph.add("MultiHeadAttention", *projections, num_heads=heads, domain=_RUNTIME_OPERATORS)
    change = _linear(graph, attended, f"{layer}.attn_output")
    return _normalised_sum(graph, states, change, f"{layer}.attn_output_norm")


def _feed_forward(graph: _Graph, states: str, layer: str) -> str:
    wide = graph.add("Gelu", _linear_by_token(graph, states, f"{layer}.ffn_up"), domain=_RUNTIME_OPERATORS)
    change = _linear_by_token(graph, wide, f"{layer}.ffn_down")
    return _normalised_sum(graph, states, change, f"{layer}.layer_output_norm")


def _normalised_sum(graph: _Graph, first: str, second: str, name: str) -> str:
    weight, bias = graph.tensor(f"{name}.weight"), graph.tensor(f"{name}.bias")
    epsilon = graph.setting("attention.layer_norm_epsilon")
    return graph.add("LayerNormalization", graph.add("Add", first, second), weight, bias, epsilon=epsilon)


def _linear(graph: _Graph, states: str, name: str) -> str:
    return graph.add("Add", _product(graph, states, name), graph.tensor(f"{name}.bias"))


def _linear_by_token(graph: _Graph, states: str, name: str) -> str:
    """Add a linear layer that first scales each token to the same range.

    Otherwise a few tokens with very large values would leave the rest no precision.
    """
    largest = graph.add("ReduceMax", graph.add("Abs", states), axes=[-1])
    product = _product(graph, graph.add("Div", states, largest), name)
    return graph.add("Add", graph.add("Mul", product, largest), graph.tensor(f"{name}.bias"))


def _product(graph: _Graph, states: str, name: str) -> str:
    weights, scales = _quantise(graph.tensor(f"{name}.weight"), _LARGEST_WEIGHT)
    return graph.add("DynamicQuantizeMatMul", states, weights.T, scales.ravel(), domain=_RUNTIME_OPERATORS)


def _quantise(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Quantise the rows to integers of at most `largest`. Return those, and each row's scale for converting back."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-12) / largest
    scaled = rows / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales


def _tokenizer(reader: gguf.GGUFReader) -> bytes:
    """Return the tokenizer as a serialized SentencePiece model. The two formats number token types alike."""

    def field(name: str) -> Any:
        return reader.fields[f"tokenizer.ggml.{name}"].contents()

    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    for piece, score, kind in zip(field("tokens"), field("scores"), field("token_type"), strict=True):
        model.pieces.add(piece=piece, score=score, type=kind)
    model.pieces[field("unknown_token_id")].type = gguf.TokenType.UNKNOWN
    model.normalizer_spec.precompiled_charsmap = bytes(field("precompiled_charsmap"))
    return bytes(model.SerializeToString())
