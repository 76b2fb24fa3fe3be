"""The text in a picture of a page. Needs the `ocr` extra, whose models come inside its wheel."""

import os
import threading
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

from deskhand.knowledge.blocks import Paragraph, unwrap

PIXELS = 2000
"""The longest side of a picture that the engine reads without shrinking it."""

_lock = threading.Lock()


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def is_prose(self) -> bool:
        return self.right - self.left > 10 * self.height

    def continues(self, other: "Line") -> bool:
        is_under = abs(self.top - other.bottom) < self.height and abs(self.left - other.left) < 3 * self.height
        return is_under and (self.is_prose or other.is_prose)

    def is_beside(self, other: "Line") -> bool:
        return abs(self.top - other.top) < self.height / 2


def installed() -> bool:
    return all(find_spec(module) for module in ("rapidocr", "onnxruntime"))


def paragraphs(picture: bytes) -> list[Paragraph]:
    with _lock:
        found = _engine()(picture)
    if not found.txts:
        return []
    boxes = zip(found.txts, found.boxes, strict=True)
    return arrange([Line(text, *corners.min(axis=0), *corners.max(axis=0)) for text, corners in boxes])


def arrange(lines: list[Line]) -> list[Paragraph]:
    """Lines come row by row across the page. Prose is followed down its column, and a table's cells along their row."""
    groups: list[list[Line]] = []
    for line in lines:
        if above := next((group for group in groups if line.continues(group[-1])), None):
            above.append(line)
        elif groups and not line.is_prose and line.is_beside(groups[-1][-1]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Paragraph(unwrap("\n".join(line.text for line in group))) for group in groups]


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to Microsoft unless this is set before its import.
    from rapidocr import RapidOCR

    # One thread, so that a long scan leaves the other cores to answers.
    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})
