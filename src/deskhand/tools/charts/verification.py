"""Check that the evidence holds a chart's labels, its values and the figures in its title, before it is shown."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache

from deskhand.core.evidence import Evidence
from deskhand.core.text import figures, paragraphs
from deskhand.core.text.literals import COMMON, typed_into
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.charts import label_words, tables
from deskhand.tools.charts.arguments import DrawChart, Series
from deskhand.tools.charts.canvas import in_full
from deskhand.tools.charts.cells import LabelledCell, LabelledCells

SCALES = [10.0**power for power in (0, -3, -6, -9, -12, -4, -8, 2, -2, 3, 6, 9, 4, 8)]
"""The factors by which a whole series may differ from its source: thousands, millions, 万, 亿, percent and so on."""
MOST_FAULTS = 5

_words = lru_cache(maxsize=4096)(label_words.in_label)


def verify(chart: DrawChart, context: ToolContext) -> None:
    """Check a chart whose labels and values the model gave. Raise a `ToolError` that says what to repair."""
    support = _Support(context.evidence, context.conversation)
    faults = [fault for series in chart.series for fault in support.faults(chart, series)]
    _refuse(faults or support.unknown_labels(chart) + support.unknown_figures(chart))


def verify_drawn_from(chart: DrawChart, source: Evidence, context: ToolContext) -> None:
    """Check a chart that code drew from the rows of `source`. A model still wrote the query and the title."""
    support, typed = _Support(context.evidence, context.conversation), typed_into(source)
    support.used.add(source)
    faults = [fault for series in chart.series for fault in support.typed_faults(series.numbers, typed, source)]
    _refuse(faults or support.unknown_figures(chart))


def verify_computed(chart: DrawChart, program: Evidence, fetched: Sequence[Evidence], context: ToolContext) -> None:
    """Check a chart that a model's Python program drew.

    Values that the program computed are accepted. Values that it only copied, from its own source or from the rows that
    it `fetched`, must match the evidence.
    """
    support = _Support([*context.evidence, *fetched], context.conversation)
    typed = typed_into(program)
    columns = [column for rows in fetched for column in _columns(rows)]
    faults = []
    for series in chart.series:
        values = series.numbers
        if all(abs(value) in typed for value in values if value) or (len({*values}) > 1 and _tally(values) in columns):
            faults += support.faults(chart, series)
        else:
            faults += support.typed_faults(values, typed, program)
    support.used.update([*context.evidence, *fetched])
    _refuse(faults or support.unknown_figures(chart))


class _Support:
    def __init__(self, evidence: Sequence[Evidence], conversation: str) -> None:
        self._evidence, self._conversation = evidence, conversation
        self.used: set[Evidence] = set()
        """The evidence that the chart's values came from."""

    @cached_property
    def _found(self) -> LabelledCells:
        return LabelledCells(self._evidence, self._conversation)

    @cached_property
    def _said(self) -> LabelledCells:
        return LabelledCells([Evidence(text=self._conversation)])

    def faults(self, chart: DrawChart, series: Series) -> list[str]:
        """Return what is wrong with a series.

        A series may consist of the user's own figures. In any other series, the user's figure for a label is accepted
        only if no tool gave one.
        """
        points = [(label, value) for label, value in zip(chart.labels, series.values, strict=True) if value is not None]
        values = [value for _, value in points]
        said = [_of_series(self._said.named(label), series) for label, _ in points]
        subject, index = f"{series.name} {chart.title}", self._found
        found = [_of_series(index.named(label), series) + index.of_document(label, subject) for label, _ in points]
        if not points or all(_matches(values, said)):
            return []
        candidates = [cells or instead for cells, instead in zip(found, said, strict=True)]
        matches = _matches(values, candidates)
        if not all(matches):
            compared = zip(points, candidates, matches, strict=True)
            return [_mismatch(*point, cells) for point, cells, match in compared if not match]
        if not _in_line(matches):
            return [f"The series “{series.name}” mixes values from different columns."]
        typed = {source: typed_into(source) for source in {cell.source for cells in matches for cell in cells}}
        self.used.update(typed)
        by_source: defaultdict[Evidence, list[float]] = defaultdict(list)
        for cells in matches:
            cell = min(cells, key=lambda cell: any(abs(value) in typed[cell.source] for value in cell.values))
            by_source[cell.source].append(max(cell.values))
        return [fault for source, own in by_source.items() for fault in self.typed_faults(own, typed[source], source)]

    def typed_faults(self, values: Sequence[float], typed: Collection[float], source: Evidence) -> list[str]:
        copied = [value for value in values if abs(value) in typed]
        if len(copied) < len([value for value in values if value]):
            copied = [value for value in copied if abs(value) >= COMMON or value % 1]
        if not copied:
            return []
        others = [item for item in self._evidence if item != source]
        known = {float(value) for value in figures.values(self._conversation)}.union(
            *({float(value) for value in figures.values(item.text)} - typed_into(item) for item in others)
        )
        unknown = (value for value in copied if abs(value) not in known)
        return [f"{in_full(value)} was typed into the code, and no source holds it." for value in unknown]

    def unknown_labels(self, chart: DrawChart) -> list[str]:
        """Return a fault for each label that has no value, unless it is a period or the evidence mentions it."""
        known = label_words.in_label(paragraphs(self._conversation, *(item.text for item in self.used)))
        gaps = (label for at, label in enumerate(chart.labels) if all(one.values[at] is None for one in chart.series))
        unknown = (label for label in gaps if not label_words.is_period(label_words.in_label(label) - known))
        return [_mismatch(label, 0, []) for label in unknown]

    def unknown_figures(self, chart: DrawChart) -> list[str]:
        """Return a fault for each figure in the title or a series' name that the chart's sources do not have.

        A title may also name its query's filters, the number of its labels, and its scale.
        """
        if not (stated := figures.claimed(paragraphs(chart.title, *(series.name for series in chart.series)))):
            return []
        known = figures.values(paragraphs(self._conversation, *chart.labels))
        for item in self.used:
            typed = {Decimal(str(value)) for value in typed_into(item)}
            known |= figures.values(paragraphs(item.title, item.request, item.text)) - typed
        known |= {Decimal(str(value)) for value in (0, 1, len(chart.labels), *SCALES, *map(abs, chart.numbers))}
        unknown = (figure.text for figure in stated if not figure.among(known))
        return [f"The title or a series' name says {text}, which the chart's source does not." for text in unknown]


def _of_series(cells: list[LabelledCell], series: Series) -> list[LabelledCell]:
    """Narrow the cells to those of the column or row that the series is named after, in each source that has one."""
    words = _words(series.name)
    own = [cell for cell in cells if words and words in map(_words, cell.names)]
    sources = {id(cell.source) for cell in own}
    return own + [cell for cell in cells if id(cell.source) not in sources]


def _matches(values: Sequence[float], candidates: Sequence[Sequence[LabelledCell]]) -> list[list[LabelledCell]]:
    """Return, for each value, the candidate cells that it equals, at the scale that matches most of the series."""
    finest = min((_last_place(value) for value in values if value), default=1.0)
    # Values that are small beside the rest, as 0.4 beside 31.2, are rounded to the same place.
    common = finest if 10 * finest <= max(map(abs, values), default=0) else 0
    errors = [max(common, _last_place(value) * (abs(value) >= 10 * _last_place(value))) / 2 for value in values]
    shares = {100 / cell.total for cell in candidates[0] if cell.total} if len(values) > 1 else set()
    best: list[list[LabelledCell]] = [[] for _ in values]
    for scale in (*SCALES, *shares, *(share / 100 for share in shares)):
        least = min(finest, 1) / 2 if scale == 1 else 0
        found = [
            [cell for cell in cells if _near(value, cell, scale, max(error, least))]
            for value, error, cells in zip(values, errors, candidates, strict=True)
        ]
        best = max(best, found, key=lambda matches: sum(map(bool, matches)))
        if all(best):
            break
    return best


def _near(value: float, cell: LabelledCell, scale: float, error: float) -> bool:
    return any(abs(true * scale - value) <= error + abs(value) * 1e-9 for true in cell.values)


def _last_place(value: float) -> float:
    """Return the place value of the last significant digit: 100 for 46,800, and 0.1 for 46.8."""
    return 10.0 ** int(Decimal(f"{value:.12g}").normalize().as_tuple().exponent)


def _in_line(matches: Sequence[Sequence[LabelledCell]]) -> bool:
    """Return whether the values that a series takes from each table all lie in one column, or in one row."""
    lines: dict[int, set[tuple[str, int]]] = {}
    for cells in matches:
        places = [cell.place for cell in cells if cell.place]
        if len(places) == len(cells) and len({table for table, _, _ in places}) == 1:
            own = {line for _, row, column in places for line in (("row", row), ("column", column))}
            lines[places[0][0]] = lines.get(places[0][0], own) & own
    return all(lines.values())


def _mismatch(label: str, value: float, cells: Sequence[LabelledCell]) -> str:
    if not cells:
        return f"No result has a value for “{label}”."
    there = ", ".join(list(dict.fromkeys(cell.text for cell in cells))[:MOST_FAULTS])
    return f"“{label}” has {there} in the results, not {in_full(value)}."


def _columns(rows: Evidence) -> Iterator[Counter[float]]:
    for table in tables.read(rows.text)[0]:
        for column in zip(*table.rows, strict=True):
            yield _tally(value for cell in column for value in tables.numbers_in(cell))


def _tally(values: Iterable[float]) -> Counter[float]:
    return Counter(float(f"{value:.10g}") for value in values)


def _refuse(faults: list[str]) -> None:
    if faults:
        listed = " ".join(list(dict.fromkeys(faults))[:MOST_FAULTS])
        raise ToolError(
            f"The chart is not shown. {listed} Keep labels and values as a result has them, with null where it has "
            "none. Have a query or code work out any other value first."
        )
