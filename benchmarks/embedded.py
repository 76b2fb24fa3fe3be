"""How fast the embedded models are on this machine.

python -m benchmarks.embedded
"""

import asyncio
import time

import httpx

from deskhand.models.embedded import chat_endpoint
from deskhand.models.embedded.embedder import LocalEmbedder


async def main() -> None:
    chat = chat_endpoint(None)
    messages = [{"role": "user", "content": "The twelve-month deposit pays interest at the end of its term. " * 14}]
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {chat.key}"}, timeout=300, trust_env=False) as http:
        asked = {"messages": messages, "max_tokens": 32, "ignore_eos": True}
        timings = (await http.post(f"{chat.url}/chat/completions", json=asked)).json()["timings"]
    print(f"Tokens a second: {timings['prompt_per_second']:.0f} read, {timings['predicted_per_second']:.0f} written")

    await (embedder := LocalEmbedder()).embed(["Load the model."])
    began = time.perf_counter()
    await embedder.embed([f"What is the rate for {months} months?" for months in range(20)])
    print(f"A query is embedded in {(time.perf_counter() - began) / 20 * 1000:.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
