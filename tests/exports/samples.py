"""Runs to export, and readers of the files that come out."""

import csv
import io
from datetime import UTC, datetime

import docx
import openpyxl

from deskhand.core.events import Run, Source
from deskhand.core.tables import WholeTable
from deskhand.exports.formats import Material, write
from deskhand.tools.charts import DrawChart, draw
from deskhand.tools.sql.queries.rows import Rows


def answered(answer="Hue sold most [1].", *sources, question="Which city sold the most?", **fields):
    fields = {"verdict": "PASS", "outcome": "answered", "created_at": datetime(2026, 3, 9, tzinfo=UTC), **fields}
    return Run(run_id="r", status="completed", question=question, answer=answer, sources=list(sources), **fields)


def query(columns=("city", "amount"), rows=(("Hue", 1250.5),), id=1, cut=False, warnings=(), **fields):
    """A source as `run_sql` makes it."""
    found = Rows(columns, rows, cut, warnings).evidence("SELECT * FROM sales")
    return Source(**found.model_dump(exclude={"picture"}) | {"id": id, "excerpt": found.text, **fields})


def passage(text="It sold well.", id=1, **fields):
    return Source(**{"id": id, "kind": "document", "title": "", "location": "report.md", "excerpt": text, **fields})


def contracts(count):
    """A whole table, and the source that has its first row."""
    rows = [[f"c{at}.md", f"{100 + at} days", f"It ends on {100 + at} days of notice."] for at in range(count)]
    table = WholeTable(columns=["document", "notice", "notice_quote"], rows=rows, note=f"It covers {count} documents.")
    excerpt = f"{table.note}\n\n{Rows(table.columns, rows[:1], False).markdown()}"
    return table, passage(excerpt, kind="table", title="contracts", location="tabulate_documents", table="t", cut=True)


def chart(*labels):
    return draw(DrawChart(kind="bar", title="Sales", labels=labels, series=[{"values": [7] * len(labels)}])).svg


def file_of(run, format, **material):
    written = write(Material(run, **material), format)
    assert isinstance(written, bytes), written
    return written


def sheets_in(content):
    return {sheet.title: [list(row) for row in sheet.values] for sheet in openpyxl.load_workbook(io.BytesIO(content))}


def records_in(content, **options):
    """A CSV file's records. A field that is not quoted comes back as a float."""
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, **{"quoting": csv.QUOTE_NONNUMERIC, **options}))


def document_in(content):
    return docx.Document(io.BytesIO(content))


def text_in(content, format):
    """All that a file says."""
    if format == "docx":
        return "\n".join(paragraph.text for paragraph in document_in(content).element.xpath("//w:p"))
    if format == "xlsx":
        return "\n".join(str(cell) for rows in sheets_in(content).values() for row in rows for cell in row if cell)
    return content.decode("utf-8-sig")
