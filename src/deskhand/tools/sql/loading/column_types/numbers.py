"""Recognize and convert numbers as people write them: 1.200,50 €, $1,200, (300), 12.5%."""

import re
from dataclasses import replace

from deskhand.readers.tables import number_format
from deskhand.tools.sql.loading.column_types.base import ColumnCells, ColumnType, SampleValue

NATIVE = "\ue000"
"""A mark that follows a cell which a workbook stores as a number, and whose decimal point is therefore certain.

The cell's currency, if it has one, comes after the mark.
"""

CURRENCY = rf"{number_format.CURRENCY.pattern}|(?i:vn[dđ]|usd|eur)|Đ|人民币"
_SAME_CURRENCY = {
    **dict.fromkeys(("đ", "đồng", "vnd", "vnđ"), "₫"),
    **dict.fromkeys(("元", "rmb", "cny", "cn¥", "人民币"), "CNY"),
    **dict.fromkeys(("usd", "us$", "美元"), "USD"),
    **dict.fromkeys(("jpy", "jp¥", "円", "日元"), "JPY"),
    **{"eur": "€", "欧元": "€", "gbp": "£", "￥": "¥"},
}
_NOT_UNIT = f"[0-9][eE][-+]?[0-9]|[-+−–0-9.,'’() \t\u2009\u202f{NATIVE}]"
"""Matches everything in a number except its unit. DuckDB runs this pattern too."""
_NUMBER = re.compile(
    rf"(?P<open>\()?[-+−–]?\s?(?P<before>{CURRENCY})?\s*(?P<inner>\()?[-+−–]?(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)-?"
    rf"\s?(?P<after>%|{CURRENCY})?(?(inner)\))(?(open)\))(?:\s?(?P<last>{CURRENCY}))?"
)
_MACHINE = re.compile(rf"[-+]?\d(?:\.\d+[eE][-+]?|[eE][-+])\d{{1,3}}|.*{NATIVE}.*")
_COMMA_EXPONENT = re.compile(r"[-+]?\d,\d+[eE][-+]?\d{1,3}")
_WITH_MARK = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:([{other}'’\s])\d{{3}})(?:\1\d{{3}})*{lakhs})(?:[{mark}](?P<cents>\d+))?"
    )
    for mark, other, lakhs in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}
_CODE = re.compile(r"0\d.*|\+[\d\s]{9,}|\d{19,}")


def is_code(text: str) -> bool:
    """Return whether the text is a code, such as a postcode or phone number, that would lose digits as a number."""
    return _CODE.fullmatch(text) is not None


def is_number(text: str) -> bool:
    return bool(_is_scientific(text) or _marks(text))


def _is_scientific(text: str) -> bool:
    return bool(_MACHINE.fullmatch(text) or _COMMA_EXPONENT.fullmatch(text))


def _marks(text: str) -> set[str]:
    """Return the decimal marks under which the text is a valid number."""
    if not (parts := _NUMBER.fullmatch(text)):
        return set()
    marks = {mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(parts["digits"])}
    if len(marks) == 2 and (separator := re.search("[.,]", text)):
        has_no_cents = re.search("[₫đĐ₩円]|VN|vn|JPY", text)
        if has_no_cents or (separator[0] == "," and re.match("[$£¥￥]", parts["before"] or "")):
            marks.remove(separator[0])
    return marks


def infer_numbers(cells: ColumnCells, text: str, hint: str | None) -> ColumnType:
    """Infer the type of a column of numbers.

    `hint` is the decimal mark to assume if the values allow both. `text` is the SQL that leaves the column as text.
    """
    units = {unit_of(example.value): example for example in reversed(cells.examples)}
    if len(units.keys() - {""}) > 1 and "%" not in units:
        return _infer_currencies(cells, text, hint)
    written = [example for example in cells.examples if not _is_scientific(example.value)]
    marks = {example: _marks(example.value) for example in written}
    proofs = {min(marks[example]): example for example in reversed(written) if len(marks[example]) == 1}
    undecided = [example for example in written if len(marks[example]) == 2 and re.search("[.,]", example.value)]
    # Even if the decimal mark is unknown, figures of one format still add up when read without their marks.
    figure = f"regexp_replace({cells.sql}, '[^0-9-]', '', 'g')::DOUBLE"

    def ambiguous(example: SampleValue, why: str) -> ColumnType:
        return ColumnType(text, figure=figure, ambiguity=f"{cells.cite(example.value, example.line)} {why}")

    if "%" in units and (units.keys() - {"", "%"} or any("%" not in example.value for example in written)):
        first, second = sorted(units.values(), key=lambda example: example.line)[-2:]
        fix = "Use one unit, or put the unit in a column of its own."
        return ambiguous(
            second, f"has another unit than {first.value.replace(NATIVE, '')!r} on line {first.line}. {fix}"
        )
    if len(proofs) == 2:
        first, second = sorted(proofs.values(), key=lambda example: example.line)
        return ambiguous(second, f"has another decimal mark than {first.value!r} on line {first.line}. Use one.")
    proven = next(iter(proofs), "")
    mark = proven or hint or _implied_mark(undecided, written)
    if undecided and not mark:
        fix = 'Under `sql` in the team file, set `decimal: "."` or `decimal: ","` to name the decimal mark.'
        return ambiguous(undecided[0], f"may have a decimal mark or a thousands separator. {fix}")
    unit = max(units, default="")
    sql, kind = _conversion(cells, written, mark or ".", unit)
    remark = "a fraction: 0.25 was written 25%" if unit == "%" else unit and f"in {unit}"
    return ColumnType(
        sql,
        kind,
        figure=_as_double(cells.sql, mark or ".", unit),
        convention=proven,
        unit=unit,
        remark=remark,
        warning=_serial_dates(cells),
    )


def _infer_currencies(cells: ColumnCells, text: str, hint: str | None) -> ColumnType:
    """Infer the type of a column that mixes currencies.

    Each is read separately, as $1,200 and 1.200 ₫ use other marks.
    """
    by_sign: dict[str, list[SampleValue]] = {}
    for example in cells.examples:
        by_sign.setdefault(re.sub(_NOT_UNIT, "", example.value), []).append(example)
    types = {sign: infer_numbers(replace(cells, examples=own), text, hint) for sign, own in by_sign.items()}
    if doubt := next((inferred for inferred in types.values() if inferred.ambiguity), None):
        return replace(doubt, ambiguity=f"{doubt.ambiguity} The column also mixes currencies.")
    pattern = _NOT_UNIT.replace("'", "''")
    case = f"CASE regexp_replace({cells.sql}, '{pattern}', '', 'g')"
    amounts = " ".join(f"WHEN '{sign}' THEN {inferred.sql}" for sign, inferred in types.items())
    names = " ".join(f"WHEN '{sign}' THEN '{unit_of(sign)}'" for sign in types if sign)
    kind = max((inferred.type for inferred in types.values()), key=["bigint", "decimal", "double"].index)
    return ColumnType(f"{case} {amounts} END", kind, figure=f"{case} {amounts} END", currency=f"{case} {names} END")


def _serial_dates(cells: ColumnCells) -> str:
    """Return a warning if the column seems to hold dates that lost their format, and so appear as counts of days."""
    named_so = re.search(r"(?:\b|_)(?:date|ngày|ngay)(?:\b|_)|日期", cells.label.lower())
    if not (named_so and all(re.fullmatch(r"[2-5]\d{4}", example.value) for example in cells.examples)):
        return ""
    value, line, _ = cells.examples[0]
    return f"{cells.cite(value, line)} may be a count of days since 1899-12-30. If so, format the column as dates."


def unit_of(text: str) -> str:
    """Return a number's percent sign or currency, with one spelling for each currency."""
    sign = re.sub(_NOT_UNIT, "", text)
    return _SAME_CURRENCY.get(sign.lower(), sign)


def _implied_mark(undecided: list[SampleValue], written: list[SampleValue]) -> str:
    """Return the decimal mark that the column's pattern of values implies, or "" if it implies none.

    In many values like 1,720 beside ones like 776, the comma separates thousands. Decimals would have been either
    trimmed (1,72) or padded (776,000).
    """
    separators = {found for example in undecided for found in re.findall("[.,]", example.value)}
    bare = [example.value for example in written if example.value.isdigit() and example.value != "0"]
    untrimmed = any(example.value.endswith("0") for example in undecided)
    many = sum(example.rows for example in undecided) >= 10
    if many and untrimmed and len(separators) == 1 and bare and max(map(len, bare)) <= 3:
        return "." if separators == {","} else ","
    return ""


def _conversion(cells: ColumnCells, written: list[SampleValue], mark: str, unit: str) -> tuple[str, str]:
    """Return the SQL that converts the column, and its type.

    An exact type is preferred, so that sums of money are exact.
    """
    values = [example.value for example in written]
    parts = [re.sub(f"[^0-9{mark}]", "", value).partition(mark) for value in values]
    whole, scale = (max((len(part[side]) for part in parts), default=0) for side in (0, 2))
    if len(written) < len(cells.examples) or scale > 6 or whole > 18 or unit == "%":
        return _as_double(cells.sql, mark, unit), "double"
    is_plain = mark == "." and all(re.fullmatch(r"-?[\d.]+", value) for value in values)
    plain = cells.sql if is_plain else _plain(cells.sql, mark)
    return (f"{plain}::DECIMAL(38, {scale})", "decimal") if scale else (f"{plain}::BIGINT", "bigint")


def _as_double(cell: str, mark: str, unit: str) -> str:
    scientific = f"replace(split_part({cell}, '{NATIVE}', 1), ',', '.')::DOUBLE"
    ordinary = f"({_plain(cell, mark)} || 'e-2')::DOUBLE" if unit == "%" else f"{_plain(cell, mark)}::DOUBLE"
    return f"CASE WHEN regexp_matches({cell}, '[0-9][eE][-+0-9]|{NATIVE}') THEN {scientific} ELSE {ordinary} END"


def _plain(cell: str, mark: str) -> str:
    digits = f"replace(regexp_replace({cell}, '[^0-9{mark}]', '', 'g'), ',', '.')"
    return f"(CASE WHEN regexp_matches({cell}, '[-−–(]') THEN '-' ELSE '' END || {digits})"
