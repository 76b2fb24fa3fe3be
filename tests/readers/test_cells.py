"""Tables in documents: lines that are stacked in cells, forms, and rows that the file marks as the header."""

import re
from html import escape

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from deskhand.readers import read
from tests.readers.test_containers import zipped
from tests.readers.test_office import saved

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{full}:1.0"'
    for name, full in {"office": "office", "table": "table", "text": "text", "draw": "drawing"}.items()
)


def word(rows, header_rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for at, (row, cells) in enumerate(zip(table.rows, rows, strict=True)):
        if at < header_rows:
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
        for cell, (first, *others) in zip(row.cells, cells, strict=True):
            cell.text = "" if first.startswith("@") else first
            if first.startswith("@"):
                control = f"<w:sdtContent><w:r><w:t>{first[1:]}</w:t></w:r></w:sdtContent>"
                cell.paragraphs[0]._p.append(parse_xml(f"<w:sdt {nsdecls('w')}>{control}</w:sdt>"))
            for line in others:
                cell.add_paragraph(line)
    return saved(document)


def slides(rows, _):
    deck = pptx.Presentation()
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(len(rows), len(rows[0]), 0, 0, 90, 90).table
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, lines in zip(row.cells, cells, strict=True):
            cell.text = "\n".join(lines)
    return saved(deck)


def open_document(kind, rows, header_rows):
    def cell(lines):
        texts = (re.sub("^@(.*)", r"<text:text-input>\1</text:text-input>", escape(line)) for line in lines)
        return f"<table:table-cell>{''.join(f'<text:p>{text}</text:p>' for text in texts)}</table:table-cell>"

    lines = [f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows]
    header = f"<table:table-header-rows>{''.join(lines[:header_rows])}</table:table-header-rows>" * bool(header_rows)
    body = f"<table:table>{header}{''.join(lines[header_rows:])}</table:table>"
    body = body if kind == "text" else f"<draw:page><draw:frame>{body}</draw:frame></draw:page>"
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = f"<office:document-content {SPACES}>{content}</office:document-content>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def rich_text(rows, header_rows):
    field = r"{\\field{\\*\\fldinst FORMTEXT {\\*\\formfield{\\fftype0}}}{\\fldrslt \1}}"
    text = r"{\rtf1\ansi "
    for at, row in enumerate(rows):
        text += r"\trowd" + r"\trhdr" * (at < header_rows) + "".join(rf"\cellx{n + 1}000" for n in range(len(row)))
        for lines in row:
            text += r"\pard\intbl " + r"\par ".join(re.sub("^@(.*)", field, line) for line in lines) + r"\cell "
        text += r"\row "
    return f"{text}}}".encode("cp1252")


def page(rows, header_rows):
    def cell(name, lines):
        texts = (re.sub("^@(.*)", r'<input value="\1">', line) for line in lines)
        return f"<{name}>{'<br>'.join(texts)}</{name}>"

    lines = ("".join(cell("th" if at < header_rows else "td", each) for each in row) for at, row in enumerate(rows))
    return f"<table>{''.join(f'<tr>{line}' for line in lines)}</table>".encode()


WRITERS = {
    "docx": word,
    "odt": lambda *table: open_document("text", *table),
    "rtf": rich_text,
    "html": page,
    "pptx": slides,
    "odp": lambda *table: open_document("presentation", *table),
}
TEXTS = ["docx", "odt", "rtf", "html"]


def reading(kind, table, header_rows=0):
    """Read a table whose rows are parted by `/`, its cells by `|` and their lines by `~`. `@` begins a form field."""
    rows = [[cell.split("~") for cell in row.split("|")] for row in table.split("/")]
    return read(f"a.{kind}", WRITERS[kind](rows, header_rows))


def rows_of(kind, table, header_rows=0):
    return "/".join(line for piece in reading(kind, table, header_rows).pieces for line in piece.text.splitlines())


@pytest.mark.parametrize("kind", WRITERS)
def test_stacked_lines_become_rows_in_every_format(kind):
    assert rows_of(kind, "|2024|2025/Pay~Tax~Bonus|31,000~4,200~900|33,000~~950") == (
        "Pay | 2024: 31,000 | 2025: 33,000/Tax | 2024: 4,200/Bonus | 2024: 900 | 2025: 950"
    )


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("~Pay~Tax|€~10~2|€~11~3", "A: € | B: €/Item: Pay | A: 10 | B: 11/Item: Tax | A: 2 | B: 3"),
        ("Pay~Tax|10~~2|11~~3", "Item: Pay | A: 10 | B: 11/Item: Tax | A: 2 | B: 3"),
        ("Hue|Day~Night|5 km~7 km", "Item: Hue | A: Day | B: 5 km/Item: Hue | A: Night | B: 7 km"),
        ("Pay~Tax|10~2|12", "Item: Pay | A: 10/Item: Tax | A: 2/B: 12"),
        (
            "Pay~Tax~~Gain~from tax|10~2|11~3~~~~7",
            "Item: Pay | A: 10 | B: 11/Item: Tax | A: 2 | B: 3/Item: Gain from tax | B: 7",
        ),
        ("Net~income|10~2|11~3", "Item: Net income | A: 10 2 | B: 11 3"),
        ("Sales~Doanh thu|10~(5%)|11~(6%)", "Item: Sales Doanh thu | A: 10 (5%) | B: 11 (6%)"),
        ("Ann~Cook|0901 234 567~0902 345 678|5", "Item: Ann Cook | A: 0901 234 567 0902 345 678 | B: 5"),
        ("Fast~Cheap|Loud~Heavy|5", "Item: Fast Cheap | A: Loud Heavy | B: 5"),
    ],
)
def test_only_lines_that_stand_level_with_names_become_rows(row, expected):
    assert rows_of("html", f"Item|A|B/{row}", 1) == expected


def test_lines_that_do_not_pair_up_are_listed_with_a_warning():
    found = reading("html", "Item|Cost/Pay~Tax~Net|10~200", 1)
    assert found.pieces[0].text == "Item: Pay; Tax; Net | Cost: 10; 200" and "could not be paired" in found.warning


@given(st.lists(st.tuples(st.sampled_from(["", "Pay", "Tax"]), st.booleans(), st.booleans()), min_size=2, max_size=7))
def test_no_stacked_figure_is_lost_or_moved_to_another_column(lines):
    a, b = ([f"{first}{at}" if line[first] else "" for at, line in enumerate(lines)] for first in (1, 2))
    row = "|".join(map("~".join, ([name for name, _, _ in lines], a, b)))
    found = rows_of("html", f"Item|A|B/End|3|4/{row}", 1)
    for label, figures in ("A", a), ("B", b):
        shown = re.findall(r"\d\d", " ".join(re.findall(rf"{label}: ([^|/]*)", found)))
        assert shown == list(filter(None, figures))


@pytest.mark.parametrize("kind", TEXTS)
def test_a_row_that_repeats_on_each_page_is_the_header(kind):
    assert rows_of(kind, "Plant|Soil/Fern|Peat/Rose|Loam", 1) == "Plant: Fern | Soil: Peat/Plant: Rose | Soil: Loam"
    assert (
        rows_of(kind, "Postage||/Kilos|1|2/Near|4|6/Far|5|7", 2) == "Kilos: Near | 1: 4 | 2: 6/Kilos: Far | 1: 5 | 2: 7"
    )


@pytest.mark.parametrize("kind", TEXTS)
def test_form_fields_show_which_cells_are_values(kind):
    assert rows_of(kind, "Guest|@Ann|Host|@Bo/Beds|@3|Nights|@4") == "Guest: Ann | Host: Bo/Beds: 3 | Nights: 4"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Manager|Ivo Brandt/Phone|555 0101/Room|12", "Manager | Ivo Brandt/Phone | 555 0101/Room | 12"),
        ("Name:~Phone:|Ann~123", "Name: | Ann/Phone: | 123"),
        ("Guest:||Nights:|2/Beds:|1|Cot:|", "Guest: | Nights: 2/Beds: 1 | Cot:"),
        (
            "姓 名|张三|性别|男|民族|汉|照片/住址|海淀区|海淀区|海淀区|电话|1380|照片",
            "姓 名: 张三 | 性别: 男 | 民族: 汉 | 照片/住址: 海淀区 | 电话: 1380 | 照片",
        ),
        (
            "Họ và tên|An|Giới tính|Nam/Số CCCD|0123|Dân tộc|Kinh",
            "Họ và tên: An | Giới tính: Nam/Số CCCD: 0123 | Dân tộc: Kinh",
        ),
        ("Name|Date/Ann|1 May/Phone|Room/555|4", "Name: Ann | Date: 1 May/Phone: 555 | Room: 4"),
        ("<b>Guest|Ann|<b>Host|Bo/<b>Beds|3|<b>Cots|4", "Guest: Ann | Host: Bo/Beds: 3 | Cots: 4"),
        (
            "Name|Description/Phone|Ten digits/Date|Day first",
            "Name: Phone | Description: Ten digits/Name: Date | Description: Day first",
        ),
        ("Name|Salary/Ann|5/Bo|6", "Name: Ann | Salary: 5/Name: Bo | Salary: 6"),
    ],
)
def test_a_form_keeps_its_pairs_and_a_table_its_header(table, expected):
    assert rows_of("html", table) == expected


def test_the_rows_of_a_repeating_section_are_read():
    document = docx.Document()
    table = document.add_table(3, 2)
    for at, text in enumerate(["Item", "Cost", "Tea", "1", "Gas", "2"]):
        table.cell(at // 2, at % 2).text = text
    section = parse_xml(f"<w:sdt {nsdecls('w')}><w:sdtContent/></w:sdt>")
    for row in table._tbl.tr_lst[1:]:
        section[0].append(item := parse_xml(f"<w:sdt {nsdecls('w')}><w:sdtContent/></w:sdt>"))
        item[0].append(row)
    table._tbl.append(section)
    assert read("a.docx", saved(document)).pieces[0].text == "Item: Tea | Cost: 1\nItem: Gas | Cost: 2"
