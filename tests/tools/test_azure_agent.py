import sys

import pytest
from azure.core.credentials import AccessToken
from azure.core.exceptions import ClientAuthenticationError

from deskhand.core.errors import ConfigError, DeskhandError, ServiceError
from deskhand.core.evidence import Evidence
from deskhand.tools.external.assignment import Finding
from deskhand.tools.external.azure import AzureAgent, FoundryAgent
from tests.tools.outside import Run, service

pytestmark = pytest.mark.anyio


class Credential:
    signed_in = True

    async def get_token(self, *scopes, **options):
        if not self.signed_in:
            raise ClientAuthenticationError("No account.")
        return AccessToken(f"token-for-{scopes[0]}", 2**40)


@pytest.fixture
async def foundry():
    with service() as running:
        running.credential = Credential()
        config = AzureAgent(endpoint=f"{running.url}/api/projects/p/", name="hr", version="3")
        running.agent = FoundryAgent(config, running.credential)
        yield running
        await running.agent.close()


def response(*output, **fields):
    return 200, {"id": "resp_1", "object": "response", "status": "completed", "output": output} | fields


def message(text, *annotations):
    content = [{"type": "output_text", "text": text, "annotations": annotations}]
    return {"type": "message", "role": "assistant", "content": content}


async def test_the_task_goes_to_the_named_agent(foundry):
    foundry.replies, run = [response(message("【通知】12 ngày."))], Run()
    assert await run.give(foundry.agent, "Nghỉ phép?") == Finding("【通知】12 ngày.")
    [sent] = foundry.requests
    assert (sent.path, sent.json["input"]) == ("/api/projects/p/openai/v1/responses", "Nghỉ phép?")
    assert sent.json["agent_reference"] == {"type": "agent_reference", "name": "hr", "version": "3"}
    assert sent.headers["Authorization"] == "Bearer token-for-https://ai.azure.com/.default"
    assert not run.evidence


async def test_the_team_s_rules_go_with_the_task(foundry):
    foundry.replies = [response(message("12 days."))]
    await Run().give(foundry.agent, "Leave?", rules="Be kind.")
    assert foundry.requests[0].json["input"] == "Follow these rules:\nBe kind.\n\nLeave?"


async def test_citations_that_carry_text_become_evidence(foundry):
    results = [{"file_id": name, "filename": f"{name}.pdf", "text": f"About {name}."} for name in ("leave", "pay")]
    answer = message(
        "12 days【4:0†source】.",
        {"type": "file_citation", "file_id": "leave", "filename": "leave.pdf", "index": 7},
        {"type": "url_citation", "url": "https://law.test/a", "title": "Law", "start_index": 0, "end_index": 7},
    )
    search = {"type": "file_search_call", "results": results}
    foundry.replies, run = [response(search, search, {"type": "bing_grounding_call"}, answer)], Run()
    assert await run.give(foundry.agent) == Finding("12 days. [1][2]\nhttps://law.test/a")
    assert run.evidence[0] == Evidence(text="About leave.", title="leave.pdf", location="leave.pdf", kind="document")
    assert [each.location for each in run.evidence[1:]] == ["https://law.test/a"]
    assert foundry.requests[0].json["include"] == ["file_search_call.results"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ((403, {"error": {"message": "Denied"}}), "role on the project"),
        ((404, {"error": {"message": "No such agent"}}), "`name`"),
        ((500, {"error": {"message": "Broken"}}), "Broken"),
        (None, "Connection error"),
        (response(status="failed", error={"code": "server_error", "message": "Tool down"}), "Tool down"),
        (response(message("12"), status="incomplete", incomplete_details={"reason": "content_filter"}), "filter"),
        (response({"type": "mcp_approval_request"}), "unattended"),
        (response(), "no text"),
    ],
)
async def test_failures_are_named_and_never_retried(foundry, reply, said):
    foundry.replies = [reply]
    with pytest.raises(DeskhandError, match=said):
        await Run().give(foundry.agent)
    assert len(foundry.requests) == 1


async def test_with_no_account_nothing_is_sent(foundry):
    foundry.credential.signed_in = False
    with pytest.raises(ServiceError, match="Sign in"):
        await Run().give(foundry.agent)
    assert not foundry.requests


async def test_the_check_reads_the_agent_and_does_not_run_it(foundry):
    foundry.replies = [(200, {"object": "agent", "id": "hr", "name": "hr"}), (404, {"error": {"message": "Gone"}})]
    await foundry.agent.check_health()
    with pytest.raises(ServiceError, match="`name`"):
        await foundry.agent.check_health()
    assert {(sent.method, sent.path.split("?")[0]) for sent in foundry.requests} == {
        ("GET", "/api/projects/p/agents/hr")
    }


def test_mistakes_are_named_at_once(monkeypatch):
    config = AzureAgent(endpoint="http://foundry.test", name="hr")
    with pytest.raises(ConfigError, match="https://"):
        FoundryAgent(config, Credential())
    monkeypatch.setitem(sys.modules, "azure.ai.projects.aio", None)
    with pytest.raises(ConfigError, match=r'pip install "\.\[azure\]"'):
        FoundryAgent(config, Credential())
