"""What a model is sent of a picture or a page, and what is stored about the pictures that were not read."""

import io
import struct
import zipfile
import zlib

import docx
import pytest
from PIL import Image

from deskhand.core.errors import InputError, TooLarge
from deskhand.knowledge.page_drawing import LONGEST_SIDE, MOST_PIXELS, SHORTEST_SIDE, draw, media_type
from deskhand.readers import read
from deskhand.readers.blocks import ELSEWHERE
from tests.conftest import write
from tests.pictures import report, saved, screenshot


def drawn(content, page=1):
    return Image.open(io.BytesIO(draw(write("file", content), page, content.startswith(b"%PDF")).content))


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr("deskhand.readers.ocr.installed", lambda: False)


def test_a_photograph_is_turned_upright_and_loses_what_the_camera_noted():
    photograph, noted = Image.new("RGB", (300, 100), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 50, 100))
    noted.update({0x0112: 6, 0x010F: "TAMARIND"})  # The left edge is really the top.
    for format in "JPEG", "PNG", "WEBP", "TIFF":
        original = saved(photograph, format, exif=noted, icc_profile=b"TAMARIND", comment="TAMARIND")
        content, _ = draw(write("file", original), 1, False)
        image = Image.open(io.BytesIO(content))
        assert (image.size, image.info) == ((100, 300), {}) and b"TAMARIND" not in content
        assert max(image.getpixel((50, 20))) < 10 and min(image.getpixel((50, 280))) > 245


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGBA", "I;16", "CMYK"])
def test_every_kind_of_pixel_is_shown_as_a_viewer_would(mode):
    content = saved(Image.new(mode, (40, 40)), "JPEG" if mode == "CMYK" else "PNG")
    assert drawn(content).getpixel((5, 5)) == ((255,) if mode in ("LA", "RGBA", "CMYK") else (0,)) * 3


@pytest.mark.parametrize("size", [(1, 1), (1600, 1200), (30_000, 2), (400, 5000)])
def test_any_size_is_brought_within_the_providers_limits(size):
    width, height = drawn(screenshot(size=size)).size
    assert width * height <= MOST_PIXELS and SHORTEST_SIDE <= min(width, height) <= max(width, height) <= LONGEST_SIDE


def test_print_is_sent_as_png_and_a_photograph_as_jpeg():
    contents = screenshot(text="Error"), saved(Image.effect_noise((700, 700), 60).convert("RGB"), "BMP")
    assert [media_type(draw(write("file", one), 1, False).content) for one in contents] == ["image/png", "image/jpeg"]


def test_a_pdf_and_a_tiff_have_pages():
    fax = saved(Image.new("L", (50, 50)), "TIFF", save_all=True, append_images=[Image.new("L", (60, 40))])
    assert drawn(fax, 2).size == (60, 40)
    assert (0, 0, 255) in {colour for _, colour in drawn(report(), 2).getcolors(10_000)}
    for content, page in (report(), 3), (report(), 0), (fax, 3):
        assert draw(write("file", content), page, content != fax) == f"There is no page {page}. The last page is 2."


@pytest.mark.parametrize("side", [9000, 12_000, 60_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bomb_is_refused_by_its_header(side, no_ocr):
    """The file has the pixels of a small picture, so decoding it would fail with another message."""
    small, header = screenshot(), b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    bomb = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    assert "80,000,000 pixels" in draw(write("file", bomb), 1, False)
    with pytest.raises(TooLarge, match="80,000,000 pixels"):
        read("bomb.png", bomb)


def test_without_ocr_a_picture_or_a_scan_is_kept_unless_it_is_damaged(no_ocr):
    for name, content, pages in ("a.png", screenshot(), (1,)), ("a.pdf", report(""), (2,)):
        reading = read(name, content)
        assert (reading.unread_pictures, reading.has_text, len(reading.pieces)) == (pages, False, 1)
        assert "OCR" in reading.warning
    for content in screenshot()[:100], b"<html>Sign in</html>":
        with pytest.raises(InputError, match="corrupt"):
            read("a.png", content)


@pytest.mark.slow
def test_a_screenshot_of_one_line_is_read_and_a_narrower_strip_is_kept():
    line = Image.open(io.BytesIO(screenshot("white", "Error code 4507", (2600, 110)))).crop((0, 60, 2600, 96))
    assert "4507" in read("a.png", saved(line)).pieces[0].text
    assert not any(read("a.png", screenshot(size=size)).has_text for size in [(30_000, 2), (3, 5000), (8000, 80)])


def test_each_reader_s_caveat_about_pictures_becomes_a_fact():
    (word := docx.Document()).add_paragraph("See the chart.")
    word.add_picture(io.BytesIO(screenshot()))
    word.save(file := io.BytesIO())
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as members:
        members.writestr("Pictures on pages 1-99999999999.pdf", report())
    files = {"a.pdf": report(), "a.docx": file.getvalue(), "a.zip": archive.getvalue(), "a.md": b"Pictures on page 3"}
    found = [read(name, content).unread_pictures for name, content in files.items()]
    assert found == [(2,), (ELSEWHERE,), (ELSEWHERE,), ()]
