"""The one database: its connections, tables, migrations, and a repository for each table.

No code outside this package writes SQL for these tables. A repository is a module named after its table, such as
`runs.py`, whose functions take a connection first, so that a caller can join several in one transaction. The tables
are declared in `tables/`. Start reading at `database.py`.
"""
