"""`draw_chart`: bar, line and pie charts as SVG. A model gives labels and numbers, never markup."""

from deskhand.tools.base import Result, Tool, ToolContext, Toolset
from deskhand.tools.charts.arguments import DrawChart
from deskhand.tools.charts.layout import draw

__all__ = ["Charts", "DrawChart", "draw"]


class Charts(Toolset):
    async def tools(self, context: ToolContext) -> list[Tool]:
        return [Tool.typed("draw_chart", DrawChart, self._draw)]

    async def _draw(self, chart: DrawChart, context: ToolContext) -> Result:
        return Result(note="The chart is shown to the user. Do not link to it.", charts=[draw(chart)])
