"""The `web` key: `search.py` finds pages, and `pages.py` reads one.

`named.py` decides which pages a model may ask for, and `download.py` which machines may be reached.
"""

from dataclasses import replace

from deskhand.config.settings import Settings
from deskhand.tools.base import Tool, ToolContext, Toolset
from deskhand.tools.setup import Setup
from deskhand.tools.web.pages import FetchPage, PageReader
from deskhand.tools.web.search import SearchEngine, WebSearch

WEB_SEARCH, FETCH_PAGE = "web_search", "fetch_page"


class Web(Toolset):
    default = False
    ability = "search the web, and read the pages that it finds"
    tool_names = replaceable = (FETCH_PAGE,)

    def __init__(self, settings: Settings, *, fetches: bool = True) -> None:
        self.engine = SearchEngine(settings)
        self._pages = PageReader(settings)
        self._fetches = fetches

    @classmethod
    def from_options(cls, options: bool, setup: Setup) -> list[Toolset]:
        # An owner who has every search approved does not expect another tool to reach the web with nobody asked.
        gated = {gate.tool for gate in setup.specialist.approve}
        return [cls(setup.settings, fetches=WEB_SEARCH not in gated or FETCH_PAGE in gated)]

    async def tools(self, context: ToolContext) -> list[Tool]:
        tools = [Tool.typed(WEB_SEARCH, WebSearch, self.engine.call, prefetch="query")]
        if self._fetches and not context.limits.simple_tools:
            tools.append(Tool.typed(FETCH_PAGE, FetchPage, self._pages.call))
        return [replace(tool, open_world=True, public=True) for tool in tools]

    async def close(self) -> None:
        await self.engine.close()
        await self._pages.close()
