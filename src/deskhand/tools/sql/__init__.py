"""The `sql` key: read-only queries on a database, or on spreadsheet files. Start reading at `toolset.py`.

The other modules do three jobs:

- They provide tables. `catalog` defines a table and a source of tables, and `databases` and `files` are the sources.
  `loading` turns a file into tables. `hiding` and `restricted_paths` leave out what the model may not see.
- They describe the tables to a model: `catalog.describe`, `sampling`, `glossary` and `lookup`.
- They check and run a query. `guard` parses it, `worker` runs it, and `rows` holds the result. `mixing` refuses sums
  of different currencies, and `nearest` suggests values when a filter matches nothing.
"""
