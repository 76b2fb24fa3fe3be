"""Recognize and convert dates as people write them, with or without a time: 5/3/24, 5 Mar 2024, 2024年3月5日."""

import re

from duckdb import DuckDBPyConnection

from deskhand.tools.sql.loading.column_types.base import ColumnCells, ColumnType

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}"
_DATES = {
    r"\d{4}([-/.])\d\d?(\1)\d\d?": ("%Y", "%m", "%d"),
    r"\d{4}年\d\d?月\d\d?日": ("%Y", "%m", "%d"),
    r"\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d": ("%d", "%m", "year"),
    r"\d\d?([-/])\d\d?(\1)(\d{4}|\d\d)": ("{first}", "{second}", "year"),
    rf"\d\d?[-/ ]{_MONTH}[-/ ](\d{{4}}|\d\d)": ("%d", "month", "year"),
    rf"{_MONTH} \d\d?,? \d{{4}}": ("month", "%d", "%Y"),
}
_TIME = re.compile(
    r"(?P<gap>T|,?(?<! ) +)\d\d?:\d\d(?P<seconds>:\d\d)?(?P<fraction>\.\d{1,6})?(?P<half> ?[AaPp][Mm])?"
    r"(?:(?P<utc>Z| UTC)|(?P<space> ?)(?P<offset>[-+]\d\d(?::?\d\d)?))?$"
)
_ORDERS = {"day_first": {"first": "%d", "second": "%m"}, "month_first": {"first": "%m", "second": "%d"}}


def date_format(text: str) -> str | None:
    """Return the text's strptime format, or None if it is not a date.

    The format has `{first}` and `{second}` where the day and the month could be in either order.
    """
    time = _TIME.search(text)
    day = text[: time.start()] if time else text
    fields = next((iter(fields) for pattern, fields in _DATES.items() if re.fullmatch(pattern, day)), None)
    if fields is None:
        return None

    def directive(part: re.Match[str]) -> str:
        field, size = next(fields), len(part[0])
        return {"year": "%y" if size == 2 else "%Y", "month": "%b" if size == 3 else "%B"}.get(field, field)

    return re.sub(r"\d+|[A-Za-z]+", directive, day) + (_time_format(time) if time else "")


def _time_format(time: re.Match[str]) -> str:
    clock = ("%I:%M" if time["half"] else "%H:%M") + ":%S" * bool(time["seconds"]) + ".%f" * bool(time["fraction"])
    half = f"{time['half'][:-2]}%p" if time["half"] else ""
    return time["gap"] + clock + half + (f"{time['space']}%z" if time["offset"] else time["utc"] or "")


def infer_dates(db: DuckDBPyConnection, cells: ColumnCells, text: str, hint: str | None) -> ColumnType:
    """Infer the type of a column of dates.

    `hint` is the order to assume if the values allow both. `text` is the SQL that leaves the column as text.
    """
    # %Y would take 24 for the year 24, so %y is tried first.
    formats = sorted({date_format(each.value) or "" for each in cells.examples}, key=lambda f: ("%y" not in f, f))
    kind = "timestamp" if any("%M" in each for each in formats) else "date"
    # Given a list of formats, DuckDB would carry one row's UTC offset over to the next.
    attempts = ", ".join(f"try_strptime({cells.sql}, '{each}')::TIMESTAMP" for each in formats)
    sql = {order: f"coalesce({attempts.format(**fields)})::{kind}" for order, fields in _ORDERS.items()}
    tests = ("d IS NULL AND m IS NULL", "d IS NOT NULL AND m IS NULL", "d IS NULL AND m IS NOT NULL", "d != m")
    [(impossible, day_first, month_first, either)] = db.execute(
        f"""SELECT {", ".join(f"min((line, value)) FILTER ({test})" for test in tests)} FROM (
                SELECT line, {cells.sql} AS value, {sql["day_first"]} AS d, {sql["month_first"]} AS m FROM {cells.rows}
            ) WHERE value IS NOT NULL"""
    ).fetchall()

    def cite(found: tuple[int, str]) -> str:
        return cells.cite(found[1], found[0])

    if impossible:
        return ColumnType(text, warning=f"{cite(impossible)} is no real date, so the column is text. Correct it.")
    if day_first and month_first:
        other = f"{day_first[1]!r} on line {day_first[0]}"
        return ColumnType(
            text, ambiguity=f"{cite(month_first)} has the month first, but {other} the day. Use one order."
        )
    proven = "day_first" if day_first else "month_first" if month_first else ""
    if either and not (proven or hint):
        fix = "Under `sql` in the team file, set `dates: day_first` or `dates: month_first`."
        return ColumnType(text, ambiguity=f"{cite(either)} may have the day or the month first. {fix}")
    remark = "in UTC" if any("%z" in each for each in formats) else ""
    return ColumnType(sql[proven or hint or "day_first"], kind, convention=proven, remark=remark)
