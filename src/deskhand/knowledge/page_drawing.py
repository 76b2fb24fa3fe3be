"""Draw a PDF's page or a picture as models are shown it. This runs in a child process."""

import io
import math
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from deskhand.core.errors import InputError
from deskhand.readers import picture

MOST_PIXELS, LONGEST_SIDE = 1_500_000, 2000
"""Most providers shrink a larger picture themselves, and Claude refuses a longer side in a request with many."""
SHORTEST_SIDE = 32
"""A narrower picture is padded, since some models refuse it."""
PNG_BYTES = 500_000
"""PNG keeps small print sharp. A picture that needs more bytes than this is most likely a photograph, and gets JPEG."""


class DrawnPage(NamedTuple):
    content: bytes
    """A PNG or JPEG file that holds only pixels: no camera's notes, place or thumbnail."""
    pages: int
    """How many pages its file has."""


def media_type(content: bytes) -> str:
    return "image/png" if content.startswith(b"\x89PNG") else "image/jpeg"


def draw(path: Path, number: int, is_pdf: bool) -> DrawnPage | str:
    """Return the page with this number, counted from 1, or else the reason why it cannot be drawn."""
    try:
        image, count = (_of_pdf if is_pdf else _of_picture)(path, number)
        return DrawnPage(_encoded(image), count)
    except InputError as error:
        return str(error)
    except Exception:
        return "The page cannot be drawn."


def _of_pdf(path: Path, number: int) -> tuple[Image.Image, int]:
    import pypdfium2  # type: ignore[import-untyped]

    with pypdfium2.PdfDocument(path) as pdf:
        pdf.init_forms()
        _check_page(number, len(pdf))
        page = pdf[number - 1]
        return page.render(scale=_scale(*page.get_size())).to_pil().convert("RGB"), len(pdf)


def _of_picture(path: Path, number: int) -> tuple[Image.Image, int]:
    with picture.opened(path.read_bytes()) as file:
        _check_page(number, count := picture.count_pages(file))
        file.draft(None, _fitted(file))  # A large JPEG is then decoded at a fraction of its size.
        image = picture.as_shown(file, number - 1).convert("RGB")
    return image.resize(_fitted(image), Image.Resampling.LANCZOS, reducing_gap=3), count


def _check_page(number: int, count: int) -> None:
    if not 0 < number <= count:
        raise InputError(f"There is no page {number}. The last page is {count}.")


def _scale(width: float, height: float) -> float:
    return min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))


def _fitted(image: Image.Image) -> tuple[int, int]:
    """Return the size to which a picture is shrunk. A small one is not enlarged."""
    scale = min(1, _scale(*image.size))
    return max(1, int(image.width * scale)), max(1, int(image.height * scale))


def _encoded(image: Image.Image) -> bytes:
    lacking = [max(0, SHORTEST_SIDE - side) for side in image.size]
    image = ImageOps.expand(image, (0, 0, lacking[0], lacking[1]), "white")
    image.info.clear()
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    if file.tell() > PNG_BYTES:
        image.save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()
