"""Take the code out of the Markdown fences in a model's reply or a tool's argument."""

import re

_FENCE = "```"
_BLOCK = re.compile(rf"{_FENCE}(?:\w*\r?\n|sql )?(?P<code>.*?){_FENCE}", re.DOTALL)


def unfenced(code: str) -> str:
    """Remove the fences, if a model put them around a tool's argument."""
    return block["code"] if (block := _BLOCK.fullmatch(code.strip())) else code


def first_block(reply: str) -> str:
    """Return the reply's first code block, even if it is never closed, or else the whole reply."""
    return (block["code"] if (block := _BLOCK.search(reply + _FENCE)) else reply).strip()
