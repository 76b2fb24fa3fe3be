"""The team, served in other products' protocols: OpenAI's, MCP and Prometheus'."""
