"""The `rows` key, which limits each person to their own rows. Start reading at `tables.py`.

That module decides which tables are limited and which are withheld, and `conditions.py` writes the SQL that picks one
person's rows. `elsewhere.py` finds other specialists' limits on the same data, and `syntax.py` refuses what could lead
a database past the limits.
"""
