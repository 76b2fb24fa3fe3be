"""Refuse the forms of a query through which a database could read a table that the parser does not see."""

import re
from collections.abc import Collection
from itertools import pairwise

from sqlglot import Dialect
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import TokenType

from deskhand.tools.base import ToolError

_ODD_QUOTES = {"postgres": r"""\$[^\s$'"]*\$""", "oracle": r"(?i)\bn?q'"}
_ODD_CODE = re.compile(r"(?i)\\|--|/\*|(?<![\w$])\d++\.?+\d*+(?:e[+-]?\d++)?+[^\W\d]")
"""Matches a backslash, a comment, or a word that is glued to a number, as in `1e0FROM`."""


def plain_query(sql: str, dialect: str, routines: Collection[str]) -> str:
    """Return the query without its comments. Raise `ToolError` if it could lead past the limits on rows.

    Databases differ in where a comment or a string ends, so the forms in which they differ never reach one.
    """
    if dialect == "duckdb":  # Its connection holds no rows but the asker's.
        return sql
    try:
        tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    except SqlglotError:
        raise ToolError("Syntax error: a quote or a comment is not closed.") from None
    kept = list(re.sub(r"\S", " ", sql))
    code = kept.copy()
    for token in tokens:
        span = slice(token.start, token.end + 1)
        kept[span] = sql[span]
        if not sql[span].endswith(("'", '"', "`")) and token.token_type != TokenType.IDENTIFIER:
            code[span] = sql[span]
    plain = "".join(kept)
    if re.search(r"""\\['"]""", plain) or re.search(_ODD_QUOTES.get(dialect, "(?!)"), plain):
        raise ToolError("Write text between plain single quotes, and write a quote inside it twice.")
    if odd := _ODD_CODE.search("".join(code)):
        raise ToolError(f"Syntax error near `{odd[0]}`. Put a space after a number, and write no comments.")
    closed = {name.lower() for name in routines}
    for before, token in pairwise(tokens):
        if dialect == "sqlite" and before.token_type == TokenType.IN and token.token_type != TokenType.L_PAREN:
            raise ToolError("Write IN (SELECT … FROM a table), and not IN followed by the table's name.")
        called = [before.text] if token.token_type == TokenType.L_PAREN else []
        if before.token_type == TokenType.DOT:  # In PostgreSQL, `x.f` can mean `f(x)`.
            called.append(token.text)
        if dialect == "oracle":  # There, a call needs no brackets.
            called += [before.text, token.text]
        if name := next((name for name in called if name.lower() in closed), None):
            raise ToolError(f"The function {name} is not allowed, since it could read other people's rows.")
    return plain
