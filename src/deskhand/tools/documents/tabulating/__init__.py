"""The tool `tabulate_documents`, which has a model read every matching document, and makes a table of the answers.

Start with `Tabulation`, below. `columns.py` has the arguments, `reading.py` reads one document, `quotes.py` verifies
each cell, and `table.py` writes the result.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from deskhand.core.errors import ModelError, NotFound, ServiceError
from deskhand.core.text import count_tokens
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import Estimate, Reader, Result, Tool, ToolContext, ToolError
from deskhand.tools.documents.labels import label_of_all, label_of_count
from deskhand.tools.documents.listing import matching
from deskhand.tools.documents.tabulating import reading, table
from deskhand.tools.documents.tabulating.columns import ReadCell, TableColumn, TabulateDocuments, digest

TABULATE = "tabulate_documents"
MOST_DOCUMENTS = 10_000
MOST_FAILURES = 8
"""The work stops once the model has failed on this many documents in a row."""
MODEL_IS_DOWN = "The model failed on several documents in a row, so the work has stopped. What was read is kept."

log = logging.getLogger(__name__)


def tabulating_tool(visible: VisibleDocuments) -> Tool:
    async def estimate(arguments: dict[str, Any], context: ToolContext) -> Estimate:
        return await (await Tabulation.of(visible, TabulateDocuments.model_validate(arguments), context)).estimate()

    async def tabulate(asked: TabulateDocuments, context: ToolContext) -> Result:
        return await (await Tabulation.of(visible, asked, context)).run(context.limits.result_characters)

    return replace(Tool.typed(TABULATE, TabulateDocuments, tabulate), estimate=estimate)


@dataclass
class Tabulation:
    """One table in the making. Each document's cells are stored as it is read, so that none is ever read twice."""

    visible: VisibleDocuments
    reader: Reader
    asker: str
    columns: list[TableColumn]
    documents: list[ListedDocument]
    superseded: list[ListedDocument]
    """The matching documents that get no row, since newer ones have replaced them."""
    which: str
    cells: dict[str, dict[str, ReadCell]] = field(default_factory=lambda: defaultdict(dict))
    """The cells so far, by the id of their document and the key of their question."""
    _failures: int = 0

    @classmethod
    async def of(cls, visible: VisibleDocuments, asked: TabulateDocuments, context: ToolContext) -> Self:
        """Find the matching documents, and the cells that are stored for them."""
        if not context.reader:
            raise ToolError("Documents can be tabulated only in a run.")
        found, which, _ = await matching(visible, await visible.all(), asked.name, asked.containing)
        if len(found) > MOST_DOCUMENTS:
            error = ToolError(f"A table has at most {MOST_DOCUMENTS:,} rows. Narrow it with `name` or `containing`.")
            raise error.labelled(label_of_count(found))
        old = [one for one in found if one.superseded_by]
        current = [one for one in found if not one.superseded_by]
        current, old = (current, old) if current else (old, [])
        self = cls(visible, context.reader, digest(*context.user.person), asked.columns, current, old, which)
        ours = {column.key for column in asked.columns}
        for row in await visible.stored_cells(current, [column.question_key for column in asked.columns]):
            if row.asker == self.asker or ours.issuperset(row.columns.split()):
                self.cells[row.document_id][row.question] = ReadCell.model_validate_json(row.body)
        return self

    async def estimate(self) -> Estimate:
        unread = [one for one in self.documents if self._missing(one)]
        fixed = count_tokens(reading.INSTRUCTIONS + reading.questions(self.columns)) + 80 * len(self.columns)
        whole = reading.whole_characters(self.reader)
        sizes = await self.visible.sizes(unread)
        shown = (size if characters <= whole else size * whole // 2 // characters for characters, size in sizes)
        return Estimate(len(unread), sum(fixed + size // 3 for size in shown))

    async def run(self, room: int) -> Result:
        unread = [one for one in self.documents if self._missing(one)]
        waiting, done = iter(unread), iter(range(len(self.documents) - len(unread) + 1, len(self.documents) + 1))
        self.reader.report(len(self.documents) - len(unread), len(self.documents))
        # There are more workers than calls at once, so that the next documents are loaded while the model reads.
        work = partial(self._work, waiting, done, asyncio.Semaphore(self.reader.at_once))
        try:
            async with asyncio.TaskGroup() as group:
                for _ in unread[: 2 * self.reader.at_once]:
                    group.create_task(work())
        except BaseExceptionGroup as errors:
            raise errors.exceptions[0] from errors.exceptions[0].__cause__
        rows = [[self.cells[one.id].get(column.question_key) for column in self.columns] for one in self.documents]
        made = table.Tabulated(self.columns, self.documents, table.spelt_alike(rows), self.which, len(self.superseded))
        whole = await asyncio.to_thread(made.whole)
        label = label_of_all(self.documents) | label_of_count(self.superseded)
        return await asyncio.to_thread(made.result, whole, await self.reader.keep(whole), label, room)

    async def _work(self, waiting: Iterator[ListedDocument], done: Iterator[int], slots: asyncio.Semaphore) -> None:
        for document in waiting:
            try:
                await self._read(document, slots)
                self._failures = 0
            except NotFound:  # It has been changed, deleted or closed to the asker since it was listed.
                pass
            except ModelError as error:
                log.warning("A document was not tabulated. %s", error)
                self._failures += 1
                if self._failures >= MOST_FAILURES:
                    raise ServiceError(MODEL_IS_DOWN) from error
            self.reader.report(next(done), len(self.documents))

    async def _read(self, document: ListedDocument, slots: asyncio.Semaphore) -> None:
        columns = self._missing(document)
        text = await reading.text_of(self.visible, document, columns, self.reader)
        async with slots:
            cells = await reading.read(self.reader, text, columns)
        self.cells[document.id] |= cells
        shared = {"asker": self.asker, "columns": " ".join(sorted(column.key for column in columns))}
        rows = [{"question": key, "body": cell.model_dump_json(), **shared} for key, cell in cells.items()]
        await self.visible.store_cells(document.id, text.version, rows)

    def _missing(self, document: ListedDocument) -> list[TableColumn]:
        return [column for column in self.columns if column.question_key not in self.cells[document.id]]
