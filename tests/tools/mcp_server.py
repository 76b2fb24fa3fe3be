"""A real MCP server. Run as a program, it speaks stdio."""

import asyncio
import os
from pathlib import Path

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def build():
    server = MCPServer("bank", log_level="CRITICAL")

    @server.tool()
    async def echo(text: str, times: int = 1) -> str:
        """Say it back."""
        return text * times

    @server.tool()
    async def caller(ctx: Context) -> dict:
        request = ctx.request_context
        headers = dict(request.request.headers) if request.request else {}
        return {"headers": headers, "meta": dict(request.meta), "env": dict(os.environ), "cwd": str(Path.cwd())}

    @server.tool()
    async def pay(ledger: str) -> str:
        """Write to the ledger, then reply once there is a file beside it named `go`."""
        with Path(ledger).open("a") as file:
            file.write(f"{os.getpid()}\n")
        while not Path(ledger).with_name("go").exists():
            await asyncio.sleep(0.02)
        return "paid"

    @server.tool()
    async def refuse() -> str:
        raise ToolError("Not enough money.")

    @server.tool(name="cards.photo")
    async def photo():
        return ["The card:", Image(data=b"png", format="png")]

    return server


if __name__ == "__main__":
    build().run()
