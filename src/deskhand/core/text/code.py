"""The program in a model's reply, or in a tool's argument, without the fences around it."""

import re

_FENCE = "```"
_BLOCK = re.compile(rf"{_FENCE}(?:\w*\r?\n|sql )?(?P<code>.*?){_FENCE}", re.DOTALL)


def unfenced(code: str) -> str:
    """Remove the fences, if a model put them around a tool's argument."""
    return block["code"] if (block := _BLOCK.fullmatch(code.strip())) else code


def first_block(reply: str) -> str:
    """The code in a model's reply: its first block, even one left open, or else all of it."""
    return (block["code"] if (block := _BLOCK.search(reply + _FENCE)) else reply).strip()
