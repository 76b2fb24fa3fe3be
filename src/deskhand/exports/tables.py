"""Find the tables that a file holds: those that the answer writes, and the rows of its sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property

from deskhand.core.events import Run, Source
from deskhand.core.tables import QUOTE, WholeTable
from deskhand.core.text import CUT
from deskhand.core.text.figures import values
from deskhand.core.text.figures.notation import notation_of
from deskhand.core.text.figures.prose import prose
from deskhand.exports.cells import NumberCell, Settle, TypedCell, settled, typed_column
from deskhand.exports.formats import Material
from deskhand.exports.nodes import Node, rows_in, tables_in, text_of
from deskhand.exports.wording import FileWording
from deskhand.tools.charts.tables import ResultTable, read

_NAMES = {"sql": "query_result", "python": "program_output", "table": "whole_table"}


@dataclass
class FileTable:
    name: str
    """A short name of our own, which is safe as the name of a sheet."""
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: list[str] = field(default_factory=list)
    """What a reader must know before relying on the rows, such as that there are more."""
    source: int | None = None
    """The id of the source that the rows are from. It is None for a table that the answer writes."""
    settle: Settle | None = None
    """Reads ambiguous numbers, if the text around the table can settle them."""
    from_sql: bool = False

    @cached_property
    def typed_columns(self) -> list[list[TypedCell]]:
        """The cells of each column, with numbers where they surely are numbers."""
        return [
            typed_column(
                heading, [row[at] for row in self.rows], self.settle or self._settle(at), from_sql=self.from_sql
            )
            for at, heading in enumerate(self.columns)
        ]

    @property
    def numeric(self) -> list[bool]:
        """Whether each column is mostly numbers."""
        return [
            2 * sum(isinstance(cell, NumberCell) for cell in cells) > sum(cell != "" for cell in cells)
            for cells in self.typed_columns
        ]

    def for_spreadsheet(self, say: FileWording) -> list[tuple[str, list[TypedCell]]]:
        """Return each heading with its cells. A number's cell cannot hold markers, so they go in a last column."""
        columns = list(zip(self.columns, self.typed_columns, strict=True))
        cited: list[TypedCell] = [
            "".join(dict.fromkeys(cell.markers for cell in row if isinstance(cell, NumberCell)))
            for row in zip(*self.typed_columns, strict=True)
        ]
        return [*columns, (say("sources"), cited)] if any(cited) else columns

    def _settle(self, column: int) -> Settle:
        """Read a number as its column writes numbers, or as its quote does, since each document has its own way."""
        if (name := self.columns[column] + QUOTE) in self.columns:
            quote = self.columns.index(name)
            return lambda at, digits: settled(digits, notation_of(self.rows[at][quote] or digits))
        notation = cache(lambda: notation_of("\n".join(row[column] for row in self.rows)))
        return lambda _, digits: settled(digits, notation())


def tables_of_answer(run: Run, blocks: Sequence[Node], say: FileWording) -> Iterator[FileTable]:
    notation = notation_of(prose(run.answer))

    @cache
    def in_evidence() -> set[Decimal]:
        return {value for source in run.sources for value in values(source.excerpt)}

    for number, node in enumerate(tables_in(blocks), 1):
        columns, *rows = ([text_of(cell).strip() for cell in row] for row in rows_in(node))
        name = say("table", number)
        yield FileTable(name, name, columns, rows, settle=lambda _, digits: settled(digits, notation, in_evidence))


def tables_of_sources(material: Material, say: FileWording) -> Iterator[FileTable]:
    """Yield each source's rows. A whole table comes once, however many sources are drawn from it."""
    sources, unused = material.run.sources, dict(material.tables)
    for source in sources:
        if not (source.kind == "table" and source.table in material.tables):
            yield from _in_excerpt(source, material, say)
        elif whole := unused.pop(source.table or "", None):
            yield _whole(whole, source, say("source", source.id), f"[{source.id}] {name_of(source, say)}")
    for source in [] if material.only_rows else sources:
        if whole := unused.pop(source.table or "", None):
            yield _whole(whole, source, say("documents", source.id), f"[{source.id}] {say('whole_table')}")


def name_of(source: Source, say: FileWording) -> str:
    """Return what a person would call a source. For a query or a program, that is not the name of its tool."""
    if source.kind in _NAMES:
        return " · ".join(filter(None, [say(_NAMES[source.kind]), source.title if source.kind == "table" else ""]))
    return " · ".join(dict.fromkeys(part for part in (source.location, source.title) if part and part != source.url))


def _whole(table: WholeTable, source: Source, name: str, title: str) -> FileTable:
    rows = [[cell or "" for cell in row] for row in table.rows]
    return FileTable(name, title, table.columns, rows, [table.note] if table.note else [], source.id)


def _in_excerpt(source: Source, material: Material, say: FileWording) -> Iterator[FileTable]:
    text, is_result = source.excerpt.removesuffix(CUT), source.kind in ("sql", "table")
    found = read(text)[0] if source.kind not in ("document", "web") or material.only_rows else []
    found = [table for table in found if any(table.columns)]
    notices = [line for line in text.splitlines() if line.strip() and not line.startswith("|")]
    notes = notices if is_result and found else []
    if not found and text and (is_result or material.only_rows):
        found = [ResultTable([say("excerpt")], [[line] for line in text.splitlines() if line.strip()])]
    if material.is_public:
        notes.append(say("only_used"))
    elif source.table and source.table not in material.tables:
        notes.append(say("gone"))
    if source.cut:
        notes.append(say("cut"))
    for number, table in enumerate(found, 1):
        name = say("source", f"{source.id}-{number}" if found[1:] else source.id)
        rows = [["" if cell == "NULL" else cell for cell in row] for row in table.rows]
        title = f"[{source.id}] {name_of(source, say)}"
        yield FileTable(name, title, table.columns, rows, notes, source.id, from_sql=source.kind == "sql")
