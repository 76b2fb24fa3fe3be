"""Convert the embedding model, a ModernBERT, from safetensors into an ONNX file of 8-bit integers, without PyTorch.

The graph takes the token numbers of one text, and gives its vector. The file's metadata holds the tokenizer.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import onnx
from gguf.utility import SafetensorsLocal
from gguf.vocab import bytes_to_unicode
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from deskhand.models.embedded import EMBEDDING_TOKENS

_RUNTIME_OPERATORS = "com.microsoft"
# An x86 processor without VNNI adds pairs of products in 16 bits, which weights of the full 8 bits would overflow.
_LARGEST_WEIGHT = 63


def convert(get: Callable[[str], Path], target: Path) -> None:
    """Write the model to `target`. `get` fetches one of the files of its hub repository."""
    config = json.loads(get("config.json").read_bytes())
    tokenizer = _tokenizer(json.loads(get("tokenizer.json").read_bytes()), config)
    graph = _Graph(config, get("model.safetensors"))
    states = _embeddings(graph)
    for layer in range(config["num_hidden_layers"]):
        states = _feed_forward(graph, _attention(graph, states, layer), layer)
    vector = _normalised(graph, states, "final_norm")
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])]
    outputs = [helper.make_tensor_value_info(vector, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, tokenizer)
    onnx.save(model, target, format="protobuf")


class _Graph:
    """An ONNX graph that is being built. As an input, a string names an earlier result, and an array is a constant."""

    def __init__(self, config: dict[str, Any], weights: Path) -> None:
        self.config = config
        self._tensors = SafetensorsLocal(weights).tensors
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        tensor = self._tensors[f"{name}.weight"]
        return gguf.dequantize(tensor.mmap_bytes(), gguf.GGMLQuantizationType[tensor.dtype]).reshape(tensor.shape)

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name


def _embeddings(graph: _Graph) -> str:
    table, scales = _quantise(graph.weight("embeddings.tok_embeddings"), 127)
    rows = graph.add("Cast", graph.add("Gather", table, "tokens"), to=TensorProto.FLOAT)
    return _normalised(graph, graph.add("Mul", rows, graph.add("Gather", scales, "tokens")), "embeddings.norm")


def _attention(graph: _Graph, states: str, layer: int) -> str:
    config, name = graph.config, f"layers.{layer}"
    normal = _normalised(graph, states, f"{name}.attn_norm") if layer else states
    needed = _integers(0), _integers(_tokens_needed(config, layer)), _integers(1)
    to_queries, to_keys, to_values = np.split(graph.weight(f"{name}.attn.Wqkv"), 3)
    queries = _rotated(graph, _linear(graph, graph.add("Slice", normal, *needed), to_queries), layer)
    keys = _rotated(graph, _linear(graph, normal, to_keys), layer)
    inputs = [queries, keys, _linear(graph, normal, to_values)]
    if _is_local(config, layer):
        inputs += ["", "", _window(graph, queries, keys)]
    heads = config["num_attention_heads"]
    attended = graph.add("MultiHeadAttention", *inputs, num_heads=heads, domain=_RUNTIME_OPERATORS)
    change = _linear(graph, attended, graph.weight(f"{name}.attn.Wo"))
    return graph.add("Add", graph.add("Slice", states, *needed), change)


def _is_local(config: dict[str, Any], layer: int) -> bool:
    """Return whether a token attends only to its neighbours in this layer."""
    return bool(layer % config["global_attn_every_n_layers"])


def _tokens_needed(config: dict[str, Any], layer: int) -> int:
    """Return how many of a layer's first outputs can affect the text's vector, which is the first token's state."""
    later = range(layer + 1, config["num_hidden_layers"])
    if all(_is_local(config, one) for one in later):
        return 1 + len(later) * int(config["local_attention"]) // 2
    return EMBEDDING_TOKENS


def _window(graph: _Graph, queries: str, keys: str) -> str:
    """Add the bias that keeps each token from attending to those that are not its neighbours."""
    places = np.arange(EMBEDDING_TOKENS)
    bias = np.where(abs(places[:, None] - places) > graph.config["local_attention"] // 2, -1e4, 0).astype(np.float32)
    lengths = graph.add("Concat", *(graph.add("Shape", one, start=1, end=2) for one in (queries, keys)), axis=0)
    return graph.add("Slice", bias[None, None], _integers(0, 0), lengths, _integers(2, 3))


def _rotated(graph: _Graph, states: str, layer: int) -> str:
    config, heads = graph.config, graph.config["num_attention_heads"]
    base = config["local_rope_theta" if _is_local(config, layer) else "global_rope_theta"]
    pairs = config["hidden_size"] // heads // 2
    angles = np.outer(np.arange(EMBEDDING_TOKENS), base ** (-np.arange(pairs) / pairs)).astype(np.float32)
    tables = np.cos(angles), np.sin(angles)
    return graph.add("RotaryEmbedding", states, _integers(0), *tables, num_heads=heads, domain=_RUNTIME_OPERATORS)


def _feed_forward(graph: _Graph, states: str, layer: int) -> str:
    name = f"layers.{layer}"
    normal = _normalised(graph, states, f"{name}.mlp_norm")
    gate, wide = (_linear(graph, normal, half) for half in np.split(graph.weight(f"{name}.mlp.Wi"), 2))
    gate = graph.add("QuickGelu", gate, alpha=1.0, domain=_RUNTIME_OPERATORS)  # With this alpha, it is SiLU.
    return graph.add("Add", states, _linear(graph, graph.add("Mul", gate, wide), graph.weight(f"{name}.mlp.Wo")))


def _normalised(graph: _Graph, states: str, name: str) -> str:
    return graph.add("LayerNormalization", states, graph.weight(name), epsilon=graph.config["norm_eps"])


def _linear(graph: _Graph, states: str, weight: NDArray[np.float32]) -> str:
    """Add a linear layer that first scales each token to the same range.

    Otherwise a few tokens with very large values would leave the rest no precision.
    """
    integers, scales = _quantise(weight, _LARGEST_WEIGHT)
    largest = graph.add("ReduceMax", graph.add("Abs", states), axes=[-1])
    scaled = graph.add("Div", states, largest)
    product = graph.add("DynamicQuantizeMatMul", scaled, integers.T, scales.ravel(), domain=_RUNTIME_OPERATORS)
    return graph.add("Mul", product, largest)


def _quantise(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Quantise the rows to integers of at most `largest`. Return those, and each row's scale for converting back."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-12) / largest
    scaled = rows / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales


def _integers(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


def _tokenizer(published: dict[str, Any], config: dict[str, Any]) -> dict[str, str]:
    """Return the tokenizer in the form that tiktoken takes, which needs no merges: they follow the tokens' order."""
    bytes_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    numbers = published["model"]["vocab"]
    return {
        "tokens": " ".join(bytes(map(bytes_of.__getitem__, token)).hex() for token in sorted(numbers, key=numbers.get)),
        "pattern": published["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"],
        "start": str(config["cls_token_id"]),
        "end": str(config["sep_token_id"]),
    }
