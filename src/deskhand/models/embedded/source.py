"""Resolve an embedded model's name to its hub repository, and to the path of its file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from deskhand.core.errors import ConfigError

EMBEDDING_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
FORMS = (
    "Set LLM_MODEL to the path of a GGUF file, to a hub file as owner/repo/file.gguf, "
    "or to a hub repository of Llama or SmolLM3 safetensors as owner/repo."
)

_PART = r"\w[\w.+-]*"
_HUB_NAME = re.compile(rf"(?P<repo>{_PART}/{_PART})(?<!\.gguf)(?:/(?P<file>(?:{_PART}/)*{_PART}\.gguf))?", re.ASCII)


@dataclass(frozen=True)
class ModelFile:
    name: str
    path: Path
    repo: str = ""
    """The hub repository. It is empty for the user's own local file."""
    file: str = ""
    """The GGUF file in the repository. It is empty if the repository's safetensors are to be converted."""


def locate(name: str) -> ModelFile:
    if os.path.isfile(path := os.path.expanduser(name)):  # noqa: PTH111, PTH113 (Path's methods raise on odd names)
        return ModelFile(name, Path(path).absolute())
    if re.search(r"-\d{5}-of-\d{5}\.gguf$", name):
        raise ConfigError(f"{name} is one part of a model. Download every part, and set LLM_MODEL to the first's path.")
    if match := _HUB_NAME.fullmatch(name):
        cached = name.replace("/", "--").removesuffix(".gguf") + (".onnx" if name == EMBEDDING_MODEL else ".gguf")
        return ModelFile(name, user_cache_path("deskhand") / "models" / cached, match["repo"], match["file"] or "")
    raise ConfigError(f"The embedded model {name!r} is neither a file nor a name on the hub. {FORMS}")
