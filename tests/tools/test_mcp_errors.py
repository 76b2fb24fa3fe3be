"""What a stdio server writes to standard error."""

import asyncio

import pytest

from deskhand.core.errors import ServiceError
from deskhand.tools.mcp import Mcp
from deskhand.tools.mcp_connection import McpServer
from tests.loopback import eventually

CRASH = (
    "import os, sys; os.write(2, b'\\xff '); sys.exit(f\"Refused {sys.argv[1:]}\\n{os.environ['CRM_KEY']}\\nThe end.\")"
)


@pytest.mark.anyio
async def test_it_reaches_the_log_without_secrets(caplog, capfd):
    arguments = ["-c", CRASH, "--token", "tamarind-1", "--api-key=tamarind-2", "postgresql://an:tamarind-3@db/crm"]
    server = Mcp(McpServer(command="python", args=arguments, env={"CRM_KEY": "tamarind-4\ntamarind-5"}))
    with pytest.raises(ServiceError):
        await server.check_health()
    await server.close()
    await asyncio.to_thread(eventually, lambda: "The end." in caplog.text)
    assert "Refused ['--token', '***'" in caplog.text and "tamarind" not in caplog.text + capfd.readouterr().err
