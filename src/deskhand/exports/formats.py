"""The formats, and the function that writes one. A writer and its libraries are imported only when it is used."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple

from deskhand.core.errors import DeskhandError, describe
from deskhand.core.events import Run
from deskhand.core.tables import WholeTable


class ExportFormat(NamedTuple):
    module: str
    """The module of this package that has the format's `write(contents)` function."""
    media_type: str


FORMATS = {
    "docx": ExportFormat("word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "xlsx": ExportFormat("excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": ExportFormat("csv", "text/csv; charset=utf-8"),
    "md": ExportFormat("markdown", "text/markdown; charset=utf-8"),
}


@dataclass(frozen=True)
class Material:
    """All that a file is made from. It holds only what the viewer may see."""

    run: Run
    charts: list[str] = field(default_factory=list)
    """The SVG of each of the run's charts."""
    tables: dict[str, WholeTable] = field(default_factory=dict)
    """The whole tables that the run's sources name, by id."""
    only_rows: bool = False
    """Whether the file gives the rows of the run's one source, without the answer."""
    is_public: bool = False
    """Whether the sources have been cut down to the values that the answer uses."""


def write(material: Material, format: str) -> bytes | DeskhandError:
    """Return the file's bytes. This runs in a `ProcessPool`, so an error is returned and not raised."""
    from deskhand.exports.contents import contents_of

    try:
        written: bytes = import_module(f"{__package__}.{FORMATS[format].module}").write(contents_of(material))
    except Exception as error:
        return DeskhandError(f"The {format} file could not be written. {describe(error)}")
    return written
