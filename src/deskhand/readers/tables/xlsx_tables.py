"""Reads the parts of an XLSX file that describe a sheet's tables and pivot tables."""

from collections.abc import Iterator
from zipfile import ZipFile

from deskhand.readers.office.archive import Element, attribute, parse_part, related_parts
from deskhand.readers.tables.stated import Pivot, PivotLevel, PivotRow, StatedTable, cell_range

_FALSE = ("0", "false")
_MEASURES = -2
"""The number of the field whose items are the names of the measures, such as "Sum of Cost" and "Sum of Sales"."""


def excel_table(root: Element) -> StatedTable:
    return StatedTable(
        *cell_range(root.get("ref", "")),
        header_rows=int(root.get("headerRowCount", "1")),
        totals_rows=int(root.get("totalsRowCount", "0")),
        name=root.get("displayName", ""),
        column_names=[column.get("name", "") for column in root.iterfind("{*}tableColumns/*")],
    )


def pivot_tables(archive: ZipFile, sheet_part: str) -> Iterator[StatedTable]:
    for part in related_parts(archive, sheet_part, "pivotTable").values():
        root = parse_part(archive, part)
        location = root.find("{*}location")
        rows, columns = cell_range(attribute(location, "ref"))
        first_label, header_rows, name_columns = (
            int(attribute(location, name, "1")) for name in ("firstHeaderRow", "firstDataRow", "firstDataCol")
        )
        levels = list(_levels(root, _field_names(archive, part), columns.start))
        outline = [_row(item) for item in root.iterfind("{*}rowItems/*")]
        measures = [field.get("name", "") for field in root.iterfind("{*}dataFields/*")]
        # Some programs describe a pivot table without laying it out, and leave that to Excel.
        is_laid_out = (
            len(outline) == len(rows) - header_rows
            and [level.column for level in levels[-1:]] == [columns.start + name_columns - 1]
            and all(0 <= row.kept <= row.depth <= len(levels) for row in outline)
        )
        pivot = Pivot(
            first_figure=columns.start + name_columns,
            first_label=rows.start + max(min(first_label, header_rows - 1), 0),
            filter_rows=len(root.findall("{*}pageFields/*")),
            has_no_column_field=root.find("{*}colFields/*") is None,
            measure=measures[0] if len(measures) == 1 else "",
            levels=levels if is_laid_out else (),
            outline=outline if is_laid_out else (),
        )
        yield StatedTable(rows, columns, header_rows, pivot=pivot)


def _field_names(archive: ZipFile, pivot_part: str) -> list[str]:
    caches = related_parts(archive, pivot_part, "pivotCacheDefinition").values()
    fields = (field for part in caches for field in parse_part(archive, part).iterfind("{*}cacheFields/*"))
    return [field.get("caption") or field.get("name", "") for field in fields]


def _levels(root: Element, names: list[str], column: int) -> Iterator[PivotLevel]:
    fields, listed = dict(enumerate(root.iterfind("{*}pivotFields/*"))), root.findall("{*}rowFields/*")
    for number in (int(entry.get("x", "0")) for entry in listed):
        if number == _MEASURES:
            name = root.get("dataCaption", "")
            is_compact = root.get("compactData") not in _FALSE and root.get("outlineData", "0") not in _FALSE
        else:
            field = fields.get(number)
            name = attribute(field, "name") or "".join(names[number : number + 1])
            is_compact = attribute(field, "compact") not in _FALSE and attribute(field, "outline") not in _FALSE
        yield PivotLevel(root.get("rowHeaderCaption", name) if is_compact and len(listed) == 1 else name, column)
        column += not is_compact


def _row(item: Element) -> PivotRow:
    kept = int(item.get("r", "0"))
    return PivotRow(kept, kept + len(item), is_total=item.get("t", "data") != "data")
