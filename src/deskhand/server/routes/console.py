"""Serve the console's files and its sign-in. Anyone may fetch these, so they hold none of the team's content."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import httpx2
from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel
from starlette.staticfiles import StaticFiles

from deskhand.config.settings import Settings
from deskhand.core.errors import InputError, NotFound, ServiceError
from deskhand.server.context import TheRuntime

router = APIRouter(include_in_schema=False)

STATIC = Path(__file__).parent.with_name("console")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'; "
    "connect-src 'self'"
)
HEADERS = {"Cache-Control": "no-cache", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}

GOOGLE_OFFLINE = {"access_type": "offline", "prompt": "consent"}
"""The parameters that make Google give a refresh token. It has no scope for that."""

_files = StaticFiles(directory=STATIC)


class SignInProvider(BaseModel):
    authorization_endpoint: str
    token_endpoint: str
    client_id: str
    scope: str
    audience: str | None
    more: dict[str, str]
    """Further parameters of the authorization request."""
    prompt_for_account: str
    """The `prompt` that makes the provider ask who is signing in, after somebody has signed out."""
    bearer: Literal["id_token", "access_token"]
    """Which token the console must send: the one whose audience this server expects."""


class SignIn(BaseModel):
    required: bool
    memory: bool
    """Whether the console has a page of notes."""
    oidc: SignInProvider | None = None
    problem: str | None = None


@router.get("/")
async def page(request: Request, runtime: TheRuntime) -> Response:
    policy = POLICY
    with suppress(ServiceError):  # Keys work while the issuer is down, and the sign-in form says what is wrong.
        if provider := await _provider(request, runtime.settings):
            endpoint = urlsplit(provider.token_endpoint)
            policy += f" {endpoint.scheme}://{endpoint.netloc}" if endpoint.netloc else ""
    headers = HEADERS | {"Content-Security-Policy": policy}
    return Response((STATIC / "index.html").read_bytes(), headers=headers, media_type="text/html")


@router.get("/console/sign-in")
async def sign_in(request: Request, runtime: TheRuntime) -> SignIn:
    known = {"required": await request.app.state.access.is_on(), "memory": runtime.team.memory}
    try:
        return SignIn(**known, oidc=await _provider(request, runtime.settings))
    except ServiceError as error:
        return SignIn(**known, problem=str(error))


class Grant(BaseModel):
    grant_type: Literal["authorization_code", "refresh_token"]
    code: str | None = None
    code_verifier: str | None = None
    redirect_uri: str | None = None
    refresh_token: str | None = None
    scope: str | None = None


@router.post("/console/token")
async def token(request: Request, runtime: TheRuntime, grant: Annotated[Grant, Form()]) -> Response:
    """Forward a token request to the provider, adding the client's secret, which the browser must never get.

    Some providers, such as Google, want the secret even with PKCE.
    """
    issuer, settings = request.app.state.access.issuer, runtime.settings
    if not (issuer and settings.deskhand_oidc_client_secret):
        raise NotFound("DESKHAND_OIDC_CLIENT_SECRET is not set.")
    if grant.grant_type == "authorization_code" and not grant.code_verifier:
        raise InputError("A code needs its `code_verifier`.")
    client = {"client_id": settings.deskhand_oidc_client_id, "client_secret": settings.deskhand_oidc_client_secret}
    endpoint = (await issuer.discover())["token_endpoint"]
    try:
        async with httpx2.AsyncClient(timeout=10) as http:
            reply = await http.post(endpoint, data=grant.model_dump(exclude_none=True) | client)
    except httpx2.HTTPError as error:
        raise ServiceError(f"{issuer.url} cannot be reached ({type(error).__name__}).") from error
    return Response(reply.content, reply.status_code, HEADERS | {"Cache-Control": "no-store"}, "application/json")


@router.get("/console/{name:path}")
async def file(request: Request, name: str) -> Response:
    response = await _files.get_response(name, request.scope)
    response.headers.update(HEADERS | {"Content-Security-Policy": POLICY})
    return response


async def _provider(request: Request, settings: Settings) -> SignInProvider | None:
    issuer, client_id = request.app.state.access.issuer, settings.deskhand_oidc_client_id
    if not (issuer and client_id):
        return None
    found = await issuer.discover()
    if not (found.get("authorization_endpoint") and found.get("token_endpoint")):
        raise ServiceError(f"{issuer.url} offers no sign-in from a browser. Check DESKHAND_OIDC_ISSUER.")
    offered = found.get("scopes_supported", ())
    usual = [scope for scope in ("profile", "email", "groups", "offline_access") if scope in offered]
    scopes = (settings.deskhand_oidc_scopes or "").replace(",", " ").split() or usual
    audience = settings.deskhand_oidc_audience if settings.deskhand_oidc_audience != client_id else None
    google = urlsplit(issuer.url).hostname == "accounts.google.com"
    return SignInProvider(
        authorization_endpoint=found["authorization_endpoint"],
        token_endpoint="console/token" if settings.deskhand_oidc_client_secret else found["token_endpoint"],
        client_id=client_id,
        scope=" ".join(dict.fromkeys(["openid", *scopes])),
        audience=audience,
        more=GOOGLE_OFFLINE if google else {},
        prompt_for_account="select_account consent" if google else "login",
        bearer="access_token" if audience else "id_token",
    )
