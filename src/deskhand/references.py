"""Find the Python object that a team file names."""

import importlib
import importlib.util
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from deskhand.errors import ConfigError
from deskhand.text import redact


def resolve(reference: Any) -> Any:
    """Load `file.py:name` or `package.module:name`. Anything but a string is the object already."""
    if not isinstance(reference, str):
        return reference
    where, _, name = reference.rpartition(":")
    try:
        module = _run_file(Path(where)) if where.endswith(".py") else importlib.import_module(where)
        return getattr(module, name)
    except Exception as error:
        raise ConfigError(redact(f"Cannot load {reference}: {type(error).__name__}: {error}")) from error


@cache
def _run_file(path: Path) -> ModuleType:
    """Each file runs once, and can import its neighbours. Two folders may each have a `tools.py`."""
    name = f"{path.stem}_{sha256(bytes(path)).hexdigest()[:8]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
