"""Other products' protocols: OpenAI's chat completions, MCP and Prometheus' metrics.

Start with `chat_completions.py`. `mcp.py` and `metrics.py` hold the other two routes, and the rest are their helpers.
"""
