import gzip
import io
import zipfile
from datetime import date
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
import xlsxwriter
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from PIL import Image
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from deskhand.core.errors import InputError
from deskhand.readers import read
from deskhand.readers.blocks import Paragraph
from deskhand.readers.caveats import PICTURES
from deskhand.readers.slides import SlideShape, in_reading_order
from tests.readers.test_containers import zipped

FILES = Path(__file__).parent / "files"  # Invented documents, saved by LibreOffice.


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


def lines(reading):
    return [line for piece in reading.pieces for line in piece.text.splitlines()]


def fixture(name):
    return read(name, (FILES / name).read_bytes())


def word(*body, document=None):
    document = document or docx.Document()
    for element in list(parse_xml(f"<w:body {nsdecls('w', 'm', 'r', 'c', 'a', 'wp')}>{''.join(body)}</w:body>")):
        document.element.body[-1].addprevious(element)
    return read("a.docx", saved(document))


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, data="", result=""):
    parts = [
        f'<w:fldChar w:fldCharType="begin">{data and f"<w:ffData>{data}</w:ffData>"}</w:fldChar>',
        f"<w:instrText>{code}</w:instrText>",
        '<w:fldChar w:fldCharType="separate"/>',
        f"<w:t>{result}</w:t>",
        '<w:fldChar w:fldCharType="end"/>',
    ]
    return "".join(f"<w:r>{part}</w:r>" for part in parts)


def attach(document, name, kind, content):
    part = Part(PackURI(f"/word/{name}"), "application/xml", content, document.part.package)
    return document.part.relate_to(part, f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}")


@pytest.mark.parametrize(
    ("runs", "text", "warning"),
    [
        (run("25") + run("1", '<w:vertAlign w:val="superscript"/>'), "25¹", ""),
        (run("25") + run("1", '<w:position w:val="8"/>'), "25¹", ""),
        (run("25", "<w:dstrike/>") + run("40", '<w:strike w:val="0"/>'), "40", "Struck"),
        (run("800") + run("550", "<w:vanish/>"), "800", "Hidden"),
        (run("800") + run("550", '<w:color w:val="FFFFFF"/>'), "800", "Hidden"),
        (run("800", '<w:color w:val="FFFFFF"/><w:shd w:fill="000000"/>'), "800", ""),
        (f"<w:del><w:r><w:delText>11</w:delText></w:r></w:del><w:ins>{run('12')}</w:ins>", "12", "Struck"),
        (field("FORMCHECKBOX", "<w:checkBox><w:checked/></w:checkBox>") + run(" Fire"), "☒ Fire", ""),
        (field("FORMCHECKBOX", '<w:checkBox><w:default w:val="0"/></w:checkBox>') + run(" Flood"), "☐ Flood", ""),
        (
            field("FORMDROPDOWN", '<w:ddList><w:listEntry w:val="Tin"/><w:listEntry w:val="Gold"/></w:ddList>'),
            "Tin",
            "",
        ),
        (field("MERGEFIELD sum", result="48,000"), "48,000", ""),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/><w:t>5</w:t><w:noBreakHyphen/><w:t>7</w:t></w:r>', "☑5-7", ""),
        (
            "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>",
            r"\frac{1}{2}",
            "",
        ),
    ],
    ids=range(13),
)
def test_word_text_says_what_a_reader_sees(runs, text, warning):
    reading = word(f"<w:p>{runs}</w:p>")
    assert (lines(reading), reading.warning[:6]) == ([text], warning)


def test_word_text_hidden_by_its_style_is_left_out():
    document = docx.Document()
    document.styles.add_style("Secret", 1).font.hidden = True
    document.styles.add_style("Memo", 1).base_style = document.styles["Secret"]
    document.add_paragraph("550", "Memo").add_run("800").font.hidden = False
    assert lines(word(document=document)) == ["800"]


def test_word_clauses_keep_their_numbers_in_any_script():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for at, (start, kind, label) in enumerate([(11, "chineseCounting", "第%1条"), (1, "lowerLetter", "(%2)")])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    number = numbering.add_num(90).numId
    clause = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr></w:pPr>{}</w:p>'
    body = [clause.format(level, number, run(text)) for level, text in [(0, "总则"), (1, "范围"), (0, "费用")]]
    assert lines(word(*body, document=document)) == ["第十一条 总则", "(a) 范围", "第十二条 费用"]


def test_word_headers_are_read_once_and_page_numbers_are_not():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "QP-114, revision 7"
    page = parse_xml(f"<w:p {nsdecls('w')}>{run('Page ')}{field(' PAGE ', result='3')}</w:p>")
    document.sections[0].footer._element.append(page)
    document.add_paragraph("Sign in.")
    assert lines(word(document=document)) == ["Page header: QP-114, revision 7", "Sign in."]


def test_a_word_file_s_inserted_parts_and_charts_are_read_in_place():
    deck, sales = pptx.Presentation(), CategoryChartData()
    sales.categories = ["North"]
    sales.add_series("Sales", [7])
    chart = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, sales).chart
    document = docx.Document()
    page = attach(document, "chunk.html", "aFChunk", b"<p>On Monday.</p>")
    drawn = attach(document, "chart.xml", "chart", chart.part.blob)
    graphic = f'<wp:inline><a:graphic><a:graphicData><c:chart r:id="{drawn}"/></a:graphicData></a:graphic></wp:inline>'
    body = [f'<w:altChunk r:id="{page}"/>', f"<w:p><w:r><w:drawing>{graphic}</w:drawing></w:r></w:p>"]
    reading = word(*body, f"<w:p>{run('End.')}</w:p>", document=document)
    assert (lines(reading), reading.warning) == (["On Monday.", "Sales | North: 7", "End."], "")


@pytest.mark.parametrize("name", ["contract.doc", "contract.odt", "contract.rtf"])
def test_other_word_processor_formats_read_alike(name):
    reading = fixture(name)
    assert reading.pieces[-1].heading == "Service terms > Điều 2. Fees"
    assert {
        "Page header: Procedure QP-114, revision 7",
        "2.1 Notice is 45 days.",
        "Late fee is 40 euros.",
        "Term 12 months",
        GOLD,
        "Được đổi trả. 退款需要七天。",
    } <= set(lines(reading))
    assert "The fee is 25¹ euros, CO₂" in "".join(lines(reading)) and "remark" not in "".join(lines(reading))
    assert all(word in reading.warning for word in ("Hidden", "Struck", "Comments"))
    assert "☒ Fire ☐ Flood" in lines(reading) or "tick boxes" in reading.warning


def test_a_footnote_goes_with_its_sentence():
    assert lines(fixture("footnote.doc"))[0].endswith("50 euros. [Footnote: Not for orders to the islands.]")
    rtf = rb"{\rtf1 Free {\i now}.{\super\chftn}{\footnote\pard\plain{\super\chftn} Not abroad.}\par}"
    assert lines(read("a.rtf", rtf)) == ["Free now. [Footnote: Not abroad.]"]


def test_rtf_tick_boxes_are_read():
    box = rb"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres%d\ffdefres0}}}{\fldrslt }}"
    assert lines(read("a.rtf", rb"{\rtf1 %s Fire %s Flood\par}" % (box % 1, box % 25))) == ["☒ Fire ☐ Flood"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xls", b"<html><table><tr><th>Plan<th>Fee<tr><td>Gold<td>5</table>"),
        ("a.xls", b"Plan\tFee\nGold\t5\n"),
        ("a.doc", rb"{\rtf1 Plan: Gold | Fee: 5\par}"),
        ("a.doc", b"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Plan: Gold | Fee: 5"),
    ],
)
def test_an_export_with_an_old_office_suffix_is_read_as_what_it_is(name, content):
    assert lines(read(name, content)) == ["Plan: Gold | Fee: 5"]


@pytest.mark.parametrize("name", ["prices.xls", "prices.ods"])
def test_cells_are_read_as_shown_and_hidden_ones_are_named(name):
    reading = fixture(name)
    assert lines(reading) == [
        "Item: Desk | Price: $1,200 | Code: 00123 | Rate: 5.5% | From: 2025-03-01 | Note: 25¹",
        "Item: Lamp | Price: ¥150,000 | Code: 00007 | Rate: 10.0% | From: 2025-04-01 | Note: 40",
        "Item: Sofa | Price: 900 € | Code: 00009 | Rate: 20.0%",
    ]
    assert all(part in reading.warning for part in ("(4)", "(C)", "hidden sheet Pay", "Struck", "Comments"))


def test_an_xlsx_file_s_rich_text_errors_and_uncalculated_formulas():
    book = openpyxl.Workbook()
    fee = CellRichText(
        TextBlock(InlineFont(strike=True), "20"), "25", TextBlock(InlineFont(vertAlign="superscript"), "1")
    )
    for row in [["Item", "Fee", "Cost", "Sum", "Share"], ["Desk", fee, 83, "=C2*2", "#DIV/0!"]]:
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = True
    reading = read("a.xlsm", saved(book))
    assert lines(reading)[0] == "Item: Desk | Fee: 25¹ | Share: #DIV/0!"
    assert "no saved result were left out (D2)" in reading.warning


def test_a_placeholder_result_of_zero_is_not_a_figure():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", "Qty", "Sum"])
        sheet.write_row(1, 0, ["Desk", 3, "=B2*200"])
        sheet.set_header('&L&"Arial,Bold"&12Draft&RPage &P of &N')
        sheet.insert_textbox("F2", "Prices end in May.")
    reading = read("a.xlsx", file.getvalue())
    assert lines(reading) == ["Item: Desk | Qty: 3", "Sum", "Prices end in May.", "Page header or footer: Draft"]
    assert "C2" in reading.warning


@pytest.mark.parametrize(
    ("is_hidden", "expected"), [(False, ["Trend", "Sheet1", "Jan | 4%"]), (True, ["Churn | Jan: 0.04"])]
)
def test_a_sheet_s_chart_repeats_only_the_figures_that_no_visible_cell_shows(is_hidden, expected):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        front, data = book.add_worksheet(), book.add_worksheet("Ann's data")
        data.write_row(0, 0, ["Jan", 0.04], book.add_format({"num_format": "0%"}))
        chart = book.add_chart({"type": "line"})
        chart.add_series({"name": "Churn", "categories": [data.name, 0, 0, 0, 0], "values": [data.name, 0, 1, 0, 1]})
        chart.set_title({"name": "Trend"})
        front.insert_chart(0, 0, chart)
        if is_hidden:
            data.hide()
    assert lines(read("a.xlsx", file.getvalue())) == expected


def test_each_table_on_a_sheet_has_its_own_title_and_labels():
    book = openpyxl.Workbook()
    top = [["Revenue", None, None, "Staff"], ["Area", "Q1", None, "City", "Count"], ["North", 100, None, "Hue", 7]]
    for row in [*top, [], ["Costs"], ["Area", "Q1"], ["North", 60]]:
        book.active.append(row)
    assert {(piece.heading, piece.text) for piece in read("a.xlsx", saved(book)).pieces} == {
        ("Sheet > Revenue", "Area: North | Q1: 100"),
        ("Sheet > Staff", "City: Hue | Count: 7"),
        ("Sheet > Costs", "Area: North | Q1: 60"),
    }


def test_slides_keep_figures_dates_and_numbers_and_leave_out_what_is_hidden():
    deck = pptx.Presentation()
    first, hidden, last = (deck.slides.add_slide(deck.slide_layouts[6]) for _ in range(3))
    paragraph = first.shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    for text, style in [("20", {"strike": "sngStrike"}), ("25", {}), ("1", {"baseline": "30000"})]:
        part = paragraph.add_run()
        part.text = text
        part._r.get_or_add_rPr().attrib.update(style)
    paragraph._p.get_or_add_pPr().append(parse_xml(f'<a:buAutoNum {nsdecls("a")} type="alphaLcParenR" startAt="2"/>'))
    first.shapes.add_textbox(-900, 0, 9, 9).text = "Parked"
    hidden.shapes.add_textbox(0, 0, 9, 9).text = "Secret"
    hidden.element.set("show", "0")
    churn, stores = CategoryChartData("0%"), XyChartData()
    churn.categories = [date(2025, 1, 1)]
    churn.add_series("Churn", [0.04])
    stores.add_series("Stores").add_data_point(340, 1625)
    last.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, churn)
    scatter = last.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 90, 9, 9, stores).chart
    scatter.value_axis.axis_title.text_frame.text = "Sales"
    reading = read("a.pptx", saved(deck))
    assert lines(reading) == ["b) 25¹", "Churn | 2025-01-01: 4%", "Stores | x: 340 | Sales: 1625"]
    assert "hidden: slide 2" in reading.warning and "Hidden text" in reading.warning


def test_an_opendocument_presentation():
    reading = fixture("plans.odp")
    assert [(piece.page, piece.heading, piece.text.splitlines()) for piece in reading.pieces] == [
        (1, "Plans", ["Basic", "9 euros", "Plus", "19 euros", "Max", "49 euros", "Notes: Smile."]),
        (3, "Churn", ["Churn | 2025-01-01: 0.04 | 2025-02-01: 0.07", "Plan: Gold | Short: 4% | Long: 5%"]),
        (4, "Fees", ["Fee 25¹ late 40", "1. Sign", "2. Wait"]),
    ]


def test_a_powerpoint_2003_file_keeps_its_slides_and_says_what_it_loses():
    reading = read("a.ppt", gzip.decompress((FILES / "plans.ppt.gz").read_bytes()))
    assert [(piece.page, piece.heading) for piece in reading.pieces] == [(1, "Plans"), (3, "Churn"), (4, "Fees")]
    assert "Notes: Smile." in lines(reading) and "Fee 25¹ late 30 40 [Perhaps struck out: 30]" in lines(reading)
    assert "hidden: slide 2" in reading.warning and "Save it as PPTX" in reading.warning
    assert sum("struck" in line for line in lines(reading)) == 1


@pytest.mark.parametrize(
    ("layout", "order"),
    [
        ([["Basic", "Plus"], ["9 euros", "19 euros"]], "Basic,9 euros,Plus,19 euros"),
        ([["Intro"], ["Pros", "Cons"], ["Fast", "Dear"], ["End"]], "Intro,Pros,Fast,Cons,Dear,End"),
        ([["Price", "9 euros"], ["Term", "12 months"]], "Price,9 euros,Term,12 months"),
    ],
)
@given(st.randoms())
def test_a_slide_is_read_as_a_person_reads_it_however_roughly_it_is_laid_out(layout, order, random):
    boxes = [
        SlideShape(
            left * 100 + random.uniform(-2, 2), top * 30 + random.uniform(-2, 2), 200 / len(row), 28, [Paragraph(text)]
        )
        for top, row in enumerate(layout)
        for left, text in enumerate(row)
    ]
    random.shuffle(boxes)
    assert ",".join(block.text for block in in_reading_order(boxes)) == order


def test_an_opendocument_text_box_on_the_page_is_read():
    source, file = zipfile.ZipFile(FILES / "contract.odt"), io.BytesIO()
    frame = b"<draw:frame><draw:text-box><text:p>Urgent.</text:p></draw:text-box></draw:frame></office:text>"
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"</office:text>", frame))
    assert lines(read("a.odt", file.getvalue()))[-1] == "Urgent."


def test_a_chart_s_categories_keep_both_their_levels():
    deck, sales = pptx.Presentation(), CategoryChartData()
    for year in (sales.add_category("2023"), sales.add_category("2024")):
        year.add_sub_category("H1")
        year.add_sub_category("H2")
    sales.add_series("Sales", [1, 2, 3, 4])
    chart = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, sales).chart
    expected = "Sales | 2023 H1: 1 | 2023 H2: 2 | 2024 H1: 3 | 2024 H2: 4"
    assert lines(read("a.pptx", saved(deck))) == [expected]
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        drawn = book.add_chart({"type": "line"})
        drawn.add_series({"values": "=Sheet1!A1:A4"})
        book.add_worksheet().insert_chart("E2", drawn)
    archive = zipfile.ZipFile(file)
    parts = {name: archive.read(name) for name in archive.namelist()} | {"xl/charts/chart1.xml": chart.part.blob}
    assert lines(read("a.xlsx", zipped(parts))) == [expected]


def test_an_opendocument_chart_s_category_is_given_once_although_its_levels_are_listed_too():
    levels = "<list><list-item><p/></list-item><list-item><p>H2</p></list-item></list>"
    header = "<table-row><c/><c><p>Sales</p></c></table-row>"
    chart = f"<chart><plot-area/>{header}<table-row><c><p>2023 H2</p>{levels}</c><c><p>2</p></c></table-row></chart>"
    deck = '<d><body><presentation><page><frame><object href="./a"/></frame></page></presentation></body></d>'
    content = zipped({"content.xml": deck, "a/content.xml": chart})
    assert lines(read("a.odp", content)) == ["Sales | 2023 H2: 2"]


def pictured(kind):
    """Return a file with some text and a picture."""
    Image.new("RGB", (90, 90)).save(picture := io.BytesIO(), "PNG")
    if kind == "docx":
        (document := docx.Document()).add_paragraph("Hi").add_run().add_picture(picture)
        return saved(document)
    if kind == "pptx":
        shapes = (deck := pptx.Presentation()).slides.add_slide(deck.slide_layouts[5]).shapes
        shapes.title.text = "Hi"
        shapes.add_picture(picture, 0, 0)
        return saved(deck)
    if kind == "xlsx":
        with xlsxwriter.Workbook(file := io.BytesIO()) as book:
            book.add_worksheet().write("A1", "Hi")
            book.worksheets()[0].embed_image("B1", "a.png", {"image_data": picture})
        return file.getvalue()
    return {"html": b'Hi <img src="a.png">', "md": b"Hi ![](a.png)", "rst": b"Hi\n\n.. image:: a.png"}[kind]


@pytest.mark.parametrize("kind", ["docx", "pptx", "xlsx", "html", "md", "rst"])
def test_a_file_says_that_it_has_pictures(kind):
    assert PICTURES.text in read(f"a.{kind}", pictured(kind)).warning


def test_an_icon_is_no_picture():
    assert read("a.html", b'Hi <img src="a.gif" width="1" height="1"><img src="b.png" height="16px">').warning == ""
