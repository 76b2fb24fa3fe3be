import csv
import io
import unicodedata
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.errors import InputError, TooLarge
from deskhand.tables import csv_rows, decode, delimiter, find_header, sheets, workbook


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,price\nJosé,£5\n", "cp1252"),
        ("名称,价格\n苹果,5\n香蕉,3\n", "gb18030"),
        ("退款需要七天，請聯絡客戶服務中心。", "big5"),
        ("Kha\u0301ch ha\u0300ng đươ\u0323c đô\u0309i tra\u0309 sa\u0309n phâ\u0309m.", "cp1258"),
        ("đổi trả", "utf-16"),
        ("đổi trả", "utf-8-sig"),
        (unicodedata.normalize("NFD", "đổi trả"), "utf-8"),
        ("€5", "utf-8"),
        ("a\x00b đổi trả", "utf-8"),
        pytest.param("plain " * 100_000 + "đổi trả", "utf-8", id="late accents"),
    ],
)
def test_text_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_binary_is_not_text():
    with pytest.raises(InputError, match="not text"):
        decode(bytes(range(256)) * 20)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;b\n1,5;2,5\n3,5;4\n", ";"),
        ("Fees, by branch\n\na\tb\n1\t2\n", "\t"),
        ('a,b\n"x;y;z",2\n', ","),
        ("sep=|\na|b\n", "|"),
        ("Name;Fee, net\nA;1,5\nB;2,5\n", ";"),
        ("Name, first, last;Fee\nA, B, C;1\n", ";"),
        ("one column\nx\n", ","),
    ],
)
def test_the_delimiter_is_found(text, expected):
    assert delimiter(text) == expected


def test_excel_s_sep_line_is_not_a_row():
    assert list(csv_rows("sep=;\r\na;b\r\n\r\n1;2")) == [["a", "b"], [], ["1", "2"]]


def test_an_open_quotation_does_not_swallow_the_file():
    with pytest.raises(InputError, match="line 2"):
        list(csv_rows('a,b\n"open,1\nx,2\n'))


@given(
    st.lists(st.lists(st.text('ab"\né字1', min_size=1), min_size=3, max_size=3), min_size=1), st.sampled_from(",;\t|")
)
def test_written_rows_are_read_back(rows, mark):
    file = io.StringIO()
    csv.writer(file, delimiter=mark).writerows(rows)
    assert list(csv_rows(file.getvalue())) == rows


@pytest.mark.parametrize(
    ("text", "labels", "start"),
    [
        ("Name,Fee/A,5", "Name,Fee", 1),
        ("Name,Fee", "Name,Fee", 1),
        ("Name/A/B", "Name", 1),
        ("Fees,,/,,/Name,City,Fee/A,Hue,5", "Name,City,Fee", 3),
        ("Fees,Fees,Fees/Name,City,Fee/A,Hue,5", "Name,City,Fee", 2),
        ("Exported,2024-05-01/Name,City,Fee/A,Hue,5/B,Vinh,6", "Name,City,Fee", 2),
        ("Author,Ann//Name,City,Fee/A,Hue,5/B,Vinh,6", "Name,City,Fee", 3),
        ("Area,2023,2023,2024,2024/Area,H1,H2,H1,H2/N,1,2,3,4", "Area,2023 H1,2023 H2,2024 H1,2024 H2", 2),
        ("Area,2023,,2024,/,H1,H2,H1,H2/N,1,2,3,4", "Area,2023 H1,2023 H2,2024 H1,2024 H2", 2),
        (",Sales,Sales/Area,H1,H2/N,1,2", "Area,Sales H1,Sales H2", 2),
        ("Who,Contact,/,Desk,Email/Ann,east,a@x/Bo,west,b@x", "Who,Contact Desk,Contact Email", 2),
        ("Area,2023,2024/N,10,20/S,2010,30/W,7,8", "Area,2023,2024", 1),
        ("Area,2024-01,2024-02/N,10,20", "Area,2024-01,2024-02", 1),
        ("Name,Fee,Weight/,$,kg/A,5,6", "Name,Fee $,Weight kg", 2),
        ("Name,,Fee/,,$/A,x,6", "Name,column 2,Fee $", 2),
        ("Fee,Weight/NA,NA/5,6", "Fee,Weight", 1),
        ("Name,,City/Ann,Lee,Hue/Bo,Tran,Vinh", "Name,column 2,City", 1),
        ("Name,name,City/Ann,Lee,Hue/Bo,Tran,Vinh", "Name,name 2,City", 1),
        ("Name,Name,City/Ann,Lee,Hue/Bo,Tran,Vinh", "Name,Name 2,City", 1),
        ("Name,Fee,,/A,5,x,y/B,6,z,w", "Name,Fee,column 3,column 4", 1),
        ("Ann,Hue,30/Bo,Vinh,40", "column 1,column 2,column 3", 0),
        ("Ann,30,/Bo,40,x/Cy,50,y", "column 1,column 2,column 3", 0),
    ],
)
def test_the_header_is_found(text, labels, start):
    assert find_header([line.split(",") for line in text.split("/")]) == (labels.split(","), start)


@given(st.lists(st.lists(st.sampled_from(["", "a", "A", "b:", "$", 5, 2024, "column 1"]), max_size=5), max_size=7))
def test_every_column_gets_a_label_of_its_own(rows):
    labels, start = find_header(rows)
    assert len({label.casefold() for label in labels if label}) == max(map(len, rows), default=0)
    assert 0 <= start <= len(rows)


def test_sheets_have_typed_cells_and_filled_merges():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Fees")
    sheet["B2"], sheet["C2"], sheet["C3"], sheet["D2"], sheet["D3"] = "North", 5.0, 0.055, date(2024, 3, 1), True
    sheet["C3"].number_format = "0.0%"
    sheet.merge_cells("B2:B3")
    book.create_sheet("Hidden").append(["salary"])
    book["Hidden"].sheet_state = "hidden"
    assert list(sheets(saved(book))) == [("Fees", [["North", 5, date(2024, 3, 1)], ["North", 0.055, True]])]
    assert next(sheets(saved(book), percent_signs=True))[1][1] == ["North", "5.5%", True]


def test_a_stray_cell_is_refused_but_stray_formatting_is_not():
    book = openpyxl.Workbook()
    book.active["A1"] = "a"
    book.active["XFD1048576"].number_format = "0.00"
    assert list(sheets(saved(book))) == [("Sheet", [["a"]])]
    book.active["XFD1048576"] = "b"
    with pytest.raises(TooLarge, match="XFD1048576"):
        list(sheets(saved(book)))


def test_the_unzipped_size_is_capped(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNZIPPED", 10**6)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(10**6 + 1))
    with pytest.raises(TooLarge, match="unzips to over 1 MB"):
        list(sheets(file.getvalue()))
