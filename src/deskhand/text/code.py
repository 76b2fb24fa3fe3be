"""Blocks of code in Markdown."""

import re

FENCE = "```"
BLOCK = re.compile(rf"{FENCE}(?:\w*\r?\n|sql )?(?P<code>.*?){FENCE}", re.DOTALL)
"""A fence that is never closed makes no block. Otherwise three backticks would hide the rest from the check."""


def without_blocks(text: str) -> str:
    return BLOCK.sub("\n", text)


def unfenced(code: str) -> str:
    """Remove the fences, if a model put them around a tool's argument."""
    return block["code"] if (block := BLOCK.fullmatch(code.strip())) else code


def first_block(reply: str) -> str:
    """The code in a model's reply: its first block, even one left open, or else all of it."""
    return (block["code"] if (block := BLOCK.search(reply + FENCE)) else reply).strip()
