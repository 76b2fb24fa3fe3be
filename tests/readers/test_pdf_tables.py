"""Each test is one kind of layout that a table in a PDF has."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import PageBreak, Table

from deskhand.checks.figures import check
from deskhand.readers import layout, pdf, read
from deskhand.readers.blocks import Row
from deskhand.readers.layout.page import Box, Frame, Page, Span
from deskhand.readers.layout.wrapping import unwrapped
from deskhand.readers.split import split
from tests.checks.drafts import draft_of
from tests.readers.test_pdf import BOLD_HEAD, FILLER, GRID, bars, dejavu, drawn, prose, text_of, typeset

RIGHT = [("ALIGN", (1, 0), (-1, -1), "RIGHT")]
TIGHT = [("LEFTPADDING", (0, 0), (-1, -1), 1), ("RIGHTPADDING", (0, 0), (-1, -1), 1)]
UNCLEAR = "In a table on page 1, it is unclear which heads belong to which columns."


def lines_in(*story):
    return text_of(typeset(*story)).splitlines()


def placed(rows, lefts, top=700):
    """Return the cells as items for `drawn`, with each column at its place."""
    return [
        (x, top - 14 * at, text) for at, row in enumerate(rows) for x, text in zip(lefts, row, strict=False) if text
    ]


def tagged(rows):
    """Build a tagged PDF of one table. A cell is (tag, x, y, text), and may end in attributes such as "/RowSpan 2"."""
    cells = [cell for row in rows for cell in row]
    stream = "\n".join(
        f"/P <</MCID {at}>> BDC BT /F 10 Tf 12 TL {x} {y} Td ({text.replace('~', ') Tj T* (')}) Tj ET EMC"
        for at, (_, x, y, text, *_) in enumerate(cells)
    )
    numbers = iter(range(len(cells)))
    elements = []
    for at, row in enumerate(rows):
        own = [next(numbers) for _ in row]
        elements.append(f"{20 + at} 0 obj <</S/TR/P 6 0 R/K[{''.join(f'{50 + n} 0 R ' for n in own)}]>> endobj")
        for n, (tag, _, _, _, *more) in zip(own, row, strict=True):
            elements.append(f"{50 + n} 0 obj <</S/{tag}/P {20 + at} 0 R/Pg 3 0 R/K {n}/A<<{''.join(more)}>>>> endobj")
    parents = " ".join(f"{50 + n} 0 R" for n in range(len(cells)))
    return f"""%PDF-1.5
1 0 obj <</Type/Catalog/Pages 2 0 R/StructTreeRoot 5 0 R/MarkInfo<</Marked true>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/StructParents 0
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
5 0 obj <</Type/StructTreeRoot/K 6 0 R/ParentTree<</Nums[0[{parents}]]>>>> endobj
6 0 obj <</S/Table/P 5 0 R/K[{" ".join(f"{20 + at} 0 R" for at in range(len(rows)))}]>> endobj
{chr(10).join(elements)}
trailer <</Root 1 0 R>>""".encode()


# Tags.


def test_tags_state_heads_merged_cells_and_lines_that_positions_cannot():
    rows = [
        [("TH", 72, 700, "Zone"), ("TH", 150, 700, "Town"), ("TH", 250, 700, "7")],
        [("TD", 72, 676, "North", "/RowSpan 2"), ("TD", 150, 688, "Leeds~York"), ("TD", 250, 688, "12")],
        [("TD", 150, 664, "Hull"), ("TD", 250, 664, "9")],
    ]
    assert text_of(tagged(rows)) == "Zone: North | Town: Leeds York | 7: 12\nZone: North | Town: Hull | 7: 9"


def test_a_tagged_row_that_leaves_out_an_empty_cell_keeps_its_columns():
    rows = [
        [("TH", 72, 700, "Town"), ("TH", 150, 700, "Rent"), ("TH", 250, 700, "Tax")],
        [("TD", 72, 688, "Leeds"), ("TD", 250, 688, "12")],
        [("TD", 72, 676, "Hull"), ("TD", 150, 676, "4"), ("TD", 250, 676, "9")],
    ]
    assert text_of(tagged(rows)).splitlines()[0] == "Town: Leeds | Tax: 12"


def test_tags_that_contradict_the_page_are_not_believed():
    rows = [
        [("TH", 72, 700, "Town"), ("TH", 250, 700, "Tax"), ("TH", 150, 700, "Rent")],
        *([("TD", 72, y, "Hull"), ("TD", 150, y, "4"), ("TD", 250, y, "9")] for y in (688, 676)),
    ]
    assert text_of(tagged(rows)).splitlines()[0] == "Town: Hull | Rent: 4 | Tax: 9"


# Ruled lines.


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("lines", ["GRID", "INNERGRID"])
def test_merged_cells_label_each_of_their_rows_and_columns(lines, align):
    rows = [["Zone", "Plan", "May", "June"], ["Far\nNorth", "Gold", "5", "6"], ["", "Tin", "Free", ""]]
    rows += [["", "Lead", "7", "8"], ["South", "Gold", "1", "2"]]
    style = [(lines, (0, 0), (-1, -1), 1, "black"), ("SPAN", (0, 1), (0, 3)), ("SPAN", (2, 2), (3, 2))]
    assert lines_in(Table(rows, 70, 18, style=[*style, ("VALIGN", (0, 0), (-1, -1), align)])) == [
        "Zone: Far North | Plan: Gold | May: 5 | June: 6",
        "Zone: Far North | Plan: Tin | May / June: Free",
        "Zone: Far North | Plan: Lead | May: 7 | June: 8",
        "Zone: South | Plan: Gold | May: 1 | June: 2",
    ]


def test_a_ruled_cell_of_two_lines_stays_one_cell():
    rows = [["Place", "Outlets\n(000)", "Rate\n1995"], ["Isle of\nWight", "12.5\n(0.3)", "4"], ["York", "9.1", "5"]]
    assert lines_in(Table(rows, style=GRID))[0] == "Place: Isle of Wight | Outlets (000): 12.5 (0.3) | Rate 1995: 4"


def test_rows_with_no_lines_between_them_are_still_rows():
    rows = [["Town", "Rent"], ["Leeds\nYork\nHull", "5\n6\n7"], ["Total", "18"]]
    assert lines_in(Table(rows, style=GRID))[1:3] == ["Town: York | Rent: 6", "Town: Hull | Rent: 7"]


def test_text_set_against_a_rule_is_not_joined_across_it():
    rows = [["Kind of room", "2007", "2008"], ["Server closets", "1,505", "1,580"], ["Halls", "1,512", "1,586"]]
    style = [*GRID, *TIGHT, ("ALIGN", (0, 0), (0, -1), "RIGHT")]
    assert lines_in(Table(rows, style=style))[0] == "Kind of room: Server closets | 2007: 1,505 | 2008: 1,580"


def test_a_ruled_header_of_three_levels_labels_each_column():
    rows = [["Town", "Homes", "", "", "Staff"], ["", "Let", "", "Sold", ""], ["", "2023", "2024", "", ""]]
    rows += [[name, "1", "2", "3", "4"] for name in ("Leeds", "York")]
    spans = [((0, 0), (0, 2)), ((1, 0), (3, 0)), ((1, 1), (2, 1)), ((3, 1), (3, 2)), ((4, 0), (4, 2))]
    assert lines_in(Table(rows, 60, style=[*GRID, *(("SPAN", *span) for span in spans)]))[0] == (
        "Town: Leeds | Homes Let 2023: 1 | Homes Let 2024: 2 | Homes Sold: 3 | Staff: 4"
    )


def test_a_groups_head_may_stand_in_its_first_cell_with_empty_ones_after_it():
    rows = [["", "Men", "", "Women", ""], ["Town", "Yes", "No", "Yes", "No"], ["Leeds", *"1583"], ["York", *"9264"]]
    assert (
        lines_in(Table(rows, 60, style=GRID))[0] == "Town: Leeds | Men Yes: 1 | Men No: 5 | Women Yes: 8 | Women No: 3"
    )


def test_one_grid_may_hold_several_tables():
    rows = [["Best case", "", ""], ["Town", "2023", "2024"], ["Leeds", "5", "6"], ["York", "7", "8"]]
    rows += [["Worst case", "", ""], ["Town", "2025", "2026"], ["Leeds", "1", "2"], ["York", "3", "4"]]
    lines = lines_in(Table(rows, 70, style=[*GRID, ("SPAN", (0, 0), (2, 0)), ("SPAN", (0, 4), (2, 4))]))
    assert lines[:2] == ["Best case", "Town: Leeds | 2023: 5 | 2024: 6"]
    assert lines[3:5] == ["Worst case", "Town: Leeds | 2025: 1 | 2026: 2"]


@pytest.mark.parametrize("ruled", [((0, 1), (-1, -1)), ((1, 0), (-1, -1)), ((0, 0), (-1, 1))], ids=str)
def test_lines_around_a_part_of_a_table_do_not_cut_it(ruled):
    rows = [["Town", "Rent", "Tax"], *([f"Town {n}", f"{n}.50", f"{n}.75"] for n in range(4))]
    lines = lines_in(Table(rows, 70, style=[("GRID", *ruled, 1, "black")]))
    assert lines == [f"Town: Town {n} | Rent: {n}.50 | Tax: {n}.75" for n in range(4)]


def test_turned_heads_label_their_columns():
    def heads(canvas):
        canvas.grid([70, 150, 190, 230], [670, 685, 700, 760])
        canvas.rotate(90)
        canvas.drawString(705, -175, "Rent")
        canvas.drawString(705, -215, "Tax")

    cells = placed([["Town"], ["Leeds", "5", "6"], ["York", "7", "8"]], [75, 160, 200], 703)
    assert text_of(drawn([heads, *cells])) == "Town: Leeds | Rent: 5 | Tax: 6\nTown: York | Rent: 7 | Tax: 8"


def test_a_ruled_form_keeps_its_pairs():
    rows = [["Country", "China"], ["Factory", "0100B"], ["Date of audit", "May 20, 2003"], ["Workers", "243"]]
    style = [*GRID, ("FONT", (0, 0), (-1, -1), "Helvetica-Bold")]
    assert lines_in(Table(rows, style=style)) == [" | ".join(row) for row in rows]


def test_the_first_boxes_of_a_form_are_no_header():
    rows = [
        ["Oregon", "", "Firm 93", ""],
        ["(State)", "", "(Number)", ""],
        ["Beaverton", "", "", ""],
        ["Stock", "NKE", "", "New York"],
    ]
    spans = [((0, 0), (1, 0)), ((2, 0), (3, 0)), ((0, 1), (1, 1)), ((2, 1), (3, 1)), ((0, 2), (3, 2)), ((1, 3), (2, 3))]
    lines = lines_in(Table(rows, 70, style=[*GRID, *BOLD_HEAD, *(("SPAN", *span) for span in spans)]))
    assert lines[:2] == ["Oregon | Firm 93", "(State) | (Number)"]


def test_a_ruled_table_does_not_take_the_labels_of_a_wider_one_on_the_page_before():
    first = Table([["Town", "Rent", "Tax"], ["Leeds", "5", "6"], ["York", "7", "8"]], 70, style=GRID)
    second = Table([["Owner", "Mira Holt"], ["Staff", "12"], ["Desk", "East"]], 70, style=GRID)
    assert lines_in(first, PageBreak(), second)[2] == "Owner | Mira Holt"


# Heads, where only positions show them.


@pytest.mark.parametrize("align", ["LEFT", "CENTER", "RIGHT"])
@pytest.mark.parametrize("padding", [1.4, 3])
def test_close_heads_stay_apart(align, padding):
    rows = [["", "Under 18\nyears", "18 years\nand over", "Not yet\nknown"]]
    rows += [[f"Town {n}", "1,071.6", "7,191.7", "2,000.5"] for n in range(3)]
    pads = [(side, (0, 0), (-1, -1), padding) for side in ("LEFTPADDING", "RIGHTPADDING")]
    table = Table(rows, [90, None, None, None], style=[*pads, ("ALIGN", (1, 0), (-1, -1), align)])
    assert (
        lines_in(table)[0] == "Town 0 | Under 18 years: 1,071.6 | 18 years and over: 7,191.7 | Not yet known: 2,000.5"
    )


def test_a_wrapped_head_gives_no_word_to_its_neighbours():
    rows = [["", "Cost", "Gross\nUnrealized\nGains", "Gross\nUnrealized\nLosses", "Total\nValue"]]
    rows += [[name, "900", "12", "(3)", "909"] for name in ("Bonds", "Notes")]
    assert lines_in(Table(rows, 70, style=RIGHT))[0] == (
        "Bonds | Cost: 900 | Gross Unrealized Gains: 12 | Gross Unrealized Losses: (3) | Total Value: 909"
    )


def grouped(width, *rule):
    rows = [["", "", "Borrowed", "", "", "", ""], ["Town", "People", "Least", "Most", "Repaid", "Owed", "Due"]]
    rows += [[name, "1,000", "2,000", "3,000", "4,000", "5,000", "6,000"] for name in ("Leeds", "York")]
    style = [*rule, ("SPAN", (2, 0), (3, 0)), ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    return read("a.pdf", typeset(Table(rows, [width, *[55] * 6], style=style)))


def test_a_groups_head_covers_only_the_columns_over_its_rule():
    reading = grouped(120, ("LINEBELOW", (2, 0), (3, 0), 1, "black"))
    assert "People: 1,000 | Borrowed Least: 2,000 | Borrowed Most: 3,000 | Repaid: 4,000" in reading.pieces[0].text
    assert reading.warning == ""


def test_a_head_that_fits_two_groups_labels_neither():
    reading = grouped(50)
    assert reading.pieces[0].text.splitlines()[:3] == [
        "Borrowed",
        "Town | People | Least | Most | Repaid | Owed | Due",
        "Town: Leeds | People: 1,000 | Least: 2,000 | Most: 3,000 | Repaid: 4,000 | Owed: 5,000 | Due: 6,000",
    ]
    assert reading.warning.startswith(UNCLEAR)


@pytest.mark.parametrize("style", [GRID, [("LINEBELOW", (0, 0), (-1, 0), 1, "black")]], ids=["ruled", "one rule"])
@pytest.mark.parametrize("heads", [["10", "20", "30"], ["5%", "25%", "50%"], ["Under\n$999", "$1,000–\n4,999", "More"]])
def test_heads_may_be_numbers(heads, style):
    rows = [["Town", *heads], *([f"Town {n}", "41.5", "17.2", "23.9"] for n in range(3))]
    cells = [f"{unwrapped(head)}: {value}" for head, value in zip(heads, rows[1][1:], strict=True)]
    assert lines_in(Table(rows, 70, style=style))[0] == " | ".join(["Town: Town 0", *cells])


def test_a_typed_report_is_a_table():
    lines = [
        "                 Design effect",
        "            -----------------------",
        "Proportion    1.0    1.5     2.0",
        "-----------------------------------",
        "0.99          800  1,200   1,600",
        "0.95          160    240     320",
        "0.90           80    120     160",
    ]
    text = text_of(drawn([(72, 700 - 12 * at, line) for at, line in enumerate(lines)], font="Courier"))
    assert text.splitlines()[:2] == ["Design effect", "Proportion: 0.99 | 1.0: 800 | 1.5: 1,200 | 2.0: 1,600"]


def test_a_table_typed_with_bars_is_a_table():
    rule = "+-------+-------+"
    lines = [rule, "| Town  | Rent  |", rule, "| Leeds |  5.50 |", "| York  | 16.00 |", rule]
    text = text_of(drawn([(72, 700 - 12 * at, line) for at, line in enumerate(lines)], font="Courier"))
    assert text == "Town: Leeds | Rent: 5.50\nTown: York | Rent: 16.00"


def test_a_triangle_is_a_minus_sign_of_a_figure():
    assert check(draft_of("It was 525 [1].", "It was △525.")) and not check(
        draft_of("It was -525 [1].", "It was △525.")
    )
    dejavu()
    rows = [["Item", "2023", "2024"], ["Losses", "△525", "△ 1,040"], ["Sales", "900", "950"]]
    assert text_of(drawn(placed(rows, [72, 200, 300]), font="DejaVu")).startswith(
        "Item: Losses | 2023: △525 | 2024: △1,040\n"
    )


# Rows and sections.


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "bare"])
@pytest.mark.parametrize("indent", [8, 16])
def test_a_section_ends_with_its_indent(style, indent):
    rows = [["Loan", "2023"], ["Estate", ""], ["Homes", "4"], ["Shops", "5"], ["Trade", "6"], ["Cars", "7"]]
    table = Table(rows, 90, style=[*style, ("LEFTPADDING", (0, 2), (0, 3), indent)])
    contexts = {row.cells[0][1]: row.context for row in pdf.blocks(typeset(table)) if isinstance(row, Row)}
    assert contexts == {"Homes": ("Estate",), "Shops": ("Estate",), "Trade": (), "Cars": ()}


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "bare"])
def test_words_centred_over_the_figures_head_the_rows_below_them(style):
    rows = [
        ["Town", "2020", "2021"],
        ["", "Number", ""],
        ["York", "12", "30"],
        ["", "Percent", ""],
        ["York", "1.2", "3.0"],
    ]
    style = [*style, ("SPAN", (1, 1), (2, 1)), ("SPAN", (1, 3), (2, 3)), ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    assert lines_in(Table(rows, 60, style=style)) == [
        "Number",
        "Town: York | 2020: 12 | 2021: 30",
        "Percent",
        "Town: York | 2020: 1.2 | 2021: 3.0",
    ]


def test_rows_after_a_section_do_not_seem_to_be_in_it():
    rows = [["Loan", "2023"], ["Estate", ""], ["   Homes", "4"], ["Trade", "6"], ["Cars", "7"]]
    assert lines_in(Table(rows, 90))[:4] == ["Estate", "Loan: Homes | 2023: 4", "", "Loan: Trade | 2023: 6"]


def test_the_rest_of_a_wrapped_name_is_no_section():
    rows = [
        ["Group", "Homes"],
        ["American Indian or Alaska", "707"],
        ["   Native", ""],
        ["Other", "90"],
        ["All", "797"],
    ]
    assert lines_in(Table(rows, style=[("TOPPADDING", (0, 2), (-1, 2), -3)]))[:2] == [
        "Group: American Indian or Alaska Native | Homes: 707",
        "Group: Other | Homes: 90",
    ]


def test_a_line_between_the_same_two_rules_belongs_to_its_row():
    rows = [["Town", "Rent"], ["North\nRiding", "5"], ["York", "6"], ["Hull", "7"], ["Bath", "8"]]
    style = [("LINEBELOW", (0, 0), (-1, -1), 1, "black"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    assert lines_in(Table(rows, 90, style=style))[:2] == ["Town: North Riding | Rent: 5", "Town: York | Rent: 6"]


# What stands beside a table.


@pytest.mark.parametrize("style", [GRID, BOLD_HEAD], ids=["ruled", "bare"])
def test_lists_under_the_same_heads_are_read_one_after_the_other(style):
    rows = [["Name", "Room"] * 2, ["Ann", "11", "Cy", "13"], ["Bo", "12", "Di", "14"], ["Ed", "15", "Flo", "16"]]
    order = [("Ann", 11), ("Bo", 12), ("Ed", 15), ("Cy", 13), ("Di", 14), ("Flo", 16)]
    assert lines_in(Table(rows, 70, style=style)) == [f"Name: {name} | Room: {room}" for name, room in order]


@pytest.mark.parametrize("style", [GRID, [("LINEBELOW", (0, 0), (-1, 0), 1, "black")]], ids=["ruled", "one rule"])
def test_two_tables_side_by_side_stay_apart(style):
    left = Table([["Fruit", "Price"], ["Figs", "5"], ["Limes", "6"], ["Pears", "7"]], 70, style=style)
    right = Table([["Tool", "Stock"], ["Saws", "1"], ["Axes", "2"], ["Files", "3"]], 70, style=style)
    assert lines_in(Table([[left, right]], 190))[2:4] == ["Fruit: Pears | Price: 7", "Tool: Saws | Stock: 1"]


def test_a_chart_beside_a_table_stays_out_of_its_rows():
    scale = [(78, 400 + 28 * at, f"{at}.00") for at in range(5)]
    rows = [["Town", "Rent", "Tax"], *([f"Town {n}", f"{n}1", f"{n}2"] for n in range(1, 8))]
    lines = text_of(drawn([bars, *scale, *placed(rows, [330, 420, 480], 512)])).splitlines()
    assert [line for line in lines if "Town" in line] == [
        f"Town: Town {n} | Rent: {n}1 | Tax: {n}2" for n in range(1, 8)
    ]
    assert "4.00" in lines


def test_a_chart_of_two_bars_is_known_by_its_scale():
    def plot(canvas):
        canvas.lines([(100, 403, 280, 403), (100, 403, 100, 520)])
        canvas.rect(120, 403, 50, 100, stroke=0, fill=1)
        for at in range(5):
            canvas.drawRightString(95, 400 + 28 * at, f"${500 * at:,}")

    rows = [["Town", "Rent"], *([f"Town {n}", f"{n}1"] for n in range(1, 8))]
    reading = read("a.pdf", drawn([plot, *placed(rows, [330, 420], 512)]))
    assert "\nTown: Town 2 | Rent: 21\n" in reading.pieces[0].text
    assert reading.warning == "Pictures on page 1 were not read."


def test_white_lines_between_shaded_cells_are_rules():
    def shade(canvas):
        canvas.setFillColor("lightblue")
        canvas.rect(68, 654, 240, 56, stroke=0, fill=1)
        canvas.setFillColor("white")
        for place in [(68, 696, 240, 1), (148, 682, 160, 1), (68, 668, 240, 1), (148, 654, 1, 56), (228, 654, 1, 56)]:
            canvas.rect(*place, stroke=0, fill=1)

    rows = [["Zone", "Town", "Rent"], ["North", "Leeds", "5"], ["", "York", "6"], ["South", "Bath", "7"]]
    assert "Zone: North | Town: York | Rent: 6" in text_of(drawn([shade, *placed(rows, [72, 152, 232])]))


def test_shaded_cells_are_no_chart():
    def shade(canvas):
        canvas.setFillColor("lightblue")
        for at, cut in enumerate([10, 30, 60, 80]):
            canvas.rect(300, 696 - 28 * at, cut, 14, stroke=0, fill=1)
            canvas.rect(300 + cut, 696 - 28 * at, 200 - cut, 14, stroke=0, fill=1)

    rows = [["Town", "Rent"], *([f"Town {n}", f"{n}1"] for n in range(7))]
    reading = read("a.pdf", drawn([shade, *placed(rows, [72, 470])]))
    assert (reading.pieces[0].text.splitlines()[0], reading.warning) == ("Town: Town 0 | Rent: 01", "")


def test_prose_that_flows_around_a_ruled_table_stays_prose():
    table = Table([["Town", "Rent"], ["Leeds", "5"], ["York", "6"]], style=GRID)
    assert lines_in(Table([[prose(FILLER), table]], [250, 150])) == [
        FILLER.strip(),
        "Town: Leeds | Rent: 5",
        "Town: York | Rent: 6",
    ]


# No label is better than a wrong one.


def test_figures_that_keep_to_no_columns_stand_under_the_headers_lines():
    heads = [(72, 700, "Town"), (200, 700, "Rent"), (260, 700, "Tax"), (320, 700, "Fees")]
    lefts = [(200, 260, 320), (185, 228, 290), (222, 283, 345), (178, 240, 305)]
    cells = [(x, 686 - 14 * at, "12,345.50") for at, row in enumerate(lefts) for x in row]
    reading = read("a.pdf", drawn([*heads, *cells, *((72, 686 - 14 * at, f"Town {at}") for at in range(4))]))
    assert reading.pieces[0].text.splitlines()[:2] == [
        "Town | Rent | Tax | Fees",
        "Town 0 | 12,345.50 | 12,345.50 | 12,345.50",
    ]
    assert reading.warning.startswith(UNCLEAR)


def test_a_column_of_figures_with_no_head_is_reported():
    rows = [["Town", "Rent"], *([f"Town {n}", "5.50", "6.50", "7.50"] for n in range(4))]
    reading = read("a.pdf", drawn(placed(rows, [72, 200, 300, 400])))
    assert "Rent: 6.50" not in reading.pieces[0].text and reading.warning.startswith(UNCLEAR)


# Ends of lines.


@pytest.mark.parametrize(
    "broken",
    [
        "desk@~harbour.example",
        "desk~@harbour.example",
        "permits-~desk@harbour.example",
        "desk@harbour.~example",
        "desk@old-~harbour.example",
        "https://~harbour.example/fees",
        "https://harbour.example/~fees/2024",
        "www.harbour.~example",
        "https://harbour.example/small-~boats",
        "$1,~250",
        "1,250,~000",
        "$12.~50",
        "$~1,250",
        "555-~0101",
        "2019–~2024",
    ],
)
def test_an_address_or_a_number_that_a_lines_end_broke_is_whole(broken):
    start, end = broken.split("~")
    lines = [f"The office that issued this notice gives it as {start}", f"{end} in its letters."]
    assert f" {start}{end} in" in text_of(drawn([(72, 700 - 12 * at, line) for at, line in enumerate(lines)]))


@pytest.mark.parametrize(
    "text",
    [
        "see rooms 101,\n102 and 103",
        "on May 5,\n2024",
        "it was 12.\n50 people came",
        "write to desk@harbour.example.\nThen wait",
        "see https://harbour.example/\nand wait",
        "see www.harbour.example\nand/or call",
        "ask the office.\ndesk@harbour.example answers",
        "it costs $12\n50 times",
    ],
)
def test_what_only_ends_at_a_lines_end_is_not_joined(text):
    assert unwrapped(text) == text.replace("\n", " ")


@pytest.mark.parametrize(
    "start", ["2.1 Review of the staff's pay, as is required by Government Code", FILLER[:60] + " under"]
)
def test_the_end_of_a_wrapped_line_is_no_heading(start):
    indent = stringWidth("2.1 ", "Helvetica", 10) * start.startswith("2")
    lines = [(72, 730, FILLER[:89]), (72, 700, start), (72 + indent, 688, "Section 54957"), (72, 660, "All may come.")]
    [piece] = read("a.pdf", drawn(lines)).pieces
    assert (piece.heading, piece.text.splitlines()[1]) == ("", f"{start} Section 54957")


places = st.tuples(st.integers(0, 4), st.integers(0, 11))
texts = st.sampled_from(["7{}", "(1,{})", "Name{}", "word{} goes on", "Total {}:", "{}%"])


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(places, st.tuples(texts, st.booleans()), max_size=30), st.sets(places), st.sets(places))
def test_no_pattern_of_lines_loses_text(cells, no_floors, no_walls):
    spans = [
        Span(text.format(100 + at), 55 + 80 * x, 110 + 80 * x, 212 + 15 * y, 10, bold)
        for at, ((x, y), (text, bold)) in enumerate(cells.items())
    ]
    corners = [(x, y, 50 + 80 * x, 200 + 15 * y) for x in range(6) for y in range(13)]
    floors = [Box(left, top, left + 80, top) for x, y, left, top in corners if x < 5 and (x, y) not in no_floors]
    walls = [Box(left, top, left, top + 15) for x, y, left, top in corners if y < 12 and (x, y) not in no_walls]
    pieces = split(layout.blocks([Page(1, [Frame(spans, 842, floors, walls)])]))
    text = " ".join(f"{piece.heading} {piece.text}" for piece in pieces)
    assert [at for at in range(100, 100 + len(cells)) if str(at) not in text] == []
