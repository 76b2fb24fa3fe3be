"""Write the cells as a whole table to keep, and as much of that as a model can be shown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deskhand.core.evidence import Evidence, Extent
from deskhand.core.labels import Label
from deskhand.core.tables import PLACE, QUOTE, WholeTable, markdown_row
from deskhand.core.text import paragraphs
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import Result
from deskhand.tools.documents import names
from deskhand.tools.documents.tabulating.columns import DOCUMENT, REMARK, ReadCell, TableColumn

MOST_COUNTED = 8
"""A column's values are counted for the model if it has at most this many different ones."""
QUERYING = "query_table runs SQL on the whole table, `documents`. Its columns are: {}."


def spelt_alike(rows: Sequence[Sequence[ReadCell | None]]) -> list[list[ReadCell | None]]:
    """Give "Yes", "yes" and "yes." one spelling in each column, or a filter on one of them would miss the others."""
    first: dict[tuple[int, str], str] = {}

    def respelt(column: int, cell: ReadCell) -> ReadCell:
        value = first.setdefault((column, cell.value.casefold().rstrip(".。")), cell.value)
        return cell if value == cell.value else cell.model_copy(update={"value": value})

    return [[cell and respelt(column, cell) for column, cell in enumerate(row)] for row in rows]


@dataclass(frozen=True)
class Tabulated:
    columns: Sequence[TableColumn]
    documents: Sequence[ListedDocument]
    rows: Sequence[Sequence[ReadCell | None]]
    """The cells of each document. They are None where it could not be read."""
    which: str
    """The words that say which documents were wanted. It is empty if all were."""
    superseded: int

    def whole(self) -> WholeTable:
        heads = [column.name for column in self.columns]
        rows = []
        for name, row in zip(names.labels(self.documents), self.rows, strict=True):
            cells = [cell or ReadCell() for cell in row]
            sources = (text for cell in cells for text in (cell.quote, cell.place))
            rows.append([text or None for text in (name, *(cell.value for cell in cells), self._remark(row), *sources)])
        sourcing = (head + end for head in heads for end in (QUOTE, PLACE))
        return WholeTable(columns=[DOCUMENT, *heads, REMARK, *sourcing], rows=rows, note=self._coverage())

    def result(self, whole: WholeTable, id: str, label: Label, room: int) -> Result:
        """Return the table as evidence: with its quotes if they fit, else without, and else only its first rows."""
        before = paragraphs(whole.note, *self._counts())
        filled = [at for at in range(len(whole.columns)) if any(row[at] for row in whole.rows)]
        values = sorted({*range(len(self.columns) + 1), *(at for at in filled if whole.columns[at] == REMARK)})
        text = paragraphs(before, _markdown(whole, sorted({*values, *filled})))
        if len(text) > room:
            text = paragraphs(before, _markdown(whole, values))
        if is_cut := len(text) > room:
            text = text[: room // 2].rpartition("\n")[0] + "\n\nOnly the first rows are shown. There are more."
        questions = (f"{column.name}: {' '.join(column.question.split())}" for column in self.columns)
        asked = "\n".join([self.which.replace(": ", " "), *questions]).strip()
        origin: dict[str, Any] = {"title": "Table of documents", "location": "tabulate_documents", "request": asked}
        found = Evidence(kind="table", text=text, cut=is_cut, table=id, **origin)
        read = [at for at, row in enumerate(self.rows) if None not in row]
        unread = Extent(kind="list", text="Some were not read. Call again.", of=id, shown=read, total=len(self.rows))
        note = QUERYING.format(", ".join(whole.columns))
        return Result([found.labelled(label)], note, extents=[unread] * (len(read) < len(self.rows)))

    def _coverage(self) -> str:
        cells = [[cell for cell in row if cell] for row in self.rows if None not in row]
        which = f" that {self.which}" if self.which else ""
        counts = {
            "Documents that could not be read": len(self.rows) - len(cells),
            "Read only in part, so that an empty cell may be answered elsewhere in them": sum(
                any(cell.is_from_part for cell in row) for row in cells
            ),
            "Cells left empty because code could not confirm their quote": sum(
                cell.is_unconfirmed for row in cells for cell in row
            ),
            "Superseded documents that are left out": self.superseded,
        }
        said = [f"This table covers {len(cells)} of the {len(self.rows)} documents{which}."]
        said += (f"{what}: {count}." for what, count in counts.items() if count)
        return " ".join([*said, "A cell is NULL where no answer was found."])

    def _counts(self) -> list[str]:
        """Count the values of each column that has few, so that no model need count rows."""
        lines: list[str] = []
        for at, column in enumerate(self.columns):
            counts = Counter((cell.value if (cell := row[at]) else "") or "NULL" for row in self.rows)
            if len(counts) <= min(MOST_COUNTED, len(self.rows) // 2) and all(len(value) <= 40 for value in counts):
                lines += (f"Documents whose {column.name} is “{value}”: {n}." for value, n in counts.most_common())
        return ["\n".join(lines)]

    def _remark(self, row: Sequence[ReadCell | None]) -> str:
        if None in row:
            return "not read"
        cells = [(column, cell) for column, cell in zip(self.columns, row, strict=True) if cell]
        in_part = ["read in part"] * any(cell.is_from_part for _, cell in cells)
        return "; ".join([*in_part, *(f"{column.name} not confirmed" for column, cell in cells if cell.is_unconfirmed)])


def _markdown(table: WholeTable, shown: Sequence[int]) -> str:
    rows = (markdown_row(row[at] or "NULL" for at in shown) for row in table.rows)
    return "\n".join([markdown_row(table.columns[at] for at in shown), "|" + "---|" * len(shown), *rows])
