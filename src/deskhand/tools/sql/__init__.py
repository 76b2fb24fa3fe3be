"""The `sql` key: read-only queries on a database, or on spreadsheet files."""
