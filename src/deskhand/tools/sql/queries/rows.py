"""A query's result, and how it is written for models and people."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from deskhand.core.evidence import Evidence
from deskhand.core.tables import markdown_row
from deskhand.core.text import clean
from deskhand.tools.sql.queries.worker import Value


@dataclass(frozen=True)
class Rows:
    columns: Sequence[str]
    values: Sequence[Sequence[Value]]
    cut: bool
    warnings: Sequence[str] = ()
    headings: Sequence[str] = ()
    remarks: Sequence[str] = ()
    """Notes on how the tables' files were read."""
    is_misspelt: bool = False
    """Whether a filter missed a stored value only by case, accents, spaces or punctuation."""
    is_composed: bool = True
    """Whether the query may have composed some of the text, and not just passed on what is stored."""

    @property
    def is_empty(self) -> bool:
        """Whether the query seems to have matched nothing. Over no rows, a count gives 0 and a sum gives NULL."""
        return not self.values or (len(self.values) == 1 and any(value in (0, None) for value in self.values[0]))

    def evidence(self, sql: str) -> Evidence:
        """Return these rows as the evidence that the query `sql` found."""
        empty = len(self.values) <= 1 and all(value is None for row in self.values for value in row)
        return Evidence(
            kind="sql",
            title="Query result",
            location="run_sql",
            request=sql,
            text=self.markdown(),
            cut=self.cut,
            empty=empty,
            computed=self.is_composed,
        )

    def markdown(self) -> str:
        """Return the rows as a Markdown table. Notices come first, so that they survive if the text is cut short."""
        notices = list(self.warnings)
        if self.cut:
            notices.append(f"Only the first {len(self.values)} rows are shown. There are more.")
        if not self.values:
            notices.append("No rows match.")
        lines = [_line(self.headings or self.columns), "|" + "---|" * len(self.columns), *map(_line, self.values)]
        return clean("\n\n".join([*notices, "\n".join(lines)]))


def heading(column: str, sql: str, names: Collection[str]) -> str:
    """Return the heading to show for a column of the result.

    Databases name an unnamed column after its expression, which would reveal the SQL and pass its literals off as
    facts.
    """
    if column.isidentifier() or column in names or re.search(rf"""["'`[]{re.escape(column)}["'`\]]""", sql):
        return column
    if call := re.fullmatch(r"""(\w+?)(?:_star)?\((?:\w+\.)?"?([^\W\d][\w ]*|\*?)"?\)""", column):
        return f"{call[1]} of {call[2]}" if call[2] in names else call[1]
    return "value"


def _line(values: Iterable[Value]) -> str:
    return markdown_row(map(show, values))


def show(value: Value) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float) and math.isfinite(value):
        # Long sums lose a few of a float's digits. Twelve are safe, but cents are never rounded away.
        rounded = repr(round(value, 2)) if abs(value) >= 1e10 else f"{value:.12g}"
        value = Decimal(repr(value) if _was_typed(value) else rounded)
    if isinstance(value, Decimal):
        if abs(value.adjusted()) > 40:
            return str(value) if value else "0"
        text = f"{value:f}" if value else "0"
        return text.rstrip("0").removesuffix(".") if "." in text else text
    return str(value)


def _was_typed(value: float) -> bool:
    """Return whether the float looks like a value that was entered, and not like the result of arithmetic.

    Up to 15 digits survive storage. Arithmetic leaves more, or a run of zeros or nines before the last digits.
    """
    digits = "".join(map(str, Decimal(repr(value)).as_tuple().digits))
    return len(digits) <= 15 and not re.search("(?:000|999)[0-9]{1,3}$", digits)
