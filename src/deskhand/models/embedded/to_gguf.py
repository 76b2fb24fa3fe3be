"""Convert a chat model's safetensors into a quantised GGUF file, one tensor at a time, without PyTorch."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Type
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray
from tqdm import tqdm  # type: ignore[import-untyped]

from deskhand.core.errors import ConfigError
from deskhand.models.embedded.architectures import Config, Unsupported, architecture_of, describe, head_size
from deskhand.models.embedded.source import FORMS

_STORED_AS = {"BF16": Type.BF16, "F16": Type.F16, "F32": Type.F32}
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class _Tensor:
    name: str
    source: LocalTensor
    type: Type

    @property
    def byte_shape(self) -> tuple[int, ...]:
        return gguf.quant_shape_to_byte_shape(self.source.shape, self.type)


def convert(model: str, names: Sequence[str], get: Callable[[str], Path], target: Path) -> None:
    """Convert a model from a hub repository, and write it to `target`.

    `get` fetches one of the repository's files, which `names` lists. The weights are fetched last, so an unsupported
    model is refused before the large download.
    """

    def read(name: str) -> str:
        if name not in names:
            raise Unsupported(f"it has no {name}")
        return get(name).read_text(encoding="utf-8")

    try:
        config = json.loads(read("config.json"))
        writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture_of(config)])
        describe(writer, config, read)
        tensors = _plan(config, [get(name) for name in names if name.endswith(".safetensors")])
    except Unsupported as error:
        raise ConfigError(f"{model} cannot be converted: {error}. {FORMS}") from error

    for tensor in tensors:
        size = int(np.prod(tensor.byte_shape))
        writer.add_tensor_info(tensor.name, tensor.byte_shape, np.dtype(np.uint8), size, tensor.type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for tensor in tqdm(tensors, f"Converting {model}", unit=" tensors", mininterval=1, delay=1):
        writer.write_tensor_data(_encode(tensor, config))
    writer.close()


def _plan(config: Config, files: Sequence[Path]) -> list[_Tensor]:
    names = gguf.get_tensor_name_map(architecture_of(config), config["num_hidden_layers"])
    tensors = []
    for file in files:
        for original, source in SafetensorsLocal(file).tensors.items():
            if "inv_freq" in original:  # llama.cpp computes these itself.
                continue
            name = names.get_name(original, try_suffixes=(".weight", ".bias"))
            if name is None or source.dtype not in _STORED_AS:
                raise Unsupported(f"its tensor {original} ({source.dtype}) is not a plain weight")
            tensors.append(_Tensor(name, source, _precision(name, source.shape)))
    return tensors


def _precision(name: str, shape: tuple[int, ...]) -> Type:
    if len(shape) == 1 or shape[-1] % 32:
        return Type.F32
    if name.startswith(("token_embd", "output")):
        return Type.Q8_0
    return Type.Q4_0


def _encode(tensor: _Tensor, config: Config) -> NDArray[np.uint8]:
    source = tensor.source
    count = source.shape[0] if len(source.shape) > 1 else 1
    encoded = np.empty(tensor.byte_shape, np.uint8).reshape(count, -1)
    with source.data_range.filename.open("rb") as file:
        file.seek(source.data_range.offset)
        for start in range(0, count, _ROWS_AT_ONCE):
            rows = encoded[start : start + _ROWS_AT_ONCE]
            stored = np.frombuffer(file.read(len(rows) * source.data_range.size // count), np.uint8)
            values = gguf.dequantize(stored.reshape(len(rows), -1), _STORED_AS[source.dtype])
            rows[:] = gguf.quantize(values, tensor.type).view(np.uint8)
    if ".attn_q." in tensor.name or ".attn_k." in tensor.name:
        # Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbours.
        by_half = encoded.reshape(-1, 2, head_size(config) // 2, encoded.size // source.shape[0])
        return by_half.swapaxes(1, 2).reshape(encoded.shape)
    return encoded
