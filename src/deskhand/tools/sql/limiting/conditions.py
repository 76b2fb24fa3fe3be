"""Write the SQL that picks the asker's rows out of a limited table.

A value is written as the numbers of its bytes or characters, so no id can be read as SQL. It is compared exactly,
whatever the column's collation: `7` is not `007`, and `An` is not `an`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from deskhand.core.user import DETAIL_CHARACTERS, User
from deskhand.tools.sql.catalog import NO_ROW, Column, Table
from deskhand.tools.sql.options import ATTRIBUTE

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,37}")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ALL = 2**62


def _sqlite_text(value: str) -> str:
    """Write text by its code points, since a file may be in UTF-16. A function takes a limited number of arguments."""
    parts = (",".join(str(ord(character)) for character in value[at : at + 100]) for at in range(0, len(value), 100))
    return " || ".join(f"char({part})" for part in parts)


@dataclass(frozen=True)
class _Spelling:
    """How one dialect writes a limit."""

    text: Callable[[str], str]
    equals: str
    """The test that `{column}` is one of `{values}`. Where there are two halves, the first lets an index be used."""
    rows: str = f"SELECT {{query}} LIMIT {_ALL}"
    """A SELECT with a limit that is never reached.

    An optimizer cannot move a condition past a limit. Without one, it might run the model's conditions first, on other
    people's rows, and an error would then quote their values.
    """


DIALECTS = {
    "duckdb": _Spelling(
        lambda value: f"decode(from_hex('{value.encode().hex()}'))", "CAST({column} AS VARCHAR) IN ({values})"
    ),
    "sqlite": _Spelling(
        _sqlite_text,
        "{column} IN ({values}{integers}) AND CAST({column} AS TEXT) COLLATE BINARY IN ({values})",
        "SELECT {query} LIMIT -1 OFFSET 0",
    ),
    "postgres": _Spelling(
        lambda value: "E'" + "".join(rf"\U{ord(character):08x}" for character in value) + "'",
        'CAST({column} AS text) IN ({values}) AND CAST({column} AS text) COLLATE "C" IN ({values})',
    ),
    "mysql": _Spelling(
        lambda value: f"_utf8mb4 X'{value.encode().hex()}'",
        "{column} IN ({values}) AND CAST(CONVERT({column} USING utf8mb4) AS BINARY) IN ({values})",
    ),
    "tsql": _Spelling(
        lambda value: f"'0x{value.encode('utf-16-le').hex().upper()}'",
        "CONVERT(varchar(max), CAST(CAST({column} AS nvarchar(max)) AS varbinary(max)), 1) IN ({values})",
        f"SELECT TOP {_ALL} {{query}}",
    ),
    "oracle": _Spelling(
        lambda value: f"HEXTORAW('{value.encode().hex()}')",
        "UTL_I18N.STRING_TO_RAW({column}, 'AL32UTF8') IN ({values})",
        "SELECT {query} AND ROWNUM > 0",
    ),
}
"""The dialects in which rows can be limited."""


def values_of(user: User, fact: str) -> tuple[str, ...]:
    """Return the values of which a column must hold one, for a fact such as `user.id`. A user may have none."""
    # An attribute of the greatest length may have been cut, and would then be the same for several people.
    facts = {ATTRIBUTE + name: [value] for name, value in user.attributes.items() if len(value) < DETAIL_CHARACTERS}
    facts |= {"user.id": [user.id], "user.realm": [user.realm], "user.groups": list(user.groups)}
    facts["user.email"] = [user.email, user.email.lower()]
    return tuple(dict.fromkeys(filter(None, facts.get(fact, ()))))


def is_comparable(column: Column) -> bool:
    """Return whether the column's values can be compared exactly. Floats and dates have no one spelling."""
    return column.is_text or _is_number(column) or column.type in ("uuid", "uniqueidentifier", "domain")


def own_copy(table: Table, values: Mapping[str, Sequence[str]], dialect: str) -> Table:
    """Return a limited table as it is for somebody whose facts have these values. Its samples are theirs alone."""
    tests = [_test(f"{table.sql}.{column.sql}", column, values[fact], dialect) for column, fact in table.owners]
    lacking = [fact for _, fact in table.owners if not values[fact]]
    notice = lack_notice(table, lacking[0]) if lacking else f"Only the user's own rows of {table.sql} were read."
    return replace(
        table,
        columns=[replace(column) for column in table.columns],
        condition=" AND ".join(tests),
        warnings=[notice, *table.warnings],
        is_sampled=False,
    )


def lack_notice(table: Table, fact: str) -> str:
    return f"No row of {table.sql} can be shown: its rows are limited by {fact}, and this user has none. Say so."


def own_rows(table: Table, dialect: str, schema: str = "") -> str:
    """Return a SELECT of the asker's rows of a limited table. `schema`, with its dot, goes before the table's name."""
    return DIALECTS[dialect].rows.format(query=f"{table.selection} FROM {schema}{table.sql} WHERE {table.condition}")


def _is_number(column: Column) -> bool:
    return column.is_integer or re.fullmatch(r"(decimal|numeric|number)(\(.*\))?", column.type) is not None


def _test(name: str, column: Column, values: Sequence[str], dialect: str) -> str:
    spelling, integers = DIALECTS[dialect], [value for value in values if _INTEGER.fullmatch(value)]
    if dialect != "sqlite" and _is_number(column):  # In SQLite, a column of any type may hold text.
        return f"{name} IN ({', '.join(integers)})" if integers else NO_ROW
    if dialect == "postgres" and column.type == "uuid":  # A cast to text would make the index useless.
        uuids = [f"'{value}'" for value in values if _UUID.fullmatch(value)]
        return f"{name} IN ({', '.join(uuids)})" if uuids else NO_ROW
    texts = list(map(spelling.text, values))
    others = "".join(f", {integer}" for integer in integers)
    return spelling.equals.format(column=name, values=", ".join(texts), integers=others) if texts else NO_ROW
