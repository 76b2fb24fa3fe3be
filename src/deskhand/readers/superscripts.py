"""Writes superscripts and subscripts in plain text. Otherwise a price of 25 with footnote 1 would read as 251."""

import re

_SUPERSCRIPTS = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_HARMLESS = re.compile(r"st|nd|rd|th|TM|SM|o|\W*|\[.*\]", re.IGNORECASE)


def raised(text: str) -> str:
    """Return the text as a superscript. Digits are raised, as in 10⁶, and other text follows a caret, as in 2^n."""
    core = text.strip()
    if re.fullmatch(r"[-+−–()\d, ]+", core):
        return text.translate(_SUPERSCRIPTS)
    if _HARMLESS.fullmatch(core) or len(core) > 20:
        return text
    return text.replace(core, f"^{core}" if len(core) == 1 or core.startswith("(") else f"^({core})")


def lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS)
