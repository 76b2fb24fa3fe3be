"""`draw_chart`: bar, line and pie charts as SVG. A model gives labels and numbers, never markup."""

from deskhand.tools.base import CallContext, Offer, Result, Tool, Toolset
from deskhand.tools.charts.arguments import DrawChart
from deskhand.tools.charts.layout import draw
from deskhand.user import User

__all__ = ["Charts", "DrawChart", "draw"]


class Charts(Toolset):
    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        return Offer([Tool.typed("draw_chart", DrawChart, self._draw)])

    async def _draw(self, chart: DrawChart, context: CallContext) -> Result:
        return Result(note="The chart is shown to the user. Do not link to it.", charts=[draw(chart)])
