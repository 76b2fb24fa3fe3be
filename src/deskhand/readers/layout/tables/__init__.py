"""Reads the tables on a page, believing what the file states before guessing from positions.

A file's tags, or else its ruled lines (`ruled.py`), may state a table's cells. `grids.py` checks those against the
text, and `stated.py` reads them. Other tables are found by how their text lines up (`finding.py`), and `aligned.py`
reads them with `columns.py`, `header.py`, `labels.py` and `rows.py`. Both kinds become blocks in `writing.py`.
"""
