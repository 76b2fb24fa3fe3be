import csv
import io
import unicodedata
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers.encoding import decode
from deskhand.readers.office import archive
from deskhand.readers.superscripts import raised
from deskhand.readers.tables import (
    csv_rows,
    delimiter,
    find_header,
    find_tables,
    number_tables,
    read_workbook,
)
from deskhand.readers.tables.number_format import number_format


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
        ("Ann,30", "column 1,column 2", 0),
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
    [fees] = [sheet for sheet in read_workbook(saved(book)) if any(map(any, sheet.rows))]
    assert [row[1:] for row in fees.rows[1:]] == [["North", 5, date(2024, 3, 1)], ["North", 0.055, True]]
    assert (fees.name, fees.shown(2, 2)) == ("Fees", "5.5%")


def test_a_stray_cell_is_refused_but_stray_formatting_is_not():
    book = openpyxl.Workbook()
    book.active["A1"] = "a"
    book.active["XFD1048576"].number_format = "0.00"
    assert [sheet.rows for sheet in read_workbook(saved(book))] == [[["a"]]]
    book.active["XFD1048576"] = "b"
    with pytest.raises(TooLarge, match="XFD1048576"):
        list(read_workbook(saved(book)))


def test_the_unzipped_size_is_capped(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNZIPPED", 10**6)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/workbook.xml", bytes(10**6 + 1))
    with pytest.raises(TooLarge, match="unzips to over 1 MB"):
        list(read_workbook(file.getvalue()))


@pytest.mark.parametrize(
    ("code", "number", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("@", 12, "12"),
        ("0%", 0.045, "4.5%"),
        ("0.0%", 1 / 3, "33.33%"),
        ("0.00", 1e-8, "0.00000001"),
        ('0.0"%"', 4.5, "4.5%"),
        ("00000", 123, "00123"),
        ("0.", 25, "25."),
        ("#,##0.", 1200, "1,200."),
        ("000-0000", 123456, "012-3456"),
        ("(###) ###-####", 5551234567, "(555) 123-4567"),
        ('"INV-"0000', 7, "INV-0007"),
        ('General" kg"', 2.5, "2.5 kg"),
        ('#,##0,"k"', 1234000, "1,234k"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', -1200.5, "-$1,200.50"),
        ("[Red]#,##0\\ [$₫-42A]", 50000, "50,000 ₫"),
        ("[$$-C09]0", 5, "A$5"),
        ("[$USD] 0", 5, "USD 5"),
        ('[>=1000000]$0.0,,"M";$0', 500, "$500"),
        ('0!.0,"万元"', 125000, "125000元"),
        ("0.00E+00", 1500000, "1500000"),
        ("# ?/?", 1.5, "1.5"),
        ('yyyy"年"m"月"', 45658, "2025-01-01"),
        (";;;", 5, ""),
    ],
)
def test_a_number_is_shown_with_its_meaning(code, number, shown):
    assert number_format(code).show(number) == shown


@given(st.integers(-(10**12), 10**12), st.sampled_from(["#,##0.00", '"$"0', "000000", "0.0 [$€-407]", "#,##0;(#,##0)"]))
def test_a_format_never_changes_a_typed_amount(cents, code):
    assert float(number_format(code).show(cents / 100).replace(",", "").replace("$", "").strip(" €")) == cents / 100


@pytest.mark.parametrize(
    ("text", "shown"), [("1", "¹"), ("-3", "⁻³"), ("1,2", "¹,²"), ("th", "th"), ("n", "^n"), ("1.5", "^(1.5)")]
)
def test_raised_text_stays_apart_from_the_figure_before_it(text, shown):
    assert raised(text) == shown


def test_a_sheet_tells_each_cell_s_currency_and_whether_it_is_hidden():
    book = openpyxl.Workbook()
    for amount, code in [(5, '"$"0'), (6, "[$¥-804]0"), (7, '0" VND"'), (8, '0" kg"'), (9, ";;;")]:
        book.active.append([None, amount, "x"])
        book.active.cell(book.active.max_row, 2).number_format = code
    book.active.column_dimensions["C"].hidden = book.active.row_dimensions[2].hidden = True
    [sheet] = read_workbook(saved(book))
    assert [sheet.currency(row, 1) for row in range(5)] == ["$", "¥", "VND", "", ""]
    assert (sheet.hidden_rows, sheet.hidden_columns, sheet.shown(4, 1)) == ({1}, {2}, "")


def test_a_page_header_keeps_its_ampersands_and_loses_its_codes():
    book = openpyxl.Workbook()
    book.active.append([1])
    book.active.oddHeader.center.text = "&BAT&&T R&&D"
    [sheet] = read_workbook(saved(book))
    assert sheet.margins[0] == "AT&T R&D"


@pytest.mark.parametrize("name", ["prices.xls", "prices.ods"])
def test_other_workbook_formats_tell_the_same(name):
    prices, pay = read_workbook((Path(__file__).parent / "files" / name).read_bytes())
    assert prices.rows[1][:6] == ["Desk", 1200, 83, 123, 0.055, date(2025, 3, 1)]
    assert [prices.currency(row, 1) for row in (1, 2, 4)] == ["$", "¥", "€"]
    assert (prices.hidden_rows, prices.hidden_columns, pay.hidden) == ({3}, {2}, True)


def grid(text):
    rows = [line.split(",") for line in text.split("/")]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Revenue/Area,Q1/N,1/S,2//Costs/Area,Q1/N,3", [0, 4]),
        ("Revenue/Area,Q1/N,1/Costs/Area,Q1/N,3", [0, 3]),
        ("Plan,Fee/Gold,5/Source: us//City,Staff/Hue,7", [0, 3]),
        ("Area,2023,2024/N,1,2//Costs/Area,2023,2024/N,3,4", [0, 2]),
        ("Plan,Fee/Gold,5//Area,2023,2024/N,3,4", [0, 2]),
        ("Name,City,Role/Ann,Hue,Cook//Rooms/Room,Use/Blue,Talks", [0, 2]),
        ("Fees/Plan,Fee/Gold,5//Fees/Plan,Fee/Tin,3", [0]),
        ("Plan,Fee/Gold,5//Plan,Fee/Tin,3", [0]),
        ("Plan,Fee/Gold,5//Tin,tbd/Zinc,6", [0]),
        ("Plan,Fee,Cap/Gold,5,6//Tin,1990,2010/Zinc,6,7", [0]),
        ("Plan,Fee/North/Gold,5//South/Tin,3/Zinc,4", [0]),
        ("Name,City/Ann,Hue//South/Bo,Vinh/Cy,Hue", [0]),
        ("Author,Ann/Exported,2024-05-01//Name,City,Fee/A,Hue,5", [0]),
    ],
)
def test_stacked_tables_are_told_apart(text, starts):
    assert [region.rows.start for region in find_tables(grid(text))] == starts


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Area,Q1,,Area,Q1/N,1,,S,2", [0, 3]),
        ("Fees,,,Staff/Plan,Fee,,City,Count/Gold,1,,Hue,2", [0, 3]),
        ("Area,Q1,,Q2,Q3/N,1,,2,3", [0]),
        ("Name,Age,,City,Score/Ann,30,,Hue,2", [0]),
    ],
)
def test_tables_side_by_side_are_told_apart(text, starts):
    assert [region.columns.start for region in find_tables(grid(text))] == starts


@given(st.lists(st.lists(st.sampled_from(["", "", "a", "b", "5", "2024"]), min_size=5, max_size=5), max_size=14))
def test_each_cell_is_in_one_table(rows):
    cells = [(row, column) for region in find_tables(rows) for row in region.rows for column in region.columns]
    assert sorted(cells) == [(row, column) for row in range(len(rows)) for column in range(5)]
    assert [row for _, row in number_tables(rows)] == rows


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Opłata za przelew wynosi 25 zł. Zwrot środków następuje w ciągu pięciu dni.", "cp1250"),
        ("Poplatek za převod činí 25 Kč. Peníze vrátíme během pěti dnů.", "cp1250"),
        ("Плата за перевод составляет 25 рублей.", "cp1251"),
        ("item,price\ntea,£3\ncake,£4\n", "cp1252"),
        ("Café crème, 3 €, à emporter", "cp1252"),
        ("转账手续费为二十五元。", "gb18030"),
    ],
)
def test_text_in_a_windows_encoding_is_read_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding)) == text
