"""What a model's name means, and where its GGUF file is kept."""

import re
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from deskhand.errors import ConfigError

FORMS = (
    "Set LLM_MODEL to the path of a GGUF file, to a hub file as owner/repo/file.gguf, "
    "or to a hub repository of Llama or SmolLM3 safetensors as owner/repo."
)

_PART = r"\w[\w.+-]*"
_HUB_NAME = re.compile(rf"(?P<repo>{_PART}/{_PART})(?<!\.gguf)(?:/(?P<file>(?:{_PART}/)*{_PART}\.gguf))?", re.ASCII)


@dataclass(frozen=True)
class Source:
    name: str
    path: Path
    repo: str = ""
    """Empty for a file of the user's own."""
    file: str = ""
    """The repository's GGUF file. Empty if its safetensors are to be converted."""


def locate(name: str) -> Source:
    path = Path(name).expanduser()
    if path.is_file():
        return Source(name, path.resolve())
    if match := _HUB_NAME.fullmatch(name):
        cached = name.replace("/", "--").removesuffix(".gguf") + ".gguf"
        return Source(name, user_cache_path("deskhand") / "models" / cached, match["repo"], match["file"] or "")
    raise ConfigError(f"The embedded model {name!r} is neither a file nor a name on the hub. {FORMS}")
