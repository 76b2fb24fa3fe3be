"""The `sql` key: read-only queries on a database, or on spreadsheet files."""

from deskhand.tools.sql.toolset import Sql

__all__ = ["Sql"]
