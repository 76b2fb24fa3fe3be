"""An agent that already exists in Azure AI Foundry, as a specialist."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from deskhand.config.sections import Section
from deskhand.core.errors import ConfigError, ServiceError, how_to_install
from deskhand.core.evidence import Evidence
from deskhand.core.text import paragraphs, redact
from deskhand.tools.base import ToolError
from deskhand.tools.external.assignment import Assignment, ExternalAgent, Finding

_FOUNDRY_MARKER = re.compile("【[^【】†]*†[^【】]*】")
_NEEDS_US = ("function_call", "mcp_approval_request", "oauth_consent_request")


class AzureAgent(Section):
    """An agent that already exists in Azure AI Foundry."""

    endpoint: str
    """The Foundry project's endpoint, such as `https://NAME.services.ai.azure.com/api/projects/PROJECT`."""
    name: str
    """The agent's name in that project."""
    version: str | None = None
    """The version of the agent to call. If this is left out, requests name no version."""


class FoundryAgent(ExternalAgent):
    Options = AzureAgent
    knows_asker = False

    def __init__(self, config: AzureAgent, credential: Any = None) -> None:
        """`credential` is an optional async Azure credential. The caller remains responsible for closing it."""
        try:
            import aiohttp  # noqa: F401  # Without this import, the SDK would report the missing package only later.
            from azure.ai.projects.aio import AIProjectClient
            from azure.identity.aio import DefaultAzureCredential
        except ImportError as error:
            raise ConfigError(f"The key `azure_agent` needs an extra. {how_to_install('azure')}") from error
        address = urlsplit(config.endpoint)
        if not (address.scheme == "https" or (address.scheme, address.hostname) == ("http", "127.0.0.1")):
            raise ConfigError("`endpoint` must be the project's: https://NAME.services.ai.azure.com/api/projects/NAME")
        self._config = config
        self._own_credential = None
        if credential is None:
            credential = self._own_credential = DefaultAzureCredential()
        self._project = AIProjectClient(config.endpoint.rstrip("/"), credential, retry_total=0)
        # There are no retries, as the agent's tools may already have acted, and no timeout, as the turn has one.
        self._client = self._project.get_openai_client(max_retries=0, timeout=None)

    async def run(self, assignment: Assignment) -> Finding:
        reference = {"type": "agent_reference", **self._config.model_dump(exclude={"endpoint"}, exclude_none=True)}
        # The agent's instructions are kept in Foundry, so the rules go with the task.
        task = paragraphs(assignment.rules and f"Follow these rules:\n{assignment.rules}", assignment.task)
        with self._explained():
            response = await self._client.responses.create(
                input=task, include=["file_search_call.results"], extra_body={"agent_reference": reference}
            )
        if waiting := [item.type for item in response.output if item.type in _NEEDS_US]:
            raise ToolError(f"The Foundry agent stopped at a {waiting[0]}. Its tools must run in Foundry, unattended.")
        if response.status != "completed" or not response.output_text.strip():
            reason = response.error or response.incomplete_details or "no text"
            raise ToolError(f"The Foundry agent did not finish its answer: {reason}")
        return Finding(_answer(response.output, assignment.cite))

    async def check_health(self) -> None:
        with self._explained():
            # The constructor has checked the scheme.
            await self._project.agents.get(self._config.name, enforce_https=False)

    async def close(self) -> None:
        await self._client.close()
        await self._project.close()
        if self._own_credential:
            await self._own_credential.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from azure.core.exceptions import AzureError, ClientAuthenticationError
        from openai import OpenAIError

        try:
            yield
        except (AzureError, OpenAIError) as error:
            status = getattr(error, "status_code", None)
            fix = ""
            if status in (401, 403) or isinstance(error, ClientAuthenticationError):
                fix = "Sign in to Azure as an identity with a role on the project. "
            elif status == 404:
                fix = "Check its `endpoint`, `name` and `version`. "
            raise ServiceError(redact(f"The Foundry agent `{self._config.name}` failed. {fix}{error}")) from error


def _answer(output: list[Any], cite: Callable[[Evidence], str]) -> str:
    """Return the answer with markers. A cited file's passages become evidence; a web page has no text, only a link."""
    parts = [part for item in output if item.type == "message" for part in item.content if part.type == "output_text"]
    notes = [note for part in parts for note in part.annotations or ()]
    files = {note.file_id for note in notes if note.type == "file_citation"}
    links = dict.fromkeys(note.url for note in notes if note.type == "url_citation")
    passages = dict.fromkeys(
        Evidence(text=found.text, title=found.filename or found.file_id, location=found.filename or "", kind="document")
        for item in output
        if item.type == "file_search_call"
        for found in item.results or ()
        if found.text and found.file_id in files
    )
    if passages:  # The answer will be checked, so its links need a source too.
        passages |= dict.fromkeys(Evidence(text=url, title=url, location=url, url=url, kind="web") for url in links)
    text = _FOUNDRY_MARKER.sub("", "\n\n".join(part.text for part in parts))
    return "\n".join([f"{text} {''.join(map(cite, passages))}".strip(), *links])
