"""The routes of the widget and the chat platforms. They need no key, because each makes its own check."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from deskhand.channels.widget import Widget
from deskhand.core.errors import NotFound
from deskhand.server.routes.console import HEADERS, POLICY, STATIC, file

router = APIRouter(tags=["channels"])


class Visitor(BaseModel):
    identity: str | None = Field(default=None, max_length=8000, description="A JWT that the host site has signed.")


class VisitorToken(BaseModel):
    token: str


@router.post("/visitors")
async def admit_visitor(request: Request, visitor: Visitor | None = None) -> VisitorToken:
    """Get a token for a visitor of the widget. This needs no key, but must come from one of the widget's origins.

    The token stands for a new person with no groups, or for the customer that `identity` names.
    """
    identity = visitor.identity if visitor else None
    return VisitorToken(token=_widget(request).token_for(request.headers.get("origin"), identity))


@router.get("/widget.js", include_in_schema=False)
async def widget_script(request: Request) -> Response:
    _widget(request)
    return await file(request, "widget/loader.js")


@router.get("/widget", include_in_schema=False)
async def widget_page(request: Request) -> Response:
    policy = POLICY.replace("frame-ancestors 'none'", f"frame-ancestors {' '.join(_widget(request).options.origins)}")
    headers = HEADERS | {"Content-Security-Policy": policy}
    return Response((STATIC / "widget/frame.html").read_bytes(), headers=headers, media_type="text/html")


@router.post("/channels/{platform}", include_in_schema=False)
async def take_event(request: Request, platform: str) -> dict[str, object]:
    if not (courier := request.app.state.couriers.get(platform)):
        raise NotFound("The team file has no such channel.")
    reply: dict[str, object] = await courier.platform.handle(courier.inbox, await request.body(), request.headers)
    return reply


def _widget(request: Request) -> Widget:
    widget: Widget | None = request.app.state.widget
    if not widget:
        raise NotFound("The team file names no site under channels.widget.origins.")
    return widget
