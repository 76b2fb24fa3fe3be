"""The share of figures in PDF tables that are read in their own row and under their own head, or under a wrong head.

    python -m benchmarks.tables FOLDER [--against COMMIT] [--finder pdfplumber|camelot-lattice|...]

FOLDER holds `pdfs/`, and `cells.jsonl` with {file, page, row, column, value} for each figure. Each share is the mean
over the files. A figure is under a wrong head if it has a label that lacks its column's head, even in part. The rest
have no label, or were not found in their row. A finder must be installed separately. Its tables are given their labels
by the code that reads Word's, and scored in the same way.
"""

import argparse
import json
import re
import time
import unicodedata
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.reading import count_pages, read_by
from deskhand.readers import labelled_rows
from deskhand.readers.blocks import Place
from deskhand.readers.split import split

OUTCOMES = ["right", "wrong head", "no label", "not in its row"]


def bare(text):
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def outcome(cell, passages):
    """Return the best outcome among the places where the figure's value stands in a line that names its row.

    A value with no label is under a head if an earlier line of the passage has as many fields, and the head among them.
    """
    found = {"not in its row"}
    for passage in passages:
        lines = [[field.rpartition(": ") for field in line.split(" | ")] for line in passage.splitlines()]
        for at, fields in enumerate(lines):
            if bare(cell["row"]) not in bare("".join(value for _, _, value in fields)):
                continue
            for place, (label, _, value) in enumerate(fields):
                if bare(value) == bare(cell["value"]):
                    heads = [label] if label else [line[place][2] for line in lines[:at] if len(line) == len(fields)]
                    is_right = any(bare(cell["column"]) in bare(head) for head in heads)
                    found.add("right" if is_right else "wrong head" if label else "no label")
    return min(found, key=OUTCOMES.index)


def by_pdfplumber(file, strategy):
    import pdfplumber

    settings = {"vertical_strategy": strategy, "horizontal_strategy": strategy}
    with pdfplumber.open(file) as document:
        return [(page.page_number, table) for page in document.pages for table in page.extract_tables(settings)]


def by_camelot(file, flavor):
    import camelot

    return [(int(table.page), table.data) for table in camelot.read_pdf(str(file), pages="all", flavor=flavor)]


FINDERS = {
    "pdfplumber": partial(by_pdfplumber, strategy="lines"),
    "pdfplumber-text": partial(by_pdfplumber, strategy="text"),
    **{f"camelot-{flavor}": partial(by_camelot, flavor=flavor) for flavor in ("lattice", "stream", "hybrid")},
}


def found_by(finder, files):
    """Return each file's passages with their pages, and the CPU seconds that the finder took."""
    passages, start = {}, time.process_time()
    for file in files:
        blocks = []
        for page, rows in FINDERS[finder](file):
            blocks += [
                Place(f"page {page}", page),
                *labelled_rows.table([[cell or "" for cell in row] for row in rows]),
            ]
        passages[file.name] = [(piece.page, piece.text) for piece in split(blocks)]
    return passages, time.process_time() - start


def main(folder, against, finder):
    cells = defaultdict(list)
    for cell in map(json.loads, (folder / "cells.jsonl").read_text().splitlines()):
        cells[cell["file"]].append(cell)
    files = [folder / "pdfs" / name for name in cells]
    pages = count_pages(files)
    readers = {"Deskhand": partial(read_by, None)} | ({against: partial(read_by, against)} if against else {})
    readers |= {name: partial(found_by, name) for name in finder}
    print(f"{len(files)} files, {pages} pages, {sum(map(len, cells.values())):,} figures\n")
    print(f"| Reader | {' | '.join(map(str.capitalize, OUTCOMES))} | Pages a CPU second |\n{'|---' * 6}|")
    for name, reader in readers.items():
        passages, seconds = reader(files)
        counts = [
            Counter(outcome(cell, [text for page, text in passages[file] if page == cell["page"]]) for cell in own)
            for file, own in cells.items()
        ]
        shares = " | ".join(f"{mean(count[each] / count.total() for count in counts):.3f}" for each in OUTCOMES)
        print(f"| {name} | {shares} | {pages / seconds:.1f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", metavar="COMMIT", help="also measure this commit")
    parser.add_argument("--finder", action="append", default=[], choices=FINDERS)
    main(**vars(parser.parse_args()))
