"""Check the team file's business terms and example queries, and write them out for a model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.core.errors import ConfigError
from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Table
from deskhand.tools.sql.describing.ranking import overlaps
from deskhand.tools.sql.options import SqlOptions


@dataclass(frozen=True)
class GlossaryEntry:
    subject: str
    """The term, or the example's question."""
    text: str
    """The entry as the model is shown it."""
    problem: str = ""
    """The mistake, if any, that keeps the entry from being shown."""


def check_syntax(options: SqlOptions, dialect: str) -> None:
    from deskhand.tools.sql.queries.guard import check_length, parse

    for example in options.examples:
        try:
            check_length(example.sql)
            parse(example.sql, dialect)
        except ToolError as error:
            raise ConfigError(example_problem(example.question, error)) from None


def entries(options: SqlOptions, dialect: str, tables: Sequence[Table]) -> list[GlossaryEntry]:
    return [*_terms(options, tables), *_examples(options, dialect, tables)]


def bearing_on(query: str, glossary: Sequence[GlossaryEntry]) -> list[GlossaryEntry]:
    """Return the entries whose subjects share words with the query, best first."""
    scores = dict(zip(glossary, overlaps([entry.subject for entry in glossary], query), strict=True))
    return sorted((entry for entry in glossary if scores[entry]), key=lambda entry: -scores[entry])


def example_problem(question: str, error: ToolError) -> str:
    return f"Under `sql`, the example {question!r} fails: {' '.join(str(error).split())}"


def _terms(options: SqlOptions, tables: Sequence[Table]) -> Iterator[GlossaryEntry]:
    """Yield an entry for each term. A meaning is free text, so only its `table.column` references are checked."""
    columns = {table.name.lower(): {column.name.lower() for column in table.columns} for table in tables}
    for term, meaning in options.terms.items():
        absent = [
            f"{table}.{quoted or plain}"
            for table, quoted, plain in re.findall(r'\b(\w+)"?\.(?:"([^"]+)"|(\w+))', meaning)
            if table.lower() in columns and (quoted or plain).lower() not in columns[table.lower()]
        ]
        problem = f"Under `sql`, the term {term!r} names {', '.join(absent)}: there is no such column, or it is hidden."
        yield GlossaryEntry(term, f'"{term}" means: {" ".join(meaning.split())}', problem if absent else "")


def _examples(options: SqlOptions, dialect: str, tables: Sequence[Table]) -> Iterator[GlossaryEntry]:
    from deskhand.tools.sql.queries.guard import vet

    for example in options.examples:
        try:
            vet(example.sql, dialect, tables)
            yield GlossaryEntry(example.question, f"Example: {example.question}\n{example.sql.strip()}")
        except ToolError as error:
            yield GlossaryEntry(example.question, "", example_problem(example.question, error))
