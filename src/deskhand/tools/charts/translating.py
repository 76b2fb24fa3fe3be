"""Show a verified chart's labels in another language. Code checks their figures, and the validator their meaning."""

from collections.abc import Sequence

from deskhand.core.text import figures
from deskhand.tools.base import ToolError
from deskhand.tools.charts import label_words
from deskhand.tools.charts.arguments import DrawChart, Translation


def checked_translations(chart: DrawChart, given: Sequence[Translation]) -> dict[str, str]:
    """Return the text to show for each translated label. Raise if one could put a value under the wrong label."""
    texts = {*chart.labels, *(series.name for series in chart.series)}
    shown = {one.text: one.shown for one in given if one.shown and one.shown != one.text}
    if unknown := shown.keys() - texts:
        raise ToolError(
            f"“{min(unknown)}” is not among the chart's labels and series: {', '.join(sorted(texts)[:30])}."
        )
    words = {text: label_words.in_label(text) for text in texts}
    for text, new in shown.items():
        ours = label_words.in_label(new)
        is_another = ours != words[text] and ours in words.values()
        is_same_period = label_words.is_period(ours) and ours <= label_words.in_cell(text)
        has_new_figure = not all(figure.among(figures.values(text)) for figure in figures.claimed(new))
        if is_another or [*shown.values()].count(new) > 1 or (has_new_figure and not is_same_period):
            raise ToolError(f"The chart is not shown. “{new}” cannot stand for “{text}”.")
    return shown


def translated(chart: DrawChart, shown: dict[str, str]) -> DrawChart:
    series = [one.model_copy(update={"name": shown.get(one.name, one.name)}) for one in chart.series]
    return chart.model_copy(update={"labels": [shown.get(label, label) for label in chart.labels], "series": series})
