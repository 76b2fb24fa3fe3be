"""Prints random tables whose cells are known to a PDF file, for `benchmarks.tables`. It needs `chromium`.

    python -m benchmarks.invented_tables FOLDER [--seed 1] [--count 200] [--tagged]

The tables differ in their rules, type, spacing and alignment. They have wrapped, numeric and grouped heads, wrapped
names, sections, merged cells and empty cells. A figure's `column` is its whole head, with the groups above it.
"""

import argparse
import json
import random
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = [
    *["Leeds", "York", "Hull", "Bath", "Derby", "Wells", "Truro", "Ripon", "Stoke", "Luton", "Dover", "Poole"],
    *["North Riding", "Isle of Wight", "Milton Keynes", "Repairs and upkeep of buildings"],
    *["Payments to the Northern Water Board", "Other income from the sale of land"],
]
HEADS = [
    *["Sales", "Costs", "Staff", "Rent", "Margin", "Orders", "Net income", "Units sold", "Share of total"],
    *["Average price (EUR)", "Under 18 years", "Number of retail outlets", "Change since 1990", "Weight (000 t)"],
    *["Hours worked per week", "Tax paid"],
]
SERIES = [
    ["2019", "2020", "2021", "2022", "2023", "2024"],
    ["5", "10", "20", "30", "50", "100"],
    ["10%", "25%", "50%", "75%", "90%", "95%"],
    ["Under 15", "15–24", "25–34", "35–44", "45–64", "65 or more"],
    ["Q1", "Q2", "Q3", "Q4", "Year", "Plan"],
]
GROUPS = ["Men", "Women", "Public schools", "Private schools", "Imports", "Exports by sea", "Budget", "Actual"]
FORMS = ["{:,.0f}", "{:.1f}", "${:,.0f}", "{:.2f}%", "({:,.0f})", "△{:,.0f}"]
RULES = {
    "grid": "td, th {border: 1px solid}",
    "inner grid": "td, th {border: 1px solid} table {border-style: hidden}",
    "walls": "td, th {border: solid; border-width: 0 1px} th, table {border: 1px solid}",
    "rows": "td, th {border-bottom: 1px solid}",
    "book": "table, thead {border: solid; border-width: 1px 0} .group div {border-bottom: 1px solid; margin: 0 4px}",
    "header": "thead {border-bottom: 1px solid}",
    "stripes": "tbody tr:nth-child(odd), thead {background: #dde}",
    "none": "",
}


def header(chance, names):
    """Return the header's HTML, and each column's whole head."""
    corner = chance.choice(["", "Region", "Place or kind of payment"])
    pool = chance.choice([chance.sample(HEADS, 6)] * 5 + SERIES)
    if chance.random() < 0.55:
        heads = pool[: chance.randint(2, 6)]
        corners = "<th>Area" * (names - 1) + f"<th class=name>{corner}"
        return f"<tr>{corners}" + "".join(f"<th>{head}" for head in heads), heads
    upper, lower, heads = "<th rowspan=2>Area" * (names - 1) + f"<th class=name rowspan=2>{corner}", "", []
    if chance.random() < 0.4:
        upper, heads = f"{upper}<th rowspan=2>All cases", ["All cases"]
    size, is_repeated = chance.randint(2, 3), chance.random() < 0.7
    for at, group in enumerate(chance.sample(GROUPS, 2)):
        own = pool[:size] if is_repeated else pool[3 * at :][: chance.randint(2, 3)]
        upper += f"<th class=group colspan={len(own)}><div>{group}</div>"
        lower += "".join(f"<th>{head}" for head in own)
        heads += [f"{group} {head}" for head in own]
    return f"<tr>{upper}<tr>{lower}", heads


def table(chance, page):
    """Return the HTML of a page with one table, and the table's cells."""
    rules = chance.choice(list(RULES))
    is_merged = "grid" in rules and chance.random() < 0.3
    has_sections = not is_merged and chance.random() < 0.3
    head, heads = header(chance, 1 + is_merged)
    forms = [chance.choice(FORMS) for _ in heads]
    numbers = iter(chance.sample(range(101, 4000), 100))
    body, cells = "", []
    for at, name in enumerate(chance.sample(NAMES, chance.choice([3, 6, 9]))):
        if has_sections and at % 3 == 0:
            body += f"<tr><td class=name colspan={len(heads) + 1}><b>Part {'ABC'[at // 3]}</b>"
        body += "<tr>" + f"<td class=name rowspan=3>Zone {'ABC'[at // 3]}" * (is_merged and at % 3 == 0)
        body += f"<td class=name style='padding-left: {4 + 10 * has_sections}px'>{name}"
        for column, form in zip(heads, forms, strict=True):
            value = form.format(next(numbers) / (1 if "," in form else 10))
            if chance.random() < 0.07:
                body += "<td>" + chance.choice(["", "–", "n/a"])
                continue
            body += f"<td>{value}"
            row = f"Zone {'ABC'[at // 3]} {name}" if is_merged else name
            cells.append({"page": page, "row": row, "column": column, "value": value, "rules": rules})
    align = chance.choice(["right", "right", "center", "left"])
    style = f"""{RULES[rules]}
        table {{border-collapse: collapse; width: {chance.choice(["auto", "55%", "75%", "100%"])};
            font: {chance.randint(8, 11)}pt {chance.choice(["serif", "sans-serif"])}}}
        td, th {{padding: {chance.choice([0, 1, 2, 5])}px {chance.choice([3, 5, 9])}px; text-align: {align}}}
        td {{vertical-align: {chance.choice(["top", "middle", "bottom"])}}}
        th {{vertical-align: {chance.choice(["top", "middle", "bottom", "bottom"])};
            font-weight: {chance.choice([400, 700])}; text-align: {chance.choice([align, align, "center"])}}}
        .group {{text-align: center}} .name {{text-align: left}}"""
    prose = f"<p>The figures of survey {page} were gathered by post, and were checked by the office in spring.</p>"
    html = f"<style>#p{page} {{{style}}}</style><div id=p{page} style='break-after: page; padding-top: 90px'>{prose}"
    return f"{html}<table><thead>{head}<tbody>{body}</table>{prose}</div>", cells


def main(folder, seed, count, tagged):
    pages = [table(random.Random(f"{seed} {page}"), page) for page in range(1, count + 1)]
    (folder / "pdfs").mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content("<!doctype html>" + "".join(html for html, _ in pages))
        tab.pdf(path=folder / "pdfs/invented.pdf", tagged=tagged, print_background=True, landscape=True, format="A4")
    lines = (json.dumps({"file": "invented.pdf", **cell}) + "\n" for _, cells in pages for cell in cells)
    (folder / "cells.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--tagged", action="store_true")
    main(**vars(parser.parse_args()))
