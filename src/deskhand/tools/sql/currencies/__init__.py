"""Work out the currency of each amount in a query, for the check in `mixing.py`.

Start reading at `columns.py`, which does so for stored columns. `lineage.py` follows them through a query.
"""
