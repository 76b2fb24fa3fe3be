"""Save exported files from the terminal. No file that is already there is ever overwritten."""

import os
from pathlib import Path

from deskhand.core.errors import InputError
from deskhand.core.file_names import unused_name
from deskhand.exports.formats import FORMATS


def check_target(path: Path) -> str:
    """Return the format that a file's suffix names. Raise if there is none, or if the file cannot be made."""
    format, file = path.suffix.lower().removeprefix("."), _expanded(path)
    if format not in FORMATS:
        raise InputError(f"Name a file that ends in one of .{', .'.join(FORMATS)}, such as answer.docx.")
    if os.path.lexists(file):
        raise InputError(f"{path} already exists. Choose another name, or delete it first.")
    if not (os.access(file.parent, os.W_OK) and file.parent.is_dir()):
        raise InputError(f"Cannot save {path}: {path.parent} is not a folder that you can write to.")
    return format


def save_new(path: Path, content: bytes) -> None:
    try:
        (file := _expanded(path)).parent.mkdir(exist_ok=True)
        with file.open("xb") as opened:
            opened.write(content)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}.") from None


def save_numbered(folder: Path, name: str, content: bytes) -> Path:
    """Save a file in the folder, with a number after its name if that is taken, and return its path."""
    path = folder / unused_name(Path(name).name, [file.name for file in folder.glob("*")])
    save_new(path, content)
    return path


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - `Path.expanduser` raises for a name such as ~draft.docx.
