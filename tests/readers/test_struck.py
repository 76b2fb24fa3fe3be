"""Withdrawn text does not read as valid, however a format records it."""

import gzip
import io
import struct
import zipfile
from pathlib import Path

import olefile
import pytest
import xlsxwriter

from deskhand.readers import read
from deskhand.readers.slides import ppt_struck
from deskhand.readers.slides.ppt_struck import MARK, mark_struck

PLANS = gzip.decompress((Path(__file__).parent / "files/plans.ppt.gz").read_bytes())


def text_of(name, content):
    reading = read(name, content)
    return "\n".join(piece.text for piece in reading.pieces), reading.warning


def record(kind, body, *, is_container=False):
    return struct.pack("<HHI", 0xF * is_container, kind, len(body)) + body


def with_stream(change):
    """Return the sample presentation with its records changed. Their length must stay the same."""
    with olefile.OleFileIO(file := io.BytesIO(PLANS), write_mode=True) as compound:
        compound.write_stream("PowerPoint Document", change(compound.openstream("PowerPoint Document").read()))
    return file.getvalue()


def test_a_ppt_run_with_the_bit_in_its_style_is_left_out():
    plain = struct.pack("<IIHHI", 2, 0xF0000, 1, 32, 0xFE000000) + b"\0\0"
    struck = struct.pack("<IIHHHI", 2, 0x70100, 0x100, 1, 32, 0xFE000000)
    text, warning = text_of("a.ppt", with_stream(lambda stream: stream.replace(plain, struck)))
    assert "Fee 25¹ late 40\n" in text and "Struck-out" in warning


def shape(text, *runs):
    """Build a shape as PowerPoint saves it: its DrawingML copy has the styles, and a blank for each character."""
    body = "".join(f'<r><rPr strike="{strike}"/><t>{"_" * length}</t></r>' for length, strike in runs)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        archive.writestr("drs/shapexml.xml", f"<sp><txBody><p>{body}</p></txBody></sp>")
    options = record(0xF122, struct.pack("<HI", 0xC3A9, len(copy.getvalue())) + copy.getvalue())
    box = record(0xF00D, record(0x0FA0, text.encode("utf-16-le")), is_container=True)
    return record(0xF004, options + box, is_container=True)


@pytest.mark.parametrize(
    ("lengths", "left", "is_exact"), [((4, 2, 3), f"Phí {MARK * 2}四十元", True), ((4, 2, 9), MARK * 9, False)]
)
def test_a_ppt_run_that_is_struck_in_the_shape_s_copy_is_marked(lengths, left, is_exact):
    added = shape("Phí 25四十元", *zip(lengths, ["noStrike", "sngStrike", "noStrike"], strict=True))
    marked = mark_struck(with_stream(lambda stream: added.ljust(len(stream), b"\0")))
    with olefile.OleFileIO(marked.content) as compound:
        stream = compound.openstream(ppt_struck._STREAM).read()
    assert (left.encode("utf-16-le") in stream, marked.is_exact) == (True, is_exact)


def test_a_cell_s_first_part_has_the_cell_s_own_style():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet, struck, plain = book.add_worksheet(), book.add_format({"font_strikeout": True}), book.add_format()
        sheet.write_column(0, 0, ["Plan", "Gold", "Tin"])
        sheet.write(0, 1, "Fee")
        sheet.write_rich_string(1, 1, "25", plain, "40 euros", struck)
        sheet.write_rich_string(2, 1, "9", book.add_format({"bold": True}), " euros")
    assert text_of("a.xlsx", file.getvalue())[0] == "Plan: Gold | Fee: 40 euros\nPlan: Tin | Fee: 9 euros"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", '<p>It is <span class="text-decoration-line-through">25 </span>40.'),
        ("a.rst", "It is :strike:`25` 40."),
        ("a.rst", ".. role:: strike\n\nIt is :strike:`25` 40."),
        ("a.txt", "It is 2\u03365\u0336 40."),
        ("a.csv", "Plan,Fee\nGold,2\u03365\u033640"),
    ],
)
def test_text_formats(name, source):
    text, warning = text_of(name, source.encode())
    assert "40" in text and "2" not in text and "Struck-out" in warning
