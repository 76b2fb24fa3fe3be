import io
import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers import layout, ocr, pdf, picture, read
from deskhand.readers.layout.page import Frame, Page, Span
from deskhand.readers.ocr import vietnamese
from deskhand.readers.split import split
from tests.conftest import lacking

STYLES = getSampleStyleSheet()
GRID = [("GRID", (0, 0), (-1, -1), 1, "black")]
BOLD_HEAD = [("FONT", (0, 0), (-1, 0), "Helvetica-Bold")]
FILLER = "Staff ask their manager in writing, at least two weeks before the first day of the leave. " * 3


def drawn(*pages, font="Helvetica", **options):
    """Build a PDF. Each page lists (x, y, text) or (x, y, text, size) tuples, pictures and drawing functions."""
    canvas = Canvas(None, **options)
    for page in pages:
        for item in page:
            canvas.saveState()
            canvas.setFont(font, 10)
            if isinstance(item, Image.Image):
                canvas.drawImage(ImageReader(item), 0, 0, 595, 842)
            elif callable(item):
                item(canvas)
            else:
                x, y, text, size = (*item, 10)[:4]
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
            canvas.restoreState()
        canvas.showPage()
    return canvas.getpdfdata()


def typeset(*story, each_page=lambda canvas, document: None, **options):
    """Build a flowing PDF. Each string is a paragraph in ReportLab's markup, or a heading if it starts with #."""
    file = io.BytesIO()
    flowables = [prose(each) if isinstance(each, str) else each for each in story]
    SimpleDocTemplate(file, **options).build(flowables, each_page, each_page)
    return file.getvalue()


def prose(text):
    level = len(text) - len(text.lstrip("#"))
    return Paragraph(text[level:], STYLES[f"Heading{level}" if level else "BodyText"])


def edited(content, edit):
    document, file = pypdfium2.PdfDocument(content), io.BytesIO()
    for page in document:
        edit(page)
    document.save(file)
    document.close()
    return file.getvalue()


def dejavu():
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    if font is None:
        lacking("the DejaVu Sans font: install fonts-dejavu-core")
    registerFont(TTFont("DejaVu", font))
    return font


def scan(*lines, font=None):
    image = Image.new("L", (900, 600), "white")
    for at, line in enumerate(lines):
        for column, cell in enumerate(line.split("|")):
            ImageDraw.Draw(image).text(
                (60 + 280 * column, 100 + 60 * at), cell, font=font or ImageFont.load_default(32)
            )
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def text_of(content):
    return "\n".join(piece.text for piece in read("a.pdf", content).pieces)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "installed", lambda: False)


@pytest.fixture
def with_ocr():
    if not ocr.installed():
        lacking("the ocr extra")


# Figures keep their meaning.


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("The fee is $25<super>1</super> a year.", "The fee is $25¹ a year."),
        ("It is 25<super>12</super>, or 10<super>-6</super>.", "It is 25¹², or 10⁻⁶."),
        ("It is 1,250.50<super>(2)</super> for 9 m<super>2</super>/s.", "It is 1,250.50⁽²⁾ for 9 m²/s."),
        ("It is 25<super>a</super>, or 2<super>10</super>.", "It is 25^a, or 2¹⁰."),
        ("Pay 5<super>1,2</super> by the 1<super>st</super>.", "Pay 5¹,² by the 1st."),
        ("H<sub>2</sub>O is 101<sub>2</sub> here.", "H₂O is 101₂ here."),
        ("<super>1</super>25 cards are free.", "¹25 cards are free."),
        ("The fee is 25<font size=10><super size=10 rise=4>1</super></font> now.", "The fee is 25¹ now."),
    ],
)
def test_raised_and_lowered_text_is_no_part_of_a_figure(markup, expected):
    assert text_of(typeset(markup)) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("The notice is <strike>30</strike> 60 days.", "The notice is 60 days."),
        ("It costs <strike>25</strike>40 euros.", "It costs 40 euros."),
        ("It is <strike kind='double'>not at all in any way</strike> due.", "It is due."),
        (f"Kept. <strike>{FILLER}</strike> Also kept.", "Kept. Also kept."),
        ("The fee is <strike>5</strike> 7.", "The fee is 7."),
    ],
)
def test_struck_text_is_left_out_and_reported(markup, expected):
    reading = read("a.pdf", typeset(markup))
    assert " ".join(reading.pieces[0].text.split()) == expected
    assert reading.warning == "Struck-out text on page 1 was left out."


def test_a_strike_out_annotation_strikes_and_comments_are_reported():
    left = 72 + stringWidth("The notice is ", "Helvetica", 10)

    def mark(canvas):
        canvas.highlightAnnotation("Agreed by phone", (left, 697, left + 11, 709))

    reading = read("a.pdf", drawn([(72, 700, "The notice is 30 60 days."), mark]).replace(b"/Highlight", b"/StrikeOut"))
    assert reading.pieces[0].text == "The notice is 60 days."
    assert reading.warning == "Struck-out text on page 1 was left out. Comments and stamps on page 1 were left out."


def test_underlines_and_long_lines_strike_nothing():
    assert read("a.pdf", typeset("The fee is <u>40 euros</u>.")).warning == ""
    assert text_of(drawn([(200, 700, "Peak 40"), lambda canvas: canvas.line(72, 703, 500, 703)])) == "Peak 40"


# No text is lost.


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_page_reads_like_an_upright_one(turn, rotation):
    table = Table([["Part", "Price"], ["Pump", "25.00"], ["Hose", "4.50"]], style=GRID)
    upright = typeset("#Warranty", "It lasts <strike>two</strike> three years, over 10<super>4</super> hours.", table)

    def rotate(page):
        matrix = pypdfium2.PdfMatrix().translate(-298, -421).rotate(turn).translate(421, 421)
        for each in page.get_objects(max_depth=1):
            each.transform(matrix)
        page.set_mediabox(0, 0, 842, 842)
        page.gen_content()
        page.set_rotation(rotation)

    assert read("a.pdf", edited(upright, rotate)) == read("a.pdf", upright)
    assert "It lasts three years, over 10⁴ hours.\nPart: Pump | Price: 25.00" in text_of(upright)


def test_text_in_two_directions_is_all_read():
    def sideways(canvas):
        canvas.rotate(90)
        canvas.drawString(300, -40, "Form 7, revised in May.")

    assert text_of(drawn([(72, 700, "The warranty lasts three years."), sideways])).splitlines() == [
        "The warranty lasts three years.",
        "Form 7, revised in May.",
    ]


@pytest.mark.parametrize("angle", [0, 30, 45, -60, 90])
def test_a_watermark_is_said_once_and_disturbs_nothing(angle):
    def stamp(canvas, document):
        canvas.saveState()
        canvas.translate(300, 720)
        canvas.rotate(angle)
        canvas.setFont("Helvetica-Bold", 70)
        canvas.setFillGray(0.85)
        canvas.drawCentredString(0, 0, "OLD DRAFT")
        canvas.restoreState()

    content = typeset("#Holidays", FILLER, PageBreak(), "#Sick leave", FILLER, each_page=stamp)
    assert [(piece.heading, piece.text) for piece in read("a.pdf", content).pieces] == [
        ("Holidays", f"{FILLER.strip()}\nOLD DRAFT"),
        ("Sick leave", FILLER.strip()),
    ]


def test_form_fields_stand_beside_their_labels():
    def fields(canvas):
        form = canvas.acroForm
        form.textfield(name="f1", value="Ivo Brandt", x=150, y=695, width=200, height=18)
        form.choice(name="f2", value="g", options=[("Gold", "g"), ("Tin", "t")], x=150, y=665, width=90, height=18)
        form.checkbox(name="f3", checked=True, x=72, y=618, size=12)
        form.checkbox(name="f4", checked=False, x=172, y=618, size=12)
        form.radio(name="f5", value="a", selected=False, x=72, y=558, size=12)
        form.radio(name="f5", value="b", selected=True, x=172, y=558, size=12)
        form.textfield(name="f6", value="550", x=150, y=400, annotationFlags="hidden")

    labels = [(72, 700, "Name:"), (72, 670, "Plan:"), (90, 620, "Fire"), (190, 620, "Flood")]
    reading = read("a.pdf", drawn([*labels, (90, 560, "Monthly"), (190, 560, "Yearly"), fields]))
    assert reading.pieces[0].text == "Name: Ivo Brandt\nPlan: Gold\n☒ Fire | ☐ Flood\n☐ Monthly | ☒ Yearly"
    assert "Hidden" in reading.warning


@pytest.mark.parametrize(
    "tick",
    [
        lambda canvas: canvas.lines([(73, 699, 81, 707), (73, 707, 81, 699)]),
        lambda canvas: canvas.drawString(74, 699.5, "X"),
        lambda canvas: (canvas.setFont("ZapfDingbats", 9), canvas.drawString(73, 700, "✔")),
        lambda canvas: canvas.rect(74, 700, 6, 6, stroke=0, fill=1),
    ],
    ids=["crossed", "typed", "dingbat", "filled"],
)
def test_a_drawn_tick_box_differs_from_an_empty_one(tick):
    boxes = [lambda canvas: canvas.rect(72, 698, 10, 10), lambda canvas: canvas.rect(72, 678, 10, 10)]
    assert text_of(drawn([*boxes, tick, (88, 700, "Fire"), (88, 680, "Flood")])) == "☒ Fire\n☐ Flood"


def test_what_is_not_read_is_named():
    def photo(canvas):
        canvas.drawImage(ImageReader(scan("Chart")), 72, 200, 450, 300)

    document, file = pypdfium2.PdfDocument(drawn([(72, 700, "Typed."), photo], [])), io.BytesIO()
    document.new_attachment("terms.txt").set_data(b"Terms")
    document.save(file)
    document.close()
    warning = read("a.pdf", file.getvalue()).warning
    assert warning == "Pictures on page 1 were not read. Files attached to the PDF were not read."


def bars(canvas):
    for at, height in enumerate([40, 90, 65, 120]):
        canvas.rect(100 + 40 * at, 400, 25, height, stroke=0, fill=1)


def image_at(*place):
    return lambda canvas: canvas.drawImage(ImageReader(Image.new("L", (9, 9), 200)), *place)


@pytest.mark.parametrize(
    ("drawing", "matters"),
    [
        ([image_at(72, 400, 170, 120)], True),
        ([image_at(72, 400, 300, 200), (100, 500, "Peak")], True),
        ([image_at(72, 400 + 10 * strip, 300, 10) for strip in range(20)], True),
        ([bars], True),
        ([lambda canvas: canvas.lines([(100, 400, 180, 500), (180, 500, 260, 430), (260, 430, 340, 520)])], True),
        ([lambda canvas: [canvas.wedge(100, 400, 260, 560, 120 * at, 120) for at in range(3)]], True),
        ([image_at(72, 760, 90, 50)], False),
        ([image_at(0, 0, 595, 842), (72, 600, FILLER[:100]), (72, 588, FILLER[:100])], False),
        ([lambda canvas: canvas.roundRect(72, 400, 300, 200, 12)], False),
        ([lambda canvas: canvas.grid([72, 200, 300], [400, 450, 500, 600])], False),
    ],
    ids=["small", "labelled", "in strips", "bars", "line", "pie", "logo", "background", "frame", "rules"],
)
def test_pictures_and_drawn_charts_are_named_unlike_ornaments(drawing, matters):
    warning = read("a.pdf", drawn([*drawing, (72, 700, "Typed.")])).warning
    assert warning == ("Pictures on page 1 were not read." if matters else "")


# What the author hid.


def secret(canvas, mode=0):
    canvas.drawString(72, 650, "The floor is 550.", mode=mode)


@pytest.mark.parametrize(
    "hide",
    [
        lambda canvas: secret(canvas, mode=3),
        lambda canvas: (canvas.setFillGray(1), secret(canvas)),
        lambda canvas: (canvas.setFillAlpha(0), secret(canvas)),
        lambda canvas: (canvas.setFontSize(0.5), secret(canvas)),
        lambda canvas: (canvas.translate(900, 0), secret(canvas)),
        lambda canvas: (canvas.setFillColor("navy"), canvas.rect(60, 640, 200, 30, fill=1), secret(canvas)),
        lambda canvas: (secret(canvas), canvas.rect(70, 645, 200, 15, fill=1)),
        lambda canvas: (secret(canvas), canvas.setFillGray(1), canvas.rect(70, 645, 200, 15, fill=1, stroke=0)),
        lambda canvas: (secret(canvas), canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 70, 645, 200, 15)),
    ],
    ids=[
        "unpainted",
        "white",
        "clear",
        "tiny",
        "off the page",
        "as its ground",
        "blacked",
        "whited",
        "under a picture",
    ],
)
def test_hidden_text_is_left_out_and_reported(hide):
    reading = read("a.pdf", drawn([(72, 700, "The rate is 700."), hide]))
    assert [piece.text for piece in reading.pieces] == ["The rate is 700."]
    assert reading.warning == "Hidden or covered text on page 1 was left out."


def test_only_the_hidden_words_of_a_line_are_left_out():
    assert text_of(typeset("The rate is <font color=white>never under 550</font> agreed.")) == "The rate is agreed."
    left = 72 + stringWidth("Pay ", "Helvetica", 10)
    blacked = [(72, 700, "Pay 550 each day."), lambda canvas: canvas.rect(left, 697, 17, 12, fill=1, stroke=0)]
    assert text_of(drawn(blacked)) == "Pay each day."


@pytest.mark.parametrize("state", ["ON", "OFF"])
def test_a_layer_is_read_only_if_it_is_shown(state):
    stream = "BT /F 10 Tf 72 700 Td (The rate is 700.) Tj ET /OC /L BDC BT /F 10 Tf 72 650 Td (Or 550.) Tj ET EMC"
    content = f"""%PDF-1.5
1 0 obj <</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R]/D<</{state}[5 0 R]>>>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R
/Resources<</Properties<</L 5 0 R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
5 0 obj <</Type/OCG/Name(Notes)>> endobj
trailer <</Root 1 0 R>>"""
    assert ("550" in text_of(content.encode())) == (state == "ON")


@pytest.mark.parametrize(
    "show",
    [
        lambda canvas: (canvas.rect(60, 640, 200, 30, fill=1), canvas.setFillGray(1), secret(canvas)),
        lambda canvas: (secret(canvas), canvas.setFillColor("yellow", 0.4), canvas.rect(70, 645, 200, 15, fill=1)),
        lambda canvas: (canvas.linearGradient(0, 0, 600, 0, ("navy", "red")), canvas.setFillGray(1), secret(canvas)),
        lambda canvas: (canvas.drawImage(ImageReader(scan("x")), 60, 600, 200, 100), secret(canvas, mode=3)),
    ],
    ids=["white on black", "highlighted", "white on a gradient", "the text layer of a scan"],
)
def test_text_that_only_seems_hidden_is_read(show):
    reading = read("a.pdf", drawn([show]))
    assert (reading.pieces[0].text, reading.warning) == ("The floor is 550.", "")


# Tables.


@pytest.mark.parametrize("style", [GRID, [], BOLD_HEAD], ids=["ruled", "bare", "bold"])
@pytest.mark.parametrize("width", [None, 120])
@pytest.mark.parametrize("fee", ["{}.50", "Band {}"])
@pytest.mark.parametrize("repeat", [0, 1])
def test_a_table_keeps_its_labels_and_units_on_later_pages(width, style, fee, repeat):
    def margins(canvas, document):
        canvas.drawString(72, 810, "Acme price list")
        canvas.drawString(280, 30, f"Page {document.page} of 3")

    rows = [["Branch", "City", "Fee"], *([f"Shop {n}", f"Town{n}", fee.format(n)] for n in range(90))]
    table = Table(rows, width, style=style, repeatRows=repeat)
    pieces = read("a.pdf", typeset("(In thousands)", table, each_page=margins)).pieces
    assert {piece.page for piece in pieces} == {1, 2, 3}
    assert all("(In thousands)\n" in piece.text for piece in pieces)
    assert [line for piece in pieces for line in piece.text.splitlines() if "Shop" in line] == [
        f"Branch: Shop {n} | City: Town{n} | Fee: {fee.format(n)}" for n in range(90)
    ]


def test_a_new_table_on_the_next_page_has_its_own_labels():
    fees, hours = ([["Branch", label], ["Leeds", "5"], ["York", "6"]] for label in ("Fee", "Hours"))
    assert text_of(typeset(Table(fees, 90), PageBreak(), Table(hours, 90))).endswith("Branch: York | Hours: 6")


@pytest.mark.parametrize("value", ["{}00", "Lead {}"])
def test_rows_between_two_rules_stay_apart(value):
    rows = [["Month", "Town", "Orders"], *([f"Month {n}", f"Town {n}", value.format(n)] for n in range(1, 10))]
    rules = [("LINEBELOW", (0, row), (-1, row), 1, "black") for row in (0, 3, 6, 9)]
    assert text_of(typeset(Table(rows, 90, style=rules))).splitlines() == [
        f"Month: Month {n} | Town: Town {n} | Orders: {value.format(n)}" for n in range(1, 10)
    ]


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "bare"])
@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_a_wrapped_cell_stays_in_its_row(style, align):
    terms = "Covers fire and flood in the home, and theft from any locked car or shed nearby"
    rows = [["Plan", "Terms", "Fee"], *([name, prose(terms), "5"] for name in ("Gold", "Tin", "Lead"))]
    table = Table(rows, [60, 150, 60], style=[*style, *BOLD_HEAD, ("VALIGN", (0, 0), (-1, -1), align)])
    assert text_of(typeset(table)).splitlines() == [
        f"Plan: {name} | Terms: {terms} | Fee: 5" for name in ("Gold", "Tin", "Lead")
    ]


def test_a_statement_keeps_its_periods_units_and_sections():
    rows = [
        ["", "Three months", "", "Six months", ""],
        ["(In millions)", "2025", "2024", "2025", "2024"],
        ["Operating:", "", "", "", ""],
        *([f"    Item {n}", "$ 1,200", "(35)", "—", "4.5 %"] for n in range(9)),
        ["Cash", "1", "", "3", "4"],
    ]
    style = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    pieces = read("a.pdf", typeset("#Cash flows", "#Quarter", Table(rows, 80, style=style))).pieces
    assert len(pieces) > 2
    assert all("(In millions)\nOperating:\nItem" in piece.text for piece in pieces[:-1])
    assert pieces[0].text.splitlines()[3] == (
        "Item 0 | Three months 2025: $1,200 | Three months 2024: (35) | Six months 2025: — | Six months 2024: 4.5%"
    )
    assert pieces[-1].text.endswith("Cash | Three months 2025: 1 | Six months 2025: 3 | Six months 2024: 4")


def test_a_period_in_the_corner_of_a_header_is_said_once():
    rows = [["Year ended June 30,", "2025", "2024"], ["Sales", "1,200", "900"], ["Costs", "700", "600"]]
    assert text_of(typeset(Table(rows))).splitlines()[:2] == ["Year ended June 30,", "Sales | 2025: 1,200 | 2024: 900"]


def test_a_printed_sheet_has_its_heads_left_of_its_figures():
    heads = [(50 + 60 * at, 700, text) for at, text in enumerate(["Shop", "Zip", "Day", "Sum"])]
    cells = [(x, y, text) for y in (685, 670) for x, text in [(50, "A"), (155, "11"), (215, "12"), (275, "13")]]
    assert text_of(drawn(heads + cells)).splitlines()[0] == "Shop: A | Zip: 11 | Day: 12 | Sum: 13"


def test_a_form_may_have_two_pairs_on_a_line():
    rows = [["Name", "Mira Holt", "Team", "Sales"], ["Phone", "5550101", "Manager", "Ivo Brandt"]]
    assert text_of(typeset(Table(rows, 100))).splitlines()[1] == "Phone | 5550101 | Manager | Ivo Brandt"


def test_an_official_form_is_titled_by_the_largest_print_of_its_cover():
    def cover(canvas):
        for at, (line, size) in enumerate([("OFFICE OF TRADE", 14), ("FORM R", 12), ("RETURN", 14), ("ACME LTD", 20)]):
            canvas.setFont("Helvetica-Bold", size)
            canvas.drawCentredString(300, 700 - 60 * at, line)

    rule = [(40, 300, "Sign here."), (510, 200, "Date here.")]
    pages = ([(72, 500, f"Sales rose in each month of quarter {n}.")] for n in range(3))
    assert read("a.pdf", drawn([cover, *rule], *pages)).pieces[-1].heading == "ACME LTD"


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "bare"])
def test_names_and_values_have_no_header(style):
    rows = [["Owner", "Mira Holt"], ["Manager", "Ivo Brandt"], ["Staff", "12"]]
    assert text_of(typeset(Table(rows, 90, style=style))) == "Owner | Mira Holt\nManager | Ivo Brandt\nStaff | 12"


def test_a_word_among_figures_is_no_label():
    rows = [["Plan", "Town", "Fee"], ["Basic", "Leeds", "Free"], ["Plus", "York", "5"], ["Max", "Hull", "9"]]
    assert text_of(typeset(Table(rows, 90))).startswith("Plan: Basic | Town: Leeds | Fee: Free\nPlan: Plus")


# Reading order, titles and sections.


@pytest.mark.parametrize("lefts", [(50, 320), (30, 215, 400)])
def test_columns_are_read_one_after_the_other_under_their_title(lefts):
    columns = [[f"the column at {x} goes on in line {n}" for n in range(12)] for x in lefts]
    lines = [(x, 700 - 12 * n, column[n]) for n in range(12) for x, column in zip(lefts, columns, strict=True)]
    pieces = read("a.pdf", drawn([(50, 730, "Savings accounts", 22), *lines])).pieces
    assert {(piece.heading, piece.place, piece.page) for piece in pieces} == {("Savings accounts", "page 1", 1)}
    expected = " ".join(["Savings accounts", *(line for column in columns for line in column)])
    assert " ".join(piece.text for piece in pieces).split() == expected.split()


def test_two_columns_of_long_cells_are_a_table():
    rows = [
        ["Question", "Answer"],
        *([prose(f"Ask {n}. {FILLER[:90]}"), prose(f"Say {n}. {FILLER[:90]}")] for n in range(4)),
    ]
    lines = text_of(typeset(Table(rows, 200, style=[*BOLD_HEAD, ("TOPPADDING", (0, 0), (-1, -1), 8)]))).splitlines()
    assert lines[2] == f"Question: Ask 2. {FILLER[:89].strip()} | Answer: Say 2. {FILLER[:89].strip()}"


def test_running_heads_are_no_headings_and_are_said_once():
    def margins(canvas, document):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 805, "TABLE OF CONTENTS")
        canvas.drawString(290, 30, f"- {document.page} -")

    story = ["#Leave", "##Holidays", FILLER, PageBreak(), FILLER, PageBreak(), "##Sickness", FILLER, "#Pay", FILLER]
    pieces = read("a.pdf", typeset(*story, each_page=margins)).pieces
    assert [(piece.page, piece.heading) for piece in pieces] == [
        (1, "Leave > Holidays"),
        (2, "Leave > Holidays"),
        (3, "Leave > Sickness"),
        (3, "Pay"),
    ]
    assert "".join(piece.text for piece in pieces).replace(FILLER.strip(), "").strip() == "TABLE OF CONTENTS"


def test_numbered_divisions_nest_by_their_names():
    dejavu()
    lines = ["Chương I", "Quy định chung", "Điều 1. Phạm vi", "Áp dụng cho mọi người.", "Điều 2. Phí", "Miễn phí."]
    lines += ["Chương II", "Điều 3. Hiệu lực", "Từ hôm nay."]
    pieces = read("a.pdf", drawn([(72, 700 - 30 * at, line) for at, line in enumerate(lines)], font="DejaVu")).pieces
    assert [piece.heading for piece in pieces[-2:]] == ["Chương I > Điều 2. Phí", "Chương II > Điều 3. Hiệu lực"]


@pytest.mark.parametrize(
    ("stated", "heading"),
    [
        ("Acme travel policy", "Acme travel policy"),
        ("Acme travel policy 2019", ""),
        ("Invoice template", ""),
        ("Microsoft Word - travel.docx", ""),
    ],
)
def test_a_stated_title_counts_only_if_the_first_page_bears_it_out(stated, heading):
    content = typeset(
        "This is the travel policy of Acme, written in Microsoft Word.", PageBreak(), FILLER, title=stated
    )
    assert {piece.heading for piece in read("a.pdf", content).pieces} == {heading}


def test_a_word_broken_at_the_end_of_a_line_is_whole():
    lines = ["A long wait for the term of the full reim-", "bursement is usual with a plan that is long-", "term."]
    text = text_of(drawn([(72, 700 - 12 * at, line) for at, line in enumerate(lines)]))
    assert "full reimbursement is" in text and "long-term." in text


spans = st.builds(
    lambda left, row, width, size, bold: Span("", left, left + width, 150 + 6 * row, size, bold),
    st.sampled_from([50, 60, 200, 320, 330, 450]),
    st.integers(0, 40),
    st.sampled_from([10, 40, 110, 240, 480]),
    st.sampled_from([8, 10, 10, 14]),
    st.booleans(),
)
shapes = st.sampled_from(
    ["7{}", "(1,{})", "Name{}", "word{} goes on and on", "Total {}:", "Note 4 x{}", "(in millions) {}"]
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.tuples(spans, shapes), max_size=25), max_size=3))
def test_layout_loses_no_text(pages):
    marks = []
    for span, shape in (each for page in pages for each in page):
        marks.append(str(100 + len(marks)))
        span.text = shape.format(marks[-1])
    blocks = layout.blocks([Page(at, [Frame([span for span, _ in page], 842)]) for at, page in enumerate(pages, 1)])
    text = " ".join(f"{piece.heading} {piece.text}" for piece in split(blocks))
    assert [mark for mark in marks if mark not in text] == []


def test_what_only_looks_like_a_running_head_is_kept():
    text = text_of(drawn(*([(72, 800, f"Invoice {n}"), (72, 500, "2*3 a_b"), (72, 40, f"Due {n}")] for n in range(4))))
    assert all(f"Invoice {n}\n2*3 a_b\nDue {n}" in text for n in range(4))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_vietnamese_words_stay_whole(form):
    dejavu()
    sentence = "Khách hàng được đổi trả sản phẩm trong bảy ngày."
    assert text_of(drawn([(72, 700, unicodedata.normalize(form, sentence))], font="DejaVu")) == sentence


def test_a_chinese_word_stays_whole_across_lines():
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = [(72, 700, "我们为每一位客户提供免费维修，这就是瓴"), (72, 688, "泊计划。")]
    assert "瓴泊计划" in text_of(drawn(lines, font="STSong-Light"))


# Scans and pictures.


def test_pages_without_text_are_reported(without_ocr):
    reading = read("a.pdf", drawn([(72, 700, "Typed.")], [scan("Lost")], [scan("Lost"), (72, 40, "Scanned by Acme")]))
    assert [piece.text for piece in reading.pieces] == ["Typed.", "Scanned by Acme"]
    assert reading.warning.startswith("No text was found on pages 2-3.") and 'pip install ".[ocr]"' in reading.warning
    assert not read("a.pdf", drawn([scan("Lost")])).has_text


@pytest.mark.slow
def test_a_scan_is_read_by_ocr(with_ocr):
    page = Image.new("L", (900, 1270), "white")
    blank = page.copy()
    page.paste(scan("Refunds take 14 days"))
    reading = read("a.pdf", drawn([blank], [page]))
    assert [(piece.place, piece.text) for piece in reading.pieces] == [("page 2", "Refunds take 14 days")]
    assert "OCR read page 2" in reading.warning
    assert "No text was found on page 1" in reading.warning
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


@pytest.mark.slow
@pytest.mark.parametrize(("angle", "kind"), [(0, "PNG"), (2, "JPEG"), (90, "WEBP"), (180, "BMP"), (270, "GIF")])
def test_a_table_in_a_turned_picture_keeps_its_labels(with_ocr, angle, kind):
    image = scan("Branch|City|Fee", "North|Leeds|5.50", "South|Bath|7.25").rotate(angle, expand=True, fillcolor="white")
    [piece] = read(f"a.{kind.lower()}", saved(image, kind)).pieces
    assert piece.text == "Branch: North | City: Leeds | Fee: 5.50\nBranch: South | City: Bath | Fee: 7.25"


@pytest.mark.slow
def test_each_frame_of_a_tiff_is_a_page_and_clear_ground_is_white(with_ocr):
    clear = Image.new("RGBA", (900, 600))
    clear.putalpha(scan("Gate code 4471.").point(lambda value: 255 - value))
    pieces = read("a.tif", saved(clear, "TIFF", save_all=True, append_images=[scan("Open on Monday.")])).pieces
    assert [(piece.page, piece.text) for piece in pieces] == [(1, "Gate code 4471."), (2, "Open on Monday.")]


@pytest.mark.slow
def test_a_vietnamese_scan_keeps_its_accents_or_names_what_to_install(with_ocr, monkeypatch):
    if not vietnamese.installed():
        lacking("Tesseract: install tesseract-ocr and tesseract-ocr-vie")
    sentence = "Khách hàng được đổi sản phẩm trong 14 ngày."
    content = saved(scan(sentence, font=ImageFont.truetype(dejavu(), 32)))
    reading = read("a.png", content)
    assert [piece.text for piece in reading.pieces] == [sentence] and "Tesseract" not in reading.warning
    monkeypatch.setattr(vietnamese, "installed", lambda: False)
    assert "apt install tesseract-ocr tesseract-ocr-vie" in read("a.png", content).warning


def test_other_languages_are_not_taken_for_vietnamese():
    assert vietnamese.is_likely("Khách hàng đưc đi tr sn phm trong by ngày")
    assert not any(map(vietnamese.is_likely, [FILLER, "Le café est à côté de l'hôtel", "我们提供免费维修", "12 34"]))


def test_a_picture_without_ocr_names_the_extra(without_ocr):
    assert 'pip install ".[ocr]"' in read("a.png", saved(scan("Lost"))).warning


def test_broken_and_huge_pictures_are_refused(with_ocr, monkeypatch):
    content = saved(scan("Lost"))
    for broken in (b"not a picture", content[:200]):
        with pytest.raises(InputError, match="corrupt"):
            read("a.png", broken)
    monkeypatch.setattr(picture, "MAX_PIXELS", 1000)
    with pytest.raises(TooLarge, match="1,000 pixels"):
        read("a.png", content)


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
