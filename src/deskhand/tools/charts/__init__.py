"""The `draw_chart` tool, which draws bar, line and pie charts as SVG. Start reading at `Charts`, below.

A model names a result or gives its numbers (`arguments.py`), and never writes markup. `from_result.py` takes the data
from a named result, `verification.py` checks the chart against the evidence, `translating.py` puts its labels into the
user's language, and `layout.py` draws it.
"""

import asyncio
from dataclasses import replace

from deskhand.core.evidence import Chart
from deskhand.tools.base import Result, Tool, ToolContext, Toolset
from deskhand.tools.charts.arguments import ChartRequest, DrawChart
from deskhand.tools.charts.from_result import from_result
from deskhand.tools.charts.layout import draw
from deskhand.tools.charts.translating import checked_translations, translated
from deskhand.tools.charts.verification import verify, verify_drawn_from

__all__ = ["Charts", "DrawChart", "chart_tool", "draw"]


class Charts(Toolset):
    async def tools(self, context: ToolContext) -> list[Tool]:
        tool = chart_tool()
        if not context.limits.simple_tools:
            return [tool]
        # A small model only picks the kind and the title. Code takes the rest from the latest result.
        properties = {"kind": tool.parameters["properties"]["kind"], "title": {"type": "string"}}
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        return [replace(tool, description="Show the user a chart.", parameters=parameters)]


def chart_tool() -> Tool:
    return replace(Tool.typed("draw_chart", ChartRequest, _draw), uses_results=True)


async def _draw(request: ChartRequest, context: ToolContext) -> Result:
    chart = await asyncio.to_thread(_verified, request, context)
    return Result(note="The chart is shown to the user. Do not link to it.", charts=[chart])


def _verified(request: ChartRequest, context: ToolContext) -> Chart:
    if request.labels or request.series:
        chart = DrawChart(kind=request.kind, title=request.title, labels=request.labels, series=request.series)
        verify(chart, context)
    else:
        chart, source = from_result(request, context)
        verify_drawn_from(chart, source, context)
    translations = checked_translations(chart, request.translations)
    return draw(translated(chart, translations)).model_copy(update={"translations": translations})
