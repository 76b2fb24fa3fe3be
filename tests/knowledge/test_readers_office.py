import io
import zipfile

import docx
import openpyxl
import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from deskhand.errors import InputError
from deskhand.knowledge.readers import read


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def fill(table, rows):
    for top, row in enumerate(rows):
        for left, text in enumerate(row):
            table.cell(top, left).text = text
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))


RATES = [["Plan", "Rate", ""], ["", "Short", "Long"], ["Gold", "4%", "5%"]]
GOLD = "Plan: Gold | Rate Short: 4% | Rate Long: 5%"


def test_word():
    document = docx.Document()
    document.add_heading("Handbook", 0)
    document.add_heading("Savings", 1)
    paragraph = document.add_paragraph("Đổi ")
    paragraph.add_run("tr").bold = True
    paragraph.add_run("ả")
    paragraph.add_run(" never").font.strike = True
    document.add_heading("Rates", 2)
    fill(document.add_table(3, 3), RATES)
    assert [(piece.heading, piece.text) for piece in read("a.docx", saved(document)).pieces] == [
        ("Handbook > Savings", "Đổi trả"),
        ("Handbook > Savings > Rates", GOLD),
    ]


def test_powerpoint():
    deck = pptx.Presentation()
    first, second, _, last = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (5, 6, 6, 5))
    first.shapes.title.text = "Rates"
    first.shapes.add_group_shape().shapes.add_textbox(0, 900, 9, 9).text = "Below"
    fill(first.shapes.add_table(3, 3, 0, 100, 90, 90).table, RATES)
    first.notes_slide.notes_text_frame.text = "Smile."
    sales = CategoryChartData()
    sales.categories = ["North", "South"]
    sales.add_series("Sales", [7, 8])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, sales)
    last.shapes.title.text = "Thank you"
    reading = read("a.pptx", saved(deck))
    assert [(piece.place, piece.heading, piece.text) for piece in reading.pieces] == [
        ("slide 1", "Rates", f"{GOLD}\nBelow\nNotes: Smile."),
        ("slide 2", "", "Sales | North: 7 | South: 8"),
        ("slide 4", "", "Thank you"),
    ]
    assert "slide 3" in reading.warning


def test_rows_keep_their_labels_despite_a_title_a_merged_header_and_an_empty_sheet():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Rates")
    for row in [["Our rates"], [], *RATES[:2], *([f"P{n}", 0.045, n + 0.1 + 0.2] for n in range(60))]:
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = "0.0%"
    for cells in ("A1:C1", "A3:A4", "B3:C3"):
        sheet.merge_cells(cells)
    book.create_sheet("Notes").append(["Ask first."])
    *rates, notes = read("a.xlsx", saved(book)).pieces
    assert {(piece.place, piece.heading) for piece in rates} == {("sheet Rates", "Rates > Our rates")}
    assert [line for piece in rates for line in piece.text.splitlines()] == [
        f"Plan: P{n} | Rate Short: 4.5% | Rate Long: {n}.3" for n in range(60)
    ]
    assert (notes.place, notes.heading, notes.text) == ("sheet Notes", "Notes", "Ask first.")


@pytest.mark.parametrize(
    ("name", "make"), [("a.docx", docx.Document), ("a.pptx", pptx.Presentation), ("a.xlsx", openpyxl.Workbook)]
)
def test_broken_encrypted_and_blank_files_are_refused(name, make):
    whole = saved(make())
    garbled = io.BytesIO()
    with zipfile.ZipFile(garbled, "w") as archive:
        for member in zipfile.ZipFile(io.BytesIO(whole)).namelist():
            archive.writestr(member, "<broken")
    encrypted = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)  # Office encrypts into a compound file.
    cases = [(whole[:2000], "corrupt"), (garbled.getvalue(), "corrupt"), (encrypted, "encrypted"), (whole, "no text")]
    for content, cause in cases:
        with pytest.raises(InputError, match=cause):
            read(name, content)
