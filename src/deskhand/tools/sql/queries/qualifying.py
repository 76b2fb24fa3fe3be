"""Resolve the names in a query, so that its columns can be followed to their tables."""

from collections.abc import Sequence

from sqlglot import exp
from sqlglot.optimizer.qualify import qualify

from deskhand.tools.sql.catalog import Table


def qualified(query: exp.Expr, read: Sequence[Table], dialect: str) -> exp.Expr:
    """Return a copy of the query in which stars are expanded, and each column names its table."""
    query = query.copy()
    schema = {table.name.rpartition(".")[2]: {column.name: "text" for column in table.columns} for table in read}
    names = {name.lower() for columns in schema.values() for name in columns}
    names |= {node.name.lower() for node in query.find_all(exp.Identifier) if not isinstance(node.parent, exp.Column)}
    for node in list(query.find_all(exp.Column)) if dialect == "sqlite" else ():
        if node.this.args.get("quoted") and node.name.lower() not in names:  # SQLite takes it for a string.
            node.replace(exp.Literal.string(node.name))
    quoted: dict[str, object] = {
        _exact(table, dialect): {_exact(name, dialect): "text" for name in own} for table, own in schema.items()
    }
    return qualify(query, dialect=dialect, schema=quoted, validate_qualify_columns=False)


def _exact(name: str, dialect: str) -> str:
    return exp.to_identifier(name, quoted=True).sql(dialect)
