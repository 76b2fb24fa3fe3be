import io
import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge.readers import ocr, pdf, read
from tests.conftest import lacking


def drawn(*pages, font="Helvetica", **options):
    """Each page is a list of (x, y, text) or (x, y, text, size), and of pictures that fill it."""
    canvas = Canvas(None, **options)
    for page in pages:
        for item in page:
            if isinstance(item, Image.Image):
                canvas.drawImage(ImageReader(item), 0, 0, 595, 842)
            else:
                x, y, text, size = (*item, 10)[:4]
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
        canvas.showPage()
    return canvas.getpdfdata()


def scan(text):
    picture = Image.new("L", (1190, 1684), "white")
    ImageDraw.Draw(picture).text((100, 200), text, font=ImageFont.load_default(40))
    return picture


def text_of(content):
    return "\n".join(piece.text for piece in read("a.pdf", content).pieces)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "installed", lambda: False)


def test_columns_are_read_one_after_the_other_under_their_heading():
    left, right = (
        [f"the {side} column goes on in line {n} with more words and" for n in range(12)] for side in ("left", "right")
    )
    lines = [(x, 700 - 12 * n, column[n]) for n in range(12) for x, column in ((50, left), (320, right))]
    title, *body = read("a.pdf", drawn([(50, 730, "Savings accounts", 22), *lines])).pieces
    assert title.text == "Savings accounts"
    assert {(piece.heading, piece.place, piece.page) for piece in body} == {("Savings accounts", "page 1", 1)}
    assert " ".join(piece.text for piece in body).split() == " ".join(left + right).split()


@pytest.mark.parametrize("style", [[("GRID", (0, 0), (-1, -1), 1, "black")], []], ids=["ruled", "bare"])
@pytest.mark.parametrize("width", [None, 120])
def test_a_table_keeps_its_labels_on_later_pages(width, style):
    file = io.BytesIO()
    rows = [["Branch", "City", "Fee"], *([f"Shop {n}", f"Town{n}", f"{n}.50"] for n in range(90))]
    SimpleDocTemplate(file).build([Table(rows, width, style=style)])
    pieces = read("a.pdf", file.getvalue()).pieces
    assert {piece.page for piece in pieces} == {1, 2, 3}
    assert [line for piece in pieces for line in piece.text.splitlines()] == [
        f"Branch: Shop {n} | City: Town{n} | Fee: {n}.50" for n in range(90)
    ]


def test_what_only_looks_like_a_running_head_is_kept():
    text = text_of(drawn(*([(72, 800, f"Invoice {n}"), (72, 500, "2*3 a_b"), (72, 40, f"Due {n}")] for n in range(4))))
    assert all(f"Invoice {n}\n2*3 a_b\nDue {n}" in text for n in range(4))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_vietnamese_words_stay_whole(form):
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    if font is None:
        lacking("the DejaVu Sans font: install fonts-dejavu-core")
    registerFont(TTFont("DejaVu", font))
    sentence = "Khách hàng được đổi trả sản phẩm trong bảy ngày."
    assert text_of(drawn([(72, 700, unicodedata.normalize(form, sentence))], font="DejaVu")) == sentence


def test_a_chinese_word_stays_whole_across_lines():
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = [(72, 700, "我们为每一位客户提供免费维修，这就是瓴"), (72, 688, "泊计划。")]
    assert "瓴泊计划" in text_of(drawn(lines, font="STSong-Light"))


def test_pages_without_text_are_reported(without_ocr):
    reading = read("a.pdf", drawn([(72, 700, "Typed.")], [scan("Lost")], [scan("Lost"), (72, 40, "Scanned by Acme")]))
    assert [piece.text for piece in reading.pieces] == ["Typed.", "Scanned by Acme"]
    assert reading.warning == "No text was found on pages 2-3. To read scans by OCR, install deskhand[ocr]."
    with pytest.raises(InputError, match=r"page 1\b.*OCR"):
        read("a.pdf", drawn([scan("Lost")]))


def test_a_scan_is_read_by_ocr():
    if not ocr.installed():
        lacking("the ocr extra")
    reading = read("a.pdf", drawn([], [scan("Refunds take 14 days")]))
    assert [(piece.place, piece.text) for piece in reading.pieces] == [("page 2", "Refunds take 14 days")]
    assert "OCR read page 2." in reading.warning
    assert "No text was found on page 1" in reading.warning
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_ocr_follows_prose_down_and_tables_across():
    prose = [("A1", 0, 0, 200), ("B1", 250, 0, 450), ("A2", 0, 12, 50), ("B2", 250, 12, 450)]
    cells = [("Gold", 0, 60, 40), ("5", 250, 60, 260), ("Tin", 0, 72, 40), ("6", 250, 72, 260)]
    lines = [ocr.Line(text, left, top, right, top + 10) for text, left, top, right in prose + cells]
    assert [paragraph.text for paragraph in ocr.arrange(lines)] == ["A1 A2", "B1 B2", "Gold 5", "Tin 6"]


def test_encrypted_broken_and_overlong_files_are_refused(monkeypatch):
    page = [(72, 700, "Typed.")]
    with pytest.raises(InputError, match="encrypted"):
        read("a.pdf", drawn(page, encrypt="secret"))
    with pytest.raises(InputError, match="corrupt"):
        read("a.pdf", drawn(page)[:300])
    monkeypatch.setattr(pdf, "MAX_PAGES", 2)
    with pytest.raises(TooLarge, match="2 pages"):
        read("a.pdf", drawn(page, page, page))


def test_files_can_be_read_from_several_threads():
    files = [drawn([(72, 700, f"File {n}.")]) for n in range(24)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(text_of, files)) == [f"File {n}." for n in range(24)]
