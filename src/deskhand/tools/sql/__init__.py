"""The `sql` key: read-only queries on a database, or on spreadsheet files. Start reading at `toolset.py`.

`catalog.py` defines a table and a source of tables. `sources/` provides them, and `loading/` turns a file into some.
`describing/` tells a model about them, and `queries/` runs what it writes. `currencies/` refuses a query that adds up
different currencies, and `limiting/` keeps each person to their own rows.
"""
