"""Opens pictures, and reads their text if OCR is installed. Each frame of a TIFF file is a page."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from deskhand.core.errors import InputError, TooLarge, how_to_install
from deskhand.readers import layout, ocr
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.ocr.scans import PIXELS, Scans

MAX_PIXELS = 80_000_000
MAX_PAGES = 500
NARROWEST = 100
"""How many times longer than wide a picture may be. OCR fails on a strip that it would shrink to nothing."""

_FORMATS = ("BMP", "GIF", "JPEG", "PNG", "TIFF", "WEBP")  # Pillow would run external programs for some other formats.


def blocks(content: bytes) -> Iterator[Block]:
    scans = Scans()
    with opened(content) as file:
        count = count_pages(file)
        is_animated = file.format not in ("TIFF", "MPO") and getattr(file, "is_animated", False)  # MPO has a preview.
        if ocr.installed():
            pages = [page for at in range(count) if (page := scans.read(_not_a_strip(as_shown(file, at)), at + 1))]
            yield from layout.blocks(pages)
            yield from scans.caveats()
        else:
            as_shown(file, 0)  # A damaged file is refused now, and not when a model is to see it.
            remedy = f"Pictures are read by OCR, which is an extra. {how_to_install('ocr')}"
            yield Caveat.about("page", range(1, count + 1), "No text was found on {}. " + remedy, are_pictures=True)
    if is_animated:
        yield Caveat("Only the first frame of the animation was read.")


@contextmanager
def opened(content: bytes) -> Iterator[Image.Image]:
    """Open a picture of any supported format, whatever its file is named. Pillow's errors in the block become ours."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as file:
            yield file
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_large() from error
    except (OSError, SyntaxError, EOFError) as error:
        raise InputError("The file is corrupt, or is not a picture. Open it and save it again as PNG.") from error


def count_pages(file: Image.Image) -> int:
    if (count := getattr(file, "n_frames", 1) if file.format == "TIFF" else 1) > MAX_PAGES:
        raise TooLarge(f"The file has over {MAX_PAGES:,} pages. Split it into smaller files.")
    return count


def as_shown(file: Image.Image, frame: int) -> Image.Image:
    """Return a frame as a viewer would show it.

    It is rotated as the camera noted, put on white where it is transparent, and stretched if its pixels are not square,
    as in a fax.
    """
    file.seek(frame)
    if file.width * file.height > MAX_PIXELS:
        raise _too_large()
    across, down = file.info.get("dpi", (1, 1))
    picture = ImageOps.exif_transpose(file)
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")  # It has 16 bits to a pixel.
    picture = picture.convert("RGBA")
    if down and 1.5 < across / down < 2.5:
        picture = picture.resize((picture.width, round(picture.height * across / down)))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)


def _not_a_strip(picture: Image.Image) -> Image.Image:
    """Return the picture, with white added if it is too narrow a strip for OCR."""
    if max(picture.size) <= NARROWEST * min(picture.size):
        return picture
    picture.thumbnail((PIXELS, PIXELS))
    right, below = (max(0, max(picture.size) // 4 - side) for side in picture.size)
    return ImageOps.expand(picture, (0, 0, right, below), "white")


def _too_large() -> TooLarge:
    return TooLarge(f"The picture has over {MAX_PIXELS:,} pixels. Save it smaller.")
