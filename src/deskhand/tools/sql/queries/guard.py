"""Parse a query, and refuse it unless it only reads known tables.

This is the first of two defences. The second is the read-only connection in `worker.py`.
"""

import logging
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from sqlglot import Dialect, exp
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.tokenizer_core import Token, TokenType

from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Table
from deskhand.tools.sql.limiting.conditions import own_rows

MAX_LENGTH = 20_000
READ_ONLY = "The database is read-only. Send one SELECT statement, which may start with WITH."

_WRITES = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.Command, exp.Into, exp.Lock, exp.NextValueFor)
_READS = (exp.Query, exp.Pivot, exp.Values)
_AFTER_A_NAME = (TokenType.ALIAS, TokenType.L_PAREN)
_TABLE_FUNCTIONS = re.compile(
    r"unnest|range|generate_(series|subscripts)|json_table|jsonb?_(each|tree|array_elements|object_keys)(_text)?"
    r"|regexp_(matches|split_to_table)|string_(to_table|split)"
)
_UNSAFE = re.compile(
    r"pg_(?!typeof$|size_pretty$)\w+|lo_(import|export|get|put|open|creat|create|unlink|from_bytea)|loread|lowrite"
    r"|dblink\w*|\w+_to_xml\w*|ts_(stat|rewrite)|crosstab\d?|connectby|set_config|current_setting|nextval|setval"
    r"|http(_get|_post|_put|_patch|_delete|_head|uritype)?|load_(file|extension)|readfile|writefile|getenv"
    r"|sleep(_ms)?|benchmark|get_lock|open(rowset|query|datasource)|(xp|utl|dbms)_\w+|sys_(exec|eval)|system\$\w+"
)
"""Functions that reach files, the network or settings, or that run SQL given as text."""

logging.getLogger("sqlglot").setLevel(logging.ERROR)  # It would log the text of each statement that it half parses.


@dataclass(frozen=True)
class Vetted:
    sql: str
    """The SQL to run, which may have been rewritten to leave out hidden columns and other people's rows."""
    query: exp.Expr
    tables: list[Table]
    """The tables that the query reads."""
    warnings: list[str]


def vet(sql: str, dialect: str, tables: Sequence[Table], unlisted: Collection[str] = ()) -> Vetted:
    """Check a query against the tables that the model may read. Raise `ToolError` if it may not be run.

    `unlisted` has the lower-case names of the database's other tables. No WITH clause may stand in for one, since the
    database may resolve a name differently from the parser.
    """
    query = parse(sql, dialect)
    fold: Callable[[str], str] = str if dialect == "postgres" else str.lower
    known = {fold(table.name): table for table in tables}
    guarded = {table.name.rpartition(".")[2].lower() for table in tables if table.is_guarded}
    read: dict[str, Table] = {}
    restricted: list[tuple[exp.Table, Table]] = []
    for node in query.find_all(exp.Table):
        searched = known.get(fold(node.this.name)) if isinstance(node.this, exp.Anonymous) else None
        # This is a full-text search, as in FROM notes('tea').
        if dialect == "sqlite" and searched and not (searched.hidden or searched.is_guarded):
            read[searched.name] = searched
        elif isinstance(node.this, exp.Func):
            _vet_table_function(node.this, sql)
        elif not _is_cte(node, dialect, fold):
            name = ".".join(part.name for part in node.parts)
            table = known.get(fold(name)) or known.get(re.sub(r"^(main|public|dbo)\.", "", fold(name)))
            if table is None:
                nearest = get_close_matches(name, [each.sql for each in tables], n=8, cutoff=0)
                raise ToolError(f"There is no table {name}. The nearest are: {', '.join(nearest)}.")
            if table.problem:
                raise ToolError(f"Table {table.sql} cannot be read. {table.problem}")
            read[table.name] = table
            if table.hidden or table.condition:
                restricted.append((node, table))
        elif (namesake := known.get(fold(node.name))) and namesake.hidden:  # A server may take it for the table.
            raise ToolError(f"{node.name} is a table with hidden columns. Give the WITH clause another name.")
        elif node.name.lower() in guarded:
            raise ToolError(f"{node.name} is a table whose rows are limited. Give the WITH clause another name.")
        elif node.name.lower() in unlisted or node.name.lower().startswith(("pg_", "sqlite_")):
            raise ToolError(f"The name {node.name} is reserved. Give the WITH clause another name.")
    for lateral in query.find_all(exp.Lateral):
        if not isinstance(lateral.this, exp.Query | exp.Unnest):
            _vet_table_function(lateral.this, sql)
    columns = [column for table in read.values() for column in table.columns]
    _vet_hidden(query, restricted, list(read.values()))
    if dialect == "sqlite":
        _vet_quoted_names(query, {column.name.lower() for column in columns})
    mentioned = {node.name.lower() for node in query.find_all(exp.Identifier) if node.arg_key != "alias"}
    named = [column for column in columns if column.name.lower() in mentioned]
    if ambiguities := [column.ambiguity for column in named if column.ambiguity]:
        raise ToolError(" ".join([*ambiguities, "Do not guess: tell the user this."]))
    warnings = [column.warning for column in named if column.warning]
    warnings += [warning for table in read.values() for warning in table.warnings]
    # DuckDB is given views without the hidden columns, and copies of the asker's rows.
    return Vetted(
        sql if dialect == "duckdb" else _restrict(sql, restricted, dialect), query, list(read.values()), warnings
    )


def check_length(sql: str) -> None:
    if len(sql) > MAX_LENGTH:
        raise ToolError(f"The query is over {MAX_LENGTH:,} characters long. Write a shorter one.")


def parse(sql: str, dialect: str) -> exp.Expr:
    reader = Dialect.get_or_raise(dialect)
    try:
        tokens = reader.tokenize(sql)
        _vet_tokens(tokens, sql, dialect)
        statements = [each for each in reader.parser().parse(tokens, sql) if each and type(each) is not exp.Semicolon]
    except ParseError as error:
        where = f" near `{error.errors[0]['highlight']}` on line {error.errors[0]['line']}" if error.errors else ""
        raise ToolError(f"Syntax error{where}. {READ_ONLY}") from None
    except SqlglotError:
        raise ToolError("Syntax error: a quote or a comment is not closed.") from None
    except RecursionError:
        raise ToolError("The query is nested too deeply. Use WITH to flatten it.") from None
    if len(statements) != 1 or not isinstance(statements[0], _READS) or statements[0].find(*_WRITES):
        raise ToolError(READ_ONLY)
    # The parser drops some parts that it does not expect, such as a function's surplus arguments.
    if len(list(statements[0].find_all(exp.Select))) < sum(token.token_type == TokenType.SELECT for token in tokens):
        raise ToolError("A subquery stands where none can be checked. Write the query in a plainer way.")
    return normalize_identifiers(statements[0], dialect) if dialect == "postgres" else statements[0]


def _vet_hidden(query: exp.Expr, restricted: list[tuple[exp.Table, Table]], read: list[Table]) -> None:
    """Raise `ToolError` if the query uses a hidden column.

    The check exists to give a clear message. A use that it overlooks still fails, since `_restrict` removes the column.
    """
    others = {column.name.lower() for table in read for column in table.columns}
    others |= {
        alias.alias.lower() for alias in query.find_all(exp.Alias) if alias.this.name.lower() != alias.alias.lower()
    }
    for source, table in (pair for pair in restricted if pair[1].hidden):
        own, hidden = source.alias_or_name.lower(), {name.lower() for name in table.hidden}
        for node in query.find_all(exp.Column):
            name, is_own = node.name.lower(), node.table.lower() == own
            if name in hidden and (is_own or name not in others):
                raise ToolError(f"Column {node.name} of {table.sql} is hidden, and cannot be used.")
            is_row = is_own and node.is_star and not isinstance(node.parent, exp.Select)
            if is_row or (name == own and not node.table and name not in others):
                raise ToolError(
                    f"A whole row of {table.sql} cannot be used, since it has hidden columns. Name columns."
                )


def _restrict(sql: str, restricted: list[tuple[exp.Table, Table]], dialect: str) -> str:
    """Replace each table that has hidden columns or limited rows with a subquery of what the asker may see."""
    for node, table in sorted(restricted, key=lambda pair: -pair[0].this.meta["start"]):
        start, name, end = node.parts[0].meta["start"], node.this.meta["start"], node.this.meta["end"] + 1
        alias = "" if node.alias else f" {sql[name:end]}"
        if table.condition and dialect != "sqlite":
            rows = own_rows(table, dialect)
        else:  # In SQLite, a limited table's name alone means a temporary view of the asker's rows.
            rows = f"SELECT {table.selection} FROM {table.sql if table.condition else sql[start:end]}"
        sql = f"{sql[:start]} ({rows}){alias} {sql[end:]}"
    return sql


def _vet_tokens(tokens: list[Token], sql: str, dialect: str) -> None:
    """Refuse unsafe functions, by the name as written, and syntax that a server and sqlglot read differently."""
    if re.search(r'(?i)/\*M?!|\bU&"', sql) or any(t.token_type == TokenType.TABLE for t in tokens):
        raise ToolError(READ_ONLY)
    commands = Dialect.get_or_raise(dialect).tokenizer_class.COMMANDS
    for before, token in pairwise(tokens):
        hides_rest = before.token_type == TokenType.BEGIN and token.token_type in commands  # It would be one string.
        if hides_rest or (before.token_type == TokenType.RECURSIVE and token.token_type in _AFTER_A_NAME):
            raise ToolError(f"Syntax error near `{before.text}`. Use another name.")
        is_package = token.token_type == TokenType.DOT and dialect == "oracle"
        names = [before.text] if token.token_type == TokenType.L_PAREN or is_package else []
        if before.token_type == TokenType.DOT and dialect == "postgres":  # There, `x.f` can mean `f(x)`.
            names.append(token.text)
        for name in names:
            if _UNSAFE.fullmatch(name.lower()):
                raise ToolError(f"{name} is not allowed. A query may only read the tables that you were shown.")


def _vet_table_function(call: exp.Expr, sql: str) -> None:
    written = sql[call.meta["start"] : call.meta["end"] + 1] if "start" in call.meta else call.key
    if not (
        isinstance(call, exp.JSONTable | exp.GenerateSeries | exp.Explode)
        or _TABLE_FUNCTIONS.fullmatch(written.lower())
    ):
        raise ToolError(f"{written} is not allowed in FROM. A query may only read the tables that you were shown.")


def _is_cte(table: exp.Table, dialect: str, fold: Callable[[str], str]) -> bool:
    """Return whether a name refers to a WITH clause.

    In `WITH pay AS (SELECT * FROM pay)`, the second `pay` does not.
    """
    node: exp.Expr = table
    while node.parent and not table.db:
        parent, visible = node.parent, []
        if isinstance(parent, exp.With) and node.index is not None:
            recursive = parent.recursive or dialect in ("sqlite", "tsql", "oracle")
            visible = parent.expressions[: node.index + recursive]
        elif (clause := parent.args.get("with_")) and clause is not node:
            visible = clause.expressions
        if any(fold(cte.alias) == fold(table.name) for cte in visible):
            return True
        node = parent
    return False


def _vet_quoted_names(query: exp.Expr, columns: set[str]) -> None:
    """Refuse a double-quoted name that matches no column, except in a comparison such as `x = "text"`.

    SQLite would take the misspelt name for a string, and sum it to 0.
    """
    aliases = {node.name.lower() for node in query.find_all(exp.Identifier) if not isinstance(node.parent, exp.Column)}
    for node in query.find_all(exp.Column):
        compared = isinstance(node.parent, exp.Predicate) and node.arg_key != "this"
        if node.this.args.get("quoted") and not compared and node.name.lower() not in columns | aliases:
            raise ToolError(f'There is no column "{node.name}". Text goes in single quotes.')
