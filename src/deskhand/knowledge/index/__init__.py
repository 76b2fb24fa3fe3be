"""The search index: keywords and vectors, and one ranking made from both.

Start with `search.py`. The index is a copy of the stored passages as arrays: `loader.py` keeps it up to date, `view.py`
cuts out what one user may read, and `backfill.py` makes the vectors.
"""
