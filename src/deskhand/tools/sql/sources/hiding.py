"""Remove the columns that the team file hides from the tables, so that no other code sees them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from deskhand.core.errors import ConfigError
from deskhand.knowledge.index.terms import fold
from deskhand.tools.sql.catalog import Table, mentions


def hide(tables: Sequence[Table], entries: Sequence[str], definitions: Mapping[str, str]) -> list[Table]:
    """Return the tables without their hidden columns. `definitions` has the SQL of each view.

    Raise `ConfigError` if an entry names no column, since the column that was meant would otherwise be shown.
    """
    if not entries:
        return list(tables)
    wanted = {entry.casefold() for entry in entries}
    known = {spelling for table in tables for column in table.columns for spelling in _spellings(table, column.name)}
    for entry in entries:
        if entry.casefold() not in known:
            nearest = get_close_matches(fold(entry), known, n=1, cutoff=0)
            hint = f" Did you mean {nearest[0]}?" if nearest else ""
            raise ConfigError(
                f"`hide` names {entry}, but no table that can be read has that column.{hint} "
                "No query is run until this is corrected."
            )
    shown = [_without(table, wanted) for table in tables]
    leaking = _leaking_views(shown, definitions)
    return [
        Table(table.name, table.sql, problem=f"{table.name} is withheld, since it may read a hidden column.")
        if table.name in leaking
        else table
        for table in shown
    ]


def _spellings(table: Table, column: str) -> set[str]:
    return {spelling.casefold() for spelling in (column, *(f"{name}.{column}" for name in table.names))}


def _without(table: Table, wanted: set[str]) -> Table:
    if table.problem:  # The reason may quote a cell.
        return replace(table, problem=f"The log says what is wrong with {table.name}.")
    hidden = [
        column.name
        for column in table.columns
        if any(wanted & _spellings(table, name) for name in (column.name, *column.made_from))
    ]
    columns = [column for column in table.columns if column.name not in hidden]
    problem = f"Every column of {table.name} is hidden." if hidden and not columns else ""
    return replace(table, columns=columns, hidden=hidden, problem=problem)


def _leaking_views(tables: Sequence[Table], definitions: Mapping[str, str]) -> set[str]:
    """Return the views that may read a hidden column.

    The test is on the words of their SQL, and errs towards withholding.
    """

    def reads(sql: str, table: Table) -> bool:
        # PostgreSQL writes a row that is passed whole with a star too.
        has_star = re.search(r"(?i)(?:select|distinct|all|[,./])\s*\*|\*\s*(?:,|from\b)|\bnatural\b", sql) is not None
        return has_star or any(mentions(sql, column) for column in table.hidden)

    leaking = {
        view
        for view, sql in definitions.items()
        for table in tables
        if table.hidden and table.name != view and mentions(sql, table.name) and reads(sql, table)
    }
    while more := {
        view
        for view, sql in definitions.items()
        if view not in leaking and any(mentions(sql, other) for other in leaking)
    }:
        leaking |= more
    return leaking
