import base64
import io

import openpyxl
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from deskhand.knowledge.preview_drawing import matching
from tests.conftest import specialists

SENTENCE = "The replacement fee for a lost card is 50,000 dong."


def leaflet(rotation=0):
    """The same sentence is on both pages: at the top of the first, and at the foot of the second."""
    canvas = Canvas(file := io.BytesIO(), pagesize=(600, 600))
    for height in 450, 150:
        canvas.setPageRotation(rotation)
        canvas.drawString(100, height, SENTENCE if height == 450 else f"Again: {SENTENCE}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def price_list():
    book = openpyxl.Workbook()
    book.active.title = "Old"
    for sheet in book.active, book.create_sheet("Giá, 2026"):
        sheet.append(["Item", "Note", "Price"])
        for number in range(200):
            sheet.append([f"part{number}", "a | b: *c*" if number % 2 else None, number + len(sheet.title)])
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def http(each_database, serve):
    return serve(enforce_groups=True, specialists=specialists(a={"documents": True}))


def preview(http, passage, **params):
    cited = {"location": ", ".join(filter(None, (passage["source"], passage["place"]))), "excerpt": passage["text"]}
    return http.post(f"/documents/{passage['document_id']}/preview", json=cited, params=params)


def upload(http, name, content):
    [document] = http.post("/documents", files={"file": (name, content)}).json()["documents"]
    return http.get(f"/documents/{document['id']}/passages", params={"limit": 1000}).json()["passages"]


def test_a_pdf_s_page_is_drawn_with_marks_over_the_passage_s_ink(http):
    for rotation in 0, 90:
        passage = upload(http, f"fees, {rotation}.pdf", leaflet(rotation))[-1]
        page = preview(http, passage).json()["page"]
        image = Image.open(io.BytesIO(base64.b64decode(page["image"]))).convert("L")
        ink = image.point(lambda shade: 255 * (shade < 128)).getbbox()
        left, top, right, bottom = zip(*page["marks"], strict=True)
        marked = [edge * image.width for edge in (min(left), min(top), max(right), max(bottom))]
        assert (page["number"], page["count"], marked) == (2, 2, pytest.approx(ink, abs=15))

    http.patch(f"/documents/{passage['document_id']}", json={"groups": ["hr"]})
    assert [preview(http, passage, user_id="an", groups=groups).status_code for groups in ("", "hr")] == [404, 200]
    assert preview(http, passage | {"text": "It used to say this."}).json()["changed"]


def test_a_sheet_s_rows_come_with_their_neighbours_and_their_values_as_they_are(http):
    passage = next(one for one in upload(http, "prices.xlsx", price_list())[::-1] if "part101 " in one["text"])
    sheet = preview(http, passage).json()["sheet"]
    assert sheet["columns"] == ["Item", "Note", "Price"] and ["part101", "a | b: *c*", "110"] in sheet["rows"]
    assert sheet["cited"] == list(range(3, len(sheet["rows"]) - 3)) and len(sheet["cited"]) == passage["text"].count(
        "Item:"
    )
    [passage] = upload(http, "fees.csv", "Fee,Amount\nCard,50\n")
    assert preview(http, passage).json()["sheet"]["rows"] == [["Card", "50"]]
    [passage] = upload(http, "fees.md", SENTENCE)
    assert preview(http, passage).json() == {"page": None, "sheet": None, "changed": False}


@pytest.mark.parametrize(
    ("page", "excerpt", "marked"),
    [
        (
            "The fee is due. The card is re\x02placed in a day or two. The end.",
            "The card is replaced in a day or two.",
            "The card is re\x02placed in a day or two",
        ),
        ("Item 2025 2024\nCash 1,200 900\nDebt 70 80", "Item: Cash | 2025: 1,200 | 2024: 900", "Cash 1,200 900"),
        ("第一条。年假为十\n二天。第二条。", "年假为十二天。", "年假为十\n二天"),
        ("Nothing of it is here.", "The card is replaced in a day.", ""),
    ],
)
def test_only_the_passage_s_words_are_marked(page, excerpt, marked):
    assert "|".join(page[start:end] for start, end in matching(page, excerpt)) == marked
